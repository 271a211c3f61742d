"""JSON Lines: an object a line, whose keys name the columns."""

import io
import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from bench.messages import RefusalError
from bench.reading.formats.text import Contents
from bench.reading.packed import columns_of_records
from bench.reading.sheet import Sheet


def read_json_lines(text: Contents, lines_read: int = 0) -> Sheet:
    rows = []

    def records() -> Iterator[dict[str, Any]]:
        for number, line in enumerate(io.BytesIO(text), lines_read + 1):
            if line.isspace():
                continue
            try:
                record = json.loads(line)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                raise RefusalError("bad_json_line", line=number)
            rows.append(number)
            yield record

    columns, numbers = columns_of_records(records()), np.array(rows, np.int64)
    return Sheet([replace(column, rows=numbers) for column in columns])
