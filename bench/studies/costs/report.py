"""The conclusions of costs."""

from collections.abc import Iterator
from itertools import product

from bench.decision import cost_threshold
from bench.reporting.claims import Check, above, below, between, falling, rising
from bench.reporting.report import claim
from bench.studies.costs.aggregates import CLOSE, FOCUS_RATIO, GROUPS, LITTLE_SAVING
from bench.studies.costs.exhibits import BILLED_RULES, RULES, Exhibits
from bench.studies.costs.experiment import FOCUS, MODELS, SHARES, WELL_SET
from bench.studies.costs.measures import MISS_COSTS, PRODUCTION, SHIFT_MISS_COSTS
from bench.studies.shared.findings import highest, lowest
from bench.studies.shared.fits import REAL, DataKind

HIGHEST = MISS_COSTS[-1]
HIGH_RATIOS = [ratio for ratio in MISS_COSTS if ratio >= FOCUS_RATIO]
SHIFTS = [level for level in PRODUCTION["classes"] if level != FOCUS]
KINDS: tuple[DataKind, ...] = (FOCUS, *GROUPS)
DEAR_CASES: list[tuple[DataKind, int]] = [("mild", FOCUS_RATIO), *product([FOCUS], HIGH_RATIOS[1:])]
_SYNTHETIC, _REAL = ("runs", "all-rows"), (REAL, "real-all-rows")


class Costs(Exhibits):
    @claim(
        "At a ratio of 20, the formula more than halves what regularised LightGBM costs at 0.5.",
        "コスト比20では、正則化したLightGBMのコストは、公式を使うと0.5のときの半分未満になる。",
        tables=_SYNTHETIC,
    )
    def formula_cuts_the_bill(self) -> Iterator[Check]:
        for rule in BILLED_RULES:
            what = self.label(*self.about(WELL_SET), rule)
            yield self.shown(self.label(what, "bill"), self.money(self.bill(WELL_SET, rule)))
            for error in ("fn", "fp"):
                yield self.shown(self.label(what, error, "per_cases"), self.errors(rule)[error])
        yield self.cost(WELL_SET, "raw-all").high.below(self.cost(WELL_SET, "default-all").mean / 2)

    @claim(
        "On true probabilities the best threshold is within a tenth of 1 / (1 + ratio), and the formula "
        "costs within 1% of the least possible. On overconfident scores it costs over 10% more.",
        "真の確率では、最良のしきい値と1 / (1 + コスト比)のずれは1割以内で、公式のコストと最小値の差は"
        "1%以内である。自信過剰なスコアでは、この差が10%を超える。",
        tables=("formula",),
    )
    def formula_is_optimal(self) -> Iterator[Check]:
        means = self.simulated("calibrated")
        gaps = (means.best_threshold / means.miss_cost.map(cost_threshold) - 1).abs()
        gap = self.say("widest relative gap from the formula", "公式との相対差の最大")
        yield below(self.label("calibrated", gap), gaps.max(), 0.1)
        yield below(self.label("calibrated", "excess", "max"), means.excess.max(), 0.01)
        what = self.label("overconfident", self.ratio_label(FOCUS_RATIO), "excess")
        yield above(what, self.simulated_excess("overconfident"), 0.1)

    @claim(
        "On true probabilities the threshold with the best F1 is about half of that F1. "
        "On overconfident scores it is less.",
        "真の確率では、F1が最大になるしきい値はF1の最大値のほぼ半分である。自信過剰なスコアでは、それより低い。",
        tables=("half-f1",),
    )
    def f1_threshold_is_half(self) -> Iterator[Check]:
        share = self.say("threshold divided by F1", "しきい値とF1の比")
        for scores, low, high in (("calibrated", 0.45, 0.55), ("overconfident", 0, 0.45)):
            means = self.simulated_f1(scores)
            for shape, found in (means.best_threshold / means.best_f1).items():
                yield between(self.label(scores, f"a + b = {shape}", share), found, low, high)

    @claim(
        "At a ratio of 20, every model cut at 0.5 costs more on average than having no model on the mild "
        "real sets, but not on the rare ones. On the synthetic data it does so from a ratio of 50.",
        "コスト比20で0.5のまま使うと、どのモデルも、不均衡が穏やかな実データでは平均で一律判定より高くつくが、"
        "陽性がまれな実データではそうならない。合成データでは、コスト比50以上で一律判定より高くつく。",
        tables=_SYNTHETIC + _REAL,
    )
    def default_loses_to_no_model(self) -> Iterator[Check]:
        for group, rule in product((*GROUPS, "under-10", "from-10", REAL), ("default-all", "raw-all")):
            yield self.cost(WELL_SET, rule, data=group).mean.shown()
        for group, rule in product(GROUPS, BILLED_RULES):
            bill = self.money(self.bill(WELL_SET, rule, data=group))
            yield self.shown(self.label(*self.about(WELL_SET, data=group), rule, "bill"), bill)
        for model in MODELS:
            for data, ratio in DEAR_CASES:
                yield self.cost(model, "default-all", ratio, data).low.above(1)
            yield self.cost(model, "default-all", data="rare").mean.at_most(1)

    @claim(
        "At a ratio of 20, regularised LightGBM at 0.5 costs more than having no model on the real sets with "
        "10% positives or more. On the other mild sets no difference is confirmed. The line was drawn "
        "after seeing the results.",
        "コスト比20で0.5のまま使うと、正則化したLightGBMは、陽性率10%以上の実データでは一律判定より高くつく。"
        "不均衡が穏やかな実データの残りでは、差を確認できない。この境目は結果を見てから決めた。",
        tables=_REAL,
    )
    def harm_is_where_positives_are_common(self) -> Iterator[Check]:
        yield self.cost(WELL_SET, "default-all", data="mild-under-10").includes(1)
        yield self.cost(WELL_SET, "default-all", data="from-10").low.above(1)
        yield self.cost(WELL_SET, "default-all", data="from-10").mean.shown()

    @claim(
        "For regularised LightGBM at a ratio of 20, the formula on raw scores costs less than tuning with "
        "the same labelled cases, on synthetic data and over the real sets. Its extra training cases help, "
        "and no saving from a sigmoid is confirmed. "
        f"At no ratio does it cost {CLOSE} more than tuning on average.",
        "正則化したLightGBMでは、コスト比20でラベル付きデータの件数が同じなら、合成データでも実データ全体でも、"
        "較正なしの公式のコストは調整より低い。学習データの上積みには効果があり、"
        "シグモイド較正による削減は確認できない。"
        f"どのコスト比でも、調整を平均で{CLOSE}以上上回ることはない。",
        tables=_SYNTHETIC + _REAL,
    )
    def raw_formula_suits_a_well_set_model(self) -> Iterator[Check]:
        for data in (FOCUS, REAL):
            for rule in ("raw", *RULES[1:]):
                yield self.cost(WELL_SET, rule, data=data).mean.shown()
            for other in ("tuned", "raw"):
                yield self.cost(WELL_SET, "raw-all", data=data, less=other).high.below(0)
            yield self.cost(WELL_SET, "sigmoid", data=data, less="raw-all").high.above(0)
        for data, ratio in product(KINDS, MISS_COSTS):
            yield self.cost(WELL_SET, "raw-all", ratio, data, less="tuned").mean.below(CLOSE)

    @claim(
        "On default LightGBM's raw scores the formula costs more than tuning from a ratio of 20, even with "
        "more training cases. With the same ones it does so from a ratio of 2, by more as the ratio grows, "
        "and at 100 it costs more than having no model.",
        "デフォルト設定のLightGBMに較正なしで公式を使うと、学習データを増やしても、コスト比20以上で調整より"
        "高くつく。同じモデルどうしならコスト比2から差がついて広がり、100では一律判定より高くつく。",
        tables=_SYNTHETIC,
    )
    def raw_formula_fails_lightgbm(self) -> Iterator[Check]:
        for rule in ("raw-all", "raw", "tuned"):
            yield self.cost("lightgbm", rule, HIGHEST).mean.shown()
        for rule, ratios in (("raw-all", HIGH_RATIOS), ("raw", MISS_COSTS[1:])):
            yield from (self.cost("lightgbm", "tuned", ratio, less=rule).high.below(0) for ratio in ratios)
        yield self.rising([self.cost("lightgbm", "raw", each, less="tuned").mean for each in MISS_COSTS[1:]])
        yield self.cost("lightgbm", "raw", HIGHEST).low.above(1)

    @claim(
        f"For logistic regression, up to a ratio of 50, the formula on raw scores costs under {CLOSE} more "
        "than tuning on average. At 100 it costs more than that.",
        f"ロジスティック回帰では、コスト比50までなら、較正なしの公式と調整の差は平均で{CLOSE}未満である。"
        "コスト比100では、それを超える。",
        tables=_SYNTHETIC,
    )
    def raw_formula_suits_logistic(self) -> Iterator[Check]:
        for ratio in MISS_COSTS[:-1]:
            yield self.cost("logistic", "raw-all", ratio, less="tuned").mean.below(CLOSE)
        yield self.cost("logistic", "raw-all", HIGHEST, less="tuned").mean.above(CLOSE)

    @claim(
        "A sigmoid lowers what the formula costs for default LightGBM at every ratio, to about that of "
        "tuning. From a ratio of 20 it also beats training on the validation cases instead.",
        "デフォルト設定のLightGBMをシグモイドで較正すると、公式のコストはどのコスト比でも下がり、調整と同程度に"
        "なる。コスト比20以上では、検証データを学習に回すよりも安い。",
        tables=_SYNTHETIC,
    )
    def sigmoid_mends_the_formula(self) -> Iterator[Check]:
        yield from (self.cost("lightgbm", rule).mean.shown() for rule in ("raw", *RULES[1:]))
        yield self.cost("lightgbm", "sigmoid", HIGHEST).mean.shown()
        for ratio in MISS_COSTS:
            yield self.cost("lightgbm", "sigmoid", ratio, less="raw").high.below(0)
            yield self.cost("lightgbm", "sigmoid", ratio, less="tuned").mean.below(CLOSE)
        for ratio in HIGH_RATIOS:
            yield self.cost("lightgbm", "sigmoid", ratio, less="raw-all").high.below(0)

    @claim(
        "At a ratio of 20 and at every share, the formula is close to tuning after a sigmoid. On raw scores "
        "it loses to tuning for default LightGBM, and for regularised LightGBM with 25% positives.",
        "コスト比20では、どの割合でも、シグモイド較正後の公式は調整と同程度である。較正なしの公式は、"
        "デフォルト設定のLightGBMと、陽性25%での正則化したLightGBMで、調整に劣る。",
        tables=_SYNTHETIC,
    )
    def holds_at_other_shares(self) -> Iterator[Check]:
        for share, model in product(SHARES, MODELS):
            yield self.cost(model, "sigmoid", data=share, less="tuned").mean.below(CLOSE)
            if model == "lightgbm" or (model, share) == (WELL_SET, SHARES[-1]):
                yield self.cost(model, "tuned", data=share, less="raw").high.below(0)
            else:
                yield self.cost(model, "raw", data=share, less="tuned").mean.below(CLOSE)

    @claim(
        "Among default LightGBM's low scores there are over three times the positives predicted, though its "
        "calibration error is under 0.05. After a sigmoid, and for the other models, the prediction is right "
        "to within a factor of 1.5.",
        "デフォルト設定のLightGBMは、較正誤差が0.05未満なのに、低いスコアの範囲に予測の3倍を超える陽性がある。"
        "シグモイド較正後と、ほかのモデルでは、ずれは1.5倍以内である。",
        tables=("quality",),
    )
    def low_scores_are_too_low(self) -> Iterator[Check]:
        for model, column in product(("lightgbm", WELL_SET), ("low_expected", "low_positives")):
            yield self.shown(self.label(model, column, "mean"), self.quality(model, "raw")[column].mean())
        error = self.quality("lightgbm", "raw").calibration_error.mean()
        yield below(self.label("lightgbm", "calibration_error"), error, 0.05)
        yield self.understatement("lightgbm").above(3)
        for model in MODELS:
            calibration = "sigmoid" if model == "lightgbm" else "raw"
            yield self.understatement(model, calibration).between(1 / 1.5, 1.5)

    @claim(
        "Even after a sigmoid, every model's scores below 0.003 predict under half of their positives.",
        "シグモイドで較正しても、どのモデルでも、0.003未満のスコアが予測する陽性は実際の半分に満たない。",
        tables=("reliability",),
    )
    def lowest_scores_stay_too_low(self) -> Iterator[Check]:
        for model in MODELS:
            bins = self.reliability(model, "sigmoid").query("predicted < 0.003")
            yield above(self.label(model, "understatement"), bins.positives.sum() / bins.expected.sum(), 2)

    @claim(
        "A sigmoid improves both LightGBMs' Brier scores, and changes logistic regression's by under 1%.",
        "シグモイド較正で、LightGBMのBrierスコアはどちらの設定でも改善する。ロジスティック回帰の変化は1%未満である。",
        tables=("quality",),
    )
    def calibration_helps_lightgbm(self) -> Iterator[Check]:
        for model in (WELL_SET, "lightgbm"):
            yield self.brier_change(model).high.below(0)
        little = self.quality("logistic", "raw").brier_score.mean() / 100
        yield self.brier_change("logistic").mean.between(-little, little)

    @claim(
        f"The formula after isotonic calibration is within {LITTLE_SAVING} of tuning's mean relative cost.",
        f"Isotonic回帰で較正した公式と調整とでは、相対コストの平均の差は{LITTLE_SAVING}以内である。",
        tables=_SYNTHETIC + _REAL,
    )
    def isotonic_is_tuning(self) -> Iterator[Check]:
        widest = self.say("widest gap between the means", "平均の差の最大")
        for data in (*SHARES, REAL):
            yield below(self.label(self.data_name(data), widest), self.isotonic_gap(data), LITTLE_SAVING)

    @claim(
        "On every real set default LightGBM's low scores understate the positives, and over the real sets "
        "the formula on its raw scores costs more than tuning from a ratio of 20.",
        "どの実データでも、デフォルト設定のLightGBMの低いスコアは陽性を少なく見積もる。"
        "実データ全体では、コスト比20以上で較正なしの公式のコストが調整より高い。",
        tables=(*_REAL, "real-quality"),
    )
    def raw_formula_fails_on_real_data(self) -> Iterator[Check]:
        least = self.real_understatement("lightgbm").min()
        yield above(self.label("lightgbm", "understatement", "min"), least, 1)
        for model in ("lightgbm", WELL_SET):
            what = self.label(model, "understatement", self.say("median", "中央値"))
            yield self.shown(what, self.real_understatement(model).median())
        for group in GROUPS:
            yield self.cost("lightgbm", "raw-all", data=group, less="tuned").shown()
        for ratio in HIGH_RATIOS:
            yield self.cost("lightgbm", "tuned", ratio, REAL, less="raw-all").high.below(0)

    @claim(
        "On average over the real sets, the formula after a sigmoid is close to tuning or better for every "
        "model and ratio, and better at 100. So is the formula on logistic regression's raw scores.",
        "実データ全体の平均では、シグモイド較正後の公式は、どのモデル、どのコスト比でも調整と同程度以下のコストで、"
        "コスト比100では調整より安い。ロジスティック回帰は較正なしでも同様である。",
        tables=_REAL,
    )
    def sigmoid_holds_on_real_data(self) -> Iterator[Check]:
        for model, rule in (*product(MODELS, ["sigmoid"]), ("logistic", "raw-all")):
            excess = [self.cost(model, rule, ratio, REAL, less="tuned").mean for ratio in MISS_COSTS]
            yield highest(excess).below(CLOSE)
            yield self.cost(model, rule, HIGHEST, REAL, less="tuned").high.below(0)

    @claim(
        "At a ratio of 100 no saving is confirmed for logistic regression on the synthetic data, where the "
        "formula does worse than tuning on average. Every model saves under 5% more often on the mild real "
        "sets than on the rare ones.",
        "コスト比100では、合成データのロジスティック回帰でコストの削減を確認できず、公式は平均で調整に劣る。"
        "削減が5%未満にとどまる割合は、どのモデルでも、陽性がまれな実データより不均衡が穏やかな実データで高い。",
        tables=_SYNTHETIC + _REAL,
    )
    def extreme_ratios_leave_little(self) -> Iterator[Check]:
        for rule in RULES:
            yield self.cost("logistic", rule, HIGHEST).high.above(1)
        sigmoid, tuned = (self.cost("logistic", rule, HIGHEST).mean for rule in ("sigmoid", "tuned"))
        yield sigmoid.above(tuned)
        sets = self.say("data sets with a saving under 5%", "削減が5%未満のデータセット")
        for group in GROUPS:
            what = self.label(*self.about(WELL_SET, HIGHEST, group), sets)
            yield self.shown(what, self.barely_helped(WELL_SET, HIGHEST, group))
        for model in MODELS:
            shares = [self.barely_helped(model, HIGHEST, each) / len(self.datasets(each)) for each in GROUPS]
            yield rising(self.label(model, sets, " → ".join(map(self.name, GROUPS))), shares)

    @claim(
        "For true ratios from 5 to 50, guessing about half or double the ratio raises the mean cost by less "
        "than ignoring it does. At a true ratio of 20, by less than half as much.",
        "本当のコスト比が5〜50のとき、およそ半分や2倍に見誤ったときの平均コストの増加は、コストを無視した場合より"
        "小さい。本当のコスト比が20なら、その半分に満たない。",
    )
    def rough_ratio_is_enough(self) -> Iterator[Check]:
        yield self.misjudged(WELL_SET, 1, FOCUS_RATIO).shown()
        neighbours = zip(MISS_COSTS[1:], MISS_COSTS[2:], MISS_COSTS[3:], strict=False)
        for model, (lower, true, higher) in product(MODELS, neighbours):
            limit = self.misjudged(model, 1, true).mean / (2 if true == FOCUS_RATIO else 1)
            yield from (self.misjudged(model, guess, true).mean.below(limit) for guess in (lower, higher))

    @claim(
        "When only the classes' shares change, correcting to the new prevalence lowers the cost. "
        "Uncorrected at 1%, logistic regression costs more than having no model.",
        "クラスの比率だけが変わる場合、新しい陽性率への補正でコストは下がる。"
        "陽性率1%で補正しないと、ロジスティック回帰は一律判定より高くつく。",
        tables=("shift",),
    )
    def correction_lowers_cost(self) -> Iterator[Check]:
        for model, rule in product((WELL_SET, "logistic"), ("kept", "known")):
            yield self.shifted(model, rule, SHIFTS[0]).mean.shown()
        yield from self._lowers_cost("known")
        yield self.shifted("logistic", "kept", SHIFTS[0]).low.above(1)

    @claim(
        "A prevalence estimated from unlabelled scores gives most of the correction's saving, but at 1% "
        "logistic regression's estimates run from under half of the truth to over twice it.",
        "ラベルのないスコアから推定した陽性率でも、補正の効果の大半が得られる。"
        "ただし陽性率1%では、ロジスティック回帰の推定値は真の値の半分未満から2倍超まで散らばる。",
        tables=("shift",),
    )
    def prevalence_can_be_estimated(self) -> Iterator[Check]:
        yield from self._lowers_cost("estimated")
        share = self.say("smallest share of the saving", "得られた効果の割合の最小")
        for model in MODELS:
            savings = (
                [self.shifted(model, rule, level, less="kept").mean for rule in ("estimated", "known")]
                for level in SHIFTS
            )
            yield above(self.label(model, share), min(part / whole for part, whole in savings), 0.5)
        yield self.estimated_prevalence("logistic", SHIFTS[0]).least.below(SHIFTS[0] / 2)
        yield self.estimated_prevalence("logistic", SHIFTS[0]).most.above(SHIFTS[0] * 2)

    @claim(
        "When prevalence rises because high-scoring cases turn up more often, the correction raises the "
        "cost, and the estimate of the prevalence is too high.",
        "スコアの高いデータが増えて陽性率が上がった場合、補正するとコストは上がり、陽性率の推定値も過大になる。",
        tables=("shift",),
    )
    def correction_can_backfire(self) -> Iterator[Check]:
        for rule in ("kept", "known"):
            yield self.shifted(WELL_SET, rule, PRODUCTION["mix"][-1], "mix").mean.shown()
        for model, level in product(MODELS, PRODUCTION["mix"][1:]):
            cases = product(("known", "estimated"), SHIFT_MISS_COSTS)
            ends = [self.shifted(model, rule, level, "mix", ratio, less="kept").low for rule, ratio in cases]
            yield lowest(ends).above(0)
            yield self.estimated_prevalence(model, level, "mix").mean.shown()
            yield self.estimated_prevalence(model, level, "mix").low.above(level)

    @claim(
        "In the sample's one run, each line costs less than the one before it.",
        "サンプルコードの1回の実行では、下の行ほどコストが低い。",
        tables=("sample",),
    )
    def calibration_wins_in_the_sample(self) -> Iterator[Check]:
        printed = self.printed(r"(.+): missed .* cost (\d+)", "bill")
        yield falling(self.label("lightgbm", self.say("cost", "コスト")), printed.bill)

    def _lowers_cost(self, rule: str) -> Iterator[Check]:
        for model, ratio in product(MODELS, SHIFT_MISS_COSTS):
            ends = [self.shifted(model, rule, level, ratio=ratio, less="kept").high for level in SHIFTS]
            yield highest(ends).below(0)
