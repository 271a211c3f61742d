import subprocess

import pytest

from bench.presentation.catalogue import Catalogue
from bench.site.repository import install_line, source_address


@pytest.fixture
def clone(tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    (tmp_path / "bench").mkdir()
    (tmp_path / "bench/__init__.py").touch()
    (tmp_path / "pyproject.toml").touch()
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    return tmp_path


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        ("git@github.com:ann/lab.git", "https://github.com/ann/lab"),
        ("https://ann:secret@github.com/ann/lab.git", "https://github.com/ann/lab"),
        ("/home/ann/lab", None),
        ('https://example.org/a";rm', None),
    ],
)
def test_the_address_comes_from_the_remote_without_its_secrets(clone, remote, address):
    subprocess.run(["git", "-C", clone, "remote", "add", "origin", remote], check=True)
    assert source_address(clone) == address


def test_the_install_line_names_the_repository_that_the_workflow_runs_in(clone, monkeypatch):
    assert install_line(clone, Catalogue("en")).startswith("pip install .  # in a clone")
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://github.com")
    monkeypatch.setenv("GITHUB_REPOSITORY", "ann/lab")
    assert (
        install_line(clone, Catalogue("en")) == 'pip install "imbalance-lab @ git+https://github.com/ann/lab"'
    )
    (clone / "pyproject.toml").unlink()
    assert "ann/lab" not in install_line(clone, Catalogue("en"))  # a user's own lab is not the package
