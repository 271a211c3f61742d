"""The numbers of the article. Every mean is over sources of data, and for the rare or the mild sets alone."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from bench.fitting.models import REGULARISED_SETTINGS, SEARCH, SEARCHED_SETTINGS
from bench.studies.models.contenders import FOREST_SETTINGS, POS_WEIGHT, REGULARISED, XGBOOST_SETTINGS
from bench.studies.models.experiment import CASE, WITH_VALIDATION
from bench.studies.shared.findings import Estimated, Finding, highest
from bench.studies.shared.measured import Measured
from bench.studies.shared.real import MILD_SETS, RARE_BELOW, RARE_SETS
from bench.studies.shared.report import StudyReport

GROUPS = {"rare": RARE_SETS, "mild": MILD_SETS}
FIXED_RULES = ("default", "formula")
"""They need no validation rows, so their models train on those too."""

LOG_LOSS = "relative_log_loss"
PICKED = "picked"
CANDIDATES = ("logistic", "forest-regularised", "xgboost-regularised", REGULARISED)
"""`PICKED` is, in each split, the one of these with the best PR-AUC on the validation rows."""
BOOSTERS = tuple(model for model, remedies in WITH_VALIDATION.items() if POS_WEIGHT in remedies)
SETTINGS: dict[str, Mapping[str, object]] = {
    REGULARISED: REGULARISED_SETTINGS,
    "xgboost-regularised": XGBOOST_SETTINGS,
    "forest-regularised": FOREST_SETTINGS,
}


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


class Aggregates(StudyReport):
    rare_below, searched_settings, search = RARE_BELOW, SEARCHED_SETTINGS, SEARCH

    def of(
        self, model: str, remedy: str = "none", rule: str = "f1", column: str = "f1", *, on: str = "rare"
    ) -> Measured:
        """Adds `relative_cost`: 1 is the cost of flagging everything or nothing, whichever is cheaper."""
        table = _table_of(rule)
        models = CANDIDATES if model == PICKED else model
        rows = self.rows(table, dataset=GROUPS[on], model=models, remedy=remedy, rule=rule)
        if model == PICKED:
            rows = rows.loc[rows.groupby(["dataset", "seed"]).validation_average_precision.idxmax()]
        miss_cost = self.setting("miss_cost", table)
        without_model = np.minimum(miss_cost * rows.positives, rows.fp + rows.tn)
        rows = rows.assign(relative_cost=(miss_cost * rows.fn + rows.fp) / without_model)
        return Measured(self, rows, column, (on, model, remedy), rule if rule in FIXED_RULES else "tuned")

    def step(self, name: str, on: str) -> Estimated:
        before, after = (self.of(*arm, on=on) for arm in STEPS[name])
        return (after - before).overall

    def step_in_cost(self, name: str, on: str) -> Estimated:
        """The same step, with any tuned threshold chosen for the least cost."""
        arms = (arm._replace(rule="cost") if arm.rule == "f1" else arm for arm in STEPS[name])
        before, after = (self.of(*arm, "relative_cost", on=on) for arm in arms)
        return (after - before).overall

    def against_well_set(self, model: str, remedy: str, on: str) -> Estimated:
        return (self.of(model, remedy, on=on) - self.of(*WELL_SET, on=on)).overall

    def ceiling(self) -> Finding:
        """The largest gain in F1 that any later step's interval allows."""
        return highest(self.step(name, on).high for name in LATER_STEPS for on in GROUPS)

    def weighting(self, model: str, on: str, rule: str = "f1", column: str = "f1") -> Estimated:
        """What `scale_pos_weight` changes, all else being the same."""
        weighted, plain = (self.of(model, remedy, rule, column, on=on) for remedy in (POS_WEIGHT, "none"))
        return (weighted - plain).overall

    def chances(
        self,
        model: str,
        remedy: str = "none",
        scale: str = "raw",
        column: str = LOG_LOSS,
        *,
        on: str = "rare",
    ) -> Measured:
        """Adds ratios to the forecast that gives every row the test rows' prevalence."""
        rows = self.rows("probabilities", dataset=GROUPS[on], model=model, remedy=remedy, scale=scale)
        share = rows.test_prevalence
        entropy = -share * np.log(share) - (1 - share) * np.log(1 - share)
        rows = rows.assign(
            relative_brier=rows.brier / (share * (1 - share)), relative_log_loss=rows.log_loss / entropy
        )
        return Measured(self, rows, column, (on, model, remedy, scale))

    def benefit(self, model: str, remedy: str, risk: float, column: str = "net_benefit") -> Finding:
        """Net benefit, as a share of the positives: 1 is a perfect model, and 0 is flagging nothing."""
        rows = self.rows("benefit", model=model, remedy=remedy, threshold=risk)
        per_positive = risk / (1 - risk) / rows.positives
        rows = rows.assign(
            net_benefit=rows.recall - rows.fp * per_positive,
            flagging_all=1 - (rows.fp + rows.tn) * per_positive,
        )
        return Measured(self, rows, column, (model, remedy, f"{self.name('threshold')} {risk:g}")).mean

    def case(self, model: str, remedy: str = "none", rule: str = "f1") -> pd.Series:
        return self.rows(_table_of(rule), **CASE, model=model, remedy=remedy, rule=rule).iloc[0]

    def synthetic(self, model: str, share: float, column: str, remedy: str = "none") -> Measured:
        rows = self.rows("synthetic", minority_share=share, model=model, remedy=remedy)
        return Measured(self, rows, column, (self.share_label(share), model, remedy), "tuned")

    def synthetic_lead(self, model: str, share: float, column: str, over: str = "lightgbm") -> Estimated:
        """Problem by problem."""
        return (self.synthetic(model, share, column) - self.synthetic(over, share, column)).overall

    def arguments(self, model: str) -> str:
        """The very settings that were measured, as Python."""
        return ", ".join(f"{name}={value}" for name, value in SETTINGS[model].items())

    def prevalence(self, on: str = "rare") -> float:
        return self.chances(REGULARISED, column="test_prevalence", on=on).mean

    def splits(self, group: str) -> int:
        return self.of(REGULARISED, on=group).rows.seed.nunique()

    def sets(self, group: str) -> int:
        return len(GROUPS[group])

    def sources(self, group: str) -> int:
        return self.of(REGULARISED, on=group).overall.runs


def _table_of(rule: str) -> str:
    return "all-rows" if rule in FIXED_RULES else "runs"
