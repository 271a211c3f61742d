"""The sweep against scikit-learn, and against brute force in exact fractions."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from bench import sweep
from bench.decision import Counts
from bench.errors import InputError

NEIGHBOURS = [0.5, math.nextafter(0.5, 1), math.nextafter(0.5, 0), 0.0, -0.0, 5e-324, 1e308, -1e308]
SCORES = st.sampled_from(NEIGHBOURS) | st.integers(0, 5).map(float) | st.floats(-9, 9)
ROWS = st.lists(st.tuples(st.integers(0, 1), SCORES), min_size=1, max_size=20)
quick = settings(derandomize=True, deadline=None, max_examples=120)


def count(rows, threshold):
    cells = [(label, score >= threshold) for label, score in rows]
    return Counts(*(cells.count(cell) for cell in [(1, True), (0, True), (1, False), (0, False)]))


def candidates(rows):
    return [*sorted({score for _, score in rows}), math.inf]


def ratio(part, whole):
    return Fraction(part, whole) if whole else 0


def merit(c, objective, number):
    """None where the target is not met."""
    recall, precision = ratio(c.tp, c.tp + c.fn), ratio(c.tp, c.tp + c.fp)
    return {
        "f1": ratio(2 * c.tp, 2 * c.tp + c.fp + c.fn),
        "youden": recall - ratio(c.fp, c.fp + c.tn),
        "cost": -c.fp - number * c.fn,
        "recall": precision if recall >= number else None,
        "precision": recall if precision >= number else None,
        "budget": c.tp if ratio(c.tp + c.fp, c.rows) <= number else None,
    }[objective]


@quick
@given(ROWS)
def test_counts_equal_brute_force_at_every_candidate(rows):
    curve = sweep(*zip(*rows, strict=True))
    assert curve.thresholds.tolist() == candidates(rows)
    for threshold, tp, fp in zip(curve.thresholds, curve.tp, curve.fp, strict=True):
        expected = count(rows, threshold)
        assert (curve.at(threshold), tp, fp) == (expected, expected.tp, expected.fp)


@quick
@given(ROWS, st.sampled_from(["0.1", "0.3", "0.5", "0.7", "1"]), st.sampled_from(["0.1", "1", "2.5", "5"]))
def test_best_is_the_lowest_of_the_exact_optima(rows, target, miss_cost):
    curve = sweep(*zip(*rows, strict=True))
    for objective in ("f1", "youden", "cost", "recall", "precision", "budget"):
        has_target = objective in ("recall", "precision", "budget")
        number = Fraction(target if has_target else miss_cost)
        options = {"target" if has_target else "miss_cost": float(number)}
        merits = {each: merit(count(rows, each), objective, number) for each in candidates(rows)}
        allowed = {each: value for each, value in merits.items() if value is not None}
        if allowed:
            assert curve.best(objective, **options) == max(allowed, key=allowed.get), objective
        else:
            with pytest.raises(InputError, match="No threshold"):
                curve.best(objective, **options)


@pytest.mark.parametrize("digits", [0, 1, 15])
def test_metrics_equal_scikit_learn(digits):
    random = np.random.default_rng(digits)
    labels = random.random(2000) < 0.1
    scores = random.normal(labels * 1.5).round(digits)
    curve, flagged = sweep(labels, scores), scores >= 1
    assert curve.average_precision == pytest.approx(metrics.average_precision_score(labels, scores))
    assert curve.roc_auc == pytest.approx(metrics.roc_auc_score(labels, scores))
    for name in ("accuracy", "balanced_accuracy", "precision", "recall", "f1"):
        assert getattr(curve.at(1), name) == pytest.approx(getattr(metrics, f"{name}_score")(labels, flagged))
    assert curve.at(1).youden == pytest.approx(
        metrics.balanced_accuracy_score(labels, flagged, adjusted=True)
    )


def test_constant_scores_are_the_level_of_guessing():
    curve = sweep([1, 0, 0, 0], [0.3] * 4)
    assert (curve.average_precision, curve.roc_auc) == (0.25, 0.5)
    assert (curve.best("f1"), curve.best("cost", miss_cost=2)) == (0.3, math.inf)


@pytest.mark.parametrize(("label", "average_precision"), [(0, 0), (1, 1)])
def test_one_class_has_no_roc_auc(label, average_precision):
    curve = sweep([label] * 3, [0.1, 0.2, 0.3])
    assert math.isnan(curve.roc_auc)
    assert curve.average_precision == average_precision


def test_the_callers_scores_keep_their_order():
    scores = np.array([0.9, 0.1, 0.5])
    sweep([1, 1, 1], scores)
    assert scores.tolist() == [0.9, 0.1, 0.5]


@pytest.mark.parametrize("seed", range(30))
def test_a_rank_gives_the_score_that_a_merge_would(seed):
    random = np.random.default_rng(seed)
    scores = random.integers(0, 1 + seed, 1 + seed)
    curve = sweep(random.random(scores.size) < random.random(), scores)
    assert curve.scores_ranked(np.arange(scores.size)).tolist() == sorted(scores)
