"""The smoothed chances against known curves."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit, logit

from bench import sweep
from bench.decision.smoothing.bins import bin_rows
from bench.decision.smoothing.chances import smooth_chances

pytestmark = pytest.mark.filterwarnings("error")

STATED = {
    "calibrated": lambda chances: chances,
    "overconfident": lambda chances: expit(2 * logit(chances)),
    "inflated by class weights": lambda chances: expit(logit(chances) + 3),
    "margins": logit,
}


def binned(stated, rows):
    """Bins of the stated scores, and their true chances."""
    random = np.random.default_rng(0)
    chances = np.sort(expit(random.normal(-3, 1.5, rows)))
    curve = sweep(random.random(rows) < chances, stated(chances))
    bins = bin_rows(curve, curve.best())
    return bins, np.interp(bins.median, stated(chances), chances)


@pytest.mark.parametrize("kind", STATED)
def test_the_true_chances_are_recovered(kind):
    bins, truth = binned(STATED[kind], 50_000)
    assert smooth_chances(bins) == pytest.approx(truth, abs=0.05)


@pytest.mark.parametrize("scale", [1e-6, 0.3, 7.5])
def test_counts_may_be_fractional(scale):
    bins, truth = binned(logit, 20_000)
    chances = smooth_chances(replace(bins, positives=scale * bins.positives, rows=scale * bins.rows))
    assert ((chances > 0) & (chances < 1)).all()
    if scale > 0.1:
        assert chances @ bins.rows == pytest.approx(truth @ bins.rows, rel=0.05)
