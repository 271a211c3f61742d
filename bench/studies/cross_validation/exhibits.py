"""The numbers, tables and figures of cross-validation.

`data` is "runs" (synthetic), "forest", or the real sets: "real", "mild" or "rare". Models and splits are
averaged first, so an interval is over synthetic problems, or over the sources of real data.
"""

from collections.abc import Iterator
from itertools import product

import pandas as pd

from bench.presentation.chart import Chart
from bench.presentation.numbers import count, interval, num, out_of, pct
from bench.presentation.tables import TableRow
from bench.reporting.estimates import estimate
from bench.reporting.report import paired
from bench.studies.cross_validation.experiment import (
    GROUPED,
    MILD,
    POSITIVES,
    RARE,
    REAL_POSITIVES,
    SOME,
    WELL_SET,
)
from bench.studies.cross_validation.names import NAMES
from bench.studies.shared.findings import Estimated, Finding
from bench.studies.shared.measured import Measured
from bench.studies.shared.real import RARE_BELOW
from bench.studies.shared.real_credits import CREDITS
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
FOLDINGS = ("by-row", "by-group")
TIMED = ("default", "sklearn", OURS)
_MAIN_WAYS = tuple(way for way in WAYS if way not in ("holdout-refit", "holdout-auto"))
_F1S = ("fresh", "promised")
_RUN = ("dataset", "seed", "model")
_LOOKS = {OURS: 0, "sklearn": 2, "holdout": 3, "training": 4, "fresh": 0, "promised": 2}


class Exhibits(StudyReport):
    names, rare_below = NAMES, RARE_BELOW

    def runs(self, rule: str, data: str = "real", positives: int = SOME, **levels: str) -> pd.DataFrame:
        if data in SET_GROUPS:
            runs = self.rows("real", rule=rule, positives=positives, dataset=SET_GROUPS[data], **levels)
        else:
            runs = self.rows(data, rule=rule, positives=positives, **levels)
        return _judged(runs).assign(own_regret=runs.own_best - runs.f1)

    def measured(
        self, rule: str, column: str, data: str = "real", positives: int = SOME, **levels: str
    ) -> Measured:
        budget = self.say(f"{positives} positives", f"陽性{positives}件")
        runs = self.runs(rule, data, positives, **levels)
        return Measured(self, runs, column, (data, budget, *levels.values(), rule), run=_RUN)

    def mean(
        self, rule: str, column: str, data: str = "real", positives: int = SOME, **levels: str
    ) -> Finding:
        return self.measured(rule, column, data, positives, **levels).mean

    def optimism(self, rule: str, data: str = "real", positives: int = SOME) -> Estimated:
        return self.measured(rule, "optimism", data, positives).overall

    def lead(self, over: str, data: str = "real", positives: int = SOME, column: str = "fresh") -> Estimated:
        """Of our classifier."""
        ours, theirs = (self.measured(rule, column, data, positives) for rule in (OURS, over))
        return (ours - theirs).overall

    def single_leads(self, over: str) -> pd.Series:
        """The same at the headline's budget, run by run."""
        return paired(self.runs(OURS), self.runs(over), "f1", list(_RUN))

    def grouped(self, dataset: str, folding: str, model: str = LIGHTGBM) -> pd.DataFrame:
        return _judged(self.rows("groups", dataset=dataset, folding=folding, model=model))

    def faked(self, dataset: str, column: str = "promised", model: str = LIGHTGBM) -> Estimated:
        """What ignoring the groups adds. Both sides have the same labelled rows and the same final model."""
        ignored, kept = (self.grouped(dataset, each, model) for each in FOLDINGS)
        return self.estimated(estimate(paired(ignored, kept, column)), dataset, model, column, "change")

    def seconds(self, rule: str, model: str, positives: int = SOME) -> float:
        return float(self.rows("time", rule=rule, model=model, positives=positives).cpu_seconds.mean())

    def sample_runs(self) -> pd.DataFrame:
        """What the sample prints, for our classifier and for the training scores."""
        pattern = r"(.+): threshold .*\s+promised F1 (\S+)(?: \((\S+) to (\S+)\))?\s+fresh F1 +(\S+)"
        return self.printed(pattern, "promised", "low", "high", "fresh").set_axis([OURS, "training"])

    def ways_figure(self, chart: Chart) -> None:
        panel = chart.panel(x=self.say("F1 lost (regret)", "取りこぼしたF1（リグレット）"), height=280)
        regrets = {
            self.series(sets, look): [self.mean(way, "regret", sets) for way in _MAIN_WAYS]
            for sets, look in (("mild", 0), ("rare", 3))
        }
        panel.rows([self.name(way) for way in _MAIN_WAYS], regrets)
        panel.axes.set_xlim(left=0)

    def budget_figure(self, chart: Chart) -> None:
        for data in ("mild", "runs"):
            panel = chart.panel(self.name(data), x=self.name("positives"), y=self.name("regret"))
            budgets = [positives for each, positives in CONDITIONS if each == data]
            for way in ("training", "holdout", "sklearn", OURS):
                regrets = [self.mean(way, "regret", data, positives) for positives in budgets]
                panel.line(budgets, regrets, self.series(way, _LOOKS[way]))
            panel.ticks("x", budgets, count, log=True)
            panel.axes.set_ylim(bottom=0)
        chart.share("y")

    def promise_figure(self, chart: Chart) -> None:
        panel, ways = chart.panel(x="F1"), _MAIN_WAYS[1:]
        means = {self.series(each, _LOOKS[each]): [self.mean(way, each) for way in ways] for each in _F1S}
        panel.rows([self.name(way) for way in ways], means)

    def groups_figure(self, chart: Chart) -> None:
        for folding in FOLDINGS:
            runs = [self.grouped(dataset, folding) for dataset in GROUPED]
            means = {self.series(f1, _LOOKS[f1]): [each[f1].mean() for each in runs] for f1 in _F1S}
            panel = chart.panel(self.name(folding), x="F1", height=180)
            panel.rows([self.name(each) for each in GROUPED], means)
        chart.share("x")

    def time_table(self) -> Iterator[TableRow]:
        for model, positives in product(WELL_SET, self.levels("positives", "time")):
            seconds = {self.name(way): num(self.seconds(way, model, positives), 2) for way in TIMED}
            yield self.cells(model=model) | {self.name("positives"): count(positives)} | seconds

    def leads_table(self) -> Iterator[TableRow]:
        for way in WAYS[:-1]:
            lead = self.lead(way)
            yield self.cells(rule=way) | {
                "F1": num(self.mean(way, "f1")),
                self.name("lead"): interval(lead),
                **self.tally_of_all(lead),
                **{self.name(data): interval(self.lead(way, data)) for data in ("mild", "rare", "runs")},
            }

    def regrets_table(self) -> Iterator[TableRow]:
        for data, positives in CONDITIONS:
            regrets = {self.name(way): num(self.mean(way, "regret", data, positives)) for way in WAYS}
            yield self._condition(data, positives) | regrets

    def models_table(self) -> Iterator[TableRow]:
        cases = (*product(("real", "runs"), WELL_SET), ("forest", "forest"))
        for data, model in cases:
            regrets = {self.name(way): num(self.mean(way, "regret", data, model=model)) for way in WAYS}
            yield self.cells(data="runs" if data == "forest" else data, model=model) | regrets

    def promises_table(self) -> Iterator[TableRow]:
        for way in WAYS:
            yield self.cells(rule=way) | {
                self.name("promised"): num(self.mean(way, "promised")),
                self.name("optimism"): interval(self.optimism(way)),
                self.name("error"): num(self.mean(way, "error")),
            }

    def intervals_table(self) -> Iterator[TableRow]:
        for data, positives in CONDITIONS:
            covered = self.runs(OURS, data, positives).covered
            yield self._condition(data, positives) | {
                self.name("optimism"): interval(self.optimism(OURS, data, positives)),
                self.name("covered"): out_of(covered.sum(), covered.count()),
                self.name("width"): num(self.mean(OURS, "width", data, positives), 2),
            }

    def refit_table(self) -> Iterator[TableRow]:
        for data, positives in CONDITIONS:
            yield self._condition(data, positives) | {
                self.label(column, "change"): interval(self.lead("no-refit", data, positives, column))
                for column in ("fresh", "own_regret")
            }

    def groups_table(self) -> Iterator[TableRow]:
        for dataset, model, folding in product(GROUPED, WELL_SET, FOLDINGS):
            runs = self.grouped(dataset, folding, model)
            yield self.cells(dataset=dataset, model=model, folding=folding) | {
                self.name("promised"): num(runs.promised.mean()),
                self.name("fresh"): num(runs.f1.mean()),
                self.name("covered"): out_of(runs.covered.sum(), runs.covered.count()),
            }

    def datasets_table(self) -> Iterator[TableRow]:
        for dataset in (*MILD, *RARE):
            f1 = {way: self.rows("real", dataset=dataset, rule=way, positives=SOME) for way in _MAIN_WAYS[2:]}
            yield self.cells(dataset=dataset) | {
                self.say("positives", "陽性率"): pct(f1[OURS].prevalence.mean(), 1),
                **{self.name(way): num(runs.f1.mean()) for way, runs in f1.items()},
                self.say("source", "出典"): CREDITS[dataset].credit.to(self.language),
            }

    def _condition(self, data: str, positives: int) -> dict[str, str]:
        return self.cells(data=data) | {self.name("positives"): count(positives)}


def _judged(runs: pd.DataFrame) -> pd.DataFrame:
    optimism = runs.promised - runs.f1
    return runs.assign(
        fresh=runs.f1,
        regret=runs.best - runs.f1,
        optimism=optimism,
        error=optimism.abs(),
        covered=runs.f1.between(runs.low, runs.high).astype(float).where(runs.low.notna()),
        width=runs.high - runs.low,
    )
