"""The tables and figures of costs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from bench.decision import cost_threshold
from bench.presentation.chart import Chart, Panel, Series
from bench.presentation.language import Text
from bench.presentation.numbers import count, interval, num, out_of, pct, plain
from bench.presentation.palette import OTHER_LOOKS
from bench.presentation.tables import TableRow
from bench.studies.costs.aggregates import CASES, FOCUS_RATIO, GROUPS, Aggregates
from bench.studies.costs.experiment import FOCUS, MODELS, SHARES, WELL_SET
from bench.studies.costs.measures import MISS_COSTS, PRODUCTION
from bench.studies.shared.fits import REAL, DataKind

CALIBRATIONS = {
    "raw": Text("raw scores", "較正なし"),
    "sigmoid": Text("sigmoid", "シグモイド"),
    "isotonic": Text("isotonic", "Isotonic"),
}
RULES = ("default-all", "raw-all", "sigmoid", "tuned")
"""Each has the same labelled rows: the first two train on those that the others keep for validation."""
ONE_MODEL_RULES = ("default", *CALIBRATIONS, "tuned")
BILLED_RULES = ("trivial", "default-all", "raw-all")
CORRECTIONS = ("kept", "known", "estimated")
_LOOKS = {"default-all": 0, "raw-all": 2, "raw": 2, "sigmoid": 1, "isotonic": 4, "tuned": 3}
_FEWEST_ROWS_DRAWN = 1_000
_LOWEST_SCORE_DRAWN = 1e-4


class Exhibits(Aggregates):
    def costs_table(self) -> Iterator[TableRow]:
        for model, ratio in product(MODELS, MISS_COSTS):
            rules = ("default-all", "raw-all", "raw", "sigmoid", "isotonic", "tuned", "hindsight")
            yield self._condition(model, ratio) | self._means(model, ratio, FOCUS, rules)

    def shares_table(self) -> Iterator[TableRow]:
        for model, share in product(MODELS, SHARES):
            condition = {**self.cells(model=model), self.name("minority_share"): pct(share)}
            yield condition | self._means(model, FOCUS_RATIO, share, ONE_MODEL_RULES)

    def against_tuning_table(self) -> Iterator[TableRow]:
        for model, ratio in product(MODELS, MISS_COSTS):
            yield self._condition(model, ratio) | self._against_tuning(model, ratio, FOCUS)

    def real_against_tuning_table(self) -> Iterator[TableRow]:
        for group, model, ratio in product(GROUPS, MODELS, MISS_COSTS):
            condition = self.cells(data=group) | self._condition(model, ratio)
            yield condition | self._against_tuning(model, ratio, group)

    def groups_table(self) -> Iterator[TableRow]:
        cases = count(CASES)
        unaided = self.say(f"cost with no model, {cases} cases", f"一律判定のコスト（{cases}件あたり）")
        for group, model in product((*GROUPS, "under-10", "from-10", REAL), MODELS):
            yield self.cells(data=group, model=model) | {
                unaided: count(self.bill(model, "trivial", data=group)),
                **self._means(model, FOCUS_RATIO, group, RULES),
            }

    def datasets_table(self) -> Iterator[TableRow]:
        costs = {model: self.costs(model, FOCUS_RATIO, REAL) for model in MODELS}
        for dataset, model in product(self.datasets(), MODELS):
            yield {
                **self.cells(dataset=dataset, model=model),
                self.name("prevalence"): pct(self.prevalences[dataset], 1),
                **{self.name(rule): num(costs[model][rule][dataset]) for rule in RULES},
            }

    def quality_table(self) -> Iterator[TableRow]:
        for model, (calibration, name) in product(MODELS, CALIBRATIONS.items()):
            runs = self.quality(model, calibration)
            yield {
                **self.cells(model=model),
                self.name("calibration"): name.to(self.language),
                self.name("brier_score"): num(runs.brier_score.mean(), 4),
                self.name("calibration_error"): num(runs.calibration_error.mean()),
                **{self.name(each): count(runs[each].mean()) for each in ("low_expected", "low_positives")},
            }

    def causes_table(self) -> Iterator[TableRow]:
        production = PRODUCTION["mix"][-1]
        for cause, model in product(PRODUCTION, MODELS):
            costs = {rule: self.shifted(model, rule, production, cause).mean for rule in CORRECTIONS}
            yield {
                self.say("what changes", "変化の原因"): self.name(cause),
                **self.cells(model=model),
                **{self.name(rule): num(cost) for rule, cost in costs.items()},
                self.name("estimate"): pct(self.estimated_prevalence(model, production, cause).mean, 1),
            }

    def bill_figure(self, chart: Chart) -> None:
        """A bar a rule, as long as its bill and parted into the two errors."""
        axes = chart.panel(height=200).axes
        formula = num(cost_threshold(FOCUS_RATIO))
        titles = (
            self.say("No model: review everything", "モデルなし（全件を確認）"),
            self.say("Threshold 0.5", "しきい値0.5"),
            self.say(f"Threshold {formula}, from the costs", f"しきい値{formula}（コストから計算）"),
        )
        parts = {"fn": (FOCUS_RATIO, self.series("fn", 3)), "fp": (1, self.series("fp", 4))}
        for place, (rule, title) in enumerate(zip(BILLED_RULES, titles, strict=True)):
            errors, left = self.errors(rule), 0.0
            for error, (price, series) in parts.items():
                width = errors[error] * price
                axes.barh(place, width, 0.4, left, color=series.look.colour)
                left += width
            axes.text(0, place - 0.26, title, va="bottom")
            axes.annotate(
                self.money(left), (left, place), (5, 0), textcoords="offset points", va="center", size=14
            )
        for _, series in parts.values():
            chart.legend[Series(series.label, replace(series.look, marker="s"))] = {"marker"}
        axes.set(xlim=(0, axes.get_xlim()[1] * 1.22), ylim=(len(titles) - 0.7, -0.6))
        axes.set_axis_off()

    def harm_figure(self, chart: Chart) -> None:
        x = self.say("prevalence of the data set", "データセットの陽性率")
        panel = chart.panel(x=x, y=self.name("relative_cost"), height=290)
        costs = self.costs(WELL_SET, FOCUS_RATIO, REAL).loc[self.prevalences.index]
        for rule in ("default-all", "raw-all"):
            panel.points(self.prevalences, costs[rule], self.series(rule, _LOOKS[rule]), markersize=5)
        panel.reference(y=1)
        panel.ticks("x", (0.005, 0.01, 0.025, 0.05, 0.1, 0.25), pct, log=True)
        panel.ticks("y", (0.1, 0.2, 0.5, 1, 2, 5), log=True)

    def theory_figure(self, chart: Chart) -> None:
        best = self.say("best threshold", "最良のしきい値")
        costs = chart.panel(self.say("least cost", "コスト最小"), x=self.name("miss_cost"), y=best)
        f1 = chart.panel(self.say("best F1", "F1最大"), x=self.say("best F1", "F1の最大値"), y=best)
        theory = Series(self.say("theory", "理論値"), OTHER_LOOKS[0])
        ratios = np.geomspace(MISS_COSTS[0], MISS_COSTS[-1], 30)
        costs.line(ratios, [cost_threshold(ratio) for ratio in ratios], theory, markers=False, linewidth=1)
        f1.line([0, 0.8], [0, 0.4], theory, markers=False, linewidth=1)
        for scores, look in (("calibrated", 1), ("overconfident", 2)):
            by_ratio, by_shape = self.simulated(scores), self.simulated_f1(scores)
            costs.points(by_ratio.miss_cost, by_ratio.best_threshold, self.series(scores, look))
            f1.points(by_shape.best_f1, by_shape.best_threshold, self.series(scores, look))
        costs.ticks("x", MISS_COSTS, log=True)
        costs.ticks("y", (0.0001, 0.001, 0.01, 0.1, 0.5), log=True)

    def costs_figure(self, chart: Chart) -> None:
        for model in MODELS:
            self._costs_by_ratio(chart, self.name(model), model, FOCUS)
        chart.share("y")

    def real_figure(self, chart: Chart) -> None:
        for group in GROUPS:
            self._costs_by_ratio(chart, self.name(group), WELL_SET, group)
        chart.share("y")

    def reliability_figure(self, chart: Chart) -> None:
        for model in MODELS:
            panel = self._reliability(chart, model)
            panel.reference(diagonal=True)
            panel.axes.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))

    def low_scores_figure(self, chart: Chart) -> None:
        for model in MODELS:
            panel = self._reliability(chart, model, lowest=_LOWEST_SCORE_DRAWN)
            panel.axes.axvspan(
                cost_threshold(MISS_COSTS[-1]), cost_threshold(MISS_COSTS[0]), color="grey", alpha=0.15, lw=0
            )
            for axis in "xy":
                panel.ticks(axis, (0.001, 0.01, 0.1, 1), log=True)
            panel.axes.set(xlim=(_LOWEST_SCORE_DRAWN, 1.2), ylim=(0.001, 1.2))
            panel.reference(diagonal=True)

    def shift_figure(self, chart: Chart) -> None:
        levels = PRODUCTION["classes"]
        for model in MODELS:
            x = self.say("prevalence in production", "本番の陽性率")
            panel = chart.panel(self.name(model), x=x, y=self.name("relative_cost"))
            for rule, look in zip(CORRECTIONS, (0, 1, 3), strict=True):
                costs = [self.shifted(model, rule, production) for production in levels]
                panel.estimates(levels, costs, self.series(rule, look))
            panel.reference(y=1)
            panel.ticks("x", levels, pct, log=True)
            panel.axes.set_ylim(bottom=0)
        chart.share("y")

    def _costs_by_ratio(self, chart: Chart, title: str, model: str, data: DataKind) -> None:
        panel = chart.panel(title, x=self.name("miss_cost"), y=self.name("relative_cost"), height=280)
        for rule in RULES:
            costs = [self.cost(model, rule, ratio, data).mean for ratio in MISS_COSTS]
            panel.line(MISS_COSTS, costs, self.series(rule, _LOOKS[rule]))
        panel.reference(y=1)
        panel.ticks("x", MISS_COSTS, log=True)
        panel.ticks("y", (0.5, 1, 2, 5), log=True)

    def _reliability(self, chart: Chart, model: str, lowest: float = 0) -> Panel:
        x, y = self.name("mean_score"), self.name("observed")
        panel = chart.panel(self.name(model), x=x, y=y, height=300)
        for calibration, name in CALIBRATIONS.items():
            bins = self.reliability(model, calibration)
            bins = bins[(bins.rows >= _FEWEST_ROWS_DRAWN) & (bins.predicted >= lowest)]
            series = Series(name.to(self.language), OTHER_LOOKS[_LOOKS[calibration]])
            panel.line(bins.predicted, bins.observed, series, markersize=5)
        return panel

    def _against_tuning(self, model: str, ratio: int, data: DataKind) -> dict[str, str]:
        cells: dict[str, str] = {}
        for rule, name in (("raw-all", CALIBRATIONS["raw"]), ("sigmoid", CALIBRATIONS["sigmoid"])):
            excess, scores = self.cost(model, rule, ratio, data, less="tuned"), name.to(self.language)
            cells[self.label(self.say("extra cost", "調整との差"), scores)] = interval(excess)
            cells[self.label("wins", scores)] = out_of(excess.losses, excess.runs)
        return cells

    def _condition(self, model: str, ratio: int) -> dict[str, str]:
        return {**self.cells(model=model), self.name("miss_cost"): plain(ratio)}

    def _means(self, model: str, ratio: int, data: DataKind, rules: tuple[str, ...]) -> dict[str, str]:
        return {self.name(rule): num(self.cost(model, rule, ratio, data).mean) for rule in rules}
