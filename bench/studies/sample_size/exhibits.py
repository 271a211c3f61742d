"""The tables and figures of sample-size."""

from collections.abc import Iterator, Sequence
from itertools import product

from bench.presentation.chart import Chart, Panel, Series
from bench.presentation.numbers import count, interval, num, pct, plain, signed
from bench.presentation.palette import OTHER_LOOKS
from bench.presentation.tables import TableRow
from bench.studies.sample_size.aggregates import COSTS, FEW, INTERVALS, MANY, SIZES, SOME, Aggregates
from bench.studies.sample_size.experiment import BALANCED, MODELS, RARE, SHARES, WELL_SET
from bench.studies.sample_size.measures import POSITIVES, REAL_POSITIVES, SHAPE_DRAWS
from bench.studies.shared.regret import GOALS, METHODS

_LOOKS = {"empirical": 2, "auto": 1, "default": 5, "formula": 3}
_REAL_SIZES = REAL_POSITIVES["mild"]


class Exhibits(Aggregates):
    def enough_table(self) -> Iterator[TableRow]:
        goals = {
            "f1": self.say("F1 within {} of the best", "F1が最良から{}以内").format(self.tolerance("f1")),
            **{
                goal: self.say(
                    "cost within {} of the least, a miss costing {}", "コストが最小から{}以内（コスト比{}）"
                ).format(pct(self.tolerance(goal)), GOALS[goal][1])
                for goal in COSTS
            },
        }
        for goal, words in goals.items():
            sizes = {self.name(rule): self._enough(rule, goal) for rule in METHODS}
            yield {self.say("goal", "目標"): words, **sizes}

    def regret_table(self) -> Iterator[TableRow]:
        for scores, positives in product(("models", "runs"), POSITIVES):
            row = self._size(positives, scores)
            for rule in METHODS:
                unlucky = self.unlucky(rule, positives, scores)
                row[self.label(rule, "mean")] = num(self.mean(rule, positives, scores), 4)
                row[self.label(rule, "unlucky")] = num(unlucky, 4)
            yield row

    def savings_table(self) -> Iterator[TableRow]:
        for scores in ("mild", "rare", "models", "runs"):
            for positives in (size for size in _REAL_SIZES if size in SIZES[scores]):
                yield {
                    **self._size(positives, scores),
                    **{self.name(rule): num(self.mean(rule, positives, scores)) for rule in METHODS},
                    self.say("F1 saved by auto", "autoで得するF1"): interval(self.saved(positives, scores)),
                    self.say("ratio", "比"): num(self.ratio(positives, scores).mean, 2),
                }

    def ratios_table(self) -> Iterator[TableRow]:
        for scores in ("runs", "mild"):
            for positives in SIZES[scores]:
                ratios = {
                    self.name(each): self.ratio(positives, scores, objective=each) for each in SHAPE_DRAWS
                }
                against = self.say("F1, against scikit-learn", "F1（scikit-learn比）")
                ratios[against] = self.ratio(positives, scores, "sklearn")
                cells = {header: interval(ratio, 2, num) for header, ratio in ratios.items()}
                yield self._size(positives, scores) | cells

    def models_table(self) -> Iterator[TableRow]:
        for scores, model in product(REAL_POSITIVES, MODELS):
            row = self.cells(scores=scores, model=model)
            for rule in (*METHODS, "default"):
                row[self.name(rule)] = num(self.mean(rule, SOME, scores, model=model))
            yield row | {self.name("saved"): interval(self.saved(SOME, scores, model=model))}

    def defeats_table(self) -> Iterator[TableRow]:
        for (shape, objective, positives), extra in self.defeats().items():
            usual = self.mean("empirical", positives, objective=objective, shape=shape)
            yield {
                **self.cells(shape=shape, objective=objective),
                **self._size(positives),
                self.label("regret", "empirical"): num(usual, 4),
                self.say("auto's extra regret", "autoでの増加"): interval(extra, 4),
            }

    def default_table(self) -> Iterator[TableRow]:
        for share, model in product(SHARES, MODELS):
            levels = {"minority_share": share, "model": model}
            regret = self.mean("default", FEW, "models", **levels)
            gains = {rule: self.gain(rule, FEW, "models", **levels) for rule in METHODS}
            yield {
                self.name("prevalence"): pct(share),
                **self.cells(model=model),
                self.say("regret of 0.5", "0.5のリグレット"): num(regret),
                **{self.label("gain", rule): interval(gain) for rule, gain in gains.items()},
            }

    def costs_table(self) -> Iterator[TableRow]:
        for goal, scores in product(COSTS, ("models", "mild", "rare")):
            for positives in (size for size in _REAL_SIZES if size in SIZES[scores]):
                row = {self.name("miss_cost"): count(GOALS[goal][1]), **self._size(positives, scores)}
                for rule in ("default", "formula", *METHODS):
                    row[self.name(rule)] = pct(self.extra(rule, positives, scores, goal), 1)
                saving = self.saving_on_formula(positives, scores, goal)
                yield row | {self.name("saving_on_formula"): interval(saving, 1, pct)}

    def optimism_table(self) -> Iterator[TableRow]:
        for positives in POSITIVES:
            row = self._size(positives)
            for rule in METHODS:
                row[self.name(rule)] = signed(self.mean(f"{rule}_optimism", positives))
                row[self.label(rule, "corrected")] = signed(self.mean(f"{rule}_corrected", positives))
            yield row

    def coverage_table(self) -> Iterator[TableRow]:
        coverage = self.coverage("positives")
        for positives in POSITIVES:
            yield {
                **self._size(positives),
                **{self.name(each): pct(coverage[each][positives], 1) for each in INTERVALS},
                self.name("metric_width"): num(self.mean("metric_width", positives)),
            }

    def margins_table(self) -> Iterator[TableRow]:
        for positives in POSITIVES[2:]:
            row = self._size(positives)
            for rule in ("usual", "safe"):
                broken = self.floor_rate("broken", "recall", rule, positives, "model-floors")
                row[self.label(rule, "broken")] = pct(broken, 0)
                row[self.label(rule, "precision")] = num(self.precision_left(rule, positives), 2)
            yield row

    def floors_table(self) -> Iterator[TableRow]:
        for floor, positives in product(("recall", "precision"), POSITIVES):
            rates = {
                self.label(rule, column): pct(self.floor_rate(column, floor, rule, positives), 1)
                for rule, column in (("usual", "broken"), ("safe", "offered"), ("safe", "broken"))
            }
            yield {**self.cells(floor=floor), **self._size(positives), **rates}

    def example_figure(self, chart: Chart) -> None:
        panel = chart.panel(x=self.name("threshold"), y=self.name("f1"))
        sample = Series(self.say("a validation sample", "検証データ"), OTHER_LOOKS[4])
        for _, curve in self.rows("example", rule="grid").groupby("draw"):
            panel.line(curve.threshold, curve.f1, sample, markers=False, linewidth=1)
        fresh = Series(self.say("fresh rows", "新しいデータ"), OTHER_LOOKS[0])
        panel.line(curve.threshold, curve.fresh_f1, fresh, markers=False)
        peaks = self.rows("example", rule="empirical")
        panel.points(peaks.threshold, peaks.f1, self.series("empirical", _LOOKS["empirical"]))

    def regret_figure(self, chart: Chart) -> None:
        for scores in ("models", "mild"):
            panel, sizes = self._regret_panel(chart, self.name(scores)), SIZES[scores]
            for rule in METHODS:
                means = [self.mean(rule, positives, scores) for positives in sizes]
                panel.line(sizes, means, self.series(rule, _LOOKS[rule]))
            panel.reference(y=self.tolerance("f1"))
        chart.share("x")
        chart.share("y")

    def default_figure(self, chart: Chart) -> None:
        for share in (RARE, BALANCED):
            panel = self._regret_panel(chart, self.say(f"{pct(share)} positives", f"陽性率{pct(share)}"))
            for rule in ("default", *METHODS):
                means = [self.mean(rule, size, "models", minority_share=share) for size in POSITIVES]
                self._line(panel, rule, means)
        chart.share("y")

    def costs_figure(self, chart: Chart) -> None:
        for model in WELL_SET:
            panel = chart.panel(self.name(model), x=self.name("positives"), y=self.name("extra"), height=230)
            for rule in ("default", "formula", *METHODS):
                self._line(panel, rule, [self.extra(rule, size, "models", model=model) for size in POSITIVES])
            panel.ticks("x", POSITIVES, count, log=True)
            panel.ticks("y", (0.01, 0.03, 0.1, 0.3), pct, log=True)
        chart.share("y")

    def conditions_figure(self, chart: Chart) -> None:
        looks = dict(zip((FEW, SOME, MANY), (OTHER_LOOKS[0], *OTHER_LOOKS[3:]), strict=False))
        for scores, sizes in (("runs", (FEW, SOME, MANY)), ("real", (FEW, SOME))):
            levels = self.ratios(SOME, scores).sort_values().index
            values = {
                Series(self.positives(size), looks[size]): self.ratios(size, scores)[levels].tolist()
                for size in sizes
            }
            panel = chart.panel(self.name(scores), x=self.name("ratio"), height=440)
            panel.rows([self.name(level) for level in levels], values)
            panel.reference(x=1)
            panel.axes.set_xlim(left=0)
        chart.share("x")

    def _regret_panel(self, chart: Chart, title: str) -> Panel:
        y = self.say("F1 lost (mean regret)", "失うF1（平均リグレット）")
        panel = chart.panel(title, x=self.name("positives"), y=y, height=230)
        panel.ticks("x", POSITIVES, count, log=True)
        panel.ticks("y", (0.001, 0.01, 0.1), plain, log=True)
        return panel

    def _line(self, panel: Panel, rule: str, means: Sequence[float]) -> None:
        panel.line(POSITIVES, means, self.series(rule, _LOOKS[rule]), markers=rule in METHODS)

    def _size(self, positives: int, scores: str | None = None) -> dict[str, str]:
        return {
            **(self.cells(scores=scores) if scores else {}),
            self.say("positives", "陽性数"): count(positives),
        }

    def _enough(self, rule: str, goal: str) -> str:
        size = self.enough(rule, goal)
        return count(size) if size else self.say("not reached", "届かず")
