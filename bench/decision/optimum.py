"""The empirical optimum of each objective, by exact counts."""

import math
from bisect import bisect_left
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from bench.decision.constants import ROUNDING
from bench.decision.inputs import Floats
from bench.decision.objective import Objective
from bench.decision.rows.tally import Tally
from bench.errors import InputError


def empirical_optimum(curve: Tally, priced: Tally, objective: Objective) -> float:
    """The best edge, and the lowest of equally good ones. `priced` has the rows' own costs as weights."""
    slack = 0 if curve.is_unweighted else ROUNDING
    limit = objective.target or math.nan
    if objective.name == "budget":
        return _lowest(curve, lambda each: curve.at_edge(each).flagged / curve.rows <= limit * (1 + slack))
    if objective.name == "specificity":
        limit *= (1 - slack) * bool(curve.negatives)
        return _lowest(curve, lambda each: curve.at_edge(each).specificity >= limit)
    if objective.name == "precision":
        return _best_with_precision(curve, limit * (1 - slack))
    if objective.name == "cost":
        return _cheapest(curve, priced, objective)
    if not curve.positives:
        if objective.name == "recall":
            raise InputError("No threshold has any recall, since no row is positive. Check the labels.")
        return math.inf if objective.name == "youden" else float(curve.negative.scores[0])
    thresholds, tp, fp = curve.edge_steps
    if objective.name == "recall":
        merit = np.where(tp / curve.positives >= limit * (1 - slack), precisions(tp, fp), -1.0)
    elif objective.name == "youden":
        merit = tp * (curve.negatives or 1) - fp * curve.positives
        slack *= curve.positives * (curve.negatives or 1)
    elif objective.name == "mcc":
        merit, slack = correlations(tp, fp, curve.positives, curve.negatives), ROUNDING
    else:
        merit = tp / (tp + fp + objective.recall_weight * curve.positives)
        slack = (slack if objective.name == "f1" else ROUNDING) * merit.max()
    return _first_best(thresholds, merit, slack)


def precisions(tp: Floats, fp: Floats) -> Floats:
    """0 where nothing is flagged."""
    return tp / np.where(tp + fp > 0, tp + fp, 1)


def correlations(tp: Floats, fp: Floats, positives: float, negatives: float) -> Floats:
    """Matthews' correlation, and 0 where all rows or none are flagged."""
    flagged, passed = tp + fp, (positives - tp) + (negatives - fp)
    spread = np.sqrt(np.maximum(1.0 * flagged * passed * positives * negatives, 0))
    return (tp * negatives - fp * positives) / np.where(spread > 0, spread, math.inf)


def _cheapest(curve: Tally, priced: Tally, objective: Objective) -> float:
    thresholds, tp, fp = priced.edge_steps
    miss, false_alarm = _whole_costs(*objective.flat_costs)
    slack = 0 if priced.is_unweighted else ROUNDING * priced.positives * miss
    step = _first_best(thresholds, tp * miss - fp * false_alarm, slack)
    if not objective.has_row_costs:
        return step
    # Rows that cost nothing are candidates still, and the lowest of equals wins.
    return _lowest(curve, lambda each: each >= step or priced.at_edge(each) == priced.at_edge(step))


def _first_best(thresholds: Floats, merit: Floats, slack: float) -> float:
    return float(thresholds[(merit >= merit.max() - slack).argmax() if slack else merit.argmax()])


def _best_with_precision(curve: Tally, floor: float) -> float:
    thresholds, tp, fp = curve.edge_steps
    precision = precisions(tp, fp)
    if precision.max() < floor:
        raise InputError(
            f"No threshold reaches a precision of {floor:g}: the best is {precision.max():.3f}. "
            "Lower the target."
        )
    step = thresholds[(precision >= floor).argmax()]
    # Negatives just below that positive leave recall as it is, and the lowest of equals wins.
    return _lowest(curve, lambda each: each >= step or curve.at_edge(each).precision >= floor)


def _lowest(curve: Tally, allowed: Callable[[float], bool]) -> float:
    """The lowest candidate that is allowed, given that every higher one is allowed too."""
    lowest = math.inf
    for scores in (curve.positive.scores, curve.negative.scores):
        row = bisect_left(scores, True, key=allowed)
        if row < scores.size:
            lowest = min(lowest, float(scores[row]))
    return lowest


def _whole_costs(miss: float, false_alarm: float) -> tuple[float, float]:
    """The two costs as whole numbers where they have such a ratio, so that ten misses at 0.1 tie with 1."""
    fractions = [Fraction(cost).limit_denominator(10**6) for cost in (miss, false_alarm)]
    if [float(each) for each in fractions] != [miss, false_alarm]:
        return miss, false_alarm
    ratio = fractions[0] / fractions[1]
    return float(ratio.numerator), float(ratio.denominator)
