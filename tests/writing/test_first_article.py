"""A blank lab, `add`, and the tutorial exactly as the manual shows it."""

import re
import shutil

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from bench.cli import app
from bench.errors import LabError
from tests.checkout import ROOT
from tests.own.visits import visits


def manual(page):
    return (ROOT / "docs/manual" / page).read_text(encoding="utf-8")


def files_of(page):
    return dict(re.findall(r'```\w+ title="(.+?)"\n(.*?)```', manual(page), re.DOTALL))


FILES = files_of("tutorial.md")
CODE, PAGE = "studies/knn/experiment.py", "templates/en/knn.md"


def invoke(*words):
    assert CliRunner().invoke(app, list(words), catch_exceptions=False).exit_code == 0


def test_the_tutorial_builds_and_fails_as_it_says(empty):
    assert "imbalance-lab new blog --lang en\ncd blog\nimbalance-lab add knn\n" in manual("tutorial.md")
    invoke("new", ".", "--lang", "en")
    empty.command("add", "knn")
    for name in (CODE, PAGE):
        empty.write(name, FILES[name])
    assert len(FILES[CODE].splitlines()) <= 25
    empty.run()
    for name in (CODE, PAGE):
        empty.append(name, "\n" + FILES[f"{name}, continued"])
    assert empty.command("build") == f"Site written to {empty.root / 'site'}\n"

    records = pd.read_csv(empty.root / "docs/data/knn.csv")
    means = records.groupby(["k", "weights"]).recall.mean()
    page = BeautifulSoup((empty.root / "site/knn/index.html").read_text(encoding="utf-8"), "html.parser")
    assert f"At k = 5 recall is {means[5, 'uniform']:.3f}." in page.get_text()
    summary, spread = ([list(row.stripped_strings) for row in each("tr")] for each in page("table"))
    assert summary == [
        ["k", "uniform", "distance"],
        *([str(k), f"{means[k, 'uniform']:.3f}", f"{means[k, 'distance']:.3f}"] for k in (1, 5, 25)),
    ]
    assert spread[0] == ["k", "weights", "min", "max"]
    assert len(page.select("figure.chart svg.panel")) == 2
    for path in (empty.root / "site").rglob("*.*"):
        assert not re.search(rb"(?i)imbalanc|smote|minority", path.read_bytes()), path

    call = '{{ r.mean("recall", k=5, weights="uniform") | num }}'
    for name, old, new, words in [
        (PAGE, call, f"{means[5, 'uniform']:.3f}", call),
        (CODE, '"distance", "uniform", k', '"uniform", "distance", k', "gain in recall: −0."),
        (PAGE, 'k=5, weights="uniform"', "k=5", "would mix the levels of weights"),
        (CODE, "n_informative=6", "n_informative=7", f"{CODE} has changed"),
        (CODE, "k=[1, 5, 25]", "k=[1, 3, 5, 25]", "Run `imbalance-lab run knn`"),
    ]:
        empty.edit(name, old, new)
        assert words in "".join(empty.render().problems)
        empty.edit(name, new, old)
    assert empty.render().problems == []


def test_the_long_form_builds_as_the_manual_shows_it(empty):
    visits().to_csv(source := empty.root.with_name("visits.csv"), index=False)
    invoke("new", ".", "--from", str(source), "--label", "bought", "--lang", "en")
    shutil.rmtree(empty.root / "studies")
    shutil.rmtree(empty.root / "templates")
    for name, text in files_of("adding-a-study.md").items():
        empty.write(name, text)
    empty.run()
    runs = pd.read_csv(empty.root / "docs/data/recall.csv")
    recall = (runs.tp / (runs.tp + runs.fn)).groupby(runs.rule).mean()
    site = empty.render()
    assert site.problems == []
    assert f"Tuning raised recall by {recall.tuned - recall.default:.3f}." in site.files["recall.md"]


@pytest.mark.parametrize("languages", [["ja"], ["de", "en"]])
def test_what_new_and_add_write_builds_as_it_stands(empty, languages):
    invoke("new", ".", *(word for each in languages for word in ("--lang", each)))
    empty.command("add", "Top 10 Sorting_Speed")
    empty.run()
    for language in languages:
        site = empty.render(language=language)
        assert site.problems == site.notices == []
        assert {"example.md", "top-10-sorting-speed.md"} <= site.files.keys()
        assert "# Top 10 Sorting_Speed" in site.files["top-10-sorting-speed.md"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["add", "post"], "post.md exists"),
        (["add", "index"], "cannot be named 'index'"),
        (["add", "../up"], "cannot be named '../up'"),
        (["new", "."], "lab.toml exists"),
        (["new", "other", "--label", "y"], "--label is about a data file"),
        (["new", "other", "--target", "0"], "--target is about a data file"),
        (["new", "other", "--from", "lab.toml"], "needs --label"),
        (["new", "other", "--lang", "english"], "no language 'english'"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(blog, words, cause):
    before = set(blog.root.rglob("*"))
    with pytest.raises(LabError, match=cause):
        invoke(*words)
    assert set(blog.root.rglob("*")) == before


def test_add_needs_a_lab(empty):
    with pytest.raises(LabError, match="imbalance-lab new DIR"):
        invoke("add", "knn")
