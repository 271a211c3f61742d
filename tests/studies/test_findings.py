"""The labelled numbers that our claims are written with, and how runs are averaged and paired."""

import pandas as pd
import pytest
from scipy import stats

from bench.experiments.catalog import all_studies
from bench.experiments.records import read_records
from bench.reporting.loading import load_report
from bench.studies.shared.findings import highest, lowest
from bench.studies.shared.measured import Measured
from tests.checkout import ROOT

RUNS = pd.DataFrame(
    {"dataset": ["flights-late", "flights-cancelled", "pima", "pima", "hmda"], "seed": [1, 1, 1, 2, 1]}
)


@pytest.fixture(scope="module")
def report():
    return load_report(all_studies()["remedies"], read_records("remedies", [ROOT / "docs/data"]), "en")


def measured(report, remedy, values, column="f1"):
    return Measured(report, RUNS.assign(**{column: values}), column, ("logistic", remedy), "tuned")


@pytest.mark.parametrize(
    ("check", "limits", "holds_for"),
    [
        ("above", [1], [2]),
        ("below", [1], [0]),
        ("at_least", [1], [1, 2]),
        ("at_most", [1], [0, 1]),
        ("equal", [1], [1]),
        ("between", [1, 1.5], [1]),
    ],
)
def test_each_check_of_a_finding_can_fail(report, check, limits, holds_for):
    checks = {value: getattr(report.found(value, "recall"), check)(*limits) for value in (0, 1, 2)}
    assert [value for value, each in checks.items() if each.holds] == holds_for
    assert {each.what for each in checks.values()} == {"recall"}


def test_a_difference_pairs_its_runs_and_counts_each_source_once(report):
    plain = measured(report, "none", [1, 1, 2, 2, 5])
    treated = measured(report, "smote", [3, 5, 2, 4, 4])
    reversed_rows = Measured(report, treated.rows[::-1], "f1", treated.about, "tuned")
    gain = (reversed_rows - plain).overall
    assert (gain.low, gain.high) == pytest.approx(stats.ttest_1samp([3, 1, -1], 0).confidence_interval())
    assert (gain.runs, gain.counted("wins"), gain.counted("losses")) == (3, 2, 1)
    assert gain.includes(0).holds
    assert not gain.includes(gain.high + 1).holds
    assert gain.low.above(0).what == (
        "logistic regression, SMOTE, tuned threshold, F1, difference from “no remedy”, "
        "lower end of the interval"
    )


def test_runs_that_do_not_pair_are_refused(report):
    whole = measured(report, "none", 1)
    with pytest.raises(ValueError, match="do not pair"):
        whole - Measured(report, whole.rows[1:], "f1", ("logistic", "smote"))


def test_the_threshold_is_not_named_beside_what_it_cannot_change(report):
    assert measured(report, "none", 1, "roc_auc").mean.what == "logistic regression, no remedy, ROC-AUC"


def test_a_trend_and_an_extreme_say_which_levels_they_are_of(report):
    findings = [report.found(value, remedy, "f1") for remedy, value in (("none", -2), ("smote", 1))]
    assert report.rising(findings).what == "no remedy → SMOTE, F1"
    assert (report.rising(findings).holds, report.falling(findings).holds) == (True, False)
    assert (highest(findings), highest(findings).keys[0]) == (1, "smote")
    assert (lowest(findings), lowest(findings).keys[0]) == (-2, "none")
    assert abs(findings[0]).above(1).holds
