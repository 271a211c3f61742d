"""From a user's file and its settings to the rows that the fits learn from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bench.decision.inputs import Floats, Mask
from bench.decision.rows.labels import class_key
from bench.errors import InputError, LabError
from bench.fitting.data import Data, Rows
from bench.own.features import columns_behind, features_of
from bench.own.leaks.entities import without_stand_in
from bench.own.leaks.interpolated import BALANCED, interpolated_rows
from bench.own.settings import Source
from bench.reading import Column, Kind, Sheet, amounts, categories, read_file, times
from bench.sources.input_file import InputFile
from bench.splitting.near_copies import near_copies
from bench.splitting.order import hashed_parts
from bench.splitting.together import copies, merged

MOST_UNDATED = 0.2

_OVERSAMPLED = 1.25
"""A smaller class whose rows are repeated so many times as often as the largest one's was oversampled."""


@dataclass(frozen=True)
class PricedRows(Rows):
    """Rows that may each have their own costs."""

    miss_cost: Floats | None = None
    false_alarm_cost: Floats | None = None

    @property
    def context(self) -> dict[str, NDArray[Any]]:
        costs = {"miss_cost": self.miss_cost, "false_alarm_cost": self.false_alarm_cost}
        return super().context | {name: each for name, each in costs.items() if each is not None}


class Census(NamedTuple):
    """The first three are rows that are left out."""

    unlabelled: int
    interpolated: int
    oversampled: int
    copies: int
    undated: int


class Reading(NamedTuple):
    rows: Rows
    positions: NDArray[np.intp]
    """Of those rows in the sheet."""
    census: Census


@dataclass(frozen=True)
class OwnData(Data):
    file: InputFile = field(repr=False)
    source: Source = field(repr=False)
    cost_columns: tuple[tuple[str, str], ...] = field(default=(), repr=False)

    def load(self) -> Rows:
        return self.read().rows

    def read(self) -> Reading:
        return _read(self, self.file.checksum)

    def sheet(self) -> Sheet:
        spelled = [name for name, kind in self.source.columns if kind == "number-comma"]
        return read_file(self.file.path, self.source.encoding, self.source.label, spelled)

    def with_its_rows(self) -> tuple[Any, ...]:
        """What `pickle` rebuilds it from on a worker that lacks the file."""
        return SentData, (self.file, self.source, self.cost_columns), {"reading": self.read()}


class SentData(OwnData):
    reading: Reading

    def read(self) -> Reading:
        return self.reading


@lru_cache(maxsize=1)
def _read(data: OwnData, _checksum: str) -> Reading:
    try:
        return read_rows(data.sheet(), data.source, dict(data.cost_columns))
    except LabError as error:
        raise InputError(f"{data.file.path}: {error}") from error


def read_rows(sheet: Sheet, source: Source, cost_columns: Mapping[str, str]) -> Reading:
    """A row without a label is left out, and so are one of weight 0 and one that oversampling made."""
    rows, labelled = _all_rows(sheet, source, cost_columns)
    positions = np.flatnonzero(labelled)
    rows = rows if labelled.all() else rows.take(positions)
    features = pd.DataFrame(rows.features)

    sets = _copies(features, rows, source) if source.identical_rows == "together" else None
    extra = np.zeros(positions.size, bool) if sets is None else _oversampled(sets, rows)
    blends = np.zeros_like(extra)
    if source.interpolated == "drop":
        blends[~extra] = interpolated_rows(features[~extra], rows.labels[~extra])
    if (made := extra | blends).any():
        rows, positions = rows.take(np.flatnonzero(~made)), positions[~made]
        sets = None if sets is None else sets[~made]
    repeats = 0 if sets is None else sets.size - np.unique(sets).size

    ids = [without_stand_in(categories(sheet.column(name))[0][positions]) for name in source.together]
    if source.group:
        codes, names = categories(sheet.column(source.group))
        ids.append(without_stand_in(codes[positions], names))
    groups = merged(*ids, sets)  # no id is kept, only a number
    rows = replace(rows, groups=None if groups is None or groups.max() + 1 == groups.size else groups)
    undated = np.zeros(1, bool) if rows.times is None else ~np.isfinite(rows.times)
    if rows.times is not None and undated.any():
        if undated.mean() > MOST_UNDATED:
            _refuse_gaps(sheet.take(positions), source.time, undated, "time")
        rows = replace(rows, times=np.where(undated, rows.times[~undated].min(), rows.times))
    counts = (~labelled).sum(), blends.sum(), extra.sum(), repeats, undated.sum()
    return Reading(rows, positions, Census(*map(int, counts)))


def _all_rows(sheet: Sheet, source: Source, cost_columns: Mapping[str, str]) -> tuple[Rows, Mask]:
    """And which of them have a label and a weight."""
    _refuse_unlisted(sheet, source)
    labels = _labels(sheet.column(source.label), source)
    kept = labels >= 0
    kinds = {sheet.column(name): kind for name, kind in source.columns}

    def required(name: str, needed: Mask) -> Floats:
        column = sheet.column(name)
        values = amounts(column, kinds.get(column))
        _refuse_gaps(sheet, name, needed & ~(values >= 0), "number of 0 or more")
        return np.nan_to_num(values)

    weights = required(source.weight, kept) if source.weight else None
    kept = kept if weights is None else kept & (weights > 0)
    pays = {"miss_cost": labels == 1, "false_alarm_cost": labels == 0}
    costs = {cost: required(name, kept & pays[cost]) for cost, name in cost_columns.items()}
    moments = _moments(sheet.column(source.time), kinds) if source.time else None
    rows = PricedRows(features_of(sheet, source), labels.astype(np.int8), None, moments, weights, **costs)
    return rows, kept


def _moments(column: Column, kinds: Mapping[Column, Kind]) -> NDArray[Any]:
    """Numbers that are not known as dates count steps: step 10,000 is no day of 1927."""
    if (kind := kinds.get(column, "date")).startswith("date"):
        return times(column, kind)
    return times(column) if column.is_text else amounts(column)


def shared_by_copies(features: pd.DataFrame, source: Source) -> pd.DataFrame:
    """A copy may have been entered at another time."""
    behind, differing = columns_behind(features, source), (source.time, *source.copies_differ_in)
    return features.drop(columns=[part for name in differing for part in behind.get(name or "", [])])


def _copies(features: pd.DataFrame, rows: Rows, source: Source) -> NDArray[np.intp] | None:
    alike = shared_by_copies(features, source)
    if alike.columns.empty:
        return None
    near = near_copies(alike, rows.labels) if source.near_copies else None
    return merged(copies(alike, rows.labels, rows.times), near)


def _oversampled(sets: NDArray[np.intp], rows: Rows) -> Mask:
    """The extra, exact copies in such classes. They would make positives look commoner than they are."""
    labels = rows.labels
    cells = hashed_parts(rows.features).sum(axis=1)
    is_extra = (
        pd.DataFrame({"set": sets, "cells": cells, "label": labels, "time": rows.times})
        .duplicated()
        .to_numpy()
    )
    sizes, distinct = np.bincount(labels), np.bincount(labels[~is_extra])
    repeated = sizes / distinct.clip(1)
    is_smaller = (sizes <= BALANCED * labels.size) & (_OVERSAMPLED * distinct <= distinct.max())
    is_oversampled = is_smaller & (repeated >= _OVERSAMPLED * repeated[distinct.argmax()])
    return np.asarray(is_extra & is_oversampled[labels])


def _refuse_unlisted(sheet: Sheet, source: Source) -> None:
    names = (source.label, source.group, source.time, source.weight, *dict(source.columns))
    known = {sheet.column(name) for name in names if name}
    if new := [column.name for column in sheet.columns if column not in known and column.heading != ""]:
        raise InputError(f"The column {new[0]!r} is new. Say how to take it, under [columns] in lab.toml.")


def _refuse_gaps(sheet: Sheet, name: str | None, gaps: Mask, what: str) -> None:
    if gaps.any():
        row = sheet.columns[0].row(int(gaps.argmax()))
        raise InputError(f"Row {row} holds no {what} in {name!r}. Mend or remove that row.")


def _labels(column: Column, source: Source) -> NDArray[np.int16]:
    """Each row's class number, or -1."""
    found = column.as_labels(source.positive).classes
    wanted = [class_key(name) for name in source.classes or [source.positive or ""]]
    names = ", ".join(map(repr, found.names[:8]))
    if len(found.keys) < 2 or not set(wanted) <= set(found.keys):
        asked = ", ".join(map(repr, source.classes)) or f"{source.positive!r} and another class"
        raise InputError(f"The column {column.name!r} must hold {asked}. It holds {names or 'nothing'}.")
    if source.classes and (new := [found.name(key) for key in found.keys if key not in wanted]):
        raise InputError(f"The class {new[0]!r} is new. Add it to `classes` in lab.toml.")
    if source.negative and (strangers := set(found.keys) - {*wanted, class_key(source.negative)}):
        raise InputError(
            f"The class {found.name(min(strangers))!r} is new. Spell it as {source.positive!r} or "
            f"{source.negative!r}. If it is negative too, delete `negative` from lab.toml."
        )
    numbers = [wanted.index(key) if source.classes else key in wanted for key in found.keys]
    return np.array([*numbers, -1], dtype=np.int16)[found.codes]
