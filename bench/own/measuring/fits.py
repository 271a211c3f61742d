"""A lab's fits. Any model may meet any remedy: one that it cannot take is recorded as skipped."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bench.decision import sweep
from bench.decision.inputs import Floats
from bench.errors import InputError
from bench.fitting import Fit, Part, Scores, Split
from bench.fitting.data import Rows
from bench.fitting.remedies import obstacle
from bench.fitting.training import Trained, can_weigh_classes, train
from bench.own.features import columns_behind
from bench.own.rows import OwnData
from bench.splitting.folds import Fold, fair_folds
from bench.splitting.order import row_order

_NO_ROWS = Part(np.empty(0, np.int8), np.empty(0))
_SHUFFLED_ROWS = 600
_CELLS_AT_ONCE = 4_000_000
_MOST_FOLDS = 5


@dataclass(frozen=True, kw_only=True)
class Folds(Split):
    """One round of cross-validation, in which each fold gives one split's test rows.

    By time there is one fold more, the earliest, on which the first threshold is chosen.
    """

    count: int
    by_time: bool
    validation: float = field(default=0, repr=False)

    @classmethod
    def rounds(cls, splits: int, *, by_time: bool) -> list["Folds"]:
        """As many as give so many splits. The first is the one that `train` uses."""
        if by_time:
            return [cls(seed=0, test=1 / (splits + 2), count=splits, by_time=True)]
        count = min(splits, _MOST_FOLDS)
        seeds = range(math.ceil(splits / count))
        return [cls(seed=seed, test=1 / count, count=count, by_time=False) for seed in seeds]

    def of(self, rows: Rows) -> list[Fold]:
        order, count = fair_order(rows), self.count + self.by_time
        folds = fair_folds(order, rows.labels, rows.groups, times=rows.times, count=count, seed=self.seed)
        if len(folds) < count:
            raise InputError("The rows cannot be split so often: they have too few distinct times or groups.")
        _require_classes(*(rows.labels[part] for fold in folds for part in fold))
        return folds


def fair_order(rows: Rows) -> NDArray[np.intp]:
    """The same for any order of the file's rows."""
    return row_order(rows.features, rows.labels, rows.times, rows.weights)


def _require_classes(*parts: np.ndarray) -> None:
    if any(np.unique(labels).size < 2 for labels in parts):
        raise InputError(
            "A split leaves the training or test rows with a single class: the rare class has too few rows "
            "or groups, or is absent from a stretch of time."
        )


@dataclass(frozen=True)
class OwnFit(Fit):
    """On a single split."""

    def run(self) -> Scores:
        if self.remedy == "weights" and not can_weigh_classes(self.model):
            return Scores(_NO_ROWS, _NO_ROWS, 0, 0, "takes-no-weights")
        return self._scores()

    def _scores(self) -> Scores:
        scores = super().run()
        if not scores.skipped:
            _require_classes(
                np.flatnonzero(scores.train_classes), scores.validation.labels, scores.test.labels
            )
        return scores


@dataclass(frozen=True)
class CrossFit(OwnFit):
    """A model for each fold. `validation` holds the out-of-fold scores, and its context each row's `fold`.

    In the first round, the test context holds each column's `importance`, of shape (folds, columns).
    """

    data: OwnData
    split: Folds
    refits: bool = field(default=False, repr=False)
    """Whether the context also holds each row's `own` score, from the model that `train` would fit."""

    def _scores(self) -> Scores:
        rows = self.data.load()
        folds, classes = self.split.of(rows), int(rows.labels.max()) + 1
        if reason := max(obstacle(self.remedy, rows.labels[seen]) for seen, _ in folds):
            return Scores(_NO_ROWS, _NO_ROWS, 0, 0, reason)
        behind = list(columns_behind(pd.DataFrame(rows.features), self.data.source).values())
        scores, importance = [], []
        for seen, unseen in folds:
            trained, held_out = (
                train(self.model, rows.take(seen), self.remedy, self.split.seed),
                rows.take(unseen),
            )
            scores.append(trained.scores(held_out.features, classes))
            if self.split.seed == 0:
                importance.append(_importance(trained, held_out, behind, classes))
        scored = rows.take(np.concatenate([unseen for _, unseen in folds]))
        fold = np.repeat(np.arange(len(folds)), [unseen.size for _, unseen in folds])
        context = scored.context | {"fold": fold}
        if self.refits:
            final = train(self.model, rows.take(fair_order(rows)), self.remedy)
            context["own"] = final.scores(scored.features)
        return Scores(
            Part(scored.labels, np.concatenate(scores)),
            _NO_ROWS,
            rows.labels.size,
            int(np.count_nonzero(rows.labels)),
            validation_context=context,
            test_context={"importance": np.array(importance)},
        )


def _importance(trained: Trained, rows: Rows, columns: list[list[str]], classes: int) -> Floats:
    """How far ROC-AUC falls when a column's cells are taken from other rows. Each class gives a sample."""
    generator, present = np.random.default_rng(0), np.unique(rows.labels)
    picked = [generator.permutation(np.flatnonzero(rows.labels == each)) for each in present]
    sample = rows.take(np.concatenate([each[: _SHUFFLED_ROWS // present.size] for each in picked]))
    own = pd.DataFrame(sample.features).reset_index(drop=True)
    others = pd.DataFrame(rows.features).take(generator.integers(rows.labels.size, size=len(own)))

    def area(scores: Floats) -> float:
        by_class = {1: scores} if classes == 2 else {each: scores[:, each] for each in present}
        curves = (
            sweep(sample.labels == each, by_class[each], sample_weight=sample.weights) for each in by_class
        )
        return float(np.mean([curve.roc_auc for curve in curves]))

    def areas() -> Iterator[float]:
        changes, step = [[], *columns], max(1, _CELLS_AT_ONCE // own.size)
        for start in range(0, len(changes), step):  # many at once, since each call of a model has its price
            batch = [
                own.assign(**{name: others[name].array for name in names})
                for names in changes[start : start + step]
            ]
            yield from map(
                area, np.split(trained.scores(pd.concat(batch, ignore_index=True), classes), len(batch))
            )

    intact, *shuffled = areas()
    return np.subtract(intact, shuffled)
