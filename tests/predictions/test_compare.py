"""`compare`: the layouts that it reads, the rows that it will not pair, and what it says."""

import hashlib
import json
import pickle
import re
import shlex

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.metrics import average_precision_score, brier_score_loss, roc_auc_score
from typer.testing import CliRunner

import bench
from bench.cli import app
from bench.decision import InputWarning
from bench.errors import InputError
from tests.predictions.models import scored, stacked

FULL = scored()
WIDE = FULL.drop(columns="part")
MODELS = ["logistic", "forest"]


@pytest.fixture
def compare(tmp_path, monkeypatch):
    """Runs the command on frames, each saved under its keyword, and gives the JSON."""
    monkeypatch.chdir(tmp_path)

    def run(flags="", **frames):
        for name, frame in frames.items():
            frame.to_csv(f"{name}.csv", index=False)
        arguments = ["compare", *(f"{name}.csv" for name in frames), *shlex.split(flags), "--json"]
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout, parse_constant=pytest.fail)

    return run


def own(name, *columns, frame=WIDE):
    """One model's file, in an order of its own."""
    return frame[[*columns, name]].rename(columns={name: "score"}).sample(frac=1, random_state=len(name))


def gaps(result):
    return pytest.approx(
        [pair[key] for (pair,) in result["differences"].values() for key in ("value", "low")]
    )


def codes(result):
    return [each["code"] for each in result["warnings"]]


def test_each_models_figures_are_scikit_learns_and_the_checks(compare):
    result = compare("--weight amount", wide=WIDE)
    assert (result["winner"], result["metric"], list(result["models"])) == ("forest", "pr_auc", MODELS)
    for name, found in result["models"].items():
        metrics = (average_precision_score, roc_auc_score, brier_score_loss)
        expected = [metric(WIDE.label, WIDE[name], sample_weight=WIDE.amount) for metric in metrics]
        assert [found["pr_auc"], found["roc_auc"], found["brier"]] == pytest.approx(expected)
        alone = bench.assess(WIDE.label, WIDE[name], sample_weight=WIDE.amount)
        assert (found["threshold"], found["tp"]) == (alone.threshold, alone.selection.tp)
        assert found["expected"]["value"] == pytest.approx(alone.new_rows.expected.value)


@pytest.mark.parametrize(
    "flags", ["", "--objective cost --miss-cost amount --group shop --prevalence 0.02 --split part"]
)
def test_every_layout_gives_the_same_comparison(compare, flags):
    rows = FULL if flags else WIDE
    wide, context = compare(flags, wide=rows), list(rows.columns.drop(MODELS))
    whole = {name: own(name, *context, frame=rows) for name in MODELS}
    for other in (
        compare(
            flags, stacked=stacked(rows).sample(frac=1, random_state=1).sort_values("model", ascending=False)
        ),
        compare(flags, **whole),
        compare(flags, logistic=own("logistic", "id"), forest=whole["forest"]),
        compare(flags, truth=rows[context], logistic=own("logistic", "id"), forest=own("forest", "id")),
    ):
        assert list(other["models"]) == MODELS
        assert gaps(other) == gaps(wide).expected
        assert (other["winner"], other["rows"], other["unmatched"]) == (wide["winner"], wide["rows"], {})


def test_python_gives_what_the_command_does(compare):
    command = compare("--objective cost --miss-cost amount --group shop --split part", wide=FULL)
    result = bench.compare(
        WIDE.label, WIDE[MODELS], objective="cost", miss_cost=WIDE.amount, groups=WIDE.shop, split=FULL.part
    )
    assert (result.metric, result.rows) == ("cost", (FULL.part == "test").sum())
    assert result.to_dict()["models"] == command["models"]
    assert gaps(result.to_dict()) == gaps(command).expected
    assert pickle.loads(pickle.dumps(result)) == result


def test_rows_that_do_not_match_are_named_and_left_out_for_all(compare, tmp_path):
    result = compare(
        "--report r.html",
        logistic=own("logistic", "id", "label", frame=WIDE[2:]),
        forest=own("forest", "id", "label", frame=WIDE[:-1]),
    )
    assert {name: sorted(ids) for name, ids in result["unmatched"].items()} == {
        "logistic": ["case0", "case1"],
        "forest": ["case599"],
    }
    assert "“case599”" in result["warnings"][1]["message"]
    assert gaps(result) == gaps(compare(wide=WIDE[2:-1])).expected
    assert "case599" not in (tmp_path / "r.html").read_text("utf-8")

    holed = WIDE.assign(forest=WIDE.forest.mask(WIDE.index == 3))
    assert compare(wide=holed)["unmatched"] == {"forest": ["5"]}  # as a spreadsheet counts
    assert bench.compare(holed.label, holed[MODELS]).unmatched == {"forest": ["3"]}
    apart = compare(
        truth=WIDE[["id", "label"]][1:], logistic=own("logistic", "id"), forest=own("forest", "id")
    )
    assert "“case0”" in apart["warnings"][codes(apart).index("unlabelled_rows")]["message"]


def test_stacked_rows_without_an_id_pair_by_order_only_if_the_labels_agree(compare):
    rows = stacked(WIDE)[["model", "label", "score"]]
    result = compare(stacked=rows)
    assert codes(result) == ["paired_by_order"]
    assert gaps(result) == gaps(compare(wide=WIDE)).expected
    for column in ("score", "label"):
        with pytest.raises(InputError, match="order alone is not trusted"):
            compare(stacked=rows.sort_values(["model", column]))


def test_several_columns_make_an_id_together(compare):
    split = WIDE.assign(day=WIDE.index // 20, seat=WIDE.index % 20)
    files = {name: own(name, "day", "seat", "label", frame=split) for name in MODELS}
    assert gaps(compare("--id day --id seat", **files)) == gaps(compare(wide=WIDE)).expected


COUNTED = {name: own(name, "label").reset_index(drop=True).reset_index() for name in MODELS}


@pytest.mark.parametrize(
    ("flags", "frames", "words"),
    [
        ("", {name: own(name, "label") for name in MODELS}, "order alone is not trusted"),
        ("", COUNTED, "disagree about “label”"),
        ("", COUNTED | {"forest": COUNTED["forest"].drop(columns="label")}, "order alone is not trusted"),
        (
            "",
            {
                "a": own("forest", "id", "label"),
                "b": pd.concat([own("logistic", "id"), own("logistic", "id", frame=WIDE[:1])]),
            },
            "In “b”.*more than once.*“case0”",
        ),
        (
            "",
            {
                "a": own("forest", "id", "label"),
                "b": own("logistic", "id", "label", frame=WIDE.assign(id="x" + WIDE.id)),
            },
            r"all the models share \(0\)",
        ),
        (
            "--weight amount",
            {
                "a": own("forest", "id", "label", "amount"),
                "b": own("logistic", "id", "amount", frame=WIDE.assign(amount=1)),
            },
            "disagree about “amount”",
        ),
        (
            "--group shop",
            {
                "a": own("forest", "id", "label", "shop"),
                "b": own("logistic", "id", "shop", frame=WIDE.assign(shop=1)),
            },
            "disagree about “shop”",
        ),
        ("", {"a": own("forest", "id", "label")}, "Only one model"),
        ("--score forest --score FOREST", {"a": WIDE}, "two parts"),
        ("--score forest --score tree", {"a": WIDE}, "no column “tree”"),
        ("--metric accuracy", {"a": WIDE}, "cannot be compared by “accuracy”"),
        ("--metric brier", {"a": WIDE.assign(forest=WIDE.forest * 9)}, "scores of “forest” are not"),
        (
            "--objective precision --target 0.9",
            {"a": WIDE.assign(forest=0.5)},
            "“forest”: No threshold reaches",
        ),
        (
            "",
            {"a": stacked(WIDE).astype(str).replace({"score": {str(WIDE.forest[599]): "x"}})},
            "“x” in row 1201",
        ),
        ("", {"a": WIDE.assign(**{f"model{i}": WIDE.forest for i in range(20)})}, "more than 20 models"),
    ],
)
def test_what_cannot_be_compared_is_refused_with_its_cause(compare, flags, frames, words):
    with pytest.raises(InputError, match=words):
        compare(flags, **frames)


def test_python_refuses_what_it_cannot_pair():
    for models, words in (
        ({"a": WIDE.forest}, "two or more"),
        ([WIDE.forest, WIDE.logistic], "two or more"),
        ({1: WIDE.forest, "1": WIDE.logistic}, "its own name"),
        ({"a": WIDE.forest, "b": WIDE.logistic.to_numpy()[1:]}, "599 scores of 'b'"),
    ):
        with pytest.raises(InputError, match=words):
            bench.compare(WIDE.label, models)
    with pytest.warns(InputWarning, match="index"):
        bench.compare(WIDE.label, {"a": WIDE.forest, "b": WIDE.logistic[::-1]})


def test_a_winner_must_beat_every_other_model():
    twin = scored(seed=0, second_seed=5).forest
    result = bench.compare(WIDE.label, {"logistic": WIDE.logistic, "forest": WIDE.forest, "twin": twin})
    assert (result.winner, sorted(result.contenders)) == (None, ["forest", "twin"])
    assert result.positives_needed > result.positives
    assert f"about {result.positives_needed:,} positives" in str(result)
    assert "does beat “logistic”" in str(result)


def test_lower_is_better_for_the_brier_score_and_a_conflict_is_named():
    models = {"logistic": WIDE.logistic, "forest": WIDE.forest ** (1 / 8)}
    assert bench.compare(WIDE.label, models, "brier").winner == "logistic"
    result = bench.compare(WIDE.label, models)
    assert (result.winner, [each.code for each in result.warnings]) == ("forest", ["metrics_disagree"])


def test_a_warning_about_one_model_names_it(compare):
    result = compare(wide=WIDE.assign(logistic=WIDE.logistic * -1, weight=WIDE.amount))
    assert codes(result) == ["unused_weight", "reversed_scores"]
    assert [each["message"].startswith("“logistic”: ") for each in result["warnings"]] == [False, True]


@pytest.mark.parametrize(("lang", "verdict"), [("en", "is better than"), ("ja", "より優れています")])
def test_the_report_opens_with_the_verdict_and_repeats_itself(compare, tmp_path, lang, verdict):
    name = "<b>$x^2$&'"
    frames = {"logistic": own("logistic", "id", "label"), name: own("forest", "id")}
    result = compare(f"--report r.html --plot p.svg --lang {lang} --objective cost", **frames)
    page = BeautifulSoup((tmp_path / "r.html").read_text("utf-8"), "html.parser")
    assert page.p.text == result["verdict"]
    assert verdict in page.p.text
    assert name in [each.text for each in page.select(".legend li")]
    assert not page.select("b")
    assert hashlib.sha256((tmp_path / "logistic.csv").read_bytes()).hexdigest() in page.text
    assert "$x^2$" in (tmp_path / "p.svg").read_text("utf-8")
    again = CliRunner().invoke(app, [*shlex.split(page.pre.text)[1:], "--json"])
    assert json.loads(again.stdout) == result


def test_many_models_keep_the_tables_short():
    random = np.random.default_rng(0)
    result = bench.compare(WIDE.label, {i: random.random(600) for i in range(6)}, method="empirical")
    table = next(each.table for each in result.sections if each.key == "differences")
    assert (len(table) - 1, len(result.differences["pr_auc"])) == (5, 15)


def test_a_file_of_test_rows_judges_the_models_as_a_split_does(compare):
    FULL[FULL.part == "test"].drop(columns="part").to_csv("later.csv", index=False)
    result = compare("--test later.csv", wide=WIDE[FULL.part != "test"])
    assert result["models"] == compare("--split part", wide=FULL)["models"]
    WIDE.rename(columns={"forest": "tree"}).to_csv("later.csv", index=False)
    with pytest.raises(InputError, match=r"In the test rows.*“forest”"):
        compare("--test later.csv", wide=WIDE)


def test_thresholds_keep_a_floor_while_the_verdict_is_where_each_just_meets_it():
    kept, plain = (
        bench.compare(WIDE.label, WIDE[MODELS], objective="recall", target=0.8, method=method)
        for method in ("auto", "empirical")
    )
    assert kept.differences == plain.differences
    for name in MODELS:
        safe = bench.choose_threshold(WIDE.label, WIDE[name], "recall", target=0.8)
        assert kept.models[name].threshold == safe < plain.models[name].threshold


def test_three_groups_name_no_winner_and_give_no_interval():
    result = bench.compare(WIDE.label, WIDE[MODELS], groups=WIDE.shop % 3)
    assert (result.winner, result.positives_needed) == (None, None)
    assert "too few groups" in result.verdict
    assert not re.search(r"\d to -?\d", str(result))
