"""Change the records or a template, and see what the pages and the strict build make of it."""

import json
import os
import re
import shutil
import subprocess
import sys

import nbformat
import pandas as pd
import pytest
from bs4 import BeautifulSoup, SoupStrainer

from bench.errors import LabError
from bench.experiments.catalog import all_studies
from bench.experiments.lab import Lab
from bench.fitting import Fit
from bench.presentation.catalogue import Catalogue
from bench.site.building.build import build_site
from bench.site.pages.downloads import UNEXPLAINED
from bench.site.render import render_site
from tests.checkout import ROOT


@pytest.fixture(scope="module")
def published():
    """With the checkout's own cache, so that the figures are drawn once for all tests and builds."""
    return {language: render_site(language, Lab.find(start=ROOT)) for language in ("ja", "en")}


@pytest.fixture
def places(tmp_path):
    return Lab.find(shutil.copytree(ROOT / "docs/data", tmp_path / "data"), start=ROOT)


def change_records(folder, query, **values):
    path = folder / "accuracy-trap.csv"
    records = pd.read_csv(path)
    records.loc[records.eval(query), list(values)] = list(values.values())
    records.to_csv(path, index=False)


def test_the_committed_site_has_no_problem(published):
    assert [site.problems for site in published.values()] == [[], []]


@pytest.mark.parametrize("language", ["ja", "en"])
def test_the_numbers_follow_the_records_without_a_fit(places, published, language, monkeypatch):
    monkeypatch.delattr(Fit, "run")
    change_records(
        places.data[0], "seed == 42 and model == 'lightgbm' and minority_share == 0.01", tp=41, fn=19
    )
    site = render_site(language, places)
    before, after = published[language].files["accuracy-trap.md"], site.files["accuracy-trap.md"]
    (problem,) = site.problems
    assert "accuracy-trap.csv changed after the run" in problem
    for old, new in [("0.492", "0.496"), ("0.9958)", "0.9967)"), (">36</text>", ">41</text>")]:
        assert old in before
        assert new in after
        assert old not in after


def test_a_false_conclusion_fails_the_build_naming_claim_page_and_numbers(small_lab):
    lab = small_lab("ja", "en")
    change_records(lab.data[0], "model == 'lightgbm' and minority_share == 0.01", tp=57, fn=3)
    with pytest.raises(LabError) as failure:
        build_site(lab, lab.root / "site")
    for page in ("ja/accuracy-trap.md", "en/accuracy-trap.md"):
        assert re.search(
            rf"accuracy-trap.lightgbm_lacks_recall no longer holds, on {page}.*0\.95, must be",
            str(failure.value),
        )
    assert not (lab.root / "site").exists()


@pytest.mark.parametrize("fault", ["stale", "missing", "damaged"])
def test_bad_records_are_a_problem_that_names_the_command(small_lab, fault):
    places = small_lab("en")
    manifest = places.data[0] / "accuracy-trap.json"
    if fault == "missing":
        manifest.unlink()
    else:
        stale = json.dumps(json.loads(manifest.read_text()) | {"fingerprint": "other"})
        manifest.write_text(stale if fault == "stale" else "{")
    (problem,) = render_site("en", places).problems
    assert fault in problem
    assert "imbalance-lab run accuracy-trap" in problem


def test_other_library_versions_only_warn(small_lab):
    places = small_lab("en")
    manifest = places.data[0] / "accuracy-trap.json"
    manifest.write_text(re.sub(r'"lightgbm": "[^"]+"', '"lightgbm": "0.1"', manifest.read_text()))
    site = render_site("en", places)
    assert site.problems == []
    assert any("lightgbm 0.1" in notice for notice in site.notices)


def test_a_template_may_have_a_byte_order_mark_but_no_other_encoding(small_lab):
    lab = small_lab("en")
    before, path = render_site("en", lab).files["accuracy-trap.md"], lab.templates / "en/accuracy-trap.md"
    path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8-sig")
    (lab.templates / "en/notes.md").write_text("# Notes\n", encoding="utf-16")
    site = render_site("en", lab)
    assert site.files["accuracy-trap.md"] == before
    assert any("templates/en/notes.md: UnicodeDecodeError" in problem for problem in site.problems)


def test_no_number_turns_a_sentence_into_a_list(published):
    for site in published.values():
        pages = [text for name, text in site.files.items() if name.endswith(".md")]
        assert not [line for text in pages for line in re.findall(r"^ +\d+\. .*", text, re.MULTILINE)]


@pytest.mark.parametrize("study", [name for name, study in all_studies().items() if study.sample])
def test_the_downloaded_sample_prints_what_page_and_notebook_show(published, study, tmp_path):
    files = published["ja"].files
    (tmp_path / "sample.py").write_text(files[f"{study}/{study}.py"], encoding="utf-8")
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "LOKY_MAX_CPU_COUNT": "1"}
    printed = subprocess.check_output([sys.executable, "sample.py"], cwd=tmp_path, text=True, env=one_thread)
    notebook = nbformat.reads(files[f"{study}/sample.ipynb"], as_version=4)
    nbformat.validate(notebook)
    assert "".join(output.text for cell in notebook.cells for output in cell.get("outputs", ())) == printed
    assert printed in files[f"{study}.md"]


@pytest.mark.parametrize("study", all_studies())
def test_every_column_of_every_download_is_explained(published, study):
    for language, site in published.items():
        page = BeautifulSoup(
            site.files["claims.md"],
            "html.parser",
            parse_only=SoupStrainer(id=re.compile(rf"^columns-{study}\.")),
        )
        for path in (ROOT / "docs/data").glob(f"{study}.*"):
            rows = page.find(id=f"columns-{path.name}").select("tbody tr")
            notes = {row.th.text: row.td.text for row in rows}
            columns = json.loads(path.read_text()) if path.suffix == ".json" else pd.read_csv(path, nrows=0)
            unexplained = Catalogue(language)(UNEXPLAINED)
            assert [name for name in columns if notes.get(name, unexplained) == unexplained] == [], path.name


def test_whatever_imports_the_package_says_how_to_install_it(published):
    for language, site in published.items():
        for name, text in site.files.items():
            if name.endswith((".md", ".ipynb", ".py")) and re.search(r"(?:from|import) bench\b", text):
                assert re.search(r'pip install (?:\\?"imbalance-lab|\\?"?\.)', text), f"{language}/{name}"
