"""What the records of cross-validation add up to.

`data` is "runs" (synthetic), "forest", or the real sets: "real", "mild" or "rare". Models and splits are
averaged first, so an interval is over synthetic problems, or over the sources of real data.
"""

import re
from functools import cached_property

import pandas as pd

from bench.reporting.estimates import Estimate, estimate
from bench.reporting.report import paired
from bench.studies.cross_validation.experiment import POSITIVES, REAL_POSITIVES, SOME
from bench.studies.shared.real import RARE_BELOW, source_of
from bench.studies.shared.real_sets import SET_GROUPS
from bench.studies.shared.report import StudyReport

OURS = "classifier"
WAYS = (
    "default",
    "training",
    "holdout",
    "holdout-refit",
    "holdout-auto",
    "fold-mean",
    "sklearn",
    "pooled",
    OURS,
)
CONDITIONS = (
    *((sets, positives) for sets, budgets in REAL_POSITIVES.items() for positives in budgets),
    *(("runs", positives) for positives in POSITIVES),
)
"""Each kind of data, with each of its budgets."""
LIGHTGBM = "lightgbm-regularised"


class Aggregates(StudyReport):
    rare_below = RARE_BELOW

    def runs(
        self, rule: str | tuple[str, ...], data: str = "real", positives: int = SOME, **levels: str
    ) -> pd.DataFrame:
        if data in SET_GROUPS:
            runs = self.rows("real", rule=rule, positives=positives, dataset=SET_GROUPS[data], **levels)
        else:
            runs = self.rows(data, rule=rule, positives=positives, **levels)
        return _judged(runs).assign(own_regret=runs.own_best - runs.f1)

    def values(self, rule: str, column: str, data: str, positives: int, **levels: str) -> pd.Series:
        """One a source of real data, or one a synthetic problem."""
        key = (data, positives, *levels.items())
        if key not in self._means:
            runs = self.runs((*WAYS, "no-refit"), data, positives, **levels)
            unit = "dataset" if data in SET_GROUPS else "seed"
            means = pd.DataFrame(runs.groupby([unit, "rule"]).mean(numeric_only=True).unstack())
            self._means[key] = means.groupby(source_of).mean() if unit == "dataset" else means
        return self._means[key][column, rule]

    @cached_property
    def _means(self) -> dict[object, pd.DataFrame]:
        return {}

    def mean(self, rule: str, column: str, data: str = "real", positives: int = SOME, **levels: str) -> float:
        return float(self.values(rule, column, data, positives, **levels).mean())

    def estimated(
        self, rule: str, column: str, data: str = "real", positives: int = SOME, **levels: str
    ) -> Estimate:
        return estimate(self.values(rule, column, data, positives, **levels))

    def lead(
        self,
        over: str,
        data: str = "real",
        positives: int = SOME,
        rule: str = OURS,
        column: str = "f1",
        **levels: str,
    ) -> Estimate:
        first, second = (self.values(each, column, data, positives, **levels) for each in (rule, over))
        return estimate(first - second)

    def single_leads(self, over: str) -> pd.Series:
        """Of our classifier at the headline's budget, run by run."""
        return paired(self.runs(OURS), self.runs(over), "f1", ["dataset", "seed", "model"])

    def grouped(self, dataset: str, folding: str, model: str = LIGHTGBM) -> pd.DataFrame:
        return _judged(self.rows("groups", dataset=dataset, folding=folding, model=model))

    def faked(self, dataset: str, column: str = "promised", model: str = LIGHTGBM) -> Estimate:
        """What ignoring the groups adds. Both sides have the same labelled rows and the same final model."""
        ignored, kept = (self.grouped(dataset, each, model) for each in ("by-row", "by-group"))
        return estimate(paired(ignored, kept, column))

    def seconds(self, rule: str, model: str, positives: int = SOME) -> float:
        return float(self.rows("time", rule=rule, model=model, positives=positives).cpu_seconds.mean())

    def sample_runs(self) -> pd.DataFrame:
        """What the sample prints, for our classifier and for the training scores."""
        found = {name: re.findall(rf"{name} F1 +(\S+)", self.sample_output) for name in ("promised", "fresh")}
        return pd.DataFrame(found, index=[OURS, "training"]).astype(float)

    def sample_interval(self) -> tuple[float, float]:
        [(low, high)] = re.findall(r"\((\S+) to (\S+)\)", self.sample_output)
        return float(low), float(high)


def _judged(runs: pd.DataFrame) -> pd.DataFrame:
    optimism = runs.promised - runs.f1
    return runs.assign(
        regret=runs.best - runs.f1,
        optimism=optimism,
        error=optimism.abs(),
        covered=runs.f1.between(runs.low, runs.high).astype(float).where(runs.low.notna()),
        width=runs.high - runs.low,
    )
