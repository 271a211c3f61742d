"""One table of records as CSV: writing it reproducibly, and reading it back with its shape checked."""

import hashlib
import io

import pandas as pd

from bench.experiments.records.manifest import TableEntry


def encode_table(frame: pd.DataFrame, keys: list[str]) -> tuple[bytes, TableEntry]:
    content = frame.to_csv(index=False, lineterminator="\n").encode()
    kinds = {str(name): _kind(column) for name, column in frame.items()}
    return content, TableEntry(kinds, keys, len(frame), checksum(content))


def decode_table(content: bytes, entry: TableEntry) -> pd.DataFrame:
    """Raises ValueError, saying what is wrong, unless the table has the shape that its entry gives."""
    numeric = [name for name, kind in entry.columns.items() if kind != "text"]
    frame = pd.read_csv(
        io.BytesIO(content),
        dtype={name: str for name in entry.columns if name not in numeric},
        keep_default_na=False,
        na_values={name: [""] for name in numeric},
        low_memory=False,
    )
    if missing := [name for name in entry.columns if name not in frame]:
        raise ValueError(f"it lacks the column {missing[0]}")
    if len(frame) != entry.rows:
        raise ValueError(f"it has {len(frame)} rows, not {entry.rows}")
    if not content.endswith(b"\n"):
        raise ValueError("its last line is cut short")
    for name in numeric:
        unreadable = pd.to_numeric(frame[name], errors="coerce").isna()
        if entry.columns[name] == "optional number":
            unreadable &= frame[name].notna()
        if unreadable.any():
            raise ValueError(f"row {unreadable.argmax() + 1} has no number in the column {name}")
    if (repeated := frame.duplicated(entry.keys)).any():
        raise ValueError(f"row {repeated.argmax() + 1} repeats an earlier run")
    return frame


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _kind(column: pd.Series) -> str:
    if pd.api.types.is_integer_dtype(column) and not column.hasnans:
        return "integer"
    if pd.api.types.is_numeric_dtype(column):
        return "optional number" if column.hasnans else "number"
    return "text"
