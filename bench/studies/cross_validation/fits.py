"""Cross-validated fits, and a split that gives them a fixed budget of labelled rows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bench.errors import LabError
from bench.fitting.data import Rows
from bench.fitting.fit import Fit, split_rows
from bench.fitting.scores import Part, Scores
from bench.fitting.splits import Split
from bench.fitting.training import Trained, train
from bench.splitting.stratified import Positions, group_classes, stratified_folds


@dataclass(frozen=True, kw_only=True)
class BudgetSplit(Split):
    """Draws training rows at random until they hold `positives` positives. Every budget has one test set."""

    positives: int

    def divide(self, rows: Rows) -> Positions:
        pool, validation, test = super().divide(rows)
        drawn = np.random.default_rng(self.seed).permutation(pool)
        found = np.flatnonzero(rows.labels[drawn])
        if not 0 < self.positives <= found.size:
            raise LabError(f"A budget of {self.positives} positives cannot be drawn from {found.size}.")
        return Positions(drawn[: found[self.positives - 1] + 1], validation, test)


@dataclass(frozen=True)
class CrossFit(Fit):
    """One model for each fold of the training rows, and one on all of them. For two classes.

    `validation` holds the training rows' out-of-fold scores, and `test` the scores of the model on all rows.
    `validation_context` gains each row's `fold`, and its `own` score from the model on all rows.
    `test_context` gains `first_fold`, the scores of the model that left out fold 0.
    """

    folds: int = 5
    whole_groups: bool = True
    """False deals a group's rows to different folds. This is a leak, made to measure what it fakes."""

    def run(self) -> Scores:
        training, spare, test = split_rows(self.data, self.split)
        if spare.labels.size or training.labels.max() > 1:
            raise LabError("A CrossFit is for two classes, and for a split without validation rows.")
        fold_of = self.deal(training)
        models = [self._train(training.take(np.flatnonzero(fold_of != fold))) for fold in range(self.folds)]
        out_of_fold = np.empty(fold_of.size)
        for fold, model in enumerate(models):
            left_out = np.flatnonzero(fold_of == fold)
            out_of_fold[left_out] = model.scores(training.take(left_out).features)
        final = self._train(training)
        return Scores(
            Part(training.labels, out_of_fold),
            Part(test.labels, final.scores(test.features)),
            final.labels.size,
            int(final.labels.sum()),
            validation_context={**training.context, "fold": fold_of, "own": final.scores(training.features)},
            test_context={**test.context, "first_fold": models[0].scores(test.features)},
            train_classes=tuple(np.bincount(final.labels).tolist()),
        )

    def deal(self, rows: Rows) -> NDArray[np.intp]:
        """Each row's fold. As in a `Split`, a group counts as one row, and as positive if any row is."""
        groups = rows.groups if self.whole_groups else None
        positives = np.count_nonzero(group_classes(rows.labels, groups)[1])
        if positives < self.folds:
            raise LabError(
                f"{self.folds} folds need as many positives, in different groups. There are {positives}."
            )
        return stratified_folds(rows.labels, groups, self.folds, self.split.seed)

    def _train(self, rows: Rows) -> Trained:
        return train(self.model, rows, self.remedy, self.split.seed)
