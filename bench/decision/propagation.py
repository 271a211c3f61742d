"""From the noise of the confusion counts to the noise of a metric made of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bench.decision.constants import Z_95
from bench.decision.curve import Sweep
from bench.decision.numerics.sampling import Statistic, slopes_of, with_count
from bench.decision.uncertainty.noise import Stretch, design_effect, nearby_clumping, nearby_unit, own_unit


@dataclass(frozen=True)
class Interval:
    """A value with its 95% interval."""

    value: float
    low: float
    high: float

    def within(self, low: float, high: float) -> "Interval":
        """Cut to the range that the quantity can take."""
        return Interval(*(min(max(each, low), high) for each in (self.value, self.low, self.high)))

    def holding(self, *values: float) -> "Interval":
        """Widened, if need be, to hold those values."""
        return Interval(self.value, min(self.low, *values), max(self.high, *values))


def propagate(
    curve: Sweep, statistic: Statistic, parts: Sequence[Stretch], counts: Sequence[float]
) -> Interval:
    """Moves each count to its own Poisson limits, and adds the effects in squares, each direction apart.

    The upper limit allows for rows that the sample missed, at the weight of their neighbours. So no false
    alarm among negatives that each stand for a hundred still leaves room for several hundred.
    `statistic` takes the weights of the `parts`.
    """
    statistic = _at_the_prevalence(curve, statistic)
    value, effect = statistic(counts), _effect(curve, statistic, parts)
    down = up = 0.0
    for index, (part, count) in enumerate(zip(parts, counts, strict=True)):
        if not part.rows.size:
            continue
        nearby = float(nearby_unit(part.rows, part.start, part.stop, part.end, power=3))
        unit = (_unit(part) or nearby) * effect
        unseen = nearby * nearby_clumping(part)
        limits = (
            max(count + Z_95**2 * unit / 2 - Z_95 * math.sqrt(count * unit + Z_95**2 * unit**2 / 4), 0.0),
            count + Z_95**2 * unseen / 2 + Z_95 * math.sqrt(count * unit + Z_95**2 * unseen**2 / 4),
        )
        moves = [statistic(with_count(counts, index, limit)) - value for limit in limits]
        down, up = math.hypot(down, min(*moves, 0.0)), math.hypot(up, max(*moves, 0.0))
    return Interval(value, value - down, value + up)


def variance(curve: Sweep, statistic: Statistic, parts: Sequence[Stretch]) -> float:
    """The statistic's variance by the delta method, were the rows independent."""
    counts = [part.weight for part in parts]
    slopes = slopes_of(_at_the_prevalence(curve, statistic), counts)
    return sum(slope**2 * part.weight * _unit(part) for slope, part in zip(slopes, parts, strict=True))


def _at_the_prevalence(curve: Sweep, statistic: Statistic) -> Statistic:
    """A given prevalence fixes each class's total, so only the shares within a class can vary."""
    if curve.origin.prevalence is None or curve.origin.unpriced:
        return statistic

    def fixed(counts: Sequence[float]) -> float:
        factors = curve.positives / sum(counts[::2]), curve.negatives / sum(counts[1::2])
        return statistic([count * factors[index % 2] for index, count in enumerate(counts)])

    return fixed


def _effect(curve: Sweep, statistic: Statistic, parts: Sequence[Stretch]) -> float:
    if curve.positive.groups is None:
        return 1
    return design_effect(curve, parts, slopes_of(statistic, [part.weight for part in parts]))


def _unit(part: Stretch) -> float:
    return part.rows.scale if part.rows.weights is None else float(own_unit(part.rows, part.start, part.stop))
