"""Both base comparisons on the real sets and along each axis, and how often a metric picks right."""

from collections.abc import Callable
from functools import cached_property
from itertools import combinations, product, starmap
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from bench.experiments.design import MAIN_TABLE
from bench.presentation.language import Text
from bench.presentation.numbers import count, pct, plain
from bench.reporting.estimates import Estimate, estimate, ratio_of_means
from bench.reporting.report import paired
from bench.studies.real_data.experiment import (
    CANDIDATES,
    CHOICE_SEEDS,
    FEW,
    LABEL_NOISES,
    MANY,
    RARITY_SHARES,
    RERUN_SHARES,
    SEPARATIONS,
    THINNED_SHARES,
    WELL_SET,
)
from bench.studies.real_data.measures import LARGE_SET
from bench.studies.shared.findings import Estimated, Finding
from bench.studies.shared.fits import TEST_TO_TRAIN
from bench.studies.shared.measured import Measured
from bench.studies.shared.names import SET_NAMES
from bench.studies.shared.real import RARE_BELOW
from bench.studies.shared.real_sets import SET_GROUPS
from bench.studies.shared.report import StudyReport

AXES = {
    "thinned": ("minority_share", THINNED_SHARES),
    "separation": ("separation", SEPARATIONS),
    "noise": ("label_noise", LABEL_NOISES),
    "size": ("minority_share", RERUN_SHARES),
}
METRICS = ("accuracy", "f1", "tuned_f1", "average_precision", "roc_auc")
UNANIMOUS = "unanimous"
KINDS = {
    "far": [pair for pair in combinations(CANDIDATES, 2) if "logistic" in pair],
    "close": [pair for pair in combinations(CANDIDATES, 2) if "logistic" not in pair],
}
ALL_ROWS = "all-rows"
FORMS: dict[str, Callable[[float], str]] = {
    "minority_share": pct,
    "label_noise": pct,
    "separation": plain,
    "rows": count,
}
OUTCOMES: dict[str, Callable[[Estimate], bool]] = {
    "ahead": lambda difference: difference.mean > 0,
    "behind": lambda difference: difference.mean < 0,
    "confirmed": lambda difference: difference.low > 0,
    "refuted": lambda difference: difference.high < 0,
}


class Pairs:
    """The first model's metrics less the second's, for one share's records."""

    def __init__(self, records: pd.DataFrame, pairs: list[tuple[str, str]]) -> None:
        metrics = records.set_index(["candidate", "seed", "test_set"])[list(METRICS)]
        gaps = pd.concat(
            {f"{first} {second}": metrics.loc[first] - metrics.loc[second] for first, second in pairs},
            names=["pair"],
        )
        self.large = pd.DataFrame(gaps.xs(LARGE_SET, level="test_set"))
        self.small = gaps.drop(index=LARGE_SET, level="test_set").droplevel("test_set")

    def winners(self, judge: str) -> pd.Series:
        """+1 where the large set prefers the first model, -1 the second. Pairs with no winner drop out."""
        signs = self.large.apply(np.sign)
        verdicts = signs.mean(axis="columns") if judge == UNANIMOUS else signs[judge]
        return verdicts[verdicts.abs() == 1]

    @property
    def unanimous(self) -> float:
        return len(self.winners(UNANIMOUS)) / len(self.large)

    def right(self, metric: str, judge: str = UNANIMOUS) -> Estimate:
        """The share of small sets on which the metric picks the judge's winner. A tie is a coin toss."""
        return self._over_seeds(self._hits(metric, judge))

    def advantage(self, metric: str, over: str, judge: str = UNANIMOUS) -> Estimate:
        return self._over_seeds(self._hits(metric, judge) - self._hits(over, judge))

    def best_rival(self, metric: str, judge: str = UNANIMOUS) -> float:
        return max(self.right(other, judge).mean for other in METRICS if other != metric)

    def ties(self, metric: str) -> float:
        """Among the pairs with a unanimous winner."""
        return float(
            (self.small[metric] == 0).groupby(["pair", "seed"]).mean()[self.winners(UNANIMOUS).index].mean()
        )

    def _hits(self, metric: str, judge: str) -> pd.Series:
        winners = self.winners(judge)
        votes = self.small[metric].transform(np.sign).groupby(["pair", "seed"]).mean()
        return (1 + votes[winners.index] * winners) / 2

    @staticmethod
    def _over_seeds(values: pd.Series) -> Estimate:
        """A seed's pairs share their models and rows, so whole seeds are resampled."""
        by_seed = values.groupby("seed")
        return ratio_of_means(by_seed.sum(), by_seed.size())


class Aggregates(StudyReport):
    well_set, few, many, rare_below, groups = WELL_SET, FEW, MANY, RARE_BELOW, SET_GROUPS

    names: ClassVar = {
        **SET_NAMES,
        "confirmed": Text("data sets where confirmed", "差を確認できたデータセット数"),
        "refuted": Text("data sets with a confirmed loss", "悪化を確認できたデータセット数"),
        "ahead": Text("data sets with a mean above 0", "平均が正のデータセット数"),
        "behind": Text("data sets with a mean below 0", "平均が負のデータセット数"),
        "tuning_gain": Text("gain in F1 from tuning", "調整によるF1の改善幅"),
        "fair_gain": Text("gain over 0.5 trained on all rows", "全件で学習した0.5に対する改善幅"),
        "test_positives": Text("test positives", "テストデータの陽性"),
        "rows": Text("rows", "件数"),
        "separation": Text("separation", "クラスの離れ具合"),
        "label_noise": Text("label noise", "ラベルノイズ"),
        "right": Text("correct picks", "正しく選べた割合"),
        "far": Text("distant pairs", "大差の組"),
        "close": Text("close pairs", "僅差の組"),
        UNANIMOUS: Text("undisputed pairs", "判定が一致した組"),
        "candidate": Text("candidate", "候補のモデル"),
        "fewer-leaves": Text("LightGBM with fewer leaves", "葉を減らしたLightGBM"),
        "fewer-trees": Text("LightGBM with fewer trees", "木を減らしたLightGBM"),
        "fewer-columns": Text("LightGBM with fewer columns per tree", "木ごとの列を減らしたLightGBM"),
        "model.changed": Text("setting changed", "変更した設定"),
        "large_rows": Text("rows of the large test set", "大きなテストデータの件数"),
        "small_rows": Text("rows of a small test set", "小さなテストデータの件数"),
        "small_sets": Text("small test sets", "小さなテストデータの数"),
    }

    @cached_property
    def datasets(self) -> pd.DataFrame:
        """Rarest first."""
        described = self.rows("datasets").set_index("dataset")
        return described.assign(prevalence=described.positives / described.rows).sort_values("prevalence")

    def real(self, model: str, column: str, rule: str = "default", sets: str = "real") -> Measured:
        """The rule `all-rows` is 0.5, on a model that trained on the validation rows too."""
        if rule == ALL_ROWS:
            rows = self.rows(rule, model=model, dataset=SET_GROUPS[sets])
            return Measured(self, rows, column, (sets, model), ALL_ROWS)
        table = "dummy" if model == "dummy" else MAIN_TABLE
        rows = self.rows(table, model=model, rule=rule, dataset=SET_GROUPS[sets])
        return Measured(self, rows, column, (sets, model), self.rule_name(rule))

    def mean(self, model: str, column: str, rule: str = "default", sets: str = "real") -> Finding:
        return self.real(model, column, rule, sets).mean

    def counts(self, dataset: str, rule: str) -> dict[str, float]:
        """The well-set model's means over the splits of one data set."""
        return {
            each: self.real(WELL_SET, each, rule).by_dataset[dataset] for each in ("positives", "tp", "fp")
        }

    def changes(
        self, model: str, column: str = "f1", rule: str = "f1", since: str = "default", sets: str = "real"
    ) -> Measured:
        return self.real(model, column, rule, sets) - self.real(model, column, since, sets)

    def fair_gain(self, sets: str = "real") -> Measured:
        return self.changes(WELL_SET, since=ALL_ROWS, sets=sets)

    def tuned_f1_where_none_found(self) -> pd.Series:
        """For each rare set on which the well-set model finds no positive at 0.5, in any split."""
        found = self.real(WELL_SET, "tp", ALL_ROWS, "rare").by_dataset
        return self.real(WELL_SET, "f1", "f1", "rare").by_dataset[found == 0]

    def regularising_gain(self, sets: str) -> Estimated:
        """In tuned F1, over default LightGBM."""
        return (self.real(WELL_SET, "f1", "f1", sets) - self.real("lightgbm", "f1", "f1", sets)).overall

    def leads(self, model: str, column: str, sets: str = "real") -> Measured:
        rows = self.real(model, column, sets=sets).rows
        return Measured(self, rows.assign(lead=lead_over_dummy(rows, column)), "lead", (sets, model, column))

    def edge(self, model: str) -> Measured:
        """In ROC-AUC, over logistic regression."""
        return self.real(model, "roc_auc") - self.real("logistic", "roc_auc")

    def sets(self, difference: Measured, outcome: str) -> int:
        """The data sets on which it has that one of the `OUTCOMES`."""
        return sum(map(OUTCOMES[outcome], difference.each.values()))

    def gain_follows(self, model: str, column: str) -> Finding:
        """The rank correlation, over the data sets, between that column at 0.5 and the gain from tuning."""
        correlation = self.changes(model).by_dataset.corr(self.real(model, column).by_dataset, "spearman")
        what = self.say("rank correlation with the gain", "改善幅との順位相関")
        return self.found(correlation, model, column, what)

    def gain(self, model: str, table: str, **levels: Any) -> Estimated:
        tuned, default = (self.rows(table, model=model, rule=rule, **levels) for rule in ("f1", "default"))
        overlap = TEST_TO_TRAIN if table in (MAIN_TABLE, "thinned") else 0
        gain = estimate(paired(tuned, default, "f1"), test_to_train=overlap)
        return self.estimated(gain, model, *starmap(self.level_name, levels.items()), "tuning_gain")

    def rare(self, model: str, share: float, positives: int = FEW, rule: str = "default") -> pd.DataFrame:
        return self.rows("rarity", model=model, rule=rule, **rarity_cell(share, positives))

    def rare_mean(self, model: str, column: str, share: float, positives: int = FEW) -> Finding:
        about = starmap(self.level_name, rarity_cell(share, positives).items())
        return self.found(self.rare(model, share, positives)[column].mean(), model, *about, column)

    def rare_gain(self, model: str, share: float, positives: int = FEW) -> Estimated:
        return self.gain(model, "rarity", **rarity_cell(share, positives))

    def gain_when_rarer(self, model: str) -> Estimate:
        """The gain at the rarest share less that at the one before, seed by seed."""
        before, rarest = (
            paired(self.rare(model, share, rule="f1"), self.rare(model, share), "f1")
            for share in RARITY_SHARES[-2:]
        )
        return estimate(rarest - before)

    def gains_along(self, model: str, table: str) -> list[Estimated]:
        factor, levels = AXES[table]
        return [self.gain(model, table, **{factor: level}) for level in levels]

    def means_along(self, model: str, column: str, table: str) -> list[float]:
        factor, levels = AXES[table]
        means = self.rows(table, model=model, rule="default").groupby(factor)[column].mean()
        return [float(means[level]) for level in levels]

    def pairs(self, share: float, kind: str = "close") -> Pairs:
        return self._pairs[share, kind]

    def level_name(self, factor: str, level: Any) -> str:
        return self.name(level) if factor == "dataset" else f"{self.name(factor)} {FORMS[factor](level)}"

    @cached_property
    def _pairs(self) -> dict[tuple[float, str], Pairs]:
        return {
            (share, kind): Pairs(self.rows("choice", minority_share=share), KINDS[kind])
            for share, kind in product(CHOICE_SEEDS, KINDS)
        }


def lead_over_dummy(runs: pd.DataFrame, column: str) -> pd.Series:
    """The dummy's accuracy and PR-AUC follow from each test set's prevalence."""
    return runs[column] - {"accuracy": 1 - runs.prevalence, "average_precision": runs.prevalence}[column]


def rarity_cell(share: float, positives: int) -> dict[str, object]:
    return {"rows": round(positives / share), "minority_share": share}
