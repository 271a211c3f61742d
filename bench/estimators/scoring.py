"""Fitting the model on some rows, and reading its scores as one column a class."""

from collections.abc import Mapping, Sized
from typing import Any

import numpy as np
from scipy.special import softmax
from sklearn.base import clone
from sklearn.utils import _safe_indexing

from bench.errors import InputError
from bench.estimators.folds import Column, Positions
from bench.estimators.wrapped import innermost, one_score_a_class, resamples

_RESPONSES = ("predict_proba", "decision_function")


def response_of(estimator: Any, asked: str) -> str:
    """The method that gives the scores. Under an objective of one's own, LightGBM has no probabilities."""
    usual = _RESPONSES[::-1] if callable(getattr(innermost(estimator), "objective", None)) else _RESPONSES
    wanted = usual if asked == "auto" else (asked,)
    for name in wanted:
        if name in _RESPONSES and hasattr(estimator, name):
            return name
    raise InputError(f"{type(estimator).__name__} gives no scores by {' or '.join(wanted)}.")


def rows_of(
    rows: Positions, features: Any, labels: Column, params: Mapping[str, Any]
) -> tuple[Any, Column, dict[str, Any]]:
    """These rows of the features, the labels, and each parameter that has a value a row."""
    own = {
        name: _safe_indexing(value, rows) if _is_by_row(value, labels) else value
        for name, value in params.items()
    }
    return _safe_indexing(features, rows), labels[rows], own


def fit_clone(estimator: Any, features: Any, labels: Column, params: Mapping[str, Any]) -> Any:
    try:
        return one_score_a_class(clone(estimator).fit(features, labels, **params))
    except ValueError as error:
        if not (resamples(estimator) and "n_neighbors" in str(error)):
            raise
        classes, sizes = np.unique(labels, return_counts=True)
        raise InputError(
            f"Too few positives to resample: a model would train on {sizes.min()} rows of the class "
            f"{classes.tolist()[sizes.argmin()]!r}, and SMOTE needs more rows than its k_neighbors. "
            "Lower k_neighbors, use more folds, or leave resampling out: the threshold does its work."
        ) from error


def class_scores(fitted: Any, features: Any, response: str, classes: Column) -> Column:
    """A column for each of `classes`. A class that the model never saw has probability 0."""
    scores = np.asarray(getattr(fitted, response)(features))
    if response == "decision_function":
        scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        scores = softmax(scores, axis=1) if classes.size > 2 else scores
    elif scores.ndim == 1 or (classes.size > 2 and scores.min() < 0):
        raise InputError(
            f"{type(innermost(fitted)).__name__}.predict_proba gives raw scores, as LightGBM does under a "
            'custom objective. Use response_method="decision_function", which LightGBM has from version 4.7.'
        )
    table = np.zeros((len(scores), classes.size), scores.dtype)
    table[:, [classes.tolist().index(name) for name in fitted.classes_]] = scores
    return table


def _is_by_row(value: object, labels: Column) -> bool:
    return isinstance(value, Sized) and not isinstance(value, str | Mapping) and len(value) == len(labels)
