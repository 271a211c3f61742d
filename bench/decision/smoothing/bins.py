"""Rows of any number, summed up in about a hundred bins that are narrow where a threshold may fall."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bench.decision.constants import LIGHTEST_BIN
from bench.decision.curve import Sweep
from bench.decision.inputs import Floats, Ints, Mask
from bench.decision.smoothing.priors import BINS_PER_WIDTH, EVEN_BINS
from bench.decision.uncertainty.noise import clumping, unit_above


@dataclass(frozen=True)
class Bins:
    """Ascending by score. Tied rows share a bin. `centre` is the first bin at or above that score.

    Under weights or groups, `positives` and `rows` are effective counts: a positive counted here stands for
    the first of `units` in weight, and a negative for the second. `several` marks the bins of more than
    one real row.
    """

    centre: int
    lowest: Floats
    median: Floats
    highest: Floats
    positives: Floats
    rows: Floats
    units: tuple[float, float] = (1, 1)
    several: Mask | bool = True

    def weights(self, positives: Floats, rows: Floats) -> tuple[Floats, Floats]:
        """What effective counts stand for: the weight of those positives, and of all those rows."""
        up, down = self.units
        return positives * up, positives * (up - down) + rows * down

    def chance(self, share: float) -> float:
        """The share of positives among effective counts that goes with this share by weight."""
        up, down = self.units
        return share * down / (up + share * (down - up))

    @property
    def tied(self) -> NDArray[np.bool]:
        """Whether a bin is several rows with one score."""
        tied: NDArray[np.bool] = (self.lowest == self.highest) & (self.rows > 1 + 1e-9) & self.several
        return tied


def bin_rows(curve: Sweep, centre: float) -> Bins:
    """Bins that hold single rows at the top and around the score `centre`, and widen away from both."""
    count = curve.positive_rows + curve.negative_rows
    offsets, middle = widening_offsets(count, BINS_PER_WIDTH), curve.rows_below(centre)
    ranks = [
        count - 1 - offsets,
        middle + offsets,
        middle - offsets,
        count * np.arange(EVEN_BINS, dtype=np.int64) // EVEN_BINS,
    ]
    lowest = np.unique(curve.scores_ranked(np.concatenate(ranks)))
    first = curve.rows_below(lowest)
    last = np.append(first[1:], count) - 1
    below, above, highest = curve.scores_ranked(
        np.array([(first + last) // 2, (first + last + 1) // 2, last])
    )
    units, counts = [], []
    for each in curve.classes:
        # The rows at and above the threshold decide it, so their weights say how much a row tells.
        units.append(float(unit_above(each, centre) * clumping(each)))
        counts.append(-np.diff(each.flagged(lowest), append=0) / units[-1])
    rows = counts[0] + counts[1]
    return Bins(
        centre=int(lowest.searchsorted(centre)),
        lowest=lowest,
        median=np.clip(below / 2 + above / 2, below, above),
        highest=highest,
        positives=counts[0] + 0.0,
        rows=np.maximum(rows, LIGHTEST_BIN * rows.sum()),
        units=(units[0], units[1]),
        several=last > first,
    )


def widening_offsets(limit: int, steps: int) -> Ints:
    """0, 1, 2 and on past `limit`, the stride growing by one for every `steps` covered."""
    offsets = [0]
    while offsets[-1] < limit:
        offsets.append(offsets[-1] + 1 + offsets[-1] // steps)
    return np.array(offsets)
