"""A fitted model with its threshold or rule, made only of parts that come with scikit-learn."""

from functools import partial
from typing import Any

import numpy as np
from scipy.linalg import block_diag
from scipy.special import softmax
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import Perceptron, RidgeClassifier
from sklearn.model_selection import FixedThresholdClassifier
from sklearn.multioutput import ClassifierChain
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer, normalize

from bench.decision.inputs import Floats
from bench.decision.multiclass import Rule
from bench.estimators.wrapped import innermost


def with_threshold(fitted: Any, response: str, threshold: float, positive: Any) -> FixedThresholdClassifier:
    """Frozen, so that no later `fit` can put another model under this threshold."""
    frozen, classes = FrozenEstimator(fitted), np.asarray(fitted.classes_)
    fixed = FixedThresholdClassifier(
        frozen, threshold=threshold, pos_label=positive, response_method=response
    )
    return fixed.fit(classes[:, None], classes)  # a frozen model learns nothing from these


def with_rule(fitted: Any, response: str, rule: Rule) -> Pipeline:
    """The rule's formula, a step an operation. Its last one is linear, so a linear classifier holds it."""
    to_shares = partial(normalize, norm="l1") if response == "predict_proba" else partial(softmax, axis=1)
    operations = {
        "scores": getattr(fitted, response),
        "doubles": partial(np.asarray, dtype=np.float64),
        "probabilities": to_shares,
        "floor": partial(np.add, rule.floor),
        "log": np.log,
        "power": partial(np.multiply, rule.power),
        "shift": partial(np.add, rule.shift),
        "softmax": partial(softmax, axis=1),
    }
    decide = Perceptron()
    decide.classes_ = np.asarray(fitted.classes_)
    if rule.costs is None:
        scale, bar = np.array(rule.scale), np.array(rule.bar)
        decide.coef_, decide.intercept_ = np.diag(scale), -scale * bar
    else:
        decide.coef_, decide.intercept_ = -np.array(rule.costs).T, np.zeros(len(rule.classes))
    return _pipeline(operations, decide)


def with_thresholds(fitted: Any, response: str, thresholds: Floats) -> Pipeline:
    """The scores, a column a label, held against the thresholds. The last step only passes the result on."""
    operations = {"scores": getattr(fitted, response)}
    if isinstance(fitted.classes_, list) and not isinstance(innermost(fitted), ClassifierChain):
        positives = block_diag(
            *((seen == 1)[:, None] for seen in fitted.classes_)
        )  # it gives a table a label
        operations |= {"joined": np.hstack, "positives": partial(np.dot, b=positives)}
    operations["reached"] = partial(np.less_equal, thresholds)
    same = np.eye(thresholds.size, dtype=int)
    decide = RidgeClassifier().fit(same, same)
    decide.coef_, decide.intercept_ = same, np.full(thresholds.size, -0.5)
    return _pipeline(operations, decide)


def _pipeline(operations: dict[str, Any], decide: Any) -> Pipeline:
    steps = [(name, FunctionTransformer(operation)) for name, operation in operations.items()]
    return Pipeline([*steps, ("decide", FrozenEstimator(decide))])
