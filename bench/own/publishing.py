"""What a new lab needs on GitHub: its workflow, what that installs, and what git leaves out."""

import base64
import hashlib
import io
import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from textwrap import indent
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bench.experiments.lab import OUR_ROOT

_PACKAGE = Path(__file__).parents[1]
_STARTERS = Path(__file__).with_name("starters")

_TURN_ON_PAGES = "To publish, choose the source GitHub Actions under Settings, Pages."
_ALLOW = (
    "A Pages site is public, even that of a private repository. To allow it, add the repository variable "
    "PUBLISH_SITE with the value true, under Settings, Secrets and variables, Actions. It then goes to "
    "Pages, whose source must be GitHub Actions."
)
HOW_TO_PUBLISH = {
    False: f"Push the folder to GitHub. {_TURN_ON_PAGES}",
    True: f"On GitHub, the workflow builds the site and publishes nothing. {_ALLOW}",
}
"""By whether the lab is made from private data."""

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
        name, content = _wheel()
        files[f"vendor/{name}"], requirement = content, f"./vendor/{name}"
    blanks = {
        "REQUIREMENT": requirement,
        "ALLOWED": "${{ vars.PUBLISH_SITE == 'true' }}" if private else "true",
        "ALLOW": _ALLOW if private else "ALLOWED is not true in the workflow.",
        "PAGES": _TURN_ON_PAGES,
        "BUILD": indent(_BUILD_WITHOUT_THE_DATA if private else _BUILD, " " * 10),
    }

    def starter(name: str) -> str:
        text = (_STARTERS / f"{name}.txt").read_text(encoding="utf-8")
        return re.sub("@([A-Z]+)@", lambda blank: blanks[blank[1]], text)

    return files | {
        ".github/workflows/publish.yml": starter("workflow"),
        "requirements.txt": starter("requirements"),
        ".gitignore": starter("gitignore") + ("\n".join(_private_lines(ignored)) + "\n" if private else ""),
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


@cache
def _wheel() -> tuple[str, bytes]:
    """Its name and bytes. Our own records and manual are left out, since no other lab needs them."""
    installed = distribution("imbalance-lab")
    stem = f"imbalance_lab-{installed.version}"
    contents = {name: path.read_bytes() for name, path in sorted(_packaged_files())}
    about = {name: installed.read_text(name) for name in ("METADATA", "entry_points.txt", "licenses/LICENSE")}
    about["WHEEL"] = (
        "Wheel-Version: 1.0\nGenerator: imbalance-lab\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    contents |= {f"{stem}.dist-info/{name}": text.encode() for name, text in about.items() if text}
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{name},sha256={_checksum(content)},{len(content)}" for name, content in contents.items()]
    contents[record] = "\n".join([*lines, f"{record},,\n"]).encode()
    with ZipFile(buffer := io.BytesIO(), "w") as wheel:
        for name, content in contents.items():
            wheel.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return f"{stem}-py3-none-any.whl", buffer.getvalue()


def _packaged_files() -> Iterator[tuple[str, Path]]:
    """Each with its place in a wheel."""
    code = (path for path in _PACKAGE.rglob("[!.]*") if not path.is_relative_to(_PACKAGE / "packaged"))
    site = [
        OUR_ROOT / "mkdocs.yml",
        *OUR_ROOT.glob("templates/**/[!.]*"),
        *OUR_ROOT.glob("docs/assets/**/[!.]*"),
    ]
    for paths, root, place in ((code, _PACKAGE, "bench"), (site, OUR_ROOT, "bench/packaged")):
        for path in paths:
            if path.is_file() and path.suffix != ".pyc":
                yield f"{place}/{path.relative_to(root).as_posix()}", path


def _checksum(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
