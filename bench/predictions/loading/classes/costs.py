"""A cost matrix from a sheet: a row a true class, a column a predicted one, and their names around it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bench.decision.inputs import Floats
from bench.decision.multiclass.classes import places_among
from bench.messages import RefusalError
from bench.reading import Sheet, amounts


def read_costs(sheet: Sheet, classes: Sequence[Any]) -> Floats:
    """In the order of `classes`, whatever the file's."""
    size, names = len(classes), list(map(str, classes))
    columns = [column for column in sheet.columns if column.is_filled.any()]
    header = [column.heading for column in columns]
    if None in header:  # classes that are numbers make it look like a row of data
        header = [column.cell(0) for column in columns]
        columns = [column.take(np.arange(1, sheet.size)) for column in columns]
    if len(columns) != size + 1 or columns[0].size != size:
        raise RefusalError("bad_costs_shape", count=size, classes=names)
    order = []
    for axis in (list(map(columns[0].cell, range(size))), list(filter(None, header))[-size:]):
        places = places_among(names, axis)
        if lacking := [name for name, place in zip(names, places, strict=True) if place is None]:
            raise RefusalError("costs_lack_class", value=lacking, candidates=axis)
        order.append(np.array(places))
    costs = np.array([amounts(column) for column in columns[1:]])
    for column, own in zip(columns[1:], costs, strict=True):
        column.refuse_any("bad_cost", np.isnan(own))
    matrix: Floats = costs.T[np.ix_(*order)]
    return matrix
