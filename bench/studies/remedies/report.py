"""The conclusions of remedies."""

import re
from collections.abc import Iterator
from itertools import product

from bench.presentation.numbers import pct
from bench.presentation.proportions import TOLERANCE
from bench.reporting.claims import Check, above, at_most, below, between, equal, includes
from bench.reporting.estimates import Estimate
from bench.reporting.report import claim
from bench.studies.remedies.aggregates import ALL_ROWS, PAIRS
from bench.studies.remedies.exhibits import APART, GROUPS, Exhibits
from bench.studies.remedies.experiment import (
    APPLIED,
    FOCUS,
    LEARNERS,
    RARE_SHARES,
    RESAMPLINGS,
    SHARES,
    WELL_SET,
)
from bench.studies.shared.fits import REAL, DataKind
from bench.studies.shared.report import PR_AUC

BOTH, FAIR = ("runs", REAL), (REAL, ALL_ROWS)
KINDS: tuple[DataKind, ...] = (*GROUPS, *SHARES)
KEEP_EVERY_ROW = ("weights", "oversample", "smote")
BOOSTED = (WELL_SET, "lightgbm")
HEADLINE_DATA: tuple[DataKind, ...] = (REAL, FOCUS)
REAL_AND_SYNTHETIC: tuple[DataKind, ...] = (REAL, *SHARES)


class Remedies(Exhibits):
    @claim(
        "At 0.5, every remedy raises recall and lowers precision, over the real sets and on synthetic data "
        "with 5% positives.",
        "しきい値0.5では、実データ全体でも陽性5%の合成データでも、どの対策も再現率を上げ、適合率を下げる。",
        tables=BOTH,
    )
    def trade_precision_for_recall(self) -> Iterator[Check]:
        for data, (model, remedy) in product(HEADLINE_DATA, PAIRS):
            yield self._rises(data, model, remedy, "recall", "default")
            yield self._falls(data, model, remedy, "precision", "default")

    @claim(
        "With the same labelled rows, regularised LightGBM's mean F1 over all real sets is higher with a "
        "tuned threshold alone than with SMOTE at 0.5. The rare or the mild sets alone cannot confirm it.",
        "ラベル付きデータの量をそろえると、正則化したLightGBMの実データ全体での平均のF1は、"
        "SMOTEで0.5のままより、しきい値の調整だけのほうが高い。データを2群に分けると、どちらでも確認できない。",
        tables=FAIR,
    )
    def tuning_alone_beats_a_remedy_at_half(self) -> Iterator[Check]:
        yield self.confirmed_above(*self._lead(REAL, WELL_SET, "smote"), 0)
        yield self.shown(*self._lead(REAL, WELL_SET, "smote"))
        for data in APART:
            yield includes(*self._lead(data, WELL_SET, "smote"), 0)
        yield from self._fair_means("smote")

    @claim(
        "With the same labelled rows, no difference in F1 is confirmed between tuning alone and class "
        "weights at 0.5, for either LightGBM. For logistic regression, tuning is better over all real sets.",
        "ラベル付きデータの量をそろえると、どちらのLightGBMでも、しきい値の調整だけの場合とクラス重みで0.5のままの"
        "場合のF1の差は確認できない。ロジスティック回帰では、実データ全体で調整が上回る。",
        tables=FAIR,
    )
    def class_weights_rival_tuning(self) -> Iterator[Check]:
        for data, model in product(GROUPS, BOOSTED):
            yield includes(*self._lead(data, model, "weights"), 0)
        yield self.confirmed_above(*self._lead(REAL, "logistic", "weights"), 0)
        yield self.shown(*self._lead(REAL, "logistic", "weights"))
        yield from self._fair_means("none", "weights")

    @claim(
        "At 0.5, class weights, oversampling and SMOTE raise F1 over the real sets. On synthetic data no "
        "gain is confirmed for logistic regression, and undersampling lowers either LightGBM's F1.",
        "しきい値0.5では、実データ全体でクラス重み、オーバーサンプリング、SMOTEがF1を上げる。"
        "合成データでは、ロジスティック回帰での効果は確認できず、アンダーサンプリングはLightGBMのF1を下げる。",
        tables=BOTH,
    )
    def help_at_half_is_not_assured(self) -> Iterator[Check]:
        for model, remedy in product(LEARNERS, KEEP_EVERY_ROW):
            yield self._rises(REAL, model, remedy, "f1", "default")
        for share in SHARES:
            yield from (self._no_rise(share, "logistic", remedy, "f1", "default") for remedy in APPLIED)
            yield from (self._falls(share, model, "undersample", "f1", "default") for model in BOOSTED)

    @claim(
        "Over the real sets, logistic regression with class weights or random resampling at 0.5 is within "
        "0.05, in recall and precision, of no remedy cut at the prevalence. SMOTE and weighted LightGBM are "
        "not.",
        "実データ全体で、クラス重みか無作為なリサンプリングを使って0.5で区切ったロジスティック回帰の再現率と適合率は、"
        "対策なしで陽性率をしきい値にした場合と0.05以内で一致する。SMOTEや、クラス重みのLightGBMでは一致しない。",
        tables=(REAL,),
    )
    def remedy_acts_like_a_lower_threshold(self) -> Iterator[Check]:
        def gap(model: str, remedy: str, column: str) -> tuple[str, float]:
            what = self.label(model, self.minus(remedy, "at-prevalence"), column, "size")
            return what, abs(self.change(REAL, model, remedy, column, "default", "prevalence").mean)

        for remedy, column in product(("weights", "undersample", "oversample"), ("recall", "precision")):
            yield at_most(*gap("logistic", remedy, column), 0.05)
        for model, remedy in (("logistic", "smote"), *product(BOOSTED, ["weights"])):
            yield above(*gap(model, remedy, "recall"), 0.05)

    @claim(
        "With the threshold tuned, no remedy has a confirmed gain in F1, for any of the models, on the rare "
        "or the mild real sets or on synthetic data.",
        "しきい値を調整すると、どのモデルでも、どちらの群の実データでも合成データでも、対策によるF1の改善は確認できない。",
        tables=BOTH,
    )
    def no_gain_once_tuned(self) -> Iterator[Check]:
        for data, (model, remedy) in product(KINDS, PAIRS):
            yield self._no_rise(data, model, remedy, "f1")
        for data in GROUPS:
            what = self._about(data, WELL_SET, "tuned_f1", "change", "upper_bound", "max")
            yield self.shown(what, self.ceiling("f1", data))

    @claim(
        "SMOTE and undersampling lower regularised LightGBM's tuned F1, over all real sets and on the rare "
        "ones.",
        "SMOTEとアンダーサンプリングは、実データ全体でも陽性がまれな実データでも、"
        "正則化したLightGBMの調整後のF1を下げる。",
        tables=(REAL,),
    )
    def resampling_can_cost_f1(self) -> Iterator[Check]:
        for cell in product((REAL, "rare"), [WELL_SET], ("smote", "undersample")):
            yield self._falls(*cell, "f1")
            yield self.shown(self._about(*cell, "tuned_f1", "change"), self.change(*cell, "f1"))

    @claim(
        "On synthetic data with 5% positives, every remedy lowers logistic regression's tuned F1 and PR-AUC.",
        "陽性5%の合成データでは、どの対策もロジスティック回帰の調整後のF1とPR-AUCを下げる。",
    )
    def logistic_suffers_on_synthetic(self) -> Iterator[Check]:
        for remedy, column in product(APPLIED, ("f1", PR_AUC)):
            yield self._falls(FOCUS, "logistic", remedy, column)

    @claim(
        "Undersampling lowers every model's PR-AUC, over the real sets and on synthetic data, and leaves it "
        "last among the remedies.",
        "アンダーサンプリングは、実データ全体でも合成データでも、どのモデルのPR-AUCも下げ、対策の中で最下位になる。",
        tables=BOTH,
    )
    def undersampling_loses_most(self) -> Iterator[Check]:
        for data, model in product(REAL_AND_SYNTHETIC, LEARNERS):
            yield self._falls(data, model, "undersample", PR_AUC)
            others = min(self.mean(data, model, remedy, PR_AUC) for remedy in KEEP_EVERY_ROW)
            found = self.mean(data, model, "undersample", PR_AUC)
            yield below(self._about(data, model, "undersample", PR_AUC), found, others)

    @claim(
        "On single data sets a remedy can win in tuned F1, but it loses more often, and wins are confirmed "
        "no more often than chance would give.",
        "個々のデータセットでは調整後のF1で対策が勝つこともあるが、負けるほうが多く、"
        "勝ちを確認できる頻度は偶然の範囲である。",
        tables=(REAL,),
    )
    def single_data_sets_vary(self) -> Iterator[Check]:
        gains = self.gains_by_dataset()
        yield above(self.label(WELL_SET, "tuned_f1", "change", "max"), max(gain.mean for gain in gains), 0)
        wins, losses = sum(gain.mean > 0 for gain in gains), sum(gain.mean < 0 for gain in gains)
        yield below(self.label(WELL_SET, "tuned_f1", "wins"), wins, losses)
        confirmed = sum(gain.low > 0 for gain in gains) / len(gains)
        yield at_most(self.say("share of leads confirmed", "差を確認できた割合"), confirmed, 0.025)

    @claim(
        "No remedy has a confirmed gain in PR-AUC on any data, or in ROC-AUC on real data.",
        "どの対策も、PR-AUCの改善はどのデータでも確認できない。実データではROC-AUCも同様である。",
        tables=BOTH,
    )
    def no_better_ranking(self) -> Iterator[Check]:
        for data, column in (*product(KINDS, [PR_AUC]), *product(GROUPS, ["roc_auc"])):
            best = max(self.change(data, model, remedy, column).low for model, remedy in PAIRS)
            yield at_most(self._about(data, column, "change", "lower_bound", "max"), best, 0)
        what = self._about(REAL, WELL_SET, PR_AUC, "change", "upper_bound", "max")
        yield self.shown(what, self.ceiling(PR_AUC, REAL))

    @claim(
        "On synthetic data with 5% positives, class weights, oversampling and SMOTE raise logistic "
        "regression's ROC-AUC and lower its PR-AUC.",
        "陽性5%の合成データでは、クラス重み、オーバーサンプリング、SMOTEがロジスティック回帰のROC-AUCを上げ、"
        "PR-AUCを下げる。",
    )
    def the_two_aucs_can_disagree(self) -> Iterator[Check]:
        for remedy in KEEP_EVERY_ROW:
            yield self._rises(FOCUS, "logistic", remedy, "roc_auc")
            yield self._falls(FOCUS, "logistic", remedy, PR_AUC)

    @claim(
        "On the rare and on the mild real sets, every remedy lifts the mean score above the prevalence and "
        "worsens the mean Brier score.",
        "どちらの群の実データでも、どの対策でもスコアの平均が陽性率を上回り、平均のBrierスコアが悪化する。",
        tables=(REAL,),
    )
    def probabilities_inflate(self) -> Iterator[Check]:
        for cell in product(APART, LEARNERS, APPLIED):
            yield above(
                self._about(*cell, "raw_mean"), self.mean(*cell, "raw_mean"), self.mean(*cell, "prevalence")
            )
            yield above(self._about(*cell, "raw_brier", "change"), self.change(*cell, "raw_brier").mean, 0)
        yield self.shown(
            self._about("rare", WELL_SET, "none", "raw_mean"), self.mean("rare", WELL_SET, "none", "raw_mean")
        )

    @claim(
        "On synthetic data, default LightGBM's mean score is below the prevalence, and class weights and "
        "oversampling improve its mean Brier score. Recalibration alone does better.",
        "合成データでは、デフォルト設定のLightGBMのスコアの平均は陽性率を下回り、クラス重みとオーバーサンプリングで"
        "平均のBrierスコアが改善する。ただし、較正だけのほうが良い。",
    )
    def lightgbm_starts_too_low(self) -> Iterator[Check]:
        for share in SHARES:
            score, prevalence, raw, mended = (
                self.mean(share, "lightgbm", "none", column)
                for column in ("raw_mean", "prevalence", "raw_brier", "sigmoid_brier")
            )
            yield below(self._about(share, "lightgbm", "none", "raw_mean"), score, prevalence)
            for remedy in ("weights", "oversample"):
                found = self.mean(share, "lightgbm", remedy, "raw_brier")
                yield between(
                    self._about(share, "lightgbm", remedy, "raw_brier"), found, *sorted((mended, raw))
                )
            yield below(self._about(share, "lightgbm", "none", "sigmoid_brier"), mended, raw)

    @claim(
        "Recalibrated on the validation set, every remedy's calibration error on the real sets is within "
        "half a percentage point of no remedy's. None has a confirmed lead in Brier score, and "
        "undersampling trails.",
        "検証データで較正すると、実データでの較正誤差は、どの対策でも対策なしとの差が0.005以内になる。"
        "Brierスコアで勝ると確認できる対策はなく、アンダーサンプリングは劣ったままである。",
        tables=(REAL,),
    )
    def recalibration_mends_the_scale(self) -> Iterator[Check]:
        for cell in product([REAL], LEARNERS, APPLIED):
            gap = self.change(*cell, "sigmoid_error").mean
            yield between(self._about(*cell, "sigmoid_error", "change"), gap, -0.005, 0.005)
            what = self._about(*cell, "sigmoid_brier", "change", "upper_bound")
            yield above(what, self.change(*cell, "sigmoid_brier").high, 0)
        yield from (self._rises(REAL, model, "undersample", "sigmoid_brier") for model in LEARNERS)
        for remedy, column in (
            ("weights", "raw_error"),
            ("weights", "sigmoid_error"),
            ("none", "sigmoid_error"),
        ):
            yield self.shown(
                self._about(REAL, WELL_SET, remedy, column), self.mean(REAL, WELL_SET, remedy, column)
            )

    @claim(
        "With 5% positives, undersampling leaves about a tenth of the training rows, and oversampling and "
        "SMOTE about twice as many.",
        "陽性5%では、学習データはアンダーサンプリングで約1割に、オーバーサンプリングとSMOTEで約2倍になる。",
    )
    def resampling_resizes_training(self) -> Iterator[Check]:
        for remedy, said in {"undersample": 0.1, "oversample": 2, "smote": 2}.items():
            what = self.label(remedy, "train_rows", self.say("multiple", "倍率"))
            yield between(what, self.size(FOCUS, remedy), said * (1 - TOLERANCE), said * (1 + TOLERANCE))

    @claim(
        "On pure noise, oversampling or SMOTE before the split gives every model a ROC-AUC above chance. "
        "Splitting first leaves it within 0.05 of 0.5.",
        "純粋なノイズでも、分割の前にオーバーサンプリングやSMOTEを行うと、どのモデルのROC-AUCも当て推量を上回る。"
        "分割が先なら、0.5との差は0.05以内である。",
        tables=("leak",),
    )
    def resampling_first_fakes_skill(self) -> Iterator[Check]:
        for cell in product(["resample-first"], ("oversample", "smote"), LEARNERS):
            yield self.confirmed_above(self.label(*cell, "roc_auc"), self.on_noise(*cell), 0.5)
            yield self.shown(self.label(*cell, "roc_auc"), self.on_noise(*cell))
        for cell in product(["split-first"], RESAMPLINGS, LEARNERS):
            yield between(self.label(*cell, "roc_auc"), self.on_noise(*cell).mean, 0.45, 0.55)

    @claim(
        "Undersampling before the split inflates F1 on pure noise. Default LightGBM's ROC-AUC is above "
        "chance on the planned seeds, and at chance on many further ones.",
        "分割の前のアンダーサンプリングは、純粋なノイズでのF1を水増しする。"
        "デフォルト設定のLightGBMのROC-AUCは、当初のシードでは当て推量を上回るが、追加のシードではその水準になる。",
        tables=("leak", "recheck"),
    )
    def undersampling_first_inflates_f1(self) -> Iterator[Check]:
        for model in LEARNERS:
            honest, faked = (
                self.on_noise(each, "undersample", model, "f1") for each in self.levels("order", "leak")
            )
            yield self.confirmed_above(self.label("resample-first", model, "f1"), faked, honest.high)
        planned = self.on_noise("resample-first", "undersample", "lightgbm")
        what = self.label("lightgbm", self.say("planned seeds", "当初のシード"), "roc_auc")
        yield self.confirmed_above(what, planned, 0.5)
        yield self.shown(what, planned)
        what = self.label("lightgbm", self.say("further seeds", "追加のシード"), "roc_auc")
        yield includes(what, self.recheck(), 0.5)

    @claim(
        "SMOTE cannot run with five training positives, and runs in every other condition.",
        "学習データの陽性が5件ではSMOTEを実行できない。ほかの条件ではすべて実行できる。",
        tables=("rare", *BOTH),
    )
    def smote_needs_positives(self) -> Iterator[Check]:
        runs = self.rare(RARE_SHARES[0], "smote")
        yield equal(self.name("train_positives"), runs.train_positives.max(), 5)
        yield equal(self.label("smote", "skipped"), self.skipped(RARE_SHARES[0], "smote"), len(runs))
        everywhere = sum((self.rows(table, rule="f1").skipped != "").sum() for table in ("rare", *BOTH))
        yield equal(self.label("skipped", self.say("elsewhere", "ほかの条件")), everywhere - len(runs), 0)

    @claim(
        "With ten training positives or fewer, undersampled LightGBM has a ROC-AUC of 0.5 in every run.",
        "学習データの陽性が10件以下のとき、アンダーサンプリングしたLightGBMのROC-AUCは毎回0.5になる。",
        tables=("rare",),
    )
    def undersampling_starves_lightgbm(self) -> Iterator[Check]:
        for share, end in product(RARE_SHARES, ("min", "max")):
            areas = self.rare(share, "undersample", BOOSTED).roc_auc
            yield equal(self.label(pct(share), "undersample", "roc_auc", end), areas.agg(end), 0.5)

    @claim(
        "In the sample's one run, both remedies lower the tuned F1 and raise the mean score.",
        "サンプルコードの1回の実行では、どちらの対策も調整後のF1を下げ、スコアの平均を上げる。",
        tables=("sample",),
    )
    def sample_agrees(self) -> Iterator[Check]:
        lines = re.findall(r"^(\w+) +[\d.]+ +([\d.]+) +[\d.]+ +([\d.]+)$", self.sample_output, re.MULTILINE)
        (_, plain_f1, plain_score), *others = lines
        for remedy, f1, score in others:
            yield below(self.label(remedy, "tuned_f1"), float(f1), float(plain_f1))
            yield above(self.label(remedy, "raw_mean"), float(score), float(plain_score))

    def _rises(self, data: DataKind, model: str, remedy: str, column: str, rule: str = "f1") -> Check:
        return self.confirmed_above(*self._change(data, model, remedy, column, rule), 0)

    def _falls(self, data: DataKind, model: str, remedy: str, column: str, rule: str = "f1") -> Check:
        return self.confirmed_below(*self._change(data, model, remedy, column, rule), 0)

    def _no_rise(self, data: DataKind, model: str, remedy: str, column: str, rule: str = "f1") -> Check:
        what, change = self._change(data, model, remedy, column, rule)
        return at_most(self.label(what, "lower_bound"), change.low, 0)

    def _change(
        self, data: DataKind, model: str, remedy: str, column: str, rule: str
    ) -> tuple[str, Estimate]:
        threshold = (
            ["tuned" if rule == "f1" else "at-half"] if column in ("f1", "recall", "precision") else []
        )
        what = self._about(data, model, remedy, *threshold, column, "change")
        return what, self.change(data, model, remedy, column, rule)

    def _lead(self, data: DataKind, model: str, remedy: str) -> tuple[str, Estimate]:
        what = self._about(data, model, "f1", self.minus("tuned", remedy))
        return what, self.tuning_lead(data, model, remedy)

    def _fair_means(self, *remedies: str) -> Iterator[Check]:
        yield self.shown(
            self._about(REAL, WELL_SET, "none", "tuned_f1"), self.mean(REAL, WELL_SET, "none", "f1")
        )
        for remedy in remedies:
            found = self.mean(REAL, WELL_SET, remedy, "f1", ALL_ROWS)
            yield self.shown(self._about(REAL, WELL_SET, remedy, ALL_ROWS, "f1"), found)

    def _about(self, data: DataKind, *keys: str) -> str:
        return self.label(self.data_name(data), *keys)
