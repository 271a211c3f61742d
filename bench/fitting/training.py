"""Training one model with one remedy. Everything that is learned is learned from the rows given here."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.errors import LabError
from bench.fitting.data import Features, Labels, Rows
from bench.fitting.models import Model
from bench.fitting.preparation import comparable, preparation
from bench.fitting.remedies import resample


@dataclass(frozen=True)
class Trained:
    transformers: list[Any]
    estimator: Any
    labels: Labels
    """Of the training rows, after any resampling."""

    def scores(self, features: Features, classes: int = 2) -> NDArray[np.float64]:
        """The chance of class 1, of shape (rows,), or with more than two classes (rows, classes)."""
        for transformer in self.transformers:
            features = transformer.transform(features)
        chances = np.zeros((len(features), classes))
        chances[:, np.unique(self.labels)] = _chances(self.estimator, features)
        return chances[:, 1].copy() if classes == 2 else chances


def train(model: Model, rows: Rows, remedy: str = "none", seed: int = 0) -> Trained:
    """`seed` is that of the resampling. Sampling weights are used unless the rows are resampled."""
    from sklearn.utils.validation import has_fit_parameter

    features, transformers = rows.features, []
    if remedy == "smote":  # it looks for neighbours, so it needs comparable scales whatever the model
        transformers.append(comparable(features).fit(features))
        features = transformers[0].transform(features)
    inputs, labels = resample(features, rows.labels, remedy, seed)
    if model.inputs != "raw":
        scaled = model.inputs == "scaled" and model.scaled
        transformers.append(preparation(features, scaled=scaled).fit(features))
        inputs = transformers[-1].transform(inputs)
    estimator = model.estimator(weighted=remedy == "weights")
    codes = np.unique(labels, return_inverse=True)[1].astype(np.int8)  # XGBoost allows no absent class
    weights = rows.weights if remedy in ("none", "weights") else None
    arguments = _weigh(estimator, codes, weights, balanced=remedy == "weights")
    if remedy in ("none", "weights") and has_fit_parameter(estimator, "groups"):  # it makes folds of its own
        arguments["groups"] = rows.groups
    estimator.fit(inputs, codes, **arguments)
    return Trained(transformers, estimator, labels)


def _weigh(
    estimator: Any, labels: Labels, weights: NDArray[np.float64] | None, *, balanced: bool
) -> dict[str, Any]:
    """The arguments of `fit` that weigh the rows, and the classes where `class_weight` cannot."""
    from sklearn.utils.validation import has_fit_parameter

    step, final = estimator.steps[-1] if hasattr(estimator, "steps") else ("", estimator)
    settings = final.get_params() if hasattr(final, "get_params") else {}
    class_weights = [name for name in settings if name.endswith("class_weight")]
    takes_weights = has_fit_parameter(final, "sample_weight")
    if balanced and class_weights and weights is not None and takes_weights:
        # Some libraries balance by the number of rows, whatever those weigh.
        final.set_params(**dict.fromkeys(class_weights))
        weights = weights / np.bincount(labels, weights)[labels]
    elif balanced and not class_weights:
        sizes = np.bincount(labels, weights)
        if "scale_pos_weight" in settings and sizes.size == 2:
            final.set_params(scale_pos_weight=sizes[0] / sizes[1])
        elif takes_weights:
            weights = (1 if weights is None else weights) / sizes[labels]
        else:
            raise LabError(f"{type(final).__name__} takes no weights. Leave out the remedy `weights` for it.")
    if weights is None or not takes_weights:
        return {}
    return {f"{step}__sample_weight".removeprefix("__"): weights / weights.mean()}


def _chances(estimator: Any, features: Features) -> Any:
    if hasattr(estimator, "predict_proba"):
        return estimator.predict_proba(features)
    from scipy.special import softmax

    margins = estimator.decision_function(features)  # squashed so that 0.5 is the estimator's own boundary
    return softmax(margins if margins.ndim == 2 else np.column_stack([0 * margins, margins]), axis=1)


def can_weigh_classes(model: Model) -> bool:
    try:
        _weigh(model.estimator(weighted=True), np.array([0, 1], np.int8), None, balanced=True)
    except LabError:
        return False
    return True
