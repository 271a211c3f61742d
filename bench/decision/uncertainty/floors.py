"""Thresholds that keep a floor on recall, precision or specificity on new rows, with a stated confidence."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

import numpy as np

from bench.decision.constants import CONFIDENCE, LIST_GROWTH, LISTS_PER_START, POWER_FOR_A_FLOOR, ROUNDING
from bench.decision.curve import Sweep
from bench.decision.inputs import Floats, Ints
from bench.decision.numerics.special import chance_of_at_least
from bench.decision.objective import FLOOR_OBJECTIVES, Objective, check_confidence, check_target
from bench.decision.optimum import precisions
from bench.decision.uncertainty.noise import (
    design_effect,
    effective_trials,
    nearby_clumping,
    stretches,
    unit_above,
)
from bench.decision.uncertainty.periods import each_period, forecast
from bench.decision.uncertainty.support import support
from bench.errors import InputError

_THRESHOLDS_TRIED = 100
# Of the periods' own noise. Taking off all of it hides slow drift, and breaks more than 5% of the promises.
_NOISE_TAKEN_OFF = 0.5


@dataclass(frozen=True)
class Floor:
    """`threshold` is None when these rows cannot promise the floor.

    `positives_needed` is the fewest rows of positives, weighted and grouped as these are, that could promise
    it even with perfect scores; for specificity, rows of negatives. It is None for a floor of 1, which no
    sample can promise.
    """

    threshold: float | None
    confidence: float
    positives_needed: int | None


@dataclass(frozen=True)
class Promise:
    """A threshold for a floor, and whether the rows can promise that floor.

    If they cannot, `threshold` is the one most likely to reach it, and `lacking` says what there is too
    little of. `floor` is the target if it is `kept`, and otherwise the highest that can be promised, if any.
    """

    threshold: float
    confidence: float
    kept: bool
    floor: float | None
    lacking: Literal["rows", "groups", "periods"] | None
    positives_needed: int | None


def keeps_a_floor(objective: Objective, method: str) -> bool:
    """Whether the target is to hold on new rows, and not just on these."""
    return objective.name in FLOOR_OBJECTIVES and (method == "auto" or objective.confidence is not None)


def promise(curve: Sweep, objective: Objective) -> Promise:
    """What `auto` chooses for the objective `recall`, `precision` or `specificity`.

    >>> from bench import sweep
    >>> found = promise(sweep([0] + [1] * 10, range(11)), Objective("recall", target=0.8))
    >>> found.threshold, found.kept, found.floor
    (1.0, False, 0.74)
    """
    name, confidence = objective.name, objective.confidence or CONFIDENCE
    target = check_target(name, objective.target)
    safe = safe_threshold(curve, name, target, confidence=confidence)
    if safe.threshold is not None:
        return Promise(safe.threshold, confidence, True, target, None, safe.positives_needed)

    def is_declined(percent: int) -> bool:
        return safe_threshold(curve, name, percent / 100, confidence=confidence).threshold is None

    percent = bisect_left(range(1, math.ceil(100 * target - 1e-9)), True, key=is_declined)
    likeliest = curve.representable(_likeliest(curve.standard, name, target))
    lacking = support(curve).lacking or "rows"
    return Promise(likeliest, confidence, False, percent / 100 or None, lacking, safe.positives_needed)


def safe_threshold(curve: Sweep, objective: str, target: float, *, confidence: float = CONFIDENCE) -> Floor:
    """A threshold whose `recall`, `precision` or `specificity` is at least `target` in the population.

    Over repeated samples, a promise is made and false at most `1 - confidence` of the time: exactly so for
    independent rows that weigh alike within each class, and about so otherwise. A small batch of new rows
    still scatters around the population's value. With times, the promise is for the next period too.
    With too few groups or periods, none is made.

    >>> from bench import sweep
    >>> safe_threshold(sweep([0, 1, 1], [0.1, 0.6, 0.9]), "recall", 0.8)
    Floor(threshold=None, confidence=0.95, positives_needed=14)
    """
    if objective not in FLOOR_OBJECTIVES:
        raise InputError(f"There is no floor for {objective!r}. Use recall, precision or specificity.")
    target = check_target(objective, target)
    confidence = check_confidence(confidence)
    if target == 1:
        return Floor(None, confidence, None)
    if objective == "precision":
        edge, needed = _for_precision(curve.standard, target, 1 - confidence)
    else:
        edge, needed = _for_a_share(curve.standard, objective, target, 1 - confidence)
    if support(curve).lacking:
        edge = None
    if edge is not None and curve.period_names:
        edge = _for_the_next_period(curve.standard, edge, objective, target, confidence)
    return Floor(None if edge is None else curve.representable(edge), confidence, needed)


def _likeliest(curve: Sweep, objective: str, target: float) -> float:
    """The edge most likely to reach the target, short of flagging everything or nothing."""
    if objective == "recall":
        return float(curve.positive.scores[0]) if curve.positive_rows else math.inf
    if objective == "specificity":
        return math.nextafter(curve.negative.scores[-1], math.inf) if curve.negative_rows else math.inf
    edges, tp, fp = (each[:-1] for each in curve.steps)
    if not edges.size:
        return math.inf
    up, down = (unit_above(rows, edges) if rows.size else 1 for rows in curve.classes)
    # The log odds of a hit against the target's, in standard errors. Half a row each keeps them finite.
    hits, alarms = tp / up + 0.5, fp / down + 0.5
    wanted = min(target, 1 - ROUNDING)
    excess = np.log(hits * up / (alarms * down)) - math.log(wanted / (1 - wanted))
    return float(edges[np.argmax(excess / np.sqrt(1 / hits + 1 / alarms))])


def _shortest_convincing_run(target: float, risk: float) -> int:
    return math.ceil(math.log(risk) / math.log(target))


def _for_a_share(curve: Sweep, objective: str, target: float, risk: float) -> tuple[float | None, int]:
    """An order statistic of one class: a one-sided tolerance limit, exact for scores of any shape."""
    rows = curve.positive if objective == "recall" else curve.negative
    needed = _shortest_convincing_run(target, risk)
    if not rows.size:
        return None, needed
    trials = effective_trials(curve, curve.best(objective, target=target), [rows], POWER_FOR_A_FLOOR)
    needed = math.ceil(needed * rows.size / trials - 1e-9)

    def convinces(kept: float) -> bool:
        return chance_of_at_least(kept * (trials / rows.total), trials, target) <= risk

    if objective == "recall":
        row = bisect_left(range(rows.size), True, key=lambda each: not convinces(rows.weight_from(each))) - 1
        return float(rows.scores[row]) if row >= 0 else None, needed
    row = bisect_left(
        range(rows.size), True, key=lambda each: convinces(rows.total - rows.weight_from(each + 1))
    )
    # Only what lies above that negative is sure, ties included.
    return math.nextafter(rows.scores[row], math.inf) if row < rows.size else None, needed


def _for_precision(curve: Sweep, target: float, risk: float) -> tuple[float | None, int]:
    """Binomial tests of ever longer lists of the top rows, in a fixed order.

    A test that passes hands its share of the risk on, and one that fails spends it. Short lists have little
    power, so the risk is dealt out over several starts. Each test counts effective rows, among which the
    target is another share: with negatives that stand for a hundred each, a precision of 0.8 is 400 to 1.
    """
    if not curve.positives:
        return None, _shortest_convincing_run(target, risk)
    thresholds, tp, fp = curve.steps
    precision = precisions(tp, fp)
    binding = float(thresholds[(precision >= min(target, precision.max())).argmax()])
    top = stretches(curve, binding)[:2]
    effect = design_effect(curve, top, [1 - target, -target])
    effects = [effect if part.weight else max(effect, nearby_clumping(part)) for part in top]

    def effective(edges: Floats) -> list[tuple[float, float, float]]:
        """At each edge, the effective hits and rows flagged, and the target as a share of such rows."""
        up, down = (unit_above(rows, edges) * each for rows, each in zip(curve.classes, effects, strict=True))
        hits, alarms = curve.positive.flagged(edges) / up, curve.negative.flagged(edges) / down
        shares = np.broadcast_to(target * down / (up + target * (down - up)), edges.shape)
        return list(zip(hits.tolist(), (hits + alarms).tolist(), shares.tolist(), strict=True))

    [(hits, _, share)] = effective(np.array([binding]))
    share, rows_per_hit = min(share, 1 - ROUNDING), (top[0].stop - top[0].start) / hits
    needed = math.ceil(_shortest_convincing_run(share, risk) * rows_per_hit - 1e-9)
    if curve.positive_rows < needed:
        return None, needed
    span = math.log(_longest_list(curve, target) / needed) / math.log(LIST_GROWTH)
    starts = max(1, math.ceil(span / LISTS_PER_START))
    shortest = _shortest_convincing_run(share, risk / starts) * rows_per_hit + 1e-9
    edges = _flagging_at_most(curve, np.cumprod([shortest, *[LIST_GROWTH] * (starts * LISTS_PER_START)]))  # type: ignore[arg-type]
    found, in_hand, tested = None, 0.0, math.inf
    for step, (edge, (hits, trials, share)) in enumerate(zip(edges.tolist(), effective(edges), strict=True)):
        if step % LISTS_PER_START == 0 and step < starts * LISTS_PER_START:
            in_hand += risk / starts
        if edge == tested or not in_hand or share**trials > in_hand:
            continue  # ties left the list as it was, or too short to pass whatever its labels
        tested = edge
        if chance_of_at_least(hits, trials, share) <= in_hand:
            found = edge
        else:
            in_hand = 0.0
    return found, needed


def _longest_list(curve: Sweep, target: float) -> float:
    """The most rows that a list with that precision could hold."""
    if curve.is_unweighted:
        return min(curve.rows, curve.positives / target)
    rows, spare = curve.negative, curve.positives * (1 - target) / target
    first = bisect_left(range(rows.size), True, key=lambda each: rows.weight_from(each) <= spare)
    return curve.positive_rows + rows.size - first


def _for_the_next_period(
    curve: Sweep, edge: float, objective: str, target: float, confidence: float
) -> float | None:
    """The nearest threshold on the safe side of `edge` whose forecast for a period keeps the floor too."""
    scores = curve.negative.scores if objective == "specificity" else curve.positive.scores
    safer = scores[scores < edge][::-1] if objective == "recall" else scores[scores > edge]
    stride = max(1, safer.size // _THRESHOLDS_TRIED)
    periods, ahead = each_period(curve), len(curve.period_names)
    for candidate in np.concatenate([[edge], safer[::stride], safer[-1:]]).tolist():
        rows = np.array([_rows_behind(each, candidate, objective) for each in periods])
        seen = np.flatnonzero(rows * [bool(each.positives and each.negatives) for each in periods])
        rates = np.array([getattr(periods[each].at(candidate), objective) for each in seen])
        if seen.size < 2:
            continue
        # As an angle, a rate near 1 scatters evenly to both sides, by an amount that only its rows set.
        noise = float(np.mean(_NOISE_TAKEN_OFF / (4 * rows[seen])))
        if forecast(list(map(_angle, rates)), confidence, noise).low >= _angle(
            target
        ) and _outlasts_a_decline(seen - ahead, rates, rows[seen], target, confidence):
            return float(candidate)
    return None


def _outlasts_a_decline(times: Ints, rates: Floats, rows: Floats, target: float, confidence: float) -> bool:
    """Whether a falling line through the rates is surely above the target at time 0. A forecast lags it."""
    middle, level = np.average(times, weights=rows), np.average(rates, weights=rows)
    spread = rows @ (times - middle) ** 2
    slope = rows @ ((times - middle) * (rates - level)) / spread
    error = math.sqrt(target * (1 - target) * (1 / rows.sum() + middle**2 / spread))
    return bool(
        slope > -ROUNDING or level - slope * middle - NormalDist().inv_cdf(confidence) * error >= target
    )


def _angle(rate: float) -> float:
    return math.asin(math.sqrt(rate))


def _rows_behind(period: Sweep, edge: float, objective: str) -> float:
    """The rows whose share the rate is. The forecast takes the further noise of weights for drift."""
    if objective == "precision":
        return float(sum(each.size - each.scores.searchsorted(edge) for each in period.classes))
    return float(period.positive_rows if objective == "recall" else period.negative_rows)


def _flagging_at_most(curve: Sweep, lengths: Floats) -> Floats:
    """For each length, the lowest candidate that flags no more than that many rows."""
    scores = curve.scores
    left_out = scores.size - 1 - np.minimum(lengths, scores.size).astype(np.int64)
    first = np.where(left_out >= 0, scores.searchsorted(scores[left_out], side="right"), 0)
    return np.where(first < scores.size, scores.take(first, mode="clip"), math.inf)
