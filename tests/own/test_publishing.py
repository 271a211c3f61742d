"""A new lab on GitHub: what git takes, and what the workflow's own scripts do."""

import os
import subprocess
import sys
import zipfile

import pytest
import yaml

from bench.scaffold.publishing import publishing_files
from bench.site import repository
from tests.checkout import ROOT
from tests.own.visits import visits

PINNED = "imbalance-lab @ git+https://example.org/ann/lab@0123abc"


def workflow(private):
    return yaml.safe_load(publishing_files(PINNED, private=private)[".github/workflows/publish.yml"])


def step(name, private=True):
    return next(each for each in workflow(private)["jobs"]["build"]["steps"] if each.get("name") == name)


def run_step(folder, script, program, stand_in, **variables):
    """As GitHub runs `shell: bash`, with a script in the place of one program."""
    (folder / program).parent.mkdir(parents=True)
    (folder / program).write_text(f"#!/bin/sh\n{stand_in}\n")
    (folder / program).chmod(0o755)
    (folder / "output").touch()
    variables |= {
        "GITHUB_OUTPUT": "output",
        "GITHUB_STEP_SUMMARY": "summary",
        "GITHUB_REPOSITORY": "ann/shop",
    }
    variables["PATH"] = f"{(folder / program).parent}:{os.environ['PATH']}"
    command = ["bash", "-eo", "pipefail", "-c", script]
    return subprocess.run(
        command, cwd=folder, env=variables, check=True, capture_output=True, text=True
    ).stdout


PAGES_ON, PAGES_OFF = "echo https://ann.example.org/shop", """echo '{"message": "Not Found"}'; exit 1"""


@pytest.mark.parametrize(
    ("allowed", "pages", "said", "output"),
    [
        ("false", PAGES_ON, "PUBLISH_SITE", ""),
        ("true", PAGES_OFF, "Settings, Pages", ""),
        ("true", PAGES_ON, "", "publish=true\naddress=https://ann.example.org/shop/\n"),
    ],
)
def test_it_publishes_only_when_allowed_and_pages_is_on_and_else_says_how(
    tmp_path, allowed, pages, said, output
):
    assert said in run_step(tmp_path, step("See whether to publish")["run"], "bin/gh", pages, ALLOWED=allowed)
    assert (tmp_path / "output").read_text() == output


def test_only_a_lab_of_private_data_waits_for_its_owner():
    allowed = [step("See whether to publish", private)["env"]["ALLOWED"] for private in (True, False)]
    assert allowed == ["${{ vars.PUBLISH_SITE == 'true' }}", True]


@pytest.mark.parametrize(
    ("there", "commands"), [("data/a.csv", ["run", "build"]), ("docs/data/a.json", ["build"]), ("a/b", [])]
)
def test_the_first_push_is_green_whatever_it_holds(tmp_path, there, commands):
    (tmp_path / there).parent.mkdir(parents=True)
    (tmp_path / there).touch()
    run_step(tmp_path, step("Rerun and build")["run"], ".venv/bin/imbalance-lab", 'echo "$1" >> output')
    assert (tmp_path / "output").read_text().split() == commands


def test_its_actions_are_pinned_as_ours_are():
    ours = (ROOT / ".github/workflows/publish.yml").read_text()
    steps = [each for job in workflow(True)["jobs"].values() for each in job["steps"]]
    assert [each["uses"] in ours for each in steps if "uses" in each] == [True] * 3


def test_the_requirement_names_a_commit_only_when_that_is_this_code_and_on_the_web(tmp_path, monkeypatch):
    def git(*words):
        command = ["git", "-C", tmp_path, "-c", "user.name=a", "-c", "user.email=a@example.org", *words]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    monkeypatch.setattr(repository, "OUR_ROOT", tmp_path)
    (tmp_path / "code.py").touch()
    for words in ("init", "add .", "commit -m first", "remote add origin https://example.org/ann/lab.git"):
        git(*words.split())
    assert repository.requirement() is None
    git("update-ref", "refs/remotes/origin/main", "HEAD")
    commit = git("rev-parse", "HEAD")
    assert repository.requirement() == f"imbalance-lab @ git+https://example.org/ann/lab@{commit}"
    (tmp_path / "code.py").write_text("changed = True")
    assert repository.requirement() is None


def test_without_an_address_the_lab_carries_a_wheel_that_installs(tmp_path):
    files = publishing_files(None, private=False)
    name = files["requirements.txt"].splitlines()[-1].removeprefix("./")
    wheel = tmp_path / name.removeprefix("vendor/")
    wheel.write_bytes(files[name])
    uv = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--offline", "--no-deps", "--no-cache"]
    subprocess.run([*uv, "--python", sys.executable, "--target", tmp_path / "there", wheel], check=True)
    assert (tmp_path / "there/bin/imbalance-lab").is_file()
    assert (tmp_path / "there/bench/packaged/templates/theme/main.html").is_file()
    assert not [each for each in zipfile.ZipFile(wheel).namelist() if "docs/data" in each]


@pytest.mark.parametrize("commit", [False, True])
def test_git_leaves_out_the_data_and_its_original_unless_asked(shop, commit):
    shop.file = shop.root / "exports/[may] visits.txt"
    for name in ("exports/.keep", "model.joblib", "scored.csv"):
        shop.write(name, "")
    shop.new(visits(300), *["--commit-data"] * commit)
    shop.finish(shop.spawn("git", "init", "--quiet"))
    listed = shop.finish(shop.spawn("git", "ls-files", "--others", "--exclude-standard"))
    assert listed.count("visits.txt") == 2 * commit
    assert "model.joblib" not in listed
    assert "scored.csv" not in listed
    assert "docs/data/.gitattributes" in listed
