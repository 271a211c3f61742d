"""Whether a refit differs from the records by no more than another processor's rounding can explain.

An optimiser that stops at a tolerance stops elsewhere when its sums are rounded differently, and a score
near a threshold then changes sides. No one tolerance fits: most fits do not move at all. So a run that
differs is refitted with its features changed in their last digits, to see how far that very fit moves.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from bench.experiments.catalog import Study
from bench.experiments.design import Point, Row
from bench.experiments.records import Records
from bench.experiments.running.plan import Run
from bench.experiments.running.runner import Runner
from bench.experiments.running.verify import Difference, compare_refit
from bench.fitting import Fit, Part, Scores
from bench.fitting.data import Data, Rows

_NUDGE = 1e-15
_REFITS = 6
_BLENDS = 60


@dataclass(frozen=True)
class Nudged(Data):
    source: Data
    nudge_seed: int

    def __getattr__(self, name: str) -> Any:
        return getattr(self.source, name)

    def load(self) -> Rows:
        """One factor a column, so that equal values stay equal."""
        rows = self.source.load()
        factors = 1 + _NUDGE * np.random.default_rng(self.nudge_seed).normal(size=rows.features.shape[1])
        if not isinstance(rows.features, pd.DataFrame):
            return replace(rows, features=rows.features * factors)
        features = rows.features.copy()
        for name, factor in zip(features.select_dtypes("number"), factors, strict=False):  # type: ignore[call-overload]
            features[name] = features[name] * factor
        return replace(rows, features=features)


def explained_by_rounding(
    study: Study, records: Records, refitted: dict[Run, list[Row]], tolerance: float, runner: Runner
) -> bool:
    """Whether every recorded value that differs lies between the refit's and that of a nudged refit."""
    for run, rows in refitted.items():
        unexplained = _by_cell(compare_refit(study, records, {run: rows}, tolerance))
        if unexplained and isinstance(run.spec, Fit):
            ((_, trials, _),) = runner.run([replace(run, measure=partial(_trials, run, run.spec))])
            for trial in trials:
                others = _by_cell(compare_refit(study, records, {run: trial["rows"]}, tolerance))
                unexplained = {
                    at: each for at, each in unexplained.items() if _same_side(each, others.get(at))
                }
        if unexplained:
            return False
    return True


def _by_cell(differences: Iterator[Difference]) -> dict[tuple[str, str], Difference]:
    return {(each.run, each.column): each for each in differences}


def _same_side(one: Difference, other: Difference | None) -> bool:
    if other is None:
        return False
    values = one.recorded, one.fresh, other.fresh
    if not all(isinstance(each, Real) for each in values):
        return True
    recorded, *fresh = np.array(values, dtype=float)
    return not np.min(fresh) <= recorded <= np.max(fresh)


def _trials(run: Run, fit: Fit, scores: Any, _: Point) -> list[Row]:
    """A measure that gives, for each nudged refit, the `rows` that the run has on it."""
    refits = [replace(fit, data=Nudged(fit.data, seed)).run() for seed in range(_REFITS)]
    blends = _blends(scores, refits) if type(scores) is Scores else ()
    return [{"rows": run.rows(each)} for each in (*refits, *blends)]


def _blends(scores: Scores, refits: list[Scores]) -> Iterator[Scores]:
    """Random sums of the refits' movements, which stand in for the many refits that would take too long."""

    def moved(name: str, weights: np.ndarray) -> Part:
        part = getattr(scores, name)
        movements = np.stack([getattr(each, name).scores - part.scores for each in refits], axis=-1)
        return Part(part.labels, np.clip(part.scores + movements @ weights, 0, 1))

    for weights in np.random.default_rng(0).normal(size=(_BLENDS, _REFITS)):
        yield replace(scores, validation=moved("validation", weights), test=moved("test", weights))
