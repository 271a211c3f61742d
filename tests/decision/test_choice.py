"""`auto` against known optima, against the empirical optimum, and on hostile scores."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.special import expit

from bench import choose_threshold, sweep
from bench.decision import Sweep, choose, cost_threshold, outlook, threshold_interval

pytestmark = pytest.mark.filterwarnings("error")

AWKWARD = [0.0, 1.0, 0.5, math.nextafter(0.5, 1), math.nextafter(1, 0), 5e-324, 1e-300, 1.7e308, -1.7e308]
SCORES = st.sampled_from(AWKWARD) | st.floats(0, 1) | st.floats(allow_nan=False, allow_infinity=False)
CLASS = st.lists(SCORES, min_size=1, max_size=8)


def calibrated(rows, seed=0):
    random = np.random.default_rng(seed)
    chances = expit(random.normal(-3, 2, rows))
    return random.random(rows) < chances, chances


@pytest.mark.parametrize(("method", "tolerance"), [("empirical", 0.1), ("auto", 0.03)])
def test_known_optima_of_calibrated_scores(method, tolerance):
    curve = sweep(*calibrated(1_000_000))
    for ratio in (1, 5, 20):
        chosen = choose(curve, "cost", method, miss_cost=ratio)
        assert chosen == pytest.approx(cost_threshold(ratio), rel=tolerance)
    chosen = choose(curve, "f1", method)
    assert chosen == pytest.approx(curve.at(chosen).f1 / 2, rel=tolerance)
    assert choose(curve, "youden", method) == pytest.approx(curve.positives / curve.rows, rel=tolerance)


QUANTILES = (np.arange(50_000) + 0.5) / 50_000
BELL = stats.norm.ppf(QUANTILES)
SHAPES = {
    "margins": (BELL + 2, BELL),
    "votes": (np.round(expit(2 * BELL + 1), 1), np.round(expit(2 * BELL - 3), 1)),
    "hidden positives": (np.sort(np.append(BELL[::2], BELL[::2] + 6)), BELL),
    "heavy tails": (stats.t.ppf(QUANTILES, 2) + 4, stats.t.ppf(QUANTILES, 2)),
    "sharp edges": (QUANTILES + 0.7, QUANTILES),
    "separable": (BELL + 8, BELL),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_auto_has_less_regret_than_the_empirical_optimum(shape):
    positives, negatives = SHAPES[shape]
    population = Sweep(positives[2::5], negatives)
    best = population.at(population.best()).f1
    random, regret = np.random.default_rng(1), {"auto": 0, "empirical": 0}
    size = 150 if shape == "sharp edges" else 20  # with many rows, blurring an edge costs the most
    for _ in range(30):
        curve = Sweep(np.sort(random.choice(positives, size)), np.sort(random.choice(negatives, 5 * size)))
        for method in regret:
            regret[method] += best - population.at(choose(curve, "f1", method)).f1
    assert regret["auto"] < 0.8 * regret["empirical"]


def test_auto_finds_a_sharp_edge_among_many_rows():
    random = np.random.default_rng(0)
    labels = random.random(300_000) < 0.1
    assert choose_threshold(labels, random.random(labels.size) + 0.7 * labels) == pytest.approx(1, abs=1e-3)


def test_auto_ignores_the_order_of_rows_and_the_unit_of_margins():
    labels, chances = calibrated(500)
    margins = np.log(chances)
    chosen = choose_threshold(labels, margins)
    assert choose_threshold(labels[::-1], margins[::-1]) == chosen
    assert choose_threshold(labels, 1000 * margins + 7) == pytest.approx(1000 * chosen + 7)


def test_a_budget_binds_auto_on_the_given_rows():
    curve = sweep(*calibrated(500))
    assert choose(curve, "budget", target=0.6) == curve.best("budget", target=0.6)


def test_auto_on_scores_that_leave_little_choice():
    assert choose_threshold([0, 0, 1], [0.2] * 3) == 0.2
    assert choose_threshold([0, 0, 1], [0.2] * 3, "cost", miss_cost=1) == math.inf
    assert choose_threshold([1, 1], [0.1, 0.2]) == 0.1
    above = math.nextafter(0.5, 1)
    assert choose_threshold([0] * 9 + [1] * 9, [0.5] * 9 + [above] * 9) == above


@settings(derandomize=True, deadline=None, max_examples=100)
@given(CLASS, CLASS, st.sampled_from([1, 1000]), st.sampled_from(["f1", "youden", "cost"]))
def test_any_scores_give_a_threshold_inside_its_intervals(positives, negatives, copies, objective):
    curve = Sweep(np.sort(positives), np.sort(negatives * copies))
    chosen = choose(curve, objective)
    assert curve.scores[0] <= chosen <= curve.scores[-1] or chosen == math.inf
    low, high = threshold_interval(curve, chosen, objective)
    assert low <= chosen <= high
    ahead = outlook(curve, chosen, objective)
    for estimate in (ahead.expected, ahead.gain):
        assert -math.inf < estimate.low <= estimate.value <= estimate.high < math.inf
