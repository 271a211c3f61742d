"""Shuffled parts and folds that keep the classes' shares. A group stays whole, and counts as one row."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Positions(NamedTuple):
    train: NDArray[np.intp]
    validation: NDArray[np.intp]
    test: NDArray[np.intp]


def group_classes(labels: NDArray[Any], groups: NDArray[Any] | None) -> tuple[NDArray[np.intp], NDArray[Any]]:
    """Each row's group, numbered from 0, and each group's class: the highest among its rows' numbers."""
    if groups is None:
        return np.arange(labels.size), labels
    names, group_of = np.unique(groups, return_inverse=True)
    classes = np.zeros(names.size, labels.dtype)
    np.maximum.at(classes, group_of, labels)
    return group_of, classes


def stratified_parts(
    labels: NDArray[Any], groups: NDArray[Any] | None, *, validation: float, test: float, seed: int
) -> Positions:
    """The sizes are both shares of all groups, or both numbers of groups."""
    from sklearn.model_selection import train_test_split

    group_of, classes = group_classes(labels, groups)
    held_size = test + validation
    train, held = train_test_split(
        np.arange(classes.size), test_size=held_size, stratify=classes, random_state=seed
    )
    halves = held[:0], held
    if validation:
        test_size = test if isinstance(test, int) else test / held_size
        halves = train_test_split(held, test_size=test_size, stratify=classes[held], random_state=seed)
    if groups is None:
        return Positions(train, *halves)
    return Positions(*(np.flatnonzero(np.isin(group_of, part)) for part in (train, *halves)))


def stratified_folds(
    labels: NDArray[Any], groups: NDArray[Any] | None, folds: int, seed: int | None
) -> NDArray[np.intp]:
    """Each row's fold. `StratifiedGroupKFold` takes seconds over thousands of groups."""
    from sklearn.model_selection import StratifiedKFold

    group_of, classes = group_classes(labels, groups)
    fold_of = np.empty(classes.size, np.intp)
    splitter = StratifiedKFold(folds, shuffle=True, random_state=seed)
    for fold, (_, left_out) in enumerate(splitter.split(classes, classes)):
        fold_of[left_out] = fold
    return fold_of[group_of]


def each_left_out(fold_of: NDArray[np.intp]) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
    """The training rows and the scored rows of each fold, as scikit-learn's `cv` takes them."""
    return [(np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)) for fold in np.unique(fold_of)]
