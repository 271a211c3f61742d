"""What every new lab has, and how new files are written without loss."""

import json
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from bench.errors import LabError
from bench.experiments.lab_file import FORMAT
from bench.presentation.language import Language

STARTERS = Path(__file__).with_name("starters")
_TAKEN_NAMES = ("assets", "claims", "data", "en", "glossary", "index", "ja", "manual", "search")


def study_name(wanted: str, languages: Sequence[Language] = ()) -> str | None:
    """In lower case and with hyphens, if that makes both a module's name and a free address on the site."""
    name = re.sub(r"[\s_-]+", "-", wanted.lower()).strip("-")
    taken = (*_TAKEN_NAMES, *map(str.lower, languages))
    return name if re.fullmatch(r"[a-z0-9-]+", name) and name not in taken else None


def starter(path: Path, **blanks: str) -> str:
    """Its text, with each @BLANK@ filled in."""
    return re.sub("@([A-Z]+)@", lambda blank: blanks[blank[1]], path.read_text(encoding="utf-8"))


def common_files() -> dict[str, str]:
    return {
        "mkdocs.yml": starter(STARTERS / "mkdocs.txt"),
        "docs/data/.gitattributes": starter(STARTERS / "gitattributes.txt"),
    }


def lab_entries(folder: Path, languages: Sequence[Language]) -> list[str]:
    """The first lines of lab.toml."""
    return toml_entries({"format": FORMAT, "title": folder.resolve().name, "languages": list(languages)})


def toml_entries(values: Mapping[str, object]) -> list[str]:
    return [f"{name} = {toml(value)}" for name, value in values.items()]


def toml(value: object) -> str:
    """For text, numbers and lists of them, JSON is TOML too, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def refuse_to_overwrite(folder: Path, names: Sequence[str]) -> None:
    if taken := [name for name in names if (folder / name).exists() or (folder / name).is_symlink()]:
        raise LabError(
            f"{folder / taken[0]} exists, and this command overwrites nothing. Choose another name."
        )


def write_files(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """All of them or, if that fails, none."""
    refuse_to_overwrite(folder, list(files))
    was_there, written = folder.exists(), []
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                written.append(folder / name)
                file.write(content.encode() if isinstance(content, str) else content)
    except BaseException:
        for path in written:
            path.unlink()
        if not was_there:
            shutil.rmtree(folder, ignore_errors=True)
        raise
