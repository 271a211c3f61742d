"""The numbers of the article. Every mean is over sources of data, and for the rare or the mild sets alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from bench.fitting.models import REGULARISED_SETTINGS, SEARCH, SEARCHED_SETTINGS
from bench.reporting.estimates import Estimate, estimate
from bench.reporting.report import paired
from bench.studies.models.contenders import FOREST_SETTINGS, POS_WEIGHT, REGULARISED, XGBOOST_SETTINGS
from bench.studies.models.experiment import CASE, WITH_VALIDATION
from bench.studies.shared.real import MILD_SETS, RARE_BELOW, RARE_SETS
from bench.studies.shared.real_sets import by_source, over_sources
from bench.studies.shared.report import StudyReport

GROUPS = {"rare": RARE_SETS, "mild": MILD_SETS}
FIXED_RULES = ("default", "formula")
"""They need no validation rows, so their models train on those too."""

PICKED = "picked"
CANDIDATES = ("logistic", "forest-regularised", "xgboost-regularised", REGULARISED)
"""`PICKED` is, in each split, the one of these with the best PR-AUC on the validation rows."""
BOOSTERS = tuple(model for model, remedies in WITH_VALIDATION.items() if POS_WEIGHT in remedies)
SETTINGS: dict[str, Mapping[str, object]] = {
    REGULARISED: REGULARISED_SETTINGS,
    "xgboost-regularised": XGBOOST_SETTINGS,
    "forest-regularised": FOREST_SETTINGS,
}

_SPLIT = ["dataset", "seed"]


class Arm(NamedTuple):
    model: str
    remedy: str = "none"
    rule: str = "f1"


class Step(NamedTuple):
    before: Arm
    after: Arm


START, WELL_SET = Arm("lightgbm", rule="default"), Arm(REGULARISED)
FIRST_STEPS = {"tune": Step(START, Arm("lightgbm")), "regularise": Step(Arm("lightgbm"), WELL_SET)}
LATER_STEPS = {
    "search": Step(WELL_SET, Arm("lightgbm-tuned")),
    "pick": Step(WELL_SET, Arm(PICKED)),
    **{f"add-{each}": Step(WELL_SET, Arm(REGULARISED, each)) for each in WITH_VALIDATION[REGULARISED][1:]},
}
"""Alternatives: each is taken straight after the first steps."""
OTHER_ORDER = {
    "regularise-first": Step(START, Arm(REGULARISED, rule="default")),
    "tune-second": Step(Arm(REGULARISED, rule="default"), WELL_SET),
}
STEPS = FIRST_STEPS | {"both": Step(START, WELL_SET)} | LATER_STEPS | OTHER_ORDER


@dataclass(frozen=True)
class Results:
    """One arm's records on one group of data sets, a row for each split."""

    splits: pd.DataFrame

    def mean(self, column: str = "f1") -> float:
        return float(by_source(self.splits[column]).mean())

    def less(self, other: "Results", column: str = "f1") -> Estimate:
        return over_sources(self.splits[column] - other.splits[column])

    def by_dataset(self, column: str) -> pd.Series:
        return self.splits[column].groupby("dataset").mean()

    def sets_above(self, column: str, limit: float) -> int:
        return int((self.by_dataset(column) > limit).sum())


class Aggregates(StudyReport):
    rare_below, searched_settings, search = RARE_BELOW, SEARCHED_SETTINGS, SEARCH

    def of(self, model: str, remedy: str = "none", rule: str = "f1", *, on: str = "rare") -> Results:
        """Adds `relative_cost`: 1 is the cost of flagging everything or nothing, whichever is cheaper."""
        table = _table_of(rule)
        models = CANDIDATES if model == PICKED else model
        rows = self.rows(table, dataset=GROUPS[on], model=models, remedy=remedy, rule=rule)
        if model == PICKED:
            rows = rows.loc[rows.groupby(_SPLIT).validation_average_precision.idxmax()]
        miss_cost = self.setting("miss_cost", table)
        without_model = np.minimum(miss_cost * rows.positives, rows.fp + rows.tn)
        cost = (miss_cost * rows.fn + rows.fp) / without_model
        return Results(rows.assign(relative_cost=cost).set_index(_SPLIT))

    def step(self, name: str, on: str, column: str = "f1") -> Estimate:
        before, after = (self.of(*arm, on=on) for arm in STEPS[name])
        return after.less(before, column)

    def step_in_cost(self, name: str, on: str) -> Estimate:
        """The same step, with any tuned threshold chosen for the least cost."""
        arms = (arm._replace(rule="cost") if arm.rule == "f1" else arm for arm in STEPS[name])
        before, after = (self.of(*arm, on=on) for arm in arms)
        return after.less(before, "relative_cost")

    def against_well_set(self, model: str, remedy: str, on: str) -> Estimate:
        return self.of(model, remedy, on=on).less(self.of(*WELL_SET, on=on))

    def ceiling(self) -> float:
        """The largest gain in F1 that any later step's interval allows."""
        return max(self.step(name, on).high for name in LATER_STEPS for on in GROUPS)

    def weighting(self, model: str, on: str, rule: str = "f1", column: str = "f1") -> Estimate:
        """What `scale_pos_weight` changes, all else being the same."""
        return self.of(model, POS_WEIGHT, rule, on=on).less(self.of(model, "none", rule, on=on), column)

    def chances(self, model: str, remedy: str = "none", scale: str = "raw", *, on: str = "rare") -> Results:
        """Adds ratios to the forecast that gives every row the test rows' prevalence."""
        rows = self.rows("probabilities", dataset=GROUPS[on], model=model, remedy=remedy, scale=scale)
        share = rows.test_prevalence
        entropy = -share * np.log(share) - (1 - share) * np.log(1 - share)
        rows = rows.assign(
            relative_brier=rows.brier / (share * (1 - share)), relative_log_loss=rows.log_loss / entropy
        )
        return Results(rows.set_index(_SPLIT))

    def benefit(self, model: str, remedy: str, risk: float) -> Results:
        """Net benefit, as a share of the positives: 1 is a perfect model, and 0 is flagging nothing."""
        rows = self.rows("benefit", model=model, remedy=remedy, threshold=risk)
        per_positive = risk / (1 - risk) / rows.positives
        rows = rows.assign(
            net_benefit=rows.recall - rows.fp * per_positive,
            flagging_all=1 - (rows.fp + rows.tn) * per_positive,
        )
        return Results(rows.set_index(_SPLIT))

    def case(self, model: str, remedy: str = "none", rule: str = "f1") -> pd.Series:
        return self.rows(_table_of(rule), **CASE, model=model, remedy=remedy, rule=rule).iloc[0]

    def synthetic(self, model: str, share: float, column: str, remedy: str = "none") -> Estimate:
        return estimate(self.rows("synthetic", minority_share=share, model=model, remedy=remedy)[column])

    def synthetic_lead(self, model: str, share: float, column: str, over: str = "lightgbm") -> Estimate:
        """Problem by problem."""
        ours, rival = (
            self.rows("synthetic", minority_share=share, model=each, remedy="none") for each in (model, over)
        )
        return estimate(paired(ours, rival, column))

    def arguments(self, model: str) -> str:
        """The very settings that were measured, as Python."""
        return ", ".join(f"{name}={value}" for name, value in SETTINGS[model].items())

    def prevalence(self, on: str = "rare") -> float:
        return self.chances(REGULARISED, on=on).mean("test_prevalence")

    def splits(self, group: str) -> int:
        return int(self.of(REGULARISED, on=group).splits.index.get_level_values("seed").nunique())

    def sets(self, group: str) -> int:
        return len(GROUPS[group])

    def sources(self, group: str) -> int:
        return len(by_source(self.of(REGULARISED, on=group).splits.f1))


def _table_of(rule: str) -> str:
    return "all-rows" if rule in FIXED_RULES else "runs"
