from itertools import combinations_with_replacement

import numpy as np
import pytest

from bench import sweep
from bench.decision import Objective, band_cost, review_band
from bench.errors import InputError


@pytest.mark.parametrize("seed", range(40))
def test_the_empirical_band_is_the_cheapest_of_all_pairs(seed):
    random = np.random.default_rng(seed)
    scores, weights = random.random(40).round(1 + seed % 2), random.integers(1, 2 + seed % 3, 40)
    labels, miss = random.random(40) < scores, random.integers(0, 30, 40) if seed % 4 else 12
    price, limit = [(1, None), (None, 0.2), (0.5, 0.3), (9, None), (None, 1)][seed % 5]

    def total(low, high):
        reviewed = weights @ ((scores >= low) & (scores < high))
        paid = weights @ (miss * (labels & (scores < low)) + 4 * (~labels & (scores >= high)))
        return paid + (price or 0) * reviewed if reviewed <= (limit or 1) * weights.sum() else np.inf

    least = min(total(*pair) for pair in combinations_with_replacement([*np.unique(scores), np.inf], 2))
    goal = Objective("cost", miss, 4)
    for way, direction in ((1, "high"), (-1, "low")):
        curve = sweep(labels, way * scores, sample_weight=weights, direction=direction)
        band = review_band(curve, goal, price, limit, "empirical")
        assert total(way * band.review_from, way * band.flag_from) == pytest.approx(least)
        assert band_cost(curve, band, goal, price) == pytest.approx(least)
        assert np.sum(band.split(curve)) == pytest.approx(weights.sum())


def test_calibrated_scores_give_the_band_of_the_formula():
    random = np.random.default_rng(0)
    scores = random.random(20_000)
    curve, goal = sweep(random.random(20_000) < scores, scores), Objective("cost", 20, 5)
    band = review_band(curve, goal, 1)
    assert (band.review_from, band.flag_from) == pytest.approx((1 / 20, 1 - 1 / 5), abs=0.02)
    assert sum(review_band(curve, goal, 1, 0.1).split(curve).reviewed) <= 2000
    dear = review_band(curve, goal, 4)
    assert dear.review_from == dear.flag_from == pytest.approx(0.2, abs=0.02)


@pytest.mark.parametrize(
    ("options", "message"),
    [({}, "cost of a review"), ({"review_limit": 50}, "share"), ({"review_cost": -1}, "above 0")],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        review_band(sweep([0, 1], [0, 1]), Objective("cost"), **options)
