"""Columns that were not named but change the answer, and the one function behind every command."""

import json
import subprocess
import sys
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from bench.cli import app
from bench.errors import InputError
from bench.messages import RefusalError, Voice
from bench.predictions import File, Options, run
from tests.predictions import models
from tests.predictions.test_report import calibrated

Y, P = calibrated(600, shift=-1)
ROW = np.arange(Y.size)
PAGE = Voice("en", "page")


def csv(**more):
    return pd.DataFrame({"label": Y, "score": P, **more}).to_csv(index=False)


def numbers(result):
    return {name: value for name, value in result.items() if name not in ("warnings", "settings")}


def codes(result):
    return [each["code"] for each in result["warnings"]]


@pytest.mark.parametrize(
    ("role", "name", "values"),
    [
        ("split", "set", np.array(["train", "valid", "test"])[ROW % 3]),
        ("group", "customer_id", ROW // 6),
        ("time", "seen", pd.Timestamp("2024-01-01") + pd.to_timedelta(ROW // 2, "D")),
    ],
    ids=["split", "group", "time"],
)
def test_a_column_that_looks_the_part_is_used_unless_it_is_ignored(check, role, name, values):
    rows = csv(**{name: values})
    result, plain = check(rows, "--json"), check(csv(), "--json")
    assert numbers(result) == numbers(check(rows, "--json", **{role: name})) != numbers(plain)
    assert (codes(result)[0], result["settings"][role]) == (f"assumed_{role}", name)
    ignored = check(rows, "--json", ignore=name)
    assert (numbers(ignored), codes(ignored)) == (numbers(plain), codes(plain))


def test_a_few_rows_without_a_date_do_not_cost_the_column_unless_they_are_of_one_class(check):
    days = np.datetime_as_string(np.datetime64("2024-01-01") + ROW // 2)
    assert check(csv(seen=np.where(ROW == 7, "unknown", days)), "--json")["settings"]["time"] == "seen"
    undated = np.isin(ROW, np.flatnonzero(Y)[:6])
    assert check(csv(seen=np.where(undated, "", days)), "--json")["settings"]["time"] is None


def test_the_advice_to_keep_the_baseline_says_that_weights_could_overturn_it(check):
    rows = csv(
        score=np.where(ROW < 300, P / 9, P**0.3), set=np.where(ROW < 300, "valid", "test"), weight=ROW % 9
    )
    advice = check(rows).partition("\n\n")[0]
    assert "Keep the threshold" in advice
    assert "If “weight” holds sampling weights" in advice


def test_training_rows_never_choose_the_threshold(check):
    result = check(csv(set=np.where(ROW < 400, "train", "test")), "--json")
    assert sum(result["selection"][each] for each in ("tp", "fp", "fn", "tn")) == 200


def test_of_several_groups_the_coarsest_that_has_enough_is_taken(check):
    rows = csv(customer_id=ROW // 3, store_id=ROW // 20, hospital_id=ROW // 100)
    assert check(rows, "--json")["settings"]["group"] == "store_id"


def test_features_are_taken_for_nothing(check):
    rows = csv(month=ROW % 12 + 1, zone=[f"z-{each % 6}" for each in ROW], weight=60 + ROW % 30)
    assert numbers(check(rows, "--json")) == numbers(check(csv(), "--json"))
    assert "If “weight” holds sampling weights" in check(rows).partition("\n\n")[0]


def test_a_split_that_cannot_be_used_is_asked_about(check, tmp_path):
    (tmp_path / "later.csv").write_text("label,score\n1,0.9\n0,0.1\n")
    with pytest.raises(InputError, match=r"“set” seems to mark.*--ignore"):
        check(csv(set=np.where(ROW < 400, "train", "test")), test=tmp_path / "later.csv")


def test_stacked_models_are_not_pooled_unless_the_column_is_ignored():
    rows = File("rows.csv", models.stacked(models.scored())[["model", "label", "score"]].to_csv().encode())
    with pytest.raises(RefusalError) as refusal:
        run("check", [rows], Options(), PAGE)
    error = refusal.value
    assert (error.command, error.options, error.choices) == ("compare", ["ignore"], ["model"])
    assert run("check", [rows], Options(ignore=error.choices), PAGE).selection.roc_auc > 0.5


def test_another_models_file_is_no_test_file_and_the_comparison_is_offered():
    wide = models.scored()
    old, new = (
        File(f"{name}.csv", wide[["id", "label"]].assign(score=wide[name]).to_csv(index=False).encode())
        for name in ("logistic", "forest")
    )
    with pytest.raises(RefusalError) as refusal:
        run("check", [old], Options(test=new), PAGE)
    assert run(refusal.value.command, [old, new], Options(), PAGE).winner == "forest"


def test_an_option_that_a_result_has_no_use_for_is_named():
    result = run("check", [File("rows.csv", csv().encode())], Options(metric="brier"), PAGE)
    assert result.warnings[0].message.startswith("“Compare by” played no part")


def test_every_command_runs_without_the_libraries_that_the_page_lacks():
    code = """
import json, sys
sys.modules.update(dict.fromkeys(["typer", "pandas", "pyarrow", "scipy", "matplotlib", "sklearn", "yaml"]))
from bench.messages import Voice
from bench.predictions import File, Options, run
file = File("rows.csv", sys.stdin.buffer.read())
for command, options in json.loads(sys.argv[1]):
    print(run(command, [file], Options(**options), Voice("ja", "page")).to_html()[:15])
"""
    calls = [
        ("check", {"label": ["label"], "score": ["score"], "objective": "recall", "target": 0.8}),
        ("check", {"label": ["label", "other"], "score": ["score", "rough"]}),
        ("compare", {"label": ["label"], "score": ["score", "rough"]}),
        ("audit", {"label": ["label"], "score": ["score"], "threshold": 0.9, "require": ["f1>=0.5"]}),
    ]
    rows = csv(other=ROW % 2, rough=P.round(1))
    done = subprocess.run(
        [sys.executable, "-c", code, json.dumps(calls)], input=rows, capture_output=True, text=True
    )
    assert done.stdout.split("\n") == ["<!DOCTYPE html>"] * len(calls) + [""], done.stderr


def test_the_version_is_printed():
    assert CliRunner().invoke(app, ["--version"]).output == f"imbalance-lab {version('imbalance-lab')}\n"
