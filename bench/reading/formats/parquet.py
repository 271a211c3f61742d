"""Parquet, whose footer tells its size before anything is unpacked."""

import pyarrow as pa

from bench.messages import RefusalError
from bench.reading.column import Column
from bench.reading.packed import columns_of_records
from bench.reading.sheet import Sheet, check_bytes, check_shape, unique_names

_BATCH = 10_000


def read_parquet(data: bytes) -> Sheet:
    from pyarrow import parquet

    try:
        footer = parquet.read_metadata(pa.BufferReader(data))
        check_shape(footer.num_rows, footer.num_columns)
        groups = [footer.row_group(group) for group in range(footer.num_row_groups)]
        check_bytes(sum(group.total_byte_size for group in groups), unpacked=True)
        leaves = range(footer.num_columns)
        check_shape(sum(group.column(leaf).num_values for group in groups for leaf in leaves), 1)
        # As dictionaries, a long text that many rows share is held once.
        texts = [field.name for field in footer.schema.to_arrow_schema() if _is_text(field.type)]
        table = parquet.ParquetFile(pa.BufferReader(data), metadata=footer, read_dictionary=texts).read()
    except (pa.ArrowException, OSError):
        raise RefusalError("damaged", format="Parquet") from None
    columns = []
    for name, heading, cells in zip(unique_names(table.column_names), table.column_names, table, strict=True):
        if pa.types.is_nested(cells.type):
            batches = (cells.slice(start, _BATCH).to_pylist() for start in range(0, len(cells), _BATCH))
            columns += columns_of_records({name: value} for batch in batches for value in batch)
        else:
            columns.append(Column(name, heading, cells))
    return Sheet(columns)


def _is_text(kind: pa.DataType) -> bool:
    return bool(pa.types.is_string(kind) or pa.types.is_large_string(kind))
