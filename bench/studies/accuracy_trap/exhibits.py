"""The numbers, tables and figures of accuracy-trap."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bench.presentation.chart import Chart
from bench.presentation.names import capitalised
from bench.presentation.numbers import bounds, count, interval, metric, noted, num, out_of, pct, signed
from bench.presentation.tables import TableRow
from bench.reporting.estimates import Estimate, estimate
from bench.reporting.report import paired
from bench.studies.accuracy_trap.experiment import MODELS, SHARES
from bench.studies.shared.protocol import SEEDS
from bench.studies.shared.report import StudyReport

RAREST = SHARES[0]
EXAMPLE_SEED = SEEDS[0]
TRAINED = tuple(model for model in MODELS if model != "dummy")
METRICS = ("accuracy", "balanced_accuracy", "recall", "precision", "f1", "average_precision", "roc_auc")
RANKING_METRICS = ("average_precision", "roc_auc", "recall", "balanced_accuracy")


class Exhibits(StudyReport):
    def runs(self, model: str, share: float = RAREST) -> pd.DataFrame:
        return self.rows(model=model, minority_share=share)

    def lead(self, column: str, share: float = RAREST, over: str = "dummy") -> Estimate:
        """LightGBM's, seed by seed."""
        return estimate(paired(self.runs("lightgbm", share), self.runs(over, share), column))

    def least_lead(self, column: str) -> float:
        return min(self.lead(column, share).least for share in SHARES)

    def example(self, model: str) -> pd.Series:
        return self.rows(model=model, minority_share=RAREST, seed=EXAMPLE_SEED).iloc[0]

    def empty_handed(self) -> pd.DataFrame:
        """The runs in which logistic regression found no positive."""
        return self.runs("logistic").query("tp == 0")

    def spread_across_splits(self) -> float:
        """The standard deviation of recall within one data set, pooled over data sets."""
        return float(np.sqrt(self.rows("splits").groupby("seed").recall.var().mean()))

    def metrics_table(self) -> Iterator[TableRow]:
        for share in SHARES:
            for model in MODELS:
                runs = self.runs(model, share)
                means: dict[str, str] = {self.name(each): metric(each, runs[each].mean()) for each in METRICS}
                if undefined := (runs.flagged == 0).sum():
                    note = self.say("undefined", "未定義")
                    means[self.name("precision")] = noted(
                        num(runs.precision.mean()), f"{note} {out_of(undefined, len(runs))}"
                    )
                yield {self.name("share"): pct(share), **self.cells(model=model), **means}

    def lead_table(self) -> Iterator[TableRow]:
        for share in SHARES:
            yield {
                self.name("minority_share"): pct(share),
                self.say("lead in accuracy", "正解率の差"): interval(self.lead("accuracy", share), 4),
                self.say("lead in PR-AUC", "PR-AUCの差"): interval(self.lead("average_precision", share)),
            }

    def order_table(self) -> Iterator[TableRow]:
        for column in (*RANKING_METRICS, "tp"):
            lead, digits = self.lead(column, over="logistic"), 1 if column == "tp" else 3
            differences = paired(self.runs("lightgbm"), self.runs("logistic"), column)
            yield {
                **self.cells(metric=column),
                self.say("mean difference", "差の平均"): interval(lead, digits),
                self.name("std"): num(differences.std(), digits),
                self.name("range"): bounds(lead.least, lead.most, 0 if column == "tp" else 3, signed),
                **self.tally(lead),
            }

    def splits_table(self) -> Iterator[TableRow]:
        for seed, recall in self.rows("splits").groupby("seed").recall:
            yield {
                self.name("seed"): str(seed),
                self.say("mean recall", "再現率の平均"): num(recall.mean()),
                self.name("std"): num(recall.std()),
                self.name("range"): bounds(recall.min(), recall.max()),
            }

    def found_figure(self, chart: Chart) -> None:
        """A dot for each positive of the example's test set, under each model's accuracy."""
        axes = chart.panel(height=78 * len(MODELS)).axes
        for place, model in enumerate(MODELS):
            run, colour, top = self.example(model), self.series(model).look.colour, place * 5.4
            accuracy, found, positives = pct(run.accuracy, 1), count(run.tp), count(run.positives)
            result = self.say(
                f"Accuracy {accuracy}. Found {found} of {positives}",
                f"正解率{accuracy}、{positives}件中{found}件を発見",
            )
            axes.text(-0.4, top, capitalised(self.name(model)), va="center", size=14)
            axes.text(-0.4, top + 1.15, result, va="center")
            dots = np.arange(run.positives)
            faces = [colour if dot < run.tp else "none" for dot in dots]
            axes.scatter(dots // 2, top + 2.4 + 0.9 * (dots % 2), 62, facecolors=faces, edgecolors=colour)
        axes.set_ylim(top + 4, -0.7)
        axes.margins(x=0.02)
        axes.set_axis_off()

    def lead_figure(self, chart: Chart) -> None:
        for column in ("accuracy", "average_precision"):
            panel = chart.panel(
                self.name(column),
                x=self.name("minority_share"),
                y=self.name("lead"),
            )
            panel.estimates(SHARES, [self.lead(column, share) for share in SHARES], self.series("lightgbm"))
            panel.ticks("x", SHARES, pct)
            panel.axes.set_ylim(-0.03, 1)

    def recall_figure(self, chart: Chart) -> None:
        recalls = {self.series(model): self.runs(model).recall.tolist() for model in TRAINED}
        panel = chart.panel(x=self.name("recall"), y=self.name("seed"), height=430)
        panel.rows([str(seed) for seed in self.runs("lightgbm").seed], recalls)
        panel.axes.set_xlim(-0.03, 1)

    def confusion_figure(self, chart: Chart) -> None:
        classes = [self.say("positive", "陽性"), self.say("negative", "陰性")]
        for model in ("dummy", "lightgbm"):
            run, colour = self.example(model), self.series(model).look.colour
            title = f"{self.name(model)} ({self.name('accuracy')} {metric('accuracy', run.accuracy)})"
            panel = chart.panel(
                title, x=self.say("predicted", "予測"), y=self.say("actual", "実際"), height=220
            )
            for row, outcomes in enumerate((("tp", "fn"), ("fp", "tn"))):
                for column, outcome in enumerate(outcomes):
                    shade = 0.05 + 0.4 * run[outcome] / sum(run[each] for each in outcomes)
                    panel.axes.bar(column, 0.96, 0.97, row - 0.48, color=colour, alpha=shade)
                    panel.axes.text(column, row - 0.1, count(run[outcome]), ha="center", va="center", size=19)
                    panel.axes.text(column, row + 0.24, self.name(outcome), ha="center", va="center")
            panel.axes.set(
                xticks=[0, 1], yticks=[0, 1], xticklabels=classes, yticklabels=classes, ylim=(1.5, -0.5)
            )
            panel.axes.set_frame_on(False)
            panel.axes.grid(False)
            panel.axes.tick_params(length=0)
