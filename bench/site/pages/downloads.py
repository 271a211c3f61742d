"""What each file of a study's records holds, from the notes beside the code that writes it."""

from bench.experiments.records import file_name
from bench.experiments.records.manifest import FIELD_NOTES
from bench.presentation.language import Text
from bench.reporting.report import Report

UNEXPLAINED = Text("The study does not describe this column.", "この列には説明がありません。")


def file_notes(report: Report) -> dict[str, dict[str, str]]:
    """By file, then by column, in the file's order."""
    study, language = report.study, report.language
    files = {}
    for table, entry in report.records.manifest.tables.items():
        notes = study.column_notes(table)
        files[file_name(study.name, table)] = {
            column: notes.get(column, UNEXPLAINED).to(language) for column in entry.columns
        }
    files[f"{study.name}.json"] = {name: Text(*note).to(language) for name, note in FIELD_NOTES.items()}
    return files
