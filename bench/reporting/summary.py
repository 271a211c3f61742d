"""The workflow's summary: fresh records against the committed ones, and the state of each claim."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from bench.experiments.lab import Lab
from bench.experiments.records import RecordsError, read_records
from bench.experiments.running.verify import TOLERANCE, compare_records
from bench.experiments.status import current_records
from bench.reporting.loading import load_report
from bench.reporting.report import Report

_DIFFERENCES_SHOWN = 10


def summarise(fresh: Sequence[Path], committed: Sequence[Path], lab: Lab | None = None) -> str:
    lines = ["# The fresh rerun", "", f"Counts must be equal, and other values agree within {TOLERANCE:g}."]
    for study in (lab or Lab.find()).studies.values():
        lines += ["", f"## {study.name}", ""]
        try:
            records = current_records(study, fresh)
        except RecordsError as error:
            lines.append(f"No fresh records: {error.reason}")
        else:
            report = load_report(study, records, "en")
            lines += [*_comparison(report, committed), "", *_claims(report)]
    return "\n".join(lines)


def _comparison(report: Report, committed: Sequence[Path]) -> Iterator[str]:
    study, fresh, earlier = report.study, report.records, None
    with suppress(RecordsError):
        earlier = read_records(study.name, committed)
    if changes := report.changes_since(earlier):
        yield from ("The data file has changed.", "", "| What | Before | Now |", "|---|---|---|")
        yield from (*(_row(*change.values()) for change in changes), "")
    if earlier and earlier.folder == fresh.folder:  # they would be compared with themselves
        return
    try:
        differences = list(compare_records(current_records(study, committed), fresh))
    except RecordsError as error:
        if not changes:
            yield f"Not compared with the committed records: {error}"
        return
    rows = sum(len(table) for table in fresh.tables.values())
    if not differences:
        yield f"All {rows:,} rows agree with the committed records."
        return
    yield f"**{len(differences):,} values differ** from the committed records, in {rows:,} rows. The first:"
    yield from ("", "| File | Run | Column | Committed | Fresh |", "|---|---|---|---|---|")
    for each in differences[:_DIFFERENCES_SHOWN]:
        yield _row(each.file, each.run, each.column, each.recorded, each.fresh)


def _claims(report: Report) -> Iterator[str]:
    yield from ("| Claim | State |", "|---|---|")
    for verdict in report.verdicts.values():
        yield _row(verdict.name, "holds" if verdict.holds else f"FAILS: {verdict.failures}")


def _row(*cells: object) -> str:
    """Code spans, so that nothing in the records is read as Markdown."""
    texts = (" ".join(str(cell).split()).replace("`", "'").replace("|", r"\|") for cell in cells)
    return "| " + " | ".join(f"`{text}`" for text in texts) + " |"
