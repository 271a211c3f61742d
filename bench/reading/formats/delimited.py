"""Text with a separator between its fields."""

import io
import math
import re
import warnings

import numpy as np
import pyarrow as pa
from pyarrow import csv

from bench.messages import RefusalError
from bench.reading.cells import Cells, cells_of
from bench.reading.column import Column
from bench.reading.conventions import CONVENTIONS, LIMITS, is_blank, normalised, spelled_as, to_number
from bench.reading.layout import Dialect, TextLayout, find_layout
from bench.reading.sheet import Sheet, check_shape, unique_names

_EMPTY: list[str] = CONVENTIONS["empty_cells"]
_BLOCK = 2**22


def read_delimited(text: bytes, dialect: Dialect | None = None, heading: str | None = None) -> Sheet:
    """`text` is UTF-8. Unless `dialect` is given, the first lines show what separates the fields."""
    if dialect is None:
        text = _double_quotes(text)
    head = text[: 4 * CONVENTIONS["head"]["characters"] + 4]
    if head.count(b"\r") > head.count(b"\r\n") + head.endswith(b"\r"):
        text = _unix_lines(text)
    layout = find_layout(_unix_lines(head).decode(errors="ignore"), dialect, heading)
    lines = _count(text, "\n")
    check_shape(lines, len(layout.names))
    for alias in layout.dialect.aliases:
        text = text.replace(alias.encode(), layout.dialect.separator.encode())
    start = 0
    for _ in range(layout.lines_before):
        start = text.index(b"\n", start) + 1
    rows = lines + (not text.endswith(b"\n")) - layout.lines_before
    decimal_comma = _comma_is_decimal(layout)
    decimal = "," if decimal_comma and layout.dialect.separator == ";" else "."
    parsed = _parse_grid(text, start, rows, layout, decimal) or _parse_loose(text[start:], layout, decimal)
    columns = list(map(Column, unique_names(layout.names), layout.names, parsed))
    if any(column.longest_cell() > LIMITS["field"] for column in columns):
        raise RefusalError("long_field", limit=LIMITS["field"])
    empty_rows = _empty_rows(columns, text, start, layout)
    return Sheet(columns, layout.lines_before + 1, empty_rows, layout.titles, decimal_comma)


def _double_quotes(text: bytes) -> bytes:
    """Spark writes a quote inside quotes as \\", where everything else doubles it."""
    escaped, doubled = (CONVENTIONS["quotes"][kind].encode() for kind in ("escaped", "doubled"))
    if b"\\" not in text or not re.search(escaped, text) or re.search(doubled, text):
        return text
    return re.sub(rb'\\([\\"])', rb"\1\1", text)


def _unix_lines(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _count(text: bytes, character: str) -> int:
    """As `bytes.count`, in a third of its time."""
    codes = np.frombuffer(text, np.uint8)
    step = 2**18
    return sum(
        int(np.count_nonzero(codes[i : i + step] == ord(character))) for i in range(0, len(text), step)
    )


def _comma_is_decimal(layout: TextLayout) -> bool:
    """Some number shows it, as 0,25 does and 1,250 does not. With no sign of either mark, semicolons do."""
    texts = [normalised(cell) for row in layout.first_rows for cell in row]
    numbers = [text for text in texts if math.isfinite(to_number(text))]
    if any("," in text and not spelled_as("thousands", text) for text in numbers):
        return True
    return layout.dialect.separator == ";" and not any("." in text for text in numbers)


def _worded(layout: TextLayout) -> set[int]:
    """The columns to keep as they are spelled. A parser would turn TRUE into True."""
    return {
        position
        for row in layout.first_rows
        for position, cell in enumerate(row)
        if not (spelled_as("bare_number", cell) or is_blank(normalised(cell)))
    }


def _parse_grid(text: bytes, start: int, rows: int, layout: TextLayout, decimal: str) -> list[Cells] | None:
    """On every core, where each line is one full row, as programs write them. None for any other text."""
    if layout.dialect.separator == " " or (b'"' in text and (b' "' in text or _count(text, '"') % 2)):
        return None
    names = [str(position) for position in range(len(layout.names))]
    try:
        table = csv.read_csv(
            pa.BufferReader(pa.py_buffer(text)[start:]),
            csv.ReadOptions(column_names=names, block_size=_BLOCK),
            csv.ParseOptions(delimiter=layout.dialect.separator, ignore_empty_lines=False),
            csv.ConvertOptions(
                column_types={names[position]: pa.string() for position in _worded(layout)},
                null_values=_EMPTY,
                true_values=[],
                false_values=[],
                decimal_point=decimal,
            ),
        )
    except pa.ArrowInvalid:
        return None
    return table.columns if table.num_rows == rows else None


def _parse_loose(text: bytes, layout: TextLayout, decimal: str) -> list[Cells]:
    """As people type it: short rows, padding before a quote, runs of spaces, line breaks within a field."""
    import pandas as pd

    separator, worded = layout.dialect.separator, _worded(layout)
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(
                io.BytesIO(_unix_lines(text)),
                sep=r"\s+" if separator == " " else separator,
                names=range(len(layout.names)),
                dtype=dict.fromkeys(worded, object),
                decimal=decimal,
                keep_default_na=False,
                na_values={each: [] if each in worded else _EMPTY for each in range(len(layout.names))},  # type: ignore[misc]
                skipinitialspace=True,
                skip_blank_lines=False,
            )
    except pd.errors.ParserError as error:
        if line := re.search(r"fields in line (\d+)", str(error)):
            number = layout.lines_before + int(line[1])
            raise RefusalError("ragged", line=number, columns=len(layout.names)) from None
        raise RefusalError("open_quote" if "EOF" in str(error) else "no_table") from None
    return [cells_of(values.to_numpy()) for _, values in frame.items()]


def _empty_rows(columns: list[Column], text: bytes, start: int, layout: TextLayout) -> int:
    """Rows with nothing but separators, which are spacing. A row of NAs is a prediction that went missing."""
    if not all(column.is_text or column.held.null_count for column in columns):
        return 0
    unfilled = np.ones(columns[0].size, dtype=bool)
    for column in sorted(columns, key=lambda column: column.is_text):
        unfilled &= column.is_empty
        if not unfilled.any():
            return 0
    separator = re.escape(layout.dialect.separator).encode()
    spacing = re.compile(rb'\n(?=[ "\r%s]*\n|[ "%s]+\Z)' % (separator, separator))
    return min(int(unfilled.sum()), sum(1 for _ in spacing.finditer(text, start)))
