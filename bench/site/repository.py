"""Where a lab's source is published, and the line that installs Imbalance Lab."""

import json
import os
import re
import subprocess
from contextlib import suppress
from functools import cache
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from urllib.parse import urlsplit

from bench.experiments.lab import OUR_ROOT
from bench.presentation.catalogue import Catalogue

_DISTRIBUTION = "imbalance-lab"
_PLAIN_ADDRESS = re.compile(r"https?://[\w.:-]+(?:/[\w.~%-]+)+", re.ASCII)


def source_address(root: Path) -> str | None:
    """The web address of the repository at `root`: as the workflow knows it, or else its git remote."""
    server, name = os.environ.get("GITHUB_SERVER_URL"), os.environ.get("GITHUB_REPOSITORY")
    return _web_address(f"{server}/{name}" if server and name else _remote(root))


def install_line(root: Path, say: Catalogue, extra: str = "") -> str:
    """A user's lab is not the package, so its line names where its own copy was installed from."""
    is_the_package = (root / "bench" / "__init__.py").is_file() and (root / "pyproject.toml").is_file()
    address = source_address(root) if is_the_package else _installed_from()[0]
    extras = f"[{extra}]" if extra else ""
    if address:
        return f'pip install "{_DISTRIBUTION}{extras} @ git+{address}"'
    target = f'".{extras}"' if extra else "."
    return f"pip install {target}  # {say('in a clone of Imbalance Lab')}"


def requirement() -> str | None:
    """What installs this very code elsewhere: a repository on the web and a commit, if both are known."""
    address, commit = _installed_from()
    if not address and (OUR_ROOT / ".git").exists():
        is_pushed = _git(OUR_ROOT, "branch", "--remotes", "--list", "origin/*", "--contains", "HEAD")
        if is_pushed and not _git(OUR_ROOT, "status", "--porcelain", "--untracked-files=no"):
            address, commit = _web_address(_remote(OUR_ROOT)), _git(OUR_ROOT, "rev-parse", "HEAD")
    return address and f"{_DISTRIBUTION} @ git+{address}@{commit}"


@cache
def _remote(root: Path) -> str:
    return _git(root, "config", "--local", "remote.origin.url")


def _git(root: Path, *words: str) -> str:
    with suppress(OSError, subprocess.CalledProcessError):  # no git, or no answer
        command = ["git", "-C", str(root), *words]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    return ""


@cache
def _installed_from() -> tuple[str | None, str]:
    """The repository and the commit."""
    with suppress(PackageNotFoundError):
        origin = json.loads(distribution(_DISTRIBUTION).read_text("direct_url.json") or "{}")
        if origin.get("vcs_info", {}).get("vcs") == "git":
            return _web_address(origin["url"]), origin["vcs_info"]["commit_id"]
    return None, ""


def _web_address(remote: str) -> str | None:
    """Without the user name and token that a remote may hold."""
    parts = urlsplit(re.sub(r"^(?:ssh://)?git@github\.com[:/]", "https://github.com/", remote))
    path = parts.path.rstrip("/").removesuffix(".git")
    address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}"
    return address if _PLAIN_ADDRESS.fullmatch(address) else None
