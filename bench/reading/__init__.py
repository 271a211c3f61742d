"""From a user's file to typed columns, for every command and for the check page.

    table.py, batches.py, formats/   a file -> a Sheet of Columns
    column.py, labels.py             a Column as plain numbers, or as classes
    kinds.py, values.py              what kind a Column is, and its values as that kind

The names and spellings that it knows are in conventions.json. Only Parquet and batches need pyarrow.
"""

from bench.reading.batches import Batch, read_batches, to_frame
from bench.reading.column import Column
from bench.reading.kinds import Guess, guess_kind
from bench.reading.labels import Classes
from bench.reading.sheet import Sheet
from bench.reading.table import STANDARD_INPUT, read_bytes, read_file, read_table
from bench.reading.values import Kind, amounts, categories, ids, parse, times

__all__ = [
    "STANDARD_INPUT",
    "Batch",
    "Classes",
    "Column",
    "Guess",
    "Kind",
    "Sheet",
    "amounts",
    "categories",
    "guess_kind",
    "ids",
    "parse",
    "read_batches",
    "read_bytes",
    "read_file",
    "read_table",
    "times",
    "to_frame",
]
