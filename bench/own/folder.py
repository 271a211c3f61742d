"""The files of a new lab that is made from a data file."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bench.experiments.lab_file import LAB_FILE
from bench.own.settings import chosen
from bench.own.survey import LARGE, Survey
from bench.presentation.language import Language
from bench.scaffold.files import common_files, lab_entries, starter, study_name, toml, toml_entries
from bench.scaffold.publishing import HOW_TO_PUBLISH

_STARTERS = Path(__file__).with_name("starters")


def lab_files(folder: Path, found: Survey, languages: Sequence[Language]) -> dict[str, str]:
    study = study_name(folder.absolute().name, languages) or "findings"
    module = f"studies/{study.replace('-', '_')}"
    starters = {
        "README.md": "readme",
        f"{module}/experiment.py": "experiment",
        f"{module}/report.py": "report",
        **{f"templates/{each}/index.md": f"answers.{each}" for each in languages},
        **{f"templates/{each}/{study}.md": f"details.{each}" for each in languages},
    }
    blanks = {
        "STUDY": study,
        "MODULE": module,
        "FOREST": "# " * (found.rows >= LARGE),
        "PUBLISH": HOW_TO_PUBLISH[True],
    }
    filled = {name: starter(_STARTERS / f"{each}.txt", **blanks) for name, each in starters.items()}
    return {LAB_FILE: _settings_text(folder, languages, found), **common_files(), **filled}


def data_file(folder: Path, name: str, content: bytes) -> dict[str, bytes]:
    """The lab's copy, unless it is in place already."""
    return {} if (folder / name).is_file() and (folder / name).read_bytes() == content else {name: content}


def _settings_text(folder: Path, languages: Sequence[Language], found: Survey) -> str:
    settings = found.settings
    lines = [
        *lab_entries(folder, languages),
        f"splits = {settings.splits}",
        "",
        "[data]  # may also name a `group`, `time` or `weight` column, and an `encoding`",
        *toml_entries(chosen(replace(settings.source, columns=()))),
        "",
        "[goal]  # as `check` takes it; may also have `target`, `confidence`, `beta` and `prevalence`",
        *toml_entries(chosen(settings.goal)),
        "",
        "[columns]  # number, number-comma (1.234,5), category, date, date-dmy, date-mdy or ignore",
        *(
            f"{toml(name)} = {toml(kind)}" + f"  # {found.remarks[name]}" * bool(found.remarks[name])
            for name, kind in settings.source.columns
        ),
        "",
        "[found]  # why `new` took a column as it did, which the site shows",
        *(f"{toml(name)} = {toml(reason)}" for name, reason in settings.found.items()),
    ]
    return "\n".join(lines) + "\n"
