"""The models, the ways to choose their thresholds, and what those achieve on the test rows."""

import warnings
from typing import Any

import numpy as np

from bench.decision import InputWarning
from bench.decision.inputs import Floats, Mask
from bench.decision.multilabel import choose_thresholds
from bench.fitting.models import REGULARISED_SETTINGS, import_lightgbm

_SHARED_CANDIDATES = 200


def label_scores(model: str, features: Floats, labels: Mask, new: Floats) -> Floats:
    """One model a label. A label with no positive to learn from scores 0."""
    return np.column_stack(
        [
            _estimator(model).fit(features, each).predict_proba(new)[:, 1]
            if each.any()
            else np.zeros(len(new))
            for each in labels.T
        ]
    )


def tuned_thresholds(labels: Mask, scores: Floats) -> dict[str, Floats]:
    candidates = np.quantile(scores, 1 - np.geomspace(0.8, 0.001, _SHARED_CANDIDATES))
    with warnings.catch_warnings(action="ignore", category=InputWarning):  # of labels without positives
        return {
            "shared": max(candidates, key=lambda each: _f1(labels, scores >= each).mean()),
            "own": choose_thresholds(labels, scores, method="empirical"),
            "borrowed": choose_thresholds(labels, scores),
            "borrowed-micro": choose_thresholds(labels, scores, "micro-f1"),
        }


def achieved(labels: Mask, tagged: Mask, is_rare: Mask) -> dict[str, float]:
    each = _f1(labels, tagged)
    return {
        "macro_f1": each.mean(),
        "micro_f1": _f1(labels.ravel(), tagged.ravel()).item(),
        "rare_f1": each[is_rare].mean(),
        "common_f1": each[~is_rare].mean(),
        "rare_positives": labels[:, is_rare].sum(),
        "rare_tagged": tagged[:, is_rare].sum(),
        "rare_found": (labels & tagged)[:, is_rare].sum(),
    }


def _f1(labels: Mask, tagged: Mask) -> Floats:
    return np.asarray(
        2 * (labels & tagged).sum(axis=0) / np.maximum(labels.sum(axis=0) + tagged.sum(axis=0), 1)
    )


def _estimator(model: str) -> Any:
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    if model == "boosting":
        quick = {"n_estimators": 50, "learning_rate": 0.15, "max_bin": 63, "force_col_wise": True}
        return import_lightgbm().LGBMClassifier(**REGULARISED_SETTINGS, **quick, n_jobs=1, verbose=-1)
    weights = "balanced" if model == "linear-weighted" else None
    return make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000, class_weight=weights))
