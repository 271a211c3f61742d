"""The numbers, tables, figures and conclusions of accuracy-trap."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd

from bench.presentation.chart import Chart
from bench.presentation.names import capitalised
from bench.presentation.numbers import bounds, count, interval, metric, noted, num, out_of, pct, signed
from bench.presentation.tables import TableRow
from bench.reporting.claims import Check, above, at_least, below, equal
from bench.reporting.report import claim, paired
from bench.studies.accuracy_trap.experiment import MODELS, SHARES
from bench.studies.shared.findings import Estimated, Finding
from bench.studies.shared.measured import Measured
from bench.studies.shared.protocol import SEEDS
from bench.studies.shared.report import PR_AUC, StudyReport

RAREST = SHARES[0]
EXAMPLE_SEED = SEEDS[0]
TRAINED = tuple(model for model in MODELS if model != "dummy")
METRICS = ("accuracy", "balanced_accuracy", "recall", "precision", "f1", PR_AUC, "roc_auc")
RANKING_METRICS = (PR_AUC, "roc_auc", "recall", "balanced_accuracy")


class AccuracyTrap(StudyReport):
    def runs(self, model: str, share: float = RAREST) -> pd.DataFrame:
        return self.rows(model=model, minority_share=share)

    def measured(self, model: str, column: str, share: float = RAREST) -> Measured:
        return Measured(self, self.runs(model, share), column, (model, self.share_label(share)))

    def mean(self, model: str, column: str, share: float = RAREST) -> Finding:
        return self.measured(model, column, share).mean.about("mean")

    def lead(self, column: str, share: float = RAREST, over: str = "dummy") -> Estimated:
        """LightGBM's, seed by seed."""
        return (self.measured("lightgbm", column, share) - self.measured(over, column, share)).overall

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
                self.say("lead in PR-AUC", "PR-AUCの差"): interval(self.lead(PR_AUC, share)),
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
        for column in ("accuracy", PR_AUC):
            panel = chart.panel(self.name(column), x=self.name("minority_share"), y=self.name("lead"))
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

    @claim(
        "The dummy flags nothing: its accuracy is the majority's share and its recall is 0.",
        "ダミーは1件も陽性と判定しない。正解率は多数派の割合に等しく、再現率は0である。",
    )
    def dummy_finds_nothing(self) -> Iterator[Check]:
        most = self.say("most cases flagged in any run", "陽性と判定した件数の最大")
        yield equal(self.label("dummy", most), self.rows(model="dummy").flagged.max(), 0)
        for share in SHARES:
            yield self.mean("dummy", "accuracy", share).equal(1 - share)
        yield self.mean("lightgbm", "accuracy").shown()

    @claim(
        "The dummy's PR-AUC is the prevalence. Its ROC-AUC and balanced accuracy are 0.5 at every share.",
        "ダミーのPR-AUCは陽性率に等しい。ROC-AUCとバランス精度は、どの割合でも0.5である。",
    )
    def dummy_scores_chance(self) -> Iterator[Check]:
        for share in SHARES:
            for column, chance in {PR_AUC: share, "roc_auc": 0.5, "balanced_accuracy": 0.5}.items():
                yield self.mean("dummy", column, share).equal(chance)
        yield self.mean("lightgbm", PR_AUC).shown()

    @claim(
        "As the minority shrinks, so does LightGBM's lead over the dummy in accuracy. "
        "Its lead in PR-AUC stays over half of that metric's scale.",
        "少数派が減るほど、LightGBMとダミーの正解率の差は縮む。PR-AUCの差は、どの割合でも0.5を超える。",
    )
    def accuracy_lead_shrinks(self) -> Iterator[Check]:
        yield self.rising([self.lead("accuracy", share).mean for share in SHARES])
        for share in SHARES:
            yield self.lead(PR_AUC, share).mean.shown()
            yield self.lead(PR_AUC, share).low.above(0.5)

    @claim(
        "LightGBM beats the dummy in every run, in accuracy and in PR-AUC.",
        "LightGBMは、正解率でもPR-AUCでも、すべての実行でダミーを上回る。",
    )
    def lightgbm_always_beats_dummy(self) -> Iterator[Check]:
        for column in ("accuracy", PR_AUC):
            yield above(self.label("lightgbm", column, "lead", "min"), self.least_lead(column), 0)

    @claim(
        "At the rarest share most of what LightGBM flags is positive, "
        "but it misses about half of the positives.",
        "少数派が最も少ない条件で、LightGBMの陽性判定は大半が正しいが、陽性のおよそ半分を見逃す。",
    )
    def lightgbm_lacks_recall(self) -> Iterator[Check]:
        yield self.mean("lightgbm", "precision").above(0.5)
        yield self.mean("lightgbm", "recall").between(0.4, 0.6)
        for column in ("tp", "fn", "fp"):
            yield self.mean("lightgbm", column).shown()

    @claim(
        "At the rarest share, logistic regression finds no positive in some seeds, "
        "with an accuracy that still rounds to the dummy's 99%.",
        "少数派が最も少ない条件では、ロジスティック回帰が陽性を1件も見つけないシードがある。"
        "それでも正解率は、四捨五入すればダミーと同じ99%である。",
    )
    def logistic_can_find_nothing(self) -> Iterator[Check]:
        runs, dummy = self.empty_handed(), 1 - RAREST
        yield self.mean("logistic", "recall").shown()
        seeds = self.say("seeds with a recall of 0", "再現率が0のシードの数")
        yield at_least(self.label("logistic", self.share_label(RAREST), seeds), len(runs), 1)
        for seed in runs.seed:
            yield self._in_seed(seed, "logistic", "accuracy").between(dummy - 0.005, dummy + 0.005)

    @claim(
        "At the rarest share LightGBM leads logistic regression on average, and that order reverses in "
        "fewer seeds by PR-AUC than by recall or balanced accuracy.",
        "少数派が最も少ない条件で、平均ではLightGBMがロジスティック回帰を上回る。"
        "順位が逆転するシードは、再現率やバランス精度よりPR-AUCのほうが少ない。",
    )
    def pr_auc_orders_steadily(self) -> Iterator[Check]:
        steady = self.lead(PR_AUC, over="logistic")
        yield steady.low.above(0)
        yield steady.counted("losses").shown()
        for column in ("recall", "balanced_accuracy"):
            unsteady = self.lead(column, over="logistic")
            yield unsteady.mean.above(0)
            yield unsteady.counted("losses").above(steady.losses)
        yield self.lead("tp", over="logistic").least.shown()
        yield self.lead("tp", over="logistic").most.shown()

    @claim(
        "The split accounts for less than half of the variance of recall between seeds.",
        "シード間での再現率の分散のうち、分割の違いによるものは半分に満たない。",
        tables=("runs", "splits"),
    )
    def seeds_vary_more_than_splits(self) -> Iterator[Check]:
        recall = self.measured("logistic", "recall")
        seeds, splits = self.runs("logistic").recall.std(), self.spread_across_splits()
        yield recall.found(seeds, "std", self.say("across seeds", "シード間")).shown()
        yield recall.found(splits, "std", self.say("across splits", "分割間")).shown()
        yield recall.found((splits / seeds) ** 2, self.say("ratio of the variances", "分散の比")).below(0.5)

    @claim(
        "In the example seed, LightGBM finds more positives than it does on average, and the three "
        "accuracies lie within one percentage point.",
        "例に挙げたシードでは、LightGBMが見つけた陽性は全シードの平均より多い。"
        "3つのモデルの正解率の差は1ポイント未満である。",
    )
    def example_is_better_than_usual(self) -> Iterator[Check]:
        for model, column in product(MODELS, ("accuracy", "tp", "fn", "fp")):
            yield self._in_seed(EXAMPLE_SEED, model, column).shown()
        spread = np.ptp([self.example(model).accuracy for model in MODELS])
        yield below(self.label(self.seed_label(EXAMPLE_SEED), "accuracy", "range"), spread, 0.01)
        yield self.mean("lightgbm", "tp").below(self.example("lightgbm").tp)
        yield self.measured("lightgbm", "tp").overall.least.shown()
        yield self.measured("lightgbm", "tp").overall.most.shown()

    @claim(
        "LightGBM's ROC-AUC is nearer to perfect than to the dummy's, and ROC-AUC ranks the two trained "
        "models at least as consistently as PR-AUC.",
        "LightGBMのROC-AUCは、ダミーの値より満点に近い。学習した2つのモデルの順位も、PR-AUCと同等以上に安定している。",
    )
    def roc_auc_shows_the_gap(self) -> Iterator[Check]:
        halfway = (self.mean("dummy", "roc_auc") + 1) / 2
        yield self.mean("lightgbm", "roc_auc").above(halfway)
        roc, pr = (self.lead(column, over="logistic") for column in ("roc_auc", PR_AUC))
        yield roc.counted("wins").at_least(pr.wins)

    def _in_seed(self, seed: int, model: str, column: str) -> Finding:
        value = self.runs(model).set_index("seed")[column][seed]
        return self.measured(model, column).found(value, self.seed_label(seed))
