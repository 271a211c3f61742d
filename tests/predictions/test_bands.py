"""The band for review, and the table of every threshold for coarse scores."""

import numpy as np
import pytest

import bench
from bench.errors import InputError
from tests.predictions import kinds
from tests.predictions.test_report import calibrated

Y, P = calibrated(3000, shift=-1)
COSTS = {"miss_cost": 20, "false_alarm_cost": 8}


@pytest.mark.parametrize("review", [{"review_cost": 2}, {"review_limit": 0.1}])
@pytest.mark.parametrize(("direction", "sign"), [("high", 1), ("low", -1)])
def test_the_three_parts_hold_the_rows_that_the_two_thresholds_give_them(check, review, direction, sign):
    result = check(kinds.frame({"y": Y, "p": sign * P}), "--json", direction=direction, **COSTS, **review)
    band = result["band"]
    reached, flagged = (sign * band[name] <= P for name in ("review_from", "flag_from"))
    parts = {"passed": ~reached, "reviewed": reached & ~flagged, "flagged": flagged}
    for name, rows in parts.items():
        assert band["selection"][name] == {"positives": Y[rows].sum(), "negatives": (1 - Y[rows]).sum()}
    mistakes = 20 * Y[~reached].sum() + 8 * (1 - Y[flagged]).sum()
    assert band["selection"]["cost"] == mistakes + review.get("review_cost", 0) * parts["reviewed"].sum()
    assert band["selection"]["cost"] < result["money"]["at_threshold"]
    assert 0 < parts["reviewed"].mean() <= review.get("review_limit", 1)


def test_the_decision_gives_both_thresholds_or_says_that_no_review_pays():
    def decision(review_cost):
        return " ".join(bench.assess(Y, P, "cost", review_cost=review_cost, **COSTS).sections[0].lines)

    assert "to a person for review" in decision(2)
    assert "Send no rows to review" in decision(30)


def test_a_band_needs_costs_and_a_share():
    with pytest.raises(InputError, match="Set `objective` to cost"):
        bench.assess(Y, P, review_cost=1)
    with pytest.raises(InputError, match="largest share"):
        bench.assess(Y, P, "cost", review_limit=200)


def test_a_rating_gets_every_threshold_in_one_table(check):
    points = (P * 10).round().astype(int)
    rows = kinds.frame({"y": Y, "score": [f"{each}/10" for each in points]})
    steps = check(rows, "--json")["every_threshold"]
    assert [each["threshold"] for each in steps] == np.unique(points)[::-1].tolist()
    assert [each["tp"] for each in steps] == [Y[points >= each["threshold"]].sum() for each in steps]
    assert check(rows).count("(chosen)") == 1
    assert bench.assess(Y, P).every_threshold == []
