"""Dated rows: each period's own sweep, and a forecast from the periods' results."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bench.decision.counts import Counts
from bench.decision.curve import Sweep, matched
from bench.decision.numerics.special import student_quantile
from bench.decision.propagation import Interval
from bench.decision.rows.class_rows import ClassRows

# The forecast gives the latest period this share of the weight, and the forecast before it the rest.
_WEIGHT_OF_THE_LATEST = 0.5


@dataclass(frozen=True)
class Period:
    """One period's counts at a threshold. `rows` are its real rows, whatever their weights."""

    name: str
    counts: Counts
    rows: int
    average_precision: float


def by_period(curve: Sweep, threshold: float) -> list[Period]:
    """Each period in order, and none without times. The counts add up to those of all rows.

    >>> from bench import sweep
    >>> curve = sweep([0, 1, 0, 1], [1, 4, 2, 2], times=["2024-01-05"] * 2 + ["2024-02-09"] * 2)
    >>> [(each.name, each.counts.recall) for each in by_period(curve, 3)]
    [('2024-01-05', 1.0), ('2024-02-09', 0.0)]
    """
    periods = []
    for index, name in enumerate(curve.period_names):
        part = Sweep(*_classes_in(curve, index, index + 1), curve.origin)
        periods.append(
            Period(name, part.at(threshold), part.positive_rows + part.negative_rows, part.average_precision)
        )
    return periods


def each_period(curve: Sweep) -> list[Sweep]:
    """A sweep of each period. A given prevalence holds in every one of them."""
    return [periods_between(curve, index, index + 1) for index in range(len(curve.period_names))]


def periods_between(curve: Sweep, start: int, stop: int) -> Sweep:
    return matched(*_classes_in(curve, start, stop), curve.origin)


def clustered_by_period(curve: Sweep) -> Sweep:
    """The same rows with each period as a group, so that intervals allow for the periods' differences."""
    positive, negative = (replace(each, groups=each.periods) for each in curve.classes)
    return Sweep(positive, negative, curve.origin)


def undated(curve: Sweep) -> Sweep:
    positive, negative = (replace(each, periods=None) for each in curve.classes)
    sample = curve.origin.sample and replace(curve.origin.sample, periods=None, period_names=())
    return Sweep(positive, negative, replace(curve.origin, sample=sample))


def forecast(values: Sequence[float], chance: float = 0.975, noise: float = 0) -> Interval:
    """A prediction interval for the next of at least one value; unbounded after only one.

    Periods may scatter around a level, or the level may wander. So few periods cannot tell which, so the
    interval holds both Student's for the first case and exponential smoothing's for the second.

    `noise` is the variance that a value has from its period's few rows. Given that, the interval is for the
    next period's true value, around which its rows will scatter.
    """
    level, errors = values[0], []
    for value in values[1:]:
        errors.append(value - level)
        level += _WEIGHT_OF_THE_LATEST * errors[-1]
    if not errors:
        return Interval(level, -math.inf, math.inf)
    quantile, mean = student_quantile(len(errors), chance), float(np.mean(values))
    spread = float(np.var(values, ddof=1))
    scatter = quantile * math.sqrt(max(spread - noise, 0) + max(spread, noise) / len(values))
    smoothed = noise * _WEIGHT_OF_THE_LATEST / (2 - _WEIGHT_OF_THE_LATEST)
    wander = quantile * math.sqrt(max(float(np.mean(np.square(errors))) - noise, smoothed))
    return Interval(level, level - wander, level + wander).holding(mean - scatter, mean + scatter)


def _classes_in(curve: Sweep, start: int, stop: int) -> tuple[ClassRows, ClassRows]:
    def within(rows: ClassRows) -> ClassRows:
        assert rows.periods is not None
        return rows.take((rows.periods >= start) & (rows.periods < stop))

    return within(curve.positive), within(curve.negative)
