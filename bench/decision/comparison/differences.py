"""The difference between two models' measures of the same rows."""

import math
from dataclasses import dataclass

import numpy as np

from bench.decision.comparison.measures import Cases, Measure
from bench.decision.constants import ROUNDING, TAIL
from bench.decision.inputs import Floats
from bench.decision.numerics.special import chance_of_at_least, student_quantile

_MOST_FREEDOM = 10_000  # Student's t is the normal by then


@dataclass(frozen=True)
class Difference:
    """The first model's metric minus the second's, with a 95% interval for this pair alone.

    `p_value` is the usual large-sample one: DeLong's, for the ROC-AUC of plain rows. The interval and
    `adjusted_p_value` also allow for how few rows carry the difference, and `all_pairs` applies Holm's
    correction to the latter.
    """

    first: str
    second: str
    value: float
    low: float
    high: float
    standard_error: float
    p_value: float
    adjusted_p_value: float


def difference(cases: Cases, first: tuple[str, Measure], second: tuple[str, Measure]) -> Difference:
    """Each model is a name with its measure."""
    (name, one), (other_name, other) = first, second
    noise = ROUNDING * max(abs(one.value), abs(other.value))
    value = one.value - other.value if abs(one.value - other.value) > noise else 0.0
    squares = np.square(one.moves - other.moves)
    error = math.sqrt(float(squares.sum()) + one.unpaired + other.unpaired)
    error = error if error > noise else 0.0
    z = abs(value) / error if error else math.inf if value else 0.0
    freedom = _freedom(cases, squares / error**2) if error else _MOST_FREEDOM
    # Were every unit of the rarer class to side with one model, a sign test would give this.
    least = 2 ** (1 - cases.fewest_units)
    reach = max(student_quantile(freedom) * error, abs(value) if least > 2 * TAIL else 0)
    adjusted = min(max(_student_tails(z, freedom), least), 1.0)
    normal = math.erfc(z / math.sqrt(2))
    return Difference(name, other_name, value, value - reach, value + reach, error, normal, adjusted)


def _freedom(cases: Cases, shares: Floats) -> float:
    """The effective number of units among which the variance is shared: Student's degrees of freedom."""
    carriers = 1 / max(float(shares @ shares), 1 / _MOST_FREEDOM)
    return max(min(carriers, cases.fewest_units - 1), 1.0)


def _student_tails(z: float, freedom: float) -> float:
    """Both tails, which are an incomplete beta function, as a binomial's tail is."""
    if not 0 < z < math.inf:
        return float(z == 0)
    return chance_of_at_least(freedom / 2, freedom / 2 - 0.5, freedom / (freedom + z * z))
