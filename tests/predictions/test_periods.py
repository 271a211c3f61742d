"""Dates and test rows hold back a comparison, a rule and many labels, as they do a single threshold."""

import numpy as np
import pandas as pd
import pytest

from bench import compare
from bench.messages import Voice
from bench.predictions import File, Options, run
from tests.predictions import models
from tests.predictions import test_several_classes as classes


def answer(command, rows, **options):
    text = rows if isinstance(rows, str) else rows.to_csv(index=False)
    return run(command, [File("rows.csv", text.encode())], Options(**options), Voice("en", "shell"))


def months(rows, count):
    return pd.date_range("2024-01-01", periods=count, freq="MS")[np.arange(rows) * count // rows]


def test_a_lead_that_changes_sides_with_the_month_names_no_winner():
    rows = models.scored(rows=4000)[["label", "logistic", "forest"]].assign(date=months(4000, 8))
    assert answer("compare", rows).winner == "forest"
    swapped = rows.date.dt.month.isin([2, 5, 7])
    rows.loc[swapped, ["logistic", "forest"]] = rows.loc[swapped, ["forest", "logistic"]].to_numpy()
    assert answer("compare", rows, ignore=["date"]).winner == "forest"
    assert answer("compare", rows).winner is None
    assert compare(rows.label, rows[["logistic", "forest"]], times=rows.date).winner is None


@pytest.mark.parametrize("objective", [None, "f1", "cost"])
def test_stacked_models_are_compared_with_their_dates(objective):
    wide = models.scored()[["id", "label", "logistic", "forest"]].assign(date=months(600, 10))
    result = answer("compare", models.stacked(wide), objective=objective)
    assert (result.winner, result.settings["time"]) == ("forest", "date")


def test_too_few_periods_name_no_winner_and_give_no_interval():
    rows = models.scored()[["label", "logistic", "forest"]].assign(date=months(600, 3))
    assert "too few periods" in answer("compare", rows).verdict
    assert "too few periods" in answer("check", classes.csv(date=months(400, 3))).to_text()


def test_a_rule_that_does_well_in_some_months_only_has_a_wider_interval():
    dates = months(400, 8)
    values = np.where((dates.month % 2 == 0)[:, None], np.eye(3)[classes.CODES] * 0.7 + 0.1, [0.8, 0.1, 0.1])
    rows = classes.csv(values=values, date=dates)
    dated, pooled = (answer("check", rows, ignore=each).new_rows.expected for each in ([], ["date"]))
    assert dated.high - dated.low > 1.5 * (pooled.high - pooled.low)


def test_test_rows_that_break_a_floor_overrule_its_promise():
    rows = models.scored(rows=2000)[["label", "logistic", "forest", "part"]]
    rows.loc[rows.part == "test", "forest"] /= 20
    floor = {"objective": "recall", "target": 0.8, "split": "part", "score": ["logistic", "forest"]}
    decision = answer("compare", rows, **floor).sections[0].lines
    assert ["forest" in line for line in decision if "no promise" in line] == [True]
    labels = answer("check", rows.assign(other=rows.label), label=["label", "other"], **floor)
    assert labels.unpromised == ["other"]


def test_a_threshold_among_points_is_one_of_the_points():
    rows = models.scored()
    points = pd.DataFrame({"label": rows.label, "score": [f"{round(10 * each)}/10" for each in rows.forest]})
    result = answer("check", points)
    assert f"score {np.ceil(result.threshold):.0f} or more" in result.sections[0].lines[0]
