"""The tables and figures of drift."""

from collections.abc import Iterator
from itertools import product

from bench.presentation.chart import Chart
from bench.presentation.numbers import count, interval, num, out_of, pct, signed
from bench.presentation.tables import TableRow
from bench.studies.drift.aggregates import METHODS, POLICIES, REAL, WITH_LABELS, WITHOUT_LABELS, Aggregates
from bench.studies.drift.experiment import DATASETS, MODELS, SHIFTS
from bench.studies.drift.measures import FORECAST, LATE, LIVE
from bench.studies.drift.names import ABOUT, NAMES

_METHOD_LOOKS = {"random": 2, "ordered": 3, "replay": 1}
_SHIFT_LOOKS = {"steady": 5, "prevalence": 1, "inputs": 2, "relation": 3}
_USABLE = (*WITHOUT_LABELS, *WITH_LABELS)


class Exhibits(Aggregates):
    names = NAMES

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
