"""Folds for cross-validation, as scikit-learn's `cv` takes them. Groups stay whole."""

import warnings
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.errors import InputError
from bench.splitting.by_time import stretches
from bench.splitting.stratified import each_left_out, group_classes, stratified_folds
from bench.splitting.together import by_rarity, merged

Fold = tuple[NDArray[np.intp], NDArray[np.intp]]


def fair_folds(
    order: NDArray[np.intp],
    labels: NDArray[Any],
    *groupings: NDArray[Any] | None,
    times: NDArray[Any] | None,
    count: int,
    seed: int = 0,
) -> list[Fold]:
    """By time if there are `times`, and otherwise shuffled. Rows that any grouping links stay together.

    With an `order` from `row_order`, the order that the rows came in plays no part.
    """
    groups = merged(*(ids[order] for ids in groupings if ids is not None))
    if times is None:
        folds = shuffled_folds(labels[order], groups, count, seed)
    else:
        folds = folds_by_time(times[order], groups, count, seed)
    return [(order[train], order[test]) for train, test in folds]


def with_copies_together(folds: list[Fold], copies: NDArray[np.intp]) -> list[Fold]:
    """For folds that know nothing of copies: all of a row's go wherever one went, picked at random."""
    shuffled = np.random.default_rng(0).permutation(copies.size)
    leaders = shuffled[np.unique(copies[shuffled], return_index=True)[1]][copies]
    moved = ([np.flatnonzero(np.isin(leaders, side)) for side in fold] for fold in folds)
    return [(train, test) for train, test in moved if test.size]


def shuffled_folds(
    labels: NDArray[Any], groups: NDArray[Any] | None, folds: int, seed: int = 0
) -> list[Fold]:
    """Stratified, and fewer than `folds` where there are too few groups to fill them."""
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
