"""The figures that sample-size quotes, worked out from its records."""

from typing import Any, ClassVar

import pandas as pd

from bench.decision import safe_threshold, sweep
from bench.presentation.language import Text
from bench.presentation.numbers import count
from bench.reporting.estimates import Estimate, estimate, ratio_of_means
from bench.studies.sample_size.experiment import RARE, WELL_SET
from bench.studies.sample_size.measures import POSITIVES, REAL_POSITIVES
from bench.studies.shared.findings import Estimated, Finding
from bench.studies.shared.measured import unit_means
from bench.studies.shared.real import MILD_SETS, RARE_SETS
from bench.studies.shared.regret import METHODS
from bench.studies.shared.report import StudyReport

FEW, SOME, ENOUGH, MANY, MOST = POSITIVES[1:]
SIZES = {"runs": POSITIVES, "models": POSITIVES, **REAL_POSITIVES}
"""The four kinds of scores, and the sizes tried on each. `real` is `mild` and `rare` together."""
INTERVALS = ("threshold_covered", "auto_metric_covered", "empirical_metric_covered", "gain_covered")
FLOOR_SCORES = {"floors": "runs", "model-floors": "models"}
"""The kind of scores in each table of floors."""
COSTS = ("cost", "dear-misses")
TOLERANCES = {"f1": 0.01, "cost": 0.05, "dear-misses": 0.05, "recall": 0.05}
"""What counts as near enough: F1 missed, the share added to the cost, precision paid for a safe recall."""

_SELECTIONS: dict[str, tuple[str, dict[str, object]]] = {
    "runs": ("runs", {}),
    "models": ("models", {"model": WELL_SET, "minority_share": RARE}),
    "real": ("real", {"model": WELL_SET}),
    "mild": ("real", {"model": WELL_SET, "dataset": MILD_SETS}),
    "rare": ("real", {"model": WELL_SET, "dataset": RARE_SETS}),
}


class Aggregates(StudyReport):
    """Unless told otherwise: F1, the well-set models, and for `models` a prevalence of 5%."""

    names: ClassVar[dict[str, Text]] = {
        "runs": Text("made-up scores", "合成スコア"),
        "models": Text("models on synthetic data", "合成データで学習したモデル"),
        "real": Text("real data", "実データ"),
        "mild": Text("real data, mild", "実データ（不均衡が穏やか）"),
        "rare": Text("real data, rare", "実データ（陽性がまれ）"),
        "scores": Text("scores", "スコア"),
        "positives": Text("validation positives", "検証データの陽性数"),
        "positives_mild": Text("validation positives, mild sets", "検証データの陽性数（不均衡が穏やか）"),
        "positives_rare": Text("validation positives, rare sets", "検証データの陽性数（陽性がまれ）"),
        "fewest_left_mild": Text(
            "fewest fresh positives, mild sets", "評価用の陽性の最少件数（不均衡が穏やか）"
        ),
        "fewest_left_rare": Text("fewest fresh positives, rare sets", "評価用の陽性の最少件数（陽性がまれ）"),
        "shape": Text("distribution of the scores", "スコアの分布"),
        "objective": Text("objective", "目的"),
        "cost": Text("cost", "コスト"),
        "dear-misses": Text("cost with dear misses", "コスト（見逃しが高価）"),
        "dear_miss_cost": Text("cost ratio for dear misses", "見逃しが高価な場合のコスト比"),
        "empirical": Text("plain tuning", "単純な調整"),
        "usual": Text("no margin", "余裕なし"),
        "safe": Text("with a margin", "余裕あり"),
        "formula": Text("cost formula", "コスト比の公式"),
        "sklearn": Text("TunedThresholdClassifierCV"),
        "ratio": Text("ratio of regrets", "リグレットの比"),
        "saved": Text("regret saved by auto", "autoで減るリグレット"),
        "saving_on_formula": Text("auto's saving on the formula", "公式に対するautoの節約"),
        "extra": Text("cost above the least", "最小コストからの超過"),
        "price": Text("precision given up", "失う適合率"),
        "unlucky": Text("unlucky", "運が悪い場合"),
        "gain_confirmed": Text("samples that confirm a gain", "改善を確認できた割合"),
        "metric_width": Text("width of the F1 interval", "F1の区間の幅"),
        "corrected": Text("corrected", "補正後"),
        "broken": Text("floor missed", "下限に未達"),
        "offered": Text("threshold given", "しきい値あり"),
        "threshold_covered": Text("best threshold", "最良のしきい値"),
        "auto_metric_covered": Text("metric, auto", "指標（auto）"),
        "empirical_metric_covered": Text("metric, plain tuning", "指標（単純な調整）"),
        "gain_covered": Text("gain over 0.5", "0.5からの改善幅"),
        "draws": Text("validation samples per condition", "条件あたりの検証データの数"),
        "full_draws": Text("of those, used for cost too", "うち、コストにも使う数"),
        "fresh_positives": Text("fresh positives", "評価用の陽性数"),
        "fresh_negatives": Text("fresh negatives", "評価用の陰性数"),
        "confidence": Text("confidence", "信頼水準"),
        "calibrated": Text("calibrated", "較正済みの確率"),
        "overconfident": Text("overconfident", "自信過剰な確率"),
        "margins": Text("margins", "マージン"),
        "votes": Text("vote shares", "得票率"),
        "ratings": Text("five ratings", "5段階評価"),
        "saturated": Text("piled at 0 and 1", "0と1に集中"),
        "hidden": Text("hidden positives", "陽性が紛れる"),
        "heavy-tailed": Text("heavy tails", "裾が重い"),
        "skewed": Text("skewed", "左右非対称"),
        "humps": Text("several humps", "山が複数"),
        "sharp-edged": Text("sharp edges", "境目が急"),
        "separable": Text("nearly separable", "ほぼ分離できる"),
        "useless": Text("nearly useless", "ほぼ無情報"),
    }

    def draws(
        self, positives: int, scores: str = "runs", objective: str = "f1", **levels: Any
    ) -> pd.DataFrame:
        table, usual = _SELECTIONS[scores]
        return self.rows(table, **usual | levels, objective=objective, positives=positives)

    def units(
        self, positives: int, scores: str = "runs", objective: str = "f1", **levels: Any
    ) -> pd.DataFrame:
        """Means for each shape, problem or source of data: what the intervals treat as independent."""
        return _unit_means(self.draws(positives, scores, objective, **levels))

    def mean(self, column: str, positives: int, scores: str = "runs", **levels: Any) -> Finding:
        """A rule's own column holds its regret, and its others are named like `auto_optimism`."""
        rule, _, measure = column.partition("_")
        keys = (rule, measure or "regret") if rule in ("default", *METHODS) else (column,)
        mean = self.units(positives, scores, **levels)[column].mean()
        return self.found(mean, *self.about(positives, scores, **levels), *keys)

    def unlucky(self, rule: str, positives: int, scores: str = "runs") -> Finding:
        """The F1 regret that one validation sample in ten exceeds."""
        regret = float(self.draws(positives, scores)[rule].quantile(0.9))
        what = self.say("regret of one sample in ten", "10回に1回のリグレット")
        return self.found(regret, *self.about(positives, scores), rule, what)

    def saved(self, positives: int, scores: str = "runs", **levels: Any) -> Estimated:
        means, about = self.units(positives, scores, **levels), self.about(positives, scores, **levels)
        return self.estimated(estimate(means.empirical - means.auto), *about, "saved")

    def gain(self, rule: str, positives: int, scores: str = "models", **levels: Any) -> Estimated:
        """How much better than 0.5 the rule does on the fresh rows."""
        means, about = self.units(positives, scores, **levels), self.about(positives, scores, **levels)
        return self.estimated(estimate(means.default - means[rule]), *about, rule, "gain_covered")

    def ratio(
        self, positives: int, scores: str = "runs", rival: str = "empirical", **levels: Any
    ) -> Estimated:
        """Auto's mean regret over the rival's, on the samples that both saw."""
        means = _unit_means(self.draws(positives, scores, **levels).dropna(subset=rival))
        about = (*self.about(positives, scores, **levels), "ratio", f"auto ÷ {self.name(rival)}")
        return self.estimated(ratio_of_means(means.auto, means[rival]), *about)

    def ratios(
        self, positives: int, scores: str = "runs", rival: str = "empirical", **levels: Any
    ) -> pd.Series:
        """The same for each shape or data set."""
        both = self.draws(positives, scores, **levels).dropna(subset=rival)
        means = both.groupby("shape" if scores == "runs" else "dataset")[["auto", rival]].mean()
        return means.auto / means[rival]

    def extra(
        self, rule: str, positives: int, scores: str, objective: str = "cost", **levels: Any
    ) -> Finding:
        """What the rule adds to the least cost, as a share of it."""
        means = self.units(positives, scores, objective, **levels)
        about = self.about(positives, scores, **levels)
        return self.found((means[rule] / means.best).mean(), *about, objective, rule, "extra")

    def saving_on_formula(self, positives: int, scores: str, objective: str) -> Estimated:
        """The cost that auto saves, as a share of the least cost."""
        means = self.units(positives, scores, objective)
        saving = estimate((means.formula - means.auto) / means.best)
        return self.estimated(saving, *self.about(positives, scores), objective, "saving_on_formula")

    def shortfall(self, rule: str, positives: int, goal: str) -> float:
        """The loss that `TOLERANCES` limits, on the models' scores."""
        if goal == "recall":
            return self.margin_price(positives, "model-floors")
        if goal == "f1":
            return self.mean(rule, positives, "models")
        return self.extra(rule, positives, "models", goal)

    def tolerance(self, goal: str) -> float:
        return TOLERANCES[goal]

    def enough(self, rule: str, goal: str = "f1") -> int | None:
        """The smallest size tried from which the mean loss stays within the goal's tolerance."""
        found = None
        for positives in reversed(POSITIVES[2:] if goal == "recall" else POSITIVES):
            if self.shortfall(rule, positives, goal) > TOLERANCES[goal]:
                break
            found = positives
        return found

    def conditions_compared(self) -> int:
        return self.rows().groupby(["shape", "objective", "positives"]).ngroups

    def defeats(self) -> dict[tuple[str, str, int], Estimate]:
        """Auto's extra regret, for each shape, objective and size at which it has any."""
        rows = self.rows()
        extra = (rows.auto - rows.empirical).groupby([rows["shape"], rows.objective, rows.positives])
        return {key: estimate(values) for key, values in extra if values.mean() > 0}  # type: ignore[misc]

    def confirmed_defeats(self) -> int:
        return sum(extra.low > 0 for extra in self.defeats().values())

    def waiting_regret(self, positives: int, scores: str) -> Finding:
        """Of keeping 0.5 unless the interval of auto's gain lies above 0."""
        rows = self.draws(positives, scores)
        waited = rows.assign(auto=rows.auto.where(rows.gain_confirmed == 1, rows.default))
        what = self.say("regret of waiting", "待った場合のリグレット")
        return self.found(_unit_means(waited).auto.mean(), *self.about(positives, scores), what)

    def worst_correction(self, positives: int) -> float:
        """The largest mean error that the correction leaves on any one shape, under either method."""
        return float(self.units(positives)[["empirical_corrected", "auto_corrected"]].abs().max().max())

    def floors(self, floor: str, rule: str, positives: int, table: str = "floors") -> pd.DataFrame:
        """The models' table has floors on recall alone."""
        levels = {"floor": floor} if table == "floors" else {}
        return self.rows(table, **levels, rule=rule, positives=positives)

    def floor_rate(
        self, column: str, floor: str, rule: str, positives: int, table: str = "floors"
    ) -> Finding:
        """The share of all validation samples in which a threshold was `offered`, or its floor `broken`."""
        rows, about = self.floors(floor, rule, positives, table), self.about(positives, FLOOR_SCORES[table])
        return self.found(rows[column].sum() / rows.draws.sum(), *about, floor, rule, column)

    def unlucky_recall(self, rule: str, positives: int) -> Finding:
        """On the models' scores, the fresh recall that one validation sample in ten falls short of."""
        recall = self.floors("recall", rule, positives, "model-floors").unlucky.mean()
        return self.found(recall, *self.about(positives, "models"), rule, "unlucky", "recall")

    def precision_left(self, rule: str, positives: int, table: str = "model-floors") -> Finding:
        precision = self.floors("recall", rule, positives, table).other_metric.mean()
        return self.found(precision, *self.about(positives, FLOOR_SCORES[table]), rule, "precision")

    def margin_price(self, positives: int, table: str = "floors") -> Finding:
        usual, safe = (self.precision_left(rule, positives, table) for rule in ("usual", "safe"))
        return self.found(usual - safe, *self.about(positives, FLOOR_SCORES[table]), "price")

    def needed(self, floor: float) -> int | None:
        confidence = self.setting("confidence", "floors")
        return safe_threshold(sweep([0], [0]), "recall", floor, confidence=confidence).positives_needed

    def coverage(self, by: str | list[str]) -> pd.DataFrame:
        return self.rows().groupby(by)[list(INTERVALS)].mean()

    def positives(self, positives: int) -> str:
        return self.say(f"{count(positives)} positives", f"陽性{count(positives)}件")

    def about(self, positives: int, scores: str, **levels: Any) -> tuple[str, ...]:
        """The names of a selection. Of a tuple of levels, the caller says what they have in common."""
        single = [each for each in levels.values() if not isinstance(each, tuple)]
        names = (each if isinstance(each, str) else self.share_label(each) for each in single)
        return self.positives(positives), scores, *names


def _unit_means(rows: pd.DataFrame) -> pd.DataFrame:
    return unit_means(rows.select_dtypes(["number", "bool"]), rows, "shape" if "shape" in rows else "seed")
