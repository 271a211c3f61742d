"""The Python that the check page runs: Pyodide from npm, WebAssembly wheels from pip, and this package."""

import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

import bench
from bench.files import digest

PYODIDE = "pyodide@314.0.8"
# The wheels are built for that release's Python and platform.
_PLATFORM = ("--python-version=3.14", "--implementation=cp", "--platform=pyemscripten_2026_0_wasm32")
_WHEELS = ("numpy==2.6.0", "python-calamine==0.11.0", "chardet==7.8.0")
# Readers hand their files to this code, so it must be just what was tested.
_SHA256 = {
    "pyodide": "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "numpy": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "python_calamine": "8cb9411f6507e603e0591ee763bd2fc7450e3ebd4f679bec089d89cdefad7e59",
    "chardet": "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11",
}
_OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_NEVER_RUN = re.compile(r"^numpy/(.*/)?(tests|f2py|include|_examples)/|_tests\.|\.(pyi|pxd|a)$")
_OUR_PACKAGES = ("browser", "predictions", "reading", "presentation", "decision")
_PRECOMPILE = Path(__file__).with_name("precompile.mjs")
_PATIENCE = 300  # seconds for a download


class NoRuntimeError(Exception):
    """Says what is missing. The site is built all the same."""


def runtime_folder(cache_folder: Path) -> Path:
    """Pyodide's files and `libraries.zip`, fetched once. The folder's name changes with what it holds."""
    name = digest(PYODIDE, *_SHA256.values(), _NEVER_RUN.pattern, _PRECOMPILE.read_bytes())[:12]
    found = _fetched(cache_folder / "browser" / name)
    if isinstance(found, NoRuntimeError):
        raise found
    return found


def package_archive() -> bytes:
    """The part of this package that the page runs, as it stands."""
    root = Path(bench.__file__).parent
    paths = [*root.glob("*.py"), *(path for name in _OUR_PACKAGES for path in (root / name).rglob("[!.]*"))]
    members = [
        (path.relative_to(root.parent).as_posix(), path.read_bytes())
        for path in sorted(paths)
        if path.is_file() and path.parent.name != "__pycache__"
    ]
    release = version("imbalance-lab")  # which reports name
    metadata = f"Metadata-Version: 2.1\nName: imbalance-lab\nVersion: {release}\n"
    return _zipped([*members, (f"imbalance_lab-{release}.dist-info/METADATA", metadata.encode())])


@cache  # a failure too, or `mkdocs serve` would wait for it again at every edit
def _fetched(folder: Path) -> Path | NoRuntimeError:
    try:
        if not folder.is_dir():
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.with_suffix(".lock")):  # the languages are built side by side
                if not folder.is_dir():
                    _fetch(folder)
    except (NoRuntimeError, OSError) as error:
        return NoRuntimeError(str(error))
    return folder


def _fetch(folder: Path) -> None:
    if not (npm := shutil.which("npm")):
        raise NoRuntimeError("npm is not on PATH. Install Node.js, and build again")
    with tempfile.TemporaryDirectory(dir=folder.parent) as temporary:
        downloads = Path(temporary)
        _run("npm", [npm, "pack", PYODIDE, "--prefer-offline", "--fetch-retries=0"], downloads)
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--retries=1"]
        _run("pip", [*pip, "--disable-pip-version-check", *_PLATFORM, *_WHEELS], downloads)
        tarball, *wheels = (_verified(downloads, name) for name in _SHA256)
        (made := downloads / "made").mkdir()
        with tarfile.open(tarball) as archive:
            archive.extractall(downloads, filter="data")
        for name in _OF_PYODIDE:
            (downloads / "package" / name).rename(made / name)
        (made / "libraries.zip").write_bytes(_zipped(_needed(wheels)))
        with suppress(NoRuntimeError):  # a Node too old for Pyodide only costs the reader some seconds
            _run("node", [shutil.which("node") or "node", str(_PRECOMPILE)], made)
        made.rename(folder)


def _run(program: str, command: list[str], folder: Path) -> None:
    # Constraints on this machine's libraries are not meant for the browser's.
    environment = os.environ | {"PIP_CONSTRAINT": os.devnull}
    try:
        ended = subprocess.run(command, cwd=folder, env=environment, capture_output=True, timeout=_PATIENCE)
    except subprocess.TimeoutExpired:
        raise NoRuntimeError(f"{program} did not finish in {_PATIENCE} seconds") from None
    if ended.returncode:
        lines = ended.stderr.decode(errors="replace").strip().splitlines() or ["no message"]
        reason = next((line for line in lines if "error" in line.lower()), lines[-1])
        raise NoRuntimeError(f"{program} could not download it ({reason})")


def _verified(downloads: Path, name: str) -> Path:
    for path in downloads.glob(f"{name}-*"):
        if hashlib.sha256(path.read_bytes()).hexdigest() == _SHA256[name]:
            return path
    raise NoRuntimeError(f"the download of {name} does not have the pinned checksum")


def _needed(wheels: Iterable[Path]) -> Iterator[tuple[str, bytes]]:
    """The wheels' files, licences included, without the half that only their developers use."""
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                if not name.endswith("/") and ("dist-info/" in name or not _NEVER_RUN.search(name)):
                    yield name, archive.read(name)


def _zipped(members: Iterable[tuple[str, bytes]]) -> bytes:
    """Without dates, so that the same files give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in members:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return content.getvalue()
