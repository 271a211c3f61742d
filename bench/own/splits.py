"""How a lab's rows are split: at random or by time, with groups whole in both."""

import math
from dataclasses import dataclass, field

import numpy as np

from bench.errors import InputError
from bench.fitting import Split, TimeSplit
from bench.fitting.data import Rows
from bench.own.settings import Settings, Source
from bench.splitting.folds import Fold, folds_by_time, shuffled_folds
from bench.splitting.order import row_order
from bench.splitting.together import merged

HELD_OUT = 0.2
"""The share of the rows that a single split keeps for validation, and again for the test."""
_TESTED_PAST = 0.4
"""With times, the latest so many of the rows are the test rows, a stretch for each split."""
_LATEST_VALIDATION = 0.15
_MOST_FOLDS = 5


@dataclass(frozen=True, kw_only=True)
class Folds(Split):
    """One round of cross-validation, in which each fold gives one split's test rows.

    By time there is one fold more, the earliest, on which the first threshold is chosen.
    """

    count: int
    by_time: bool
    validation: float = field(default=0, repr=False)

    def of(self, rows: Rows) -> list[Fold]:
        """The order of the file's rows plays no part."""
        order = row_order(rows.features, rows.labels, rows.times, rows.weights)
        groups = None if rows.groups is None else merged(rows.groups[order])
        try:
            if rows.times is None:
                folds = shuffled_folds(rows.labels[order], groups, self.count, self.seed)
            else:
                folds = folds_by_time(rows.times[order], groups, self.count + 1, self.seed)
        except ValueError as error:  # scikit-learn's, for too few rows or groups to stratify
            raise InputError(f"The rows cannot be split: {error}") from error
        if len(folds) < self.count + self.by_time:
            raise InputError("The rows cannot be split so often: they have too few distinct times or groups.")
        require_classes(*(rows.labels[order[part]] for fold in folds for part in fold))
        return [(order[train], order[test]) for train, test in folds]


def rounds_of(source: Source, splits: int) -> list[Folds]:
    """As many rounds as give so many splits. The first is the one that `train` uses."""
    if source.time:
        return [Folds(seed=0, test=1 / (splits + 2), count=splits, by_time=True)]
    count = min(splits, _MOST_FOLDS)
    seeds = range(math.ceil(splits / count))
    return [Folds(seed=seed, test=1 / count, count=count, by_time=False) for seed in seeds]


def most_splits(source: Source, rows: Rows, wanted: int) -> int:
    """By time, fewer splits have longer stretches, each more likely to hold both classes."""
    try:
        for folds in rounds_of(source, wanted):
            folds.of(rows)
    except InputError:
        if wanted == 2 or not source.time:
            raise
        return most_splits(source, rows, wanted - 1)
    return wanted


def split_of(settings: Settings, seed: int) -> Split:
    """A single split into training, validation and test rows."""
    if not settings.source.time:
        return Split(seed=seed, validation=HELD_OUT, test=HELD_OUT)
    stretch = _TESTED_PAST / settings.splits
    end = 1 - stretch * (settings.splits - 1 - seed)
    return TimeSplit(seed=seed, validation=_LATEST_VALIDATION, test=stretch, end=end)


def require_classes(*parts: np.ndarray) -> None:
    if any(np.unique(labels).size < 2 for labels in parts):
        raise InputError(
            "A split leaves the training or test rows with a single class: the rare class has too few rows "
            "or groups, or is absent from a stretch of time."
        )
