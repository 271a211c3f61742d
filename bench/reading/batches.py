"""A file of any length, a part at a time."""

import gzip
import io
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NamedTuple

import numpy as np

from bench.messages import RefusalError
from bench.reading.column import Column
from bench.reading.conventions import LIMITS
from bench.reading.formats.delimited import read_rows, standard
from bench.reading.formats.json_lines import read_json_lines
from bench.reading.formats.layout import find_layout
from bench.reading.formats.text import as_utf8, encoding_of
from bench.reading.sheet import Sheet, names_of
from bench.reading.table import STANDARD_INPUT, format_of, opened, read_bytes, read_file, tidied

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

BATCH_BYTES = 2**23


class Batch(NamedTuple):
    sheet: Sheet
    cells: "pa.Table"
    """The same rows as the file spells them, for writing them out again."""


def read_batches(
    path: Path, encoding: str | None = None, heading: str | None = None, as_text: Collection[str] = ()
) -> Iterator[Batch]:
    """The rows of `read_file`, in bounded memory. Each batch has the same columns.

    A workbook is held whole, and so are the bytes of standard input.
    """
    is_packed = format_of(path.name) == "gzip"
    kind = format_of(path.stem if is_packed else path.name)
    if kind is None:
        sheets = _delimited(_texts(path, encoding), heading, as_text)
    elif kind == "json_lines":
        sheets = _json_lines(path, encoding)
    elif kind == "parquet" and not is_packed and path.is_file():
        from bench.reading.formats.parquet import parquet_batches

        sheets = ((sheet, sheet) for sheet in parquet_batches(path))
    else:
        sheets = ((sheet, sheet) for sheet in [read_file(path, encoding, heading, as_text)])
    names: list[str] = []
    own_names: list[str] = []
    filled = (each for each in sheets if each[0].size)
    following = next(filled, None)
    while following:
        (whole, spelled), following = following, next(filled, None)
        sheet = tidied(whole, is_last=following is None)
        if sheet.size < whole.size:
            rows, kept = (np.asarray(each.columns[0].rows) for each in (whole, sheet))
            spelled = spelled.take(rows.searchsorted(kept))
        names, own_names = names or names_of(sheet.columns), own_names or names_of(spelled.columns)
        yield Batch(_with_columns(sheet, names), _table(_with_columns(spelled, own_names)))
    if not names:
        raise RefusalError("no_table")


def to_frame(sheet: Sheet) -> "pd.DataFrame":
    """The raw columns, with text as categories. `Column.of` takes each of them back."""
    import pandas as pd

    def values(column: Column) -> Any:
        if column.dtype != object:
            return column.cells
        codes, spellings = column.spellings
        return pd.Categorical.from_codes(codes, pd.Index(spellings, dtype=str))

    return pd.DataFrame({column.name: values(column) for column in sheet.columns}, copy=False)


def _delimited(
    texts: Iterator[bytes], heading: str | None, as_text: Collection[str]
) -> Iterator[tuple[Sheet, Sheet]]:
    """Each stretch as it is read, and as it is spelled."""
    layout, rows_read = None, 0
    for text in map(standard, texts):
        layout = layout or find_layout(text, None, heading)
        sheet = read_rows(text, layout, as_text, rows_read)
        is_grid = isinstance(sheet.columns[0].rows, range)
        yield sheet, read_rows(text, layout, names_of(sheet.columns), rows_read, is_grid)
        rows_read = sheet.columns[0].row(-1) if sheet.size else rows_read + bytes(text).count(b"\n")


def _json_lines(path: Path, encoding: str | None) -> Iterator[tuple[Sheet, Sheet]]:
    """A key may first appear in the last line, so a long file is gone through twice."""

    def sheets() -> Iterator[Sheet]:
        lines_read = 0
        for text in _texts(path, encoding):
            yield read_json_lines(text, lines_read)
            lines_read += text.count(b"\n")

    names = list(dict.fromkeys(column.name for sheet in sheets() for column in sheet.columns))
    return ((whole, whole) for whole in (_with_columns(sheet, names) for sheet in sheets()))


def _texts(path: Path, encoding: str | None) -> Iterator[bytes]:
    """Stretches of whole rows, in UTF-8. A row goes on while a quote is open."""
    with _unpacked(path) as file:
        name = encoding_of(iter(lambda: file.read(BATCH_BYTES) + file.readline(BATCH_BYTES), b""), encoding)
        file.seek(0)
        lines = io.TextIOWrapper(file, name, newline="")
        while text := lines.read(BATCH_BYTES) + lines.readline(BATCH_BYTES):
            rest, quotes = "", _quotes(text)
            while quotes % 2 and len(rest) < LIMITS["field"] and (line := lines.readline(BATCH_BYTES)):
                rest, quotes = rest + line, quotes + _quotes(line)
            yield bytes(as_utf8((text + rest).encode(errors="replace"), "utf-8")[0])


def _quotes(text: str) -> int:
    return text.count('"') - text.count('\\"') if '"' in text else 0


@contextmanager
def _unpacked(path: Path) -> Iterator[IO[bytes]]:
    """The encoding is settled before the first row is read, so a pipe is held whole."""
    with opened(path) if path != STANDARD_INPUT and path.is_file() else io.BytesIO(read_bytes(path)) as file:
        try:
            yield gzip.GzipFile(fileobj=file) if format_of(path.name) == "gzip" else file  # type: ignore[misc]
        except UnicodeError:
            raise RefusalError("undecodable") from None
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise RefusalError("damaged", format="gzip") from None


def _with_columns(sheet: Sheet, names: list[str]) -> Sheet:
    own = {column.name: column for column in sheet.columns}
    gaps, rows = np.full(sheet.size, np.nan), next((column.rows for column in sheet.columns), None)
    return replace(sheet, columns=[own.get(name) or Column(name, name, gaps, rows=rows) for name in names])


def _table(sheet: Sheet) -> "pa.Table":
    import pyarrow as pa

    from bench.reading.formats.arrow import ArrowText

    def text(column: Column) -> Any:
        if column.dtype.kind == "M":
            return pa.array(column.spread(column.spellings[1], None), pa.string())
        if isinstance(column.cells, ArrowText):
            return column.cells.held.cast(pa.string())
        return pa.array(column.cells, from_pandas=True).cast(pa.string())

    return pa.table([text(column) for column in sheet.columns], names_of(sheet.columns))
