"""Whether a study's records are those that its design, its code and its data would give now."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Literal

from bench.errors import LabError
from bench.experiments.catalog import Study
from bench.experiments.records import Records, RecordsError, mending_command, read_records
from bench.sources.libraries import installed_version
from bench.sources.reach import modules_digest
from bench.sources.reads import checksum

_FILES_NAMED = 3


@dataclass(frozen=True)
class Status:
    word: Literal["current", "changed", "stale", "unchecked"]
    reason: str

    @property
    def current(self) -> bool:
        return self.word == "current"

    def told(self, study: str, folder: Path) -> str:
        advice = "" if self.current else f" Run `{mending_command(study, folder)}`."
        return f"{study}: {self.word}. {self.reason}{advice}"


def status_of(study: Study, folders: Sequence[Path]) -> Status:
    try:
        return judge(study, read_records(study.name, folders))
    except RecordsError as error:
        return Status("stale", error.reason)


def judge(study: Study, records: Records) -> Status:
    if reason := why_stale(study, records):
        return Status("stale", reason)
    if (
        reason := why_data_changed(study, records)
        or _why_edited(records)
        or _why_code_changed(study, records)
    ):
        return Status("changed", reason)
    if records.manifest.code is None:
        return Status("unchecked", "The manifest does not say which code made the records.")
    return Status("current", " ".join([f"Made on {records.manifest.date}.", *notes_on(study, records)]))


def current_records(study: Study, folders: Sequence[Path]) -> Records:
    """Refuses records of another design or of other data, which cannot be compared with a rerun."""
    records = read_records(study.name, folders)
    if reason := why_stale(study, records) or why_data_changed(study, records):
        raise RecordsError(f"{study.name} is stale. {reason}", mending_command(study.name, records.folder))
    return records


def why_stale(study: Study, records: Records) -> str:
    recorded, wanted = records.manifest.revision, study.experiment.revision
    if recorded != wanted:
        return f"The records are of revision {recorded}, and the study is at revision {wanted}."
    fingerprint = study.format_1_fingerprint if records.manifest.format == 1 else study.fingerprint
    if records.manifest.fingerprint != fingerprint:
        return "The grid or the sample has changed since the records were made."
    tables = records.manifest.tables
    if {name: entry.keys for name, entry in tables.items()} != study.keys_among(records.tables):
        return "The manifest does not list the study's tables and their keys."
    return ""


def why_data_changed(study: Study, records: Records) -> str:
    absent = set(absent_inputs(study, records))
    present = {name: each for name, each in records.manifest.inputs.items() if name not in absent}
    return _since([name for name, recorded in present.items() if checksum(study.root / name) != recorded])


def absent_inputs(study: Study, records: Records) -> list[str]:
    """Such as files kept out of git. A folder counts when none of the files read from it is there."""
    names = records.manifest.inputs
    absent = {name for name in names if not (study.root / name).exists()}

    def folders(files: Iterable[str]) -> set[str]:
        return {str(folder) for name in files for folder in PurePosixPath(name).parents}

    emptied = folders(absent) - folders(name for name in names if (study.root / name).is_file())
    return [name for name in names if name in absent or name in emptied]


def kept_for_want_of_data(study: Study, folder: Path) -> str:
    """The absent files, if a study's records are current without them, as in a public workflow.

    A lab that was made from one file has nothing to run without it, and says so.
    """
    try:
        records = read_records(study.name, [folder])
    except LabError:
        return ""
    absent = absent_inputs(study, records)
    return listed(absent) if absent and not study.inputs and judge(study, records).current else ""


def notes_on(study: Study, records: Records) -> list[str]:
    """What is worth a word, and stops nothing. Other versions may move the last digits."""
    absent = listed(absent_inputs(study, records))
    versions = ", ".join(
        f"{name} {recorded} (now {installed})"
        for name, recorded in records.manifest.versions.items()
        if (installed := installed_version(name)) not in (recorded, None)
    )
    notes = (
        absent and f"{absent} is not here, so the records are taken as they are.",
        versions and f"The records were made with {versions}.",
    )
    return list(filter(None, notes))


def listed(files: Sequence[str]) -> str:
    return ", ".join(files[:_FILES_NAMED]) + ", …" * (len(files) > _FILES_NAMED)


def _why_edited(records: Records) -> str:
    return f"{listed(records.edited)} changed after the run." if records.edited else ""


def _why_code_changed(study: Study, records: Records) -> str:
    recorded = records.manifest.code
    if isinstance(recorded, str):  # format 2 has one digest for all of the files
        same = recorded == modules_digest(study.entry_points, study.home)
        return "" if same else _since([f"{study.folder / 'experiment.py'}, or code that it imports,"])
    if recorded is None:
        return ""
    now = study.code.digests
    differing = [name for name in now | recorded if now.get(name) != recorded.get(name)]
    # A file that is newly reached, or no longer, is so because of one that was edited.
    return _since([name for name in differing if name in now and name in recorded] or differing)


def _since(changed: Sequence[str]) -> str:
    verb = "have" if len(changed) > 1 else "has"
    return f"{listed(changed)} {verb} changed since the records were made." if changed else ""
