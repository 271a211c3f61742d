"""Text with a separator between its fields.

Python's csv module reads any such text. A clean grid goes to pyarrow where there is one, which gives the
same cells in a fraction of the time.
"""

import codecs
import csv
import io
import re
from collections.abc import Collection, Iterator, Sequence
from importlib.util import find_spec
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.messages import RefusalError
from bench.reading.cells import Cells
from bench.reading.column import Column
from bench.reading.conventions import CONVENTIONS, LIMITS, normalised, spelled_as
from bench.reading.formats.layout import HEAD_BYTES, Dialect, TextLayout, find_layout
from bench.reading.formats.text import Contents
from bench.reading.sheet import Sheet, check_shape, unique_names

_EMPTY = frozenset(CONVENTIONS["empty_cells"])
_ROWS_AT_ONCE = 500  # with more, the garbage collector keeps going over them


def read_delimited(
    text: Contents, heading: str | None = None, as_text: Collection[str] = (), dialect: Dialect | None = None
) -> Sheet:
    """`text` is UTF-8. Unless `dialect` is given, the first lines show what separates the fields."""
    text = text if dialect else standard(text)
    return read_rows(text, find_layout(text, dialect, heading), as_text)


def standard(text: Contents) -> Contents:
    """Without the bare carriage returns of old Macs, or the \\" that Spark writes for a doubled quote."""
    head = text[:HEAD_BYTES]
    if head.count(b"\r") > head.count(b"\r\n") + head.endswith(b"\r"):
        text = bytes(text).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    escaped, doubled = (CONVENTIONS["quotes"][kind].encode() for kind in ("escaped", "doubled"))
    if text.find(b"\\") < 0 or not re.search(escaped, text) or re.search(doubled, text):
        return text
    return re.sub(rb'\\([\\"])', rb"\1\1", text)


def read_rows(
    text: Contents,
    layout: TextLayout,
    as_text: Collection[str] = (),
    lines_read: int = 0,
    is_grid: bool = False,
) -> Sheet:
    """The rows below the header. A text that comes after `lines_read` lines of its file has no header.

    The rows' numbers are a range when each line is one row. A second reading may then say that it `is_grid`.
    """
    lines, names = _count(text, "\n"), unique_names(layout.names)
    check_shape(lines, len(names))
    for alias in layout.dialect.aliases:
        text = bytes(text).replace(alias.encode(), layout.dialect.separator.encode())
    start, above = 0, 0 if lines_read else layout.lines_before
    for _ in range(above):
        start = text.find(b"\n", start) + 1
    end = len(text) - len(tail := text[-1000:]) + len(tail.rstrip(b"\r\n"))
    first = lines_read + above + 1
    rows: Any = range(first, lines_read + lines - text[end:].count(b"\n") + 2)
    asked = set(map(normalised, as_text))
    worded = layout.worded | {place for place, name in enumerate(names) if normalised(name) in asked}
    parsed, skipped = _parse_grid(text, start, end, layout, worded, is_grid), 0
    if parsed is None or len(parsed[0]) != len(rows):
        records = _Records(text[start:], layout, first)
        parsed, rows, skipped = _parse(records, worded), np.array(records.rows, np.int64), records.skipped
    columns = [
        Column(name, heading, cells, rows=rows, decimal_comma=layout.decimal_comma)
        for name, heading, cells in zip(names, layout.names, parsed, strict=True)
    ]
    return Sheet(columns, layout.titles, skipped)


def _count(text: Contents, character: str) -> int:
    """As `bytes.count`, in a third of its time."""
    codes, step = np.frombuffer(text, np.uint8), 2**18
    return sum(
        int(np.count_nonzero(codes[i : i + step] == ord(character))) for i in range(0, len(text), step)
    )


def _parse_grid(
    text: Contents, start: int, end: int, layout: TextLayout, worded: set[int], is_grid: bool
) -> list[Cells] | None:
    """None for a text that needs more care: one with padding, empty rows or a second header."""
    separator = layout.dialect.separator
    if separator == " " or not find_spec("pyarrow"):
        return None
    if text.find(b'"', start) >= 0 and (text.find(f'{separator} "'.encode()) >= 0 or _count(text, '"') % 2):
        return None
    from bench.reading.formats.arrow import parse_grid

    parsed = parse_grid(memoryview(text)[start:end], layout, worded)
    if parsed is None or is_grid:
        return parsed
    # A column with a number in every row rules out an empty row, and under a word a second header too.
    full = {
        normalised(name or "")
        for name, cells in zip(layout.names, parsed, strict=True)
        if isinstance(cells, np.ndarray) and (cells.dtype.kind == "i" or not np.isnan(cells.min()))
    }
    if full and (full & layout.words or not layout.words):
        return parsed
    body = b"\n" + text[start:end].lower()
    recurs = sum(
        name.encode().lower() in body for name in layout.names if name and normalised(name) in layout.words
    )
    spacing = re.search(rb'\n[-: "\r%s]*(\n|\Z)' % re.escape(separator).encode(), body)
    return None if 2 * recurs > len(layout.words) or spacing else parsed


class _Records:
    """The rows that hold data, each as wide as the header. Going through them sets `rows` and `skipped`."""

    def __init__(self, text: bytes, layout: TextLayout, first_row: int) -> None:
        self.text, self.layout, self.first_row = text, layout, first_row
        self.rows: list[int] = []
        self.skipped = 0

    def __iter__(self) -> Iterator[list[str]]:
        self.rows, self.skipped = [], 0
        width = len(self.layout.names)
        suspects = {"", *self.layout.header, *(name.lower() for name in self.layout.names if name)}
        waiting: list[list[str]] = []  # a row of one word or phrase is a title if a header comes next
        for row, cells in self._split():
            is_full = len(cells) == width and any(cells[1:])
            is_plain = is_full and cells[0].strip("-: \t").lower() not in suspects
            if not is_plain:
                if not "".join(cells).strip():
                    continue
                if self._is_header(cells, row):
                    del self.rows[len(self.rows) - len(waiting) :]
                    waiting, self.skipped = [], self.skipped + len(waiting) + 1
                    continue
                if any(cell.strip() for cell in cells[width:]):
                    raise RefusalError("ragged", line=row, columns=width)
                cells = (cells + [""] * width)[:width]
            self.rows.append(row)
            waiting.append(cells)
            if is_full or any(cells[1:]) or spelled_as("number", cells[0]):
                yield from waiting
                waiting.clear()
        yield from waiting

    def _split(self) -> Iterator[tuple[int, list[str]]]:
        text = self.text.replace(b"\n" + codecs.BOM_UTF8, b"\n")
        lines = io.TextIOWrapper(io.BytesIO(text), "utf-8")
        is_tabbed = self.layout.dialect.separator == "\t"
        try:
            # The last line comes out as an empty row of its own, unless a quote is still open.
            for row, cells in enumerate(self.layout.dialect.split(chain(lines, ["\n"])), self.first_row):
                if is_tabbed and any(map(self._holds_rows, cells)):
                    break
                yield row, cells
        except csv.Error:
            raise RefusalError("long_field", limit=LIMITS["field"]) from None
        if cells:
            raise RefusalError("open_quote", line=row)

    def _holds_rows(self, cell: str) -> bool:
        """Text between tabs is often left unquoted. One that starts with a quote runs on to the next such."""
        return "\n" in cell and cell.count("\t") == cell.count("\n") * (len(self.layout.names) - 1)

    def _is_header(self, cells: list[str], row: int) -> bool:
        """That of another export that was joined on, or Markdown's rule under the first."""
        words, header = self.layout.words, self.layout.header
        texts = [text for cell in cells if (text := normalised(cell))]
        if 2 * len(words.intersection(texts)) <= len(words):
            return all(spelled_as("rule", text) for text in texts)
        if texts != header and not any(spelled_as("number", text) for text in texts if text not in header):
            raise RefusalError("other_header", line=row)
        return texts == header


def _parse(records: _Records, worded: set[int]) -> list[Cells]:
    """A few rows at a time, so that numbers are never all held as text."""
    width, rows = len(records.layout.names), iter(records)
    parts: list[list[NDArray[Any]]] = [[] for _ in range(width)]
    failed = set()
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        for place, cells in enumerate(zip(*some, strict=True)):
            if place in worded:
                parts[place].append(np.array(cells, object))
            elif (numbers := _numbers(cells, records.layout.decimal_mark)) is not None:
                parts[place].append(numbers)
            else:
                failed.add(place)
    if failed:  # a word far down makes the whole column text
        return _parse(records, worded | failed)
    return [np.concatenate(part) if part else np.empty(0) for part in parts]


def _numbers(cells: Sequence[str], decimal: str) -> NDArray[Any] | None:
    """None unless each cell is a bare number or empty."""
    if not _EMPTY.isdisjoint(cells):
        cells = ["nan" if cell in _EMPTY else cell for cell in cells]
    joined = "\0".join(cells)
    try:
        if re.fullmatch("[-0-9 \0]*", joined):
            return np.fromiter(map(int, cells), np.int64)
        if re.fullmatch(f"[-+0-9eEiInaf \0{decimal}]*", joined):
            return np.fromiter(map(float, joined.replace(",", ".").split("\0")), np.float64)
    except (ValueError, OverflowError):
        pass
    return None
