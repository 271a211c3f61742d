"""Who gets which keyword of `fit`: the choice of the threshold, the splitter, or the model."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sklearn import get_config
from sklearn.utils.metadata_routing import process_routing

from bench.decision.inputs import check_length, one_column, warn, weight_array
from bench.errors import InputError
from bench.estimators.folds import Column
from bench.estimators.wrapped import group_keywords, weight_keyword

ROW_METADATA = ("sample_weight", "groups", "times", "miss_cost", "false_alarm_cost")


class Routed(NamedTuple):
    choice: dict[str, Column]
    splitter: dict[str, Any]
    estimator: dict[str, Any]


def route(classifier: Any, params: Mapping[str, Any], rows: int, *, trains: bool) -> Routed:
    given = {name: value for name, value in params.items() if value is not None}
    own = {name: one_column(given[name], f"values of {name}") for name in ROW_METADATA if name in given}
    for name, column in own.items():
        check_length(rows, column.size, f"values of {name}")
    if "sample_weight" in own:
        own["sample_weight"] = weight_array(own["sample_weight"])
    others = {name: value for name, value in given.items() if name not in own}
    if not trains:
        if others:
            raise InputError(f"A prefit model takes only {', '.join(ROW_METADATA)}, not {', '.join(others)}.")
        return Routed(own, {}, {})
    splitter = {"groups": own["groups"]} if "groups" in own else {}
    if get_config()["enable_metadata_routing"]:
        routed = process_routing(classifier, "fit", **given)
        splitter |= routed.splitter.split if hasattr(classifier.cv, "get_n_splits") else {}
        return Routed(own, splitter, dict(routed.estimator.fit))
    return Routed(own, splitter, _for_the_model(classifier.estimator, own, others))


def _for_the_model(estimator: Any, own: Mapping[str, Column], others: dict[str, Any]) -> dict[str, Any]:
    """Without routing, weights and groups go to the steps that take them, unless the caller sent others."""
    keywords = dict.fromkeys(group_keywords(estimator), own["groups"]) if "groups" in own else {}
    if "sample_weight" in own and not any(name.endswith("__sample_weight") for name in others):
        if keyword := weight_keyword(estimator):
            keywords[keyword] = own["sample_weight"]
        else:
            warn(
                f"This {type(estimator).__name__} takes no sample_weight, so the weights count in the "
                "threshold but not in training."
            )
    return keywords | others
