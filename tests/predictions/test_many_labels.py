"""`check` with many labels a row."""

import shlex

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from bench.decision import InputWarning
from bench.decision.multilabel import choose_thresholds
from bench.errors import InputError
from bench.predictions.functions import assess_labels

NAMES = ["bug", "legal", "<b>", "never"]
PAIRS = {"label": NAMES, "score": [f"p_{name}" for name in NAMES]}


def draw(seed, rows=800):
    random = np.random.default_rng(seed)
    scores = 1 / (1 + np.exp(-random.normal([-1.5, -3, -4, -5], 1.3, (rows, 4))))
    return (random.random(scores.shape) < scores * [1, 1, 1, 0]) * 1, scores


def csv(labels, scores, **more):
    columns = dict(zip([*PAIRS["label"], *PAIRS["score"]], [*labels.T, *scores.T], strict=True))
    return pd.DataFrame(columns | more).to_csv(index=False)


Y, P = draw(0)


@pytest.mark.parametrize("objective", ["f1", "micro-f1", "cost"])
def test_the_thresholds_are_those_of_choose_thresholds(check, objective):
    result = check(csv(Y, P), "--json", objective=objective, **PAIRS)
    with pytest.warns(InputWarning, match="no positives"):
        assert result["thresholds"] == choose_thresholds(Y, P, objective).tolist()
    assert result["without_positives"] == ["never"]
    assert result["new_rows"] == assess_labels(Y, P, objective).to_dict()["new_rows"]


def test_the_test_rows_averages_are_scikit_learns(check, tmp_path):
    labels, scores = draw(1)
    (tmp_path / "later.csv").write_text(csv(labels, scores))
    result = check(csv(Y, P), "--json", test=tmp_path / "later.csv", **PAIRS)
    for part, flags in (("new_rows", scores >= result["thresholds"]), ("default", scores >= 0.5)):
        assert result[part]["macro_f1"] == pytest.approx(
            f1_score(labels[:, :3], flags[:, :3], average="macro")
        )
        assert result[part]["micro_f1"] == pytest.approx(f1_score(labels, flags, average="micro"))


def test_without_test_rows_the_figure_is_not_that_of_the_rows_that_chose():
    result = assess_labels(Y[:, :3], P[:, :3], method="empirical")
    assert result.source == "cross-fitted"
    assert result.new_rows.macro_f1 < f1_score(Y[:, :3], P[:, :3] >= result.thresholds, average="macro")


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_labels_without_positives_or_a_promise_are_named(check, tmp_path, lang):
    report = tmp_path / "report.md"
    text = check(csv(Y, P), objective="recall", target=0.95, lang=lang, report=report, **PAIRS)
    opening = text.split("\n")[1]
    assert ("never" in opening, "<b>" in opening, "bug" in opening) == (True, True, False)
    command = next(line for line in report.read_text("utf-8").splitlines() if "imbalance-lab check" in line)
    assert [each[8:] for each in shlex.split(command) if each.startswith("--label=")] == NAMES


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"label": NAMES, "score": "p_bug"}, "in pairs"),
        ({**PAIRS, "prevalence": 0.1}, "--prevalence cannot be used with many labels"),
        ({**PAIRS, "objective": "recall", "target": 0.95, "confidence": 0.9}, "cannot promise.*“never”"),
        ({"label": "bug", "score": "p_bug", "objective": "micro-f1"}, "is for many labels"),
    ],
)
def test_what_does_not_suit_many_labels_is_refused(check, options, problem):
    with pytest.raises(InputError, match=problem):
        check(csv(Y, P), **options)


@pytest.mark.parametrize("cost", ["miss_cost", "false_alarm_cost"])
def test_each_rows_own_cost_counts_for_every_label(check, cost):
    amounts = np.random.default_rng(0).uniform(0.5, 9, len(Y))
    expected = choose_thresholds(Y[:, :3], P[:, :3], "cost", "empirical", **{cost: amounts})
    result = assess_labels(Y[:, :3], P[:, :3], "cost", "empirical", **{cost: amounts})
    assert result.thresholds == expected.tolist()
    options = {"objective": "cost", "method": "empirical", cost: "amount"}
    assert (
        check(csv(Y, P, amount=amounts), "--json", **options, **PAIRS)["thresholds"][:3] == result.thresholds
    )


def test_rows_that_change_over_time_give_no_figure_for_new_rows():
    labels, scores = draw(0, rows=3000)
    days = np.datetime64("2024-01-01") + np.arange(3000) // 10
    steady, moved = (
        assess_labels(labels, each, times=days, lang="en")
        for each in (scores, np.where(days[:, None] > days[1500], scores / 5, scores))
    )
    assert ["drift" in [each.code for each in result.warnings] for result in (steady, moved)] == [False, True]
    assert ["on new rows: about" in result.to_text() for result in (steady, moved)] == [True, False]


def test_a_precision_that_the_rows_reach_is_not_refused_because_a_fold_of_them_does_not():
    labels, scores = np.tile([[1], [0], [0], [0], [1], [0]], 2), np.tile(np.arange(6, 0, -1)[:, None] / 10, 2)
    result = assess_labels(labels, scores, "precision", "empirical", target=0.9)
    assert (result.thresholds, result.source) == ([0.6, 0.6], "selection")


def test_one_group_cannot_be_cross_fitted():
    assert assess_labels(Y, P, groups=np.zeros(len(Y))).source == "selection"
