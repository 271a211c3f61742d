"""The check page's Python, as the build gets it. tests/browser runs it."""

import io
import json
import zipfile
from types import SimpleNamespace

import pytest

from bench.site.check import runtime
from bench.site.check.page import check_page
from tests.predictions.models import scored


def built(cache):
    rows = scored().rename(columns={"forest": "score"})
    scores = rows.assign(model="lightgbm", minority_share=0.2)
    macros = SimpleNamespace(at_root=True, language="en", lab=SimpleNamespace(cache=cache), files={})
    notices = []
    return check_page(macros, notices, scores), macros.files, notices


def test_without_npm_the_page_has_its_example_and_the_build_says_what_is_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    page, files, notices = built(tmp_path)
    assert (page.has_runtime, files) == (False, {})
    assert "npm is not on PATH" in notices[0]
    assert "Flag the rows that score" in str(json.loads(page.json)["example"]["reply"]["parts"]["status"])


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("echo 'npm error network is down' >&2; exit 1", "npm error network is down"),
        ("echo other > pyodide-1.tgz", "pyodide does not have the pinned checksum"),
    ],
)
def test_a_download_that_fails_or_differs_is_named_and_not_kept(tmp_path, monkeypatch, script, reason):
    for name, text in (("npm", script), ("python", "")):
        (tmp_path / name).write_text(f"#!/bin/sh\n{text}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(runtime.sys, "executable", str(tmp_path / "python"))
    with pytest.raises(runtime.NoRuntimeError, match=reason):
        runtime.runtime_folder(tmp_path / "cache")
    assert [path for path in (tmp_path / "cache/browser").iterdir() if path.is_dir()] == []


def test_the_package_goes_along_with_its_wording_and_nothing_of_the_site():
    names = zipfile.ZipFile(io.BytesIO(runtime.package_archive())).namelist()
    assert {"bench/browser/session.py", "bench/predictions/wording.json"} <= set(names)
    assert [
        name for name in names if name.startswith(("bench/site", "bench/studies")) or "pycache" in name
    ] == []
