"""Coverage, on two bell-shaped classes whose true metrics are known."""

import numpy as np
import pytest
from scipy import optimize, stats

from bench import sweep
from bench.decision import choose, outlook, threshold_interval
from bench.errors import InputError

SHARE, SHIFT = 0.1, 2.0


def samples(count, rows):
    random = np.random.default_rng(0)
    for _ in range(count):
        labels = random.random(rows) < SHARE
        yield sweep(labels, random.normal(SHIFT * labels))


def truth(metric, threshold):
    tp, fp = SHARE * stats.norm.sf(threshold - SHIFT), (1 - SHARE) * stats.norm.sf(threshold)
    return {
        "f1": 2 * tp / (tp + fp + SHARE),
        "youden": tp / SHARE - fp / (1 - SHARE),
        "cost": fp + 5 * (SHARE - tp),
        "recall": tp / SHARE,
        "precision": tp / (tp + fp),
        "budget": tp + fp,
    }[metric]


@pytest.mark.parametrize(
    ("objective", "method"), [("f1", "auto"), ("f1", "empirical"), ("youden", "auto"), ("cost", "empirical")]
)
def test_the_outlook_covers_the_truth_and_removes_most_optimism(objective, method):
    covered, errors = [], []
    for curve in samples(80, 200):
        chosen = choose(curve, objective, method)
        ahead, real = outlook(curve, chosen, objective), truth(objective, chosen)
        gain = (real - truth(objective, 0.5)) * (-1 if objective == "cost" else 1)
        covered.append(
            [ahead.expected.low <= real <= ahead.expected.high, ahead.gain.low <= gain <= ahead.gain.high]
        )
        errors.append([ahead.observed - real, ahead.expected.value - real])
    assert np.mean(covered, axis=0).min() >= 0.88
    raw, corrected = np.abs(np.mean(errors, axis=0))
    assert corrected < (raw / 2 if method == "empirical" else 0.02)


@pytest.mark.parametrize(
    ("objective", "target"),
    [("f1", None), ("youden", None), ("cost", None), ("recall", 0.8), ("precision", 0.6), ("budget", 0.1)],
)
def test_the_threshold_interval_covers_the_best_and_is_narrow(objective, target):
    grid = np.linspace(0, 3, 3001)
    if target:
        best = optimize.brentq(lambda threshold: truth(objective, threshold) - target, 0, 3)
    else:
        best = grid[np.argmax(truth(objective, grid) * (-1 if objective == "cost" else 1))]
    low, high = np.transpose(
        [
            threshold_interval(curve, curve.best(objective, target=target), objective, target=target)
            for curve in samples(150, 2000)
        ]
    )
    assert np.mean((low <= best) & (best <= high)) >= 0.9
    assert np.median(high - low) < 0.7


def test_held_out_rows_get_no_correction_and_about_wilsons_interval():
    curve = next(samples(1, 2000))
    ahead, counts = outlook(curve, 1.5, "budget", target=0.1, held_out=True), curve.at(1.5)
    wilson = stats.binomtest(counts.tp, curve.positives).proportion_ci(method="wilson")
    assert (ahead.metric, ahead.observed, ahead.expected.value) == ("recall", counts.recall, counts.recall)
    assert (ahead.expected.low, ahead.expected.high) == pytest.approx(wilson, abs=0.005)
    assert ahead.gain.value == pytest.approx(counts.recall - curve.at(0.5).recall)


def test_the_baseline_gains_nothing_on_itself():
    gain = outlook(next(samples(1, 500)), 1.0, baseline=1.0).gain
    assert gain.low < gain.value == 0 < gain.high


@pytest.mark.parametrize("interval", [outlook, threshold_interval])
def test_one_class_gives_no_interval(interval):
    with pytest.raises(InputError, match="only one class"):
        interval(sweep([0, 0], [0.1, 0.2]), 0.5)
