"""The measures of costs against independent references, and that none of them learns from the test rows."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss, confusion_matrix

from bench.decision import cost_threshold, shift_prevalence
from bench.fitting import Part, Scores
from bench.studies.costs import measures
from bench.studies.costs.aggregates import Aggregates
from bench.studies.costs.experiment import large_fit_on_all_rows
from bench.studies.shared.fits import large_fit

HONEST_RULES = ["trivial", "default", "raw", "sigmoid", "isotonic", "tuned"]


def draw(seed, rows, sharpness=2):
    """With a sharpness of 1 the scores are the true chances."""
    generator = np.random.default_rng(seed)
    margins = generator.normal(-3, 1.6, rows)
    return Part((generator.random(rows) < expit(margins)).astype(np.int8), expit(sharpness * margins))


@pytest.fixture(scope="module")
def scores():
    return Scores(draw(0, 1_500), draw(1, 4_000), train_rows=0, train_positives=0)


def table(measure, scores, *keys):
    return pd.DataFrame(measure(scores, {})).set_index(list(keys))


def cheapest(part, miss_cost):
    candidates = np.append(np.unique(part.scores), np.inf)
    flagged = part.scores >= candidates[:, None]
    costs = (flagged & (part.labels == 0)).sum(1) + miss_cost * (~flagged & (part.labels == 1)).sum(1)
    return candidates[costs.argmin()]


def reference_probabilities(scores):
    labels, seen = scores.validation
    positives, negatives = labels.sum(), (1 - labels).sum()
    targets = np.where(labels, (positives + 1) / (positives + 2), 1 / (negatives + 2))
    platt = LogisticRegression(C=1e12, tol=1e-12).fit(
        np.tile(logit(seen), 2)[:, None], np.repeat([1, 0], labels.size), np.append(targets, 1 - targets)
    )
    return {
        "raw": scores.test.scores,
        "sigmoid": platt.predict_proba(logit(scores.test.scores)[:, None])[:, 1],
        "isotonic": IsotonicRegression(out_of_bounds="clip").fit(seen, labels).predict(scores.test.scores),
    }


@pytest.mark.parametrize("miss_cost", [2, 20, 100])
def test_decisions_agree_with_scikit_learn_and_brute_force(scores, miss_cost):
    labels, raw = scores.test
    seen = scores.validation.labels
    flags = {
        "trivial": np.full(labels.size, (seen == 0).sum() <= miss_cost * seen.sum()),
        "default": raw >= 0.5,
        **{name: each >= 1 / (1 + miss_cost) for name, each in reference_probabilities(scores).items()},
        "tuned": raw >= cheapest(scores.validation, miss_cost),
        "hindsight": raw >= cheapest(scores.test, miss_cost),
    }
    recorded = table(measures.decisions, scores, "miss_cost", "rule").loc[miss_cost, ["tn", "fp", "fn", "tp"]]
    expected = {rule: confusion_matrix(labels, flagged).ravel().tolist() for rule, flagged in flags.items()}
    assert recorded.T.to_dict("list") == expected


def test_the_rules_that_need_no_validation_rows_decide_alike_without_them(scores):
    alone = replace(scores, validation=Part(np.empty(0, np.int8), np.empty(0)))
    untuned = table(measures.untuned_decisions, alone, "rule", "miss_cost")
    assert untuned.equals(table(measures.decisions, scores, "rule", "miss_cost").loc[untuned.index])


def test_a_model_trained_on_all_rows_is_tested_on_the_same_rows():
    usual, whole = (fit(0.1, 42, "logistic") for fit in (large_fit, large_fit_on_all_rows))
    rows = usual.data.load()
    before, after = usual.split.apply(rows), whole.split.apply(rows)
    assert after.test.tolist() == before.test.tolist()
    assert set(after.train) == {*before.train, *before.validation}


def test_test_labels_change_no_decision(scores):
    flipped = replace(scores, test=Part(1 - scores.test.labels, scores.test.scores))
    before, after = (table(measures.decisions, each, "rule", "miss_cost") for each in (scores, flipped))
    unchanged = before.tp + before.fp == after.tp + after.fp
    assert unchanged[HONEST_RULES].all()
    assert not unchanged["hindsight"].all()


def test_other_test_rows_change_no_decision(scores):
    """Counts add up over any division of the test rows only if each row is judged alone."""
    high = scores.test.scores > 0.01
    parts = [replace(scores, test=Part(*(each[rows] for each in scores.test))) for rows in (high, ~high)]
    whole, first, second = (table(measures.decisions, each, "rule", "miss_cost") for each in (scores, *parts))
    assert (first + second).loc[HONEST_RULES].equals(whole.loc[HONEST_RULES])


def test_isotonic_and_tuning_cost_the_same_on_the_validation_rows(scores):
    counts = table(measures.decisions, replace(scores, test=scores.validation), "rule")
    cost = counts.fp + counts.miss_cost * counts.fn
    assert cost["isotonic"].tolist() == cost["tuned"].tolist()


def test_quality_and_bins_describe_the_calibrated_test_rows(scores):
    labels = scores.test.labels
    quality, bins = (table(measure, scores, "calibration") for measure in (measures.quality, measures.bins))
    for name, chances in reference_probabilities(scores).items():
        assert quality.brier_score[name] == pytest.approx(brier_score_loss(labels, chances), rel=1e-5)
        assert quality.low_positives[name] == np.count_nonzero(labels[chances < measures.LOW_SCORE])
        assert bins.loc[name, "rows"].sum() == labels.size
        assert bins.loc[name, "positives"].sum() == labels.sum()
    grouped = pd.Series(labels).groupby(pd.cut(scores.test.scores, measures.BIN_EDGES), observed=True)
    assert bins.loc["raw", "positives"].tolist() == grouped.sum().tolist()


def test_class_weights_equal_repeated_rows(scores):
    labels, raw = scores.test
    copies = np.where(labels, 3, 1)
    weights = measures.class_weights(scores.test, np.repeat(labels, copies).mean())
    assert weights @ raw == pytest.approx(np.repeat(raw, copies).mean())


def test_a_mix_reaches_its_prevalence_by_score_alone(scores):
    tied = Part(scores.test.labels, scores.test.scores.round(3))
    weights = measures.mix_weights(tied, 0.3)
    assert (weights.sum(), weights @ tied.labels) == pytest.approx((1, 0.3))
    assert pd.Series(weights).groupby(tied.scores).nunique().eq(1).all()


@pytest.mark.parametrize("new", [0.02, 0.3])
def test_the_estimated_prevalence_is_where_expectation_maximisation_ends(new):
    part = draw(2, 20_000, sharpness=1)
    old, weights = part.scores.mean(), measures.class_weights(part, new)
    reached = old
    for _ in range(500):
        odds = part.scores / (1 - part.scores) * np.exp(logit(reached) - logit(old))
        reached = weights @ (odds / (1 + odds))
    assert measures.estimate_prevalence(part.scores, weights, old) == pytest.approx(reached, abs=1e-4)
    assert reached == pytest.approx(new, abs=0.01)


def test_shifted_errors_follow_from_each_class_error_rate(scores):
    labels, chances = scores.test.labels, reference_probabilities(scores)["sigmoid"]
    recorded = table(measures.shifted, scores, "cause", "production", "miss_cost", "rule")
    ratios = {"kept": 20, "known": 20 * np.exp(logit(0.02) - logit(scores.validation.labels.mean()))}
    for rule, ratio in ratios.items():
        flagged, row = chances >= 1 / (1 + ratio), recorded.loc["classes", 0.02, 20, rule]
        assert row.misses_a_row == pytest.approx(0.02 * (~flagged)[labels == 1].mean())
        assert row.false_alarms_a_row == pytest.approx(0.98 * flagged[labels == 0].mean())


def test_changing_the_ratio_is_the_correction():
    threshold = cost_threshold(Aggregates.equivalent_ratio(20, 0.1, 0.01))
    assert shift_prevalence([threshold], 0.1, 0.01) == pytest.approx([cost_threshold(20)])


def test_simulated_scores_are_calibrated_and_overconfidence_keeps_their_order():
    true, sharp = (
        measures.simulate({"seed": 0, "concentration": 2, "scores": each})
        for each in ("calibrated", "overconfident")
    )
    high = np.append(true.positive_scores, true.negative_scores)
    assert true.at(0.3).precision == pytest.approx(high[high >= 0.3].mean(), abs=0.01)
    assert sharp.roc_auc == pytest.approx(true.roc_auc)
