"""A study's data from a CSV file of your own, read as tolerantly as `check` reads predictions."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from bench.errors import InputError, LabError
from bench.files import digest
from bench.fitting.data import Labels, Rows, Table
from bench.reading.column import Column
from bench.reading.conventions import class_key, is_blank, normalised
from bench.reading.table import read_file


def csv_data(
    path: Path, *, label: str, positive: str, drop: Sequence[str] = (), encoding: str | None = None
) -> Table:
    """Every column but `label` and those in `drop` is a feature. Gaps and text are fine in features."""
    try:
        table = read_file(path, encoding)
        labels, *dropped = (_named(table.columns, name) for name in (label, *drop))
        # A column without a heading is an index that pandas or R wrote.
        kept = [column for column in table.columns if column.heading and column not in (labels, *dropped)]
        kept.sort(key=lambda column: normalised(column.name))  # so that moving a column changes no result
        features = pd.DataFrame({place: _feature(each, table.first_row) for place, each in enumerate(kept)})
        if features.empty:
            raise InputError("No column is left to learn from.")
        labelled = labels.classes.codes >= 0
        if (unlabelled := ~labelled & features.notna().any(axis="columns")).any():
            raise InputError(
                f"Row {table.first_row + unlabelled.argmax()} has no label. Fill it in or remove it."
            )
        rows = Rows.of_frame(features[labelled].rename(columns=str), _positives(labels, positive)[labelled])
    except LabError as error:
        raise InputError(f"{path}: {error}") from error
    return Table(digest(pd.DataFrame(rows.features).to_csv(), rows.labels.tobytes()), rows)


def _named(columns: list[Column], name: str) -> Column:
    matches = [column for column in columns if normalised(column.heading or "") == normalised(name)]
    if len(matches) != 1:
        names = ", ".join(repr(column.name) for column in columns)
        raise InputError(f"{len(matches) or 'No'} columns are named {name!r}. The columns are {names}.")
    return matches[0]


def _feature(column: Column, first_row: int) -> pd.Series:
    if not column.is_numeric:
        return pd.Series(
            column.spread([None if is_blank(text) else text for text in column.texts], None), dtype=object
        )
    if (stray := np.isinf(column.numbers)).any():
        raise InputError(
            f"Row {first_row + stray.argmax()} holds no number in {column.name!r}. Mend or empty that cell."
        )
    return pd.Series(column.numbers)


def _positives(labels: Column, positive: str) -> Labels:
    classes = labels.classes
    if len(classes.keys) != 2 or class_key(positive) not in classes.keys:
        found = ", ".join(map(repr, classes.names[:6]))
        raise InputError(
            f"The column {labels.name!r} must hold {positive!r} and one other class. It holds {found}."
        )
    return classes.holds(class_key(positive)).astype(np.int8)
