"""Parquet, whose footer tells its size before anything is unpacked."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
from pyarrow import parquet

from bench.messages import RefusalError
from bench.reading.column import Column
from bench.reading.formats.arrow import from_arrow
from bench.reading.packed import columns_of_records
from bench.reading.sheet import Sheet, check_bytes, check_shape, unique_names

_RECORDS_AT_ONCE = 10_000
_CELLS_AT_ONCE = 2**20


def read_parquet(data: bytes) -> Sheet:
    with _as_damaged():
        footer = parquet.read_metadata(pa.BufferReader(data))
        check_shape(footer.num_rows, footer.num_columns)
        groups = [footer.row_group(group) for group in range(footer.num_row_groups)]
        check_bytes(sum(group.total_byte_size for group in groups), unpacked=True)
        leaves = range(footer.num_columns)
        check_shape(sum(group.column(leaf).num_values for group in groups for leaf in leaves), 1)
        # As dictionaries, a long text that many rows share is held once.
        texts = [
            each.name
            for each in footer.schema.to_arrow_schema()
            if each.type in (pa.string(), pa.large_string())
        ]
        return _sheet(
            parquet.ParquetFile(pa.BufferReader(data), metadata=footer, read_dictionary=texts).read()
        )


def parquet_batches(path: Path) -> Iterator[Sheet]:
    with _as_damaged(), parquet.ParquetFile(path) as file:
        rows_read = 0
        for batch in file.iter_batches(_CELLS_AT_ONCE // max(file.metadata.num_columns, 1) + 1):
            yield _sheet(pa.Table.from_batches([batch], file.schema_arrow), rows_read)
            rows_read += len(batch)


@contextmanager
def _as_damaged() -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError):
        raise RefusalError("damaged", format="Parquet") from None


def _sheet(table: pa.Table, rows_read: int = 0) -> Sheet:
    described = (table.schema.pandas_metadata or {}).get("columns", [])
    periods = {each["field_name"] for each in described if str(each["numpy_type"]).startswith("period")}
    columns = []
    for name, heading, cells in zip(unique_names(table.column_names), table.column_names, table, strict=True):
        if heading in periods:  # stored as a count of months or the like, which only pandas can place
            starts = table.select([heading]).to_pandas().reset_index()[heading].dt.start_time
            columns.append(Column(name, heading, starts.to_numpy()))
        elif pa.types.is_nested(cells.type):
            starts = range(0, len(cells), _RECORDS_AT_ONCE)
            batches = (cells.slice(start, _RECORDS_AT_ONCE).to_pylist() for start in starts)
            columns += columns_of_records({name: value} for batch in batches for value in batch)
        else:
            columns.append(Column(name, heading, from_arrow(cells)))
    rows = range(rows_read + 1, rows_read + 1 + len(table))
    return Sheet([replace(column, rows=rows) for column in columns])
