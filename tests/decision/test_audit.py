import math

import numpy as np
import pytest
from scipy import stats

from bench import sweep
from bench.decision import Objective, rate_interval
from bench.decision.audit import Requirement, judge
from bench.errors import InputError

AT_80 = 2 - stats.norm.ppf(0.8)
"""The threshold at which positives around 2 have a recall of 0.8."""


def draw(random, positives=200, negatives=800, gap=2.0, shift=0.0):
    labels = np.arange(positives + negatives) < positives
    return labels, random.normal(gap * labels + shift)


def sampled(random, kind, recall, positives=200):
    """Rows whose true recall at the threshold 0 is `recall`."""
    labels = np.arange(positives + 40) < positives
    noise, options = random.normal(size=labels.size), {}
    if kind == "weights":
        options["sample_weight"] = random.lognormal(0, 1, labels.size)
    if kind == "groups":
        groups = options["groups"] = random.integers(0, positives // 4, labels.size)
        noise = (noise + random.normal(size=positives)[groups]) / math.sqrt(2)
    return sweep(labels, noise + stats.norm.ppf(recall), **options)


@pytest.mark.parametrize(
    ("name", "part", "rest"),
    [
        ("recall", 30, 10),
        ("precision", 30, 20),
        ("specificity", 140, 20),
        ("flagged", 50, 150),
        ("f1", 30, 30),
    ],
)
def test_plain_rows_get_clopper_and_pearsons_interval(name, part, rest):
    curve = sweep([1] * 40 + [0] * 160, [1] * 30 + [0] * 10 + [1] * 20 + [0] * 140)
    expected = np.array([part / (part + rest), *stats.binomtest(part, part + rest).proportion_ci()])
    expected = 2 * expected / (1 + expected) if name == "f1" else expected
    found = rate_interval(curve, 1, name)
    assert (found.value, found.low, found.high) == pytest.approx(expected, abs=1e-6)


def test_the_cost_of_one_kind_of_mistake_gets_poissons_interval():
    curve = sweep([1] * 40 + [0] * 960, [1] * 25 + [0] * 975)
    found = rate_interval(curve, 1, "cost", Objective("cost", 10, 1))
    expected = np.array([15, stats.gamma.ppf(0.025, 15), stats.gamma.ppf(0.975, 16)]) / 100
    assert (found.value, found.low, found.high) == pytest.approx(expected, rel=2e-3)


@pytest.mark.parametrize("name", ["recall", "precision", "f1", "flagged", "cost"])
def test_scaling_the_weights_or_turning_the_scores_changes_no_interval(name):
    random = np.random.default_rng(0)
    (labels, scores), weights = draw(random), random.uniform(1, 5, 1000)
    plain = rate_interval(sweep(labels, scores, sample_weight=weights), 1, name)
    other = rate_interval(sweep(labels, -scores, sample_weight=70 * weights, direction="low"), -1, name)
    assert vars(other) == pytest.approx(vars(plain))


@pytest.mark.parametrize("kind", ["plain", "weights", "groups"])
def test_a_requirement_on_its_limit_is_rarely_called_met_or_broken(kind):
    random = np.random.default_rng(0)
    found = [rate_interval(sampled(random, kind, 0.8), 0, "recall") for _ in range(200)]
    assert np.mean([each.low > 0.8 for each in found]) <= 0.05
    assert np.mean([each.high < 0.8 for each in found]) <= 0.05


def test_a_recall_of_70_against_80_with_200_positives_is_called_broken():
    def verdict(found):
        return judge(sweep([1] * 200 + [0], [1] * found + [0] * (201 - found)), 1, ["recall>=0.8"]).verdict

    most = max(found for found in range(140, 160) if verdict(found) == "broken")
    assert stats.binom.cdf(most, 200, 0.7) >= 0.85
    assert stats.binom.cdf(most, 200, 0.8) <= 0.05


@pytest.mark.parametrize("column", ["sample_weight", "groups", "times"])
def test_weights_groups_and_dates_leave_the_audit_its_power(column):
    random, labels = np.random.default_rng(0), np.arange(400) < 200
    given = {column: random.uniform(0.5, 2, 400) if column == "sample_weight" else np.arange(400) % 30}
    curve = sweep(labels, np.arange(400) < 145, **given)
    assert judge(curve, 1, ["recall>=0.8"]).verdict == "broken"


def test_twenty_segments_share_the_risk():
    def verdict(found):
        scores = [1] * found + [0] * (50 - found) + ([1] * 40 + [0] * 10) * 19
        return judge(sweep([1] * 1000, scores), 1, ["recall>=0.8"], by=np.arange(1000) // 50).verdict

    most = max(found for found in range(28, 36) if verdict(found) == "broken")
    assert 20 * stats.binom.cdf(most, 50, 0.8) <= 0.025 < 20 * stats.binom.cdf(most + 1, 50, 0.8)


def test_a_small_segment_is_undecided_and_a_bad_one_breaks_the_whole():
    labels, scores = draw(np.random.default_rng(0), 600, 600, gap=3)
    by = np.array(["large", "other"] * 600, object)
    by[:2], by[-3:] = "tiny", None
    found = judge(sweep(labels, scores), 1, ["recall>=0.8"], by=by)
    assert [(each.name, each.verdict) for each in found.segments] == [
        ("", "undecided"), ("large", "met"), ("other", "met"), ("tiny", "undecided"),
    ]  # fmt: skip
    assert (found.verdict, found.overall.verdict) == ("undecided", "met")
    by[2:60], scores[2:60] = "bad", scores[2:60] - 2
    found = judge(sweep(labels, scores), 1, ["recall>=0.8"], by=by)
    assert (found.verdict, found.overall.verdict) == ("broken", "met")
    assert judge(sweep(labels, scores), found.repair.threshold, ["recall>=0.8"], by=by).verdict != "broken"


def test_a_good_past_hides_no_bad_present():
    random = np.random.default_rng(0)
    (labels, scores), times = draw(random, 1200, 1200, gap=3), random.integers(0, 12, 2400)
    assert judge(sweep(labels, scores, times=times), 1, ["recall>=0.8"]).verdict == "met"
    found = judge(sweep(labels, scores - 2 * (times == 11), times=times), 1, ["recall>=0.8"])
    assert (found.verdict, found.diagnosis.causes) == ("broken", ("scores_shifted",))
    assert found.repair.threshold < 0.3


@pytest.mark.parametrize("days", [2, 5, 7, 9, 14])
def test_a_few_days_of_rows_are_decided(days):
    random = np.random.default_rng(0)
    labels, scores = draw(random, 400, 3600)
    curve, by = sweep(labels, scores, times=random.integers(0, days, 4000)), random.integers(0, 2, 4000)
    assert judge(curve, 0, ["recall>=0.8", "cost<=1"], by=by).verdict == "met"
    assert judge(curve, 2, ["recall>=0.8"]).overall.verdict == "broken"
    assert rate_interval(curve, 0, "recall").low > 0.9


def test_the_positives_that_would_decide_do():
    def audit(positives):
        scores = np.arange(positives + 1) < round(0.85 * positives)
        return judge(sweep([1] * positives + [0], scores), 1, ["recall>=0.8"])

    more = audit(60).more_positives
    assert (audit(60 + more + 20).verdict, audit(60 + more - 40).verdict) == ("met", "undecided")


def test_three_groups_decide_nothing():
    labels, scores = draw(np.random.default_rng(0))
    found = judge(sweep(labels, scores, groups=np.arange(1000) % 3), -1, ["recall>=0.8"])
    rate = found.overall.findings[0].rate
    assert (found.verdict, found.overall.lacking, rate.low, rate.high) == ("undecided", "groups", 0, 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"positives": 150}, "fewer_positives"),
        ({"positives": 3000}, "more_positives"),
        ({"shift": -0.8}, "scores_shifted"),
        ({"shift": 0.8}, "scores_shifted"),
        ({"gap": 1.2}, "ranks_worse"),
        ({"gap": 0.8, "shift": 0.6}, "ranks_worse"),
    ],
)
def test_it_names_what_changed(change, cause):
    random, sizes = np.random.default_rng(0), {"positives": 600, "negatives": 5400}
    wanted = ["recall>=0.75", "precision>=0.36", "flagged<=0.25"]
    before, now = sweep(*draw(random, **sizes)), sweep(*draw(random, **sizes | change))
    assert judge(before, AT_80, wanted).verdict == "met"
    assert judge(now, AT_80, wanted, reference=before).diagnosis.causes == (cause,)
    alone = judge(now, AT_80, wanted)
    assert cause in alone.diagnosis.causes
    assert (alone.repair is not None) == (cause == "scores_shifted")
    assert not alone.repair or judge(now, alone.repair.threshold, wanted).verdict != "broken"


def test_it_blames_no_change_for_a_requirement_that_was_never_met():
    random = np.random.default_rng(0)
    found = judge(sweep(*draw(random)), AT_80, ["recall>=0.95"], reference=sweep(*draw(random)))
    assert (found.verdict, found.diagnosis.causes, found.repair.sure) == ("broken", (), True)


def test_rows_of_one_class_and_nothing_flagged_are_undecided():
    wanted = ["recall>=0.8", "precision>=0.2", "f1>=0.3"]
    assert judge(sweep([0] * 50, range(50)), 99, wanted).verdict == "undecided"
    assert judge(sweep([0] * 50, range(50)), 0, wanted).verdict == "broken"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("recall>0.8", ">= or <="),
        ("recall", "in quotes"),
        ("auc>=0.8", "names no rate"),
        ("recall>=80", "80%"),
    ],
)
def test_a_bad_requirement_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        Requirement.parse(text)


@pytest.mark.parametrize("requirement", ["cost<=0.3", "precision>=0.2", "f1>=0.2", "flagged<=0.5"])
def test_one_class_cannot_tell_a_rate_that_depends_on_the_given_prevalence(requirement):
    labels, scores = np.zeros(2000, int), np.linspace(0, 0.3, 2000)
    assert judge(sweep(labels, scores), 0.2, [requirement]).verdict != "undecided"
    found = judge(sweep(labels, scores, prevalence=0.3), 0.2, [requirement, "specificity>=0.5"])
    assert [each.verdict for each in found.overall.findings] == ["undecided", "met"]
    assert found.repair is None


def test_a_segment_without_positives_is_still_judged_under_a_prevalence():
    labels, scores = np.arange(2000) < 100, np.linspace(1, 0, 2000)
    found = judge(sweep(labels, scores, prevalence=0.3), 0.6, ["flagged<=0.9"], by=np.arange(2000) >= 1000)
    assert found.segments[1].positives == 0
    assert found.segments[1].verdict == "met"
