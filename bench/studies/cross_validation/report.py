"""The conclusions of cross-validation."""

from collections.abc import Iterator
from itertools import product

from bench.reporting.claims import Check, above, at_least, at_most, below, includes
from bench.reporting.estimates import CONFIDENCE
from bench.reporting.report import claim
from bench.studies.cross_validation.aggregates import CONDITIONS, LIGHTGBM, OURS, WAYS
from bench.studies.cross_validation.exhibits import Exhibits
from bench.studies.cross_validation.experiment import ENOUGH, FEW, GROUPED, MANY, SOME, WELL_SET

RIVALS = WAYS[:-1]
SMALL_LEAD = 0.02
_REAL = ("real",)


class CrossValidation(Exhibits):
    @claim(
        f"On real data with {SOME} labelled positives, pooled out-of-fold scores with auto give a higher "
        "mean F1 than every other way tried.",
        f"陽性{SOME}件の実データでは、OOF予測をまとめてautoで選ぶと、F1の平均がほかのどの選び方よりも高い。",
        tables=_REAL,
    )
    def pooling_wins(self) -> Iterator[Check]:
        for way in (OURS, "holdout"):
            yield self.shown(self.label(way, "fresh"), self.mean(way, "f1"))
        for way in RIVALS:
            yield self.confirmed_above(self.minus(OURS, way), self.lead(way), 0)

    @claim(
        "Pooling alone, or auto with a refit, closes most of the gap to a holdout. The lead of both over "
        f"either, and over scikit-learn's class, is under {SMALL_LEAD}.",
        "ホールドアウトとの差の大半は、OOF予測だけでも、autoと再学習だけでも埋まる。"
        f"両方を使ったときの、片方だけやscikit-learnのクラスに対するリードは{SMALL_LEAD}に満たない。",
        tables=_REAL,
    )
    def either_half_goes_far(self) -> Iterator[Check]:
        limit = min(SMALL_LEAD, self.lead("holdout").mean / 2)
        for way in ("pooled", "holdout-auto", "sklearn", "fold-mean"):
            yield self.shown(self.label(way, "fresh"), self.mean(way, "f1"))
            yield below(self.minus(OURS, way), self.lead(way).mean, limit)

    @claim(
        "A random forest's training scores promise a perfect F1, and their threshold does worse than 0.5.",
        "ランダムフォレストの学習データのスコアではF1が満点に見え、そこで選んだしきい値は0.5より悪い。",
        tables=("forest",),
    )
    def training_scores_mislead(self) -> Iterator[Check]:
        yield at_least(self.label("training", "promised"), self.mean("training", "promised", "forest"), 0.995)
        fresh = {way: self.mean(way, "f1", "forest") for way in ("training", "default", OURS)}
        yield below(self.label("training", "fresh"), fresh["training"], fresh["default"])
        yield self.shown(self.label(OURS, "fresh"), fresh[OURS])

    @claim(
        f"On synthetic data with {MANY} positives, every tuned way is within {SMALL_LEAD} of ours, and no "
        "difference from scikit-learn's class is confirmed.",
        f"陽性{MANY}件の合成データでは、どの選び方でも差は{SMALL_LEAD}未満で、scikit-learnのクラスとの差は確認できない。",
    )
    def ways_converge(self) -> Iterator[Check]:
        for way in RIVALS[1:]:
            yield below(self.minus(OURS, way), abs(self.lead(way, "runs", MANY).mean), SMALL_LEAD)
        yield includes(self.minus(OURS, "sklearn"), self.lead("sklearn", "runs", MANY), 0)

    @claim(
        f"With {SOME} positives of real data, every tuned way but ours overstates its F1, the training "
        "scores most. No bias is confirmed for our corrected estimate.",
        f"陽性{SOME}件の実データでは、OOF予測＋auto以外の選び方はどれもF1を過大評価し、学習データで選ぶ場合が最も甚だしい。"
        "OOF予測＋autoの補正した見積もりには、偏りを確認できない。",
        tables=_REAL,
    )
    def best_scores_flatter(self) -> Iterator[Check]:
        for way in RIVALS[1:]:
            yield self.confirmed_above(self.label(way, "optimism"), self.estimated(way, "optimism"), 0)
        others = max(self.mean(way, "optimism") for way in RIVALS[2:])
        yield above(self.label("training", "optimism"), self.mean("training", "optimism"), others)
        yield includes(self.label(OURS, "optimism"), self.estimated(OURS, "optimism"), 0)

    @claim(
        f"With {SOME} positives of real data, our interval holds the fresh F1 as often as it says, and is "
        "under half as wide as a holdout's.",
        f"陽性{SOME}件の実データでは、区間は表示どおりの頻度で実際のF1を含み、幅はホールドアウトの半分に満たない。",
        tables=_REAL,
    )
    def interval_holds(self) -> Iterator[Check]:
        yield at_least(self.name("covered"), self.mean(OURS, "covered"), CONFIDENCE)
        holdout = self.mean("holdout-auto", "width")
        yield self.shown(self.label("holdout", "width"), holdout)
        yield below(self.label(OURS, "width"), self.mean(OURS, "width"), holdout / 2)

    @claim(
        f"With {FEW} positives even the corrected estimate overstates F1. At the largest budgets, the "
        "interval holds less often than it says.",
        f"陽性{FEW}件では、補正した見積もりもF1を過大評価する。陽性が最も多い条件では、区間に収まる頻度が表示を下回る。",
        tables=("runs", "real"),
    )
    def estimate_has_limits(self) -> Iterator[Check]:
        optimism = self.estimated(OURS, "optimism", "real", FEW)
        yield self.shown("optimism", optimism)
        yield self.confirmed_above(self.name("optimism"), optimism, 0)
        for data, positives in (("mild", ENOUGH), ("runs", MANY)):
            yield below(self.label(data, "covered"), self.mean(OURS, "covered", data, positives), CONFIDENCE)

    @claim(
        "An out-of-fold threshold suits the refitted model: under no condition is a change of regret "
        f"confirmed. Refitting raises mean F1 on real data with {SOME} positives.",
        "OOF予測で選んだしきい値は再学習したモデルにも通用し、どの条件でもリグレットの変化は確認できない。"
        f"陽性{SOME}件の実データでは、再学習でF1の平均が上がる。",
        tables=("runs", "real"),
    )
    def threshold_survives_refit(self) -> Iterator[Check]:
        for way in (OURS, "no-refit"):
            yield self.shown(self.label(way, "own_regret"), self.mean(way, "own_regret"))
        for data, positives in CONDITIONS:
            change = self.lead("no-refit", data, positives, column="own_regret")
            yield includes(self.label(data, str(positives), "own_regret", "change"), change, 0)
        yield self.shown(self.minus(OURS, "no-refit"), self.lead("no-refit"))
        yield above(self.minus(OURS, "no-refit"), self.lead("no-refit").mean, 0)

    @claim(
        "Folds that ignore groups raise the promised F1 on the customers and the flights, with both models. "
        "On the patients no rise is confirmed. No change of the fresh F1 is confirmed anywhere.",
        "グループを無視して分けると、顧客と欠航便のデータでは、どちらのモデルでも見積もったF1が上がる。"
        "患者のデータでは確認できない。実際のF1の変化は、どのデータでも確認できない。",
        tables=("groups",),
    )
    def ignoring_groups_fakes_skill(self) -> Iterator[Check]:
        for dataset, model in product(GROUPED, WELL_SET):
            what, faked = self.label(dataset, model, "promised", "change"), self.faked(dataset, model=model)
            yield includes(what, faked, 0) if dataset == "patients" else self.confirmed_above(what, faked, 0)
            yield includes(self.label(dataset, model, "fresh", "change"), self.faked(dataset, "f1", model), 0)
        for folding, column in product(("by-row", "by-group"), ("promised", "f1")):
            what = self.label("flights-cancelled", LIGHTGBM, folding, "fresh" if column == "f1" else column)
            yield self.shown(what, self.grouped("flights-cancelled", folding)[column].mean())

    @claim(
        "On these small tables, our classifier takes less CPU time than scikit-learn's class.",
        "この規模のデータでは、ThresholdClassifierのCPU時間はscikit-learnのクラスより少ない。",
        tables=("time",),
    )
    def pooling_is_cheap(self) -> Iterator[Check]:
        for model, positives in product(WELL_SET, self.levels("positives", "time")):
            ours, theirs = (self.seconds(way, model, positives) for way in (OURS, "sklearn"))
            yield below(self.label(model, str(positives), "cpu_seconds"), ours, theirs)

    @claim(
        "Our classifier's lead over a holdout is confirmed on the mild real data. On the rare real data, "
        "no difference from another tuned way is confirmed. "
        "Under no condition is another way's lead confirmed, though single runs lose to a holdout.",
        "ホールドアウトに対するOOF予測＋autoのリードは、不均衡が穏やかな実データで確認できる。"
        "陽性がまれな実データでは、ほかの調整方法との差を確認できない。"
        "ほかの選び方のリードを確認できた条件はないが、1回ごとにはホールドアウトに負けることがある。",
        tables=("runs", "real"),
    )
    def lead_is_uneven(self) -> Iterator[Check]:
        yield self.confirmed_above(
            self.label("mild", self.minus(OURS, "holdout")), self.lead("holdout", "mild"), 0
        )
        for way in RIVALS[1:]:
            yield includes(self.label("rare", self.minus(OURS, way)), self.lead(way, "rare"), 0)
        least = min(self.lead(way, *condition).high for way, condition in product(RIVALS, CONDITIONS))
        yield above(self.label("lead", "upper_bound", "min"), least, 0)
        yield at_least(self.name("losses"), (self.single_leads("holdout") < 0).sum(), 1)

    @claim(
        "In the sample's one run, the out-of-fold interval holds the fresh F1, and the training scores "
        "promise over twice what they deliver.",
        "サンプルコードの1回の実行では、OOF予測の区間は実際のF1を含み、学習データでの見積もりは実際の2倍を超える。",
        tables=("sample",),
    )
    def sample_keeps_its_promise(self) -> Iterator[Check]:
        runs, (low, high) = self.sample_runs(), self.sample_interval()
        yield at_least(self.label(OURS, "fresh"), runs.fresh[OURS], low)
        yield at_most(self.label(OURS, "fresh"), runs.fresh[OURS], high)
        yield above(self.label("training", "promised"), runs.promised["training"], 2 * runs.fresh["training"])
