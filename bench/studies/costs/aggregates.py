"""What the records add up to.

A cost is counted in false alarms. A relative cost is that over the cost of flagging all or none. The rules
`default-all` and `raw-all` are `default` and `raw` for a model that trained on the validation rows too.
"""

from functools import cached_property
from itertools import product
from typing import ClassVar

import pandas as pd

from bench.decision import cost_threshold
from bench.experiments.measures import COUNT_COLUMNS
from bench.fitting.models import REGULARISED_SETTINGS
from bench.presentation.language import Text
from bench.presentation.numbers import Number, count, pct
from bench.reporting.estimates import estimate
from bench.reporting.report import paired, select
from bench.studies.costs.experiment import FOCUS, MODELS, WELL_SET
from bench.studies.costs.measures import LOW_SCORE, MISS_COSTS
from bench.studies.shared.findings import Estimated, Finding
from bench.studies.shared.fits import REAL, DataKind
from bench.studies.shared.measured import unit_means
from bench.studies.shared.names import SET_NAMES
from bench.studies.shared.real import RARE_SETS
from bench.studies.shared.report import StudyReport

FOCUS_RATIO = 20
GROUPS = ("rare", "mild")
COMMON = 0.1
"""The prevalence that parts the groups `under-10` and `from-10`."""
CASES = 1_000
"""Absolute costs are for this many cases."""
CLOSE = 0.02
"""The gap in relative cost within which the article calls two rules close. It says so."""
LITTLE_SAVING = 0.05
_FALSE_ALARM_PRICE = {"en": 5, "ja": 500}  # for the article's story only: every result is a ratio


class Aggregates(StudyReport):
    names: ClassVar = {
        **SET_NAMES,
        "trivial": Text("flag all or none", "一律判定"),
        "default-all": Text("0.5", "0.5のまま"),
        "raw-all": Text("formula, raw", "公式（較正なし）"),
        "default": Text("0.5, same model", "0.5のまま（同じモデル）"),
        "raw": Text("formula, raw, same model", "公式（較正なし・同じモデル）"),
        "sigmoid": Text("formula, sigmoid", "公式（シグモイド）"),
        "isotonic": Text("formula, isotonic", "公式（Isotonic）"),
        "tuned": Text("tuned", "検証データで調整"),
        "hindsight": Text("best in hindsight", "テストでの最良"),
        "kept": Text("uncorrected", "補正なし"),
        "known": Text("corrected, prevalence known", "補正（陽性率は既知）"),
        "estimated": Text("corrected, prevalence estimated", "補正（陽性率は推定）"),
        "classes": Text("classes' shares", "クラスの比率"),
        "mix": Text("mix of cases", "入力の構成"),
        "calibrated": Text("true probabilities", "真の確率"),
        "overconfident": Text("overconfident scores", "自信過剰なスコア"),
        "rare": Text("rare real sets", "陽性がまれな実データ"),
        "mild": Text("mild real sets", "不均衡が穏やかな実データ"),
        "under-10": Text("real sets under 10%", "陽性率10%未満の実データ"),
        "mild-under-10": Text("mild real sets under 10%", "不均衡が穏やかで陽性率10%未満の実データ"),
        "from-10": Text("real sets from 10%", "陽性率10%以上の実データ"),
        "bill": Text(f"bill for {CASES:,} cases", f"{CASES:,}件あたりの損失"),
        "per_cases": Text(f"in {CASES:,} cases", f"{CASES:,}件あたり"),
        "excess": Text("rise in cost", "コストの増加率"),
        "estimate": Text("estimate of the prevalence", "陽性率の推定値"),
        "low_expected": Text(f"positives predicted below {LOW_SCORE}", f"{LOW_SCORE}未満の陽性（予測）"),
        "low_positives": Text(f"actual positives below {LOW_SCORE}", f"{LOW_SCORE}未満の陽性（実際）"),
        "understatement": Text("actual positives divided by predicted", "陽性の実際の件数と予測の比"),
        "concentration": Text(
            "concentration (a + b) of the beta distribution", "ベータ分布の集中度（a + b）"
        ),
        "scores": Text("scores", "スコア"),
        "low_score": Text("upper limit of a low score", "低いスコアと見なす上限"),
        "bin_edges": Text("edges of the bins", "区間の境界"),
    }
    focus_ratio, well_set, cases, little_saving = FOCUS_RATIO, WELL_SET, CASES, LITTLE_SAVING
    close, well_set_settings = CLOSE, REGULARISED_SETTINGS
    formula = staticmethod(cost_threshold)

    @cached_property
    def prevalences(self) -> pd.Series:
        """Of each real data set's test rows, rarest first."""
        runs = self.rows(REAL, model=WELL_SET, miss_cost=FOCUS_RATIO, rule="trivial")
        return runs.groupby("dataset").prevalence.mean().sort_values()

    def datasets(self, group: str = REAL) -> tuple[str, ...]:
        rare, common = self.prevalences.index.isin(RARE_SETS), self.prevalences.to_numpy() >= COMMON
        chosen = {REAL: rare | ~rare, "rare": rare, "mild": ~rare, "under-10": ~common, "from-10": common}
        chosen["mild-under-10"] = ~rare & ~common
        return tuple(self.prevalences.index[chosen[group]])

    def costs(self, model: str, ratio: int, data: DataKind, *, relative: bool = True) -> pd.DataFrame:
        """One column a rule. One row a seed, or for a group of real data sets one row a data set."""
        if isinstance(data, str):
            runs = pd.DataFrame(self._real.xs((model, ratio))).loc[list(self.datasets(data))]
        else:
            runs = pd.DataFrame(self._synthetic.xs((model, ratio, data)))
        runs = runs.div(runs.trivial, axis="index") if relative else runs
        return runs.groupby("dataset").mean() if isinstance(data, str) else runs

    def cost(
        self, model: str, rule: str, ratio: int = FOCUS_RATIO, data: DataKind = FOCUS, less: str = ""
    ) -> Estimated:
        """A rule's relative cost, or its excess over the rule `less`. Real data count once a source."""
        runs = self.costs(model, ratio, data).reset_index()
        return self._relative_cost(runs, rule, less, self.about(model, ratio, data))

    def bill(self, model: str, rule: str, ratio: int = FOCUS_RATIO, data: DataKind = FOCUS) -> float:
        """The mean absolute cost of `CASES` cases."""
        runs = self.costs(model, ratio, data, relative=False).reset_index()
        return float(unit_means(runs[rule], runs).mean())

    def errors(self, rule: str) -> pd.Series:
        """The mean misses (fn) and false alarms (fp) in `CASES` cases of the article's story."""
        runs = select(self._rules("runs", "all-rows"), minority_share=FOCUS, miss_cost=FOCUS_RATIO)
        totals = select(runs, model=WELL_SET, rule=rule)[COUNT_COLUMNS].sum()
        return totals * CASES / float(totals.sum())

    def money(self, false_alarms: float) -> Number:
        """A cost in the story's currency, to three digits."""
        value = false_alarms * _FALSE_ALARM_PRICE[self.language]
        written = count(float(f"{value:.3g}"))
        return Number(self.say(f"${written}", f"{written}円"), value=value)

    def shifted(
        self,
        model: str,
        rule: str,
        production: float,
        cause: str = "classes",
        ratio: int = FOCUS_RATIO,
        less: str = "",
    ) -> Estimated:
        runs = select(self._shifted, cause=cause, production=production, model=model, miss_cost=ratio)
        return self._relative_cost(runs, rule, less, (model, self._in(production), self.ratio_label(ratio)))

    def estimated_prevalence(self, model: str, production: float, cause: str = "classes") -> Estimated:
        levels = {"cause": cause, "production": production, "model": model, "miss_cost": FOCUS_RATIO}
        assumed = self.rows("shift", rule="estimated", **levels).assumed
        return self.estimated(estimate(assumed), model, self._in(production), "estimate")

    def isotonic_gap(self, data: DataKind = FOCUS) -> float:
        """The widest gap between its mean cost and that of tuning, over the models and ratios."""
        cases = product(MODELS, MISS_COSTS)
        return max(abs(self.cost(model, "isotonic", ratio, data, "tuned").mean) for model, ratio in cases)

    def barely_helped(self, model: str, ratio: int, group: str = REAL) -> int:
        """The real data sets on which the calibrated formula saves little over having no model."""
        return int((self.costs(model, ratio, group).sigmoid > 1 - LITTLE_SAVING).sum())

    def misjudged(self, model: str, assumed: int, true: int) -> Estimated:
        """The share by which the calibrated formula's cost rises when it is given the wrong ratio."""
        wrong, right = (
            self.rows(minority_share=FOCUS, model=model, rule="sigmoid", miss_cost=ratio).set_index("seed")
            for ratio in (assumed, true)
        )
        rise = (wrong.fp + true * wrong.fn) / (right.fp + true * right.fn) - 1
        guess = self.say(f"guessed as {assumed}", f"{assumed}と見誤る")
        return self.estimated(estimate(rise), *self.about(model, true), guess, "excess")

    def quality(self, model: str, calibration: str, data: DataKind = FOCUS) -> pd.DataFrame:
        if isinstance(data, str):
            return self.rows(
                "real-quality", dataset=self.datasets(data), model=model, calibration=calibration
            )
        return self.rows("quality", model=model, calibration=calibration)

    def brier_change(self, model: str) -> Estimated:
        """What the sigmoid does to the Brier score."""
        changes = paired(self.quality(model, "sigmoid"), self.quality(model, "raw"), "brier_score")
        return self.estimated(estimate(changes), model, "brier_score", "change")

    def understatement(self, model: str, calibration: str = "raw") -> Finding:
        """Among low scores, the positives found over the positives that the scores add up to."""
        runs = self.quality(model, calibration)
        scores = [] if calibration == "raw" else [self.say("after a sigmoid", "シグモイド較正後")]
        ratio = runs.low_positives.sum() / runs.low_expected.sum()
        return self.found(ratio, model, *scores, "understatement")

    def real_understatement(self, model: str, group: str = REAL) -> pd.Series:
        """The same for the raw scores of each real data set that has low scores."""
        totals = self.quality(model, "raw", group).groupby("dataset")[["low_positives", "low_expected"]].sum()
        return (totals.low_positives / totals.low_expected).dropna()

    def reliability(self, model: str, calibration: str) -> pd.DataFrame:
        """Each bin's mean score and share of positives, pooled over the seeds."""
        runs = self.rows("reliability", model=model, calibration=calibration)
        totals = runs.groupby("bin_from")[["rows", "expected", "positives"]].sum()
        return totals.assign(predicted=totals.expected / totals.rows, observed=totals.positives / totals.rows)

    def simulated(self, scores: str) -> pd.DataFrame:
        """Means by shape and ratio. `excess` is the formula's cost over the least possible, as a share."""
        runs = self.rows("formula", scores=scores)
        runs = runs.assign(excess=runs.formula_cost / runs.best_cost - 1)
        return runs.groupby(["concentration", "miss_cost"])[["best_threshold", "excess"]].mean().reset_index()

    def simulated_excess(self, scores: str, ratio: int = FOCUS_RATIO) -> float:
        return float(select(self.simulated(scores), miss_cost=ratio).excess.mean())

    def simulated_f1(self, scores: str) -> pd.DataFrame:
        runs = self.rows("half-f1", scores=scores)
        return runs.groupby("concentration")[["best_f1", "best_threshold"]].mean()

    def about(self, model: str, ratio: int = FOCUS_RATIO, data: DataKind = FOCUS) -> tuple[str, ...]:
        return model, self.data_name(data), self.ratio_label(ratio)

    def data_name(self, data: DataKind) -> str:
        if isinstance(data, str):
            return data
        return self.say(f"synthetic, {pct(data)} positives", f"陽性{pct(data)}の合成データ")

    def ratio_label(self, ratio: int) -> str:
        return self.say(f"ratio {ratio}", f"コスト比{ratio}")

    @staticmethod
    def equivalent_ratio(ratio: float, old: float, new: float) -> float:
        """The ratio whose formula, on uncorrected probabilities, flags the rows that the correction flags."""
        return ratio * (new / (1 - new)) / (old / (1 - old))

    @cached_property
    def _synthetic(self) -> pd.DataFrame:
        return _by_rule(self._rules("runs", "all-rows"), "minority_share")

    @cached_property
    def _real(self) -> pd.DataFrame:
        return _by_rule(self._rules(REAL, "real-all-rows"), "dataset")

    @cached_property
    def _shifted(self) -> pd.DataFrame:
        runs = self.records.tables["shift"]
        runs = runs.assign(cost=runs.false_alarms_a_row + runs.miss_cost * runs.misses_a_row)
        keys = ["cause", "production", "seed", "model", "miss_cost"]
        costs = runs.pivot(index=keys, columns="rule", values="cost")
        return costs.div(costs.trivial, axis="index").reset_index()

    def _rules(self, table: str, all_rows: str) -> pd.DataFrame:
        further = self.records.tables[all_rows]
        return pd.concat([self.records.tables[table], further.assign(rule=further.rule + "-all")])

    def _relative_cost(self, runs: pd.DataFrame, rule: str, less: str, about: tuple[str, ...]) -> Estimated:
        costs, against = (runs[rule] - runs[less], [self.against(less)]) if less else (runs[rule], [])
        return self.estimated(estimate(unit_means(costs, runs)), *about, rule, "relative_cost", *against)

    def _in(self, production: float) -> str:
        return self.say(f"{pct(production)} positives in production", f"本番の陽性率{pct(production)}")


def _by_rule(runs: pd.DataFrame, condition: str) -> pd.DataFrame:
    cost = CASES * (runs.fp + runs.miss_cost * runs.fn) / runs[COUNT_COLUMNS].sum(axis="columns")
    keys = ["model", "miss_cost", condition, "seed"]
    return runs.assign(cost=cost).pivot(index=keys, columns="rule", values="cost").sort_index()
