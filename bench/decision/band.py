"""Two thresholds: pass the rows below the first, flag those from the second on, and review the rest.

A review is taken to decide its row rightly.
"""

import math
from dataclasses import dataclass
from numbers import Real
from typing import NamedTuple

import numpy as np

from bench.decision.choice import choose
from bench.decision.constants import ROUNDING
from bench.decision.curve import Sweep
from bench.decision.inputs import Floats, Ints
from bench.decision.objective import Objective, check_cost
from bench.errors import InputError


class Cases(NamedTuple):
    positives: float
    negatives: float


class BandCounts(NamedTuple):
    passed: Cases
    reviewed: Cases
    flagged: Cases


@dataclass(frozen=True)
class Band:
    """Each threshold takes the rows that reach it, as a single one does. They are equal if no review pays."""

    review_from: float
    flag_from: float

    def split(self, curve: Sweep) -> BandCounts:
        wide, sure = curve.at(self.review_from), curve.at(self.flag_from)
        reviewed = Cases(wide.tp - sure.tp, wide.fp - sure.fp)
        return BandCounts(Cases(wide.fn, wide.tn), reviewed, Cases(sure.tp, sure.fp))


def review_band(
    curve: Sweep,
    objective: Objective,
    review_cost: float | None = None,
    review_limit: float | None = None,
    method: str = "auto",
) -> Band:
    """The band of least cost, given what a review costs, the share of rows that may be reviewed, or both.

    `auto` smooths both thresholds, as it does a single one. Where the limit binds, or rows have costs of
    their own, the band is the best on these rows.

    >>> from bench import sweep
    >>> review_band(sweep([0, 0, 1, 0, 1, 1], range(6)), Objective("cost", 10, 4), 1, method="empirical")
    Band(review_from=2.0, flag_from=4.0)
    """
    if objective.name != "cost":
        raise InputError(
            "A band for review needs the objective cost, with the costs of a miss and a false alarm."
        )
    if review_cost is None and review_limit is None:
        raise InputError("A band for review needs the cost of a review, or a limit on the share reviewed.")
    if review_limit is not None and not (isinstance(review_limit, Real) and 0 < review_limit <= 1):
        raise InputError(f"The limit on reviews is {review_limit!r}. Give a share of the rows, such as 0.05.")
    price = 0.0 if review_cost is None else check_cost(review_cost, "a review")
    most = (review_limit or 1) * curve.rows * (1 + ROUNDING)
    if method != "empirical" and price and not objective.has_row_costs:
        band = _smoothed(curve, objective, price, method)
        if sum(band.split(curve).reviewed) <= most:
            return band
    return _cheapest(curve, objective, price, most)


def band_cost(curve: Sweep, band: Band, objective: Objective, review_cost: float | None = None) -> float:
    """The total of the misses, the false alarms and the reviews."""
    (miss, false_alarm), paid = objective.flat_costs, band.split(curve.priced(objective))
    reviews = (review_cost or 0) * sum(band.split(curve).reviewed)
    return miss * paid.passed.positives + false_alarm * paid.flagged.negatives + reviews


def _smoothed(curve: Sweep, objective: Objective, price: float, method: str) -> Band:
    """Each threshold is a choice between two actions, and so a cost objective of its own."""
    miss, false_alarm = objective.flat_costs
    if price * (miss + false_alarm) < miss * false_alarm:
        review_from = choose(curve, Objective("cost", miss - price, price), method)
        flag_from = choose(curve, Objective("cost", price, false_alarm - price), method)
        if curve.edge(review_from) < curve.edge(flag_from):
            return Band(review_from, flag_from)
    single = choose(curve, objective, method)
    return Band(single, single)


def _cheapest(curve: Sweep, objective: Objective, price: float, most: float) -> Band:
    priced, (miss, false_alarm) = curve.priced(objective), objective.flat_costs
    tp, fp = priced.counts_at(curve.thresholds)
    reached = np.asarray(curve.tp + curve.fp, np.float64)
    # Of equally cheap bands, the one with the fewest reviews.
    price += ROUNDING * (miss * priced.positives + false_alarm * priced.negatives) / curve.rows * 100
    opening, closing = miss * (priced.positives - tp) + price * reached, false_alarm * fp - price * reached
    stops = (-reached).searchsorted(most - reached, side="right")
    low = int(np.argmin(opening + _window_minima(closing, stops)))
    high = low + int(np.argmin(closing[low : stops[low]]))
    return Band(float(curve.thresholds[low]), float(curve.thresholds[high]))


def _window_minima(values: Floats, stops: Ints) -> Floats:
    """The least of `values[start:stop]` for each start. Two spans of a power of two cover any window."""
    starts = np.arange(values.size)
    widths, minima, least = stops - starts, np.full(values.size, math.inf), values
    for power in range(int(widths.max()).bit_length()):
        span = 1 << power
        own = starts[(widths >= span) & (widths < 2 * span)]
        minima[own] = np.minimum(least[own], least[stops[own] - span])
        least = np.minimum(least[:-span], least[span:])
    return minima
