"""The special functions of the intervals, in NumPy alone: the check page's Python has no SciPy."""

import math
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Floats = NDArray[np.float64]

# The trapezoid rule after substituting exp(s - exp(-s)), for integrands that decay on (0, inf).
_STEP = 0.15
_GRID = np.arange(-3.45, 4.7, _STEP)
_NODES = np.exp(_GRID - np.exp(-_GRID))
_WEIGHTS = _STEP * _NODES * (1 + np.exp(-_GRID))
_BLOCK = 1024  # values integrated at once, so that they stay in the processor's cache
_STIRLING = (1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188)
_LIFT = np.arange(12.0)  # from 12 up, those terms give every digit
_MOST_FREEDOM = 1e15
_LEAST_LOG_ODDS, _LONGEST_STEP = -60, 3


def incomplete_beta(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> _Floats:
    """The regularised incomplete beta function, for positive `a` and `b` of any size, and 0 <= x <= 1.

    The arguments broadcast. A small value keeps its relative accuracy, of about 1e-10.

    >>> incomplete_beta(2, 1, [0.0, 0.5, 1.0]).round(12).tolist()
    [0.0, 0.25, 1.0]
    """
    arrays = np.broadcast_arrays(*(np.asarray(each, dtype=np.float64) for each in (a, b, x)))
    a, b, x = (each.ravel() for each in arrays)
    values = np.empty(x.size)
    for start in range(0, x.size, _BLOCK):
        part = slice(start, start + _BLOCK)
        values[part] = _tail_and_kernel(a[part], b[part], x[part], 1 - x[part])[0]
    return values.reshape(arrays[0].shape)


def chance_of_at_least(successes: float, trials: float, rate: float) -> float:
    """P(X >= successes) for X ~ Binomial(trials, rate), with 0 < rate <= 1. Counts may be fractional."""
    if not 0 < successes < trials + 1:
        return float(successes <= 0)
    return float(incomplete_beta(successes, trials - successes + 1, rate))


def beta_quantile(a: float, b: float, chance: float) -> float:
    """The value that a beta variable stays below with that chance, of at most a half."""
    # Newton's method on the log odds, where the tail's logarithm is concave.
    odds, step = math.log(a / b) + NormalDist().inv_cdf(chance) * min(math.sqrt(1 / a + 1 / b), 1), math.inf
    while abs(step) > 1e-5 and odds > _LEAST_LOG_ODDS:
        shares = 1 / (1 + np.exp([-odds, odds]))
        below, kernel = _tail_and_kernel(*np.array([a, b, *shares])[:, None])
        step = math.log(below[0] / chance) * float(below[0] / kernel[0])
        odds -= min(max(step, -_LONGEST_STEP), _LONGEST_STEP)
    return 1 / (1 + math.exp(-odds))


@lru_cache(maxsize=1024)
def student_quantile(freedom: float, chance: float = 0.975) -> float:
    """The value that Student's t stays below with that chance; infinite without any degree of freedom."""
    if not freedom > 0:
        return math.inf
    if chance in (0, 1):
        return math.inf if chance else -math.inf
    freedom, tails = min(freedom, _MOST_FREEDOM), 2 * min(chance, 1 - chance)
    reach = -NormalDist().inv_cdf(tails / 2)
    # Newton's method on logarithmic axes, where the tails are concave and nearly straight.
    step = math.inf
    while reach and abs(step) > 1e-7:
        shares = np.array([freedom, reach**2]) / (freedom + reach**2)
        beyond, kernel = _tail_and_kernel(*np.array([freedom / 2, 0.5, *shares])[:, None])
        step = math.log(beyond[0] / tails) * float(beyond[0] / kernel[0]) / 2
        reach *= math.exp(step)
    return math.copysign(reach, chance - 0.5)


def _tail_and_kernel(a: _Floats, b: _Floats, x: _Floats, y: _Floats) -> tuple[_Floats, _Floats]:
    """The incomplete beta function, and x^a y^b / B(a, b). `y` is 1 - x, with digits of its own.

    It integrates the density away from its peak, at a cost that does not grow with `a` and `b` as a
    continued fraction's does.
    """
    is_upper = x * (b + 1) > y * (a + 1)
    a, b, x, y = np.where(is_upper, [b, a, y, x], [a, b, x, y])
    with np.errstate(divide="ignore", invalid="ignore", under="ignore"):
        kernel, odds = _kernel(a, b, x, y), x / y
        # Over v = log(x / t), and for a + 1, whose density falls quickly however small `a` is.
        scale = 1 / (np.abs(a + 1 - (b - 1) * odds) + np.sqrt(np.abs(b - 1) * odds / y))
        v = scale[:, None] * _NODES
        logs = (b - 1)[:, None] * np.log1p(-odds[:, None] * np.expm1(-v)) - (a + 1)[:, None] * v
        tail = kernel / a * (1 + (a + b) * odds * scale * (np.exp(logs) * _WEIGHTS).sum(axis=1))
    return np.where(is_upper, 1 - tail, tail), kernel


def _kernel(a: _Floats, b: _Floats, x: _Floats, y: _Floats) -> _Floats:
    """x^a y^b / B(a, b), measured from its peak, since logarithms of large factorials would cancel."""
    gap, total = a * y - b * x, a + b
    counts, shares, moves = np.array([[a, b], [x, y], [-gap / a, gap / b]])
    fall = (counts * np.where(moves > -0.5, np.log1p(moves), np.log(shares * total / counts))).sum(axis=0)
    errors = _stirling_error(np.array([total, a, b]))
    kernel: _Floats = np.exp(fall + errors[0] - errors[1] - errors[2]) * np.sqrt(a * b / (math.tau * total))
    return kernel


def _stirling_error(z: _Floats) -> _Floats:
    """log Γ(z), less Stirling's approximation to it."""
    steps, lifted = z[..., None] + _LIFT, z + _LIFT.size
    series = sum(term / lifted ** (2 * place + 1) for place, term in enumerate(_STIRLING))
    errors: _Floats = series + ((steps + 0.5) * np.log1p(1 / steps) - 1).sum(axis=-1)
    return errors
