"""The reader's objective."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypedDict

from bench.decision import Objective
from bench.decision.inputs import METRIC_OBJECTIVES, TARGET_OBJECTIVES
from bench.messages import RefusalError
from bench.predictions.loading.predictions import Context

COSTS = ("miss_cost", "false_alarm_cost")
_HIGHEST_COST = 1e9
_OBJECTIVE_OF_OPTION = {"miss_cost": "cost", "false_alarm_cost": "cost", "beta": "fbeta"}


class ObjectiveOptions(TypedDict):
    miss_cost: Any
    target: float | None


@dataclass(frozen=True)
class Goal:
    """A cost is a number, or the name of the column that holds each row's.

    `stated` are options that were given, even if at their default.
    """

    objective: str = "f1"
    method: str = "auto"
    miss_cost: float | str = 5
    target: float | None = None
    false_alarm_cost: float | str = 1
    beta: float | None = None
    prevalence: float | None = None
    direction: str = "high"
    baseline: float | None = None
    stated: Collection[str] = ()

    def __post_init__(self) -> None:
        for option in COSTS:
            cost = getattr(self, option)
            if not (isinstance(cost, str) or (_between(cost, 0, math.inf) and cost <= _HIGHEST_COST)):
                raise RefusalError(f"bad_{option}")
        if self.objective in TARGET_OBJECTIVES and not (_between(self.target, 0, 1) or self.target == 1):
            raise RefusalError("bad_target")
        if self.objective in METRIC_OBJECTIVES and self.target is not None:
            raise RefusalError("needless_target")
        if (self.objective == "fbeta" or self.beta is not None) and not _between(self.beta, 1e-6, 1e6):
            raise RefusalError("bad_beta")
        if self.prevalence is not None and not _between(self.prevalence, 0, 1):
            raise RefusalError("bad_prevalence")
        if self.baseline is not None and not _between(self.baseline, -math.inf, math.inf):
            raise RefusalError("bad_baseline")

    @property
    def options(self) -> ObjectiveOptions:
        return {"miss_cost": self.miss_cost, "target": self.target}

    def used(self, option: str) -> Any:
        """An option's value, or None if this objective has no use for it."""
        is_used = _OBJECTIVE_OF_OPTION.get(option, self.objective) == self.objective
        return getattr(self, option) if is_used else None

    @property
    def ignored(self) -> dict[str, str]:
        """The options that were set in vain, each with the objective that uses it."""
        return {
            option: objective
            for option, objective in _OBJECTIVE_OF_OPTION.items()
            if objective != self.objective
            and (option in self.stated or getattr(self, option) != getattr(Goal, option))
        }

    @property
    def cost_columns(self) -> dict[str, str]:
        return {option: name for option in COSTS if isinstance(name := self.used(option), str)}

    def on(self, context: Context) -> Objective:
        """The objective for rows with that context, which holds their own costs if they have any."""
        costs = {option: self.used(option) for option in COSTS if self.objective == "cost"}
        costs |= {option: getattr(context, option) for option in self.cost_columns}
        return Objective(self.objective, target=self.target, beta=self.used("beta"), **costs)


def _between(value: object, low: float, high: float) -> bool:
    return isinstance(value, Real) and low < float(value) < high
