"""A 95% interval for PR-AUC."""

import math
from dataclasses import dataclass, replace

import numpy as np

from bench.decision.constants import Z_95
from bench.decision.curve import Sweep
from bench.decision.inputs import Floats, Ints
from bench.decision.propagation import Interval
from bench.decision.rows.class_rows import ClassRows
from bench.decision.uncertainty.noise import Stretch, nearby_clumping, nearby_unit, row_design_effect
from bench.decision.uncertainty.periods import clustered_by_period
from bench.decision.uncertainty.support import support
from bench.errors import InputError


@dataclass(frozen=True)
class Influence:
    """How PR-AUC changes with a row's weight: by one of the `slopes` between each two of the `bounds`.

    There are only as many slopes as positives, where there may be millions of negatives.
    """

    rows: ClassRows
    slopes: Floats
    bounds: Ints

    def by_row(self) -> Floats:
        return self.slopes.repeat(np.diff(self.bounds))

    def total(self, power: int) -> float:
        """The sum over the rows of slope times weight, to that power."""
        return float(self.slopes**power @ self.rows.power_sum(power, self.bounds[:-1], self.bounds[1:]))

    def centred(self) -> "Influence":
        """For a class whose total is fixed."""
        return replace(self, slopes=self.slopes - self.total(power=1) / self.rows.total)


def average_precision_interval(curve: Sweep) -> Interval:
    """PR-AUC with its interval, from each row's influence on it and from rows that may have been missed.

    With times it allows for the periods' differences too. With too few groups or periods, it is 0 to 1.

    >>> from bench import sweep
    >>> found = average_precision_interval(sweep([0, 1, 0, 1] * 50, range(200)))
    >>> found.low < 0.5 < found.high
    True
    """
    if not (curve.positives and curve.negatives):
        raise InputError("The rows hold only one class, so they give no interval. Add rows of the other.")
    if support(curve).lacking:
        return Interval(curve.average_precision, 0.0, 1.0)
    found = _interval(curve.standard)
    if len(curve.period_names) > 1:
        over_time = _interval(clustered_by_period(curve).standard)
        found = found.holding(over_time.low, over_time.high)
    return (
        Interval(curve.average_precision, found.low, found.high).holding(curve.average_precision).within(0, 1)
    )


def influences(curve: Sweep) -> tuple[Influence, Influence]:
    """That of a standard sweep's positives, and that of its negatives."""
    _, tp, fp = (each[:-1] for each in curve.steps)
    _, positives_below, negatives_below = curve.step_rows
    gained, flagged = -np.diff(tp, append=0) / curve.positives, tp + fp
    helps, harms = ((gained * each / flagged**2).cumsum() for each in (fp, tp))
    own_precision = (tp / flagged - curve.average_precision) / curve.positives
    up = Influence(curve.positive, own_precision + helps, positives_below)
    down = Influence(curve.negative, np.append(0, -harms), np.append(0, negatives_below))
    return (up, down) if curve.origin.prevalence is None else (up.centred(), down.centred())


def _interval(curve: Sweep) -> Interval:
    value, of_classes = curve.average_precision, influences(curve)
    variance = sum(each.total(power=2) for each in of_classes)
    if curve.positive.groups is not None:
        variance *= row_design_effect(curve, [each.by_row() * each.rows.row_weights() for each in of_classes])
    # Wilson's interval, for as many trials as would give that variance.
    step = Z_95**2 * variance / (value * (1 - value)) if 0 < value < 1 else 0
    centre = (value + step / 2) / (1 + step)
    reach = math.sqrt(step * value * (1 - value) + step**2 / 4) / (1 + step)
    changes = [each - value for each in _with_a_row_more_or_less(curve)]
    down = math.hypot(value - centre + reach, *(min(each, 0) for each in changes))
    up = math.hypot(centre + reach - value, *(max(each, 0) for each in changes))
    return Interval(value, value - down, value + up)


def _with_a_row_more_or_less(curve: Sweep) -> list[float]:
    """PR-AUC had the sample held an effective row more or less at an end of the ranking.

    Influences are slopes, and miss this: a negative that stands for a hundred can halve the top's precision.
    """
    _, tp, fp = (each[:-1] for each in curve.steps)
    gained, total = -np.diff(tp, append=0), curve.positives
    top, bottom, alarm = (
        _row_beyond(curve.positive, 1),
        _row_beyond(curve.positive, 0),
        _row_beyond(curve.negative, 1),
    )
    return [
        float(gained @ (tp / (tp + fp + alarm))) / total,
        float(gained @ (tp / (tp + np.maximum(fp - alarm, 0)))) / total,
        (top + float(gained @ ((tp + top) / (tp + top + fp)))) / (total + top),
        *(
            (total * curve.average_precision + each * total / curve.rows) / (total + each)
            for each in (Z_95**2 / 2 * bottom, -min(bottom, total / 2))
        ),
    ]


def _row_beyond(rows: ClassRows, end: int) -> float:
    """What one effective row past that end of the class would weigh."""
    row = end * rows.size
    return float(nearby_unit(rows, row, row, end, power=3)) * nearby_clumping(Stretch(rows, row, row))
