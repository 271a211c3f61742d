"""Two classes: a threshold on the positive class's score."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from bench.decision import Objective, Sweep, choose, positive_class, sweep
from bench.decision.inputs import Floats, warn
from bench.decision.uncertainty.floors import keeps_a_floor
from bench.errors import InputError
from bench.estimators.export import with_threshold
from bench.estimators.folds import Column, HeldOut
from bench.estimators.scoring import class_scores, fit_clone
from bench.predictions.threshold import Assessment, assess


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
        curve, goal = self._swept(held_out, self.confidence)
        if not (curve.positives and curve.negatives):
            raise InputError(
                "Too few positives for these folds: the held-out rows are all of one class. "
                "Use stratified folds, or label more rows."
            )
        if goal.ignored:
            warn(f"The objective {goal.name} ignores {' and '.join(goal.ignored)}.")
        return choose(curve, goal, self.method)

    def decide(self, threshold: float, scores: Column, classes: Column) -> Column:
        place = classes.tolist().index(self.positive)
        return np.asarray(classes[np.where(scores >= threshold, place, 1 - place)])

    def export(self, threshold: float, fitted: Any, response: str) -> Any:
        return with_threshold(fitted, response, threshold, self.positive)

    def assess(self, threshold: float, held_out: HeldOut, classes: Column) -> Assessment:
        keywords: dict[str, Any] = self._keywords(held_out) | {"confidence": self.confidence}
        return assess(held_out.labels, held_out.scores, self.objective, self.method, **keywords)

    def of_each_fold(self, held_out: HeldOut) -> Floats:
        return np.array([self._of_fold(held_out.of_fold(fold)) for fold in np.unique(held_out.folds)])

    def _keywords(self, held_out: HeldOut) -> dict[str, Any]:
        return {"positive": self.positive, "prevalence": self.prevalence} | self.options | held_out.metadata

    def _of_fold(self, fold: HeldOut) -> float:
        counted = fold.labels[fold.metadata.get("sample_weight", np.ones(fold.rows.size)) > 0]
        if np.unique(counted).size < 2:
            return math.nan
        curve, goal = self._swept(fold, None)
        try:
            return choose(curve, goal, "empirical" if keeps_a_floor(goal, self.method) else self.method)
        except InputError:  # no threshold reaches the target on these rows
            return math.nan

    def _swept(self, held_out: HeldOut, confidence: float | None) -> tuple[Sweep, Objective]:
        keywords = self._keywords(held_out)
        options = {name: keywords.pop(name) for name in self.options}
        goal = Objective(self.objective, **options, confidence=confidence)
        return sweep(held_out.labels, held_out.scores, **keywords), goal
