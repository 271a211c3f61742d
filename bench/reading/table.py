"""From a file, in any format, to its named columns."""

import gzip
import hashlib
import io
import sys
import zlib
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath

from bench.messages import RefusalError
from bench.reading.column import Column
from bench.reading.conventions import CONVENTIONS, LIMITS, normalised, spelled_as
from bench.reading.formats.delimited import read_delimited
from bench.reading.formats.json_lines import read_json_lines
from bench.reading.formats.parquet import read_parquet
from bench.reading.formats.text import as_utf8
from bench.reading.formats.workbook import read_workbook
from bench.reading.packed import unpack
from bench.reading.sheet import Sheet as Sheet
from bench.reading.sheet import check_bytes, check_shape

STANDARD_INPUT = Path("-")


def read_file(path: Path, encoding: str | None = None, heading: str | None = None) -> Sheet:
    """The columns of a file in the format that its suffix names, or of delimited text on `Path("-")`.

    `heading` is one that the header is known to hold.
    """
    data = read_bytes(path)
    sheet = replace(read_table(data, encoding, path.name, heading), source=str(path))
    if path != STANDARD_INPUT and path.is_file():  # it can be read again, should anyone ask
        return replace(sheet, checksum=partial(_checksum, path))
    return replace(sheet, checksum=hashlib.sha256(data).hexdigest)


def read_bytes(path: Path) -> bytes:
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(LIMITS["bytes"] + 1)
        else:
            with path.open("rb") as file:
                check_bytes(size := path.stat().st_size)
                data = file.read(size or LIMITS["bytes"] + 1)  # a pipe has no size
    except OSError as error:
        raise RefusalError("unreadable_file", file=[str(path)], reason=error.strerror or "") from None
    check_bytes(len(data))
    return data


def read_table(data: bytes, encoding: str | None = None, name: str = "", heading: str | None = None) -> Sheet:
    """The columns in the bytes of a file called `name`. Cells that hold several values become columns.

    >>> [column.name for column in read_table(b'{"y": 1, "p": [0.2, 0.8]}', name="a.jsonl").columns]
    ['y', 'p[0]', 'p[1]']
    """
    if _format(name) == "gzip":
        data, name = _decompress(data), PurePath(name).stem
    match _format(name):
        case "parquet":
            sheet = read_parquet(data)
        case "workbook":
            sheet = read_workbook(data, heading)
        case kind:
            text, encoding = as_utf8(data, encoding)
            sheet = read_json_lines(text) if kind == "json_lines" else read_delimited(text, heading=heading)
            sheet = replace(sheet, encoding=encoding)
    if not (sheet.columns and sheet.columns[0].size):
        raise RefusalError("no_table")
    columns = unpack(_without_totals(sheet.columns))
    check_shape(columns[0].size, len(columns))
    return replace(sheet, columns=columns)


def _without_totals(columns: list[Column]) -> list[Column]:
    """Empties a line of totals at the end, whose sums would pass for a class or a score out of range."""
    last = range(columns[0].size)[-CONVENTIONS["tail_rows"] :]
    for column in columns:
        for row in last if column.is_text else ():
            if spelled_as("total", text := normalised(column.cell(row))) and column.is_only(text):
                return [each.emptied(row) for each in columns]
    return columns


def _format(name: str) -> str | None:
    formats: dict[str, str] = CONVENTIONS["suffixes"]
    return formats.get(PurePath(name).suffix.lower())


def _decompress(data: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(data)) as file:
            file.peek(1)  # only a gzip file ends in its unpacked size
            # A file that was cut short ends in any four bytes, but none unpacks to over 1,032 times its size.
            if (stated := int.from_bytes(data[-4:], "little")) <= 1032 * len(data):
                check_bytes(stated, unpacked=True)
            unpacked = file.read(LIMITS["bytes"] + 1)
    except (OSError, EOFError, zlib.error):
        raise RefusalError("damaged", format="gzip") from None
    check_bytes(len(unpacked), unpacked=True)
    return unpacked


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
