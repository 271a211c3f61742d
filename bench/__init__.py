"""Imbalance Lab: which metric, which threshold, which remedy when classes are imbalanced?"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bench.decision import choose_threshold, sweep
    from bench.decision.multiclass import Rule, choose_rule
    from bench.decision.multilabel import choose_thresholds
    from bench.estimators import ThresholdClassifier
    from bench.experiments.calls import experiment
    from bench.predictions.functions import assess, assess_rule, audit, compare
    from bench.reporting.report import claim

__all__ = [
    "Rule",
    "ThresholdClassifier",
    "assess",
    "assess_rule",
    "audit",
    "choose_rule",
    "choose_threshold",
    "choose_thresholds",
    "claim",
    "compare",
    "experiment",
    "sweep",
]

# Each is imported at its first use, so that neither a command nor a script waits for what it does not need.
_HOMES = {
    "Rule": "bench.decision.multiclass",
    "ThresholdClassifier": "bench.estimators",
    "assess": "bench.predictions.functions",
    "assess_rule": "bench.predictions.functions",
    "audit": "bench.predictions.functions",
    "choose_rule": "bench.decision.multiclass",
    "choose_threshold": "bench.decision",
    "choose_thresholds": "bench.decision.multilabel",
    "claim": "bench.reporting.report",
    "compare": "bench.predictions.functions",
    "experiment": "bench.experiments.calls",
    "sweep": "bench.decision",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    if name.isidentifier() and not name.startswith("_") and find_spec(f"{__name__}.{name}"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
