"""The format of a pickled `ThresholdClassifier`, and how earlier formats open.

A pickle names `ThresholdClassifier`, `HeldOut`, the class in `_chosen_by`, and `Rule` with the classes of its
evidence. Each must stay importable from where it was, with its fields.
"""

from dataclasses import replace
from typing import Any

from bench.decision.objective import FLOOR_OBJECTIVES
from bench.errors import InputError
from bench.estimators.several_classes import RuleChoice

FORMAT = 2


def stamped(state: dict[str, Any]) -> dict[str, Any]:
    return state | {"_format": FORMAT}


def upgraded(state: dict[str, Any]) -> dict[str, Any]:
    state = dict(state)
    found = state.pop("_format", 1)
    if found > FORMAT:
        raise InputError(
            f"This classifier was saved in format {found}, and this version reads up to {FORMAT}. "
            "Upgrade Imbalance Lab."
        )
    if found == 1 and "_chosen_by" in state:
        state["_chosen_by"] = _chooser_of_format_1(state)
    return state


def _chooser_of_format_1(state: dict[str, Any]) -> Any:
    cutoff = state["_chosen_by"]
    if cutoff is None:
        return RuleChoice(state["rule_"].objective, state["rule_"].costs)
    if cutoff.objective in FLOOR_OBJECTIVES and cutoff.confidence is None:
        return replace(cutoff, method="empirical")  # its threshold has no margin, so its assessment has none
    return cutoff
