"""The Python that any page offers to paste runs, and gives the numbers on the page.

A page's blocks run in order, in a folder that holds the records. Samples are left to `imbalance-lab run`.
"""

import ast
import re
import shutil
from functools import cache
from textwrap import dedent

import pytest
from sklearn.metrics import f1_score

from bench.experiments.lab import Lab
from bench.experiments.records import read_records
from bench.reporting.loading import load_report
from bench.site.macros import Macros
from bench.site.pages.reports import Reports
from tests.reader import SEVERAL_CLASSES, TWO_CLASSES, paste

LAB = Lab.find()
# The guide's blocks are alternatives. tests/browser/test_guide.py runs the script of each answer.
PAGES = sorted({path.stem for path in (LAB.templates / "en").glob("*.md")} - {"guide"})
BLOCK = re.compile(r"^( *)```python\b.*?\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
INCLUDE = re.compile(r"""\{% include "(.+?\.md)" %\}""")
CLASS_SHARES = {"multi-class": SEVERAL_CLASSES}


class ReportsOnDemand(Reports):
    """Opening every report would judge every claim, which a block of code does not need."""

    def __getitem__(self, study):
        return report(study)


@cache
def report(study):
    return load_report(LAB.studies[study], read_records(study, LAB.data), "en")


def source_of(template):
    text = (LAB.templates / template).read_text(encoding="utf-8")
    return INCLUDE.sub(lambda included: source_of(included[1]), text)


def blocks_of(page, language):
    """Only the blocks are rendered, with the page's opening definitions: the rest takes far longer."""
    source, macros = source_of(f"{language}/{page}.md"), Macros(page, language, ReportsOnDemand(LAB))
    blocks = [dedent(block) for _, block in BLOCK.findall(source)]
    assert len(blocks) == source.count("```python")
    if not any("{{" in block or "{%" in block for block in blocks):
        return blocks
    context = macros.context() | ({"r": macros.study()} if page in LAB.studies else {})
    cut = "\n# next block\n"
    opening = source[: source.index("---\n")]
    template = macros.jinja.from_string(opening + cut.join(blocks))
    return template.render(context).split(cut)


@pytest.fixture
def among_the_records(tmp_path, monkeypatch):
    for records in LAB.data[0].glob("*.csv"):
        shutil.copy(records, tmp_path)
    monkeypatch.chdir(tmp_path)


def tunes_and_recomputes_the_gain(names):
    labels, scores = names["y_test"], names["model"].predict_proba(names["X_test"])[:, 1]
    for flagged in (names["flagged"], names["tuned"].predict(names["X_test"])):
        assert f1_score(labels, flagged) > f1_score(labels, scores >= 0.5)
    found = names["f1"].groupby(names["runs"].rule).mean()
    gain = report("threshold-tuning").gain("lightgbm", 0.05).mean
    assert found["f1"] - found["default"] == pytest.approx(gain)


def applies_the_formula(names):
    chances = names["calibrated"].predict_proba(names["X_test"])[:, 1]
    assert names["flagged"].tolist() == (chances >= 1 / 21).tolist()


EXPECTED = {
    "threshold-tuning": tunes_and_recomputes_the_gain,
    "costs": applies_the_formula,
}


@pytest.mark.usefixtures("among_the_records")
@pytest.mark.parametrize("page", PAGES)
def test_a_pages_code_runs(page):
    # Where the languages differ only in comments, one run speaks for both.
    versions = (blocks_of(page, language) for language in ("en", "ja"))
    programs = {ast.dump(ast.parse("\n".join(blocks))): blocks for blocks in versions}
    for blocks in programs.values():
        names = paste("\n".join(blocks), CLASS_SHARES.get(page, TWO_CLASSES))
        if page in EXPECTED:
            EXPECTED[page](names)
