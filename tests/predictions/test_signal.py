"""No threshold is advised, and no model named the winner, on scores that cannot be told from guessing."""

import numpy as np
import pytest

import bench
from bench.predictions.functions import assess_labels
from tests.predictions.test_report import calibrated

Y, P = calibrated(2000, shift=-2)
OLD, NEW = slice(1000), slice(1000, None)


def noise(seed, rows=1000):
    return np.random.default_rng(seed).random(rows)


def is_held_back(result):
    return any(line.startswith("Do not act") for line in result.sections[0].lines)


def codes(result):
    return [each.code for each in result.warnings]


def test_random_scores_are_seldom_advised():
    results = [bench.assess(Y[OLD], noise(seed), lang="en") for seed in range(40)]
    lucky = [each for each in results if each.selection.roc_auc > 0.5]
    assert len(lucky) > 10
    assert sum(not is_held_back(each) for each in results) <= 5
    assert all(("no_signal" in codes(each)) == is_held_back(each) for each in lucky)


def test_scores_that_find_a_few_positives_surely_are_advised():
    scores = np.zeros(1000)
    scores[np.flatnonzero(Y[OLD])[:7]] = 1
    result = bench.assess(Y[OLD], scores, lang="en")
    assert result.selection.roc_auc < 0.53
    assert not is_held_back(result)


@pytest.mark.parametrize("scores", [1 - P[NEW], noise(0)], ids=["reversed", "random"])
def test_test_rows_that_show_nothing_overrule_the_others(scores):
    result = bench.assess(Y[OLD], P[OLD], test_labels=Y[NEW], test_scores=scores, lang="en")
    assert is_held_back(result)
    assert "on the test rows" in result.warnings[codes(result).index("no_signal")].message


def test_a_few_unlucky_test_rows_do_not():
    result = bench.assess(Y, P, test_labels=[0, 1, 0, 0], test_scores=[0.1, 0.2, 0.3, 0.4], lang="en")
    assert not is_held_back(result)


def test_a_floor_that_is_no_promise_says_so_first():
    lines = bench.assess(Y[OLD], 1 - P[OLD], "precision", target=0.9, lang="en").sections[0].lines
    assert lines[0].startswith("This is no promise")
    assert lines[1].startswith("Do not act")


def test_among_reversed_scores_the_worst_model_does_not_win():
    models = {"good": -P, "poor": -P - noise(0, Y.size)}
    assert bench.compare(Y, models, direction="low").winner == "good"
    result = bench.compare(Y, models, lang="en")
    assert (result.winner, len(result.contenders), is_held_back(result)) == (None, 2, True)


def test_many_labels_need_one_with_a_signal():
    labels = np.column_stack([Y[OLD], Y[NEW]])
    assert is_held_back(assess_labels(labels, np.column_stack([noise(1), noise(2)]), lang="en"))
    assert not is_held_back(assess_labels(labels, np.column_stack([noise(1), P[NEW]]), lang="en"))


@pytest.mark.parametrize(
    ("scores", "is_warned"),
    [(100 * P[NEW], True), (np.log(P[NEW] / (1 - P[NEW])), True), (1.2 * P[NEW] - 0.1, False)],
    ids=["percentages", "logits", "overshoot"],
)
def test_test_rows_on_another_scale_are_pointed_out(scores, is_warned):
    result = bench.assess(Y[OLD], P[OLD], test_labels=Y[NEW], test_scores=scores)
    assert ("scale_differs" in codes(result)) == is_warned
