"""JSON Lines: an object a line, whose keys name the columns."""

import io
import json
from collections.abc import Iterator
from typing import Any

from bench.messages import RefusalError
from bench.reading.packed import columns_of_records
from bench.reading.sheet import Sheet


def read_json_lines(text: bytes) -> Sheet:
    empty_rows = 0

    def records() -> Iterator[dict[str, Any]]:
        nonlocal empty_rows
        for number, line in enumerate(io.BytesIO(text), 1):
            empty_rows += line.isspace()
            try:
                record = {} if line.isspace() else json.loads(line)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                raise RefusalError("bad_json_line", line=number)
            yield record

    columns = columns_of_records(records())
    return Sheet(columns, empty_rows=empty_rows)
