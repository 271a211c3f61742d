"""One measured column of a study's records: its mean at some levels, and its gain between two."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from bench.errors import LabError
from bench.experiments.calls import REPEAT, ROW, level_name
from bench.experiments.design import Layout
from bench.reporting.estimates import estimate

_LEVELS_LISTED = 12


class Mean(float):
    """A mean over the seeds. It is a number, and has `low`, `high` and all else that an `Estimate` has."""

    def __new__(cls, values: Sequence[float]) -> "Mean":
        mean = super().__new__(cls, sum(values) / len(values))
        vars(mean).update(vars(estimate(values)) if len(values) > 1 else {"mean": float(mean), "runs": 1})
        vars(mean)["values"] = list(values)
        return mean

    @property
    def decimals(self) -> int:
        """What a filter shows by default, so that a time of 0.00004 seconds does not read as 0.000."""
        return 2 - math.floor(math.log10(abs(self))) if 1e-12 < abs(self) < 1e-3 else 3

    def __getnewargs__(self) -> tuple[Any]:
        return (self.values,)

    def __getattr__(self, name: str) -> Any:
        if name in ("low", "high"):
            raise NoIntervalError(
                f"One run gives no interval. Repeat it, with the factor {REPEAT}=range(10)."
            )
        raise AttributeError(name)


class NoIntervalError(LabError, AttributeError):
    pass


@dataclass(frozen=True, eq=False)
class Results:
    column: str
    frame: pd.DataFrame
    layout: Layout
    named: tuple[str, ...] = ()
    """The factors whose levels have been chosen."""

    def at(self, levels: Mapping[str, Any]) -> "Results":
        return replace(self, frame=at_levels(self.frame, levels), named=(*self.named, *levels))

    def levels(self, factor: str) -> list[Any]:
        """Those that these records have, in the order of the design."""
        present = _column(self.frame, factor).dropna().drop_duplicates().tolist()
        designed = self.layout.levels(factor) if factor in self.layout.factors else []
        return [each for each in dict.fromkeys([*designed, *present]) if each in present]

    def split(self, factors: Sequence[str]) -> Iterator[tuple[dict[str, Any], "Results"]]:
        """By each combination of these factors' levels that has records."""
        if not factors:
            yield {}, self
            return
        for level in self.levels(factors[0]):
            for others, part in self.at({factors[0]: level}).split(factors[1:]):
                yield {factors[0]: level, **others}, part

    def open_factors(self, *named: str) -> list[str]:
        """What else a mean of these records would run together."""
        found: list[str] = []
        factors = [each for each in self.layout.keys if each != REPEAT]
        for name in (*factors, *self._labels()):
            # What merely differs from seed to seed is an outcome.
            repeat = [REPEAT] * (name not in factors and REPEAT in self.frame)
            fixed = [_column(self.frame, each) for each in (*self.named, *named, *found, *repeat)]
            groups = self.frame[name].groupby(fixed or [pd.Series(0, self.frame.index)], dropna=False)
            if groups.nunique(dropna=False).max() > 1:
                found.append(name)
        return found

    @property
    def is_blank(self) -> bool:
        return bool(self._missing().all())

    def mean(self) -> Mean:
        return Mean(self._by_seed().tolist())

    def gain(self, factor: str, level: object, baseline: object) -> Mean:
        if factor in self.named:
            raise LabError(f"The gain is between two levels of {factor}, so {factor} cannot be fixed too.")
        first, second = (self.at({factor: each})._by_seed() for each in (level, baseline))
        if not first.index.equals(second.index):
            raise LabError(
                f"{factor}={level!r} and {factor}={baseline!r} do not have the same seeds to pair on."
            )
        return Mean((first - second).tolist())

    def _by_seed(self) -> pd.Series:
        if unnamed := self.open_factors():
            factor, levels = unnamed[0], self.levels(unnamed[0])
            raise LabError(
                f"This mean of {self.column} would mix the levels of {' and '.join(unnamed)}. "
                f"Name one, as in {factor}={levels[0]!r}, "
                f"or list those to average over: {factor}=[{_listed(levels)}]."
            )
        if (missing := self._missing()).any():
            point = self.frame.loc[missing, self.layout.factors].to_dict("records")[0]
            raise LabError(f"{self.column} has no value at {_spelled(point)}, so it has no mean there.")
        values = pd.to_numeric(self.frame[self.column], errors="coerce").astype(float)
        if values.isna().any():
            text = self.frame[self.column][values.isna()].iloc[0]
            raise LabError(f"{self.column} holds text, such as {text!r}, and has no mean.")
        # Every point weighs the same, however many rows it gave.
        points = values.groupby([self.frame[each] for each in self.layout.factors], dropna=False).mean()
        if REPEAT not in self.layout.factors:
            return pd.Series([points.mean()])
        return points.groupby(level=REPEAT).mean()

    def _missing(self) -> pd.Series:
        return self.frame[self.column].isna() | (self.frame[self.column] == "")

    def _labels(self) -> list[str]:
        """The returned columns that say what each of a point's rows is about, such as an epoch.

        They differ among a point's rows, and are text or else the same for every seed.
        """
        frame, factors = self.frame, self.layout.factors
        if ROW not in frame or ROW in self.layout.keys:
            return []
        others = [name for name in frame.columns if name not in (*factors, ROW, self.column)]
        within = frame.groupby(factors)[others].nunique().max()
        across = frame.groupby([*(each for each in factors if each != REPEAT), ROW])[others].nunique().max()
        texts = [name for name in others if not pd.api.types.is_numeric_dtype(frame[name])]
        steady = [name for name in others if across[name] <= 1 and name not in texts]
        steady.sort(key=lambda name: pd.api.types.is_float_dtype(frame[name]))  # the likelier label first
        return [name for name in (*texts, *steady) if within[name] > 1]


def at_levels(frame: pd.DataFrame, levels: Mapping[str, Any]) -> pd.DataFrame:
    """The rows at these levels, each as the experiment gives it. A list means any of several."""
    chosen = pd.Series(True, frame.index)
    for factor, wanted in levels.items():
        chosen &= _matches(_column(frame, factor), wanted)
    if not chosen.any():
        raise LabError(f"No record has {_spelled(levels)}.")
    return frame[chosen]


def _matches(column: pd.Series, wanted: Any) -> pd.Series:
    present = column.drop_duplicates().tolist()
    found = _among(present, wanted)
    several = not found and isinstance(wanted, Iterable) and not isinstance(wanted, str)
    for level in wanted if several else [wanted]:
        if not (same := _among(present, level)):
            raise LabError(f"No record has {column.name}={level!r}. The levels are {_listed(present)}.")
        found += same
    return column.isin(found)


def _among(present: list[Any], level: Any) -> list[Any]:
    if isinstance(present[0], str):
        return [each for each in present if each == level_name(level)]
    if level is None:
        return [each for each in present if pd.isna(each)]
    if not isinstance(level, int | float | np.integer | np.floating | np.bool):
        return []
    exact = [each for each in present if each == level]
    # As np.linspace gives 0.30000000000000004 for 0.3.
    return exact or [
        each for each in present if isinstance(each, float) and math.isclose(each, level, rel_tol=1e-12)
    ]


def _column(frame: pd.DataFrame, name: str) -> pd.Series:
    if name not in frame:
        raise LabError(f"The records have no column {name!r}. They have {', '.join(frame.columns)}.")
    return frame[name]


def _listed(levels: Sequence[Any]) -> str:
    return ", ".join(map(repr, levels[:_LEVELS_LISTED])) + ", …" * (len(levels) > _LEVELS_LISTED)


def _spelled(levels: Mapping[Any, Any]) -> str:
    return ", ".join(f"{factor}={level!r}" for factor, level in levels.items())
