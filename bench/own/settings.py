"""What `lab.toml` says about the data and the objective, checked."""

import math
from collections.abc import Mapping
from dataclasses import MISSING, asdict, dataclass, field, fields
from typing import Any, Literal, TypeVar, get_args

import numpy as np
from numpy.typing import NDArray

from bench.decision import Objective, keeps_a_floor
from bench.decision.inputs import Floats
from bench.decision.rows.sample import class_factors
from bench.errors import InputError
from bench.reading import Kind

Section = TypeVar("Section", "Source", "Goal")

ROLES = ("label", "group", "time", "weight")
CLASS_OBJECTIVES = {"f1": "macro-f1", "youden": "balanced-accuracy"}
"""With several classes, what each objective that applies becomes."""


@dataclass(frozen=True, kw_only=True)
class Source:
    """How the file becomes rows. It names a `positive` class, or lists three or more `classes`."""

    file: str
    label: str
    positive: str | None = None
    negative: str | None = None
    """The one other class. Without it, every other class is negative."""
    classes: tuple[str, ...] = ()
    group: str | None = None
    time: str | None = None
    time_of_week: bool = False
    """Whether the weekday and the hour of the `time` are features."""
    weight: str | None = None
    encoding: str | None = None
    together: tuple[str, ...] = ()
    """Further columns whose rows stay together. Unlike the `group`, these may be features too."""
    keep: tuple[str, ...] = ()
    """Columns that are known before the outcome, however much they tell of it."""
    identical_rows: Literal["together", "apart"] = "apart"
    copies_differ_in: tuple[str, ...] = ()
    """Columns, such as the time of entry, in which a copy may differ from its original."""
    near_copies: bool = False
    """Whether rows that differ only by a little noise stay together too."""
    interpolated: Literal["keep", "drop"] | None = None
    columns: tuple[tuple[str, Kind], ...] = ()

    def __post_init__(self) -> None:
        if (self.positive is None) != (len(self.classes) > 2):
            raise InputError("Give either `positive`, or three or more `classes`.")
        if self.identical_rows not in ("together", "apart"):
            raise InputError('`identical_rows` is "together" or "apart".')
        if self.interpolated not in (None, "keep", "drop"):
            raise InputError('`interpolated` is "keep" or "drop".')
        for name, kind in self.columns:
            if kind not in get_args(Kind):
                raise InputError(f"The column {name!r} is {kind!r}. Use one of {', '.join(get_args(Kind))}.")

    @property
    def features(self) -> dict[str, Kind]:
        """The columns to learn from, in the order of their names, so that moving one changes nothing."""
        kept = sorted(self.columns, key=lambda column: column[0].casefold())
        return {
            name: kind
            for name, kind in kept
            if kind != "ignore" and (name not in self.roles or (name == self.time and self.time_of_week))
        }

    @property
    def roles(self) -> dict[str, str]:
        """By column."""
        return {name: role for role in ROLES if (name := getattr(self, role))}

    def place_of(self, column: str) -> int:
        return [name for name, _ in self.columns].index(column)


@dataclass(frozen=True, kw_only=True)
class Goal:
    """The objective and its options, as `check` takes them. A cost is a number or a column's name."""

    objective: str = "f1"
    miss_cost: float | str = 5
    false_alarm_cost: float | str = 1
    target: float | None = None
    beta: float | None = None
    prevalence: float | None = None
    confidence: float | None = None

    def __post_init__(self) -> None:
        _ = self._without_rows
        if self.prevalence is not None and not (
            isinstance(self.prevalence, float) and 0 < self.prevalence < 1
        ):
            raise InputError(f"The prevalence is {self.prevalence!r}. Give a share between 0 and 1.")

    @property
    def cost_columns(self) -> dict[str, str]:
        costs = {"miss_cost": self.miss_cost, "false_alarm_cost": self.false_alarm_cost}
        return {cost: column for cost, column in costs.items() if isinstance(column, str)}

    @property
    def has_floor(self) -> bool:
        return keeps_a_floor(self._without_rows, "auto")

    @property
    def bounds(self) -> tuple[float, float]:
        """Of the objective's metric."""
        return (0, math.inf) if self.objective == "cost" else self._without_rows.bounds

    @property
    def _without_rows(self) -> Objective:
        return self.on(dict.fromkeys(self.cost_columns, 1))

    def population_weights(self, labels: NDArray[Any], context: Mapping[str, Any]) -> Floats:
        """What each row stands for, by its sampling weight and the prevalence."""
        weights, positive = context.get("sample_weight", np.ones(labels.size)), labels == 1
        factors = class_factors(weights[positive].sum(), weights[~positive].sum(), self.prevalence)
        return np.asarray(weights * np.where(positive, *factors))

    def on(self, context: Mapping[str, Any], name: str | None = None) -> Objective:
        """The objective, or the one of this name, with the costs of the rows that `context` describes."""
        costs = (
            context.get("miss_cost", self.miss_cost),
            context.get("false_alarm_cost", self.false_alarm_cost),
        )
        if name:
            return Objective(name, *costs)
        return Objective(self.objective, *costs, self.target, self.beta, self.confidence)


@dataclass(frozen=True)
class Settings:
    source: Source
    goal: Goal
    splits: int
    found: Mapping[str, str] = field(default_factory=dict, compare=False)
    """By column, why `new` took it as it did. It is shown on the site, and changes no result."""

    def __post_init__(self) -> None:
        if not (isinstance(self.splits, int) and self.splits >= 2):
            raise InputError("`splits` is a whole number, 2 or more.")
        if self.source.classes and self.goal not in [Goal(objective=name) for name in CLASS_OBJECTIVES]:
            raise InputError(
                "With several classes the objective is f1 (macro-F1) or youden (balanced accuracy), with no "
                "options. For any other, name one class as the positive one."
            )

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> "Settings":
        data = dict(stored.get("data", {}), columns=tuple(stored.get("columns", {}).items()))
        for name in ("classes", "together", "keep", "copies_differ_in"):
            if not isinstance(data.setdefault(name, []), list):
                raise InputError(f"`{name}` is a list, in square brackets.")
            data[name] = tuple(map(str, data[name]))
        for name in data.keys() & {"positive", "negative"}:  # TOML reads 1 and true as no text
            data[name] = str(data[name])
        goal = _section(Goal, "goal", stored.get("goal", {}))
        return cls(
            _section(Source, "data", data), goal, stored.get("splits", 0), dict(stored.get("found", {}))
        )


def chosen(section: Source | Goal) -> dict[str, Any]:
    """The entries that say something."""
    return {
        name: value
        for name, value in asdict(section).items()
        if value is not False and value not in (None, ())
    }


def _section(kind: type[Section], title: str, entries: Mapping[str, Any]) -> Section:
    known = {each.name: each for each in fields(kind)}
    if unknown := sorted(entries.keys() - known):
        raise InputError(f"[{title}] has no setting {unknown[0]!r}. It takes {', '.join(known)}.")
    if lacking := [name for name, each in known.items() if each.default is MISSING and name not in entries]:
        raise InputError(f"[{title}] lacks {lacking[0]!r}.")
    return kind(**entries)
