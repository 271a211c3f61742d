"""The tables and figures of cross-validation."""

from collections.abc import Iterator
from itertools import product

from bench.presentation.chart import Chart
from bench.presentation.numbers import count, interval, num, out_of, pct
from bench.presentation.tables import TableRow
from bench.studies.cross_validation.aggregates import CONDITIONS, OURS, WAYS, Aggregates
from bench.studies.cross_validation.experiment import GROUPED, MILD, RARE, SOME, WELL_SET
from bench.studies.cross_validation.names import NAMES
from bench.studies.shared.real_credits import CREDITS

FOLDINGS = ("by-row", "by-group")
TIMED = ("default", "sklearn", OURS)
_MAIN_WAYS = tuple(way for way in WAYS if way not in ("holdout-refit", "holdout-auto"))
_LOOKS = {OURS: 0, "sklearn": 2, "holdout": 3, "training": 4, "fresh": 0, "promised": 2}


class Exhibits(Aggregates):
    names = NAMES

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
        means = {
            self.series(name, _LOOKS[name]): [self.mean(way, column) for way in ways]
            for name, column in (("fresh", "f1"), ("promised", "promised"))
        }
        panel.rows([self.name(way) for way in ways], means)

    def groups_figure(self, chart: Chart) -> None:
        for folding in FOLDINGS:
            panel = chart.panel(self.name(folding), x="F1", height=180)
            means = {
                self.series(name, _LOOKS[name]): [
                    self.grouped(each, folding)[column].mean() for each in GROUPED
                ]
                for name, column in (("fresh", "f1"), ("promised", "promised"))
            }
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
                self.name("optimism"): interval(self.estimated(way, "optimism")),
                self.name("error"): num(self.mean(way, "error")),
            }

    def intervals_table(self) -> Iterator[TableRow]:
        for data, positives in CONDITIONS:
            covered = self.runs(OURS, data, positives).covered
            yield self._condition(data, positives) | {
                self.name("optimism"): interval(self.estimated(OURS, "optimism", data, positives)),
                self.name("covered"): out_of(covered.sum(), covered.count()),
                self.name("width"): num(self.mean(OURS, "width", data, positives), 2),
            }

    def refit_table(self) -> Iterator[TableRow]:
        for data, positives in CONDITIONS:
            changes = {
                self.label(name, "change"): interval(self.lead("no-refit", data, positives, column=column))
                for name, column in (("fresh", "f1"), ("own_regret", "own_regret"))
            }
            yield self._condition(data, positives) | changes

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
