"""95% intervals for a threshold, and for what it will achieve on new rows. Nothing here is random."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bench.decision.choice import smoothed
from bench.decision.constants import LUCK_OF_A_STEADY_CHOICE
from bench.decision.counts import Counts
from bench.decision.curve import Sweep
from bench.decision.inputs import METRIC_OBJECTIVES
from bench.decision.numerics.sampling import Statistic
from bench.decision.objective import Cost, Objective, as_objective
from bench.decision.optimum import precisions
from bench.decision.propagation import Interval, propagate
from bench.decision.rows.class_rows import from_the_top
from bench.decision.uncertainty.noise import stretches
from bench.decision.uncertainty.periods import clustered_by_period, forecast
from bench.decision.uncertainty.plausible import plausible_thresholds
from bench.decision.uncertainty.replay import Replay, ReplayStep, replay
from bench.decision.uncertainty.support import support
from bench.errors import InputError


@dataclass(frozen=True)
class Outlook:
    """What a threshold will achieve on new rows. Cost is per row.

    `observed` is the metric on the given rows, and `expected` on new ones. `gain` is the improvement on
    the baseline threshold, if there is one: above 0 is better, for cost too. With a `replay`, both are
    forecasts for the next period.
    """

    metric: str
    observed: float
    expected: Interval
    gain: Interval | None
    replay: Replay | None = None


def outlook(
    curve: Sweep,
    threshold: float,
    objective: str | Objective = "f1",
    *,
    miss_cost: Cost = 5,
    false_alarm_cost: Cost = 1,
    target: float | None = None,
    beta: float | None = None,
    baseline: float | None = 0.5,
    held_out: bool = False,
    method: str = "auto",
) -> Outlook:
    """The objective's metric on new rows, allowing for the optimism of choosing `threshold` on these.

    The metric is the one that the objective optimises: precision under a recall floor, and recall under the
    other targets. With `held_out`, these rows did not choose the threshold and need no correction.

    For rows with times, it is a prediction for the next period, from a replay that chooses by `method`
    before each period; held-out periods all keep `threshold`. If no period can be replayed, `replay` is None.
    With too few groups or periods, the intervals are the metric's whole range.

    >>> from bench import sweep
    >>> ahead = outlook(sweep([0, 0, 1, 1] * 50, [0.1, 0.6, 0.4, 0.9] * 50), 0.4, held_out=True)
    >>> [round(each, 2) for each in (ahead.expected.low, ahead.expected.value, ahead.expected.high)]
    [0.74, 0.8, 0.85]
    """
    goal = as_objective(objective, miss_cost, false_alarm_cost, target, beta)
    _need_both_classes(curve)
    ahead = _on_more_such_rows(curve, threshold, _within_reach(curve, goal), baseline, held_out)
    if len(curve.period_names) > 1:
        kept = replay(curve, goal, method, baseline, fixed=threshold)
        ahead = _next_period(ahead, kept if held_out else replay(curve, goal, method, baseline), kept)
    if support(curve).lacking:
        unknown = (-math.inf, math.inf)
        gain = ahead.gain and ahead.gain.holding(*unknown)
        ahead = replace(ahead, expected=ahead.expected.holding(*unknown), gain=gain)
    low, high = goal.bounds
    gain = ahead.gain and ahead.gain.within(low - high, high - low)
    return replace(ahead, expected=ahead.expected.within(low, high), gain=gain)


def threshold_interval(
    curve: Sweep,
    threshold: float,
    objective: str | Objective = "f1",
    *,
    miss_cost: Cost = 5,
    false_alarm_cost: Cost = 1,
    target: float | None = None,
    beta: float | None = None,
) -> tuple[float, float]:
    """A 95% interval for the threshold that is really best, widened if need be to hold the chosen one.

    One end is infinite when these rows cannot rule out flagging nothing. With times it is about the best
    single threshold for periods like these, and allows for their differences. With too few groups or periods,
    both ends are infinite.
    """
    goal = as_objective(objective, miss_cost, false_alarm_cost, target, beta)
    _need_both_classes(curve)
    if support(curve).lacking:
        return -math.inf, math.inf
    ends = [threshold]
    for view in [curve, clustered_by_period(curve)] if len(curve.period_names) > 1 else [curve]:
        priced = view.priced(goal).standard
        if not (priced.positives and priced.negatives):  # one kind of mistake is free
            continue
        allowed = plausible_thresholds(priced, _within_reach(curve, goal).flat())
        ends += [curve.turn(allowed.below), curve.turn(allowed.above)]
    return min(ends), max(ends)


def _on_more_such_rows(
    curve: Sweep, threshold: float, objective: Objective, baseline: float | None, held_out: bool
) -> Outlook:
    priced, edge = curve.priced(objective).standard, curve.edge(threshold)
    measure, chosen = _measure(curve, objective), priced.at(edge)
    base_edge = edge if baseline is None else curve.edge(baseline)
    widens = 1 if edge < base_edge else -1
    luck = luck_between = 0.0
    up = down = 1.0
    if not held_out and priced.positives and priced.negatives:
        best = priced.best(objective.flat())
        up, down = smoothed(priced, best)[0].units
        surplus = _surplus(priced, best, chosen)
        chased = objective.name in METRIC_OBJECTIVES and chosen == priced.at(best)
        chased &= edge == best or objective.has_row_costs
        luck = max(0.0, surplus) * (1 if chased else LUCK_OF_A_STEADY_CHOICE)
        luck = min(luck, chosen.tp / up, chosen.tn / down)
        luck_between = widens * max(0.0, surplus - _surplus(priced, best, priced.at(base_edge)))
    observed = measure([chosen.tp, chosen.fp, chosen.fn, chosen.tn])
    # A perfect score on these rows may be no luck at all, so the interval never rules it out.
    expected = propagate(
        priced,
        measure,
        stretches(priced, edge),
        [
            max(chosen.tp - luck * up, 0),
            chosen.fp + luck * down,
            chosen.fn + luck * up,
            max(chosen.tn - luck * down, 0),
        ],
    ).holding(observed)
    if baseline is None:
        return Outlook(objective.metric, observed, expected, None)

    def gain(counts: Sequence[float]) -> float:
        top_p, top_n, mid_p, mid_n, low_p, low_n = counts
        with_middle = measure([top_p + mid_p, top_n + mid_n, low_p, low_n])
        without = measure([top_p, top_n, mid_p + low_p, mid_n + low_n])
        return widens * (without - with_middle if objective.name == "cost" else with_middle - without)

    parts = stretches(priced, max(edge, base_edge), min(edge, base_edge))
    counts = [part.weight for part in parts]
    moved = min(max(luck_between, -counts[3] / down), counts[2] / up)
    counts[2:4] = max(counts[2] - moved * up, 0), max(counts[3] + moved * down, 0)
    return Outlook(objective.metric, observed, expected, propagate(priced, gain, parts, counts))


def _within_reach(curve: Sweep, objective: Objective) -> Objective:
    """A precision that no threshold reaches has no optimum, so the best one reached stands in for it."""
    best = float(precisions(*curve.steps[1:]).max()) if objective.name == "precision" else 1
    return Objective("precision", target=best) if best < (objective.target or 0) else objective


def _measure(curve: Sweep, objective: Objective) -> Statistic:
    """The metric of tp, fp, fn and tn, in the weights of the standard priced sweep."""
    priced = curve.priced(objective)
    if priced is curve:
        return lambda counts: objective.measure(Counts(*counts))
    per_row = priced.rows / (priced.standard.rows or 1) / curve.rows
    return lambda counts: (counts[1] + counts[2]) * per_row


def _surplus(curve: Sweep, centre: float, counts: Counts) -> float:
    """The luck of a threshold: how many more effective positives it flags than the smoothed curve expects."""
    bins, chances = smoothed(curve, centre)
    up, down = bins.units
    flagged, hits = from_the_top(bins.rows)[::-1], from_the_top(bins.rows * chances)[::-1]
    expected = np.interp(counts.tp / up + counts.fp / down, flagged, hits * (curve.positives / up / hits[-1]))
    return counts.tp / up - float(expected)


def _next_period(pooled: Outlook, past: Replay, kept: Replay) -> Outlook:
    """The forecast from `past`.

    Its few periods may agree by luck. So it is no surer than all the rows together are, nor than the
    forecast from `kept`, which applies today's threshold to every period, the first too.
    """
    better = -1 if pooled.metric == "cost" else 1
    replayed, applied = ([step for step in each.steps if not math.isnan(step.value)] for each in (past, kept))
    if not replayed:
        return pooled

    def ahead(of: Callable[[ReplayStep], float], than: Interval) -> Interval:
        found, other = (forecast([of(step) for step in steps]) for steps in (replayed, applied))
        ends = found.value - (than.value - than.low), found.value + (than.high - than.value)
        return found.holding(*ends, other.low, other.high)

    expected = ahead(lambda step: step.value, pooled.expected)
    gain = pooled.gain and ahead(lambda step: better * (step.value - (step.baseline_value or 0)), pooled.gain)
    return replace(pooled, expected=expected, gain=gain, replay=past)


def _need_both_classes(curve: Sweep) -> None:
    if not (curve.positives and curve.negatives):
        raise InputError("The rows hold only one class, so they give no interval. Add rows of the other.")
