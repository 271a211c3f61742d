"""The short form of an experiment: a function that is called once at each point of a grid."""

import inspect
import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from numbers import Integral, Real
from pathlib import PurePath
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from bench.errors import LabError
from bench.experiments.design import Layout, Point, Row, cross
from bench.experiments.faults import require_sendable
from bench.experiments.seeding import seed_shared_generators
from bench.files import digest
from bench.sources.values import spelled

Function = TypeVar("Function", bound=Callable[..., Any])

REPEAT = "seed"
"""The factor that intervals are over, and that gains pair on."""
ROW = "row"
"""The column that numbers a point's rows, where the function returns several."""

_LONGEST_NAME = 80
_USE_NAMES = "Give names as the levels, and look each one up in a dict."


def experiment(**factors: Any) -> Callable[[Function], Function]:
    """Marks the function that a study runs, once for each combination of the factors' levels.

    It takes the factors by name, and returns a dict of results or a list of such rows. A factor named `seed`
    is the repeat, which intervals are over.

    >>> import random
    >>> @experiment(sides=[6, 20], seed=range(10))
    ... def run(sides, seed):
    ...     return {"throw": random.Random(seed).randint(1, sides)}
    """
    levels = {name: _levels(name, given) for name, given in factors.items()}
    if not levels:
        raise LabError("An experiment needs a factor, as in @bench.experiment(seed=range(10)).")

    def mark(function: Function) -> Function:
        try:
            inspect.signature(function).bind(**levels)
        except TypeError as error:
            raise LabError(
                f"{function.__name__}() must take the factors {', '.join(levels)}, and no more: {error}."
            ) from error
        function.__dict__["factors"] = levels
        return function

    return mark


def is_experiment(value: object) -> bool:
    return inspect.isfunction(value) and "factors" in vars(value)


def level_name(level: object) -> str:
    """A level as text, the same on every machine."""
    if isinstance(level, PurePath):
        return level.name
    return str(getattr(level, "__name__", level))


def has_labels(index: pd.Index) -> bool:
    """Whether it says what each row is about, and does not only number them."""
    return any(index.names) or not pd.api.types.is_integer_dtype(index)


@dataclass(frozen=True, eq=False)
class Call:
    """One point's call. Its rows are cached, like a fit's scores, under the fields that are compared."""

    name: str
    arguments: Point
    code: str
    packages: tuple[str, ...]
    function: Callable[..., Any] = field(repr=False, compare=False)

    def __str__(self) -> str:
        shown = (
            f"{name}={repr(level) if isinstance(level, str) else level_name(level)}"
            for name, level in self.arguments.items()
        )
        return f"{self.name}({', '.join(shown)})"

    def compute(self) -> bytes:
        seed_shared_generators(self.function, int(digest(str(self))[:8], 16))
        return json.dumps(self._rows(self.function(**self.arguments))).encode()

    def decode(self, content: bytes) -> list[Row]:
        return list(json.loads(content))

    def _rows(self, returned: Any) -> list[Row]:
        if isinstance(returned, pd.DataFrame):
            returned = returned.reset_index(drop=not has_labels(returned.index)).to_dict("records")
        elif isinstance(returned, Mapping | pd.Series):
            returned = [dict(returned.items())]
        rows = list(returned) if isinstance(returned, Iterable) else []
        if not rows or not all(isinstance(row, Mapping) for row in rows):
            raise LabError(
                f'{self.name}() returned {returned!r:.40}. Return a dict, such as {{"score": 0.9}}, '
                "or a list of dicts."
            )
        return [self._row(row) for row in rows]

    def _row(self, row: Mapping[Any, Any]) -> Row:
        for name in row.keys() & self.arguments.keys():
            if spelled(row[name]) != spelled(self.arguments[name]):
                raise LabError(f"{name!r} is a factor, so a result cannot have that name too.")
        return {str(name): _cell(name, value) for name, value in row.items() if name not in self.arguments}


@dataclass(frozen=True, kw_only=True)
class Calls(Layout):
    """Its `points` hold each level as the records do, and its `arguments` as the author gave it."""

    function: Callable[..., Any]
    arguments: Sequence[Point]

    @classmethod
    def of(cls, function: Any, columns: Mapping[str, Any]) -> "Calls":
        factors = function.factors
        points = cross(**{name: _recorded(levels) for name, levels in factors.items()})
        return cls(points=points, arguments=cross(**factors), function=function, digits=None, columns=columns)

    @staticmethod
    def measure(rows: list[Row], _: Point) -> list[Row]:
        return rows


def _levels(factor: str, given: Any) -> list[Any]:
    several = isinstance(given, Iterable) and not isinstance(given, str | bytes)
    levels = [
        each.item() if isinstance(each, np.generic) else each for each in (given if several else [given])
    ]
    if isinstance(given, set | frozenset):
        levels.sort(key=lambda each: (0, each, "") if _is_number(each) else (1, 0, level_name(each)))
    if not levels:
        raise LabError(f"The factor {factor} has no level.")
    for name in (level_name(each) for each in levels if not isinstance(each, str)):
        if name == "<lambda>" or " at 0x" in name or "\n" in name or len(name) > _LONGEST_NAME:
            raise LabError(
                f"A level of {factor} has no short name for the records: {name!r:.40}. {_USE_NAMES}"
            )
    require_sendable(levels, f"A level of {factor}", _USE_NAMES)
    recorded = _recorded(levels)
    if repeated := [each for each in recorded if recorded.count(each) > 1]:
        raise LabError(f"The factor {factor} has the level {repeated[0]!r} twice.")
    return levels


def _recorded(levels: list[Any]) -> list[Any]:
    """A column of records has one type, so levels of any other kind, or of mixed kinds, go by their names."""
    plain = all(map(_is_number, levels)) or all(isinstance(each, bool) for each in levels)
    return levels if plain else [level_name(each) for each in levels]


def _is_number(level: object) -> bool:
    return type(level) is int or (type(level) is float and not math.isnan(level))


def _cell(name: object, value: Any) -> object:
    if getattr(value, "shape", None) == ():  # a scalar of NumPy's, or of a library like it
        value = value.item()
    if value is None or value is pd.NA or isinstance(value, str):
        return None if value is pd.NA else value
    if isinstance(value, Real | Decimal):
        return int(value) if isinstance(value, Integral) else float(value)
    raise LabError(
        f"The result {name!r} is of the type {type(value).__name__}, and must be a number, text or None. "
        "For a series of values, return a list of rows."
    )
