"""The conclusions of remedies."""

import re
from collections.abc import Iterator
from itertools import product

from bench.presentation.numbers import pct
from bench.presentation.proportions import TOLERANCE
from bench.reporting.claims import Check, above, at_most, below, between, equal
from bench.reporting.report import claim
from bench.studies.remedies.exhibits import ALL_ROWS, APART, GROUPS, PAIRS, Exhibits
from bench.studies.remedies.experiment import (
    APPLIED,
    FOCUS,
    LEARNERS,
    RARE_SHARES,
    RESAMPLINGS,
    SHARES,
    WELL_SET,
)
from bench.studies.shared.findings import highest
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
            yield self.change(data, model, remedy, "recall", "default").low.above(0)
            yield self.change(data, model, remedy, "precision", "default").high.below(0)

    @claim(
        "With the same labelled rows, regularised LightGBM's mean F1 over all real sets is higher with a "
        "tuned threshold alone than with SMOTE at 0.5. The rare or the mild sets alone cannot confirm it.",
        "ラベル付きデータの量をそろえると、正則化したLightGBMの実データ全体での平均のF1は、"
        "SMOTEで0.5のままより、しきい値の調整だけのほうが高い。データを2群に分けると、どちらでも確認できない。",
        tables=FAIR,
    )
    def tuning_alone_beats_a_remedy_at_half(self) -> Iterator[Check]:
        yield self.tuning_lead(REAL, WELL_SET, "smote").low.above(0)
        yield self.tuning_lead(REAL, WELL_SET, "smote").shown()
        for data in APART:
            yield self.tuning_lead(data, WELL_SET, "smote").includes(0)
        yield self.mean(REAL, WELL_SET, "none", "f1").shown()
        yield self.mean(REAL, WELL_SET, "smote", "f1", ALL_ROWS).shown()

    @claim(
        "With the same labelled rows, no difference in F1 is confirmed between tuning alone and class "
        "weights at 0.5, for either LightGBM. For logistic regression, tuning is better over all real sets.",
        "ラベル付きデータの量をそろえると、どちらのLightGBMでも、しきい値の調整だけの場合とクラス重みで0.5のままの"
        "場合のF1の差は確認できない。ロジスティック回帰では、実データ全体で調整が上回る。",
        tables=FAIR,
    )
    def class_weights_rival_tuning(self) -> Iterator[Check]:
        for data, model in product(GROUPS, BOOSTED):
            yield self.tuning_lead(data, model, "weights").includes(0)
        yield self.tuning_lead(REAL, "logistic", "weights").low.above(0)
        yield self.tuning_lead(REAL, "logistic", "weights").shown()
        for remedy, rule in (("none", "f1"), ("none", ALL_ROWS), ("weights", ALL_ROWS)):
            yield self.mean(REAL, WELL_SET, remedy, "f1", rule).shown()

    @claim(
        "At 0.5, class weights, oversampling and SMOTE raise F1 over the real sets. On synthetic data no "
        "gain is confirmed for logistic regression, and undersampling lowers either LightGBM's F1.",
        "しきい値0.5では、実データ全体でクラス重み、オーバーサンプリング、SMOTEがF1を上げる。"
        "合成データでは、ロジスティック回帰での効果は確認できず、アンダーサンプリングはLightGBMのF1を下げる。",
        tables=BOTH,
    )
    def help_at_half_is_not_assured(self) -> Iterator[Check]:
        for model, remedy in product(LEARNERS, KEEP_EVERY_ROW):
            yield self.change(REAL, model, remedy, "f1", "default").low.above(0)
        for share, remedy in product(SHARES, APPLIED):
            yield self.change(share, "logistic", remedy, "f1", "default").low.at_most(0)
        for share, model in product(SHARES, BOOSTED):
            yield self.change(share, model, "undersample", "f1", "default").high.below(0)

    @claim(
        "Over the real sets, logistic regression with class weights or random resampling at 0.5 is within "
        "0.05, in recall and precision, of no remedy cut at the prevalence. SMOTE and weighted LightGBM are "
        "not.",
        "実データ全体で、クラス重みか無作為なリサンプリングを使って0.5で区切ったロジスティック回帰の再現率と適合率は、"
        "対策なしで陽性率をしきい値にした場合と0.05以内で一致する。SMOTEや、クラス重みのLightGBMでは一致しない。",
        tables=(REAL,),
    )
    def remedy_acts_like_a_lower_threshold(self) -> Iterator[Check]:
        for remedy, column in product(("weights", "undersample", "oversample"), ("recall", "precision")):
            gap = self.change(REAL, "logistic", remedy, column, "default", since="prevalence")
            yield abs(gap.mean).at_most(0.05)
        for model, remedy in (("logistic", "smote"), *product(BOOSTED, ["weights"])):
            gap = self.change(REAL, model, remedy, "recall", "default", since="prevalence")
            yield abs(gap.mean).above(0.05)

    @claim(
        "With the threshold tuned, no remedy has a confirmed gain in F1, for any of the models, on the rare "
        "or the mild real sets or on synthetic data.",
        "しきい値を調整すると、どのモデルでも、どちらの群の実データでも合成データでも、対策によるF1の改善は確認できない。",
        tables=BOTH,
    )
    def no_gain_once_tuned(self) -> Iterator[Check]:
        for data, (model, remedy) in product(KINDS, PAIRS):
            yield self.change(data, model, remedy, "f1").low.at_most(0)
        for data in GROUPS:
            yield self.ceiling("f1", data).shown()

    @claim(
        "SMOTE and undersampling lower regularised LightGBM's tuned F1, over all real sets and on the rare "
        "ones.",
        "SMOTEとアンダーサンプリングは、実データ全体でも陽性がまれな実データでも、"
        "正則化したLightGBMの調整後のF1を下げる。",
        tables=(REAL,),
    )
    def resampling_can_cost_f1(self) -> Iterator[Check]:
        for cell in product((REAL, "rare"), [WELL_SET], ("smote", "undersample")):
            yield self.change(*cell, "f1").high.below(0)
            yield self.change(*cell, "f1").shown()

    @claim(
        "On synthetic data with 5% positives, every remedy lowers logistic regression's tuned F1 and PR-AUC.",
        "陽性5%の合成データでは、どの対策もロジスティック回帰の調整後のF1とPR-AUCを下げる。",
    )
    def logistic_suffers_on_synthetic(self) -> Iterator[Check]:
        for remedy, column in product(APPLIED, ("f1", PR_AUC)):
            yield self.change(FOCUS, "logistic", remedy, column).high.below(0)

    @claim(
        "Undersampling lowers every model's PR-AUC, over the real sets and on synthetic data, and leaves it "
        "last among the remedies.",
        "アンダーサンプリングは、実データ全体でも合成データでも、どのモデルのPR-AUCも下げ、対策の中で最下位になる。",
        tables=BOTH,
    )
    def undersampling_loses_most(self) -> Iterator[Check]:
        for data, model in product(REAL_AND_SYNTHETIC, LEARNERS):
            yield self.change(data, model, "undersample", PR_AUC).high.below(0)
            others = min(self.mean(data, model, remedy, PR_AUC) for remedy in KEEP_EVERY_ROW)
            yield self.mean(data, model, "undersample", PR_AUC).below(others)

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
            yield highest(self.change(data, model, remedy, column).low for model, remedy in PAIRS).at_most(0)
        yield self.ceiling(PR_AUC, REAL).shown()

    @claim(
        "On synthetic data with 5% positives, class weights, oversampling and SMOTE raise logistic "
        "regression's ROC-AUC and lower its PR-AUC.",
        "陽性5%の合成データでは、クラス重み、オーバーサンプリング、SMOTEがロジスティック回帰のROC-AUCを上げ、"
        "PR-AUCを下げる。",
    )
    def the_two_aucs_can_disagree(self) -> Iterator[Check]:
        for remedy in KEEP_EVERY_ROW:
            yield self.change(FOCUS, "logistic", remedy, "roc_auc").low.above(0)
            yield self.change(FOCUS, "logistic", remedy, PR_AUC).high.below(0)

    @claim(
        "On the rare and on the mild real sets, every remedy lifts the mean score above the prevalence and "
        "worsens the mean Brier score.",
        "どちらの群の実データでも、どの対策でもスコアの平均が陽性率を上回り、平均のBrierスコアが悪化する。",
        tables=(REAL,),
    )
    def probabilities_inflate(self) -> Iterator[Check]:
        for cell in product(APART, LEARNERS, APPLIED):
            yield self.mean(*cell, "raw_mean").above(self.mean(*cell, "prevalence"))
            yield self.change(*cell, "raw_brier").mean.above(0)
        yield self.mean("rare", WELL_SET, "none", "raw_mean").shown()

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
            yield score.below(prevalence)
            for remedy in ("weights", "oversample"):
                yield self.mean(share, "lightgbm", remedy, "raw_brier").between(*sorted((mended, raw)))
            yield mended.below(raw)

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
            yield self.change(*cell, "sigmoid_error").mean.between(-0.005, 0.005)
            yield self.change(*cell, "sigmoid_brier").high.above(0)
        for model in LEARNERS:
            yield self.change(REAL, model, "undersample", "sigmoid_brier").low.above(0)
        yield self.mean(REAL, WELL_SET, "weights", "raw_error").shown()
        for remedy in ("weights", "none"):
            yield self.mean(REAL, WELL_SET, remedy, "sigmoid_error").shown()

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
            yield self.on_noise(*cell).low.above(0.5)
            yield self.on_noise(*cell).shown()
        for cell in product(["split-first"], RESAMPLINGS, LEARNERS):
            yield self.on_noise(*cell).mean.between(0.45, 0.55)

    @claim(
        "Undersampling before the split inflates F1 on pure noise. Default LightGBM's ROC-AUC is above "
        "chance on the planned seeds, and at chance on many further ones.",
        "分割の前のアンダーサンプリングは、純粋なノイズでのF1を水増しする。"
        "デフォルト設定のLightGBMのROC-AUCは、当初のシードでは当て推量を上回るが、追加のシードではその水準になる。",
        tables=("leak", "recheck"),
    )
    def undersampling_first_inflates_f1(self) -> Iterator[Check]:
        for model in LEARNERS:
            honest = self.on_noise("split-first", "undersample", model, "f1")
            yield self.on_noise("resample-first", "undersample", model, "f1").low.above(honest.high)
        planned = self.on_noise("resample-first", "undersample", "lightgbm")
        yield planned.low.above(0.5)
        yield planned.shown()
        yield self.recheck().includes(0.5)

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
