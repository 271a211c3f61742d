"""How a report writes its numbers."""

import math

from bench.decision import Interval, Sweep
from bench.decision.rows.labels import number_text
from bench.messages import Message, Text


def brief(number: float, digits: int = 3) -> str:
    return number_text(float(f"{number:.{digits}g}"))


def figure(value: float) -> str:
    return f"{value:z.3f}"


def share(value: float) -> str:
    """A rate that may be tiny."""
    return figure(value) if value >= 0.01 or not value else brief(value, 2)


def percent(value: float) -> str:
    """Only all is 100%, and only none is 0%."""
    digits = next((n for n in range(6) if 0 < round(100 * value, n) < 100), 0)
    return f"{100 * value:.{digits}f}%"


def amount(value: float) -> str:
    """A count, a sum of weights or money."""
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    return f"{value:z,.0f}" if 1000 <= abs(value) < 1e21 else brief(value, 4)


def measured(metric: str, value: float) -> str:
    """A cost has any size, where the other metrics lie between -1 and 1."""
    if metric != "cost" or not value or 0.01 <= abs(value) < 1000:
        return figure(value)
    return amount(value) if abs(value) > 1 else brief(value)


def with_ends(metric: str, estimate: Interval) -> dict[str, str]:
    return {name: measured(metric, getattr(estimate, name)) for name in ("value", "low", "high")}


def as_loss(gain: Interval) -> Interval:
    return Interval(-gain.value, -gain.high, -gain.low)


def spelled(threshold: float, *curves: Sweep) -> Text:
    """The threshold in as few digits as give the same counts on all those rows."""
    if math.isinf(threshold):
        return Message("nothing")
    exponent = int(f"{threshold:.16e}".partition("e")[2])
    for digits in range(3, 17):
        half_a_digit = curves[0].turn(float(f"5e{exponent - digits}"))
        # The nearest, then the next that flags more, and then the next that flags less.
        for text in (brief(threshold + step, digits) for step in (0, -half_a_digit, half_a_digit)):
            if all(curve.at(float(text)) == curve.at(threshold) for curve in curves):
                return text
    return number_text(threshold)
