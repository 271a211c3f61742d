"""Nothing from a later period reaches a fit, a threshold or a forecast, and the forecast is `check`'s."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

import bench
from bench.experiments.catalog import all_studies
from bench.experiments.records import read_records
from bench.fitting.data import Data
from bench.reporting.loading import load_report
from bench.studies.drift import experiment, measures
from bench.studies.drift.data import Drifting
from bench.studies.drift.measures import LATE, LAUNCH
from tests.checkout import ROOT
from tests.studies.recomputing import recomputed

NOW = 10
STREAM = {"dataset": "relation", "seed": 0, "model": "logistic"}
DATA = Drifting(shift="relation", seed=0, steady_to=LAUNCH, period_rows=500)


@dataclass(frozen=True)
class Rewritten(Data):
    """Other labels from one period on, and other features from another."""

    labels_from: int
    features_from: int

    def load(self):
        rows, other = DATA.load(), replace(DATA, seed=1, shift="prevalence").load()
        return replace(
            rows,
            labels=np.where(rows.times >= self.labels_from, other.labels, rows.labels),
            features=np.where((rows.times >= self.features_from)[:, None], other.features, rows.features),
        )


def measured(fit, measure, data, **point):
    return pd.DataFrame(measure(replace(fit, data=data).run(), point))


def moved(before, after, by, columns=("threshold",)):
    """The rows, named by the columns `by`, that are not the same."""
    first, second = (each.set_index(by)[list(columns)] for each in (before, after))
    return set(first.index[(first != second).any(axis="columns")])


def test_only_the_two_oracles_see_a_periods_labels_and_a_late_policy_waits_for_its_own():
    fit = experiment.at_launch(**STREAM)
    true, unknown_now, unknown_lately = (
        measured(fit, measures.policies, data).query("period == @NOW")
        for data in (DATA, Rewritten(NOW, NOW + 1), Rewritten(NOW - LATE, NOW + 1))
    )
    oracles = {("known", 0), ("hindsight", 0)}
    assert moved(true, unknown_now, ["policy", "delay"]) == oracles
    assert moved(true, unknown_lately, ["policy", "delay"]) == oracles | {("rechoose", 0)}


@pytest.mark.parametrize("policy", experiment.REFITS)
@pytest.mark.parametrize("delay", measures.DELAYS)
def test_a_refit_uses_the_last_labelled_period_and_none_after_it(policy, delay):
    last = NOW - 1 - delay
    fit = experiment.refit(**STREAM, policy=policy, labelled_to=last)
    true, later, last_too = (
        measured(fit, measures.refitted, data, labelled_to=last).query("period == @NOW")
        for data in (DATA, Rewritten(last + 1, last + 1), Rewritten(last, last))
    )
    assert true.delay.tolist() == [delay]
    assert not moved(true, later, "delay")
    assert moved(true, last_too, "delay")


def test_a_forecast_knows_nothing_of_its_period():
    stated, both = ("threshold", "expected", "low", "high"), (DATA, Rewritten(NOW, NOW))
    fit = experiment.at_launch(**STREAM)
    true, other = (measured(fit, measures.forecasts, data) for data in both)
    assert {period for _, period in moved(true, other, ["method", "period"], stated)} == {NOW + 1, NOW + 2}
    fit = experiment.shuffled(**STREAM, period=NOW)
    true, other = (measured(fit, measures.shuffled_forecast, data, period=NOW) for data in both)
    assert not moved(true, other, "method", stated)
    assert moved(true, other, "method", ("tp", "fp", "fn"))


def test_the_recorded_forecasts_are_what_check_reports():
    scores = replace(experiment.at_launch(**STREAM), data=DATA).run()
    recorded = pd.DataFrame(measures.forecasts(scores, {})).query("period == @NOW").set_index("method")
    stream = measures.Stream.of(scores)
    for method, times in {"ordered": None, "replay": stream.periods[stream.periods < NOW]}.items():
        result = bench.assess(*stream.between(1, NOW - 1), times=times)
        expected = result.new_rows.expected
        assert recorded.loc[method, ["threshold", "expected", "low", "high"]].tolist() == pytest.approx(
            [result.threshold, expected.value, expected.low, expected.high]
        )


@pytest.mark.parametrize("share", [0.02, 0.3])
def test_the_prevalence_is_recovered_from_true_chances_without_labels(share):
    random, old = np.random.default_rng(0), 0.1
    feature = random.normal(size=50_000) + 2 * (random.random(50_000) < share)
    chances = expit(logit(old) + 2 * feature - 2)
    assert measures.estimated_prevalence(chances, old) == pytest.approx(share, rel=0.1)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_articles_lines_recompute_its_headline(language):
    report = load_report(all_studies()["drift"], read_records("drift", [ROOT / "docs/data"]), language)
    rates = [report.forecast(method) for method in ("ordered", "random", "replay")]
    assert recomputed("drift", language) == pytest.approx(rates, abs=1e-5)
