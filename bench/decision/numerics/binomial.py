"""Binomial tails and Student's quantiles. Counts may be fractional, as effective counts are."""

from bisect import bisect_left

from bench.decision.constants import Z_95
from bench.decision.numerics.special import incomplete_beta, student_quantile

__all__ = ["Z_95", "chance_of_at_least", "rarely_reached", "student_quantile"]


def chance_of_at_least(successes: float, trials: float, rate: float) -> float:
    """P(X >= successes) for X ~ Binomial(trials, rate), with 0 < rate <= 1."""
    if not 0 < successes < trials + 1:
        return float(successes <= 0)
    return float(incomplete_beta(successes, trials - successes + 1, rate))


def rarely_reached(trials: int, rate: float, risk: float) -> int:
    """The least count that is reached with a chance of at most `risk`; `trials + 1` if there is none."""
    return bisect_left(range(trials + 1), True, key=lambda x: chance_of_at_least(x, trials, rate) <= risk)
