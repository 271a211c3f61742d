"""From a file, in any format, to its named columns."""

import gzip
import io
import sys
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib.util import find_spec
from mmap import ACCESS_READ, mmap
from pathlib import Path, PurePath
from typing import BinaryIO

import numpy as np

from bench.messages import RefusalError
from bench.reading.conventions import CONVENTIONS, LIMITS, is_blank, normalised, spelled_as
from bench.reading.formats.delimited import read_delimited
from bench.reading.formats.json_lines import read_json_lines
from bench.reading.formats.text import Contents, as_utf8
from bench.reading.packed import unpack
from bench.reading.sheet import Sheet, check_bytes, check_shape

STANDARD_INPUT = Path("-")


def read_file(
    path: Path, encoding: str | None = None, heading: str | None = None, as_text: Collection[str] = ()
) -> Sheet:
    """The columns of a file in the format that its suffix names, or of delimited text on `Path("-")`.

    `heading` is a column that the table is known to have. Those in `as_text` stay as they are spelled.
    """
    return read_table(read_bytes(path), encoding, path.name, heading, as_text)


def read_bytes(path: Path) -> bytes:
    if path == STANDARD_INPUT:
        data = sys.stdin.buffer.read(LIMITS["bytes"] + 1)
    else:
        with opened(path) as file:
            check_bytes(size := path.stat().st_size)
            data = file.read(size or LIMITS["bytes"] + 1)  # a pipe has no size
    check_bytes(len(data))
    return data


def map_bytes(path: Path) -> Contents:
    """`read_bytes` without the copy, which takes a tenth of `check`'s time on a large file."""
    if path != STANDARD_INPUT and path.is_file():
        with opened(path) as file, suppress(OSError, ValueError):  # not every file can be mapped
            check_bytes(path.stat().st_size)
            return mmap(file.fileno(), 0, access=ACCESS_READ)
    return read_bytes(path)


@contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise RefusalError("unreadable_file", file=[str(path)], reason=error.strerror or "") from None


def read_table(
    data: Contents,
    encoding: str | None = None,
    name: str = "",
    heading: str | None = None,
    as_text: Collection[str] = (),
) -> Sheet:
    """The columns in the bytes of a file called `name`. Cells that hold several values become columns.

    >>> [column.name for column in read_table(b'{"y": 1, "p": [0.2, 0.8]}', name="a.jsonl").columns]
    ['y', 'p[0]', 'p[1]']
    """
    if format_of(name) == "gzip":
        data, name = _decompress(bytes(data)), PurePath(name).stem
    match format_of(name):
        case "arff":
            raise RefusalError("arff")
        case "parquet" if not find_spec("pyarrow"):
            raise RefusalError("needs_pyarrow")
        case "parquet":
            from bench.reading.formats.parquet import read_parquet

            sheet = read_parquet(bytes(data))
        case "workbook":
            from bench.reading.formats.workbook import read_workbook

            sheet = read_workbook(bytes(data), heading, as_text)
        case kind:
            text, encoding = as_utf8(data, encoding)
            sheet = read_json_lines(text) if kind == "json_lines" else read_delimited(text, heading, as_text)
            sheet = replace(sheet, encoding=encoding)
    if not (sheet.size and (sheet := tidied(sheet)).size):
        raise RefusalError("no_table")
    return sheet


def tidied(sheet: Sheet, *, is_last: bool = True) -> Sheet:
    """With lists and records taken apart, and without lines of totals, whose sums would pass for data."""
    if totals := _totals(sheet) if is_last else []:
        kept = sheet.take(np.delete(np.arange(sheet.size), totals))
        sheet = replace(kept, skipped=sheet.skipped + len(totals))
    columns = unpack(sheet.columns)
    check_shape(sheet.size, len(columns))
    return replace(sheet, columns=columns)


def _totals(sheet: Sheet) -> list[int]:
    """Rows near the end whose only word is one such as "Total", which no other row has in that column."""
    found = []
    for row in range(sheet.size)[-CONVENTIONS["tail_rows"] :]:
        texts = {column: normalised(column.cell(row)) for column in sheet.columns if column.is_text}
        totals = [column for column, text in texts.items() if spelled_as("total", text)]
        others = [text for column, text in texts.items() if column not in totals]
        if totals and all(is_blank(text) or any(map(str.isdigit, text)) for text in others):
            is_same = totals[0].spread([each == texts[totals[0]] for each in totals[0].texts], False)
            found += [row] * int(is_same.sum() == 1)
    return found


def format_of(name: str) -> str | None:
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
