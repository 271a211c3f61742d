"""`lab.toml`, which makes a folder a lab of one's own."""

import tomllib
from pathlib import Path
from typing import Any

from bench.errors import LabError
from bench.presentation.catalogue import check_language

LAB_FILE = "lab.toml"
FORMAT = 2


def lab_around(path: Path) -> Path | None:
    """The nearest folder, at or above the path, that has the file."""
    return next((folder for folder in (path, *path.parents) if (folder / LAB_FILE).is_file()), None)


def read_lab_file(root: Path) -> dict[str, Any]:
    """With a `title` and `languages` that can be used."""
    path = root / LAB_FILE
    try:
        stored = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise LabError(f"{path} is not TOML in UTF-8: {error}.") from error
    if stored.get("format") not in range(1, FORMAT + 1):
        raise LabError(
            f"{path} has format {stored.get('format')!r}, and this release reads 1 to {FORMAT}. "
            "If a later release wrote it, upgrade imbalance-lab."
        )
    languages = stored.get("languages")
    if not (isinstance(languages, list) and languages):
        raise LabError(f'{path}: `languages` must be a list, such as ["en", "ja"].')
    try:
        known = tuple(dict.fromkeys(map(check_language, languages)))
    except LabError as error:
        raise LabError(f"{path}, `languages`: {error}") from error
    title = stored.get("title", root.name)
    return stored | {"title": title if isinstance(title, dict) else str(title), "languages": known}
