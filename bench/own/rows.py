"""From a user's file and its settings to the rows that the fits learn from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bench import reading
from bench.decision.inputs import Floats
from bench.decision.labels import class_key
from bench.errors import InputError, LabError
from bench.fitting.data import Data, Rows
from bench.own import cells
from bench.own.settings import Source
from bench.reading import Column, Kind, Sheet, amounts, parse, read_file
from bench.sources.input_file import InputFile


@dataclass(frozen=True)
class PricedRows(Rows):
    """Rows that may each have their own costs."""

    miss_cost: Floats | None = None
    false_alarm_cost: Floats | None = None

    @property
    def context(self) -> dict[str, NDArray[Any]]:
        costs = {"miss_cost": self.miss_cost, "false_alarm_cost": self.false_alarm_cost}
        return super().context | {name: each for name, each in costs.items() if each is not None}


@dataclass(frozen=True)
class OwnData(Data):
    file: InputFile = field(repr=False)
    source: Source = field(repr=False)
    cost_columns: tuple[tuple[str, str], ...] = field(default=(), repr=False)

    def load(self) -> Rows:
        return _load(self)


@lru_cache(maxsize=1)
def _load(data: OwnData) -> Rows:
    try:
        sheet = read_file(data.file.path, data.source.encoding, data.source.label, _spelled(data.source))
        return rows_of(sheet, data.source, dict(data.cost_columns))
    except LabError as error:
        raise InputError(f"{data.file.path}: {error}") from error


def _spelled(source: Source) -> list[str]:
    return [name for name, kind in source.columns if kind == "number-comma"]


def rows_of(sheet: Sheet, source: Source, cost_columns: Mapping[str, str]) -> Rows:
    """A row without a label is left out, and so is one of weight 0."""
    _refuse_unlisted(sheet, source)
    labels = _labels(sheet.column(source.label), source)
    kept = labels >= 0
    kinds = {sheet.column(name): kind for name, kind in source.columns}

    def required(name: str, needed: NDArray[np.bool_]) -> Floats:
        column = sheet.column(name)
        values = amounts(column, kinds.get(column))
        _refuse_gaps(sheet, name, needed & ~(values >= 0), "number of 0 or more")
        return np.nan_to_num(values)

    weights = required(source.weight, kept) if source.weight else None
    kept = kept if weights is None else kept & (weights > 0)
    pays = {"miss_cost": labels == 1, "false_alarm_cost": labels == 0}
    costs = {cost: required(name, kept & pays[cost]) for cost, name in cost_columns.items()}
    times = reading.times(sheet.column(source.time)) if source.time else None
    if times is not None:
        _refuse_gaps(sheet, source.time, kept & ~np.isfinite(times), "time")
    features = _features(sheet, source.features)
    groups = _groups(sheet, source, features, times)
    rows = PricedRows(features, labels.astype(np.int8), groups, times, weights, **costs)
    return rows if kept.all() else rows.take(np.flatnonzero(kept))


def identical(features: pd.DataFrame, times: NDArray[Any] | None) -> NDArray[np.intp]:
    """A number for each row, which the rows that agree in every feature and in their time share."""
    hashes = pd.util.hash_pandas_object(features, index=False).to_numpy()
    return pd.factorize(hashes if times is None else hashes ^ pd.util.hash_array(times))[0]


def _refuse_unlisted(sheet: Sheet, source: Source) -> None:
    names = (source.label, source.group, source.time, source.weight, *dict(source.columns))
    known = {sheet.column(name) for name in names if name}
    if new := [column.name for column in sheet.columns if column not in known and column.heading != ""]:
        raise InputError(f"The column {new[0]!r} is new. Say how to take it, under [columns] in lab.toml.")


def _refuse_gaps(sheet: Sheet, name: str | None, gaps: NDArray[np.bool_], what: str) -> None:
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
    numbers = [wanted.index(key) if source.classes else key in wanted for key in found.keys]
    return np.array([*numbers, -1], dtype=np.int16)[found.codes]


def _features(sheet: Sheet, kinds: Mapping[str, Kind]) -> pd.DataFrame:
    features: dict[str, Any] = {}
    for name, kind in kinds.items():
        column = sheet.column(name)
        if kind == "category":
            features[name] = cells.categories(column)
        else:
            values = parse(column, kind)
            features |= cells.date_features(name, values) if kind.startswith("date") else {name: values}
    if not features:
        raise InputError("No column is left to learn from.")
    return pd.DataFrame(features)


def _groups(
    sheet: Sheet, source: Source, features: pd.DataFrame, times: NDArray[Any] | None
) -> NDArray[np.int64] | None:
    """Rows that a chain of shared ids or copies links are one group. No id is kept, only a number."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = [reading.categories(sheet.column(source.group))[0]] if source.group else []
    links += [identical(features, times)] if source.identical_rows == "together" else []
    if not links:
        return None
    rows = np.arange(len(features))
    firsts = []
    for codes in links:
        _, first, place = np.unique(codes, return_index=True, return_inverse=True)
        firsts.append(np.where(codes < 0, rows, first[place]))  # a row without an id stands alone
    edges = np.tile(rows, len(links)), np.concatenate(firsts)
    graph = coo_array((np.ones(edges[0].size), edges), shape=(rows.size, rows.size))
    return np.asarray(connected_components(graph, directed=False)[1], dtype=np.int64)
