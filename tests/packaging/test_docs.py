"""The README and the manual say what is true."""

import doctest
import pkgutil
import re

import pytest
import typer

import bench
from bench.cli import app
from bench.experiments.lab import Lab
from bench.site.readme import updated_readme
from bench.site.reference import PAGE, reference_page
from tests.checkout import ROOT

MANUAL = sorted(ROOT.glob("docs/manual/*.md"))
EXAMPLES = [page for page in MANUAL if ">>> " in page.read_text(encoding="utf-8")]


def test_the_readme_has_the_findings_of_the_records():
    assert (ROOT / "README.md").read_text(encoding="utf-8") == updated_readme(Lab.find()), "run `make readme`"


def test_the_reference_has_the_docstrings():
    assert (ROOT / PAGE).read_text(encoding="utf-8") == reference_page(), "run `make readme`"


@pytest.mark.parametrize("page", EXAMPLES, ids=lambda page: page.name)
def test_the_python_examples_run_as_shown(page, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_every_command_flag_and_export_is_in_the_manual():
    manual = "".join(path.read_text(encoding="utf-8") for path in MANUAL)
    commands = typer.main.get_command(app).commands
    flags = [
        flag
        for each in commands.values()
        for param in each.params
        for flag in param.opts
        if flag.startswith("--")
    ]
    wanted = [
        *(f"imbalance-lab {name}" for name in commands),
        *flags,
        *(f"bench.{name}" for name in bench.__all__),
    ]
    assert [name for name in wanted if name not in manual] == []


def test_the_links_of_readme_and_contributing_lead_to_files():
    text = "".join((ROOT / name).read_text(encoding="utf-8") for name in ("README.md", "CONTRIBUTING.md"))
    targets = re.findall(r"\]\(([^)#:]+)[)#]", text)
    assert targets
    assert [target for target in targets if not (ROOT / target).exists()] == []


def test_what_the_changelog_says_to_import_is_there():
    rows = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8").partition("| Import instead |")[2].splitlines()
    paths = [path for row in rows[2:] for path in re.findall(r"`(bench\.[^`]+)`", row.split("|")[2])]
    assert paths
    for path in paths:
        home, _, names = path.rpartition(".")
        for name in names.strip("{}").split(","):
            assert pkgutil.resolve_name(f"{home}.{name}") is not None
