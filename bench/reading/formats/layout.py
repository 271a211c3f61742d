"""Where the table lies in a text and what separates its fields, judged from the first lines."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise, zip_longest
from typing import Any, NamedTuple

from bench.messages import RefusalError
from bench.reading.conventions import (
    LIMITS,
    OUTPUT_NAMES,
    is_blank,
    named_as,
    normalised,
    spelled_as,
    to_number,
)
from bench.reading.formats.text import Contents
from bench.reading.sheet import check_shape


class Dialect(NamedTuple):
    """A separator, and the characters that people type in its place."""

    separator: str
    aliases: str = ""

    def unify(self, text: str) -> str:
        for alias in self.aliases:
            text = text.replace(alias, self.separator)
        return text

    def split(self, lines: Iterable[str]) -> Iterator[list[str]]:
        if self.separator == " ":
            lines = (line.strip(" \n") + "\n" for line in lines)
        return csv.reader(lines, delimiter=self.separator, skipinitialspace=True)


HEAD_BYTES = 2**20
_HEAD_ROWS = 100
_ARFF = re.compile(r"^[ \t]*@relation\s", re.IGNORECASE | re.MULTILINE)
# Of those that fit equally well, the first wins: "yes;0,5" has a decimal comma.
_DIALECTS = [*map(Dialect, "\t;|,"), Dialect(",", "，、"), Dialect(" ", "\t\u3000\xa0")]


@dataclass(frozen=True)
class TextLayout:
    """`names` has an entry for every field: None where there is no header, and "" where it is empty."""

    dialect: Dialect
    names: list[str | None]
    lines_before: int
    titles: int
    first_rows: list[list[str]]

    @cached_property
    def header(self) -> list[str]:
        """The headings that are not empty, `normalised`."""
        return [normalised(name) for name in self.names if name]

    @cached_property
    def words(self) -> set[str]:
        """The headings by which a second header can be told from data."""
        return {name for name in self.header if math.isnan(to_number(name)) and not is_blank(name)}

    @cached_property
    def worded(self) -> set[int]:
        """The columns to keep as they are spelled."""
        columns = islice(zip_longest(*self.first_rows, fillvalue=""), len(self.names))
        return {place for place, cells in enumerate(columns) if not self._are_plain_numbers(cells)}

    def _are_plain_numbers(self, cells: Sequence[str]) -> bool:
        """As numbers, the id 007 would lose its zeros, and 1.250 among decimal commas might be misread."""
        pointed = [spelled_as("thousands", cell) for cell in cells if "." in cell]
        may_be_grouped = self.decimal_comma and pointed and all(pointed)
        if may_be_grouped or any(spelled_as("digit_code", cell) for cell in cells):
            return False
        return all(spelled_as("bare_number", cell) or is_blank(normalised(cell)) for cell in cells)

    @cached_property
    def decimal_comma(self) -> bool:
        """Some number shows it, as 0,25 does and 1,250 does not. With no sign of either, semicolons do."""
        texts = [normalised(cell) for row in self.first_rows for cell in row]
        signs = [
            text for text in texts if math.isfinite(to_number(text)) and not spelled_as("thousands", text)
        ]
        if any("," in text for text in signs):
            return True
        return self.dialect.separator == ";" and not any("." in text for text in signs)

    @property
    def decimal_mark(self) -> str:
        """That of bare numbers. Beside any other separator, each cell with a comma is read by itself."""
        return "," if self.decimal_comma and self.dialect.separator == ";" else "."


class _Row(NamedTuple):
    line: int
    cells: list[str]
    numbers: list[float]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def numeric(self) -> int:
        return sum(not math.isnan(number) for number in self.numbers)

    def has_number(self, column: int) -> bool:
        return not math.isnan(self.numbers[column])

    def has_word(self, column: int) -> bool:
        return not self.has_number(column) and not is_blank(normalised(self.cells[column]))


def find_layout(data: Contents, known: Dialect | None = None, heading: str | None = None) -> TextLayout:
    """`heading` is a column that the table is known to have."""
    head = _head(data)
    if _ARFF.search(head) and "@attribute" in head.lower():
        raise RefusalError("arff")
    dialects = [each for each in _DIALECTS if any(mark in head for mark in each.separator + each.aliases)]
    if known:
        dialects = [known]
    elif declared := re.match(r'"?sep=([\t -!#-~])"?[,;\t]*\n', head, re.IGNORECASE):
        dialects, head = [Dialect(declared[1])], head[declared.end() - 1 :]
    readings = [(dialect, _split(head, dialect)) for dialect in dialects or [Dialect(",")]]
    dialect, rows = max(readings, key=lambda reading: (_headed(reading[1], heading), _fit(*reading)))
    check_shape(0, max((len(row.cells) for row in rows), default=0))
    cells = [cell for row in rows for cell in row.cells] or [head.strip()]
    if max(map(len, cells)) > LIMITS["field"]:
        raise RefusalError("long_field", limit=LIMITS["field"])
    header, start = _find_header(rows, dialect, heading)
    body = rows[start:]
    titles = start - (header is not None)
    return TextLayout(dialect, _names(header, body), body[0].line, titles, [row.cells for row in body])


def _head(data: Contents) -> str:
    """The first lines, whole."""
    text = data[:HEAD_BYTES].decode(errors="ignore").replace("\r\n", "\n").replace("\r", " ")
    return text if len(data) <= HEAD_BYTES else text[: text.rfind("\n") + 1] or text


def _split(head: str, dialect: Dialect) -> list[_Row]:
    """The first rows that hold anything."""
    lines = io.StringIO(dialect.unify(head))
    reader: Any = dialect.split(lines)
    rows: list[_Row] = []
    line = 0
    try:
        for fields in reader:
            cells = [field.strip() for field in islice(fields, LIMITS["columns"] + 1)]
            if any(cells):
                rows.append(_Row(line, cells, [_number_in(normalised(cell)) for cell in cells]))
            if len(rows) == _HEAD_ROWS:
                break
            line = reader.line_num
    except csv.Error:  # a field past the limit, though perhaps only with this separator
        return []
    return rows


def _number_in(text: str) -> float:
    """A list of scores stands where a score would, so it counts as a fraction."""
    return 0.5 if spelled_as("packed", text) and spelled_as("fraction_within", text) else to_number(text)


def _is_of_words(rows: list[_Row]) -> bool:
    """Whether most rows hold no number, as in a file of ids and labels. The first ones may be titles."""
    later = rows[len(rows) // 2 :]
    return 2 * sum(row.numeric > 0 for row in later) < len(later)


def _usual_width(rows: list[_Row]) -> int:
    counted = rows if _is_of_words(rows) else [row for row in rows if row.numeric]
    widths = Counter(len(row.cells) for row in counted if len(row.cells) > 1)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _row_with(rows: list[_Row], heading: str | None) -> int | None:
    """The header, going by a column's name. That must be no position, class or other cell of the data."""
    if not heading or (heading.isdecimal() and int(heading) <= _usual_width(rows)):
        return None
    for index, (row, below) in enumerate(pairwise(rows)):
        is_full = len(row.cells) == len(below.cells) and row.filled > 1
        if is_full and normalised(heading) in map(normalised, row.cells):
            others = [each for each in rows[index + 1 :] if each.cells != row.cells]
            above = rows[index - 1] if index else None
            follows_header = above is not None and above.filled >= row.filled and row.numeric > 0
            return None if follows_header or _belongs_with(row, others, above) else index
    return None


def _row_above_words(rows: list[_Row]) -> int:
    """In a table of words the header is the first full row, unless that has the values that others repeat."""
    width = _usual_width(rows)
    used = {place for row in rows for place, cell in enumerate(row.cells) if cell}
    fewest = max(len(used) - 1, 2)  # an index may lack its heading
    for index, row in enumerate(rows[:-1]):
        if len(row.cells) == width and row.filled >= fewest:
            below = (each.cells for each in rows[index + 1 :] if len(each.cells) == width)
            columns = zip(row.cells, *(cells for cells in below if cells != row.cells), strict=True)
            recurs = [first in rest for first, *rest in columns if first and 2 * len(set(rest)) <= len(rest)]
            if 2 * sum(recurs) <= len(recurs):
                return index
            break
    raise RefusalError("no_table")


def _headed(rows: list[_Row], heading: str | None) -> int:
    """How many rows are as wide as the header."""
    found = _row_with(rows, heading)
    return 0 if found is None else sum(len(row.cells) == len(rows[found].cells) for row in rows[found:])


def _fit(dialect: Dialect, rows: list[_Row]) -> tuple[bool, bool, int, int]:
    """The right separator gives most rows one width, and sets the most numbers free in those.

    Tabs that make a table come first: the spaces in its sentences could set more numbers free.
    """
    width = _usual_width(rows)
    leftover = re.compile("[,;|]" if dialect.separator == " " else "[,;]$")
    regular = [
        row
        for row in rows
        if len(row.cells) == width
        and not any(leftover.search(cell) and row.has_word(i) for i, cell in enumerate(row.cells))
    ]
    is_table = 2 * len(regular) > len(rows) and any(row.filled > 1 for row in regular)
    numbers = sum(row.numeric for row in regular)
    return is_table and dialect.separator == "\t", is_table, numbers, len(regular)


def _find_header(rows: list[_Row], dialect: Dialect, heading: str | None) -> tuple[list[str] | None, int]:
    """The header's cells if there is one, and the index of the first row of data."""
    if dialect.separator != " ":  # any sentence has spaces
        found = _row_with(rows, heading)
        if found is None and _is_of_words(rows):
            found = _row_above_words(rows)
        if found is not None:
            return rows[found].cells, found + 1
    width = _usual_width(rows)
    full = [row for row in rows if len(row.cells) == width and row.numeric]
    numeric = [i for i in range(width) if sum(row.has_word(i) - row.has_number(i) for row in full) <= 0]

    def is_data(row: _Row) -> bool:
        words = any(row.has_word(i) for i in numeric if i < len(row.cells))
        return len(row.cells) > 1 and row.numeric > 0 and not words and not row.cells[0].startswith("# ")

    def names_in(row: _Row) -> list[str]:
        first = row.cells[0].lstrip("# ")
        return row.cells[1:] if dialect.separator == " " and not first else [first, *row.cells[1:]]

    def is_title(index: int) -> bool:
        """Such as "Results,2024": it could be data, but a header follows it."""
        if index + 2 >= len(rows) or any(number % 1 > 0 for number in rows[index].numbers):
            return False
        after = rows[index + 1]
        heads = not after.numeric and len(after.cells) == width and any(map(after.has_word, numeric))
        return heads and after.filled > 1 and not _belongs_with(after, rows[index + 2 :], after)

    for index, row in enumerate(rows[:-1]):
        if _names_both_columns(row) and not is_data(row):
            return names_in(row), index + 1
    start = next((index for index, row in enumerate(rows) if is_data(row) and not is_title(index)), None)
    if start is None:
        raise RefusalError("no_table")
    if _is_default_header(rows[start], rows[start + 1 :]):
        return rows[start].cells, start + 1
    for index, row in reversed(list(enumerate(rows[:start]))):
        fits = dialect.separator != " " or width - len(names_in(row)) in (0, 1)
        if len(row.cells) == width and _belongs_with(row, rows[start:], rows[index - 1] if index else None):
            start = index  # data with a stray word in it, which must not pass for the header
        elif row.filled > 1 and fits:
            return names_in(row), start
    return None, start


def _belongs_with(row: _Row, below: list[_Row], above: _Row | None) -> bool:
    """No heading is a fraction, and none repeats a cell of its column when the row above could head it."""
    repeats = any(
        cell and cell == other for each in below for cell, other in zip(row.cells, each.cells, strict=False)
    )
    return any(number % 1 > 0 for number in row.numbers) or (
        repeats and above is not None and above.filled >= row.filled
    )


def _names_both_columns(row: _Row) -> bool:
    labels = {cell for cell in row.cells if named_as("label", cell)}
    scores = {cell for cell in row.cells if any(named_as(kind, cell) for kind in OUTPUT_NAMES)}
    return bool(labels and scores) and len(labels | scores) > 1


def _is_default_header(row: _Row, below: list[_Row]) -> bool:
    """pandas names the columns of an array 0, 1, 2, and never writes a float without its point."""
    cells = row.cells[1:] if row.cells[0] == "" else row.cells
    counts_up = len(cells) > 1 and cells == [str(i) for i in range(len(cells))]
    return counts_up and bool(below) and all(re.search("[.e]", "".join(each.cells)) for each in below)


def _names(header: list[str] | None, body: list[_Row]) -> list[str | None]:
    width = max(len(row.cells) for row in body)
    if header is None:
        return [None] * width
    row_names = {row.cells[0] for row in body}
    if len(row_names) == len(body) and all(
        len(row.cells) == len(header) + 1 and row.cells[-1] for row in body
    ):
        return ["", *header]  # R's write.table gives its row names no heading
    for row in body:
        if any(row.cells[len(header) :]):
            raise RefusalError("ragged", line=row.line + 1, columns=len(header))
    return [*header, *[""] * (width - len(header))]
