"""Two classes: a threshold on the positive class's score."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from bench.decision import choose_threshold, positive_class
from bench.decision.inputs import Floats
from bench.decision.objective import FLOOR_OBJECTIVES
from bench.errors import InputError
from bench.estimators.export import with_threshold
from bench.estimators.folds import Column, HeldOut
from bench.estimators.scoring import class_scores, fit_clone
from bench.predictions.functions import assess
from bench.predictions.threshold.result import Assessment


def default_positive(classes: Column, labels: Column, weights: Floats) -> Any:
    """The class that `bench.assess` would take. Where neither is the rarer, scikit-learn's: the second."""
    sizes = np.bincount(labels == classes[1], weights, minlength=2)
    try:
        return positive_class(dict(zip(classes.tolist(), sizes.tolist(), strict=True)))
    except InputError:
        return classes.tolist()[1]


@dataclass(frozen=True)
class Cutoff:
    """`options` are those of `Objective`, which each row's costs override."""

    objective: str
    method: str
    options: dict[str, Any]
    positive: Any
    prevalence: float | None
    confidence: float | None

    attribute: ClassVar = "threshold_"
    fit = staticmethod(fit_clone)

    def scores(self, fitted: Any, features: Any, response: str, classes: Column) -> Column:
        return class_scores(fitted, features, response, classes)[:, classes.tolist().index(self.positive)]

    def choose(self, held_out: HeldOut, classes: Column) -> float:
        counted = held_out.metadata.get("sample_weight", np.ones(held_out.rows.size)) > 0
        if np.unique(held_out.labels[counted]).size < 2:
            raise InputError(
                "Too few positives for these folds: the held-out rows are all of one class. "
                "Use stratified folds, or label more rows."
            )
        return choose_threshold(held_out.labels, held_out.scores, **self._keywords(held_out))

    def decide(self, threshold: float, scores: Column, classes: Column) -> Column:
        place = classes.tolist().index(self.positive)
        return np.asarray(classes[np.where(scores >= threshold, place, 1 - place)])

    def export(self, threshold: float, fitted: Any, response: str) -> Any:
        return with_threshold(fitted, response, threshold, self.positive)

    def assess(self, threshold: float, held_out: HeldOut, classes: Column) -> Assessment:
        return assess(held_out.labels, held_out.scores, **self._keywords(held_out))

    def of_each_fold(self, held_out: HeldOut, classes: Column) -> Floats:
        is_floor = self.objective in FLOOR_OBJECTIVES
        plain = replace(self, method="empirical", confidence=None) if is_floor else self
        thresholds = np.full(held_out.folds.max() + 1, np.nan)
        for fold in range(thresholds.size):
            with suppress(InputError):  # its rows are of one class, or no threshold reaches the target
                thresholds[fold] = plain.choose(held_out.of_fold(fold), classes)
        return thresholds

    def _keywords(self, held_out: HeldOut) -> dict[str, Any]:
        settings = {name: each for name, each in vars(self).items() if name != "options"}
        return settings | self.options | held_out.metadata
