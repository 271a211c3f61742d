import re
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, contextmanager

import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from bench.cli import app
from bench.experiments.catalog import forget_studies
from bench.experiments.lab import Lab
from bench.experiments.running import runner
from bench.experiments.running.pool import Workers
from bench.own import read_problem
from bench.own.recommendation import current_findings
from bench.site.render import render_site
from tests.checkout import Checkout


class OwnLab(Checkout):
    """Its name is unique, since this process imports each lab's study only once."""

    def __init__(self, folder):
        super().__init__(folder / f"shop{uuid.uuid4().hex[:8]}")
        self.file = folder / "visits.csv"
        self.experiment = f"studies/{self.root.name}/experiment.py"
        del self.env["PYTHONPATH"]

    def new(self, frame, *flags, label="bought"):
        if frame is not None:
            frame.to_csv(self.file, index=False)
        return self.call("new", self.root, "--from", self.file, "--label", label, *flags)

    def call(self, *words):
        """A command in this process, which is quicker than `command`. It must forget what it has read."""
        forget_studies(self.root / "studies")
        with chdir(self.root if self.root.exists() else self.root.parent):
            result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    def run(self, *models, remedies=(), imports=""):
        """By default logistic regression alone, in one round of splits."""
        self.use(*models or ['Model("logistic")'], imports=imports)
        self.edit(self.experiment, '["none", "weights", "smote"]', repr(list(remedies)))
        self.write("lab.toml", (self.root / "lab.toml").read_text().replace("splits = 10", "splits = 5"))
        return self.call("run", "--jobs", 1)

    @property
    def settings(self):
        return read_problem(self.root).settings

    @property
    def findings(self):
        return current_findings(self.root)

    def use(self, *models, imports=""):
        code = f"{imports}\nMODELS = [{', '.join(models)}]"
        text = (self.root / self.experiment).read_text()
        self.write(self.experiment, re.sub(r"MODELS = \[.*?\n\]", code, text, flags=re.DOTALL))

    def render(self, language):
        site = render_site(language, Lab.find(start=self.root))
        assert site.problems == []
        assert [notice for notice in site.notices if "is typed" in notice] == []
        return site.files

    def answers(self, language="en", page="index"):
        page = BeautifulSoup(self.render(language)[f"{page}.md"], "html.parser")
        return " ".join(page.get_text().replace("**", "").split())


@contextmanager
def one_thread(_):
    """A forked worker would import scikit-learn anew for each lab."""
    with ThreadPoolExecutor(1) as executor:
        yield Workers(executor, 1)


@pytest.fixture
def shop(tmp_path, monkeypatch):
    lab = OwnLab(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(runner, "local_workers", one_thread)
    monkeypatch.setenv("IMBALANCE_LAB_CACHE", str(lab.cache))
    return lab
