"""Means and paired differences, computed alike for the synthetic problems and for the real sets."""

from collections.abc import Mapping
from functools import cached_property
from itertools import product
from typing import ClassVar

import pandas as pd

from bench.presentation.language import Text
from bench.presentation.numbers import pct
from bench.reporting.estimates import Estimate, estimate
from bench.reporting.report import paired, select
from bench.studies.remedies.experiment import APPLIED, LEARNERS, SPLITS, WELL_SET
from bench.studies.shared.fits import REAL, TEST_TO_TRAIN, DataKind
from bench.studies.shared.real import RARE_BELOW
from bench.studies.shared.real_sets import SET_GROUPS, SET_NAMES, source_means
from bench.studies.shared.report import StudyReport

CASE = "flights-cancelled"
PAIRS = tuple(product(LEARNERS, APPLIED))
ALL_ROWS = "all-rows"
"""As a rule: 0.5, on a model that trained on the validation rows too."""


class Aggregates(StudyReport):
    well_set, splits, rare_below, groups = WELL_SET, SPLITS, RARE_BELOW, SET_GROUPS
    fewest_rows = 50
    """A bin with fewer rows is too noisy to draw."""

    names: ClassVar[Mapping[str, Text]] = {
        **SET_NAMES,
        "at-half": Text("at 0.5", "0.5のまま"),
        ALL_ROWS: Text("at 0.5, trained on all rows", "全件で学習して0.5のまま"),
        "at-prevalence": Text("cut at the prevalence", "陽性率をしきい値に"),
        "size": Text("absolute value", "絶対値"),
        "split-first": Text("split first", "分割が先"),
        "resample-first": Text("resample first", "リサンプリングが先"),
        "order": Text("order of steps", "処理の順序"),
        "bins": Text("bins of the reliability diagram", "信頼度曲線の区間の数"),
        "raw_mean": Text("mean score", "スコアの平均"),
        "raw_brier": Text("Brier score", "Brierスコア"),
        "raw_error": Text("calibration error", "較正誤差"),
        "sigmoid_brier": Text("Brier score, recalibrated", "較正後のBrierスコア"),
        "sigmoid_error": Text("calibration error, recalibrated", "較正後の較正誤差"),
        "train_rows": Text("training rows", "学習データの件数"),
        "train_positives": Text("training positives", "学習データの陽性"),
        "skipped": Text("runs skipped", "実行できなかった回数"),
    }

    def runs(self, data: DataKind, model: str, remedy: str, rule: str = "f1") -> pd.DataFrame:
        if not isinstance(data, str):
            return self.rows(minority_share=data, model=model, remedy=remedy, rule=rule)
        if rule == ALL_ROWS:
            return self.rows(ALL_ROWS, dataset=SET_GROUPS[data], model=model, remedy=remedy)
        return self.rows(REAL, dataset=SET_GROUPS[data], model=model, remedy=remedy, rule=rule)

    def mean(self, data: DataKind, model: str, remedy: str, column: str, rule: str = "f1") -> float:
        return float(self._units(data, model, remedy, rule)[column].mean())

    def change(
        self, data: DataKind, model: str, remedy: str, column: str, rule: str = "f1", since: str | None = None
    ) -> Estimate:
        """The remedy under `rule` less no remedy under `since`, by default the same rule."""
        treated, plain = (
            self._units(data, model, remedy, rule),
            self._units(data, model, "none", since or rule),
        )
        return estimate(treated[column] - plain[column])

    def tuning_lead(self, data: DataKind, model: str, remedy: str) -> Estimate:
        """F1 with a tuned threshold alone, less that of the remedy at 0.5, on the same labelled rows."""
        tuned, rival = self._units(data, model, "none", "f1"), self._units(data, model, remedy, ALL_ROWS)
        return estimate(tuned.f1 - rival.f1)

    def case(self, remedy: str = "none", rule: str = "f1") -> pd.Series:
        """The well-set model's means over the splits of the article's example."""
        runs = select(self.runs(REAL, WELL_SET, remedy, rule), dataset=CASE)
        return runs[["positives", "tp", "fp", "f1"]].mean()

    def ceiling(self, column: str, data: DataKind, model: str = WELL_SET) -> float:
        """The largest mean gain that any remedy's interval leaves possible."""
        return max(self.change(data, model, remedy, column).high for remedy in APPLIED)

    def gains_by_split(self, sets: str, remedy: str) -> pd.Series:
        """What the remedy adds to the well-set model's tuned F1."""
        treated, plain = (self.runs(sets, WELL_SET, each) for each in (remedy, "none"))
        return paired(treated, plain, "f1", ["dataset", "seed"])

    def gains_by_dataset(self) -> list[Estimate]:
        """For every data set and remedy."""
        return [
            estimate(splits, test_to_train=TEST_TO_TRAIN)
            for remedy in APPLIED
            for _, splits in self.gains_by_split(REAL, remedy).groupby("dataset")
        ]

    def size(self, data: DataKind, remedy: str) -> float:
        """The training set as a multiple of its size without a remedy, averaged over runs."""
        treated, plain = (self.runs(data, WELL_SET, each).train_rows.to_numpy() for each in (remedy, "none"))
        return float((treated / plain).mean())

    def diagram(self, model: str, remedy: str, scale: str) -> pd.DataFrame:
        """One reliability diagram over the test rows of all seeds."""
        bins = self.rows("reliability", model=model, remedy=remedy, scale=scale)
        rows = bins.groupby("bin").rows.sum()
        totals = bins[["predicted", "observed"]].mul(bins.rows, axis="index").groupby(bins.bin).sum()
        return totals.div(rows, axis="index")[rows >= self.fewest_rows]

    def on_noise(
        self, order: str, remedy: str, model: str, column: str = "roc_auc", table: str = "leak"
    ) -> Estimate:
        return estimate(self.rows(table, order=order, remedy=remedy, model=model)[column])

    def recheck(self) -> Estimate:
        return self.on_noise("resample-first", "undersample", "lightgbm", table="recheck")

    def rare(self, share: float, remedy: str, model: str | tuple[str, ...] = LEARNERS) -> pd.DataFrame:
        return self.rows("rare", minority_share=share, remedy=remedy, model=model, rule="f1")

    def skipped(self, share: float, remedy: str) -> int:
        return int((self.rare(share, remedy).skipped != "").sum())

    def data_name(self, data: DataKind) -> str:
        if isinstance(data, str):
            return self.name(data)
        return self.say(f"synthetic {pct(data)}", f"合成データ{pct(data)}")

    def _units(self, data: DataKind, model: str, remedy: str, rule: str) -> pd.DataFrame:
        """A synthetic seed counts once, and so does a real source, however often it was split."""
        key = (data, model, remedy, rule)
        if key not in self._known_units:
            runs = self.runs(*key)
            self._known_units[key] = source_means(runs) if isinstance(data, str) else runs.set_index("seed")
        return self._known_units[key]

    @cached_property
    def _known_units(self) -> dict[tuple[DataKind, str, str, str], pd.DataFrame]:
        return {}
