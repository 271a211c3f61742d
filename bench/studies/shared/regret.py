"""What a threshold chosen on a small validation sample loses on fresh rows."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.random import Generator

from bench.decision import Interval, Sweep, choose, cost_threshold, outlook, threshold_interval
from bench.experiments.measures import DEFAULT_THRESHOLD
from bench.studies.shared.protocol import MISS_COST
from bench.studies.shared.real import REAL_SETS

_TOO_FEW_POSITIVES = ("pc1", "yeast", "wine-quality", "abalone", "abalone-19")
_DEVELOPED_ON = ("diamonds",)  # another outcome in its table helped to set auto's priors
JUDGING_SETS = tuple(name for name in REAL_SETS if name not in _TOO_FEW_POSITIVES + _DEVELOPED_ON)
"""The real sets that can give a validation sample, and judge it fairly."""

METHODS = ("empirical", "auto")
DEAR_MISS_COST = 20
GOALS = {
    "f1": ("f1", MISS_COST),
    "youden": ("youden", MISS_COST),
    "cost": ("cost", MISS_COST),
    "dear-misses": ("cost", DEAR_MISS_COST),
}
"""Each recorded objective, as `choose` takes it."""

_ROUNDING = 1e-12


@dataclass(frozen=True)
class Fresh:
    """The rows that stand for all new ones. Their classes are weighted to the prevalence `share`."""

    curve: Sweep
    share: float

    @classmethod
    def of(cls, curve: Sweep) -> "Fresh":
        return cls(curve, curve.positives / curve.rows)

    def metric(self, name: str, threshold: float) -> float:
        counts = self.curve.at(threshold)
        return float(self._metric(name, counts.tp, counts.fp))

    def lead(self, goal: str, threshold: float, other: float) -> float:
        """How much better `threshold` does than `other`, for cost too."""
        return _direction(goal) * (self.metric(goal, threshold) - self.metric(goal, other))

    @cached_property
    def best(self) -> dict[str, float]:
        thresholds, tp, fp = self.curve.steps
        return {goal: thresholds[np.argmax(_direction(goal) * self._metric(goal, tp, fp))] for goal in GOALS}

    def _metric(self, name: str, tp: Any, fp: Any) -> Any:
        recall, alarm_rate = tp / self.curve.positives, fp / self.curve.negatives
        hits, alarms = self.share * recall, (1 - self.share) * alarm_rate
        if name == "recall":
            return recall
        if name == "precision":
            return hits / (hits + alarms) if hits else 0.0
        if name == "f1":
            return 2 * hits / (hits + alarms + self.share)
        return recall - alarm_rate if name == "youden" else alarms + GOALS[name][1] * (self.share - hits)


def regrets(validation: Sweep, fresh: Fresh, goal: str, *, rival: bool = False) -> dict[str, float]:
    """The best value on the fresh rows, and by how much each rule misses it."""
    objective, miss_cost = GOALS[goal]
    chosen = {
        "default": DEFAULT_THRESHOLD,
        "formula": cost_threshold(miss_cost) if objective == "cost" else None,
        "sklearn": scikit_learn_threshold(validation) if rival else None,
        **{method: choose(validation, objective, method, miss_cost=miss_cost) for method in METHODS},
    }
    best = fresh.best[goal]
    missed = {rule: np.nan if each is None else fresh.lead(goal, best, each) for rule, each in chosen.items()}
    return {"best": fresh.metric(goal, best), **missed}


def estimates(validation: Sweep, fresh: Fresh, goal: str) -> dict[str, float]:
    """Each estimate's error, above 0 where it flatters the threshold, and whether each interval held."""
    (objective, miss_cost), row = GOALS[goal], {}
    for method in METHODS:  # it ends with auto, whose other intervals follow
        threshold = choose(validation, objective, method, miss_cost=miss_cost)
        ahead = outlook(validation, threshold, objective, miss_cost=miss_cost)
        real = fresh.metric(goal, threshold)
        row[f"{method}_optimism"] = _direction(goal) * (ahead.observed - real)
        row[f"{method}_corrected"] = _direction(goal) * (ahead.expected.value - real)
        row[f"{method}_metric_covered"] = _holds(ahead.expected.low, real, ahead.expected.high)
    low, high = threshold_interval(validation, threshold, objective, miss_cost=miss_cost)
    gain = auto_gain(validation, goal)
    return row | {
        "metric_width": ahead.expected.high - ahead.expected.low,
        "threshold_covered": bool(low <= fresh.best[goal] <= high),
        "gain_covered": _holds(gain.low, fresh.lead(goal, threshold, DEFAULT_THRESHOLD), gain.high),
        "gain_confirmed": bool(gain.low > 0),
    }


def auto_gain(validation: Sweep, goal: str) -> Interval:
    """What the sample says that auto gains over 0.5."""
    objective, miss_cost = GOALS[goal]
    threshold = choose(validation, objective, miss_cost=miss_cost)
    gain = outlook(validation, threshold, objective, miss_cost=miss_cost, baseline=DEFAULT_THRESHOLD).gain
    assert gain is not None  # a baseline was given
    return gain


def split_off(held_out: Sweep, positives: int, random: Generator) -> tuple[Sweep, Sweep]:
    """A stratified validation sample, and the rows that it did not take."""
    negatives = negatives_for(positives, held_out.positives / held_out.rows)
    taken_positives, other_positives = np.split(random.permutation(held_out.positive_scores), [positives])
    taken_negatives, other_negatives = np.split(random.permutation(held_out.negative_scores), [negatives])
    return (
        Sweep(np.sort(taken_positives), np.sort(taken_negatives)),
        Sweep(np.sort(other_positives), np.sort(other_negatives)),
    )


def resample(population: Fresh, positives: int, random: Generator) -> Sweep:
    """A stratified sample, with replacement."""
    negatives = negatives_for(positives, population.share)
    return Sweep(
        np.sort(random.choice(population.curve.positive_scores, positives)),
        np.sort(random.choice(population.curve.negative_scores, negatives)),
    )


def negatives_for(positives: int, share: float) -> int:
    return round(positives * (1 - share) / share)


def scikit_learn_threshold(validation: Sweep, scoring: object = None) -> float:
    """The choice of `TunedThresholdClassifierCV` for F1, with its default grid, on the stored scores."""
    from sklearn.metrics import make_scorer
    from sklearn.model_selection import TunedThresholdClassifierCV

    scores = np.concatenate([validation.negative_scores, validation.positive_scores])
    labels = np.repeat([0, 1], [validation.negative_scores.size, validation.positive_scores.size])
    tuner = TunedThresholdClassifierCV(
        _stored_scores(), scoring=scoring or make_scorer(_quick_f1), cv="prefit", refit=False
    )
    return float(tuner.fit(scores[:, None], labels).best_threshold_)


def scikit_learn_across_folds(labels: Any, scores: Any, fold_of: Any) -> tuple[float, float]:
    """Its threshold and its F1 when its models give these out-of-fold scores."""
    from sklearn.metrics import make_scorer
    from sklearn.model_selection import PredefinedSplit, TunedThresholdClassifierCV

    tuner = TunedThresholdClassifierCV(
        _stored_scores(), scoring=make_scorer(_quick_f1), cv=PredefinedSplit(fold_of)
    ).fit(scores[:, None], labels.astype(int))
    return float(tuner.best_threshold_), float(tuner.best_score_)


def _quick_f1(labels: Any, flagged: Any) -> float:
    """Equal to `f1_score`, whose input checks would take nearly all of the study's time."""
    return float(2 * (labels @ flagged) / (labels.sum() + flagged.sum()))


@cache
def _stored_scores() -> Any:
    from sklearn.base import BaseEstimator, ClassifierMixin

    class StoredScores(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
        def fit(self, *_: Any) -> Any:
            self.classes_ = np.array([0, 1])
            return self

        def decision_function(self, features: Any) -> Any:
            return features[:, 0]

    return StoredScores().fit()


def _direction(goal: str) -> int:
    return -1 if GOALS[goal][0] == "cost" else 1


def _holds(low: float, value: float, high: float) -> bool:
    return bool(low - _ROUNDING <= value <= high + _ROUNDING)
