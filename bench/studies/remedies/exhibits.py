"""The tables and figures of remedies."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from bench.presentation.chart import Chart
from bench.presentation.names import capitalised
from bench.presentation.numbers import count, interval, num, out_of
from bench.presentation.tables import TableRow
from bench.studies.remedies.aggregates import ALL_ROWS, PAIRS, Aggregates
from bench.studies.remedies.experiment import (
    APPLIED,
    ARMS,
    FOCUS,
    LEARNERS,
    RARE_SHARES,
    RESAMPLINGS,
    RIVALS,
    SHARES,
    WELL_SET,
)
from bench.studies.shared.fits import REAL, DataKind
from bench.studies.shared.real_sets import SET_GROUPS
from bench.studies.shared.report import NO_VALUE

GROUPS = tuple(SET_GROUPS)
APART = ("rare", "mild")


class Exhibits(Aggregates):
    def f1_figure(self, chart: Chart) -> None:
        rules, arms = {ALL_ROWS: self.series("at-half", 0), "f1": self.series("tuned", 2)}, RIVALS[WELL_SET]
        for data in APART:
            panel = chart.panel(self.name(data), x=self.say("test F1", "テストデータでのF1"), height=190)
            means = {
                series: [self.mean(data, WELL_SET, remedy, "f1", rule) for remedy in arms]
                for rule, series in rules.items()
            }
            panel.rows([self.name(remedy) for remedy in arms], means)
            panel.reference(x=self.mean(data, WELL_SET, "none", "f1"))
        chart.share("x")

    def tuned_figure(self, chart: Chart) -> None:
        for data in APART:
            changes = {
                self.series(model): [self.change(data, model, remedy, "f1") for remedy in APPLIED]
                for model in LEARNERS
            }
            panel = chart.panel(self.name(data), x=self._change_in_f1(), height=280)
            panel.rows([self.name(remedy) for remedy in APPLIED], changes)
            panel.reference(x=0)
        chart.share("x")

    def datasets_figure(self, chart: Chart) -> None:
        for data in APART:
            panel = chart.panel(self.name(data), x=self._change_in_f1(), height=220)
            for height, remedy in enumerate(APPLIED):
                means = self.gains_by_split(data, remedy).groupby("dataset").mean()
                spread = np.linspace(-0.25, 0.25, len(means))
                panel.points(means, height + spread, self.series(WELL_SET), markersize=3.5, alpha=0.75)
            panel.axes.set_yticks(range(len(APPLIED)), [capitalised(self.name(remedy)) for remedy in APPLIED])
            panel.axes.invert_yaxis()
            panel.reference(x=0)
        chart.share("x")

    def reliability_figure(self, chart: Chart) -> None:
        scales = {"raw": self.say("as trained", "較正前"), "sigmoid": self.say("recalibrated", "較正後")}
        for scale, title in scales.items():
            panel = chart.panel(title, x=self.name("mean_score"), y=self.name("observed"), height=280)
            for look, remedy in enumerate(ARMS):
                diagram = self.diagram(WELL_SET, remedy, scale)
                panel.line(diagram.predicted, diagram.observed, self.series(remedy, look), markersize=4)
            panel.reference(diagonal=True)
            panel.axes.set(xlim=(0, 1), ylim=(0, 1))

    def case_table(self) -> Iterator[TableRow]:
        for remedy, rule in (*product(RIVALS[WELL_SET], [ALL_ROWS]), ("none", "f1")):
            means = self.case(remedy, rule)
            yield self.cells(remedy=remedy, threshold="tuned" if rule == "f1" else "at-half") | {
                self.name("tp"): count(means.tp),
                self.name("fp"): count(means.fp),
                self.name("f1"): num(means.f1),
            }

    def fair_table(self) -> Iterator[TableRow]:
        for data, model in product(GROUPS, LEARNERS):
            for remedy in RIVALS[model]:
                lead = self.tuning_lead(data, model, remedy)
                yield self._about_row(data, model, remedy) | {
                    self.label("f1", ALL_ROWS): num(self.mean(data, model, remedy, "f1", ALL_ROWS)),
                    self.label("tuned_f1", "none"): num(self.mean(data, model, "none", "f1")),
                    self.say("lead of tuning", "調整との差"): interval(lead),
                    **self.tally(lead),
                }

    def decisions_table(self, kinds: Sequence[DataKind] = GROUPS) -> Iterator[TableRow]:
        rules = {"default": self.say("{} at 0.5", "{}（0.5）"), "f1": self.say("{}, tuned", "{}（調整後）")}
        for cell in product(kinds, LEARNERS, ARMS):
            yield self._about_row(*cell) | {
                header.format(self.name(column)): num(self.mean(*cell, column, rule))
                for rule, header in rules.items()
                for column in ("recall", "precision", "f1")
            }

    def decisions_synthetic_table(self) -> Iterator[TableRow]:
        return self.decisions_table([FOCUS])

    def tuned_table(self, kinds: Sequence[DataKind] = GROUPS) -> Iterator[TableRow]:
        for data, (model, remedy) in product(kinds, PAIRS):
            change = self.change(data, model, remedy, "f1")
            about = self._about_row(data, model, remedy)
            yield about | {self._change_in_f1(): interval(change)} | self.tally(change)

    def tuned_synthetic_table(self) -> Iterator[TableRow]:
        return self.tuned_table(SHARES)

    def ranking_table(self, kinds: Sequence[DataKind] = GROUPS) -> Iterator[TableRow]:
        for cell in product(kinds, LEARNERS, ARMS):
            row = self._about_row(*cell)
            for column in ("average_precision", "roc_auc"):
                name = self.name(column)
                row[name] = num(self.mean(*cell, column))
                row[self.say(f"change in {name}", f"{name}の変化")] = (
                    NO_VALUE if "none" in cell else interval(self.change(*cell, column))
                )
            yield row

    def ranking_synthetic_table(self) -> Iterator[TableRow]:
        return self.ranking_table([FOCUS])

    def calibration_table(self, kinds: Sequence[DataKind] = GROUPS) -> Iterator[TableRow]:
        columns = ("prevalence", "raw_mean", "raw_error", "raw_brier", "sigmoid_error", "sigmoid_brier")
        for cell in product(kinds, LEARNERS, ARMS):
            yield self._about_row(*cell) | {
                self.name(column): num(self.mean(*cell, column), 4) for column in columns
            }

    def calibration_synthetic_table(self) -> Iterator[TableRow]:
        return self.calibration_table([FOCUS])

    def size_table(self) -> Iterator[TableRow]:
        kinds: tuple[DataKind, ...] = (REAL, *APART, *SHARES)
        for remedy in ARMS:
            yield self.cells(remedy=remedy) | {
                self.data_name(each): count(self.mean(each, WELL_SET, remedy, "train_rows")) for each in kinds
            }

    def leak_table(self) -> Iterator[TableRow]:
        for model, remedy in product(LEARNERS, RESAMPLINGS):
            yield self.cells(model=model, remedy=remedy) | {
                self.say("{}, {}", "{}（{}）").format(self.name(column), self.name(order)): num(
                    self.on_noise(order, remedy, model, column).mean
                )
                for column in ("roc_auc", "f1")
                for order in self.levels("order", "leak")
            }

    def rare_table(self) -> Iterator[TableRow]:
        for share, remedy in product(RARE_SHARES, ARMS):
            runs, skipped = self.rare(share, remedy), self.skipped(share, remedy)
            yield {
                self.name("train_positives"): count(self.rare(share, "none").train_positives.mean()),
                **self.cells(remedy=remedy),
                self.name("skipped"): out_of(skipped, len(runs)),
            } | {
                self.say("ROC-AUC, {}", "ROC-AUC（{}）").format(self.name(model)): (
                    NO_VALUE if skipped else num(self.rare(share, remedy, model).roc_auc.mean())
                )
                for model in LEARNERS
            }

    def _about_row(self, data: DataKind, model: str, remedy: str) -> dict[str, str]:
        return self.cells(data=self.data_name(data), model=model, remedy=remedy)

    def _change_in_f1(self) -> str:
        return self.say("change in tuned F1", "調整後のF1の変化")
