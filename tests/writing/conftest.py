import re
from textwrap import dedent

import pandas as pd
import pytest
from typer.testing import CliRunner

from bench.cli import app
from bench.experiments.catalog import forget_studies
from bench.experiments.lab import Lab
from bench.site.pages.reports import note_loaded, open_reports, reload_if_edited
from bench.site.render import render_site
from tests.checkout import labs_unloaded

EXPERIMENT, PAGE = "studies/post/experiment.py", "templates/en/post.md"


class Blog:
    """A lab whose commands run in this process, which follows its edits as `mkdocs serve` does."""

    def __init__(self, root):
        self.root = root

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(dedent(text), encoding="utf-8")

    def append(self, name, text):
        self.write(name, (self.root / name).read_text(encoding="utf-8") + dedent(text))

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def command(self, *words):
        reload_if_edited(Lab.find())
        result = CliRunner().invoke(app, list(words), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        note_loaded(Lab.find())
        return result.output

    def run(self, code=None, *flags):
        """Gives how many points were run, and how many came from the cache."""
        if code:
            self.write(EXPERIMENT, "import bench\n" + dedent(code))
        tally = re.search(
            r"(\d+) (?:computed|fitted), (\d+) from", self.command("run", "--jobs", "1", *flags)
        )
        return int(tally[1]), int(tally[2])

    def status(self):
        return self.command("status", "post").strip()

    def render(self, page=None, language="en"):
        if page:
            self.write(PAGE, "# Post\n\n" + dedent(page))
        return render_site(language, Lab.find())

    def page(self, text=None):
        site = self.render(text)
        assert site.problems == []
        return site.files["post.md"]

    @property
    def r(self):
        reload_if_edited(Lab.find())
        return open_reports(Lab.find(), "en")["post"]

    @property
    def records(self):
        return pd.read_csv(self.root / "docs/data/post.csv", keep_default_na=False)


@pytest.fixture
def empty(tmp_path, monkeypatch):
    """No lab yet."""
    (root := tmp_path / "blog").mkdir()
    monkeypatch.chdir(root)
    monkeypatch.delenv("IMBALANCE_LAB_CACHE", raising=False)
    forget_studies(root / "studies")
    with labs_unloaded():
        yield Blog(root)
        forget_studies(root / "studies")


@pytest.fixture
def blog(empty):
    empty.write("lab.toml", 'format = 2\nlanguages = ["en"]\n')
    empty.write(PAGE, "# Post\n")
    return empty
