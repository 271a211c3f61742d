"""The one formatter. Every number on a page passes through here."""

import math
from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple, Protocol

_MINUS = "−"


class Marks(NamedTuple):
    decimal: str = "."
    group: str = ","


MARKS = ContextVar("MARKS", default=Marks())  # noqa: B039  (a tuple)
"""Those of the page that is being written: a German reads 2,969 as less than three."""


class Number(str):
    """Formatted text that remembers its values, so that a table's download keeps them."""

    values: dict[str, float]

    def __new__(cls, text: str, **values: float) -> "Number":
        number = super().__new__(cls, text)
        number.values = {name: float(value) for name, value in values.items()}
        return number


class Bounded(Protocol):
    @property
    def mean(self) -> float: ...
    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...


def num(value: float, digits: int | None = None) -> Number:
    """0.752"""
    digits = _usual_digits(value) if digits is None else digits
    return Number(_written(value, f"z,.{digits}f"), value=value)


def signed(value: float, digits: int | None = None) -> Number:
    """+0.019. A value that rounds to zero keeps its sign, which says on which side a bound lies."""
    digits = _usual_digits(value) if digits is None else digits
    return Number(_written(value, f"+,.{digits}f") if value else num(0, digits), value=value)


def count(value: float) -> Number:
    """6,000"""
    return num(value, 0)


def pct(value: float, digits: int | None = None) -> Number:
    """A fraction as 49.2%.

    Without `digits`, a level such as 0.125 is written exactly, anything under 1% to two significant digits,
    and the rest whole. What falls short of 100% takes the digits that show it.
    """
    percent = round(value * 100, 9)
    if digits is None and 0 < abs(percent) < 1:
        return Number(f"{plain(float(f'{percent:.2g}'))}%", value=value)
    if digits is None:
        digits = 1 if round(percent, 1) == percent and percent % 1 else 0
        while percent < round(percent, digits) == 100:
            digits += 1
    return Number(_written(percent, f"z,.{digits}f") + "%", value=value)


def plain(value: float) -> Number:
    """As many digits as it needs, up to five: for levels, and for evidence."""
    digits = max(0, 4 - math.floor(math.log10(abs(value)))) if value and math.isfinite(value) else 0
    text = num(value, digits)
    return Number(text.rstrip("0").rstrip(MARKS.get().decimal) if digits else text, value=value)


def round_threshold(value: float, spread: float) -> Number:
    """Two digits of the finest thing that matters: how far it moves, or how near it is to 0 or 1."""
    finest = min(gap for gap in (value, 1 - value, spread, 0.5) if gap > 0)
    return num(value, 1 - math.floor(math.log10(finest)))


def bounds(low: float, high: float, digits: int = 3, form: Callable[..., Number] = num) -> Number:
    """[0.397, 0.926]"""
    between = ";" if MARKS.get().decimal == "," else ","
    return Number(f"[{form(low, digits)}{between}\u00a0{form(high, digits)}]", low=low, high=high)


def interval(estimate: Bounded, digits: int | None = None, form: Callable[..., Number] = signed) -> Number:
    """+0.019 [+0.011, +0.027]"""
    digits = _usual_digits(estimate) if digits is None else digits
    text = f"{form(estimate.mean, digits)} {bounds(estimate.low, estimate.high, digits, form)}"
    return Number(text, value=estimate.mean, low=estimate.low, high=estimate.high)


def out_of(part: float, whole: float) -> Number:
    """18/20"""
    return Number(f"{count(part)}/{count(whole)}", value=part, of=whole)


def noted(number: Number, note: str) -> Number:
    """0.000 (undefined 20/20)"""
    return Number(f"{number} ({note})", **number.values)


def metric(name: str, value: float) -> Number:
    """Three decimals, and four for accuracy, whose differences are small."""
    return num(value, 4 if name == "accuracy" else 3)


def marked(written: str) -> str:
    """A number as Python writes it, with the page's marks and a true minus."""
    decimal, group = MARKS.get()
    return written.translate({ord("."): decimal, ord(","): group, ord("-"): _MINUS})


def _usual_digits(value: object) -> int:
    """Three decimals, unless the value asks for more."""
    return int(getattr(value, "decimals", 3))


def _written(value: float, specification: str) -> str:
    if math.isnan(value):
        raise ValueError("a number on the page is NaN: its selection is empty or undefined")
    return marked(format(value, specification).replace("inf", "∞"))
