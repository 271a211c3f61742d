"""A study's data from a CSV file of your own, read as tolerantly as `new` reads one."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from bench.decision.rows.labels import class_key
from bench.errors import InputError, LabError
from bench.files import digest
from bench.fitting.data import Labels, Rows, Table
from bench.reading import Column, amounts, guess_kind, parse, read_file
from bench.reading.conventions import normalised
from bench.reading.kinds import holds_dates, holds_ids


def csv_data(
    path: Path, *, label: str, positive: str, drop: Sequence[str] = (), encoding: str | None = None
) -> Table:
    """Every column but `label`, those in `drop` and ids is a feature. Gaps and text are fine in features."""
    try:
        sheet = read_file(path, encoding, label)
        labels, *dropped = map(sheet.column, (label, *drop))
        # A column without a heading is an index that pandas or R wrote.
        read = [column for column in sheet.columns if column.heading and column not in (labels, *dropped)]
        read.sort(key=lambda column: normalised(column.name))  # so that moving a column changes no result
        kept = [each for each in read if not (holds_ids(each) and guess_kind(each).kind == "ignore")]
        if not kept:
            raise InputError("No column is left to learn from.")
        rows = Rows.of_frame(_frame(map(_feature, kept)), _positives(labels, positive))
    except LabError as error:
        raise InputError(f"{path}: {error}") from error
    # Of what the file holds, so that records stay current when an upgrade makes better features of it.
    return Table(digest(_frame(map(_values, read)).to_csv(), rows.labels.tobytes()), rows)


def _frame(columns: Iterable[pd.Series]) -> pd.DataFrame:
    return pd.DataFrame({str(place): column for place, column in enumerate(columns)})


def _values(column: Column) -> pd.Series:
    """Numbers if most are, or else text."""
    numbers = amounts(column)
    if 2 * np.isfinite(numbers).sum() > column.is_filled.sum():
        return pd.Series(numbers)
    return pd.Series(column.spread(column.texts, None), dtype=object).where(column.is_filled, None)


def _feature(column: Column) -> pd.Series:
    if holds_dates(column) and (moments := parse(column, "date")).dtype.kind == "M":
        return pd.Series((moments - np.datetime64(0, "D")) / np.timedelta64(1, "D"))
    values = _values(column)
    if (strays := column.is_filled & values.isna().to_numpy()).any():
        row = column.row(int(strays.argmax()))
        raise InputError(f"Row {row} holds no number in {column.name!r}. Mend or empty that cell.")
    return values


def _positives(labels: Column, positive: str) -> Labels:
    classes = labels.as_labels(positive).classes
    if (unlabelled := classes.codes < 0).any():
        raise InputError(f"Row {labels.row(int(unlabelled.argmax()))} has no label. Fill it in or remove it.")
    if len(classes.keys) != 2 or class_key(positive) not in classes.keys:
        found = ", ".join(map(repr, classes.names[:6]))
        raise InputError(
            f"The column {labels.name!r} must hold {positive!r} and one other class. It holds {found}."
        )
    return classes.holds(class_key(positive)).astype(np.int8)
