"""What an audit asks, and its numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Real

from bench.decision import RATES, Interval, Sweep, rate_interval
from bench.decision.audit import Judgement, Requirement, judge
from bench.errors import InputError
from bench.messages import RefusalError
from bench.predictions.goal import Goal
from bench.predictions.loading import Context, Predictions


@dataclass(frozen=True)
class Terms:
    """The threshold in use, and what is required of it."""

    threshold: float
    requirements: Sequence[Requirement]

    @classmethod
    def of(cls, threshold: object, requirements: Sequence[str | Requirement]) -> "Terms":
        if not isinstance(threshold, Real) or math.isnan(threshold):
            raise RefusalError("bad_threshold")
        if not requirements:
            raise RefusalError("no_requirement")
        return cls(float(threshold), list(dict.fromkeys(map(_parsed, requirements))))

    @property
    def objective(self) -> str:
        """Costs play a part only if a requirement is on them."""
        return "cost" if any(each.metric == "cost" for each in self.requirements) else "f1"


@dataclass(frozen=True)
class AuditFindings:
    """`curve` holds the audited rows, and `reference` any that chose the threshold."""

    predictions: Predictions
    terms: Terms
    goal: Goal
    curve: Sweep
    reference: Sweep | None
    rates: dict[str, Interval]
    judgement: Judgement


def find_audit(
    predictions: Predictions, terms: Terms, goal: Goal, earlier: Predictions | None
) -> AuditFindings:
    """Where there are test rows, those are audited, and the others are the reference."""
    if predictions.test:
        if earlier:
            raise RefusalError("reference_and_test")
        earlier = predictions
        predictions = replace(
            predictions,
            selection=predictions.test,
            context=predictions.test_context,
            test=None,
            test_context=Context(),
        )
    curve = goal.sweep(predictions.selection, predictions.context)
    reference = goal.sweep(earlier.selection, earlier.context) if earlier else None
    costs = goal.on(predictions.context) if goal.objective == "cost" else None
    judgement = judge(
        curve,
        terms.threshold,
        terms.requirements,
        costs=costs,
        by=predictions.context.by,
        reference=reference,
    )
    names = [name for name in RATES if costs or name != "cost"]
    rates = {name: rate_interval(curve, terms.threshold, name, costs) for name in names}
    return AuditFindings(predictions, terms, goal, curve, reference, rates, judgement)


def _parsed(requirement: str | Requirement) -> Requirement:
    try:
        return Requirement.parse(requirement)
    except InputError:
        raise RefusalError("bad_requirement", text=[str(requirement)], rates=", ".join(RATES)) from None
