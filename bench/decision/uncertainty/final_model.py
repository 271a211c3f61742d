"""Keeping a floor that the folds' models promised, when the final model scores otherwise.

It may give one score to a block of rows that the folds' threshold cuts through, or spread its scores wider
for having seen more rows. Its scores of its own training rows show both. Scores have the shape (rows,), or
(rows, labels) with a threshold for each label.
"""

from typing import Any

import numpy as np

from bench.decision.inputs import Floats, Mask

_TOLERATED = 0.5
"""Standard errors of the rate, of which a floor's margin has about 1.6."""


def does_worse(threshold: float | Floats, truth: Mask, held_out: Floats, own: Floats, objective: str) -> bool:
    """Whether its `own` scores, though flattered, give a lower rate than the folds' `held_out` ones did."""

    def rate(flagged: Mask) -> tuple[Floats, Floats]:
        among = {"recall": truth, "specificity": ~truth, "precision": flagged}[objective]
        rows = among.sum(axis=0).clip(1)
        return 1 - (among & (flagged != truth)).sum(axis=0) / rows, rows

    (before, rows), (after, _) = rate(held_out >= threshold), rate(own >= threshold)
    return bool(np.any(before - after > _TOLERATED * np.sqrt(before * (1 - before) / rows)))


def more_cautious(threshold: float | Floats, own: float | Floats, scores: Floats, objective: str) -> Any:
    """The folds' `threshold`, unless the final model's `scores` need their `own` to keep the floor.

    That one is put halfway between two scores, so that rounding cannot move a block across it.

    >>> scores = np.repeat([0.25, 0.5, 0.75], 10)
    >>> [float(more_cautious(0.6, 0.5, scores, objective)) for objective in ("recall", "specificity")]
    [0.375, 0.6]
    """
    flagged = np.where(scores >= own, scores, np.inf).min(axis=0)
    passed = np.where(scores < own, scores, -np.inf).max(axis=0)
    holds = threshold <= flagged if objective == "recall" else threshold > passed
    passed = np.where(np.isfinite(passed), passed, np.minimum(0, 2 * flagged))  # `own` may flag every row
    return np.where(holds, threshold, (passed + flagged) / 2)[()]
