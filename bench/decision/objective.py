"""What a threshold is chosen for: an objective and its options, as one checked value."""

import math
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from bench.decision.counts import Counts
from bench.decision.inputs import METRIC_OBJECTIVES, OBJECTIVES, Floats, number_array
from bench.errors import InputError

Cost = float | ArrayLike
FLOOR_OBJECTIVES = ("recall", "precision", "specificity")

_METRIC_UNDER_A_TARGET = {
    "recall": "precision",
    "precision": "recall",
    "budget": "recall",
    "specificity": "recall",
}


class Objective:
    """An objective's name with its options.

    `f1`, `fbeta` (with `beta`), `mcc`, `youden` and `cost` optimise that metric. The others bind a `target`:
    `recall` gives the best precision with at least that recall, `precision` and `specificity` the best
    recall with at least that much of either, and `budget` the most positives with at most that share of the
    rows flagged. A cost is a number, or an array of shape (rows,) in the order that `sweep` was given.
    The `target` of the first three is a floor, which holds on new rows with `confidence`, 0.95 by default.

    >>> Objective("fbeta", beta=2).measure(Counts(tp=1, fp=5, fn=0, tn=4))
    0.5
    """

    def __init__(
        self,
        name: str = "f1",
        miss_cost: Cost = 5,
        false_alarm_cost: Cost = 1,
        target: float | None = None,
        beta: float | None = None,
        confidence: float | None = None,
    ) -> None:
        if name not in OBJECTIVES:
            raise InputError(f"There is no objective {name!r}. Use one of {', '.join(OBJECTIVES)}.")
        self.name = name
        self.miss_cost = _checked_cost(miss_cost, "a miss")
        self.false_alarm_cost = _checked_cost(false_alarm_cost, "a false alarm")
        if name in METRIC_OBJECTIVES and target is not None:
            raise InputError(
                f"The objective {name} takes no target. Drop it, or use recall, precision, specificity or "
                "budget."
            )
        self.target = None if name in METRIC_OBJECTIVES else check_target(name, target)
        if (name == "fbeta" or beta is not None) and not (isinstance(beta, Real) and 1e-6 <= beta <= 1e6):
            raise InputError(f"Beta is {beta!r}. The objective fbeta needs a beta above 0, such as 2.")
        self.beta = None if beta is None else float(beta)
        if confidence is not None and name not in FLOOR_OBJECTIVES:
            raise InputError(
                f"The objective {name} has no floor, so it takes no confidence. Drop it, or use recall, "
                "precision or specificity."
            )
        self.confidence = None if confidence is None else check_confidence(confidence)

    def __repr__(self) -> str:
        return f"Objective({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"

    @property
    def metric(self) -> str:
        """The metric that it optimises."""
        return _METRIC_UNDER_A_TARGET.get(self.name, self.name)

    @property
    def bounds(self) -> tuple[float, float]:
        """The lowest and highest values that the metric can take."""
        if self.name == "cost":
            return 0.0, math.inf if self.has_row_costs else max(self.flat_costs)
        return -1.0 if self.name in ("youden", "mcc") else 0.0, 1.0

    @property
    def has_row_costs(self) -> bool:
        return isinstance(self.miss_cost, np.ndarray) or isinstance(self.false_alarm_cost, np.ndarray)

    @property
    def flat_costs(self) -> tuple[float, float]:
        """The costs of a miss and of a false alarm, for the counts of `Sweep.priced`."""
        if isinstance(self.miss_cost, np.ndarray) or isinstance(self.false_alarm_cost, np.ndarray):
            return 1.0, 1.0
        return self.miss_cost, self.false_alarm_cost

    @property
    def recall_weight(self) -> float:
        """Beta squared for `fbeta`, and otherwise 1, as in F1."""
        return self.beta**2 if self.name == "fbeta" and self.beta else 1

    @property
    def ignored(self) -> tuple[str, ...]:
        """The options that were set, but play no part in this objective."""
        defaults = {} if self.name == "cost" else {"miss_cost": 5, "false_alarm_cost": 1}
        costs = [name for name, usual in defaults.items() if not np.array_equal(getattr(self, name), usual)]
        return (*costs, *["beta"] * (self.beta is not None and self.name != "fbeta"))

    def flat(self) -> "Objective":
        """The objective that asks the same of `Sweep.priced`, whose weights hold each row's own costs."""
        return Objective(self.name, 1, 1, self.target, self.beta) if self.has_row_costs else self

    def measure(self, counts: Counts) -> float:
        """The metric of those counts. Cost is per row; for each row's own costs, use `total_cost`."""
        if self.name == "fbeta":
            return counts.fbeta(self.beta or 1)
        if self.name != "cost":
            return float(getattr(counts, self.metric))
        if self.has_row_costs:
            raise InputError("Counts do not tell which rows they hold, so they give no cost. Use total_cost.")
        return counts.cost(*self.flat_costs) / counts.rows


def as_objective(
    objective: str | Objective,
    miss_cost: Cost,
    false_alarm_cost: Cost,
    target: float | None,
    beta: float | None,
    confidence: float | None = None,
) -> Objective:
    """The value behind a public function's arguments, which may name it or hand it over whole."""
    if not isinstance(objective, Objective):
        return Objective(objective, miss_cost, false_alarm_cost, target, beta, confidence)
    if {target, beta, confidence} != {None} or Objective("f1", miss_cost, false_alarm_cost).ignored:
        raise InputError("An Objective carries its own options. Put the costs, target and the rest into it.")
    return objective


def check_target(objective: str, target: float | None) -> float:
    if not (isinstance(target, Real) and 0 < target <= 1):
        raise InputError(f"The objective {objective} needs a target above 0 and at most 1, such as 0.8.")
    return float(target)


def check_confidence(confidence: float) -> float:
    if not (isinstance(confidence, Real) and 0.5 <= confidence < 1):
        raise InputError(f"The confidence is {confidence!r}. Give at least 0.5 and under 1, such as 0.95.")
    return float(confidence)


def check_cost(cost: object, of: str) -> float:
    if not (isinstance(cost, Real) and 0 < float(cost) < math.inf):
        raise InputError(f"The cost of {of} is {cost!r}. Give a number above 0.")
    return float(cost)


def _checked_cost(cost: Cost, of: str) -> float | Floats:
    """A row's cost may be missing where its class never pays it, so `Sweep.priced` looks for gaps."""
    if isinstance(cost, str) or not np.iterable(cost):
        return check_cost(cost.item() if isinstance(cost, np.ndarray) else cost, of)
    costs = number_array(cost, f"costs of {of}").copy()
    if bad := np.count_nonzero((costs < 0) | np.isinf(costs)):
        raise InputError(f"{bad} of the costs of {of} are negative or infinite. Give costs of 0 or more.")
    return costs
