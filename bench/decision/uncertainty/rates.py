"""The rates at a fixed threshold, each with a one-sided test and the interval that goes with it.

Every rate is a rising function of how two sums of weights compare: recall of the hits and the misses, F1 of
the hits and all mistakes. For plain rows the test is the exact binomial one, and the interval is Clopper and
Pearson's. Weights and groups make each sum count as fewer, heavier rows.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any

import numpy as np

from bench.decision.constants import TAIL, Z_95
from bench.decision.curve import Sweep
from bench.decision.inputs import Floats
from bench.decision.money import total_cost
from bench.decision.numerics.special import beta_quantile, chance_of_at_least, student_quantile
from bench.decision.objective import Objective
from bench.decision.propagation import Interval
from bench.decision.uncertainty.noise import (
    Stretch,
    design_effect,
    nearby_clumping,
    nearby_unit,
    own_unit,
    stretches,
)
from bench.decision.uncertainty.periods import clustered_by_period
from bench.decision.uncertainty.support import support
from bench.errors import InputError

_TP, _FP, _FN, _TN = range(4)
_SIDES = {
    "recall": ((_TP,), (_FN,)),
    "precision": ((_TP,), (_FP,)),
    "specificity": ((_TN,), (_FP,)),
    "f1": ((_TP,), (_FP, _FN)),
    "flagged": ((_TP, _FP), (_FN, _TN)),
}
RATES = (*_SIDES, "cost")
WITHIN_A_CLASS = ("recall", "specificity")
"""The rates that do not depend on the share of positives."""


@dataclass(frozen=True)
class _Sum:
    """A sum of weights, its variance, and the weight of a further row that the sample might have held."""

    total: float
    variance: float
    unseen: float

    def rows(self, *, with_unseen: bool) -> tuple[float, float]:
        """As so many equal rows, and the weight of each."""
        extra = self.unseen if with_unseen else 0.0
        unit = (self.variance + extra**2) / (self.total + extra) if self.total + extra else 1.0
        return (self.total + extra) / unit, unit

    def scaled(self, size: float, noise: float) -> "_Sum":
        return _Sum(self.total * size, self.variance * size * noise, self.unseen * noise)


_UNKNOWN = _Sum(math.nan, math.nan, math.nan)


@dataclass(frozen=True)
class Evidence:
    """What the rows say of one rate. `freedom` is that of the groups' variance, and 0 with too few groups."""

    name: str
    part: _Sum
    rest: _Sum
    """For the cost, this is all rows."""
    freedom: float = math.inf

    @property
    def value(self) -> float:
        """NaN where it is undefined, as precision is when nothing is flagged."""
        if self.name == "cost":
            return self.part.total / self.rest.total
        return float(_share(self.name, self.part.total, self.rest.total))

    def shows(self, limit: float, *, above: bool, risk: float) -> bool:
        """Whether the true rate is beyond the limit. A yes is false at most `risk` of the time."""
        if not (self.freedom and (self.value > limit if above else self.value < limit)):
            return False
        part, rest = self._widened(risk)
        if self.name == "cost":
            cost = _cost_bound(part, above, risk) / rest.total
            return cost > limit if above else cost < limit
        share = limit / (2 - limit) if self.name == "f1" else limit
        if not above:
            part, rest, share = rest, part, 1 - share
        (hits, up), (others, down) = part.rows(with_unseen=False), rest.rows(with_unseen=True)
        return chance_of_at_least(hits, hits + others - 1, share * down / (up + share * (down - up))) <= risk

    def interval(self) -> Interval:
        value = self.value
        if math.isnan(value) or not self.freedom:
            return Interval(value, 0.0, math.inf if self.name == "cost" else 1.0)
        if self.name == "cost":
            return Interval(
                value, *(_cost_bound(self.part, low, TAIL) / self.rest.total for low in (True, False))
            )
        low, high = _least_share(self.part, self.rest), 1 - _least_share(self.rest, self.part)
        return Interval(value, *(float(_share(self.name, each, 1 - each)) for each in (low, high)))

    def times(self, factor: float) -> "Evidence":
        """As so many times the rows would give it, if their rate were the same."""
        part, rest = self.part.scaled(factor, 1), self.rest.scaled(factor, 1)
        return replace(self, part=part, rest=rest, freedom=self.freedom * factor)

    def _widened(self, risk: float) -> tuple[_Sum, _Sum]:
        """The groups' design effect allows for their number at the usual level. A smaller risk needs more."""
        if math.isinf(self.freedom) or risk >= TAIL:
            return self.part, self.rest
        far = student_quantile(self.freedom, 1 - risk) / NormalDist().inv_cdf(1 - risk)
        noise = (far * Z_95 / student_quantile(self.freedom)) ** 2
        return self.part.scaled(1, noise), self.rest.scaled(1, noise)


def rate_interval(curve: Sweep, threshold: float, name: str, costs: Objective | None = None) -> Interval:
    """A rate with its 95% interval, at a threshold that these rows did not choose.

    `name` is `recall`, `precision`, `specificity`, `f1`, `flagged` (the share of the rows) or `cost` (a row,
    with the costs of that objective). With too few groups, the interval is the rate's whole range.

    >>> from bench import sweep
    >>> found = rate_interval(sweep([1] * 50 + [0], [*range(50), 0]), 10, "recall")
    >>> [round(each, 2) for each in (found.low, found.value, found.high)]
    [0.66, 0.8, 0.9]
    """
    return joint_interval(evidence_on(curve, threshold, name, costs))


def joint_interval(views: Sequence[Evidence]) -> Interval:
    """The interval that holds that of each view of the same rows."""
    first, *others = (each.interval() for each in views)
    return first.holding(first.value, *(end for each in others for end in (each.low, each.high)))


def evidence_on(curve: Sweep, threshold: float, name: str, costs: Objective | None = None) -> list[Evidence]:
    """Of the rows as they are grouped and, given enough periods, with each period as a group too."""
    if name not in RATES:
        raise InputError(f"There is no rate {name!r}. Use one of {', '.join(RATES)}.")
    if not _can_tell(curve, name):
        return [Evidence(name, _UNKNOWN, _UNKNOWN)]
    known = support(curve)
    views = [(curve, 0 if known.lacking == "groups" else _freedom(curve))]
    if known.periods and not known.lacking:  # fewer periods than groups will do: the first view is a backstop
        views.append((by_period := clustered_by_period(curve), _freedom(by_period)))
    edge = curve.edge(threshold)
    if name == "cost":
        return [_of_cost(each, edge, costs or Objective("cost"), freedom) for each, freedom in views]
    return [_of_share(each.standard, edge, name, freedom) for each, freedom in views]


def rates_at(curve: Sweep, thresholds: Floats, name: str, costs: Objective) -> Floats:
    """A rate at each of many thresholds, and NaN where it is undefined."""
    if not _can_tell(curve, name):
        return np.full(thresholds.shape, math.nan)
    if name == "cost":
        return total_cost(curve, thresholds, costs) / curve.rows
    tp, fp = curve.counts_at(thresholds)
    return np.asarray(rate_of(name, [tp, fp, curve.positives - tp, curve.negatives - fp]))


def rate_of(name: str, cells: Sequence[Any], prices: tuple[float, float] = (1, 1)) -> Any:
    """Of tp, fp, fn and tn, which are numbers or arrays. `prices` are those of a miss and a false alarm."""
    if name == "cost":
        return (prices[0] * cells[_FN] + prices[1] * cells[_FP]) / sum(cells)
    return _share(name, *(sum(cells[cell] for cell in side) for side in _SIDES[name]))


def _can_tell(curve: Sweep, name: str) -> bool:
    return name in WITHIN_A_CLASS or not curve.origin.off_prevalence


def _share(name: str, part: Any, rest: Any) -> Any:
    part = part * (2.0 if name == "f1" else 1.0)
    return part / np.where(part + rest > 0, part + rest, math.nan)


def _of_share(curve: Sweep, edge: float, name: str, freedom: float) -> Evidence:
    cells = stretches(curve, edge)
    part, rest = ([cells[cell] for cell in side] for side in _SIDES[name])
    whole = sum(cell.weight for cell in part + rest)
    share = sum(cell.weight for cell in part) / whole if whole else 0.5
    effect = design_effect(curve, part + rest, [1 - share] * len(part) + [-share] * len(rest))
    return Evidence(name, _summed(part, effect), _summed(rest, effect), freedom)


def _of_cost(curve: Sweep, edge: float, costs: Objective, freedom: float) -> Evidence:
    priced = curve.priced(costs)
    standard = priced.standard
    cells, (miss, false_alarm) = stretches(standard, edge), costs.flat_costs
    mistakes, scale = [cells[_FN], cells[_FP]], priced.rows / (standard.rows or 1)
    prices = [miss * scale, false_alarm * scale]
    paid = _summed(mistakes, design_effect(standard, mistakes, prices), prices)
    return Evidence("cost", paid, _Sum(curve.rows, 0, 0), freedom)


def _summed(cells: Sequence[Stretch], effect: float, prices: Sequence[float] = (1, 1)) -> _Sum:
    total = variance = unseen = 0.0
    for cell, price in zip(cells, prices, strict=False):
        if cell.rows.size:
            total += price * cell.weight
            variance += price**2 * cell.weight * float(own_unit(cell.rows, cell.start, cell.stop)) * effect
            nearby = float(nearby_unit(cell.rows, cell.start, cell.stop, cell.end, power=3))
            unseen = max(unseen, price * nearby * max(effect, nearby_clumping(cell)))
    # Of a class that is absent, nothing says how much a row would weigh.
    return _Sum(total, variance, unseen or 1.0)


def _freedom(curve: Sweep) -> float:
    groups = support(curve).groups
    return math.inf if groups is None else max(groups - 1, 1)


def _cost_bound(paid: _Sum, low: bool, risk: float) -> float:
    """Fay and Feuer's gamma limit for a weighted count, by Wilson and Hilferty's cube."""
    shape, unit = paid.rows(with_unseen=not low)
    if not shape:
        return 0.0
    deviations = NormalDist().inv_cdf(risk if low else 1 - risk)
    return unit * shape * max(1 - 1 / (9 * shape) + deviations / (3 * math.sqrt(shape)), 0) ** 3


def _least_share(part: _Sum, rest: _Sum) -> float:
    """The lower end of the interval for `part` as a share of both: where `shows` turns."""
    if not part.total:
        return 0.0
    (hits, up), (others, down) = part.rows(with_unseen=False), rest.rows(with_unseen=True)
    share = beta_quantile(hits, others, TAIL)
    return share * up / (share * up + (1 - share) * down)
