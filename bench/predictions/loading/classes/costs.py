"""A cost matrix from a file: a row a true class, a column a predicted one, and their names around it."""

import csv
import io
from collections.abc import Sequence
from typing import Any

import numpy as np

from bench.decision.inputs import Floats
from bench.decision.multiclass.classes import places_among
from bench.messages import RefusalError
from bench.reading.conventions import normalised, to_number
from bench.reading.formats.text import as_utf8


def read_costs(data: bytes, classes: Sequence[Any]) -> Floats:
    """In the order of `classes`, whatever the file's."""
    text = as_utf8(data, None)[0].decode()
    separator = max("\t;,", key=text.lstrip().partition("\n")[0].count)
    try:
        records = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    except csv.Error:
        records = []
    header, *rows = [[cell.strip() for cell in row] for row in records if "".join(row).strip()] or [[]]
    size, names = len(classes), list(map(str, classes))
    if len(rows) != size or any(len(row) != size + 1 for row in rows) or len(header) not in (size, size + 1):
        raise RefusalError("bad_costs_shape", count=size, classes=names)
    order = []
    for axis in ([row[0] for row in rows], header[-size:]):
        places = places_among(names, axis)
        if lacking := [name for name, place in zip(names, places, strict=True) if place is None]:
            raise RefusalError("costs_lack_class", value=lacking, candidates=axis)
        order.append(np.array(places))
    cells = np.array([row[1:] for row in rows], dtype=object)
    costs = np.vectorize(lambda cell: _number(cell, separator))(cells)
    if not (finite := np.isfinite(costs)).all():
        raise RefusalError("bad_cost", value=[cells[~finite][0]])
    matrix: Floats = costs[np.ix_(*order)]
    return matrix


def _number(cell: str, separator: str) -> float:
    """Only beside semicolons is a comma surely a decimal one."""
    return np.nan if "," in cell and separator != ";" else to_number(normalised(cell))
