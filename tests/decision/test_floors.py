import numpy as np
import pytest
from scipy import stats

from bench import choose_threshold, decision, sweep
from bench.decision import Floor, InputWarning, Objective, Sweep, promise, safe_threshold
from bench.decision.numerics.special import chance_of_at_least
from bench.errors import InputError


@pytest.mark.parametrize("trials", [0, 1, 14, 300, 10**7])
@pytest.mark.parametrize("rate", [0.001, 0.5, 0.8, 1])
def test_binomial_tails_equal_scipy(trials, rate):
    for count in {0, 1, trials, trials + 1, *stats.binom.ppf([1e-6, 0.5, 0.999], trials, rate).astype(int)}:
        expected = stats.binom.sf(count - 1, trials, rate)
        assert chance_of_at_least(count, trials, rate) == pytest.approx(expected, rel=1e-6, abs=1e-15)


@pytest.mark.parametrize("positives", [14, 50, 1000])
def test_the_recall_floor_is_the_highest_positive_that_keeps_the_promise(positives):
    curve = Sweep(np.arange(1.0, positives + 1), np.zeros(5))
    rank = safe_threshold(curve, "recall", 0.8).threshold
    # The share of the population below the k-th lowest of n draws is Beta(k, n + 1 - k).
    holds, next_holds = (stats.beta.cdf(0.2, k, positives + 1 - k) for k in (rank, rank + 1))
    assert holds >= 0.95 > next_holds


@pytest.mark.parametrize("objective", ["recall", "precision"])
def test_positives_needed_is_where_perfect_scores_first_give_a_promise(objective):
    def floor(positives, target=0.9):
        return safe_threshold(Sweep(np.arange(1.0, positives + 1), np.zeros(99)), objective, target)

    assert floor(28) == Floor(None, 0.95, 29)
    assert floor(29) == Floor(1.0, 0.95, 29)
    assert floor(500, target=1) == Floor(None, 0.95, None)


@pytest.mark.parametrize("digits", [1, 15])
def test_the_precision_floor_holds_and_is_of_use(digits):
    random, kept = np.random.default_rng(0), []
    for _ in range(100):
        scores = random.random(400)  # calibrated and uniform, so the precision above t is (1 + t) / 2
        curve = sweep(random.random(400) < scores, np.floor(scores * 10**digits) / 10**digits)
        kept.append(safe_threshold(curve, "precision", 0.7).threshold or np.inf)
    assert np.mean(np.array(kept) >= 0.4) >= 0.93
    assert np.median(kept) <= 0.6


def test_precision_just_under_the_floor_is_rarely_promised():
    random = np.random.default_rng(0)
    curves = [sweep(random.random(300) < 0.49, random.random(300)) for _ in range(150)]
    assert np.mean([safe_threshold(each, "precision", 0.5).threshold is not None for each in curves]) <= 0.07


@pytest.mark.parametrize(
    ("objective", "target", "confidence", "message"),
    [("f1", 0.8, 0.95, "no floor"), ("recall", 0, 0.95, "above 0"), ("recall", 0.8, 95, "such as 0.95")],
)
def test_bad_options_are_refused(objective, target, confidence, message):
    with pytest.raises(InputError, match=message):
        safe_threshold(sweep([0, 1], [0, 1]), objective, target, confidence=confidence)


@pytest.mark.parametrize(("objective", "target"), [("recall", 0.8), ("specificity", 0.9), ("precision", 0.5)])
def test_by_default_a_floor_holds_on_new_rows_and_is_not_far_off(objective, target):
    random = np.random.default_rng(0)
    chosen = [
        choose_threshold(labels, random.normal(2 * labels), objective, target=target)
        for labels in random.random((200, 1000)) < 0.15
    ]
    recall, alarms = stats.norm.sf(chosen, 2), stats.norm.sf(chosen)
    true = {"recall": recall, "specificity": 1 - alarms, "precision": 3 * recall / (3 * recall + 17 * alarms)}
    assert np.mean(true[objective] < target) <= 0.05 + 2 * (0.05 * 0.95 / 200) ** 0.5
    assert np.quantile(true[objective], 0.15) < target + 0.035


def test_too_few_rows_give_the_likeliest_threshold_and_the_floor_that_they_can_promise():
    labels, scores = [0, 0, *[1] * 10], range(12)
    with pytest.warns(InputWarning, match=r"can promise 0\.74\. Even perfect scores need 14 positives"):
        assert choose_threshold(labels, scores, "recall", target=0.8) == 2
    assert choose_threshold(labels, scores, "recall", target=0.74, confidence=0.95) == 2
    assert choose_threshold([0, 1, 1, 0, *[1] * 8], scores, "recall", "empirical", target=0.8) == 4
    with pytest.raises(InputError, match="cannot promise"):
        choose_threshold(labels, scores, "recall", target=0.8, confidence=0.95)


def test_a_precision_out_of_reach_is_no_promise_and_no_error():
    random = np.random.default_rng(0)
    scores, goal = random.random(2000), Objective("precision", target=0.9)
    curve = sweep((random.random(2000) < 0.2) & (scores < 0.999), scores)
    found = promise(curve, goal)
    assert decision.outlook(curve, found.threshold, goal).expected.value < 0.1
    assert decision.threshold_interval(curve, found.threshold, goal)[0] <= found.threshold
    assert (found.kept, found.lacking) == (False, "rows")
    assert 0.1 < found.floor < 0.25
    assert np.isfinite(found.threshold)


@pytest.mark.parametrize(("column", "lacking"), [("groups", "groups"), ("times", "periods")])
def test_three_groups_or_periods_give_no_promise_and_no_interval(column, lacking):
    random, labels = np.random.default_rng(0), np.arange(900) < 300
    curve = sweep(labels, random.normal(2 * labels), **{column: np.arange(900) % 3})
    found = promise(curve, Objective("recall", target=0.8))
    assert (found.kept, found.floor, found.lacking) == (False, None, lacking)
    for interval in (decision.outlook(curve, 1).expected, decision.average_precision_interval(curve)):
        assert (interval.low, interval.high) == (0, 1)
    assert decision.threshold_interval(curve, 1) == (-np.inf, np.inf)


def test_a_few_positives_in_groups_of_their_own_are_just_few_rows():
    labels = np.arange(400) < 8
    curve = sweep(labels, np.arange(400), groups=np.arange(400) % 100)
    assert promise(curve, Objective("recall", target=0.6)).kept


@pytest.mark.parametrize("objective", ["recall", "precision", "specificity"])
@pytest.mark.parametrize("label", [0, 1])
def test_grouped_rows_of_one_class_get_an_answer(objective, label):
    curve = sweep([label] * 90, range(90), groups=np.arange(90) // 2)
    assert not np.isnan(promise(curve, Objective(objective, target=0.8)).threshold)


def test_a_floor_holds_in_the_next_period_under_drift():
    random, broken = np.random.default_rng(0), []
    labels, times = np.arange(960) < 480, np.arange(960) % 12
    for _ in range(60):
        levels = 2 + np.cumsum(random.normal(0, 0.15, 13))
        curve = sweep(labels, random.normal(levels[times] * labels), times=times)
        broken.append(stats.norm.sf(safe_threshold(curve, "recall", 0.8).threshold, levels[-1]) < 0.8)
    assert np.mean(broken) <= 0.1


def test_a_floor_holds_in_the_next_period_under_a_steady_decline():
    random, broken = np.random.default_rng(0), []
    labels, times, levels = np.arange(240) < 120, np.arange(240) % 6, np.linspace(2, 1, 7)
    for _ in range(100):
        curve = sweep(labels, random.normal(levels[times] * labels), times=times)
        threshold = safe_threshold(curve, "recall", 0.8).threshold
        broken.append(threshold is not None and stats.norm.sf(threshold, levels[-1]) < 0.8)
    assert np.mean(broken) <= 0.08
