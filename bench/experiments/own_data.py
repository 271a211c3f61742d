"""A study's data from a CSV file of your own, read as tolerantly as `new` reads one."""

from collections.abc import Sequence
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
        kept = [each for each in sheet.columns if each not in (labels, *dropped) and not _names_rows(each)]
        kept.sort(key=lambda column: normalised(column.name))  # so that moving a column changes no result
        if not kept:
            raise InputError("No column is left to learn from.")
        features = pd.DataFrame({str(place): _feature(column) for place, column in enumerate(kept)})
        rows = Rows.of_frame(features, _positives(labels, positive))
    except LabError as error:
        raise InputError(f"{path}: {error}") from error
    return Table(digest(pd.DataFrame(rows.features).to_csv(), rows.labels.tobytes()), rows)


def _names_rows(column: Column) -> bool:
    """A column without a heading is an index that pandas or R wrote."""
    return not column.heading or (holds_ids(column) and guess_kind(column).kind == "ignore")


def _feature(column: Column) -> pd.Series:
    if holds_dates(column) and (moments := parse(column, "date")).dtype.kind == "M":
        return pd.Series((moments - np.datetime64(0, "D")) / np.timedelta64(1, "D"))
    numbers = amounts(column)
    strays = column.is_filled & np.isnan(numbers)
    if strays.sum() >= np.isfinite(numbers).sum():
        return pd.Series(column.spread(column.texts, None), dtype=object).where(column.is_filled, None)
    if strays.any():
        row = column.row(int(strays.argmax()))
        raise InputError(f"Row {row} holds no number in {column.name!r}. Mend or empty that cell.")
    return pd.Series(numbers)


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
