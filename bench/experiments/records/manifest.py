"""The manifest, `<study>.json`: what made a study's records, and what their files must look like."""

import json
from dataclasses import asdict, dataclass, field

FORMAT = 3

FIELD_NOTES = {
    "format": ("The version of this file's layout.", "このファイルの形式のバージョン。"),
    "study": ("The study's name.", "実験の名前。"),
    "fingerprint": ("A digest of the experiment's design.", "実験計画のハッシュ値。"),
    "revision": (
        "Raised by the author to have the records remade.",
        "記録を作り直すときに作者が上げる番号。",
    ),
    "date": ("The day of the run, in UTC.", "実行した日（UTC）。"),
    "python": ("The version of Python.", "Pythonのバージョン。"),
    "versions": ("The versions of the libraries.", "ライブラリのバージョン。"),
    "tables": (
        "For each table: its columns' kinds, the columns that tell rows apart, its rows and its checksum.",
        "表ごとの、列の型、行を区別する列、行数、チェックサム。",
    ),
    "inputs": ("The checksum of each data file that was read.", "読み込んだデータファイルのチェックサム。"),
    "code": (
        "A digest of each source file that ran. Format 2 has one for all, and format 1 has none.",
        "実行したソースファイルごとのハッシュ値。形式2では全体で1つ、形式1にはありません。",
    ),
}


class NewerFormatError(ValueError):
    pass


@dataclass(frozen=True)
class TableEntry:
    columns: dict[str, str]
    """Each column's kind: integer, number, optional number or text."""
    keys: list[str]
    rows: int
    sha256: str

    def __post_init__(self) -> None:
        if not self.keys or not set(self.keys) <= set(self.columns):
            raise ValueError(f"a table's keys, {self.keys}, are not among its columns")


@dataclass(frozen=True)
class Manifest:
    study: str
    fingerprint: str
    revision: int
    date: str
    """The day in UTC and no more, so that a repeated run writes the same bytes."""
    python: str
    versions: dict[str, str]
    tables: dict[str, TableEntry]
    code: dict[str, str] | str | None = None
    """A digest of each of the lab's source files that the experiment reaches. Format 2 has one for all."""
    format: int = FORMAT
    inputs: dict[str, str] = field(default_factory=dict)
    """The checksum of each data file that was read."""

    def to_bytes(self) -> bytes:
        return (json.dumps({"format": self.format, **asdict(self)}, indent=2) + "\n").encode()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Manifest":
        """Raises ValueError for anything but a manifest that this release knows."""
        try:
            stored = json.loads(content)
            if stored["format"] > FORMAT:
                raise NewerFormatError(f"it has format {stored['format']}, and this release reads {FORMAT}")
            tables = {
                name: TableEntry(
                    dict(entry["columns"]), list(entry["keys"]), int(entry["rows"]), entry["sha256"]
                )
                for name, entry in stored["tables"].items()
            }
            study, fingerprint, date, python = (
                str(stored[key]) for key in ("study", "fingerprint", "date", "python")
            )
            revision, versions = int(stored["revision"]), dict(stored["versions"])
            code = None if stored["format"] == 1 else (str if stored["format"] == 2 else dict)(stored["code"])
            later = code, stored["format"], dict(stored.get("inputs", {}))
            return cls(study, fingerprint, revision, date, python, versions, tables, *later)
        except KeyError as error:
            raise ValueError(f"it lacks the field {error}") from error
        except (TypeError, AttributeError, OverflowError) as error:
            raise ValueError("a field has the wrong type") from error
