"""What the classifier's `cv` asks of `bench.splitting`, and the scores that its folds yield."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold, check_cv

from bench.decision.inputs import factorise
from bench.decision.rows.sample import group_codes
from bench.decision.rows.times import time_array
from bench.errors import InputError
from bench.splitting.folds import Fold, fair_folds, with_copies_together
from bench.splitting.order import row_order
from bench.splitting.together import copies, merged, shares

Column: TypeAlias = NDArray[Any]
Positions: TypeAlias = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class HeldOut:
    """An entry for each time that a row was scored: never for some splitters' rows, often for others'.

    `rows` are positions in the data given to `fit`. `scores` are the positive class's, or have a column for
    each of several classes or labels. `metadata` holds each entry's weight, group, time and costs, under the
    keywords of `bench.assess`.
    """

    rows: Positions
    folds: Positions
    labels: Column
    scores: Column
    metadata: dict[str, Any]

    @classmethod
    def gather(
        cls, tests: Sequence[Positions], scores: Column, labels: Column, given: "TrainingRows"
    ) -> "HeldOut":
        rows = np.concatenate(tests)
        folds = np.repeat(np.arange(len(tests)), [len(test) for test in tests])
        known: dict[str, Any] = {name: column[rows] for name, column in given.metadata.items()}
        originals = rows if given.copies is None else given.copies[rows]
        if np.bincount(originals).max() > 1:
            # A mean of a row's scores would be an ensemble's, and better than the one model that is kept.
            # So each score of a row or its copies stays, with a share of its weight, and they move together.
            known["sample_weight"] = known.get("sample_weight", 1) * shares(originals)
            known["groups"] = merged(originals, _group_ids(known))
        return cls(rows, folds, labels[rows], scores, known)

    def of_fold(self, fold: int) -> "HeldOut":
        own = self.folds == fold
        metadata = {name: column[own] for name, column in self.metadata.items()}
        return HeldOut(self.rows[own], self.folds[own], self.labels[own], self.scores[own], metadata)


class TrainingRows:
    """The rows given to `fit`, with their copies. `strata` are the classes that folds are balanced by."""

    def __init__(self, features: Any, strata: Column, metadata: Mapping[str, Column]) -> None:
        self.features, self.strata, self.metadata = features, strata, metadata
        self.times = time_array(metadata["times"]) if "times" in metadata else None
        self.copies = copies(features, strata, self.times)

    @property
    def weights(self) -> Column:
        """Copies share one row's weight."""
        given = self.metadata.get("sample_weight", np.ones(self.strata.size))
        return given if self.copies is None else given * shares(self.copies)

    def split(self, cv: Any, labels: Column, params: Mapping[str, Any]) -> tuple[Positions, list[Fold]]:
        """The order in which the final model gets the rows, and the folds."""
        cv = 5 if cv is None else cv  # as in scikit-learn, whose own folds for it are not shuffled
        if not isinstance(cv, Integral):
            return np.arange(len(labels)), self._by_splitter(check_cv(cv), labels, params)
        if cv < 2:
            raise InputError(f"cv={cv} is too few folds. Give 2 or more.")
        order = row_order(self.features, *labels.reshape(len(labels), -1).T, *self.metadata.values())
        groupings = self.copies, _group_ids(self.metadata)
        if self.times is None or self.times.min() == self.times.max():
            self._require_positives(int(cv), labels)
            return order, fair_folds(order, self.strata, *groupings, times=None, count=int(cv))
        order = order[np.argsort(self.times[order], kind="stable")]
        folds = fair_folds(order, self.strata, *groupings, times=self.times, count=int(cv))
        # A stretch whose past is all of one class cannot be scored, and only trains the later folds.
        if not (folds := [fold for fold in folds if np.unique(self.strata[fold[0]]).size > 1]):
            raise InputError(
                "Too few positives for folds by time: no stretch of time has two classes before it. "
                "Label more of the earlier rows."
            )
        return order, folds

    def _by_splitter(self, splitter: Any, labels: Column, params: Mapping[str, Any]) -> list[Fold]:
        if isinstance(splitter, StratifiedKFold | StratifiedGroupKFold):
            self._require_positives(splitter.n_splits, labels)
        every_row = np.arange(len(labels))
        splits = splitter.split(self.features, labels, **params)
        folds = [(every_row[train], every_row[test]) for train, test in splits]
        if not folds:
            raise InputError("`cv` gives no folds. A generator is spent after one fit: give a list.")
        return folds if self.copies is None else with_copies_together(folds, self.copies)

    def _require_positives(self, folds: int, labels: Column) -> None:
        classes, codes = np.unique(self.strata, return_inverse=True)
        sizes = np.bincount(codes, None if self.copies is None else shares(self.copies)).round()
        if labels.ndim > 1 or sizes.size > 2 or sizes.min() >= folds:
            return
        rare, apart = classes.tolist()[sizes.argmin()], "" if self.copies is None else ", apart from copies"
        # scikit-learn's convention: an error about data that is too small gives its shape.
        shape = zip(("n_samples", "n_features"), getattr(self.features, "shape", labels.shape), strict=False)
        raise InputError(
            f"Too few positives for {folds} folds: the class {rare!r} has only {sizes.min():.0f} rows{apart} "
            f"({', '.join(f'{name}={size}' for name, size in shape)}). Use fewer folds, or label more rows."
        )


def require_two_classes(folds: Sequence[Fold], labels: Column) -> None:
    for number, (train, _) in enumerate(folds, 1):
        if (seen := np.unique(labels[train])).size < 2:
            raise InputError(
                f"Too few positives for these folds: fold {number} would train on no row of the class "
                f"{np.setdiff1d(labels, seen).tolist()[0]!r}. Use fewer folds or stratified ones, or label "
                "more rows."
            )


def _group_ids(metadata: Mapping[str, Column]) -> Column | None:
    """As numbers from 0: to `merged`, a caller's group -1 would be no group."""
    if "groups" not in metadata or group_codes(metadata["groups"]) is None:
        return None
    return factorise(metadata["groups"])[1]
