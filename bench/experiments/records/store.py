"""A study's files are replaced together or not at all.

They are written to a hidden folder, whose renaming to `.<study>.new` is the moment of change. From there
they move into place one by one. Readers look there first, and the next writer ends an unfinished move.
"""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from filelock import FileLock


def read_file(folder: Path, study: str, name: str) -> bytes:
    try:
        return (_arriving(folder, study) / name).read_bytes()
    except FileNotFoundError:
        return (folder / name).read_bytes()


def holds(folder: Path, study: str) -> bool:
    return _arriving(folder, study).exists() or any(
        (folder / f"{study}.{kind}").exists() for kind in ("json", "csv")
    )


def replace_files(folder: Path, study: str, files: Mapping[str, bytes]) -> None:
    draft = folder / f".{study}.draft"
    with FileLock(folder / ".lock"):
        _move_into_place(folder, study)
        draft.mkdir()
        try:
            for name, content in files.items():
                with (draft / name).open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
            draft.rename(_arriving(folder, study))
        finally:
            _move_into_place(folder, study)


def recover(folder: Path, study: str) -> None:
    """Clears up after a writer that was killed."""
    if any(folder.glob(f".{study}.*")):
        with FileLock(folder / ".lock"):
            _move_into_place(folder, study)


def _move_into_place(folder: Path, study: str) -> None:
    shutil.rmtree(folder / f".{study}.draft", ignore_errors=True)
    arriving = _arriving(folder, study)
    if arriving.exists():
        for path in sorted(arriving.iterdir()):
            path.replace(folder / path.name)
        arriving.rmdir()


def _arriving(folder: Path, study: str) -> Path:
    return folder / f".{study}.new"
