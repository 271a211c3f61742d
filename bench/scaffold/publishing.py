"""What a new lab needs on GitHub: its workflow, what that installs, and what git leaves out."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import fill, indent

from bench.scaffold.files import STARTERS, starter
from bench.scaffold.wheel import own_wheel

_TURN_ON_PAGES = "To publish, choose the source GitHub Actions under Settings, Pages."
_ALLOW = (
    "A Pages site is public, even that of a private repository. To allow it, add the repository variable "
    "PUBLISH_SITE with the value true, under Settings, Secrets and variables, Actions. It then goes to "
    "Pages, whose source must be GitHub Actions."
)
HOW_TO_PUBLISH = {
    False: fill(f"Push the folder to GitHub. {_TURN_ON_PAGES}", 120),
    True: fill(f"On GitHub, the workflow builds the site and publishes nothing. {_ALLOW}", 120),
}
"""For the README, by whether the lab is made from private data."""

_BUILD = ".venv/bin/imbalance-lab run --fresh\n.venv/bin/imbalance-lab build"
_BUILD_WITHOUT_THE_DATA = """\
if [ -d data ]; then
  .venv/bin/imbalance-lab run --fresh
elif compgen -G 'docs/data/*.json' > /dev/null; then
  echo "::notice::The data file is not in the repository, so the site is built from the committed records."
else
  echo "::notice::There is nothing to build yet. Run imbalance-lab run, and commit docs/data."
  exit 0
fi
.venv/bin/imbalance-lab build"""

_TABLES = ("csv", "tsv", "xls", "xlsx", "xlsb", "xlsm", "ods", "parquet", "jsonl", "ndjson", "gz", "zip")


def publishing_files(
    requirement: str | None, *, private: bool, ignored: Sequence[str] = ()
) -> dict[str, str | bytes]:
    """Without a `requirement`, the lab carries a wheel of this installation.

    A `private` lab publishes only when its owner allows it. `ignored` are paths in the lab, for git to omit.
    """
    files: dict[str, str | bytes] = {}
    if not requirement:
        name, content = own_wheel()
        files[f"vendor/{name}"], requirement = content, f"./vendor/{name}"
    blanks = {
        "ALLOWED": "${{ vars.PUBLISH_SITE == 'true' }}" if private else "true",
        "ALLOW": _ALLOW if private else "ALLOWED is not true in the workflow.",
        "PAGES": _TURN_ON_PAGES,
        "BUILD": indent(_BUILD_WITHOUT_THE_DATA if private else _BUILD, " " * 10),
    }
    private_lines = "\n".join(_private_lines(ignored)) + "\n" if private else ""
    return files | {
        ".github/workflows/publish.yml": starter(STARTERS / "workflow.txt", **blanks),
        "requirements.txt": starter(STARTERS / "requirements.txt", REQUIREMENT=requirement),
        ".gitignore": starter(STARTERS / "gitignore.txt") + private_lines,
    }


def private_paths(folder: Path, source: Path, *, commit_data: bool) -> list[str]:
    """The lab's copy of the data, and the original if that lies in the lab too."""
    if commit_data:
        return []
    source, folder = source.parent.resolve() / source.name, folder.resolve()
    return ["data/", *([source.relative_to(folder).as_posix()] if source.is_relative_to(folder) else [])]


def _private_lines(paths: Sequence[str]) -> Iterator[str]:
    yield "\n# Your data, and what holds its rows: a model, predictions, and any table beside lab.toml."
    yield from ("/" + re.sub(r"[][*?\\ ]", r"\\\g<0>", path) for path in paths)
    yield "*.joblib"
    yield from (f"/*.{suffix}" for suffix in _TABLES)
