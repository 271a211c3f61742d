"""Folds for cross-validation, as scikit-learn's `cv` takes them. Groups stay whole."""

import warnings
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.errors import InputError
from bench.splitting.by_time import stretches
from bench.splitting.stratified import each_left_out, group_classes, stratified_folds

Fold = tuple[NDArray[np.intp], NDArray[np.intp]]


def by_rarity(labels: NDArray[Any]) -> NDArray[np.intp]:
    """The classes numbered from the commonest, so that a group is stratified by its rarest class."""
    _, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.argsort(np.argsort(-sizes, kind="stable"))[codes]


def shuffled_folds(
    labels: NDArray[Any], groups: NDArray[Any] | None, folds: int, seed: int = 0
) -> list[Fold]:
    """Stratified, and fewer than `folds` where there are too few groups to fill them.

    Put the rows in `row_order` first, and the order that they came in plays no part.
    """
    classes = by_rarity(labels)
    folds = min(folds, np.bincount(group_classes(classes, groups)[1]).max())
    if folds < 2:
        raise InputError(
            "Too few rows or groups for folds: each would leave a class out of the training rows."
        )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # its count is of groups, not rows
        return each_left_out(stratified_folds(classes, groups, folds, seed))


def folds_by_time(times: NDArray[Any], groups: NDArray[Any] | None, folds: int, seed: int = 0) -> list[Fold]:
    """Time is cut into one stretch more than `folds`. Each but the first is scored by a model of its past.

    A group with rows on both sides of a fold keeps those of one side. A fold with an empty side is left out.

    >>> [(train.tolist(), test.tolist()) for train, test in folds_by_time(np.array([3, 1, 2]), None, 2)]
    [([1], [2]), ([1, 2], [0])]
    """
    edges = pairwise(np.linspace(0, 1, folds + 2)[1:].tolist())
    sides = [stretches(times, groups, (0, *span), seed + place) for place, span in enumerate(edges)]
    return [(train, test) for train, test in sides if train.size and test.size]
