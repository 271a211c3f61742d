"""A claim is a conclusion together with the comparisons that must hold for it to be true."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from bench.presentation.numbers import Bounded, plain


@dataclass(frozen=True)
class Check:
    what: str
    found: str
    required: str
    """Empty for a number that is only shown."""
    holds: bool

    def __bool__(self) -> bool:
        """So that `one and other` gives the one that fails, and does not drop it."""
        return self.holds

    def __str__(self) -> str:
        return f"{self.what}: {self.found}, must be {self.required or 'a number'}"


@dataclass(frozen=True)
class Verdict:
    study: str
    name: str
    statement: str
    files: tuple[str, ...]
    checks: tuple[Check, ...]

    @property
    def anchor(self) -> str:
        return f"{self.study}-{self.name.replace('_', '-')}"

    @property
    def holds(self) -> bool:
        return any(check.required for check in self.checks) and all(check.holds for check in self.checks)

    @property
    def failures(self) -> str:
        return "; ".join(str(check) for check in self.checks if not check.holds) or "it checks nothing"


def above(what: str, value: float, limit: float) -> Check:
    return Check(what, _shown(value), f"> {_shown(limit)}", bool(value > limit))


def below(what: str, value: float, limit: float) -> Check:
    return Check(what, _shown(value), f"< {_shown(limit)}", bool(value < limit))


def at_least(what: str, value: float, limit: float) -> Check:
    return Check(what, _shown(value), f"≥ {_shown(limit)}", bool(value >= limit))


def at_most(what: str, value: float, limit: float) -> Check:
    return Check(what, _shown(value), f"≤ {_shown(limit)}", bool(value <= limit))


def between(what: str, value: float, low: float, high: float) -> Check:
    if low > high:
        raise ValueError(f"between(what, value, low, high) got the low {low:g} above the high {high:g}")
    return Check(what, _shown(value), f"{_shown(low)} … {_shown(high)}", bool(low <= value <= high))


def includes(what: str, estimate: Bounded, value: float) -> Check:
    """The interval includes the value, as in "no gain is confirmed"."""
    return Check(
        what, _with_interval(estimate), f"∋ {_shown(value)}", bool(estimate.low <= value <= estimate.high)
    )


def shown(what: str, value: float | str | Bounded) -> Check:
    """Evidence for a number that the sentence prints but does not compare. It fails only on NaN."""
    if isinstance(value, str):
        return Check(what, value, "", True)
    found = _with_interval(value) if hasattr(value, "low") else _shown(value)  # type: ignore[arg-type]
    return Check(what, found, "", "NaN" not in found)


def equal(what: str, value: float, expected: float) -> Check:
    """Up to rounding in the arithmetic."""
    return Check(what, _shown(value), f"= {_shown(expected)}", math.isclose(value, expected, abs_tol=1e-9))


def rising(what: str, values: Iterable[float]) -> Check:
    series = list(values)
    holds = len(series) > 1 and all(left < right for left, right in pairwise(series))
    return Check(what, " → ".join(map(_shown, series)), "↗", holds)


def falling(what: str, values: Iterable[float]) -> Check:
    series = list(values)
    holds = len(series) > 1 and all(left > right for left, right in pairwise(series))
    return Check(what, " → ".join(map(_shown, series)), "↘", holds)


def _with_interval(estimate: Bounded) -> str:
    return f"{_shown(estimate.mean)} [{_shown(estimate.low)}, {_shown(estimate.high)}]"


def _shown(value: float) -> str:
    return "NaN" if math.isnan(value) else plain(round(value, 12))
