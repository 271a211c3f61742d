"""Every study's report in one language, and what is wrong with the records that could not give one."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from bench.errors import LabError
from bench.experiments.catalog import Study, forget_studies
from bench.experiments.lab import Lab
from bench.experiments.lab_file import LAB_FILE
from bench.experiments.records import Records, read_records
from bench.experiments.status import judge, notes_on
from bench.presentation.catalogue import LAB_CATALOGUE, Catalogue
from bench.presentation.language import Language
from bench.presentation.locales import numbers_in
from bench.reporting.loading import load_report
from bench.reporting.report import Report
from bench.site.derived import judged_claims
from bench.site.pages.signature import signature
from bench.sources.reads import files_read
from bench.sources.reloading import own_modules

# Under `mkdocs serve` a report keeps its aggregates until its records or its code change.
_last_reports: dict[tuple[Path, Language], Report] = {}


class NoRecordsError(Exception):
    """A page needs a study whose records or code cannot be read, which is already a listed problem."""


@dataclass
class Reports:
    lab: Lab
    by_study: dict[str, Report] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def __getitem__(self, study: str) -> Report:
        self.lab.named([study])  # refuses a name that is no study's
        if study not in self.by_study:
            raise NoRecordsError(study)
        return self.by_study[study]


_last_opened: dict[tuple[Lab, Language], tuple[Hashable, Reports]] = {}
_sources: dict[Path, dict[Path, Hashable]] = {}
"""For each lab, its Python and its data as they were when they were loaded."""


def reload_if_edited(lab: Lab) -> None:
    """Drops the lab's code, and all that came of it, if a file that it rests on has changed."""
    usual = [*lab.studies_folder.rglob("*.py"), *lab.root.glob("*.py"), lab.root / LAB_FILE]
    known = _sources.get(lab.studies_folder, {})
    if edited := bool(known) and known != _signatures([*known, *usual]):
        forget_studies(lab.studies_folder)
        known.clear()
    _note_sources(lab, usual)
    for key, (_, reports) in list(_last_opened.items()):
        if key[0].studies_folder == lab.studies_folder and (edited or reports.problems):
            del _last_opened[key]


def note_loaded(lab: Lab) -> None:
    """Call it after rendering, which is when the last of the lab's modules and files have been read."""
    _note_sources(lab, [*own_modules(lab.code_root).values(), *files_read()])


def _note_sources(lab: Lab, paths: Iterable[Path]) -> None:
    _sources[lab.studies_folder] = _signatures(paths) | _sources.get(lab.studies_folder, {})


def _signatures(paths: Iterable[Path]) -> dict[Path, Hashable]:
    return {path: signature([path, *path.glob("*")]) for path in paths}


def open_reports(lab: Lab, language: Language) -> Reports:
    """Under `mkdocs serve` the records are read again only when a file of them changes."""
    records = (path for folder in lab.data for path in folder.glob("*"))
    files = signature([*records, lab.templates / language / LAB_CATALOGUE])
    last = _last_opened.get((lab, language))
    if not last or last[0] != files:
        last = _last_opened[lab, language] = files, _read_reports(lab, language)
    return last[1]


def _read_reports(lab: Lab, language: Language) -> Reports:
    reports, say = Reports(lab), lab.say(language)
    for study in lab.studies.values():
        try:
            records = read_records(study.name, lab.data)
            status = judge(study, records)
            reports.by_study[study.name] = _report(study, records, say, lab.cache)
        except LabError as error:
            reports.problems.append(str(error))
            continue
        _note_sources(lab, (study.root / name for name in records.manifest.inputs))
        if not status.current:
            told = reports.notices if status.word == "unchecked" else reports.problems
            told.append(status.told(study.name, records.folder))
        reports.notices += [f"{study.name}: {note}" for note in notes_on(study, records)]
    return reports


def _report(study: Study, records: Records, say: Catalogue, cache: Path) -> Report:
    last = _last_reports.get((study.folder, say.language))
    if last is None or (last.study, last.records.files, last.catalogue) != (study, records.files, say):
        last = _last_reports[study.folder, say.language] = load_report(study, records, say.language)
        last.catalogue = say
        with numbers_in(say.language):
            last.verdicts = judged_claims(last, cache)
    return last
