"""What the user wants of a threshold, checked."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any

from bench.decision import FLOOR_OBJECTIVES, Objective, Sweep, sweep
from bench.decision.inputs import METRIC_OBJECTIVES, TARGET_OBJECTIVES
from bench.messages import RefusalError
from bench.predictions.loading import Context, ScoredRows

USUAL_COSTS = {"miss_cost": 5, "false_alarm_cost": 1}
_HIGHEST_COST = 1e9
_OBJECTIVE_OF_OPTION = {"miss_cost": "cost", "false_alarm_cost": "cost", "beta": "fbeta"}
_SETTINGS = ("objective", "method", "target", "confidence", "beta", *USUAL_COSTS, "prevalence", "direction")


@dataclass(frozen=True)
class Goal:
    """None is an option that was not given. A cost is a number, or the column that holds each row's."""

    objective: str = "f1"
    method: str = "auto"
    miss_cost: float | str | None = None
    false_alarm_cost: float | str | None = None
    target: float | None = None
    confidence: float | None = None
    beta: float | None = None
    review_cost: float | None = None
    review_limit: float | None = None
    prevalence: float | None = None
    direction: str = "high"
    baseline: float | None = None

    def __post_init__(self) -> None:
        for option in (*USUAL_COSTS, "review_cost"):
            cost = getattr(self, option)
            if not (isinstance(cost, str | None) or _is_up_to(cost, _HIGHEST_COST)):
                raise RefusalError(f"bad_{option}")
        if self.objective in TARGET_OBJECTIVES and not _is_up_to(self.target, 1):
            raise RefusalError("bad_target")
        if self.objective in METRIC_OBJECTIVES and self.target is not None:
            raise RefusalError("needless_target")
        if self.confidence is not None and self.objective not in FLOOR_OBJECTIVES:
            raise RefusalError("needless_confidence")
        if self.confidence not in (None, 0.5) and not _is_between(self.confidence, 0.5, 1):
            raise RefusalError("bad_confidence")
        if (self.objective == "fbeta" or self.beta is not None) and not _is_between(self.beta, 1e-6, 1e6):
            raise RefusalError("bad_beta")
        if self.review_limit is not None and not _is_up_to(self.review_limit, 1):
            raise RefusalError("bad_review_limit")
        if self.has_reviews and self.objective != "cost":
            raise RefusalError("reviews_need_cost")
        if self.prevalence is not None and not _is_between(self.prevalence, 0, 1):
            raise RefusalError("bad_prevalence")
        if self.baseline is not None and not _is_between(self.baseline, -math.inf, math.inf):
            raise RefusalError("bad_baseline")

    @property
    def has_reviews(self) -> bool:
        return self.review_cost is not None or self.review_limit is not None

    @property
    def bound_rate(self) -> str:
        """The rate that the target binds."""
        return "flagged" if self.objective == "budget" else self.objective

    def used(self, option: str) -> Any:
        """An option's value or its default, and None if this objective has no use for it."""
        if _OBJECTIVE_OF_OPTION.get(option, self.objective) != self.objective:
            return None
        value = getattr(self, option)
        if value is None:
            value = USUAL_COSTS.get(option)
        return value if isinstance(value, str | None) else float(value)

    @property
    def settings(self) -> dict[str, Any]:
        return {option: self.used(option) for option in _SETTINGS}

    @property
    def ignored(self) -> dict[str, str]:
        """The options that were set in vain, each with the objective that uses it."""
        return {
            option: objective
            for option, objective in _OBJECTIVE_OF_OPTION.items()
            if objective != self.objective and getattr(self, option) is not None
        }

    @property
    def cost_columns(self) -> dict[str, str]:
        return {option: name for option in USUAL_COSTS if isinstance(name := self.used(option), str)}

    def on(self, context: Context) -> Objective:
        """The objective for rows with that context, which holds their own costs if they have any."""
        costs = {option: self.used(option) for option in USUAL_COSTS if self.objective == "cost"}
        costs |= {option: getattr(context, option) for option in self.cost_columns}
        return Objective(
            self.objective, target=self.target, beta=self.used("beta"), confidence=self.confidence, **costs
        )

    def sweep(self, rows: ScoredRows, context: Context) -> Sweep:
        return sweep(
            *rows,
            sample_weight=context.weight,
            prevalence=self.prevalence,
            groups=context.group,
            times=context.time,
            direction=self.direction,
        )


def _is_between(value: object, low: float, high: float) -> bool:
    return isinstance(value, Real) and low < float(value) < high


def _is_up_to(value: object, highest: float) -> bool:
    return isinstance(value, Real) and 0 < float(value) <= highest
