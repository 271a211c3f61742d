"""The files of a new lab. They are written once, and are their owner's from then on."""

import json
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import fill

from bench.errors import LabError
from bench.experiments.lab_file import FORMAT, LAB_FILE
from bench.own.publishing import HOW_TO_PUBLISH
from bench.own.settings import chosen
from bench.own.survey import LARGE, Survey
from bench.presentation.language import Language

_STARTERS = Path(__file__).with_name("starters")
_TAKEN_NAMES = ("assets", "claims", "data", "en", "glossary", "index", "ja", "manual", "search")


def study_name(folder: Path) -> str:
    """The folder's own name, where that makes a module's name and a page's address."""
    name = re.sub(r"[\s_-]+", "-", folder.absolute().name.lower()).strip("-")
    return name if re.fullmatch(r"[a-z][a-z0-9-]*", name) and name not in _TAKEN_NAMES else "findings"


def lab_files(folder: Path, found: Survey, languages: Sequence[Language]) -> dict[str, str]:
    study = study_name(folder)
    module = f"studies/{study.replace('-', '_')}"
    starters = {
        "README.md": "readme",
        "mkdocs.yml": "mkdocs",
        "docs/data/.gitattributes": "gitattributes",
        f"{module}/experiment.py": "experiment",
        f"{module}/report.py": "report",
        **{f"templates/{each}/index.md": f"answers.{each}" for each in languages},
        **{f"templates/{each}/{study}.md": f"details.{each}" for each in languages},
    }
    blanks = {
        "STUDY": study,
        "MODULE": module,
        "FOREST": "# " * (found.rows >= LARGE),
        "PUBLISH": fill(HOW_TO_PUBLISH[True], 120),
    }
    texts = {name: (_STARTERS / f"{each}.txt").read_text(encoding="utf-8") for name, each in starters.items()}
    filled = {
        name: re.sub("@([A-Z]+)@", lambda blank: blanks[blank[1]], text) for name, text in texts.items()
    }
    return {LAB_FILE: _settings_text(folder.absolute().name, languages, found), **filled}


def refuse_to_overwrite(folder: Path, names: Sequence[str]) -> None:
    if taken := [name for name in names if (folder / name).exists() or (folder / name).is_symlink()]:
        raise LabError(f"{folder / taken[0]} exists, and `new` overwrites nothing. Choose another folder.")


def write_lab(folder: Path, files: Mapping[str, str | bytes], data_name: str, data: bytes) -> None:
    """All of it or, if that fails, none."""
    contents = {name: each.encode() if isinstance(each, str) else each for name, each in files.items()}
    if not ((folder / data_name).is_file() and (folder / data_name).read_bytes() == data):  # already in place
        contents[data_name] = data
    refuse_to_overwrite(folder, list(contents))
    was_there, written = folder.exists(), []
    try:
        for name, content in contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("xb") as file:
                written.append(folder / name)
                file.write(content)
    except BaseException:
        for path in written:
            path.unlink()
        if not was_there:
            shutil.rmtree(folder, ignore_errors=True)
        raise


def _settings_text(title: str, languages: Sequence[Language], found: Survey) -> str:
    def entries(values: dict[str, object]) -> list[str]:
        return [f"{name} = {_toml(value)}" for name, value in values.items() if name != "columns"]

    settings = found.settings
    lines = [
        *entries({"format": FORMAT, "title": title, "languages": list(languages), "splits": settings.splits}),
        "",
        "[data]  # may also name a `group`, `time` or `weight` column, and an `encoding`",
        *entries(chosen(settings.source)),
        "",
        "[goal]  # as `imbalance-lab check` takes it; may also have `target`, `beta` and `prevalence`",
        *entries(chosen(settings.goal)),
        "",
        "[columns]  # each is number, number-comma (as in 1.234,5), category, date or ignore",
        *(
            f"{_toml(name)} = {_toml(guess.kind)}" + f"  # {guess.why}" * bool(guess.why)
            for name, guess in found.guesses.items()
        ),
    ]
    return "\n".join(lines) + "\n"


def _toml(value: object) -> str:
    """For text, numbers and lists of them, JSON is TOML too, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
