"""Comparing records with a refit, or with other records."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, zip_longest

import numpy as np
import pandas as pd

from bench.experiments.calls import ROW
from bench.experiments.catalog import Study
from bench.experiments.design import Row
from bench.experiments.records import Records, file_name
from bench.experiments.running.plan import Run, runs_of, tabulate

TOLERANCE = 1e-3
"""Absolute up to 1, relative above. Counts and text must be equal."""
_TIME_UNITS = ("seconds", "milliseconds", "microseconds", "nanoseconds", "ms", "ns")
"""A column whose name ends in one of these words is a measured time, which no rerun repeats."""


@dataclass(frozen=True)
class Difference:
    file: str
    run: str
    column: str
    recorded: object
    fresh: object


def sample_runs(study: Study, size: int | None) -> list[Run]:
    """The same runs every time, taken from each table in turn so that a small sample meets them all."""
    runs = runs_of(study)
    if size is None:
        return runs
    shuffled = random.Random(study.name).sample(runs, len(runs))
    tables = study.keys_among({})
    in_turn = zip_longest(*([run for run in shuffled if run.table == table] for table in tables))
    return list(filter(None, chain.from_iterable(in_turn)))[:size]


def compare_refit(
    study: Study, records: Records, refitted: dict[Run, list[Row]], tolerance: float
) -> Iterator[Difference]:
    for table, fresh in tabulate(study, refitted).items():
        keys, recorded = records.manifest.tables[table].keys, records.tables[table]
        if study.is_short and ROW in keys and ROW not in fresh:  # each of these runs gave one row
            fresh[ROW] = 0
        if layout := study.experiment.tables.get(table):
            recorded = recorded.merge(fresh[layout.factors].drop_duplicates())
        yield from compare_tables(file_name(study.name, table), recorded, fresh, keys, tolerance)


def compare_records(recorded: Records, fresh: Records, tolerance: float = TOLERANCE) -> Iterator[Difference]:
    """Both must be of one design."""
    for table, entry in fresh.manifest.tables.items():
        file = file_name(fresh.manifest.study, table)
        yield from compare_tables(file, recorded.tables[table], fresh.tables[table], entry.keys, tolerance)


def compare_tables(
    file: str, recorded: pd.DataFrame, fresh: pd.DataFrame, keys: list[str], tolerance: float
) -> Iterator[Difference]:
    old, new = (frame.set_index(keys, drop=False) for frame in (recorded, fresh))

    def describe(place: object) -> str:
        levels = place if isinstance(place, tuple) else (place,)  # one key makes a flat index
        return ", ".join(f"{key}={level}" for key, level in zip(keys, levels, strict=True))

    for levels in old.index.difference(new.index):
        yield Difference(file, describe(levels), "(row)", "present", "absent")
    for levels in new.index.difference(old.index):
        yield Difference(file, describe(levels), "(row)", "absent", "present")
    shared, columns = old.index.intersection(new.index), old.columns.union(new.columns, sort=False)
    old, new = (frame.reindex(index=shared, columns=columns) for frame in (old, new))
    for column in columns.drop(keys):
        if column.rpartition("_")[2] in _TIME_UNITS:
            continue
        for row in np.flatnonzero(~_agree(old[column], new[column], tolerance)).tolist():
            yield Difference(
                file, describe(shared[row]), column, old[column].iloc[row], new[column].iloc[row]
            )


def _agree(old: pd.Series, new: pd.Series, tolerance: float) -> np.ndarray:
    if not (pd.api.types.is_numeric_dtype(old) and pd.api.types.is_numeric_dtype(new)):
        return (old.astype(object).fillna("") == new.astype(object).fillna("")).to_numpy()
    if pd.api.types.is_integer_dtype(old) and pd.api.types.is_integer_dtype(new):
        return (old == new).to_numpy()
    margin = tolerance * np.maximum(1, np.abs(np.nan_to_num(old, posinf=0, neginf=0)))
    return np.asarray(np.isclose(old, new, rtol=0, atol=margin, equal_nan=True))
