"""From a study to its runs, and from their rows to sorted tables."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from bench.errors import LabError
from bench.experiments.calls import ROW
from bench.experiments.catalog import Spec, Study
from bench.experiments.design import SAMPLE_TABLE, Point, Row
from bench.experiments.faults import study_code
from bench.sources.reads import Watch


@dataclass(frozen=True, eq=False)
class Run:
    """One point of one table."""

    study: str
    table: str
    point: Point
    spec: Spec | None = field(repr=False)
    measure: Callable[..., Iterable[Row]] = field(repr=False)
    digits: int | None = field(repr=False)
    watch: Watch = field(repr=False)

    def rows(self, result: object) -> list[Row]:
        """Measured on its spec's result, such as a fit's scores."""
        rows = list(self.measure(result, self.point) if self.spec else self.measure(self.point))
        if not all(isinstance(row, Mapping) for row in rows):
            raise LabError("A measure gives a list of rows, or yields them, and each row is a dict.")
        if not rows:
            raise LabError("The measure yielded no row. Record why, so that no run is dropped in silence.")
        return [{**self.point, **{name: self._stored(row[name]) for name in row}} for row in rows]

    def _stored(self, value: Any) -> object:
        value = value.item() if isinstance(value, np.generic) else value
        if isinstance(value, float) and self.digits:
            return float(f"{value:.{self.digits}g}")
        return int(value) if isinstance(value, bool) else value


def runs_of(study: Study) -> list[Run]:
    runs, watch = [], study.watch(study.code)
    if study.sample:
        runs.append(Run(study.name, SAMPLE_TABLE, {}, study.sample.script, _printed, None, watch))
    for name, table in study.experiment.tables.items():
        for point, spec in zip_longest(table.points, study.specs(name)):
            runs.append(Run(study.name, name, point, spec, table.measure, table.digits, watch))
    return runs


def tabulate(study: Study, measured: Mapping[Run, list[Row]]) -> dict[str, pd.DataFrame]:
    """The rows of the study's runs as sorted tables. Columns come in the order in which they are met."""
    by_table: dict[str, list[list[Row]]] = defaultdict(list)
    for run, rows in measured.items():
        if run.study == study.name:
            by_table[run.table].append(rows)
    frames = {name: pd.DataFrame([row for rows in runs for row in rows]) for name, runs in by_table.items()}
    for name, frame in frames.items() if study.is_short else ():
        if name != SAMPLE_TABLE and len(frame) > len(by_table[name]) and ROW not in frame:
            places = [place for rows in by_table[name] for place in range(len(rows))]
            frame.insert(len(study.experiment.tables[name].factors), ROW, places)
    keys = study.keys_among(frames)
    with study_code(study.folder / "experiment.py"):
        return {name: _sorted(name, frame, keys[name]) for name, frame in frames.items()}


def _sorted(table: str, frame: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    if missing := [key for key in keys if key not in frame]:
        raise LabError(f"The table {table!r} has {missing[0]!r} in `by`, but its measure has no such column.")
    if (repeated := frame.duplicated(keys)).any():
        first = frame.loc[repeated, keys].iloc[0].to_dict()
        raise LabError(
            f"Several rows of the table {table!r} have {first}. Name what tells them apart in `by`."
        )
    return frame.sort_values(keys, ignore_index=True)


def _printed(outputs: list[str], _: Point) -> Iterator[Row]:
    for cell, output in enumerate(outputs):
        yield {"cell": cell, "output": output}
