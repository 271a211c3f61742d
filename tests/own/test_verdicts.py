import numpy as np
import pytest
from scipy.stats import rankdata

from bench.own.findings.verdicts import best_by_luck

SPLITS, NEGATIVES = 10, 300


def mean_area(generator, positives, features, shift):
    """Of a rule that looks along the line between the classes' means, over splits of one file."""
    rare = generator.normal(size=(positives, features)) + shift / np.sqrt(features)
    common = generator.normal(size=(NEGATIVES, features))
    areas = []
    for _ in range(SPLITS):
        ones, zeros = generator.permutation(rare), generator.permutation(common)
        one, zero = positives // 5, NEGATIVES // 5
        line = ones[2 * one :].mean(axis=0) - zeros[2 * zero :].mean(axis=0)
        ranks = rankdata(np.concatenate([ones[:one], zeros[:zero]]) @ line)
        areas.append((ranks[:one].mean() - (one + 1) / 2) / zero)
    return np.mean(areas)


@pytest.mark.parametrize(("positives", "features"), [(20, 2), (60, 10)])
def test_noise_rarely_passes_for_skill_and_a_real_signal_mostly_does(positives, features):
    generator = np.random.default_rng(0)
    luck = best_by_luck([positives, NEGATIVES], 0.2, SPLITS, setups=1)

    def passes(shift, files):
        return np.mean([mean_area(generator, positives, features, shift) > luck for _ in range(files)])

    assert passes(0, 200) <= 0.05
    assert passes(1.5, 30) >= 0.8
