"""Fitting the model that a lab recommends, on the folds and for the objective of its site."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin

from bench.decision.inputs import Floats
from bench.errors import LabError
from bench.estimators import ThresholdClassifier
from bench.fitting.data import Rows
from bench.fitting.training import Trained, train
from bench.own.deployment.model import FORMAT, LabModel
from bench.own.deployment.profile import Profile
from bench.own.features import columns_behind
from bench.own.findings import Findings
from bench.own.measuring.fits import fair_order
from bench.sources.libraries import library_versions


class _ByPosition(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The lab's own training, as an estimator whose `X` holds positions among the lab's rows.

    So each fit gets its rows whole, with their weights and groups, exactly as the site's fits did.
    """

    def __init__(
        self, rows_at: Callable[[Any], Rows], learn: Callable[[Rows], Trained], classes: int
    ) -> None:
        self.rows_at, self.learn, self.classes = rows_at, learn, classes

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self.trained_, self.classes_ = self.learn(self.rows_at(X)), np.arange(self.classes)
        return self

    def predict_proba(self, X: Any) -> Floats:
        scores = self.trained_.scores(self.rows_at(X).features, self.classes)
        return scores if scores.ndim == 2 else np.c_[1 - scores, scores]


def train_model(r: Findings) -> LabModel:
    if not r.recommends:
        raise LabError(f"The lab recommends no model. {r.why_no_model}")
    problem, model, remedy = r.problem, r.study.models[r.best.model], r.best.remedy
    given = problem.data.load()
    source, goal = problem.settings.source, problem.settings.goal
    rows = given.take(fair_order(given))
    estimator = _ByPosition(
        lambda places: rows.take(places),  # `clone` would copy a bound method with all of its rows
        lambda part: train(model, part, remedy),
        len(source.classes) or 2,
    )
    options = {name: value for name, value in asdict(goal).items() if name not in goal.cost_columns}
    classifier = ThresholdClassifier(estimator, cv=problem.folds(rows), **options)
    classifier.fit(np.arange(rows.labels.size), rows.labels, **rows.context)

    features = pd.DataFrame(rows.features)
    about = {
        "format": FORMAT,
        "versions": library_versions(model.packages),
        "data": problem.data.file.checksum,
        "rows": rows.labels.size,
        "model": model.name,
        "remedy": remedy,
    }
    decision = classifier.rule_ if source.classes else classifier.threshold_
    behind = columns_behind(features, source)
    dates = [parts[0] for name, parts in behind.items() if parts and source.features[name].startswith("date")]
    plain = [name for name, kind in source.features.items() if not kind.startswith("date")]
    weights = [np.ones(rows.labels.size), goal.population_weights(rows.labels, rows.context)]
    profile = Profile.of(features[plain], features[dates], weights, _decisions(classifier, weights))
    like = features.iloc[:0].copy()
    return LabModel(classifier.estimator_.trained_, decision, source, like, profile, about)


def _decisions(classifier: ThresholdClassifier, weighings: list[Floats]) -> Floats:
    """The share of the held-out rows that each class gets, under each weighing."""
    held_out, classes = classifier.held_out_, classifier.classes_.size
    said = (
        classifier.rule_.decide(held_out.scores) if classes > 2 else held_out.scores >= classifier.threshold_
    )
    counts = np.array([np.bincount(said, weights[held_out.rows], classes) for weights in weighings])
    shares: Floats = counts / counts.sum(axis=1, keepdims=True)
    return shares
