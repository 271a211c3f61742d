"""What a study's experiment.py is written with."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import TYPE_CHECKING, Any, TypeAlias

from bench.errors import LabError
from bench.experiments.faults import require_sendable
from bench.fitting import Fit, Scores

if TYPE_CHECKING:
    from bench.experiments.calls import Calls

Point: TypeAlias = Mapping[str, Any]
"""One level of each factor."""
Row: TypeAlias = Mapping[str, Any]

MAIN_TABLE = "runs"
SAMPLE_TABLE = "sample"
USE_DEF = "Define a function with `def` at the top level of a module."


def cross(**factors: Iterable[object]) -> list[Point]:
    """Every combination of levels. Name the factors that decide the data first: fits then share it.

    >>> cross(share=[0.1], model=["dummy", "logistic"])
    [{'share': 0.1, 'model': 'dummy'}, {'share': 0.1, 'model': 'logistic'}]
    """
    return [dict(zip(factors, levels, strict=True)) for levels in product(*factors.values())]


@dataclass(frozen=True, kw_only=True)
class Layout:
    """A table of records: the factors of each point, then the columns that its measure yields."""

    points: Sequence[Point]
    by: tuple[str, ...] = ()
    """The measured columns that tell one point's rows apart."""
    settings: Mapping[str, object] = field(default_factory=dict)
    """Constants that the measure uses. They join the fingerprint and the article's conditions."""
    digits: int | None = 5
    """Significant digits kept of a measured float. `None` keeps them all."""
    columns: Mapping[str, str | tuple[str, str]] = field(default_factory=dict)
    """What each column means: one text, or English and Japanese. The usual ones need no entry."""

    def __post_init__(self) -> None:
        if not self.points or any(point.keys() != self.points[0].keys() for point in self.points):
            raise LabError("`points` needs at least one point, and the same factors in each.")
        if isinstance(self.by, str):
            raise LabError(f"`by` is a tuple of columns: write by=({self.by!r},).")

    @property
    def factors(self) -> list[str]:
        return list(self.points[0])

    @property
    def keys(self) -> list[str]:
        return [*self.factors, *self.by]

    def levels(self, factor: str) -> list[Any]:
        return list(dict.fromkeys(point[factor] for point in self.points))


@dataclass(frozen=True, kw_only=True)
class Grid(Layout):
    """One fit a point. `fit` takes the point's factors by name. Both are module-level functions."""

    fit: Callable[..., Fit]
    measure: Callable[[Scores, Point], Iterable[Row]]

    def fits(self) -> list[Fit]:
        fits = [self.fit(**point) for point in self.points]
        if not all(isinstance(fit, Fit) for fit in fits):
            raise LabError("A grid's `fit` must return a Fit for every point.")
        return fits


@dataclass(frozen=True, kw_only=True)
class Simulation(Layout):
    """Records that need no fit. `measure` seeds its own random numbers from the point."""

    measure: Callable[[Point], Iterable[Row]]


@dataclass(frozen=True, kw_only=True)
class Experiment:
    revision: int
    """Raise it when a change of code changes the records."""
    runs: "Grid | Simulation | Calls"
    further: Mapping[str, "Grid | Simulation | Calls"] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name in self.further:
            if name in (MAIN_TABLE, SAMPLE_TABLE) or not re.fullmatch(r"[\w-]+", name):
                raise LabError(
                    f"A further table cannot be named {name!r}. Use letters, digits and hyphens, "
                    f"and neither {MAIN_TABLE} nor {SAMPLE_TABLE}."
                )
        for name, table in self.tables.items():
            require_sendable(table.measure, f"The measure of the table {name!r}", USE_DEF)

    @property
    def tables(self) -> dict[str, "Grid | Simulation | Calls"]:
        return {MAIN_TABLE: self.runs, **self.further}
