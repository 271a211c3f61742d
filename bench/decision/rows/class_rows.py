"""The rows of one class, in order of score."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.decision.constants import NEIGHBOURS, NOTABLE_LIFT
from bench.decision.inputs import Floats, Ints, Mask
from bench.decision.numerics.sampling import effective_count

# A row's number, or an array of them. Results have the same shape.
Index = Any


@dataclass(frozen=True, eq=False)
class ClassRows:
    """Ascending by score, where a higher score is the more suspect.

    A row weighs `scale * weights[row]`, and `weights` is None when all rows weigh the same. `positions` are
    the rows' places in the caller's arrays. `lifts` say how many times heavier than its outermost rows one
    beyond them would be, below and above: see `with_lifts`.
    """

    scores: Floats
    scale: float = 1
    weights: Floats | None = None
    groups: Ints | None = None
    periods: Ints | None = None
    positions: Ints | None = None
    lifts: tuple[float, float] = (1, 1)

    @property
    def size(self) -> int:
        return self.scores.size

    @cached_property
    def total(self) -> float:
        return self.scale * (self.size if self.weights is None else float(self._tails[0]))

    def weight_from(self, row: Index) -> Any:
        """The weight of that row and all above it."""
        # In 64 bits, since counts get multiplied and the browser's indices have 32.
        return self.scale * (np.int64(self.size) - row if self.weights is None else self._tails[row])

    def power_sum(self, power: float, start: Index, stop: Index) -> Any:
        """The sum of each weight to that power, over the rows from `start` up to, but without, `stop`."""
        if self.weights is None:
            return self.scale**power * np.subtract(stop, start, dtype=np.int64)
        if power not in self._power_tails:
            self._power_tails[power] = from_the_top(self.weights**power)
        return self.scale**power * (self._power_tails[power][start] - self._power_tails[power][stop])

    @cached_property
    def effective_size(self) -> float:
        return self.size if self.weights is None or not self.size else effective_count(self.weights)

    def around(self, start: Index, stop: Index, effective_rows: float) -> tuple[Index, Index]:
        """Wider by that many each way, and out to the ends of ties, so that the rows' order plays no part."""
        more = math.ceil(effective_rows * self.size / self.effective_size - 1e-9)
        low, high = (
            self.scores[np.maximum(start - more, 0)],
            self.scores[np.minimum(stop + more, self.size) - 1],
        )
        return self.scores.searchsorted(low), self.scores.searchsorted(high, side="right")

    def mean_weight(self, start: int, stop: int) -> float:
        return float(self.power_sum(1, start, stop) / (stop - start))

    def outermost(self, end: int) -> tuple[int, int]:
        """The lowest rows for an `end` of 0, and the highest for 1."""
        return self.around(end * self.size, end * self.size, NEIGHBOURS)

    def with_lifts(self, other: "ClassRows") -> "ClassRows":
        """Where this class's rows end, only the other's can show that the sampling gets thinner.

        If low scores were sampled at one in twenty, no positive may be among them, though many were missed.
        """
        if other.weights is None or not self.size:
            return self
        lifts = []
        for end in (0, 1):
            start, stop = self.outermost(end)
            first = int(other.scores.searchsorted(self.scores[start]))
            last = int(other.scores.searchsorted(self.scores[stop - 1], side="right"))
            beyond = (last, other.size) if end else (0, first)
            if last - first < NEIGHBOURS:
                first, last = other.around(first, last, NEIGHBOURS / 2)
            lift = other.mean_weight(*beyond) / other.mean_weight(first, last) if beyond[0] < beyond[1] else 1
            lifts.append(lift if lift > NOTABLE_LIFT else 1)
        return replace(self, lifts=(lifts[0], lifts[1]))

    def flagged(self, thresholds: Floats | float) -> Any:
        """The weight of the rows that reach each threshold."""
        return self.weight_from(self.scores.searchsorted(thresholds))

    def split(self, threshold: float) -> tuple[float, float]:
        """The weight that reaches the threshold, and the weight that does not."""
        row = int(self.scores.searchsorted(threshold))
        if self.weights is None:
            return self.scale * (self.size - row), self.scale * row
        return self.scale * float(self._tails[row]), self.scale * float(self._tails[0] - self._tails[row])

    @property
    def is_even(self) -> bool:
        """Whether all rows weigh the same, and nothing suggests that others would not."""
        return self.weights is None and self.lifts == (1, 1)

    def row_weights(self) -> Floats:
        return self.scale * (np.ones(self.size) if self.weights is None else self.weights)

    def take(self, rows: Mask) -> "ClassRows":
        def part(column: NDArray[Any] | None) -> NDArray[Any] | None:
            return None if column is None else column[rows]

        weights, groups, periods, positions = map(
            part, (self.weights, self.groups, self.periods, self.positions)
        )
        return ClassRows(self.scores[rows], self.scale, weights, groups, periods, positions, self.lifts)

    def times(self, factors: Floats | float) -> "ClassRows":
        """With each row's weight multiplied, and without the rows that this leaves weightless."""
        if not isinstance(factors, np.ndarray):
            return self if factors == 1 else replace(self, scale=self.scale * factors)
        rows = replace(self, weights=factors if self.weights is None else factors * self.weights)
        rows = rows if factors.all() else rows.take(factors > 0)
        if rows.weights is None or not rows.size:
            return replace(rows, weights=None)
        heaviest = float(rows.weights.max())
        if heaviest == rows.weights.min():
            return replace(rows, weights=None).times(heaviest)
        # A power of two keeps sums of whole numbers exact, and squares within a float's range.
        unit = math.ldexp(1, math.frexp(heaviest)[1] - 1)
        return replace(rows, scale=rows.scale * unit, weights=rows.weights / unit)

    @cached_property
    def _tails(self) -> Floats:
        return from_the_top(np.ones(self.size) if self.weights is None else self.weights)

    @cached_property
    def _power_tails(self) -> dict[float, Floats]:
        return {1: self._tails}


def from_the_top(counts: Floats) -> Floats:
    """The total from each entry upwards, then 0 for "flag nothing"."""
    return np.append(counts[::-1].cumsum()[::-1], 0)


def run_starts(ascending: Floats) -> Ints:
    """The first row of each distinct score."""
    return np.flatnonzero(np.append(True, ascending[1:] != ascending[:-1]))
