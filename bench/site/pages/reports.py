"""Every study's report in one language, and what is wrong with the records that could not give one."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path

from bench.errors import LabError
from bench.experiments.catalog import Study
from bench.experiments.lab import Lab
from bench.experiments.records import Records, mending_command, read_records
from bench.experiments.status import notes_on, why_stale
from bench.presentation.catalogue import LAB_CATALOGUE, Catalogue
from bench.presentation.language import Language
from bench.reporting.report import Report, load_report
from bench.site.building.reuse import signature
from bench.site.derived import judged_claims

# Under `mkdocs serve` a report keeps its aggregates until its records change.
_last_reports: dict[tuple[Study, Language], Report] = {}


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


def open_reports(lab: Lab, language: Language) -> Reports:
    """Under `mkdocs serve` the records are read again only when a file of them changes, or is at fault."""
    records = (path for folder in lab.data for path in folder.glob("*"))
    files = signature([*records, lab.templates / language / LAB_CATALOGUE])
    last = _last_opened.get((lab, language))
    if not last or last[0] != files or last[1].problems:
        last = _last_opened[lab, language] = files, _read_reports(lab, language)
    return last[1]


def _read_reports(lab: Lab, language: Language) -> Reports:
    reports, say = Reports(lab), lab.say(language)
    for study in lab.studies.values():
        try:
            records = read_records(study.name, lab.data)
            reason = why_stale(study, records)
            reports.by_study[study.name] = _report(study, records, say, lab.cache)
        except LabError as error:
            reports.problems.append(str(error))
            continue
        if reason:
            command = mending_command(study.name, records.folder)
            reports.problems.append(f"{study.name} is stale. {reason} Run `{command}`.")
        reports.notices += [f"{study.name}: {note}" for note in notes_on(study, records)]
    return reports


def _report(study: Study, records: Records, say: Catalogue, cache: Path) -> Report:
    last = _last_reports.get((study, say.language))
    if last is None or (last.records.files, last.catalogue) != (records.files, say):
        last = _last_reports[study, say.language] = load_report(study, records, say.language)
        last.catalogue = say
        last.verdicts = judged_claims(last, cache)
    return last
