"""A 95% interval for PR-AUC."""

import math

import numpy as np

from bench.decision.constants import Z_95
from bench.decision.curve import Sweep
from bench.decision.inputs import Floats
from bench.decision.propagation import Interval
from bench.decision.rows.class_rows import ClassRows
from bench.decision.uncertainty.noise import Stretch, nearby_clumping, nearby_unit, row_design_effect
from bench.decision.uncertainty.periods import clustered_by_period
from bench.decision.uncertainty.support import support
from bench.errors import InputError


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


def influences(curve: Sweep) -> tuple[Floats, Floats]:
    """How PR-AUC changes with each positive's weight, and each negative's, in a standard sweep's order."""
    thresholds, tp, fp = (each[:-1] for each in curve.steps)
    gained, flagged = -np.diff(tp, append=0) / curve.positives, tp + fp
    helps, harms = (np.append(0, (gained * each / flagged**2).cumsum()) for each in (fp, tp))
    step = thresholds.searchsorted(curve.positive.scores)
    of_positives = ((tp / flagged)[step] - curve.average_precision) / curve.positives + helps[step + 1]
    passed = np.diff(curve.negative.scores.searchsorted(thresholds), prepend=0, append=curve.negative_rows)
    of_negatives = (-harms).repeat(passed)
    if curve.origin.prevalence is None:
        return of_positives, of_negatives
    up, down = (
        each - each @ rows.row_weights() / rows.total
        for each, rows in zip((of_positives, of_negatives), curve.classes, strict=True)
    )
    return up, down


def _interval(curve: Sweep) -> Interval:
    value = curve.average_precision
    moves = influences(curve)
    for each, rows in zip(moves, curve.classes, strict=True):
        each *= rows.scale if rows.weights is None else rows.row_weights()  # in place: there may be millions
    variance = float(sum(each @ each for each in moves)) * row_design_effect(curve, moves)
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
