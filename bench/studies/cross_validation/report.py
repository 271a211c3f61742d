"""The conclusions of cross-validation."""

from collections.abc import Iterator
from itertools import product

from bench.reporting.claims import Check, above, at_least, below, between
from bench.reporting.estimates import CONFIDENCE
from bench.reporting.report import claim
from bench.studies.cross_validation.exhibits import CONDITIONS, FOLDINGS, LIGHTGBM, OURS, WAYS, Exhibits
from bench.studies.cross_validation.experiment import ENOUGH, FEW, GROUPED, MANY, SOME, WELL_SET
from bench.studies.shared.findings import lowest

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
        yield from (self.mean(way, "fresh").shown() for way in (OURS, "holdout"))
        yield from (self.lead(way).low.above(0) for way in RIVALS)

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
            yield self.mean(way, "fresh").shown()
            yield self.lead(way).mean.below(limit)

    @claim(
        "A random forest's training scores promise a perfect F1, and their threshold does worse than 0.5.",
        "ランダムフォレストの学習データのスコアではF1が満点に見え、そこで選んだしきい値は0.5より悪い。",
        tables=("forest",),
    )
    def training_scores_mislead(self) -> Iterator[Check]:
        yield self.mean("training", "promised", "forest").at_least(0.995)
        yield self.mean("training", "fresh", "forest").below(self.mean("default", "fresh", "forest"))
        yield self.mean(OURS, "fresh", "forest").shown()

    @claim(
        f"On synthetic data with {MANY} positives, every tuned way is within {SMALL_LEAD} of ours, and no "
        "difference from scikit-learn's class is confirmed.",
        f"陽性{MANY}件の合成データでは、どの選び方でも差は{SMALL_LEAD}未満で、scikit-learnのクラスとの差は確認できない。",
    )
    def ways_converge(self) -> Iterator[Check]:
        yield from (abs(self.lead(way, "runs", MANY).mean).below(SMALL_LEAD) for way in RIVALS[1:])
        yield self.lead("sklearn", "runs", MANY).includes(0)

    @claim(
        f"With {SOME} positives of real data, every tuned way but ours overstates its F1, the training "
        "scores most. No bias is confirmed for our corrected estimate.",
        f"陽性{SOME}件の実データでは、OOF予測＋auto以外の選び方はどれもF1を過大評価し、学習データで選ぶ場合が最も甚だしい。"
        "OOF予測＋autoの補正した見積もりには、偏りを確認できない。",
        tables=_REAL,
    )
    def best_scores_flatter(self) -> Iterator[Check]:
        yield from (self.optimism(way).low.above(0) for way in RIVALS[1:])
        yield self.optimism("training").mean.above(max(self.optimism(way).mean for way in RIVALS[2:]))
        yield self.optimism(OURS).includes(0)

    @claim(
        f"With {SOME} positives of real data, our interval holds the fresh F1 as often as it says, and is "
        "under half as wide as a holdout's.",
        f"陽性{SOME}件の実データでは、区間は表示どおりの頻度で実際のF1を含み、幅はホールドアウトの半分に満たない。",
        tables=_REAL,
    )
    def interval_holds(self) -> Iterator[Check]:
        yield self.mean(OURS, "covered").at_least(CONFIDENCE)
        yield self.mean("holdout-auto", "width").shown()
        yield self.mean(OURS, "width").below(self.mean("holdout-auto", "width") / 2)

    @claim(
        f"With {FEW} positives even the corrected estimate overstates F1. At the largest budgets, the "
        "interval holds less often than it says.",
        f"陽性{FEW}件では、補正した見積もりもF1を過大評価する。陽性が最も多い条件では、区間に収まる頻度が表示を下回る。",
        tables=("runs", "real"),
    )
    def estimate_has_limits(self) -> Iterator[Check]:
        yield self.optimism(OURS, "real", FEW).shown()
        yield self.optimism(OURS, "real", FEW).low.above(0)
        for data, positives in (("mild", ENOUGH), ("runs", MANY)):
            yield self.mean(OURS, "covered", data, positives).below(CONFIDENCE)

    @claim(
        "An out-of-fold threshold suits the refitted model: under no condition is a change of regret "
        f"confirmed. Refitting raises mean F1 on real data with {SOME} positives.",
        "OOF予測で選んだしきい値は再学習したモデルにも通用し、どの条件でもリグレットの変化は確認できない。"
        f"陽性{SOME}件の実データでは、再学習でF1の平均が上がる。",
        tables=("runs", "real"),
    )
    def threshold_survives_refit(self) -> Iterator[Check]:
        yield from (self.mean(way, "own_regret").shown() for way in (OURS, "no-refit"))
        for data, positives in CONDITIONS:
            yield self.lead("no-refit", data, positives, "own_regret").includes(0)
        yield self.lead("no-refit").shown()
        yield self.lead("no-refit").mean.above(0)

    @claim(
        "Folds that ignore groups raise the promised F1 on the customers and the flights, with both models. "
        "On the patients no rise is confirmed. No change of the fresh F1 is confirmed anywhere.",
        "グループを無視して分けると、顧客と欠航便のデータでは、どちらのモデルでも見積もったF1が上がる。"
        "患者のデータでは確認できない。実際のF1の変化は、どのデータでも確認できない。",
        tables=("groups",),
    )
    def ignoring_groups_fakes_skill(self) -> Iterator[Check]:
        for dataset, model in product(GROUPED, WELL_SET):
            faked = self.faked(dataset, "promised", model)
            yield faked.includes(0) if dataset == "patients" else faked.low.above(0)
            yield self.faked(dataset, "fresh", model).includes(0)
        for folding, column in product(FOLDINGS, ("promised", "fresh")):
            what = self.label("flights-cancelled", LIGHTGBM, folding, column)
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
        yield self.lead("holdout", "mild").low.above(0)
        yield from (self.lead(way, "rare").includes(0) for way in RIVALS[1:])
        yield lowest(self.lead(way, *each).high for way, each in product(RIVALS, CONDITIONS)).above(0)
        yield at_least(self.name("losses"), (self.single_leads("holdout") < 0).sum(), 1)

    @claim(
        "In the sample's one run, the out-of-fold interval holds the fresh F1, and the training scores "
        "promise over twice what they deliver.",
        "サンプルコードの1回の実行では、OOF予測の区間は実際のF1を含み、学習データでの見積もりは実際の2倍を超える。",
        tables=("sample",),
    )
    def sample_keeps_its_promise(self) -> Iterator[Check]:
        runs = self.sample_runs()
        yield between(self.label(OURS, "fresh"), runs.fresh[OURS], runs.low[OURS], runs.high[OURS])
        yield above(self.label("training", "promised"), runs.promised["training"], 2 * runs.fresh["training"])
