import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score

from bench import choose_threshold, sweep
from bench.decision import Sweep
from bench.studies.sample_size.measures import floor_outcomes
from bench.studies.sample_size.score_shapes import SHAPES, draw_shape
from bench.studies.shared.regret import (
    GOALS,
    Fresh,
    estimates,
    regrets,
    scikit_learn_threshold,
    split_off,
)


def rows(seed, count):
    random = np.random.default_rng(seed)
    labels = random.random(count) < 0.2
    return labels, random.normal(1.5 * labels).round(2)


def whole(labels, scores):
    return Fresh.of(sweep(labels, scores))


def test_regret_and_optimism_equal_scikit_learns_f1_on_the_fresh_rows():
    (labels, scores), (new_labels, new_scores) = rows(0, 100), rows(1, 150)
    fresh = whole(new_labels, new_scores)
    verdict = regrets(sweep(labels, scores), fresh, "f1") | estimates(sweep(labels, scores), fresh, "f1")
    best = max(f1_score(new_labels, new_scores >= each) for each in new_scores[new_labels])
    assert verdict["default"] == pytest.approx(best - f1_score(new_labels, new_scores >= 0.5))
    for method in ("empirical", "auto"):
        threshold = choose_threshold(labels, scores, method=method)  # it never sees the fresh rows
        reached = f1_score(new_labels, new_scores >= threshold)
        assert verdict[method] == pytest.approx(best - reached)
        assert verdict[f"{method}_optimism"] == pytest.approx(f1_score(labels, scores >= threshold) - reached)


@pytest.mark.parametrize("goal", GOALS)
def test_the_best_threshold_is_the_sweeps_and_no_rule_beats_it(goal):
    fresh = whole(*rows(1, 2000))
    objective, miss_cost = GOALS[goal]
    assert fresh.best[goal] == fresh.curve.best(objective, miss_cost=miss_cost)
    verdict = regrets(sweep(*rows(0, 100)), fresh, goal)
    assert min(verdict[rule] for rule in ("default", "empirical", "auto")) >= 0


def test_the_formula_has_no_regret_on_calibrated_scores_and_the_default_has():
    fresh = Fresh.of(draw_shape(np.random.default_rng(0), "calibrated", 0.05, 10_000, 190_000))
    validation = draw_shape(np.random.default_rng(1), "calibrated", 0.05, 10, 190)
    verdict = regrets(validation, fresh, "dear-misses")
    assert verdict["formula"] < 0.005 * verdict["best"] < 0.01 * verdict["default"]


def test_a_safe_floor_breaks_as_often_as_the_order_statistic_says():
    random = np.random.default_rng(0)
    fresh = Fresh.of(draw_shape(random, "margins", 0.5, 100_000, 100))
    samples = [draw_shape(random, "margins", 0.5, 30, 1) for _ in range(2000)]
    outcome = floor_outcomes(samples, fresh, "recall", "safe")
    recall = stats.beta(28, 3)  # of the third lowest of 30 positives, the highest that the risk allows
    assert outcome["broken"] / outcome["offered"] == pytest.approx(recall.cdf(0.8), abs=0.015)
    assert outcome["unlucky"] == pytest.approx(recall.ppf(0.1), abs=0.01)


def test_weighting_the_classes_equals_repeating_rows():
    curve = sweep(*rows(0, 300))
    rarer = Sweep(curve.positive_scores, curve.negative_scores.repeat(7))
    fresh, counts = Fresh(curve, rarer.positives / rarer.rows), rarer.at(1)
    for name in ("f1", "youden", "precision", "recall"):
        assert fresh.metric(name, 1) == pytest.approx(getattr(counts, name))
    assert fresh.metric("cost", 1) == pytest.approx(counts.cost(5) / counts.rows)


def test_the_quick_scorer_leaves_scikit_learns_choice_as_it_is():
    curve = sweep(*rows(0, 200))
    assert scikit_learn_threshold(curve) == scikit_learn_threshold(curve, "f1")


def test_a_real_validation_sample_shares_no_row_with_the_fresh_rows():
    held_out = Sweep(np.arange(200.0), np.arange(1000.0, 2800))
    validation, rest = split_off(held_out, 30, np.random.default_rng(0))
    assert (validation.positives, validation.negatives) == (30, 270)
    assert sorted([*validation.scores, *rest.scores]) == held_out.scores.tolist()


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_ranks_positives_higher(shape):
    assert draw_shape(np.random.default_rng(0), shape, 0.05, 500, 500).roc_auc > 0.58


def test_the_calibrated_shape_is_calibrated():
    curve = draw_shape(np.random.default_rng(0), "calibrated", 0.05, 5_000, 95_000)
    flagged = curve.scores[curve.scores >= 0.2]
    assert stats.binomtest(curve.at(0.2).tp, flagged.size, flagged.mean()).pvalue > 0.01
