"""`imbalance-lab audit` and `bench.audit`."""

import contextlib
import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from typer.testing import CliRunner

import bench
from bench.cli import app
from bench.errors import InputError

MANUAL = Path(__file__).parents[2] / "docs/manual/audit.md"


def week(seed=0, rows=4000, share=0.1, separation=2.5, shift=0.0):
    random = np.random.default_rng(seed)
    labels = (random.random(rows) < share) * 1
    scores = expit(separation * (labels - 0.5) + random.normal(size=rows) + shift)
    region = random.choice(["east", "west", "isles"], rows, p=[0.5, 0.495, 0.005])
    return pd.DataFrame({"label": labels, "score": scores, "region": region})


ROWS = week()
CSV = ROWS.to_csv(index=False)


def decision(result):
    return " ".join(result.sections[0].lines)


@pytest.mark.parametrize(
    ("threshold", "verdict", "code"), [(0.4, "met", 0), (0.59, "undecided", 4), (0.7, "broken", 3)]
)
def test_the_verdict_opens_the_report_and_sets_the_exit_code(command, threshold, verdict, code):
    exited, printed = command("audit", CSV, "--json", threshold=threshold, require="recall>=0.8")
    result = bench.audit(ROWS.label, ROWS.score, threshold, require=["recall>=0.8"])
    assert (exited, result.verdict, printed) == (code, verdict, result.to_dict())
    assert decision(result).startswith(verdict.capitalize())
    assert result.requirements[0].rate.value == (ROWS.score[ROWS.label == 1] >= threshold).mean()
    assert ("to reach a verdict" in decision(result)) == (verdict == "undecided")


@pytest.mark.parametrize(
    ("change", "cause", "words"),
    [
        ({"share": 0.02}, "fewer_positives", "fewer positives"),
        ({"shift": -1}, "scores_shifted", "scores have shifted"),
        ({"separation": 1}, "ranks_worse", "ranks worse"),
    ],
)
def test_the_earlier_rows_show_why_it_broke(command, tmp_path, change, cause, words):
    now, terms = week(1, **change), {"threshold": 0.5, "require": ["recall>=0.8", "precision>=0.4"]}
    (tmp_path / "chosen.csv").write_text(CSV)
    before = {"reference_labels": ROWS.label, "reference_scores": ROWS.score}
    result = bench.audit(now.label, now.score, **terms, **before)
    assert (result.diagnosis.causes[0], words in decision(result)) == (cause, True)
    both = pd.concat([ROWS.assign(part="validation"), now.assign(part="test")])
    for rows, options in ((now, {"reference": tmp_path / "chosen.csv"}), (both, {})):
        _, printed = command("audit", rows.to_csv(index=False), "--json", **terms, **options)
        assert printed["diagnosis"] == result.to_dict()["diagnosis"]


def test_the_threshold_that_it_offers_does_meet_the_requirements_or_there_is_none():
    wanted = ["recall>=0.8", "precision>=0.3"]
    offered = re.search(
        r"A threshold of (\S+) would", decision(bench.audit(ROWS.label, ROWS.score, 0.8, wanted))
    )
    assert bench.audit(ROWS.label, ROWS.score, float(offered[1]), wanted).verdict == "met"
    hopeless = bench.audit(ROWS.label, ROWS.score, 0.8, ["recall>=0.95", "precision>=0.9"])
    assert (hopeless.repair, "none meets every" in decision(hopeless)) == (None, True)


def test_a_bad_segment_breaks_it_and_a_small_one_is_undecided(command):
    _, fair = command("audit", CSV, "--json", threshold=0.4, require="recall>=0.8", by="region")
    verdicts = {each["name"]: each["verdict"] for each in fair["segments"]}
    assert (fair["verdict"], verdicts) == ("undecided", {"east": "met", "isles": "undecided", "west": "met"})
    scores = ROWS.score.where(ROWS.region != "west", ROWS.score / 2)
    result = bench.audit(ROWS.label, scores, 0.4, "recall>=0.6", by=ROWS.region)
    assert result.verdict == "broken"
    assert "Where “region” is “west”, recall is" in decision(result)


def test_a_good_past_hides_no_bad_present():
    rows = pd.concat([ROWS, week(1, 1000, shift=-2.5)])
    result = bench.audit(rows.label, rows.score, 0.3, "recall>=0.8", times=np.arange(5000) // 1000)
    assert (result.requirements[0].rate.value > 0.8, result.verdict) == (True, "broken")


@pytest.mark.parametrize("days", [3, 7, 14])
def test_a_week_of_dated_rows_can_meet_a_requirement(command, days):
    rows = ROWS.assign(day=pd.Timestamp("2024-01-01") + pd.to_timedelta(ROWS.index % days, "D"))
    code, result = command("audit", rows.to_csv(index=False), "--json", threshold=0.3, require="recall>=0.8")
    assert (code, result["settings"]["time"]) == (0, "day")


def test_weights_and_each_rows_own_cost_count(command):
    rows = ROWS.assign(w=ROWS.index % 3 + 1, amount=ROWS.index % 50)
    options = {"threshold": 0.5, "require": "cost<=1", "weight": "w", "miss_cost": "amount"}
    _, result = command("audit", rows.to_csv(index=False), "--json", **options)
    costs = np.where(rows.label, rows.amount * (rows.score < 0.5), rows.score >= 0.5)
    assert result["rates"]["cost"]["value"] == pytest.approx(np.average(costs, weights=rows.w))


def test_what_the_rows_cannot_show_is_undecided():
    quiet = ROWS[ROWS.label == 0]
    assert bench.audit(quiet.label, quiet.score, 0.5, "recall>=0.8").verdict == "undecided"
    assert bench.audit(quiet.label, quiet.score, 0.5, "flagged<=0.2").verdict == "met"
    few = bench.audit(ROWS.label, ROWS.score, 0.4, "recall>=0.8", groups=ROWS.region)
    assert (few.verdict, re.search(r"\d to \d", str(few))) == ("undecided", None)


@pytest.mark.parametrize(("lang", "opening"), [("en", "Broken"), ("ja", "要件を満たしていません")])
def test_its_report_repeats_itself(command, tmp_path, monkeypatch, lang, opening):
    monkeypatch.chdir(tmp_path)
    options = {"threshold": 0.7, "require": ["recall >= 80%", "f1>=0.3"], "by": "region", "lang": lang}
    code, result = command("audit", CSV, "--json", report="audit.md", **options)
    lines = Path("audit.md").read_text("utf-8").splitlines()
    assert (code, lines[4].startswith(opening)) == (3, True)
    again = shlex.split(next(line for line in lines if "imbalance-lab audit" in line))
    assert json.loads(CliRunner().invoke(app, [*again[1:], "--json"]).stdout) == result


@pytest.mark.parametrize(
    ("threshold", "require", "problem"),
    [
        (0.5, ["recall"], "“recall” cannot be used"),
        (0.5, ["recall>=80"], "between 0 and 1"),
        (0.5, [], "needs a requirement"),
        (float("nan"), ["f1>=0.5"], "`threshold`"),
    ],
)
def test_bad_terms_are_refused(threshold, require, problem):
    with pytest.raises(InputError, match=problem):
        bench.audit(ROWS.label, ROWS.score, threshold, require)


def example(language, word):
    blocks = re.findall(f"```{language}\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    return next(each for each in blocks if word in each)


@pytest.mark.parametrize(("shift", "fails"), [(0, False), (-3, True)])
def test_the_manuals_job_and_test_fail_only_when_a_requirement_is_broken(tmp_path, monkeypatch, shift, fails):
    monkeypatch.chdir(tmp_path)
    week(1, shift=shift).to_csv("last-week.csv", index=False)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    job = subprocess.run(
        ["sh", "-ec", example("sh", "case")], env={**os.environ, "PATH": path}, capture_output=True
    )
    assert (job.returncode, Path("audit.html").exists()) == (3 * fails, True), job.stderr
    exec(example("python", "def test_"), tests := {})
    with pytest.raises(AssertionError, match="Broken") if fails else contextlib.nullcontext():
        tests["test_the_threshold_still_holds"]()


def test_a_repair_that_flags_nothing_is_said_so():
    result = bench.audit(ROWS.label[:40], ROWS.score[:40], 0.01, "flagged<=0.01", lang="en")
    assert "Flagging nothing would meet" in decision(result)


def test_rows_of_one_class_are_not_said_to_be_reweighted():
    rows = ROWS[ROWS.label == 0]
    result = bench.audit(rows.label, rows.score, 0.5, "cost<=0.3", prevalence=0.3, lang="en")
    assert "cannot be measured" in decision(result)
    assert "reweighted" not in result.to_text()
