"""A lab's sentences follow its results, whatever they are."""

import json
import re
import shlex
from contextlib import chdir

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from bench.errors import LabError
from bench.experiments.running import cache
from tests.own.visits import along_a_line, as_typed, visits

BOTH = ("--lang", "en", "--lang", "ja")
LOGISTIC = 'Model("logistic")'
UNDATED = ["basket", "discount", "device", "bought"]


def test_on_noise_nothing_is_recommended_anywhere(shop):
    shop.new(visits(signal=0)[UNDATED], *BOTH)
    assert "No model is recommended" in shop.run(LOGISTIC, 'Model("lightgbm-regularised")')
    said = shop.answers() + shop.answers(page=shop.root.name)
    assert "No model was shown to do better than guessing" in said
    assert not re.search("Start with|Flag a row|expect|explorer|imbalance-lab train|comes first", said)
    assert "おすすめできるモデルはありません" in shop.answers("ja")
    with pytest.raises(LabError, match="recommends no model"):
        shop.call("train")


def test_a_model_that_should_flag_nothing_is_not_recommended(shop):
    shop.new(visits(signal=0.5)[UNDATED], "--miss-cost", "1", "--false-alarm-cost", "500", *BOTH)
    shop.run()
    assert "the best that a model can do is to flag nothing" in shop.answers()
    assert "Start with" not in shop.answers()
    assert shop.answers("ja")


def test_a_remedy_that_wins_is_named_and_one_that_the_model_cannot_take_is_too(shop):
    shop.new(along_a_line(), "--interpolated", "keep", *BOTH)
    shop.run(
        'Model("near", make=KNeighborsClassifier(90), title="many neighbours")',
        imports="from sklearn.neighbors import KNeighborsClassifier",
        remedies=["weights", "smote"],
    )
    said = shop.answers()
    assert "Start with many neighbours with SMOTE" in said
    assert "SMOTE: helped for many neighbours." in said
    assert "Class weights: could not be tried" in said
    assert "効果がありました" in shop.answers("ja")


def test_the_site_names_the_file_and_its_columns_gives_its_evidence_and_shows_no_row(shop):
    frame = as_typed(visits(3000))
    frame["refund"] = frame.basket.where(frame.bought == "yes")
    shop.new(frame, "--miss-cost", "40", "--false-alarm-cost", "4", *BOTH)
    shop.run(remedies=["weights"])
    said, files = shop.answers(), shop.render("en")
    assert "Start with logistic regression, at a threshold of about 0." in said
    assert "from 3,000 rows of “visits.csv”, dated 2024-01-01 to 2024-12-30" in said
    assert "No model was tested on a “customer_id” that it had learned from" in said
    assert "Left out, for giving the label away: “refund”" in said
    assert "It leans most on “basket”" in said

    details = BeautifulSoup(files[f"{shop.root.name}.md"], "html.parser")
    rows = {
        row.th.text: [each.text for each in row("td")] for row in details.select("#table-columns tbody tr")
    }
    assert set(rows) == set(frame)
    assert all(why != "—" for use, _, why in rows.values() if use == "left out")
    explorer = str(details.select_one("#explorer"))
    assert f'"{shop.findings.threshold}"' in explorer
    assert details.select_one("#explorer [name=cost]")["value"] == "40"

    cited = set(re.findall(r"claims\.md#([\w-]+)", files["index.md"]))
    assert cited == {each["id"] for each in BeautifulSoup(files["claims.md"], "html.parser").select(".claim")}
    assert len(cited) == 6

    japanese = BeautifulSoup(shop.render("ja")[f"{shop.root.name}.md"], "html.parser")
    words = {word for cell in japanese.select("td, th") for word in re.findall("[a-z_]{3,}", cell.text)}
    assert words <= set(frame)

    kept = [path for path in shop.root.rglob("*") if path.is_file() and path.suffix not in (".whl", ".npz")]
    published = [path.read_bytes() for path in kept if path.name != "visits.csv"]
    published += [each.encode() if isinstance(each, str) else each for each in files.values()]
    for private in ("secret-", "confidential", "タブレット", frame.basket[0], f",{frame.visit_id[77]},"):
        assert not any(private.encode() in each for each in published if isinstance(each, bytes)), private


def test_weights_and_costs_reach_the_measures_and_single_out_no_row(shop):
    frame = visits(1500)[UNDATED]
    own = np.random.default_rng(0).uniform(1, 9, 1500)
    frame["sampled"] = (np.where(frame.bought == "yes", 1, 4) * own).round(5)
    shop.new(frame, "--weight", "sampled", "--miss-cost", "basket", "--false-alarm-cost", "400", *BOTH)
    shop.run()
    r, positives = shop.findings, frame[frame.bought == "yes"]
    share = positives.sampled.sum() / frame.sampled.sum()
    assert r.per_thousand("fn", "nothing") == pytest.approx(1000 * share, rel=0.03)
    missed = (positives.sampled * positives.basket).sum() / frame.sampled.sum()
    assert r.per_thousand("cost", "nothing") == pytest.approx(1000 * missed, rel=0.03)
    assert "If a miss costs the row's “basket” and a false alarm 400" in shop.answers()
    assert shop.answers("ja")

    # Within a split, any two counts of a class differ by whole average rows, and never by a row's own weight.
    for _, split in r.rows().groupby("seed"):
        size = len(positives) / 5
        total, differences = (split.tp + split.fn).max(), np.diff(np.sort(split.tp))
        assert any(
            np.allclose((differences / total * rows + 0.5) % 1, 0.5) for rows in (size // 1, size // 1 + 1)
        )
    for (part, label), cells in r.rows("scores").groupby(["part", "label"]):
        rows = (len(positives) if label else 1500 - len(positives)) * (0.2 if part == "test" else 0.8)
        assert len(cells) <= (rows + 1) / 5


def test_the_best_is_picked_by_the_objective_and_its_figure_is_not_flattered(shop):
    """The twins differ by noise alone, so the first of them is first by luck."""
    shop.new(visits(800, signal=1.5)[UNDATED], "--objective", "youden")
    twins = [
        f'Model("tree{seed}", seed={seed}, make=ExtraTreeClassifier(min_samples_leaf=15))'
        for seed in range(12)
    ]
    shop.run(*twins, imports="from sklearn.tree import ExtraTreeClassifier")
    r = shop.findings
    tuned = r.rows(rule="tuned")
    means = tuned.groupby("model").value.mean()
    assert r.best.model == means.idxmax()
    picks = tuned.loc[tuned.groupby("seed").merit.idxmax()]
    assert r.expected().mean == pytest.approx(picks.value.mean())
    assert r.expected().mean < means.max()


def test_a_floor_holds_on_the_test_rows(shop):
    shop.new(visits(2000)[UNDATED], "--objective", "recall", "--target", "0.8", *BOTH)
    shop.run()
    assert "keeps the recall on new rows to at least 0.8, with 95% confidence" in shop.answers()
    assert "再現率を0.8以上に保てます" in shop.answers("ja")
    assert 0.83 < shop.findings.expected("achieved").mean < 0.9


def test_a_floor_out_of_reach_is_a_finding(shop):
    shop.new(visits()[UNDATED], "--objective", "precision", "--target", "0.97", *BOTH)
    assert "cannot promise a precision of 0.97" in shop.run()
    assert "These rows cannot promise the precision of 0.97" in shop.answers()
    assert "The most that these rows can promise is 0." in shop.answers()
    assert "保証できません" in shop.answers("ja")


def test_several_classes_whose_names_stay_text(shop):
    frame = visits()[UNDATED].rename(columns={"basket": "<script>alert(2)</script> $x$"})
    rarest = "<script>alert(1)</script> {{ 7 * 7 }} *[x](y)"
    chance = frame.discount + np.random.default_rng(0).normal(size=1500) / 4
    frame["bought"] = np.where(frame.bought == "yes", rarest, np.where(chance < 0.2, "a", "b"))
    shop.new(frame, *BOTH)
    shop.run()
    assert f"Its rarest class, “{rarest}”" in shop.answers()
    assert "macro-F1" in shop.answers()
    for language in ("en", "ja"):
        assert not any(
            "<script>alert" in str(text) for name, text in shop.render(language).items() if ".md" in name
        )


def test_next_month_the_command_the_site_and_the_summary_say_what_changed(shop, tmp_path):
    shop.new(visits(900, signal=2).drop(columns="customer_id"), *BOTH)
    assert "has changed" not in shop.run()
    assert "What has changed?" not in shop.answers()

    later = visits(1100, seed=1, signal=0).drop(columns="customer_id")
    later.assign(day=later.day.str.replace("2024", "2028")).to_csv(shop.root / "data/visits.csv", index=False)
    shop.call("run", "--jobs", 1, "--data", tmp_path / "fresh")
    assert "| `rows` | `900` | `1,100` |" in shop.call("summary", "--data", tmp_path / "fresh")
    said = shop.call("run", "--jobs", 1)
    assert "Rows: 900 -> 1,100" in said
    assert "Recommended model: logistic regression -> none" in said
    assert re.search(r"Dates: 2024-.* -> 2028-", said)
    assert "These conclusions flipped: a model beats guessing." in shop.answers()
    assert "前回から何が変わったか" in shop.answers("ja")

    shop.call("run", "--jobs", 1, "--fresh")
    history = json.loads((shop.root / f"docs/data/{shop.root.name}.history.json").read_text())
    assert [each["rows"] for each in history["files"]] == [900, 1100]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_code_under_put_it_to_work_runs_as_shown(shop, language, capsys):
    shop.file = shop.file.with_name("my visits.csv")
    shop.new(as_typed(visits(900, signal=2))[UNDATED], "--miss-cost", "12", "--lang", language)
    shop.run()
    page = shop.render(language)[f"{shop.root.name}.md"]
    (commands,), (code,) = (re.findall(rf"```{kind}\n(.*?)```", page, re.DOTALL) for kind in ("sh", "python"))
    for program, *words in map(shlex.split, commands.splitlines()):
        assert program == "imbalance-lab"
        shop.call(*words)
    with chdir(shop.root):
        exec(code, names := {})
    flags = pd.read_csv(shop.root / "scored.csv").flag
    assert names["model"].predict(names["rows"]).tolist() == flags.tolist()
    assert names["model"].threshold_ == pytest.approx(shop.findings.threshold, abs=0.001)


def test_edits_rerun_only_what_they_touch_and_the_records_outlive_the_data_file(shop):
    shop.new(visits(600)[UNDATED], "--lang", "ja")
    shop.write("mine.py", "from sklearn.svm import SVC\n\n\ndef model():\n    return SVC(C=1)\n")
    mine = 'Model("mine", make=model, inputs="scaled")'
    assert "2 fitted" in shop.run(LOGISTIC, mine, imports="from mine import model")
    shop.edit("mine.py", "C=1", "C=20")
    cache._code_of.cache_clear()  # a process reads the code once
    assert "1 fitted, 1 from the cache" in shop.call("run", "--jobs", 1)

    (shop.root / "data/visits.csv").unlink()
    assert "保存済みの記録" in shop.answers("ja")
    with pytest.raises(LabError, match="The data file"):
        shop.call("run", "--fresh")
