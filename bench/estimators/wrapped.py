"""What must be known of the model inside a pipeline, a search or another wrapper."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from sklearn.frozen import FrozenEstimator
from sklearn.utils.metadata_routing import get_routing_for_object
from sklearn.utils.validation import has_fit_parameter


def innermost(estimator: Any) -> Any:
    """The model that pipelines, searches and `FrozenEstimator` hand their rows to."""
    *_, (_, last) = _layers(estimator)
    return last


def resamples(estimator: Any) -> bool:
    """Whether a step of imbalanced-learn changes the rows on their way to the model."""
    steps = (step for _, layer in _layers(estimator) for _, step in getattr(layer, "steps", ()))
    return any(hasattr(step, "fit_resample") for step in steps)


def weight_keyword(estimator: Any) -> str | None:
    """The keyword of `fit` under which sample weights reach the model, if they can."""
    if resamples(estimator):
        return None
    takers = (prefix for prefix, layer in _layers(estimator) if has_fit_parameter(layer, "sample_weight"))
    return next((f"{prefix}sample_weight" for prefix in takers), None)


def group_keywords(estimator: Any) -> list[str]:
    """The keywords of `fit` under which groups reach each step whose own `cv` needs them."""
    return [
        f"{path}groups"
        for prefix, layer in _layers(estimator)
        for path, step in [(prefix, layer), *_earlier_steps(prefix, layer)]
        if _splits_by_group(getattr(step, "cv", None))
    ]


def one_score_a_class(fitted: Any) -> Any:
    """The fitted model; or if an SVC in it scores pairs of classes, a copy of it that scores classes."""
    if not _pairwise_scorers(fitted):
        return fitted
    fitted = deepcopy(fitted)
    for scorer in _pairwise_scorers(fitted):
        scorer.decision_function_shape = "ovr"
    return fitted


def _layers(estimator: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """From the outside in, each with the prefix of the keywords that reach its `fit`."""
    yield prefix, estimator
    if isinstance(estimator, FrozenEstimator):
        yield from _layers(estimator.estimator, prefix)
    elif hasattr(estimator, "steps"):
        name, last = estimator.steps[-1]
        yield from _layers(last, f"{prefix}{name}__")
    elif hasattr(estimator, "refit") and hasattr(estimator, "estimator"):
        yield from _layers(getattr(estimator, "best_estimator_", estimator.estimator), prefix)


def _earlier_steps(prefix: str, layer: Any) -> list[tuple[str, Any]]:
    return [(f"{prefix}{name}__", step) for name, step in getattr(layer, "steps", [])[:-1]]


def _splits_by_group(cv: Any) -> bool:
    return hasattr(cv, "get_n_splits") and bool(get_routing_for_object(cv).consumes("split", ["groups"]))


def _pairwise_scorers(fitted: Any) -> list[Any]:
    model = innermost(fitted)
    if getattr(model, "decision_function_shape", None) == "ovo":
        return [model]
    if hasattr(model, "final_estimator_"):  # it learned from its other models' scores as they are
        return _pairwise_scorers(model.final_estimator_)
    inner = getattr(model, "estimators_", [model.estimator_] if hasattr(model, "estimator_") else [])
    return [scorer for each in inner for scorer in _pairwise_scorers(each)]
