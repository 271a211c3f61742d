"""The numbers, tables and figures of remedies, made alike for synthetic problems and for real sets."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import ClassVar

import numpy as np
import pandas as pd

from bench.presentation.chart import Chart
from bench.presentation.language import Text
from bench.presentation.names import capitalised
from bench.presentation.numbers import count, interval, num, out_of, pct
from bench.presentation.tables import TableRow
from bench.reporting.estimates import Estimate
from bench.reporting.report import select
from bench.studies.remedies.experiment import (
    APPLIED,
    ARMS,
    FOCUS,
    LEARNERS,
    RARE_SHARES,
    RESAMPLINGS,
    RIVALS,
    SHARES,
    SPLITS,
    WELL_SET,
)
from bench.studies.shared.findings import Estimated, Finding, highest
from bench.studies.shared.fits import REAL, DataKind
from bench.studies.shared.measured import Measured
from bench.studies.shared.names import SET_NAMES
from bench.studies.shared.real import RARE_BELOW
from bench.studies.shared.real_sets import SET_GROUPS
from bench.studies.shared.report import NO_VALUE, StudyReport

CASE = "flights-cancelled"
PAIRS = tuple(product(LEARNERS, APPLIED))
ALL_ROWS = "all-rows"
"""As a rule: 0.5, on a model that trained on the validation rows too."""
_RULES = {"f1": "tuned", "default": "at-half", "prevalence": "at-prevalence", ALL_ROWS: ALL_ROWS}
GROUPS = tuple(SET_GROUPS)
APART = ("rare", "mild")


class Exhibits(StudyReport):
    well_set, splits, rare_below, groups = WELL_SET, SPLITS, RARE_BELOW, SET_GROUPS
    fewest_rows = 50
    """A bin with fewer rows is too noisy to draw."""

    names: ClassVar = {
        **SET_NAMES,
        "at-half": Text("at 0.5", "0.5のまま"),
        "at-prevalence": Text("cut at the prevalence", "陽性率をしきい値に"),
        "f1_change": Text("change in tuned F1", "調整後のF1の変化"),
        "leak": Text("planned seeds", "当初のシード"),
        "recheck": Text("further seeds", "追加のシード"),
        "split-first": Text("split first", "分割が先"),
        "resample-first": Text("resample first", "リサンプリングが先"),
        "order": Text("order of steps", "処理の順序"),
        "bins": Text("bins of the reliability diagram", "信頼度曲線の区間の数"),
        "raw_mean": Text("mean score", "スコアの平均"),
        "raw_brier": Text("Brier score", "Brierスコア"),
        "raw_error": Text("calibration error", "較正誤差"),
        "sigmoid_brier": Text("Brier score, recalibrated", "較正後のBrierスコア"),
        "sigmoid_error": Text("calibration error, recalibrated", "較正後の較正誤差"),
        "train_rows": Text("training rows", "学習データの件数"),
        "train_positives": Text("training positives", "学習データの陽性"),
        "skipped": Text("runs skipped", "実行できなかった回数"),
    }

    def runs(self, data: DataKind, model: str, remedy: str, rule: str = "f1") -> pd.DataFrame:
        if not isinstance(data, str):
            return self.rows(minority_share=data, model=model, remedy=remedy, rule=rule)
        if rule == ALL_ROWS:
            return self.rows(ALL_ROWS, dataset=SET_GROUPS[data], model=model, remedy=remedy)
        return self.rows(REAL, dataset=SET_GROUPS[data], model=model, remedy=remedy, rule=rule)

    def measured(self, data: DataKind, model: str, remedy: str, column: str, rule: str = "f1") -> Measured:
        about = (self.data_name(data), model, remedy)
        return Measured(self, self.runs(data, model, remedy, rule), column, about, _RULES[rule])

    def mean(self, data: DataKind, model: str, remedy: str, column: str, rule: str = "f1") -> Finding:
        return self.measured(data, model, remedy, column, rule).mean

    def change(
        self, data: DataKind, model: str, remedy: str, column: str, rule: str = "f1", since: str | None = None
    ) -> Estimated:
        """The remedy under `rule` less no remedy under `since`, by default the same rule."""
        plain = self.measured(data, model, "none", column, since or rule)
        return (self.measured(data, model, remedy, column, rule) - plain).overall

    def tuning_lead(self, data: DataKind, model: str, remedy: str) -> Estimated:
        """F1 with a tuned threshold alone, less that of the remedy at 0.5, on the same labelled rows."""
        rival = self.measured(data, model, remedy, "f1", ALL_ROWS)
        return (self.measured(data, model, "none", "f1") - rival).overall

    def case(self, remedy: str = "none", rule: str = "f1") -> pd.Series:
        """The well-set model's means over the splits of the article's example."""
        runs = select(self.runs(REAL, WELL_SET, remedy, rule), dataset=CASE)
        return runs[["positives", "tp", "fp", "f1"]].mean()

    def ceiling(self, column: str, data: DataKind) -> Finding:
        """The largest mean gain that any remedy's interval leaves possible for the well-set model."""
        return highest(self.change(data, WELL_SET, remedy, column).high for remedy in APPLIED)

    def gains_by_split(self, sets: str, remedy: str) -> Measured:
        """What the remedy adds to the well-set model's tuned F1."""
        return self.measured(sets, WELL_SET, remedy, "f1") - self.measured(sets, WELL_SET, "none", "f1")

    def gains_by_dataset(self) -> list[Estimate]:
        """For every data set and remedy."""
        return [gain for remedy in APPLIED for gain in self.gains_by_split(REAL, remedy).each.values()]

    def size(self, data: DataKind, remedy: str) -> float:
        """The training set as a multiple of its size without a remedy, averaged over runs."""
        treated, plain = (self.runs(data, WELL_SET, each).train_rows.to_numpy() for each in (remedy, "none"))
        return float((treated / plain).mean())

    def diagram(self, model: str, remedy: str, scale: str) -> pd.DataFrame:
        """One reliability diagram over the test rows of all seeds."""
        bins = self.rows("reliability", model=model, remedy=remedy, scale=scale)
        rows = bins.groupby("bin").rows.sum()
        totals = bins[["predicted", "observed"]].mul(bins.rows, axis="index").groupby(bins.bin).sum()
        return totals.div(rows, axis="index")[rows >= self.fewest_rows]

    def on_noise(
        self, order: str, remedy: str, model: str, column: str = "roc_auc", table: str = "leak"
    ) -> Estimated:
        runs = self.rows(table, order=order, remedy=remedy, model=model)
        return Measured(self, runs, column, (order, remedy, model, table)).overall

    def recheck(self) -> Estimated:
        return self.on_noise("resample-first", "undersample", "lightgbm", table="recheck")

    def rare(self, share: float, remedy: str, model: str | tuple[str, ...] = LEARNERS) -> pd.DataFrame:
        return self.rows("rare", minority_share=share, remedy=remedy, model=model, rule="f1")

    def skipped(self, share: float, remedy: str) -> int:
        return int((self.rare(share, remedy).skipped != "").sum())

    def data_name(self, data: DataKind) -> str:
        if isinstance(data, str):
            return self.name(data)
        return self.say(f"synthetic {pct(data)}", f"合成データ{pct(data)}")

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
            panel = chart.panel(self.name(data), x=self.name("f1_change"), height=280)
            panel.rows([self.name(remedy) for remedy in APPLIED], changes)
            panel.reference(x=0)
        chart.share("x")

    def datasets_figure(self, chart: Chart) -> None:
        for data in APART:
            panel = chart.panel(self.name(data), x=self.name("f1_change"), height=220)
            for height, remedy in enumerate(APPLIED):
                means = self.gains_by_split(data, remedy).by_dataset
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
            yield about | {self.name("f1_change"): interval(change)} | self.tally(change)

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
