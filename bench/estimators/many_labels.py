"""Many labels a row: a threshold for each."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from scipy.sparse import issparse
from sklearn.dummy import DummyClassifier
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import MultiOutputClassifier
from sklearn.utils import _safe_indexing, get_tags

from bench.decision.inputs import Floats
from bench.decision.multilabel import choose_thresholds
from bench.errors import InputError
from bench.estimators.export import with_thresholds
from bench.estimators.folds import Column, HeldOut
from bench.estimators.scoring import fit_clone
from bench.estimators.wrapped import innermost, resamples
from bench.predictions.functions import assess_labels
from bench.predictions.multilabel.result import LabelsAssessment

_UNLEARNED = 0.5
"""A model scores a label that it never saw as 0, whether its scores are probabilities or margins."""


def label_table(y: Any) -> Column | None:
    """`y` as an array of shape (rows, labels), or None when it is one column."""
    table = np.asarray(y.toarray() if issparse(y) else y)
    if table.ndim != 2 or table.shape[1] < 2:
        return None
    if table.dtype.kind not in "biufO" or not np.isin(table, (0, 1)).all():
        raise InputError(
            f"y has {table.shape[1]} columns, so each is taken for a label, and must hold only 0 and 1. "
            "scikit-learn's MultiLabelBinarizer makes such a table."
        )
    return table.astype(int) if table.dtype == object else table


def rarest_labels(table: Column) -> Column:
    """The rank of each row's rarest label, or 0 for none. Folds balanced by it spread rare labels."""
    ranks = 1 + np.argsort(np.argsort(-table.sum(axis=0, dtype=np.int64), kind="stable"))
    return np.asarray(np.max(np.broadcast_to(ranks, table.shape), axis=1, where=table > 0, initial=0))


def label_scores(fitted: Any, features: Any, response: str, classes: Column) -> Column:
    """A column for each label. A forest gives a table a label, which lacks a class that it never saw."""
    scores = getattr(fitted, response)(features)
    if isinstance(scores, list):
        return np.column_stack(
            [each @ (seen == 1) for each, seen in zip(scores, fitted.classes_, strict=True)]
        )
    if np.shape(scores)[1:] != classes.shape:
        raise InputError(f"The fitted model does not score each of the {classes.size} labels of y.")
    return np.asarray(scores)


@dataclass(frozen=True, eq=False)
class Cutoffs:
    """`options` are the keywords of `choose_thresholds`. `unseen` marks the labels that no model learns."""

    objective: str
    method: str
    options: dict[str, Any]
    unseen: Column
    dtype: np.dtype[Any]

    attribute: ClassVar = "thresholds_"
    scores = staticmethod(label_scores)

    @staticmethod
    def fit(estimator: Any, features: Any, table: Column, params: Mapping[str, Any]) -> Any:
        """A model that takes only one label is fitted once for each."""
        if isinstance(estimator, MultiOutputClassifier):  # it would fail on a fold that lacks a rare label
            estimator = estimator.estimator
        tags = get_tags(innermost(estimator))
        if (tags.target_tags.multi_output or tags.classifier_tags.multi_label) and not resamples(estimator):
            return fit_clone(estimator, features, table, params)
        # OneVsRestClassifier passes on no weights without routing, so it is only made to hold the models.
        extremes = np.array([table.min(axis=0), table.max(axis=0)], dtype=int)
        with warnings.catch_warnings(action="ignore"):
            models = OneVsRestClassifier(DummyClassifier()).fit(_safe_indexing(features, [0, 0]), extremes)
        for label in np.flatnonzero(extremes[0] < extremes[1]):
            models.estimators_[label] = fit_clone(estimator, features, table[:, label].astype(int), params)
        return models.set_params(estimator=estimator)

    def choose(self, held_out: HeldOut, classes: Column) -> Floats:
        keywords = self.options | held_out.metadata
        chosen = choose_thresholds(held_out.labels, held_out.scores, self.objective, self.method, **keywords)
        return np.where(self.unseen & (chosen <= 0), _UNLEARNED, chosen)

    def decide(self, thresholds: Floats, scores: Column, classes: Column) -> Column:
        return (scores >= thresholds).astype(self.dtype)

    def export(self, thresholds: Floats, fitted: Any, response: str) -> Any:
        return with_thresholds(fitted, response, thresholds)

    def assess(self, thresholds: Floats, held_out: HeldOut, classes: Column) -> LabelsAssessment:
        keywords = self.options | held_out.metadata
        return assess_labels(held_out.labels, held_out.scores, self.objective, self.method, **keywords)
