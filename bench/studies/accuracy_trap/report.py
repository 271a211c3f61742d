"""The conclusions of accuracy-trap."""

from collections.abc import Iterator

from bench.presentation.numbers import pct
from bench.reporting.claims import Check, above, at_least, below, between, equal, rising
from bench.reporting.report import claim
from bench.studies.accuracy_trap.exhibits import EXAMPLE_SEED, RAREST, Exhibits
from bench.studies.accuracy_trap.experiment import MODELS, SHARES


class AccuracyTrap(Exhibits):
    @claim(
        "The dummy flags nothing: its accuracy is the majority's share and its recall is 0.",
        "ダミーは1件も陽性と判定しない。正解率は多数派の割合に等しく、再現率は0である。",
    )
    def dummy_finds_nothing(self) -> Iterator[Check]:
        most = self.say("most cases flagged in any run", "陽性と判定した件数の最大")
        yield equal(self.label("dummy", most), self.rows(model="dummy").flagged.max(), 0)
        for share in SHARES:
            accuracy = self.runs("dummy", share).accuracy.mean()
            yield equal(self._about("dummy", "accuracy", "mean", share=share), accuracy, 1 - share)
        yield self.shown(self._about("lightgbm", "accuracy", "mean"), self.runs("lightgbm").accuracy.mean())

    @claim(
        "The dummy's PR-AUC is the prevalence. Its ROC-AUC and balanced accuracy are 0.5 at every share.",
        "ダミーのPR-AUCは陽性率に等しい。ROC-AUCとバランス精度は、どの割合でも0.5である。",
    )
    def dummy_scores_chance(self) -> Iterator[Check]:
        for share in SHARES:
            for column, chance in {
                "average_precision": share,
                "roc_auc": 0.5,
                "balanced_accuracy": 0.5,
            }.items():
                found = self.runs("dummy", share)[column].mean()
                yield equal(self._about("dummy", column, "mean", share=share), found, chance)
        trained = self.runs("lightgbm").average_precision.mean()
        yield self.shown(self._about("lightgbm", "average_precision", "mean"), trained)

    @claim(
        "As the minority shrinks, so does LightGBM's lead over the dummy in accuracy. "
        "Its lead in PR-AUC stays over half of that metric's scale.",
        "少数派が減るほど、LightGBMとダミーの正解率の差は縮む。PR-AUCの差は、どの割合でも0.5を超える。",
    )
    def accuracy_lead_shrinks(self) -> Iterator[Check]:
        shares = " → ".join(map(pct, SHARES))
        leads = [self.lead("accuracy", share).mean for share in SHARES]
        yield rising(self.label("lightgbm", shares, "accuracy", "lead"), leads)
        for share in SHARES:
            what = self._about("lightgbm", "average_precision", "lead", share=share)
            yield self.shown(what, self.lead("average_precision", share).mean)
            yield self.confirmed_above(what, self.lead("average_precision", share), 0.5)

    @claim(
        "LightGBM beats the dummy in every run, in accuracy and in PR-AUC.",
        "LightGBMは、正解率でもPR-AUCでも、すべての実行でダミーを上回る。",
    )
    def lightgbm_always_beats_dummy(self) -> Iterator[Check]:
        for column in ("accuracy", "average_precision"):
            yield above(self.label("lightgbm", column, "lead", "min"), self.least_lead(column), 0)

    @claim(
        "At the rarest share most of what LightGBM flags is positive, "
        "but it misses about half of the positives.",
        "少数派が最も少ない条件で、LightGBMの陽性判定は大半が正しいが、陽性のおよそ半分を見逃す。",
    )
    def lightgbm_lacks_recall(self) -> Iterator[Check]:
        means = self.runs("lightgbm").mean(numeric_only=True)
        yield above(self._about("lightgbm", "precision", "mean"), means.precision, 0.5)
        yield between(self._about("lightgbm", "recall", "mean"), means.recall, 0.4, 0.6)
        for column in ("tp", "fn", "fp"):
            yield self.shown(self._about("lightgbm", column, "mean"), means[column])

    @claim(
        "At the rarest share, logistic regression finds no positive in some seeds, "
        "with an accuracy that still rounds to the dummy's 99%.",
        "少数派が最も少ない条件では、ロジスティック回帰が陽性を1件も見つけないシードがある。"
        "それでも正解率は、四捨五入すればダミーと同じ99%である。",
    )
    def logistic_can_find_nothing(self) -> Iterator[Check]:
        runs, dummy = self.empty_handed(), 1 - RAREST
        yield self.shown(self._about("logistic", "recall", "mean"), self.runs("logistic").recall.mean())
        seeds = self.say("seeds with a recall of 0", "再現率が0のシードの数")
        yield at_least(self._about("logistic", seeds), len(runs), 1)
        for seed, accuracy in zip(runs.seed, runs.accuracy, strict=True):
            what = self._about("logistic", self.seed_label(seed), "accuracy")
            yield between(what, accuracy, dummy - 0.005, dummy + 0.005)

    @claim(
        "At the rarest share LightGBM leads logistic regression on average, and that order reverses in "
        "fewer seeds by PR-AUC than by recall or balanced accuracy.",
        "少数派が最も少ない条件で、平均ではLightGBMがロジスティック回帰を上回る。"
        "順位が逆転するシードは、再現率やバランス精度よりPR-AUCのほうが少ない。",
    )
    def pr_auc_orders_steadily(self) -> Iterator[Check]:
        lead = self.say("lead over logistic regression", "ロジスティック回帰との差")
        steady, losses = self.lead("average_precision", over="logistic"), self._against_logistic("losses")
        yield self.confirmed_above(self._about("lightgbm", "average_precision", lead), steady, 0)
        yield self.shown(self._about("lightgbm", "average_precision", losses), steady.losses)
        for column in ("recall", "balanced_accuracy"):
            unsteady = self.lead(column, over="logistic")
            yield above(self._about("lightgbm", column, lead, "mean"), unsteady.mean, 0)
            yield above(self._about("lightgbm", column, losses), unsteady.losses, steady.losses)
        found = self.lead("tp", over="logistic")
        yield self.shown(self._about("lightgbm", "tp", lead, "min"), found.least)
        yield self.shown(self._about("lightgbm", "tp", lead, "max"), found.most)

    @claim(
        "The split accounts for less than half of the variance of recall between seeds.",
        "シード間での再現率の分散のうち、分割の違いによるものは半分に満たない。",
        tables=("runs", "splits"),
    )
    def seeds_vary_more_than_splits(self) -> Iterator[Check]:
        seeds, splits = self.runs("logistic").recall.std(), self.spread_across_splits()
        what = self._about("logistic", "recall")
        yield self.shown(self.label(what, "std", self.say("across seeds", "シード間")), seeds)
        yield self.shown(self.label(what, "std", self.say("across splits", "分割間")), splits)
        yield below(
            self.label(what, self.say("ratio of the variances", "分散の比")), (splits / seeds) ** 2, 0.5
        )

    @claim(
        "In the example seed, LightGBM finds more positives than it does on average, and the three "
        "accuracies lie within one percentage point.",
        "例に挙げたシードでは、LightGBMが見つけた陽性は全シードの平均より多い。"
        "3つのモデルの正解率の差は1ポイント未満である。",
    )
    def example_is_better_than_usual(self) -> Iterator[Check]:
        seed, usual = self.seed_label(EXAMPLE_SEED), self.runs("lightgbm").tp
        for model in MODELS:
            for column in ("accuracy", "tp", "fn", "fp"):
                yield self.shown(self._about(model, seed, column), self.example(model)[column])
        accuracies = [self.example(model).accuracy for model in MODELS]
        yield below(self.label(seed, "accuracy", "range"), max(accuracies) - min(accuracies), 0.01)
        yield below(self._about("lightgbm", "tp", "mean"), usual.mean(), self.example("lightgbm").tp)
        yield self.shown(self._about("lightgbm", "tp", "min"), usual.min())
        yield self.shown(self._about("lightgbm", "tp", "max"), usual.max())

    @claim(
        "LightGBM's ROC-AUC is nearer to perfect than to the dummy's, and ROC-AUC ranks the two trained "
        "models at least as consistently as PR-AUC.",
        "LightGBMのROC-AUCは、ダミーの値より満点に近い。学習した2つのモデルの順位も、PR-AUCと同等以上に安定している。",
    )
    def roc_auc_shows_the_gap(self) -> Iterator[Check]:
        halfway = (self.runs("dummy").roc_auc.mean() + 1) / 2
        yield above(self._about("lightgbm", "roc_auc", "mean"), self.runs("lightgbm").roc_auc.mean(), halfway)
        roc, pr = (self.lead(column, over="logistic").wins for column in ("roc_auc", "average_precision"))
        yield at_least(self._about("lightgbm", "roc_auc", self._against_logistic("wins")), roc, pr)

    def _about(self, model: str, *keys: str, share: float = RAREST) -> str:
        return self.label(model, self.share_label(share), *keys)

    def _against_logistic(self, outcome: str) -> str:
        name = self.name(outcome)
        return self.say(f"{name} against logistic regression", f"対ロジスティック回帰の{name}の数")
