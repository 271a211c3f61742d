"""How runs are averaged and paired. A source of real data counts once, and so does a synthetic problem."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import pandas as pd

from bench.experiments.measures import COUNT_COLUMNS
from bench.reporting.estimates import Estimate, estimate
from bench.studies.shared.findings import Estimated, Finding
from bench.studies.shared.fits import TEST_TO_TRAIN
from bench.studies.shared.real import source_of
from bench.studies.shared.report import StudyReport

Values = TypeVar("Values", pd.Series, pd.DataFrame)

_SET_BY_THE_RULE = ("threshold", *COUNT_COLUMNS, "accuracy", "balanced_accuracy", "precision", "recall", "f1")


def unit_means(values: Values, runs: pd.DataFrame, problem: str = "seed") -> Values:
    """These runs' means for each thing that an interval treats as independent: a source, or a problem."""
    if "dataset" in runs:
        return values.groupby(runs.dataset).mean().groupby(source_of).mean()
    return values.groupby(runs[problem]).mean()


@dataclass(frozen=True, eq=False)
class Measured:
    """One column of some runs. `first - second` is the same of their differences, run by run."""

    report: StudyReport
    rows: pd.DataFrame
    column: str
    about: tuple[str, ...]
    """The names of the levels that chose these runs."""
    rule: str = ""
    """The name of how the threshold was set. It is said only of a column that depends on it."""
    run: tuple[str, ...] = ("dataset", "seed")
    """The factors that tell the runs apart. Synthetic ones have no `dataset`."""
    against: tuple[str, ...] = ()

    def __sub__(self, other: "Measured") -> "Measured":
        ours, theirs = self._by_run(), other._by_run()
        if not (ours.keys() == theirs.keys() and len(ours) == len(self.rows) == len(other.rows)):
            raise ValueError(f"the two sides do not pair one to one by {self.run}")
        rows = self.rows.assign(**{self.column: [ours[run] - theirs[run] for run in ours]})
        their_levels = [key for key in other._keys if key not in self._keys]
        return replace(self, rows=rows, against=(self.report.against(*their_levels),))

    def found(self, value: float, *keys: str) -> Finding:
        """Any other figure of these values, such as their spread."""
        return self.report.found(value, *self._keys, *keys)

    @property
    def mean(self) -> Finding:
        return self.found(self._units.mean())

    @property
    def overall(self) -> Estimated:
        """With Student's t interval. Wins and losses count sources, or problems."""
        return self.report.estimated(estimate(self._units), *self._keys)

    @property
    def by_dataset(self) -> pd.Series:
        return self.rows.groupby("dataset")[self.column].mean()

    @cached_property
    def each(self) -> dict[str, Estimate]:
        """For each real data set, whose splits overlap."""
        splits = self.rows.groupby("dataset")[self.column]
        return {str(name): estimate(values, test_to_train=TEST_TO_TRAIN) for name, values in splits}

    def _by_run(self) -> dict[tuple[Any, ...], float]:
        """A report pairs thousands of selections, and pandas' index takes several times as long."""
        factors = (self.rows[each].tolist() for each in self.run if each in self.rows)
        return dict(zip(zip(*factors, strict=True), self.rows[self.column].tolist(), strict=True))

    @property
    def _units(self) -> pd.Series:
        return unit_means(self.rows[self.column], self.rows)

    @property
    def _keys(self) -> tuple[str, ...]:
        rule = [self.rule] if self.rule and self.column in _SET_BY_THE_RULE else []
        return (*self.about, *rule, self.column, *self.against)
