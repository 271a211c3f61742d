"""What the reports promise of a floor, and what they say when they cannot."""

import re

import numpy as np
import pytest

import bench
from bench.errors import InputError
from tests.predictions import kinds
from tests.predictions.test_report import calibrated

Y, P = calibrated(3000, shift=-2)
AN_INTERVAL = r"95% interval"


def lines(result, key):
    return next(each.lines for each in result.sections if each.key == key)


@pytest.mark.parametrize(("objective", "target"), [("recall", 0.8), ("precision", 0.4), ("specificity", 0.9)])
def test_a_floor_opens_with_its_promise_and_new_rows_lead_with_its_rate(objective, target):
    result = bench.assess(Y, P, objective, target=target)
    assert result.threshold == result.safe_threshold == bench.choose_threshold(Y, P, objective, target=target)
    assert (
        f"95% confidence, {objective} on new rows will be at least {target}" in lines(result, "decision")[0]
    )
    assert lines(result, "new_rows")[0].startswith(f"{objective.capitalize()}: at least {target}")
    assert result.new_rows.target_rate.value > result.new_rows.target_rate.low == target


@pytest.mark.parametrize(
    ("objective", "scores"), [("recall", P), ("precision", P), ("precision", P.round(1).clip(0, 0.3))]
)
def test_without_a_promise_the_first_sentence_names_the_floor_that_would_hold(objective, scores):
    result = bench.assess(Y, scores, objective, target=0.999)
    opening = lines(result, "decision")[0]
    assert opening.startswith("This is no promise")
    assert (result.promise.kept, result.safe_threshold) == (False, None)
    floor = float(re.search(r"only ([\d.]+),", opening)[1])
    assert bench.assess(Y, scores, objective, target=floor).promise.kept


def test_a_confidence_is_kept_or_refused(check):
    rows = kinds.frame({"y": Y, "p": P})
    usual, surer = (
        check(rows, "--json", objective="recall", target=0.8, **more) for more in ({}, {"confidence": 0.999})
    )
    assert surer["threshold"] < usual["threshold"]
    for options, problem in (
        ({"objective": "recall", "target": 0.999, "confidence": 0.95}, "cannot be kept.*--confidence"),
        ({"objective": "recall", "target": 0.8, "confidence": 95}, "at least 0.5 and under 1"),
        ({"confidence": 0.9}, "--confidence goes with"),
    ):
        with pytest.raises(InputError, match=problem):
            check(rows, **options)


@pytest.mark.parametrize(("column", "word"), [("groups", "groups"), ("times", "periods")])
def test_too_few_groups_or_periods_give_no_promise_and_no_interval(column, word):
    few = {column: np.arange(Y.size) // 1000}
    floor = bench.assess(Y, P, "recall", target=0.8, **few)
    assert re.match(f"This is no promise.*too few {word}", lines(floor, "decision")[0])
    for result in (floor, bench.assess(Y, P, **few)):
        assert AN_INTERVAL not in str(result)
        assert result.to_dict()["threshold_interval"] == [None, None]


def test_a_rule_from_three_groups_has_no_interval():
    labels = np.arange(600) % 3
    probabilities = np.random.default_rng(0).dirichlet([1, 1, 1], 600) * 0.7 + 0.3 * np.eye(3)[labels]
    assert AN_INTERVAL in str(bench.assess_rule(labels, probabilities))
    assert AN_INTERVAL not in str(bench.assess_rule(labels, probabilities, groups=np.arange(600) // 200))


def test_test_rows_that_contradict_a_promise_withdraw_it():
    labels, scores = calibrated(3000, seed=1, shift=-2)
    result = bench.assess(Y, P, "recall", target=0.8, test_labels=labels, test_scores=scores / 3)
    assert lines(result, "decision")[0].startswith("This is no promise")
    assert result.new_rows.target_rate.value == result.test.recall < 0.8
