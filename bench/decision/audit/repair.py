"""The threshold that would meet the requirements on the rows as they are now."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bench.decision.audit.findings import Verdict, verdict_on
from bench.decision.audit.requirement import Requirement
from bench.decision.constants import TAIL
from bench.decision.curve import Sweep
from bench.decision.objective import Objective
from bench.decision.uncertainty.rates import evidence_on, rates_at

_THRESHOLDS_TRIED = 100


@dataclass(frozen=True)
class Repair:
    """With `sure`, its intervals meet every requirement. Otherwise only its rates on these rows do."""

    threshold: float
    sure: bool


def repair(
    parts: Sequence[Sweep], threshold: float, requirements: Sequence[Requirement], costs: Objective
) -> Repair | None:
    """For the first of `parts`, among the thresholds that leave none of the others broken.

    It is the sure one nearest to today's, or else the one with the most room. None if none will do.
    """
    curve, *segments = parts
    candidates, allowed, room = curve.thresholds, np.array(True), np.array(np.inf)
    for each in requirements:
        rates = rates_at(curve, candidates, each.metric, costs)
        allowed, room = allowed & each.admits(rates), np.minimum(room, each.room(rates) / each.limit)

    def verdicts(rows: Sweep, place: int, risk: float = TAIL) -> Iterator[Verdict]:
        for each in requirements:
            yield verdict_on(evidence_on(rows, float(candidates[place]), each.metric, costs), each, risk)

    def suits_segments(place: int) -> bool:
        risk = TAIL / len(requirements) / max(len(segments), 1)
        return not any("broken" in verdicts(rows, place, risk) for rows in segments)

    today = curve.turn(candidates).searchsorted(curve.edge(threshold))
    places = _thinned(curve, np.flatnonzero(allowed))
    for place in sorted(places, key=lambda each: abs(each - today)):
        if set(verdicts(curve, place)) == {"met"} and suits_segments(place):
            return Repair(float(candidates[place]), True)
    # Of equals the strictest, so that no rows are flagged for nothing.
    for place in sorted(places, key=lambda each: (room[each], each), reverse=True):
        if suits_segments(place):
            return Repair(float(candidates[place]), False)
    return None


def _thinned(curve: Sweep, allowed: np.ndarray) -> set[int]:
    """Spread over the rows, and over the positives, which may all lie among the first few of those."""
    at_a_positive = allowed[curve.tp[allowed] > np.append(curve.tp[1:], 0)[allowed]]
    return {
        int(place)
        for places in (allowed, at_a_positive)
        for place in places[:: -(-places.size // _THRESHOLDS_TRIED) or 1]
    }
