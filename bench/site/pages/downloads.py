"""What each file of a study's records holds, from the notes beside the code that writes it."""

from bench.experiments.records import file_name
from bench.experiments.records.manifest import FIELD_NOTES
from bench.reporting.report import Report

UNEXPLAINED = "The study does not describe this column."


def file_notes(report: Report) -> dict[str, dict[str, str]]:
    """By file, then by column, in the file's order."""
    study, say = report.study, report.catalogue
    files = {}
    for table, entry in report.records.manifest.tables.items():
        notes = study.column_notes(table)
        files[file_name(study.name, table)] = {
            column: notes[column].to(say.language) if column in notes else say(UNEXPLAINED)
            for column in entry.columns
        }
    files[f"{study.name}.json"] = {name: say(*note) for name, note in FIELD_NOTES.items()}
    return files
