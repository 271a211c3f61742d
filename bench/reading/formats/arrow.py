"""Cells from pyarrow, which parses a regular grid on every core. The check page has no pyarrow.

Arrow's own conversions to and from NumPy load pandas, which takes as long as reading a million rows.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import csv

from bench.decision.inputs import Ints
from bench.reading.cells import Cells, Codes, cells_of, factors
from bench.reading.conventions import CONVENTIONS, LIMITS
from bench.reading.formats.layout import TextLayout

_BLOCK_A_COLUMN, _LARGEST_BLOCK = 2**18, 2**23
_BLOCKS_AT_ONCE = 32
_LINE_END = re.compile(b"\n")


@dataclass(frozen=True)
class ArrowText:
    held: pa.ChunkedArray

    def __len__(self) -> int:
        return len(self.held)

    def __getitem__(self, rows: slice | Ints) -> "ArrowText":
        if isinstance(rows, slice):
            return ArrowText(self.held[rows])
        places = pa.py_buffer(np.ascontiguousarray(rows, np.int64))
        return ArrowText(self.held.take(pa.Array.from_buffers(pa.int64(), rows.size, [None, places])))

    def spellings(self) -> tuple[Codes, list[str]]:
        coded = self.held.dictionary_encode().combine_chunks()
        places = _numbers(pa.chunked_array([coded.indices]))
        if not (pa.types.is_dictionary(self.held.type) or coded.null_count):
            return places, coded.dictionary.to_pylist()
        codes, used = factors(places)  # a stored dictionary has any order, and may list what no row holds
        return codes, ArrowText(coded.dictionary)[used.astype(np.int64)].held.to_pylist()


def parse_grid(text: memoryview, layout: TextLayout, worded: Collection[int]) -> list[Cells] | None:
    """None unless each line is one full row, of fields within the limit. `worded` columns stay text."""
    width = len(layout.names)
    names, block = list(map(str, range(width))), min(_BLOCK_A_COLUMN * width, _LARGEST_BLOCK)

    def parse(parts: Iterable[memoryview], types: dict[int, pa.DataType]) -> pa.Table | None:
        options = (
            csv.ReadOptions(column_names=names, block_size=block),
            csv.ParseOptions(delimiter=layout.dialect.separator, ignore_empty_lines=False),
            csv.ConvertOptions(
                column_types={str(position): kind for position, kind in types.items()},
                null_values=CONVENTIONS["empty_cells"],
                true_values=[],
                false_values=[],
                decimal_point=layout.decimal_mark,
            ),
        )
        try:
            return pa.concat_tables(csv.read_csv(pa.BufferReader(part), *options) for part in parts)
        except pa.ArrowInvalid:
            return None

    texts = dict.fromkeys(worded, pa.string())
    # Arrow holds the parsed text of all that it is given at once. The first rows mostly show the types, and
    # with those it can be given a part at a time.
    likely = dict(enumerate(map(_type_of, zip(*layout.first_rows, strict=False))))
    table = parse(_parts(text, block * _BLOCKS_AT_ONCE), likely | texts) or parse([text], texts)
    if table is None:
        return None
    for chunk in (chunk for cells in table if cells.type == pa.string() for chunk in cells.chunks):
        if (
            np.diff(np.frombuffer(chunk.buffers()[1], np.int32, len(chunk) + 1)).max(initial=0)
            > LIMITS["field"]
        ):
            return None
    columns = list(map(from_arrow, table.columns))
    del table
    pa.default_memory_pool().release_unused()  # for NumPy to use next
    return columns


def _parts(text: memoryview, size: int) -> Iterator[memoryview]:
    """Each ends where a line does."""
    while (line_end := _LINE_END.search(text, size)) and line_end.end() < len(text):
        yield text[: line_end.end()]
        text = text[line_end.end() :]
    yield text


def _type_of(cells: tuple[str, ...]) -> pa.DataType:
    if set(cells) <= {"0", "1"}:
        return pa.int8()
    return pa.int64() if all(cell.lstrip("-").isdecimal() for cell in cells) else pa.float64()


def from_arrow(cells: pa.ChunkedArray) -> Cells:
    kind = cells.type
    if pa.types.is_dictionary(kind):
        return (
            ArrowText(cells)
            if pa.types.is_string(kind.value_type)
            else from_arrow(cells.cast(kind.value_type))
        )
    if pa.types.is_integer(kind) or pa.types.is_floating(kind):
        is_exact = not cells.null_count or pa.types.is_floating(kind)
        numbers = _numbers(cells)
        if is_exact or not (np.abs(numbers) >= 2**53).any():
            return numbers
    if pa.types.is_null(kind):
        return np.full(len(cells), np.nan)
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind) or pa.types.is_duration(kind):
        return cells_of(np.asarray(cells))
    try:
        return ArrowText(cells.cast(pa.string()) if kind != pa.string() else cells)
    except pa.ArrowException:  # bytes, such as an image or a UUID
        return cells_of(np.fromiter(cells.to_pylist(), object))


def _numbers(cells: pa.ChunkedArray) -> NDArray[Any]:
    """In their own type, but whole numbers with gaps become floats."""

    def values(chunk: pa.Array) -> NDArray[Any]:
        if not chunk.null_count:
            return np.from_dlpack(chunk)
        floats = chunk if pa.types.is_floating(chunk.type) else chunk.cast(pa.float64(), safe=False)
        return np.asarray(pa.record_batch([floats], [""]).to_tensor(null_to_nan=True))[:, 0]

    return np.concatenate([values(chunk) for chunk in cells.chunks if len(chunk)] or [np.empty(0)])
