"""The claims of models."""

from collections.abc import Iterator
from itertools import product

from bench.reporting.claims import Check, above, between
from bench.reporting.report import claim
from bench.studies.models.aggregates import BOOSTERS, FIRST_STEPS, GROUPS, LATER_STEPS, START
from bench.studies.models.contenders import POS_WEIGHT, REGULARISED
from bench.studies.models.exhibits import Exhibits
from bench.studies.models.experiment import DRAWN, pairs
from bench.studies.shared.report import PR_AUC

BOTH_TABLES = ("runs", "all-rows")
DEFAULT_BOOSTERS = ("xgboost", "lightgbm")
_NEAR_GUESSING = 0.7
"""A ROC-AUC under it is nearer to guessing's 0.5 than to a good model's 0.9."""


class Models(Exhibits):
    @claim(
        "Starting from default LightGBM at 0.5, tuning the threshold and regularising raise mean F1. "
        "The gain is confirmed on the mild sets and not on the rare ones.",
        "デフォルト設定のLightGBMを0.5で使う状態から、しきい値の調整と正則化でF1の平均が上がる。"
        "改善は、不均衡が穏やかなデータでは確認でき、陽性がまれなデータでは確認できない。",
        tables=BOTH_TABLES,
    )
    def threshold_and_settings_come_first(self) -> Iterator[Check]:
        for on in GROUPS:
            yield self.of(*START, on=on).mean.shown()
            yield self.of(REGULARISED, on=on).mean.shown()
            yield from (self.step(step, on).mean.above(0) for step in FIRST_STEPS)
        yield self.step("both", "mild").low.above(0)
        yield self.step("both", "rare").includes(0)

    @claim(
        "On this study's splits of the mild sets, regularising raises LightGBM's tuned F1.",
        "この実験の分割では、不均衡が穏やかなデータで、正則化によりLightGBMの調整後のF1が上がる。",
    )
    def regularising_alone_gains_here(self) -> Iterator[Check]:
        yield self.step("regularise", "mild").shown()
        yield self.step("regularise", "mild").low.above(0)

    @claim(
        "Left at 0.5, regularising lowers LightGBM's mean F1, and tuning the threshold then raises it.",
        "0.5のままLightGBMを正則化するとF1の平均は下がり、そこからしきい値を調整すると上がる。",
        tables=BOTH_TABLES,
    )
    def a_regularised_model_needs_its_threshold(self) -> Iterator[Check]:
        for on in GROUPS:
            yield self.step("regularise-first", on).mean.below(0)
            yield self.step("tune-second", on).shown()
            yield self.step("tune-second", on).low.above(0)

    @claim(
        "After those steps, no gain in F1 is confirmed from a search, from picking a model or from a remedy.",
        "その先は、パラメータ探索でも、モデルの選択でも、不均衡対策でも、F1の改善は確認できない。",
    )
    def no_later_step_is_confirmed(self) -> Iterator[Check]:
        for on, step in product(GROUPS, LATER_STEPS):
            yield self.step(step, on).low.at_most(0)
        yield self.ceiling().shown()

    @claim(
        "On the rare sets, SMOTE and undersampling lower regularised LightGBM's tuned F1.",
        "陽性がまれなデータでは、SMOTEとアンダーサンプリングは、正則化したLightGBMの調整後のF1を下げる。",
    )
    def resampling_hurts_on_rare_sets(self) -> Iterator[Check]:
        for step in ("add-smote", "add-undersample"):
            yield self.step(step, "rare").mean.below(0)

    @claim(
        "With all of them regularised, neither XGBoost nor the forest has a confirmed difference from "
        "LightGBM in tuned F1.",
        "どれも正則化すると、XGBoostにもランダムフォレストにも、LightGBMとの調整後のF1の差は確認できない。",
    )
    def the_library_matters_little(self) -> Iterator[Check]:
        for on, model in product(GROUPS, ("forest-regularised", "xgboost-regularised")):
            yield self.against_well_set(model, "none", on).includes(0)

    @claim(
        "In the case of cancelled flights, four ways to train LightGBM give nearly the same PR-AUC.",
        "欠航の例では、LightGBMを4通りに学習しても、PR-AUCはほぼ同じである。",
        tables=BOTH_TABLES,
    )
    def the_case_has_one_curve(self) -> Iterator[Check]:
        usual = self.case("lightgbm").average_precision
        for model, remedy in pairs(DRAWN):
            found = self.case(model, remedy).average_precision
            yield between(self.label(model, remedy, "average_precision"), found, 0.9 * usual, 1.1 * usual)
        at_half = self.case(*START).tp
        yield above(self.label(POS_WEIGHT, "tp"), self.case("lightgbm", POS_WEIGHT, "default").tp, at_half)
        yield above(self.label("tuned", "tp"), self.case("lightgbm").tp, at_half)

    @claim(
        "At 0.5, scale_pos_weight raises the F1 of default XGBoost and LightGBM, to a level with no "
        "confirmed difference from tuning their thresholds.",
        "0.5のままなら、scale_pos_weightはデフォルト設定のXGBoostとLightGBMのF1を上げる。しきい値を調整した場合との差は確認できない。",
        tables=BOTH_TABLES,
    )
    def the_weight_stands_in_for_a_threshold(self) -> Iterator[Check]:
        for on, model in product(GROUPS, DEFAULT_BOOSTERS):
            weighted = self.of(model, POS_WEIGHT, "default", on=on)
            yield weighted.mean.above(self.of(model, rule="default", on=on).mean)
            yield (weighted - self.of(model, on=on)).overall.includes(0)

    @claim(
        "With a tuned threshold, scale_pos_weight brings no confirmed gain in F1, PR-AUC or ROC-AUC, "
        "for XGBoost or LightGBM, default or regularised.",
        "しきい値を調整すると、XGBoostでもLightGBMでも、正則化の有無によらず、"
        "scale_pos_weightによるF1、PR-AUC、ROC-AUCの改善は確認できない。",
    )
    def the_weight_adds_nothing_once_tuned(self) -> Iterator[Check]:
        for on, model, column in product(GROUPS, BOOSTERS, ("f1", PR_AUC, "roc_auc")):
            yield self.weighting(model, on, column=column).low.at_most(0)

    @claim(
        "With scale_pos_weight the mean score is above the prevalence, and the log loss is worse than that "
        "of always predicting the prevalence.",
        "scale_pos_weightを使うと、スコアの平均は陽性率を上回り、対数損失は陽性率をそのまま答えるより悪くなる。",
        tables=("probabilities",),
    )
    def the_weight_spoils_probabilities(self) -> Iterator[Check]:
        for on, model in product(GROUPS, BOOSTERS):
            yield self.chances(model, POS_WEIGHT, column="mean_score", on=on).mean.above(self.prevalence(on))
            yield self.chances(model, POS_WEIGHT, on=on).mean.above(1)

    @claim(
        "After scale_pos_weight, a sigmoid calibration restores the mean score, and gives a lower log loss "
        "than dividing the odds by the weight.",
        "scale_pos_weightのあとでシグモイド較正をすると、スコアの平均は元に戻り、対数損失はオッズを重みで割るより小さい。",
        tables=("probabilities",),
    )
    def calibration_undoes_the_weight(self) -> Iterator[Check]:
        for on, model in product(GROUPS, BOOSTERS):
            score = self.chances(model, POS_WEIGHT, "sigmoid", "mean_score", on=on)
            yield score.mean.between(0.9 * self.prevalence(on), 1.1 * self.prevalence(on))
            mended, undone = (self.chances(model, POS_WEIGHT, each, on=on) for each in ("sigmoid", "undone"))
            yield mended.mean.below(undone.mean)

    @claim(
        "Regularising lowers the log loss of XGBoost and LightGBM, on the rare and on the mild sets.",
        "正則化は、陽性がまれなデータでも不均衡が穏やかなデータでも、XGBoostとLightGBMの対数損失を下げる。",
        tables=("probabilities",),
    )
    def regularising_mends_probabilities(self) -> Iterator[Check]:
        for on, model in product(GROUPS, DEFAULT_BOOSTERS):
            before, after = (self.chances(each, on=on) for each in (model, f"{model}-regularised"))
            yield before.mean.shown()
            yield after.mean.shown()
            yield (after - before).overall.high.below(0)

    @claim(
        "On the rare sets, unweighted regularised LightGBM has the best mean net benefit at every threshold.",
        "陽性がまれなデータでは、重みなしで正則化したLightGBMの純便益の平均が、どのしきい値でも最大である。",
        tables=("benefit",),
    )
    def regularised_has_the_best_net_benefit(self) -> Iterator[Check]:
        for risk in self.setting("risks", "benefit"):
            means = {each: self.benefit(*each, risk) for each in pairs(DRAWN)}
            ours = means.pop((REGULARISED, "none"))
            no_model = max(0, self.benefit(REGULARISED, "none", risk, "flagging_all"))
            yield ours.above(max(no_model, *means.values()))

    @claim(
        "With 0.1% positives in synthetic data, default LightGBM is close to guessing, and reg_lambda=1 "
        "raises its ROC-AUC.",
        "陽性0.1%の合成データでは、デフォルト設定のLightGBMは当て推量に近く、reg_lambda=1でROC-AUCが上がる。",
        tables=("synthetic",),
    )
    def default_lightgbm_collapses(self) -> Iterator[Check]:
        yield self.synthetic("lightgbm", 0.001, "roc_auc").mean.below(_NEAR_GUESSING)
        for model in ("lightgbm-lambda", "xgboost"):
            yield self.synthetic(model, 0.001, "roc_auc").mean.above(_NEAR_GUESSING)
            yield self.synthetic_lead(model, 0.001, "roc_auc").low.above(0)

    @claim(
        "With 0.5% positives in synthetic data, scale_pos_weight takes default LightGBM close to guessing.",
        "陽性0.5%の合成データでは、scale_pos_weightを付けたデフォルト設定のLightGBMは当て推量に近くなる。",
        tables=("synthetic",),
    )
    def the_weight_can_break_lightgbm(self) -> Iterator[Check]:
        yield self.synthetic("lightgbm", 0.005, "roc_auc").mean.above(_NEAR_GUESSING)
        yield self.synthetic("lightgbm", 0.005, "roc_auc", POS_WEIGHT).mean.below(_NEAR_GUESSING)

    @claim(
        "With 2% positives in synthetic data, our small trees lower LightGBM's tuned F1, and reg_lambda=1 "
        "alone beats them. On the rarer problems its mean leads too, but that is not confirmed.",
        "陽性2%の合成データでは、木を制限する設定はLightGBMの調整後のF1を下げ、reg_lambda=1だけの設定に負ける。"
        "陽性がもっとまれな場合も平均では負けるが、差は確認できない。",
        tables=("synthetic",),
    )
    def small_trees_can_underfit(self) -> Iterator[Check]:
        yield self.synthetic_lead(REGULARISED, 0.02, "f1").shown()
        yield self.synthetic_lead(REGULARISED, 0.02, "f1").high.below(0)
        for share in self.levels("minority_share", "synthetic"):
            lead = self.synthetic_lead("lightgbm-lambda", share, "f1", over=REGULARISED)
            yield lead.mean.above(0)
            yield lead.low.above(0) if share == 0.02 else lead.includes(0)
