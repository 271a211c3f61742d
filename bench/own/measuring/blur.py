"""What keeps a row from being known by its own weight, cost or score in the records, which are published."""

import numpy as np
from numpy.typing import ArrayLike

from bench.decision import Counts
from bench.decision.inputs import Floats

ROWS_A_CELL = 5
"""The fewest rows that a recorded score stands for."""
_ROWS_FOR_THREE_DIGITS = 20


def significant(value: float, digits: int = 3) -> float:
    return float(f"{value:.{digits}g}")


def mean_row(total: float, rows: int) -> float:
    """What one row weighs on average, to so few digits that it is no row's own."""
    return significant(total / rows, 3 if rows >= _ROWS_FOR_THREE_DIGITS else 2) if rows else 0


def in_whole_rows(counts: Counts, positives: int, negatives: int, scale: float) -> Counts:
    """Sums of weights or costs times `scale`, as whole numbers of their class's mean row.

    Two counts that differ by one row then do not give its weight away. Plain counts stay as they are.
    """

    def both(flagged: float, passed: float, rows: int) -> tuple[float, float]:
        total = flagged + passed
        whole, unit = round(rows * flagged / total) if total else 0, mean_row(total * scale, rows)
        return whole * unit, (rows - whole) * unit

    (tp, fn), (fp, tn) = both(counts.tp, counts.fn, positives), both(counts.fp, counts.tn, negatives)
    return Counts(tp, fp, fn, tn)


def coarse_score(scores: ArrayLike) -> Floats:
    """Rounded down to thousandths, and finer near 0 and 1."""
    scores = np.asarray(scores, float)
    margin = np.minimum(scores, 1 - scores)
    steps = np.where(margin < 0.001, 1e6, np.where(margin < 0.01, 1e4, 1e3))
    return np.asarray(np.floor(scores * steps + 1e-9) / steps)


def score_cells(scores: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The mean score and the weight of runs of neighbouring scores, each of `ROWS_A_CELL` rows or more."""
    levels, level_of, sizes = np.unique(coarse_score(scores), return_inverse=True, return_counts=True)
    cell_of, cell, held, left = np.empty(levels.size, np.intp), 0, 0, scores.size
    for level, size in enumerate(sizes.tolist()):
        if min(held, left) >= ROWS_A_CELL:
            cell, held = cell + 1, 0
        cell_of[level], held, left = cell, held + size, left - size
    cells = cell_of[level_of]
    means = np.bincount(cells, levels[level_of]) / np.bincount(cells)
    return coarse_score(means), np.bincount(cells, weights).astype(float)
