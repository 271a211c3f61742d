"""Which thresholds could really be the best one, as far as these rows can tell."""

import math
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from bench.decision.constants import CANDIDATES_PER_STRIDE, PEAK_LIMIT, TAIL, Z_95
from bench.decision.counts import Counts
from bench.decision.curve import Sweep
from bench.decision.inputs import Floats, Mask
from bench.decision.numerics.special import chance_of_at_least
from bench.decision.objective import Objective
from bench.decision.propagation import variance
from bench.decision.smoothing.bins import widening_offsets
from bench.decision.uncertainty.noise import (
    design_effect,
    effective_trials,
    nearby_unit,
    stretches,
    unit_above,
)

# The groups' design effect depends on how far the interval reaches, and the reach on it, so they take turns.
_ROUNDS_OF_WIDENING = 3


@dataclass(frozen=True)
class Plausible:
    """The outermost candidates that the rows allow, and their neighbours that the rows rule out."""

    below: float
    lowest: float
    highest: float
    above: float


def plausible_thresholds(curve: Sweep, objective: Objective) -> Plausible:
    """Inverts a test of each candidate, at the 95% level. It needs a standard sweep with both classes."""
    best = curve.best(objective)
    edges = _candidates_around(curve, best)
    if objective.target is None:
        allowed = _near_the_peak(curve, objective, edges, best)
    elif objective.name == "precision":
        allowed = _near_the_precision(curve, objective.target, edges, best)
    else:
        allowed = _near_the_share(curve, objective.name, objective.target, edges, best)
    kept = np.flatnonzero(allowed | (edges == best))
    return Plausible(*edges.take([kept[0] - 1, kept[0], kept[-1], kept[-1] + 1], mode="clip").tolist())


def break_even(curve: Sweep, objective: Objective, peak: Counts) -> float:
    """The chance of being positive above which a row is worth flagging, given the counts at the optimum."""
    positives = peak.tp + peak.fn
    if objective.name in ("f1", "fbeta"):
        return peak.tp / (peak.flagged + objective.recall_weight * positives)
    if objective.name == "mcc":
        share, passed = positives / peak.rows, peak.fn + peak.tn
        if not (peak.flagged > 0 and passed > 0):
            return share
        return share + (peak.precision - share) * (passed - peak.flagged) / (2 * passed)
    if objective.name == "youden":
        return curve.positives / curve.rows
    miss, false_alarm = objective.flat_costs
    return false_alarm / (false_alarm + miss)


def _near_the_share(curve: Sweep, name: str, target: float, edges: Floats, best: float) -> Mask:
    """The candidates whose recall, false alarm rate or share flagged could really be the target."""
    classes = {"recall": curve.classes[:1], "specificity": curve.classes[1:], "budget": curve.classes}[name]
    rate = 1 - target if name == "specificity" else target
    trials = effective_trials(curve, best, classes)
    flagged = np.sum([each.flagged(edges) for each in classes], axis=0)
    counts = (flagged * (trials / sum(each.total for each in classes))).tolist()

    def too_many(count: float) -> bool:
        return chance_of_at_least(count, trials, rate) <= TAIL

    def too_few(count: float) -> bool:
        return chance_of_at_least(trials - count, trials, 1 - rate) <= TAIL

    allowed = np.zeros(edges.size, bool)
    first = bisect_left(counts, True, key=lambda each: not too_many(each))
    allowed[first : bisect_left(counts, True, key=too_few)] = True
    return allowed


def _near_the_precision(curve: Sweep, target: float, edges: Floats, best: float) -> Mask:
    """A short list fits any precision, but is not the best if a longer one surely meets the floor."""
    tp, fp = (each.flagged(edges) for each in curve.classes)
    up, down = (unit_above(each, edges) for each in curve.classes)
    effect = design_effect(curve, stretches(curve, best)[:2], [1 - target, -target])
    excess = tp - target * (tp + fp)
    noise = Z_95 * np.sqrt(target * (1 - target) * (tp * down + fp * up) * effect)
    allowed: Mask = (excess >= -noise) & (tp + fp > 0) & ~np.logical_or.accumulate(excess > noise)
    return allowed


def _near_the_peak(curve: Sweep, objective: Objective, edges: Floats, best: float) -> Mask:
    """At the true optimum, the rows from there to `best` are positive at about the break-even rate."""
    peak = curve.at(best)
    level = break_even(curve, objective, peak)
    hits, alarms = curve.positive.flagged(edges) - peak.tp, curve.negative.flagged(edges) - peak.fp
    spans = np.minimum(edges, best), np.maximum(edges, best)
    up, down = (nearby_unit(each, *each.scores.searchsorted(spans)) for each in curve.classes)
    rows = np.add(hits, alarms, dtype=float)
    spread = level * (1 - level) * np.abs(hits * down + alarms * up)
    if objective.name in ("f1", "fbeta", "mcc"):  # their break-even rate is itself an estimate
        spread += rows**2 * variance(
            curve, lambda counts: break_even(curve, objective, Counts(*counts)), stretches(curve, best)
        )
    gaps, limits = (hits - level * rows) ** 2, PEAK_LIMIT * spread
    effects = np.ones(edges.size)
    for _ in range(_ROUNDS_OF_WIDENING if curve.positive.groups is not None else 0):
        kept = np.flatnonzero((gaps <= limits * effects) | (edges == best))
        for end in edges.take([kept[0] - 1, kept[-1] + 1], mode="clip").tolist():
            between = stretches(curve, max(end, best), min(end, best))[2:4]
            effect = design_effect(curve, between, [1 - level, -level], by_class=objective.name == "youden")
            side = edges < best if end < best else edges > best
            effects[side] = np.maximum(effects[side], effect)
    allowed: Mask = gaps <= limits * effects
    return allowed


def _candidates_around(curve: Sweep, centre: float) -> Floats:
    """Candidates that thin out away from `centre`, so that they are few for any number of rows."""
    offsets = widening_offsets(curve.positive_rows + curve.negative_rows, CANDIDATES_PER_STRIDE)
    picked = [
        each.scores.take(each.scores.searchsorted(centre) + np.append(offsets, -offsets), mode="clip")
        for each in curve.classes
    ]
    return np.unique(np.concatenate([*picked, [math.inf]]))
