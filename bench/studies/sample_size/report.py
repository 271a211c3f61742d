"""The conclusions of sample-size."""

import math
from collections.abc import Iterator
from itertools import product

from bench.reporting.claims import Check, above, at_least, below, between
from bench.reporting.report import claim
from bench.studies.sample_size.aggregates import COSTS, ENOUGH, FEW, INTERVALS, MANY, MOST, SIZES, SOME
from bench.studies.sample_size.exhibits import Exhibits
from bench.studies.sample_size.experiment import BALANCED, MIDDLING, MODELS, WELL_SET
from bench.studies.sample_size.measures import POSITIVES, REAL_POSITIVES, SHAPE_DRAWS
from bench.studies.shared.findings import highest
from bench.studies.shared.regret import METHODS

GOALS = {"runs": {FEW: 0.55, SOME: 0.6, MANY: 0.65}, "real": {FEW: 0.65, SOME: 0.7}}
"""The ratios of F1 regret that `auto` was required to reach, set before it was written."""
LATER_GOAL = 0.5
"""What its revision aimed at on real scores, at every size."""
_ALL = ("runs", "models", "real")
_FLOORS = ("floors", "model-floors")
_FLOOR_CASES = (("recall", "model-floors"), ("recall", "floors"), ("precision", "floors"))


class SampleSize(Exhibits):
    later_goal = LATER_GOAL

    def goal(self, positives: int, table: str = "runs") -> float:
        return GOALS[table][positives]

    @claim(
        "On synthetic data, mean F1 regret falls as positives are added. Plain tuning is within 0.01 of the "
        "best from 100 positives on, and auto from 30.",
        "合成データでは、陽性を足すほどF1の平均リグレットは減る。最良との差が0.01以内になるのは、"
        "単純な調整では陽性100件から、autoでは30件からである。",
        tables=("runs", "models"),
    )
    def regret_falls_with_positives(self) -> Iterator[Check]:
        for scores, (rule, enough) in product(("models", "runs"), (("empirical", ENOUGH), ("auto", SOME))):
            means = [self.mean(rule, positives, scores) for positives in POSITIVES]
            yield self.falling(means)
            yield means[POSITIVES.index(enough) - 1].above(self.tolerance("f1"))
            yield means[POSITIVES.index(enough)].at_most(self.tolerance("f1"))
        yield self.unlucky("empirical", FEW, "models").shown()

    @claim(
        "With 30 positives, both methods have more F1 regret on the real data than on synthetic data. "
        "With 100, both still miss the best by over 0.01.",
        "陽性30件でのF1のリグレットは、どちらの方法でも、合成データより実データのほうが大きい。"
        "100件でも、最良との差は0.01を超える。",
        tables=_ALL,
    )
    def real_regret_is_higher(self) -> Iterator[Check]:
        for rule in METHODS:
            synthetic = max(self.mean(rule, SOME, scores) for scores in ("runs", "models"))
            yield from (self.mean(rule, SOME, scores).above(synthetic) for scores in REAL_POSITIVES)
            yield self.mean(rule, ENOUGH, "mild").above(0.01)
        what = self.label(*self.about(SOME, "rare"), self.say("sources", "出典の数"))
        yield self.shown(what, len(self.units(SOME, "rare")))

    @claim(
        "For the same number of positives, plain tuning's regret is similar at every prevalence.",
        "陽性の件数が同じなら、単純な調整のリグレットは陽性率によらず同程度である。",
    )
    def positives_count_not_rows(self) -> Iterator[Check]:
        for share in self.levels("minority_share"):
            yield self.mean("empirical", SOME, minority_share=share).shown()
        spread = self.say("highest regret divided by lowest", "リグレットの最大と最小の比")
        for positives in POSITIVES:
            means = self.draws(positives).groupby("minority_share").empirical.mean()
            yield below(self.label(self.positives(positives), spread), means.max() / means.min(), 1.6)

    @claim(
        "With up to 30 positives, auto has about half of plain tuning's F1 regret or less, on synthetic "
        "data and on mildly imbalanced real data. It has less regret for Youden's J and cost too.",
        "陽性が30件までなら、合成データと不均衡が穏やかな実データで、autoのF1のリグレットは単純な調整の"
        "およそ半分以下である。YoudenのJとコストでもリグレットは小さい。",
        tables=_ALL,
    )
    def auto_halves_regret(self) -> Iterator[Check]:
        for scores, positives in product(("mild", "models", "runs"), (FEW, SOME)):
            yield from self._savings(positives, scores)
            yield self.ratio(positives, scores).mean.at_most(0.55)
        for scores, objective in product(("runs", "mild"), SHAPE_DRAWS):
            ends = [self.ratio(size, scores, objective=objective).high for size in SIZES[scores]]
            yield highest(ends).below(1)

    @claim(
        "On real data, the F1 that auto saves shrinks as positives are added, and is smaller where positives "
        "are rare. Auto meets its first goals, but not a ratio of 0.5 at every size.",
        "実データでは、autoで得するF1は陽性を足すほど縮み、陽性がまれなデータでは小さい。"
        "当初の目標は満たすが、どの件数でも比を0.5以下にするという目標には届かない。",
        tables=("runs", "real"),
    )
    def real_saving_is_modest(self) -> Iterator[Check]:
        yield self.falling([self.saved(size, "mild").mean for size in SIZES["mild"]])
        for positives in SIZES["rare"]:
            yield self.saved(positives, "rare").mean.between(0, self.saved(positives, "mild").mean)
        for scores, positives in (("rare", SOME), ("mild", ENOUGH)):
            yield from self._savings(positives, scores)
            yield self.ratio(positives, scores).mean.above(LATER_GOAL)
        for scores, goals in GOALS.items():
            yield from (self.ratio(positives, scores).mean.at_most(goal) for positives, goal in goals.items())

    @claim(
        "On the same rows, auto has less mean F1 regret than TunedThresholdClassifierCV with its default "
        "grid, with or without heavy tails. On sharp edges, with 30 positives, it has more.",
        "同じデータで比べると、autoのF1の平均リグレットは、裾が重いスコアを除いても、デフォルトの候補数の"
        "TunedThresholdClassifierCVより小さい。ただし境目が急な分布では、陽性30件でautoのほうが大きい。",
        tables=("runs", "real"),
    )
    def auto_beats_scikit_learn(self) -> Iterator[Check]:
        yield from (self.ratio(size, "mild", "sklearn").high.below(1) for size in SIZES["mild"])
        yield from (self.ratio(size, "rare", "sklearn").mean.below(1) for size in SIZES["rare"])
        without = self.say("without heavy tails", "裾が重いスコアを除く")
        light = tuple(shape for shape in self.levels("shape") if shape != "heavy-tailed")
        for positives in POSITIVES:
            yield self.ratio(positives, "runs", "sklearn").mean.below(1)
            yield self.ratio(positives, "runs", "sklearn", shape=light).mean.about(without).below(1)
        sharp = self.ratios(SOME, rival="sklearn")["sharp-edged"]
        yield above(self.label(self.positives(SOME), "sharp-edged", "ratio"), sharp, 1)

    @claim(
        "With 1,000 positives, heavy tails account for most of TunedThresholdClassifierCV's regret.",
        "陽性が1,000件のとき、TunedThresholdClassifierCVのリグレットの大半は、裾が重いスコアで生じる。",
    )
    def grid_fails_on_heavy_tails(self) -> Iterator[Check]:
        totals = self.draws(MOST).groupby("shape").sklearn.sum()
        share = self.say("share of the regret", "リグレットに占める割合")
        what = self.label(self.positives(MOST), "heavy-tailed", share)
        yield above(what, totals["heavy-tailed"] / totals.sum(), 0.5)

    @claim(
        "For F1 with 30 positives, auto is ahead on every real data set. On made-up scores it is behind in "
        "under a tenth of the conditions, and most of those have ties, humps or sharp edges.",
        "陽性30件のF1では、autoはすべての実データで単純な調整に勝つ。合成スコアで負ける条件は1割未満で、"
        "その多くは同点が多い分布、山が複数ある分布、境目が急な分布である。",
        tables=("runs", "real"),
    )
    def auto_seldom_loses(self) -> Iterator[Check]:
        yield below(self.label(*self.about(SOME, "real"), "ratio", "max"), self.ratios(SOME, "real").max(), 1)
        defeats = self.defeats()
        yield self.shown(self.say("conditions compared", "比べた条件の数"), self.conditions_compared())
        yield between(self.name("losses"), len(defeats), 1, self.conditions_compared() / 10)
        uneven = [key for key in defeats if key[0] in ("votes", "ratings", "humps", "sharp-edged")]
        yield above(self.say("of which on those scores", "うち、これらの分布"), len(uneven), len(defeats) / 2)

    @claim(
        "Auto has more mean regret than plain tuning for F1 on sharp edges with 1,000 positives and on "
        "diverted flights with 10, and for cost on the email data with 30.",
        "境目が急な分布（陽性1,000件）とflights-diverted（10件）のF1、emailデータ（30件）のコストでは、"
        "autoの平均リグレットが単純な調整より大きい。",
        tables=("runs", "real"),
    )
    def auto_has_weak_spots(self) -> Iterator[Check]:
        for positives, scores, objective, level in (
            (MOST, "runs", "f1", "sharp-edged"),
            (FEW, "real", "f1", "flights-diverted"),
            (SOME, "real", "cost", "email"),
        ):
            ratio = self.ratios(positives, scores, objective=objective)[level]
            yield above(self.label(self.positives(positives), level, objective, "ratio"), ratio, 1)

    @claim(
        "On the well-set models' scores with 5% positives, no lead of auto is confirmed at 1,000 positives.",
        "陽性率5%の、適切に設定したモデルのスコアでは、陽性が1,000件あるとautoの優位は確認できない。",
        tables=("models",),
    )
    def lead_can_vanish(self) -> Iterator[Check]:
        yield from self._savings(MOST, "models")
        yield self.saved(MOST, "models").low.at_most(0)

    @claim(
        "With 5% positives, and on the real data, tuning on 10 positives already beats 0.5 in F1 on average. "
        "For auto the gain is confirmed in each case.",
        "陽性が5%の場合と実データでは、陽性10件での調整でも、F1は平均して0.5の場合を上回る。"
        "autoでは、どの場合も改善を確認できる。",
        tables=("models", "real"),
    )
    def tune_when_rare(self) -> Iterator[Check]:
        cases = [("models", {"model": model}) for model in MODELS]
        for scores, levels in [*cases, *((scores, {}) for scores in REAL_POSITIVES)]:
            yield self.gain("empirical", FEW, scores, **levels).mean.above(0)
            yield self.gain("auto", FEW, scores, **levels).shown()
            yield self.gain("auto", FEW, scores, **levels).low.above(0)

    @claim(
        "With balanced classes 0.5 is close to the best for F1, and plain tuning on 10 positives is worse "
        "than keeping it. Auto then stays within 0.005 of it on average.",
        "クラスが半々なら、F1では0.5が最良に近く、陽性10件で単純に調整すると0.5のままより悪くなる。"
        "autoと0.5の差は平均0.005以内にとどまる。",
        tables=("models",),
    )
    def keep_default_when_balanced(self) -> Iterator[Check]:
        for model in MODELS:
            yield self.mean("default", FEW, "models", minority_share=BALANCED, model=model).below(0.015)
            plain, auto = (self.gain(rule, FEW, minority_share=BALANCED, model=model) for rule in METHODS)
            yield plain.high.below(0)
            yield auto.mean.between(-0.005, 0.005)
        yield self.gain("empirical", FEW, minority_share=BALANCED).shown()

    @claim(
        "With 25% positives, plain tuning on 10 positives harms default LightGBM. With balanced classes, "
        "tuning gains under 0.01 on average even with 1,000 positives.",
        "陽性が25%でも、陽性10件で単純に調整すると、デフォルト設定のLightGBMは悪化する。"
        "クラスが半々なら、陽性1,000件で調整しても平均の改善幅は0.01未満である。",
        tables=("models",),
    )
    def little_to_gain_near_balance(self) -> Iterator[Check]:
        yield self.gain("empirical", FEW, minority_share=MIDDLING, model="lightgbm").high.below(0)
        for model, rule in product(MODELS, METHODS):
            yield self.gain(rule, MOST, minority_share=BALANCED, model=model).mean.below(0.01)

    @claim(
        "On the real data, keeping 0.5 until a gain is confirmed has over twice the F1 regret of always "
        "using auto.",
        "実データでは、改善を確認できるまで0.5を使い続けると、F1のリグレットは常にautoを使う場合の2倍を超える。",
        tables=("real",),
    )
    def waiting_for_proof_costs(self) -> Iterator[Check]:
        for scores, positives in product(REAL_POSITIVES, (FEW, SOME)):
            auto = self.mean("auto", positives, scores)
            yield self.mean("gain_confirmed", positives, scores).shown()
            yield auto.shown()
            yield self.waiting_regret(positives, scores).above(2 * auto)

    @claim(
        "When a miss costs 5 or 20 false alarms, 0.5 is the dearest rule on average, with balanced classes "
        "too, and even against plain tuning on 10 positives.",
        "見逃しが誤検知5件分または20件分のとき、0.5は平均して最も高くつく。クラスが半々でも、"
        "陽性10件での単純な調整と比べても同じである。",
        tables=("models", "real"),
    )
    def default_is_dear(self) -> Iterator[Check]:
        cases = [("models", {}), ("mild", {}), ("rare", {}), ("models", {"minority_share": BALANCED})]
        for (scores, levels), goal in product(cases, COSTS):
            extras = [self.extra(rule, FEW, scores, goal, **levels) for rule in ("formula", *METHODS)]
            yield self.extra("default", FEW, scores, goal, **levels).above(max(extras))

    @claim(
        "For well-set models, the cost formula and auto on 10 to 100 positives end within 2% of the least "
        "cost of each other. Plain tuning on 10 positives costs more than either. For default LightGBM, "
        "auto costs less than the formula.",
        "適切に設定したモデルでは、コスト比の公式と、陽性10〜100件でのautoの差は、最小コストの2%以内である。"
        "陽性10件での単純な調整は、どちらよりもコストが高い。デフォルト設定のLightGBMでは、autoのコストが公式より低い。",
        tables=("models", "real"),
    )
    def formula_needs_no_positives(self) -> Iterator[Check]:
        for scores, goal in product(("models", *REAL_POSITIVES), COSTS):
            for positives in (size for size in (FEW, SOME, ENOUGH) if size in SIZES[scores]):
                yield self.saving_on_formula(positives, scores, goal).mean.between(-0.02, 0.02)
            plain = self.extra("empirical", FEW, scores, goal)
            yield from (self.extra(rule, FEW, scores, goal).below(plain) for rule in ("formula", "auto"))
        formula, auto = (self.extra(rule, FEW, "models", model="lightgbm") for rule in ("formula", "auto"))
        yield auto.below(formula)

    @claim(
        "For well-set models on synthetic data, plain tuning is within 5% of the least cost from 30 "
        "positives on, and auto at every size tried.",
        "合成データで適切に設定したモデルなら、最小コストとの差が5%以内になるのは、単純な調整では陽性30件から、"
        "autoでは試したすべての件数である。",
        tables=("models",),
    )
    def enough_for_costs(self) -> Iterator[Check]:
        for goal, positives in product(COSTS, POSITIVES):
            plain, auto = (self.extra(rule, positives, "models", goal) for rule in METHODS)
            limit = self.tolerance(goal)
            yield plain.at_most(limit) if positives >= SOME else plain.above(limit)
            yield auto.at_most(limit)

    @claim(
        "F1 on the rows that chose the threshold is too high, the more so the fewer the positives, and "
        "less so with auto. From 10 positives, the correction leaves a mean error within 0.01.",
        "しきい値を選んだデータでのF1は高く出る。その差は陽性が少ないほど大きく、autoでは小さい。"
        "陽性が10件以上なら、補正後の平均誤差は0.01以内である。",
    )
    def choosing_flatters(self) -> Iterator[Check]:
        yield self.falling([self.mean("empirical_optimism", positives) for positives in POSITIVES])
        for positives in POSITIVES:
            plain = self.mean("empirical_optimism", positives)
            yield self.mean("auto_optimism", positives).between(0, max(0, plain))
        for positives, rule in product(POSITIVES[1:], METHODS):
            yield self.mean(f"{rule}_corrected", positives).between(-0.01, 0.01)

    @claim(
        "At every size, each 95% interval covers the truth at least 95% of the time, and with 10 positives "
        "or fewer, at least 97%. Split by objective as well, or by distribution, the rate is at least 90%.",
        "どの95%信頼区間も、陽性数ごとに見て95%以上、陽性10件以下では97%以上の回で真の値を含む。"
        "さらに目的で分けても、スコアの分布ごとに見ても90%以上である。",
    )
    def intervals_cover(self) -> Iterator[Check]:
        by_size = self.coverage("positives")
        for each in INTERVALS:
            yield at_least(self.label(each, "positives", "min"), by_size[each].min(), 0.95)
            yield at_least(self.label(self.positives(FEW), each), by_size[each].loc[:FEW].min(), 0.97)
        for factors in (["positives", "objective"], ["shape"]):
            yield at_least(self.label(*factors, "min"), self.coverage(factors).min().min(), 0.9)
        yield self.mean("metric_width", SOME).shown()

    @claim(
        "The interval of the best threshold for Youden's J on sharp edges, and that of the cost on nearly "
        "separable scores, hold under 92% of the time.",
        "境目が急な分布でのYoudenのJの最良のしきい値の区間と、ほぼ分離できる分布でのコストの区間が"
        "真の値を含むのは、92%未満である。",
    )
    def intervals_can_fall_short(self) -> Iterator[Check]:
        for shape, objective, column in (
            ("sharp-edged", "youden", "threshold_covered"),
            ("separable", "cost", "auto_metric_covered"),
        ):
            covered = self.rows(shape=shape, objective=objective)[column].mean()
            yield below(self.label(shape, objective, column), covered, 0.92)

    @claim(
        "A floor that is just met on validation rows is missed on new rows over a third of the time, "
        "however many positives there are. But with more positives an unlucky sample's recall comes closer.",
        "検証データでぎりぎり満たした下限は、陽性の件数によらず、新しいデータでは3回に1回を超える頻度で守られない。"
        "ただし陽性を足すほど、運が悪い場合の再現率は下限に近づく。",
        tables=_FLOORS,
    )
    def usual_floors_break(self) -> Iterator[Check]:
        for (floor, table), positives in product(_FLOOR_CASES, POSITIVES):
            yield self.floor_rate("broken", floor, "usual", positives, table).above(1 / 3)
        yield self.rising([self.unlucky_recall("usual", positives) for positives in POSITIVES])

    @claim(
        "With 5% positives, 0.5 misses a recall of 80% on every problem, for both well-set models.",
        "陽性率5%では、適切に設定したどちらのモデルでも、0.5はすべての問題で再現率80%に届かない。",
        tables=("model-floors",),
    )
    def default_misses_the_floor(self) -> Iterator[Check]:
        floor = self.setting("floor", "floors")
        for model in WELL_SET:
            recall = self.rows("model-floors", rule="default", model=model).unlucky.max()
            yield below(self.label(model, "default", "recall", "max"), recall, floor)

    @claim(
        "The safe threshold misses its floor at most 5% of the time, within simulation noise. It is not "
        "offered with 10 positives. With 30 it always is for recall, and under half the time for precision. "
        "The precision that a safe recall costs shrinks as positives are added, and for the models is within "
        "0.05 from 300 on.",
        "安全側のしきい値が下限に届かないのは、シミュレーションの誤差を除けば5%以下である。陽性10件では得られず、"
        "30件では、再現率なら必ず得られ、適合率では半数に満たない。再現率を守るために失う適合率は、"
        "陽性を足すほど小さくなり、モデルのスコアでは300件から0.05以内になる。",
        tables=_FLOORS,
    )
    def safe_floors_hold(self) -> Iterator[Check]:
        risk = 1 - self.setting("confidence", "floors")
        for floor, table in _FLOOR_CASES:
            draws = self.floors(floor, "safe", FEW, table).draws.sum()
            # An exact rule breaks its floor nearly as often as it may, so a count can land above that.
            limit = round(risk + 2 * math.sqrt(risk * (1 - risk) / draws), 3)
            for positives in POSITIVES[2:]:
                yield self.floor_rate("broken", floor, "safe", positives, table).at_most(limit)
            few, some = (self.floor_rate("offered", floor, "safe", size, table) for size in (FEW, SOME))
            yield few.equal(0)
            yield some.between(1, 1) if floor == "recall" else some.between(0, 0.5)
        for table in _FLOORS:
            yield self.falling([self.margin_price(positives, table) for positives in POSITIVES[2:]])
        yield self.margin_price(ENOUGH, "model-floors").above(self.tolerance("recall"))
        yield self.margin_price(MANY, "model-floors").at_most(self.tolerance("recall"))
        for positives, rule in product((SOME, MANY), ("usual", "safe")):
            yield self.precision_left(rule, positives).shown()

    def _savings(self, positives: int, scores: str) -> Iterator[Check]:
        yield from (self.mean(rule, positives, scores).shown() for rule in METHODS)
        yield self.saved(positives, scores).shown()
