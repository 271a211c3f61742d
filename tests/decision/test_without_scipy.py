"""What the check page's Python has in place of SciPy, against SciPy."""

import math

import numpy as np
import pytest
from scipy import optimize, special

from bench.decision.numerics.solvers import best_assignment, rising_means
from bench.decision.numerics.special import beta_quantile, incomplete_beta, student_quantile


@pytest.mark.parametrize("powers", [(-3, 1), (-1, 3), (2, 9), (-3, 9)])
def test_incomplete_beta_equals_scipy_at_the_peak_and_in_the_tails(powers):
    rng = np.random.default_rng(0)
    a, b = 10 ** rng.uniform(*powers, (2, 6000))
    spread = np.sqrt(1 / a + 1 / b)
    x = special.expit(np.log(a / b) + np.minimum(spread, 5) * rng.normal(0, rng.choice([0.3, 1, 6], a.size)))
    assert incomplete_beta(a, b, x) == pytest.approx(special.betainc(a, b, x), rel=1e-9, abs=1e-250)


def test_incomplete_beta_broadcasts_and_is_exact_at_the_ends():
    assert incomplete_beta([[0.5], [1], [1e7]], 1, [0, 1]).tolist() == [[0, 1]] * 3
    assert incomplete_beta([], 1, 0.5).shape == (0,)
    assert incomplete_beta(3, 4, 0.5).shape == ()


@pytest.mark.parametrize("freedom", [0.2, 1, 1.5, 2, 7.3, 40, 1e3, 1e6, 1e10, math.inf])
def test_student_quantiles_equal_scipy(freedom):
    chances = [1e-6, 0.025, 0.4, 0.5, 0.501, 0.8, 0.95, 0.975, 1 - 1e-9, 1]
    found = [student_quantile(freedom, chance) for chance in chances]
    assert found == pytest.approx(special.stdtrit(freedom, chances), rel=1e-9)


@pytest.mark.parametrize("size", [1, 2, 9, 3000])
def test_rising_means_equal_scipy(size):
    rng = np.random.default_rng(size)
    weights, ramp = rng.uniform(0.1, 5, size), np.linspace(0, 1, size)
    for values in (rng.random(size), 1.0 * (rng.random(size) < ramp), ramp, -ramp, np.r_[ramp[1:], -size]):
        expected = optimize.isotonic_regression(values, weights=weights).x
        assert rising_means(values * weights, weights) == pytest.approx(expected)


@pytest.mark.parametrize("size", [1, 2, 3, 8, 60])
def test_assignments_gain_as_much_as_scipys(size):
    rng = np.random.default_rng(size)
    for gains in (*rng.normal(size=(5, size, size)), *rng.integers(0, 3, (5, size, size)).astype(float)):
        columns = best_assignment(gains)
        assert sorted(columns) == list(range(size))
        best = gains[optimize.linear_sum_assignment(gains, maximize=True)].sum()
        assert gains[range(size), columns].sum() == pytest.approx(best)


@pytest.mark.parametrize("a", [0.03, 1, 7.5, 1e3, 1e7])
@pytest.mark.parametrize("b", [0.03, 1, 7.5, 1e3, 1e7])
def test_beta_quantiles_equal_scipy(a, b):
    assert beta_quantile(a, b, 0.025) == pytest.approx(special.betaincinv(a, b, 0.025), rel=1e-8, abs=1e-20)
