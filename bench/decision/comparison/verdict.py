"""From every pair's difference to one answer."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from bench.decision.comparison.differences import Difference, difference
from bench.decision.comparison.measures import Cases, Measure
from bench.decision.numerics.special import student_quantile

RISK = 0.05
POWER = 0.8
_FEWEST_NEEDED = 10
_MOST_GROWTH = 1000  # past so many times today's rows, the gap is too near 0 to plan by


@dataclass(frozen=True)
class Verdict:
    """`leader` has the best figure. `open_pairs` are its differences that may be chance, the closest first.

    `positives_needed` would settle them with a chance of `POWER`, if the gaps are what they seem. It is None
    when there is a winner, and when a gap is next to nothing.
    """

    leader: str
    open_pairs: list[Difference]
    positives_needed: int | None

    @property
    def winner(self) -> str | None:
        return None if self.open_pairs else self.leader


def all_pairs(cases: Cases, measures: Mapping[str, Measure]) -> list[Difference]:
    """In the order of `measures`, corrected for their number."""
    found = [difference(cases, *pair) for pair in combinations(measures.items(), 2)]
    adjusted = holm([each.adjusted_p_value for each in found])
    return [replace(each, adjusted_p_value=p) for each, p in zip(found, adjusted, strict=True)]


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down correction.

    >>> holm([0.01, 0.04, 0.03])
    [0.03, 0.06, 0.06]
    """
    adjusted, highest = [1.0] * len(p_values), 0.0
    for done, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[place] = highest = min(max(highest, (len(p_values) - done) * p_values[place]), 1.0)
    return adjusted


def verdict(leader: str, pairs: Sequence[Difference], positives: int) -> Verdict:
    """The leader wins if it beats every other model. `positives` is their number of rows."""
    unsettled = [each for each in pairs if each.adjusted_p_value > RISK]
    own = sorted((each for each in unsettled if leader in (each.first, each.second)), key=_deviations)
    if not own:
        return Verdict(leader, [], None)
    # Holm's correction spares the pairs that are settled already.
    wanted = student_quantile(1000, 1 - RISK / 2 / len(unsettled)) + student_quantile(1000, POWER)
    if _deviations(own[0]) * math.sqrt(_MOST_GROWTH) < wanted:
        return Verdict(leader, own, None)
    # A gap that only just failed needs twice the rows, and so does one that failed for resting on too few.
    needed = max(positives * max((wanted / _deviations(own[0])) ** 2, 2), _FEWEST_NEEDED)
    step = 10 ** (len(str(int(needed))) - 2)
    return Verdict(leader, own, math.ceil(needed / step) * step)


def _deviations(pair: Difference) -> float:
    if not pair.standard_error:
        return math.inf if pair.value else 0.0
    return abs(pair.value) / pair.standard_error
