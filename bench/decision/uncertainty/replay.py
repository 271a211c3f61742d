"""A replay of dated rows, which chooses on the past and applies to the next period."""

import math
from dataclasses import dataclass

from bench.decision.choice import choose
from bench.decision.counts import Counts
from bench.decision.curve import Sweep
from bench.decision.money import total_cost
from bench.decision.objective import Objective
from bench.decision.optimum import precisions
from bench.decision.uncertainty.floors import keeps_a_floor, promise
from bench.decision.uncertainty.periods import each_period, periods_between, undated
from bench.decision.uncertainty.support import support


@dataclass(frozen=True)
class ReplayStep:
    """A period under the threshold that all earlier ones chose. A value is NaN where it is undefined."""

    period: str
    threshold: float
    counts: Counts
    value: float
    baseline_value: float | None


@dataclass(frozen=True)
class Replay:
    """It starts after the first periods that hold both classes between them."""

    steps: tuple[ReplayStep, ...]


def replay(
    curve: Sweep, objective: Objective, method: str, baseline: float | None, fixed: float | None = None
) -> Replay:
    """What choosing afresh before each period would have achieved in it, or keeping a `fixed` threshold."""
    steps = []
    for index, (name, period) in enumerate(zip(curve.period_names, each_period(curve), strict=True)):
        threshold = (
            _chosen_on(periods_between(curve, 0, index), objective, method) if fixed is None else fixed
        )
        if threshold is not None:
            base = None if baseline is None else achieved(period, baseline, objective)
            value = achieved(period, threshold, objective)
            steps.append(ReplayStep(name, threshold, period.at(threshold), value, base))
    return Replay(tuple(steps))


def achieved(curve: Sweep, threshold: float, objective: Objective) -> float:
    """The objective's metric, and NaN where it needs a class that the rows lack."""
    if objective.name == "cost" and not curve.origin.off_prevalence:
        return float(total_cost(curve, threshold, objective)) / curve.rows
    return objective.measure(curve.at(threshold)) if curve.positives and curve.negatives else math.nan


def _chosen_on(past: Sweep, objective: Objective, method: str) -> float | None:
    if not (past.positives and past.negatives):
        return None
    if keeps_a_floor(objective, method):
        # The first periods are too few for a forecast, which the rows that choose today's threshold have.
        return promise(undated(past) if support(past).lacking == "periods" else past, objective).threshold
    if objective.name == "precision" and precisions(*past.steps[1:]).max() < (objective.target or 0):
        return past.nothing  # no threshold keeps the floor, so none would have been put to use
    return choose(past, objective, method)
