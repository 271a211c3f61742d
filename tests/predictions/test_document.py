"""The report to hand on."""

import hashlib
import json
import pickle
import re
import shlex
from pathlib import Path

import markdown
import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import bench
from bench.cli import app
from bench.errors import InputError
from bench.messages import SENTENCES, WORDING, Voice, spelled_out
from bench.predictions import File, Options, run
from bench.predictions.document import Document, Section
from bench.predictions.document.markdown import as_markdown
from bench.predictions.document.svg import ticks
from tests.predictions.test_report import calibrated

NAMES = ["<img src=x onerror=alert(1)>", "[a](http://b.test) *c* `d` $e$ | </style>"]


def rows(seed=0, names=("label", "score")):
    random = np.random.default_rng(seed)
    labels = random.random(400) < 0.15
    scores = 1 / (1 + np.exp(2 - 2 * labels - random.normal(size=400)))
    lines = [
        f"person{i}x,{label:d},{score:.9f},{i + 1}"
        for i, (label, score) in enumerate(zip(labels, scores, strict=True))
    ]
    return "\n".join([f'id,"{names[0]}","{names[1]}",amount', *lines])


def read(path):
    text = path.read_text("utf-8")
    return BeautifulSoup(
        markdown.markdown(text, extensions=["tables"]) if path.suffix == ".md" else text, "html.parser"
    )


@pytest.mark.parametrize("suffix", ["html", "md"])
@pytest.mark.parametrize(
    ("lang", "titles"),
    [
        ("en", ["Decision", "What the mistakes cost", "Warnings", "Settings"]),
        ("ja", ["結論", "誤りのコスト", "注意点", "設定"]),
    ],
)
def test_it_opens_with_the_decision_and_ends_with_what_repeats_it(check, tmp_path, suffix, lang, titles):
    data, path = rows() + "\nlate,,0.5,1", tmp_path / f"report.{suffix}"
    result = check(data, "--json", report=path, lang=lang, objective="cost", miss_cost="amount")
    page = read(path)
    headings = [each.text for each in page.select("h2")]
    assert headings[:2] + headings[-2:] == titles
    opening = "".join(each.text for each in page.h2.find_next_siblings("p", limit=3))
    for number in (result["selection"]["tp"], result["selection"]["fp"], result["money"]["at_threshold"]):
        assert f"{number:,.0f}" in opening
    assert page.get_text().count(result["warnings"][0]["message"]) == 1
    assert hashlib.sha256(data.encode()).hexdigest() in page.get_text()
    assert len(page.select("svg.panel")) == (4 if suffix == "html" else 0)


@pytest.mark.parametrize("suffix", ["html", "md"])
def test_it_holds_no_rows_no_folder_and_nothing_to_fetch(check, tmp_path, suffix):
    path = tmp_path / f"report.{suffix}"
    check(rows(names=NAMES), report=path, label=NAMES[0], score=NAMES[1])
    page, text = read(path), path.read_text("utf-8")
    assert not page.select("script, link, img, iframe, a, em, [src], [href]")
    assert not [each for each in ("url(", "@import", "person1", str(tmp_path)) if each in text]
    assert not [line for line in rows().splitlines()[1:] if line.split(",")[2] in text]
    assert all(f"“{name}”" in page.get_text() for name in NAMES)


def test_its_command_gives_the_same_result(check, tmp_path, monkeypatch):
    names = ["it's; $(true)", "-score"]
    (tmp_path / "later.csv").write_text(rows(1, names))
    options = {"test": tmp_path / "later.csv", "objective": "recall", "target": 0.7, "weight": "amount"}
    first = check(rows(0, names), "--json", report=tmp_path / "report.html", label=names[0], **options)
    page = read(tmp_path / "report.html")
    assert hashlib.sha256(rows(1, names).encode()).hexdigest() in page.get_text()
    monkeypatch.chdir(tmp_path)
    again = json.loads(CliRunner().invoke(app, [*shlex.split(page.pre.text)[1:], "--json"]).stdout)
    assert again == first | {"settings": first["settings"] | {"test": "later.csv"}}


def test_warnings_link_only_to_a_site_whose_address_is_known(monkeypatch):
    assert "href" not in bench.assess([0, 1, 0, 1], [0.1, 0.3, 0.4, 0.9]).to_html()
    monkeypatch.setenv("IMBALANCE_LAB_SITE_URL", "https://lab.test")
    result = bench.assess([0, 1, 0, 1], [0.1, 0.3, 0.4, 0.9])
    for text in (result.to_html(), result.to_markdown()):
        assert "https://lab.test/en/sample-size/#how-many" in text


def test_a_bad_destination_is_refused_and_nothing_is_written(check, tmp_path):
    (tmp_path / "folder.html").mkdir()
    for name in ("report.pdf", "absent/report.html", "folder.html"):
        with pytest.raises(InputError, match="Cannot write the report"):
            check(rows(), report=tmp_path / name)
    (tmp_path / "rows.md").write_text(rows())
    with pytest.raises(InputError, match="would replace it"):
        check(rows(), test=tmp_path / "rows.md", report=tmp_path / "rows.md")
    assert (tmp_path / "rows.md").read_text() == rows()
    assert {each.name for each in tmp_path.iterdir()} == {"folder.html", "rows.md", "predictions.csv"}


@pytest.mark.parametrize(
    "scores", [[0.1, 0.4, 0.35, 0.8], [3, 3, 3, 3], [-1.7e308, 0, 1, 1.7e308], [0, 5e-324, 0, -5e-324]]
)
@pytest.mark.parametrize("direction", ["high", "low"])
def test_a_notebook_shows_the_report_even_after_a_pickle(scores, direction, tmp_path):
    result = pickle.loads(pickle.dumps(bench.assess([0, 0, 1, 1], scores, "cost", direction=direction)))
    shown = BeautifulSoup(result._repr_html_(), "html.parser")
    result.save(tmp_path / "report.html")
    assert shown.article == read(tmp_path / "report.html").article
    assert not shown.select("html, body")
    assert "nan" not in "".join(each["points"] for each in shown.select("polyline, polygon"))


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"\\`*_[]()<>&|#!~$@{}:/.a1 \n", "www", "http://", "&amp;"]), max_size=12))
def test_any_text_survives_markdown(pieces):
    text = f"“{spelled_out(''.join(pieces))}”"
    document = Document(
        "T", Voice("en", "page"), [Section("", text, [text], [["h", "i"], [text, "j"]])], command=text
    )
    page = BeautifulSoup(markdown.markdown(as_markdown(document), extensions=["extra"]), "html.parser")
    assert [page.h2.text, page.p.text, page.td.text] == [text] * 3
    assert page.pre.text.strip() == text


@settings(derandomize=True)
@given(st.floats(-1e12, 1e12), st.floats(0.01, 1e12))
def test_ticks_are_few_and_inside_the_axis(low, width):
    found = ticks(low, low + width)
    assert 1 <= len(found) <= 5
    assert all(low - width / 50 <= each <= low + width * 1.02 for each in found)


def test_no_subpackage_replaces_a_sentence():
    files = Path(bench.__file__).parent.rglob("wording.json")
    keys = [
        key
        for file in files
        for part, entries in json.loads(file.read_bytes()).items()
        for key in entries
        if part not in ("options", "links")
    ]
    assert len(keys) == len(set(keys)) == len(SENTENCES)


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_no_sentence_for_a_colleague_holds_a_flag(check, tmp_path, lang):
    assert "--objective" in check(rows(), miss_cost=3, lang=lang, report=tmp_path / "report.html")
    page = read(tmp_path / "report.html")
    assert WORDING["options"]["objective"][lang] in page.select_one("[data-part=warnings]").text
    assert "--" not in page.article.text.replace(page.pre.text, "")
    for sentence in SENTENCES.values():
        assert "--" not in sentence[lang]
        assert set(re.findall(r"\{@(\w+)\}", sentence[lang])) <= WORDING["options"].keys()


def test_a_report_gives_no_command_that_could_not_repeat_it():
    def command(file, **options):
        return run("check", [file], Options(**options), Voice("en", "page")).document().command

    saved, later = File("a/rows.csv", rows().encode()), rows(1).encode()
    assert command(saved, test=File("b/later.csv", later)).startswith("imbalance-lab check rows.csv")
    assert not command(saved, test=File("b/rows.csv", later))
    assert not command(File("Pasted rows", saved.content, is_saved=False))


@pytest.mark.parametrize("options", [{"prevalence": 0.01}, {"sample_weight": np.arange(400) % 7 + 1}])
def test_reweighted_counts_never_pass_for_real_cases(options):
    labels, scores = calibrated(400, shift=-1)
    assert re.search(r"Positives found: \d", str(bench.assess(labels, scores)))
    for result in (
        bench.assess(labels, scores, "cost", review_cost=0.3, **options),
        bench.assess(labels, scores, **options),
        bench.compare(labels, {"a": scores, "b": scores.round(1)}, **options),
        bench.audit(labels, scores, 0.3, "recall>=0.5", **options),
    ):
        assert not re.search(r"(found|Misses|alarms)(: | +)\d|finds [\d.,]+ of", str(result))
