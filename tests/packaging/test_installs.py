"""Installed outside the checkout, without extras, the package works from any folder."""

import socket
from contextlib import suppress
from urllib.request import urlopen
from zipfile import ZipFile

import pytest

from tests.checkout import wait_until
from tests.own.visits import as_typed, visits

TO_PRODUCTION = """
import joblib, pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
import bench

frame = pd.read_csv("visits.csv")
old, new, columns = frame[:1000], frame[1000:], ["basket", "discount"]
pipeline = make_pipeline(StandardScaler(), LogisticRegression())
model = bench.ThresholdClassifier(pipeline, objective="cost", miss_cost=8).fit(old[columns], old.bought)
model.assessment_.save("assessment.html")
scores = {"fitted": model.predict_proba(new[columns])[:, 1], "discount": new.discount}
comparison = bench.compare(new.bought, scores)
comparison.save("comparison.md")
print(comparison.winner)
joblib.dump((model.export(), new[columns], model.predict(new[columns])), "production.joblib")
"""
IN_PRODUCTION = """
import importlib.util, joblib
model, rows, expected = joblib.load("production.joblib")
print(importlib.util.find_spec("bench"), (model.predict(rows) == expected).all(), sorted(set(expected)))
"""


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path: path.stat().st_mtime_ns for path in paths}


@pytest.mark.parametrize("installed", ["git"], indirect=True)
def test_git_gives_the_files_of_the_wheel(installed, home):
    (package,), (wheel,) = home.glob("venv/lib/*/site-packages/bench"), home.glob("*.whl")
    found = {path.relative_to(package.parent).as_posix() for path in files_in(package)}
    assert found == {name for name in ZipFile(wheel).namelist() if name.startswith("bench/")}
    assert "stale" not in installed.command("status")


@pytest.mark.parametrize("installed", ["wheel"], indirect=True)
def test_run_and_build(installed, home):
    (package,) = home.glob("venv/lib/*/site-packages/bench")
    before = files_in(package)
    assert "stale" not in installed.command("status")
    assert "the extra `real-data`" in installed.command("run", "real-data", ok=False)
    installed.command("run", "threshold-tuning")
    manifest = installed.root / "data/threshold-tuning.json"
    manifest.write_text(manifest.read_text() + "\n")  # tells it from the packaged one
    installed.command("build", "--data", "data")

    site = installed.root / "site"
    assert (site / "data/threshold-tuning.json").read_text() == manifest.read_text()
    for page in ("", "en", "threshold-tuning", "en/real-data", "en/manual", "accuracy-trap/sample"):
        assert (site / page / "index.html").stat().st_size > 5_000
    assert files_in(package) == before


@pytest.mark.parametrize("installed", ["wheel", "git"], indirect=True)
def test_from_a_data_frame_to_a_model_that_needs_only_scikit_learn(installed):
    visits(3000).to_csv(installed.root / "visits.csv", index=False)
    assert installed.python(TO_PRODUCTION).split() == ["fitted"]
    assert "<svg" in (installed.root / "assessment.html").read_text("utf-8")
    assert "discount" in (installed.root / "comparison.md").read_text("utf-8")
    installed.pip("uninstall", "imbalance-lab")
    assert installed.python(IN_PRODUCTION).strip() == "None True ['no', 'yes']"


@pytest.mark.parametrize("installed", ["wheel"], indirect=True)
def test_from_a_data_file_to_a_site_of_its_own(installed):
    as_typed(visits(800)).to_csv(installed.root / "visits.csv", index=False)
    flags = ("--from", "visits.csv", "--label", "bought", "--positive", "yes", "--lang", "en")
    installed.command("new", "shop", *flags)
    installed.root /= "shop"
    installed.edit("lab.toml", "splits = 5", "splits = 2")
    assert "9 fitted" in installed.command("run")
    installed.command("build")
    pages = {path.parent.name for path in (installed.root / "site").rglob("index.html")}
    assert pages == {"site", "shop", "claims", "glossary"}

    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{free.getsockname()[1]}"
    installed.spawn(installed.bin / "mkdocs", "serve", "--quiet", "--dev-addr", address)

    def shows(text):
        with suppress(OSError), urlopen(f"http://{address}/") as page:
            return text in page.read().decode()

    wait_until(lambda: shows("What these data say"))
    installed.edit("templates/en/index.md", "## Which model?", "## Which model suits us?")
    wait_until(lambda: shows("Which model suits us?"))
