"""What an assessment starts from: the usable rows, and the reader's objective."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from bench.decision import Objective
from bench.decision.inputs import METRIC_OBJECTIVES, TARGET_OBJECTIVES, Floats, Ints, Mask
from bench.predictions.wording import Message, RefusalError

COSTS = ("miss_cost", "false_alarm_cost")
_HIGHEST_COST = 1e9
_OBJECTIVE_OF_OPTION = {"miss_cost": "cost", "false_alarm_cost": "cost", "beta": "fbeta"}


class ScoredRows(NamedTuple):
    is_positive: NDArray[np.bool_]
    scores: Floats


@dataclass(frozen=True)
class Context:
    """What else is known of each row, by the option that names its column."""

    weight: Floats | None = None
    group: Ints | None = None
    time: NDArray[Any] | None = None
    miss_cost: Floats | None = None
    false_alarm_cost: Floats | None = None

    def take(self, rows: Mask | Ints | slice) -> "Context":
        return Context(**{role: values[rows] for role, values in vars(self).items() if values is not None})


CONTEXT_ROLES = tuple(each.name for each in fields(Context))


@dataclass(frozen=True)
class Predictions:
    """`selection` chooses the threshold and holds both classes. `notes` say how the input was read.

    `columns` names the split and the context's columns by role. `conversion` says how the scores were made
    from their column, if they were. `checksum()` is the first file's SHA-256. `taken` marks the
    sheet's rows that are in `selection`, and those in `test` if a split holds them.
    """

    label_column: str
    score_column: str
    positive: str
    selection: ScoredRows
    test: ScoredRows | None
    left_out: int
    notes: list[Message]
    warnings: list[Message]
    context: Context = Context()
    test_context: Context = Context()
    columns: Mapping[str, str] = field(default_factory=dict)
    conversion: Message | None = None
    positive_was_named: bool = True
    encoding: str | None = None
    test_source: str | None = None
    checksum: Callable[[], str] = field(default=str, compare=False)
    taken: tuple[Mask, ...] = field(default=(), compare=False)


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
