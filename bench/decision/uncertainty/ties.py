"""Keeping a floor that the folds' models promised, when the final model gives many rows one score.

Each fold's model scores such a block a little differently, so a threshold can fall inside it. The final model
then flags all of the block or none. Its scores of its own training rows show which, and being flattered, they
are otherwise the less cautious ones.
"""

from typing import Any

import numpy as np

from bench.decision.inputs import Floats


def has_blocks(scores: Floats) -> bool:
    """Whether enough rows share a score to use up a floor's margin. There may be a column for each label."""
    columns = scores.reshape(len(scores), -1).T
    largest = max(np.unique(column, return_counts=True)[1].max() for column in columns)
    return bool(largest > np.sqrt(len(scores)) / 2)


def more_cautious(threshold: float | Floats, own: float | Floats, scores: Floats, objective: str) -> Any:
    """The folds' `threshold`, unless the final model's `scores` need their `own` to keep the floor.

    That one is put halfway between two blocks, so that rounding cannot move either across it.

    >>> scores = np.repeat([0.25, 0.5, 0.75], 10)
    >>> [float(more_cautious(0.6, 0.5, scores, objective)) for objective in ("recall", "specificity")]
    [0.375, 0.6]
    """
    flagged = np.where(scores >= own, scores, np.inf).min(axis=0)
    passed = np.where(scores < own, scores, -np.inf).max(axis=0)
    holds = threshold <= flagged if objective == "recall" else threshold > passed
    passed = np.where(np.isfinite(passed), passed, np.minimum(0, 2 * flagged))  # `own` may flag every row
    return np.where(holds, threshold, (passed + flagged) / 2)[()]
