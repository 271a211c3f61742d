"""The numbers, tables and figures of drift. An interval is over the real sources, or over synthetic seeds."""

from collections.abc import Iterator
from itertools import product
from statistics import NormalDist

import numpy as np
import pandas as pd

from bench.experiments.measures import COUNT_COLUMNS
from bench.presentation.chart import Chart
from bench.presentation.numbers import count, interval, num, out_of, pct, signed
from bench.presentation.tables import TableRow
from bench.reporting.estimates import CONFIDENCE, bootstrap, estimate
from bench.reporting.report import paired, select
from bench.studies.drift.experiment import DATASETS, MODELS, REFITS, SHIFTS, WELL_SET
from bench.studies.drift.measures import FORECAST, LATE, LIVE, TRAINED_TO
from bench.studies.drift.names import ABOUT, NAMES
from bench.studies.shared.findings import Estimated, Finding
from bench.studies.shared.fits import REAL
from bench.studies.shared.measured import unit_means
from bench.studies.shared.report import StudyReport

EXAMPLE = "flights-cancelled"
METHODS = ("random", "ordered", "replay")
WITHOUT_LABELS, WITH_LABELS = ("share", "estimated"), ("rechoose", *REFITS)
POLICIES = (*WITHOUT_LABELS, *WITH_LABELS, "known", "hindsight")
LEAST_COVERAGE = 0.85
"""The target for `check --time`, set before the study was designed."""
_METHOD_LOOKS = {"random": 2, "ordered": 3, "replay": 1}
_SHIFT_LOOKS = {"steady": 5, "prevalence": 1, "inputs": 2, "relation": 3}
_USABLE = (*WITHOUT_LABELS, *WITH_LABELS)


class Exhibits(StudyReport):
    names = NAMES
    trained_to, target, well_set, datasets = TRAINED_TO, LEAST_COVERAGE, WELL_SET, DATASETS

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

    def forecast(self, method: str, column: str = "held", **levels: object) -> Finding:
        """The mean over single forecasts."""
        about = [
            f"{self.name('period')} {each}" if name == "period" else str(each)
            for name, each in levels.items()
        ]
        return self.found(self.forecasts(method, **levels)[column].mean(), *about, method, column)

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

    def excess(self, method: str) -> Estimated:
        return self._estimate(self.forecasts(method).groupby("dataset").excess.mean(), REAL, method, "excess")

    def periods(self, policy: str, data: str = REAL, delay: int = 0) -> pd.DataFrame:
        table, dataset = "refits" if policy in REFITS else "runs", DATASETS if data == REAL else data
        rows = self.rows(table, policy=policy, delay=delay, dataset=dataset)
        return rows.assign(flagged=rows.flagged / rows[COUNT_COLUMNS].sum(axis="columns"))

    def streams(self, policy: str, data: str = REAL, delay: int = 0) -> pd.Series:
        """The mean F1 of the live periods, for each data set and seed."""
        return self.periods(policy, data, delay).groupby(["dataset", "seed"]).f1.mean()

    def mean(self, policy: str, data: str = REAL) -> Finding:
        return self._estimate(self.streams(policy, data), data, policy, "f1").mean

    def gain(self, policy: str, data: str = REAL, delay: int = 0, since: str = "keep") -> Estimated:
        gains = self.streams(policy, data, delay) - self.streams(since, data)
        late = [f"{self.name('delay')} {delay}"] if delay else []
        return self._estimate(gains, data, policy, *late, "f1", self.against(since))

    def gain_when_forecast(self, policy: str) -> Estimated:
        """Over keeping, in the periods with a forecast. `random` is the random split's model."""
        rows = self.forecasts(policy, model=WELL_SET) if policy == "random" else self.periods(policy)
        first, second = (
            select(each, period=tuple(FORECAST)).groupby("dataset").f1.mean()
            for each in (rows, self.periods("keep"))
        )
        return self._estimate(first - second, REAL, policy, "f1", self.against("keep"))

    def price_of_delay(self, policy: str, data: str) -> Estimated:
        lost = self.streams(policy, data) - self.streams(policy, data, LATE)
        return self._estimate(lost, data, policy, self.say("lost to the delay", "遅れで失う分"))

    def gain_on(self, policy: str, dataset: str) -> float:
        return float((self.streams(policy, dataset) - self.streams("keep", dataset)).mean())

    def course(self, shift: str, column: str, policy: str = "keep") -> pd.Series:
        """The mean over seeds, period by period."""
        return self.periods(policy, shift).groupby("period")[column].mean()

    def last(self, shift: str, column: str, policy: str = "keep") -> Finding:
        return self.found(self.course(shift, column, policy)[LIVE[-1]], shift, column)

    def moved(self, shift: str, column: str) -> Estimated:
        """In the last period under the first threshold, against the same seed with no change."""
        first, second = (select(self.periods("keep", each), period=LIVE[-1]) for each in (shift, "steady"))
        return self._estimate(paired(first, second, column), shift, column, self.against("steady"))

    def sample_runs(self) -> pd.DataFrame:
        """What the sample prints, for `pooled`, `dated` and `actual`."""
        return self.printed(r"(\w+): F1 ([\d.]+)(?:, from (\S+) to (\S+))?", "f1", "low", "high")

    def example_figure(self, chart: Chart) -> None:
        for method in ("random", "replay"):
            months, look = self.example(method), self.series("expected", 1)
            panel = chart.panel(self.name(method), x=self.say("month", "月"), y="F1", height=220)
            panel.axes.fill_between(
                FORECAST, months.low, months.high, color=look.look.colour, alpha=0.2, linewidth=0
            )
            panel.line(FORECAST, months.expected, look, markers=False)
            panel.points(FORECAST, months.f1, self.series("delivered", 0))
            panel.ticks("x", FORECAST, count)
        chart.share("y")

    def held_figure(self, chart: Chart) -> None:
        for column in ("held", "width"):
            panel = chart.panel(self.name(column), height=300)
            means = {
                self.series(method, look): [self.forecast(method, column, dataset=each) for each in DATASETS]
                for method, look in _METHOD_LOOKS.items()
            }
            panel.rows([self.name(each) for each in DATASETS], means)
            if column == "held":
                panel.ticks("x", (0, 0.5, 1), pct)
                panel.reference(x=self.target)

    def policies_figure(self, chart: Chart) -> None:
        for data in (REAL, *SHIFTS[1:]):
            title = self.name(data) if data == REAL else self.label("synthetic", data)
            panel = chart.panel(
                title, x=self.say("gain in F1 over keeping", "据え置きとのF1の差"), height=200
            )
            gains = [self.gain(policy, data) for policy in _USABLE]
            panel.rows([self.name(policy) for policy in _USABLE], {self.series("gain", 0): gains})
            panel.reference(x=0)
        chart.share("x")

    def monitor_figure(self, chart: Chart) -> None:
        titles = {
            "flagged": self.say("seen without labels", "ラベルなしで見えるもの"),
            "f1": self.say("seen with labels", "ラベルがあれば見えるもの"),
        }
        for column, title in titles.items():
            panel = chart.panel(title, x=self.name("period"), y=self.name(column), height=230)
            for shift, look in _SHIFT_LOOKS.items():
                panel.line(LIVE, self.course(shift, column), self.series(shift, look))
            panel.ticks("x", LIVE, count)
            panel.axes.set_ylim(bottom=0)
            if column == "flagged":
                panel.ticks("y", (0, 0.1, 0.2), pct)

    def forecasts_table(self) -> Iterator[TableRow]:
        for method, model in product(METHODS, MODELS):
            held = self.forecasts(method, model=model).held
            yield self.cells(method=method, model=model) | {
                self.name("held"): out_of(held.sum(), held.size),
                self.name("met"): pct(self.forecast(method, "met", model=model), 0),
                **{
                    self.name(column): num(self.forecast(method, column, model=model))
                    for column in ("width", "expected", "delivered", "error")
                },
            }

    def history_table(self) -> Iterator[TableRow]:
        for _, each in self.forecasts("replay").groupby("history"):
            yield {
                self.name("history"): count(each.history.iloc[0]),
                self.name("held"): out_of(each.held.sum(), len(each)),
                self.name("width"): num(each.width.mean()),
            }

    def policies_table(self) -> Iterator[TableRow]:
        for data, policy in product((REAL, *SHIFTS), POLICIES):
            gain = self.gain(policy, data)
            yield self.cells(dataset=data, policy=policy) | {
                self.name("f1"): num(self.mean(policy, data)),
                self.name("gain"): interval(gain),
                **self.tally_of_all(gain),
            }

    def datasets_table(self) -> Iterator[TableRow]:
        for dataset in DATASETS:
            kept = {self.label("keep", "f1"): num(self.streams("keep", dataset).mean())}
            gains = {self.name(policy): signed(self.gain_on(policy, dataset)) for policy in _USABLE}
            yield self.cells(dataset=dataset) | kept | gains

    def late_table(self) -> Iterator[TableRow]:
        for data, policy in product((REAL, *SHIFTS), WITH_LABELS):
            yield self.cells(dataset=data, policy=policy) | {
                self.say("labels on time", "遅れなし"): interval(self.gain(policy, data)),
                self.say("labels late", "遅れあり"): interval(self.gain(policy, data, LATE)),
            }

    def sources_table(self) -> Iterator[TableRow]:
        for dataset in DATASETS:
            periods = self.periods("keep", dataset)
            positive, period, credit, dropped = (text.to(self.language) for text in ABOUT[dataset])
            yield self.cells(dataset=dataset) | {
                self.say("positive", "陽性"): positive,
                self.name("period"): period,
                self.say("positives a period", "1期間の陽性の件数"): count(periods.positives.mean()),
                self.label("prevalence", "min"): pct(periods.prevalence.min(), 1),
                self.label("prevalence", "max"): pct(periods.prevalence.max(), 1),
                self.say("dropped besides the dates", "日付のほかに除いた列"): dropped,
                self.say("source", "出典"): credit,
            }

    def _estimate(self, values: pd.Series, data: str, *keys: str) -> Estimated:
        if data == REAL:
            return self.estimated(bootstrap(unit_means(values, values.index.to_frame())), data, *keys)
        return self.estimated(estimate(values), data, *keys)
