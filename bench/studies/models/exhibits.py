"""The tables and figures of models."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import ClassVar

from bench.presentation.chart import Chart, Series
from bench.presentation.language import Text
from bench.presentation.numbers import count, interval, num, out_of, pct
from bench.presentation.palette import OTHER_LOOKS
from bench.presentation.tables import TableRow
from bench.studies.models.aggregates import BOOSTERS, FIRST_STEPS, GROUPS, LOG_LOSS, PICKED, STEPS, Aggregates
from bench.studies.models.contenders import POS_WEIGHT, REGULARISED
from bench.studies.models.experiment import DRAWN, ON_ALL_ROWS, ON_SYNTHETIC, WITH_VALIDATION, pairs
from bench.studies.shared.report import NO_VALUE, PR_AUC

_DRAWN_LATER_STEPS = ("search", "pick", f"add-{POS_WEIGHT}", "add-smote")
_LOWEST_BENEFIT = -0.4


class Exhibits(Aggregates):
    names: ClassVar = {
        "rare": Text("rare positives", "陽性がまれなデータ"),
        "mild": Text("mild imbalance", "不均衡が穏やかなデータ"),
        "step": Text("step", "手順"),
        "tune": Text("1. Tune the threshold", "1. しきい値の調整"),
        "regularise": Text("2. Regularise", "2. 正則化"),
        "both": Text("1 and 2 together", "1と2の合計"),
        "search": Text("+ search settings", "＋パラメータ探索"),
        "pick": Text("+ pick a model", "＋モデルの選択"),
        f"add-{POS_WEIGHT}": Text("+ scale_pos_weight", "＋scale_pos_weight"),
        "add-weights": Text("+ class_weight", "＋class_weight"),
        "add-smote": Text("+ SMOTE", "＋SMOTE"),
        "add-undersample": Text("+ undersampling", "＋アンダーサンプリング"),
        "regularise-first": Text("other order: regularise at 0.5", "逆の順：0.5のまま正則化"),
        "tune-second": Text("other order: then tune", "逆の順：そのあと調整"),
        PICKED: Text("picked on validation", "検証データで選んだモデル"),
        POS_WEIGHT: Text("with scale_pos_weight", "scale_pos_weightあり"),
        "weights": Text("with class_weight", "class_weightあり"),
        f"lightgbm-{POS_WEIGHT}": Text("LightGBM with scale_pos_weight", "LightGBM（scale_pos_weightあり）"),
        f"{REGULARISED}-{POS_WEIGHT}": Text(
            "regularised LightGBM with scale_pos_weight", "正則化したLightGBM（scale_pos_weightあり）"
        ),
        "formula": Text("the formula's threshold", "公式のしきい値"),
        "raw": Text("as they are", "出力のまま"),
        "undone": Text("odds divided by the weight", "オッズを重みで割る"),
        "sigmoid": Text("recalibrated", "較正後"),
        "f1_change": Text("change in F1", "F1の変化"),
        "relative_brier": Text("relative Brier score", "相対Brierスコア"),
        LOG_LOSS: Text("relative log loss", "相対対数損失"),
        "flagging_all": Text("flag everything", "すべて陽性と判定"),
        "risks": Text("thresholds", "しきい値"),
        "smallest_probability": Text("floor on a probability in the log loss", "対数損失での確率の下限"),
    }

    def steps_figure(self, chart: Chart) -> None:
        steps = (*FIRST_STEPS, *_DRAWN_LATER_STEPS)
        for on in GROUPS:
            panel = chart.panel(self.name(on), x=self.name("f1_change"), height=220)
            changes = [self.step(each, on) for each in steps]
            panel.rows([self.name(each) for each in steps], {self.series("mean", 0): changes})
            panel.reference(x=0)
        chart.share("x")
        chart.legend.clear()

    def curves_figure(self, chart: Chart) -> None:
        panel = chart.panel(x=self.name("recall"), y=self.name("precision"))
        for model, remedy in pairs(DRAWN):
            curve = self.rows("curves", model=model, remedy=remedy).sort_values("recall")
            panel.line(curve.recall, curve.precision, self._series(model, remedy), markers=False)
        panel.reference(y=self.case("lightgbm").prevalence)
        panel.axes.set(xlim=(0, 1), ylim=(0, None))

    def weight_figure(self, chart: Chart) -> None:
        models = [model for model in BOOSTERS if model in ON_ALL_ROWS]
        rules = {"default": "default", "f1": "tuned"}
        for on in GROUPS:
            values = {
                Series(self.label(rules[rule], remedy), look): [
                    self.of(model, remedy, rule, on=on).mean for model in models
                ]
                for (rule, remedy), look in zip(
                    product(rules, ("none", POS_WEIGHT)), OTHER_LOOKS, strict=False
                )
            }
            chart.panel(self.name(on), x="F1", height=210).rows(list(map(self.name, models)), values)

    def benefit_figure(self, chart: Chart) -> None:
        risks = self.setting("risks", "benefit")
        panel = chart.panel(x=self.name("threshold"), y=self.name("net_benefit"))
        for model, remedy in pairs(DRAWN):
            means = [self.benefit(model, remedy, risk) for risk in risks]
            panel.line(risks, means, self._series(model, remedy))
        everything = [self.benefit(REGULARISED, "none", risk, "flagging_all") for risk in risks]
        panel.line(risks, everything, self.series("flagging_all", -1), markers=False)
        panel.reference(y=0)
        panel.ticks("x", risks, pct, log=True)
        panel.axes.set_ylim(_LOWEST_BENEFIT, 1)

    def collapse_figure(self, chart: Chart) -> None:
        shares = self.levels("minority_share", "synthetic")
        for column, title in {"roc_auc": "roc_auc", "f1": "tuned_f1"}.items():
            panel = chart.panel(x=self.name("prevalence"), y=self.name(title))
            for model, remedy in pairs(ON_SYNTHETIC):
                means = [self.synthetic(model, share, column, remedy).mean for share in shares]
                series = self.series(model, 0) if model == "lightgbm-lambda" else self._series(model, remedy)
                panel.line(shares, means, series)
            panel.ticks("x", shares, pct, log=True)

    def _series(self, model: str, remedy: str) -> Series:
        if remedy == "none":
            return self.series(model)
        return Series(self.name(f"{model}-{remedy}"), replace(self.look(model), marker="s", dash=(2, 1.5)))

    def undoing_table(self) -> Iterator[TableRow]:
        for remedy, scale in [("none", "raw"), *product([POS_WEIGHT], ("raw", "undone", "sigmoid"))]:
            arm = ("xgboost-regularised", remedy, scale)
            yield {
                self.say("scores", "スコア"): self.name(remedy if scale == "raw" else scale),
                self.name("mean_score"): pct(self.chances(*arm, "mean_score").mean, 1),
                self.name(LOG_LOSS): num(self.chances(*arm).mean, 2),
            }

    def steps_table(self) -> Iterator[TableRow]:
        for on, step in product(GROUPS, STEPS):
            change, in_cost = self.step(step, on), self.step_in_cost(step, on)
            yield self.cells(data=on, step=step) | {
                self.name("f1_change"): interval(change),
                **self.tally(change),
                self.say("change in relative cost", "相対コストの変化"): interval(in_cost),
            }

    def weighting_table(self) -> Iterator[TableRow]:
        rules = {"f1": "f1", PR_AUC: "f1", "roc_auc": "f1", "relative_cost": "cost"}
        for on, model in product(GROUPS, BOOSTERS):
            yield self.cells(data=on, model=model) | {
                self.name(column): interval(self.weighting(model, on, rule, column))
                for column, rule in rules.items()
            }

    def tuned_table(self) -> Iterator[TableRow]:
        for on, (model, remedy) in product(GROUPS, [*pairs(WITH_VALIDATION), (PICKED, "none")]):
            change = self.against_well_set(model, remedy, on)
            yield self.cells(data=on, model=model, remedy=remedy) | {
                **self._means(on, model, remedy, "f1", PR_AUC, "roc_auc", "f1"),
                self.say("F1 against regularised LightGBM", "正則化したLightGBMとのF1の差"): (
                    NO_VALUE if (model, remedy) == (REGULARISED, "none") else interval(change)
                ),
                **self._means(on, model, remedy, "cost", "relative_cost"),
            }

    def fixed_table(self) -> Iterator[TableRow]:
        for on, (model, remedy) in product(GROUPS, pairs(ON_ALL_ROWS)):
            by_formula = self.of(model, remedy, "formula", "relative_cost", on=on)
            yield self.cells(data=on, model=model, remedy=remedy) | {
                **self._means(on, model, remedy, "default", "recall", "precision", "f1", "relative_cost"),
                self.label("relative_cost", "formula"): num(by_formula.mean),
            }

    def probabilities_table(self) -> Iterator[TableRow]:
        for on, arm in product(GROUPS, pairs(WITH_VALIDATION)):
            score, brier, loss = (
                self.chances(*arm, "raw", each, on=on) for each in ("mean_score", "relative_brier", LOG_LOSS)
            )
            over_one = out_of((loss.by_dataset > 1).sum(), self.sets(on))
            yield self.cells(data=on, model=arm[0], remedy=arm[1]) | {
                self.name("mean_score"): pct(score.mean, 1),
                self.name("relative_brier"): num(brier.mean, 2),
                self.name(LOG_LOSS): num(loss.mean, 2),
                self.say("data sets where it is over 1", "1を超えたデータセット"): over_one,
                self.label(LOG_LOSS, "sigmoid"): num(self.chances(*arm, "sigmoid", on=on).mean, 2),
            }

    def rare_sets_table(self) -> Iterator[TableRow]:
        prevalence, positives = (
            self.of(REGULARISED, column=each).by_dataset for each in ("prevalence", "positives")
        )
        arms = {
            self.label("lightgbm", "default"): self.of("lightgbm", rule="default").by_dataset,
            self.label("lightgbm", "tuned"): self.of("lightgbm").by_dataset,
            self.label(REGULARISED, "tuned"): self.of(REGULARISED).by_dataset,
        }
        for dataset in GROUPS["rare"]:
            yield self.cells(dataset=dataset) | {
                self.name("prevalence"): pct(prevalence[dataset], 1),
                self.say("test positives", "テストの陽性の件数"): count(positives[dataset]),
                **{header: num(f1[dataset]) for header, f1 in arms.items()},
            }

    def _means(self, on: str, model: str, remedy: str, rule: str, *columns: str) -> dict[str, str]:
        return {self.name(each): num(self.of(model, remedy, rule, each, on=on).mean) for each in columns}
