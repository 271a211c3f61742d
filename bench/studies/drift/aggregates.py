"""What the records of drift add up to. An interval is over the real sources, or over synthetic seeds."""

from statistics import NormalDist

import numpy as np
import pandas as pd

from bench.experiments.measures import COUNT_COLUMNS
from bench.reporting.estimates import CONFIDENCE, Estimate, bootstrap, estimate
from bench.reporting.report import select
from bench.studies.drift.experiment import DATASETS, REFITS, WELL_SET
from bench.studies.drift.measures import FORECAST, LATE, LAUNCH, LIVE, TRAINED_TO
from bench.studies.shared.report import StudyReport

REAL = "real"
EXAMPLE = "flights-cancelled"
FLIGHTS = ("flights-cancelled", "flights-late")
METHODS = ("random", "ordered", "replay")
WITHOUT_LABELS, WITH_LABELS = ("share", "estimated"), ("rechoose", *REFITS)
POLICIES = (*WITHOUT_LABELS, *WITH_LABELS, "known", "hindsight")
LEAST_COVERAGE = 0.85
"""The target for `check --time`, set before the study was designed."""


class Aggregates(StudyReport):
    trained_to, launch, target = TRAINED_TO, LAUNCH, LEAST_COVERAGE
    well_set, datasets = WELL_SET, DATASETS

    def forecasts(self, method: str, **levels: object) -> pd.DataFrame:
        rows = self.rows("shuffled" if method == "random" else "forecasts", method=method, **levels)
        return rows.assign(
            held=rows.f1.between(rows.low, rows.high),
            met=(rows.own_low <= rows.high) & (rows.low <= rows.own_high),
            width=rows.high - rows.low,
            delivered=rows.f1,
            excess=rows.expected - rows.f1,
            error=(rows.expected - rows.f1).abs(),
            history=rows.period - 1 - TRAINED_TO,
        )

    def forecast(self, method: str, column: str = "held", **levels: object) -> float:
        """The mean over single forecasts."""
        return float(self.forecasts(method, **levels)[column].mean())

    def worst_sets(self) -> pd.DataFrame:
        """Where `check --time` held least often with LightGBM: each such data set's `held` and `made`."""
        held = self.forecasts("replay", model=WELL_SET).groupby("dataset").held
        sets = pd.DataFrame({"held": held.sum(), "made": held.size()})
        return sets.nsmallest(1, "held", keep="all")

    def from_zero(self) -> int:
        """The forecasts of `check --time` that even a model with no hits would meet."""
        return int((self.forecasts("replay").low <= 0).sum())

    def held_without_drift(self, method: str) -> float:
        """If the forecast and the period's F1 were independent normal estimates of one value."""
        rows, normal = self.forecasts(method), NormalDist()
        reach = rows.width / np.hypot(rows.width, rows.own_high - rows.own_low)
        return float(2 * (normal.inv_cdf((1 + CONFIDENCE) / 2) * reach).map(normal.cdf).mean() - 1)

    def share_of_luck(self, method: str) -> float:
        """Of the interval's shortfall from its stated level."""
        return (CONFIDENCE - self.held_without_drift(method)) / (CONFIDENCE - self.forecast(method))

    def example(self, method: str) -> pd.DataFrame:
        return self.forecasts(method, dataset=EXAMPLE, model=WELL_SET).set_index("period")

    def excess(self, method: str) -> Estimate:
        return _over_sources(self.forecasts(method).groupby("dataset").excess.mean())

    def periods(self, policy: str, data: str = REAL, delay: int = 0) -> pd.DataFrame:
        table, dataset = "refits" if policy in REFITS else "runs", DATASETS if data == REAL else data
        rows = self.rows(table, policy=policy, delay=delay, dataset=dataset)
        return rows.assign(flagged=rows.flagged / rows[COUNT_COLUMNS].sum(axis="columns"))

    def streams(self, policy: str, data: str = REAL, delay: int = 0) -> pd.Series:
        """The mean F1 of the live periods, for each data set and seed."""
        return self.periods(policy, data, delay).groupby(["dataset", "seed"]).f1.mean()

    def mean(self, policy: str, data: str = REAL) -> float:
        return _summary(self.streams(policy, data), data).mean

    def gain(self, policy: str, data: str = REAL, delay: int = 0, since: str = "keep") -> Estimate:
        return _summary(self.streams(policy, data, delay) - self.streams(since, data), data)

    def gain_when_forecast(self, policy: str) -> Estimate:
        """Over keeping, in the periods with a forecast. `random` is the random split's model."""
        rows = self.forecasts(policy, model=WELL_SET) if policy == "random" else self.periods(policy)
        first, second = (
            select(each, period=tuple(FORECAST)).groupby("dataset").f1.mean()
            for each in (rows, self.periods("keep"))
        )
        return _over_sources(first - second)

    def price_of_delay(self, policy: str, data: str) -> Estimate:
        return _summary(self.streams(policy, data) - self.streams(policy, data, LATE), data)

    def gain_on(self, policy: str, dataset: str) -> float:
        return float((self.streams(policy, dataset) - self.streams("keep", dataset)).mean())

    def course(self, shift: str, column: str, policy: str = "keep") -> pd.Series:
        """The mean over seeds, period by period."""
        return self.periods(policy, shift).groupby("period")[column].mean()

    def last(self, shift: str, column: str, policy: str = "keep") -> float:
        return float(self.course(shift, column, policy)[LIVE[-1]])

    def moved(self, shift: str, column: str) -> Estimate:
        """In the last period under the first threshold, against the same seed with no change."""
        first, second = (
            select(self.periods("keep", each), period=LIVE[-1]).set_index("seed")[column]
            for each in (shift, "steady")
        )
        return estimate(first - second)

    def sample_runs(self) -> pd.DataFrame:
        """What the sample prints, for `pooled`, `dated` and `actual`."""
        return self.printed(r"(\w+): F1 ([\d.]+)(?:, from (\S+) to (\S+))?", "f1", "low", "high")


def _summary(streams: pd.Series, data: str) -> Estimate:
    return _over_sources(streams.droplevel("seed")) if data == REAL else estimate(streams)


def _over_sources(by_dataset: pd.Series) -> Estimate:
    """The flights share one table, so they count once."""
    return bootstrap(by_dataset.groupby(lambda name: FLIGHTS[0] if name in FLIGHTS else name).mean())
