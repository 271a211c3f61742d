"""Labelled rows of several classes, checked to belong together."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bench.decision.inputs import Floats, Ints, check_length, one_column, weight_array
from bench.decision.multiclass.classes import (
    class_names,
    distinct,
    headings,
    infer_classes,
    label_codes,
    listed,
    order_by_name,
)
from bench.decision.multiclass.probabilities import Probabilities, probability_table, rows_not_summing_to_one
from bench.decision.rows.sample import group_codes
from bench.errors import InputError


@dataclass(frozen=True)
class LabelledRows:
    """`labels` and `groups` count from 0. `kept` lists the rows whose weight is above 0."""

    classes: tuple[Any, ...]
    columns: tuple[str, ...] | None
    table: Probabilities
    labels: Ints
    weights: Floats
    groups: Ints | None
    kept: Ints
    not_summing_to_one: int

    def sizes(self, rows: Ints) -> Ints:
        return np.bincount(self.labels[rows], minlength=len(self.classes))

    def by_class(self, rows: Ints) -> list[Ints]:
        """These rows, a list a class, in the order given."""
        ordered = rows[np.argsort(self.labels[rows], kind="stable")]
        return np.split(ordered, self.sizes(rows).cumsum()[:-1])


def labelled_rows(
    labels: ArrayLike,
    probabilities: ArrayLike,
    classes: Iterable[Any] | None,
    sample_weight: ArrayLike | None,
    groups: ArrayLike | None,
) -> LabelledRows:
    column = one_column(labels, "labels")
    table, sums = probability_table(probabilities)
    check_length(column.size, len(table), "rows of probabilities")
    weights = row_weights(sample_weight, column.size)
    kept = np.flatnonzero(weights)
    codes = np.zeros(column.size, np.int64)
    found, codes[kept] = distinct(column[kept], "labels")

    names, width = headings(probabilities), table.shape[1]
    named = infer_classes(found, names, width) if classes is None else class_names(classes)
    codes = label_codes(found, codes, named)
    if len(named) != width:
        raise InputError(
            f"`classes` names {len(named)} classes ({listed(named)}) but there are {width} columns. "
            "Give one column a class, and no other."
        )
    order = order_by_name(names, named, "columns") or list(range(width))
    if order != list(range(width)):
        table = table[:, order]
    if np.unique(codes[kept]).size < 2:
        raise InputError(f"The rows hold only the class {found[0]!r}. Add rows of the other classes.")
    units = None
    if groups is not None:
        members = one_column(groups, "groups")
        check_length(column.size, members.size, "groups")
        if (shared := group_codes(members[kept])) is not None:
            units = np.zeros(column.size, np.int64)
            units[kept] = shared
    columns = None if names is None else tuple(str(names[place]) for place in order)
    off = rows_not_summing_to_one(sums[kept], width)
    return LabelledRows(named, columns, table, codes, weights, units, kept, off)


def row_weights(sample_weight: ArrayLike | None, rows: int) -> Floats:
    weights = np.ones(rows) if sample_weight is None else weight_array(sample_weight)
    check_length(rows, weights.size, "weights")
    return weights
