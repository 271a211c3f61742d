"""Refusing the wrappers around the classifier that would ignore its threshold."""

import traceback
from typing import Any

from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import BaggingClassifier, StackingClassifier, VotingClassifier
from sklearn.multiclass import OneVsRestClassifier

from bench.errors import InputError

_ENSEMBLES = (BaggingClassifier, CalibratedClassifierCV, StackingClassifier, VotingClassifier)
_REFUSALS = {
    OneVsRestClassifier.__module__: "OneVsRestClassifier, and the others of sklearn.multiclass, would ignore "
    "the threshold. Leave it out: ThresholdClassifier takes several classes, and a column for each label.",
    **{
        each.__module__: f"{each.__name__} would ignore the threshold. Put it inside ThresholdClassifier."
        for each in _ENSEMBLES
    },
}


def refuse_wrappers_of_scores(classifier: Any) -> None:
    """To be called when it is cloned, which every wrapper does before it fits.

    scikit-learn does not tell an estimator what holds it, so only the stack shows that. It is read by module,
    since a worker's stack lacks the wrapper itself.
    """
    frames = [frame for frame, _ in traceback.walk_stack(None)]
    for module, refusal in _REFUSALS.items():
        if not (callers := [frame.f_locals for frame in frames if frame.f_globals.get("__name__") == module]):
            continue
        wrapper: Any = next((names["self"] for names in callers if "self" in names), None)
        if not _calls_predict(wrapper, type(classifier)):
            raise InputError(refusal)
        if len(wrapper.classes_) == 2 and list(wrapper.classes_) not in ([0, 1], [-1, 1]):
            raise InputError(
                f"{type(wrapper).__name__} numbers the classes by their order, so ThresholdClassifier cannot "
                "tell which is the positive one. Give the labels as 0 and 1."
            )


def _calls_predict(wrapper: Any, kind: type) -> bool:
    """A hard vote does. So does a stack, of its final estimator, and of the others if it is told to."""
    if isinstance(wrapper, StackingClassifier):
        first_level = [part for name, part in wrapper.get_params().items() if "final_estimator" not in name]
        return wrapper.stack_method == "predict" or not any(isinstance(part, kind) for part in first_level)
    return isinstance(wrapper, VotingClassifier) and wrapper.voting == "hard"
