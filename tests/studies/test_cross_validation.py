"""The cross-validation study replays the real classes, and no fresh row or fellow row reaches a choice."""

from dataclasses import dataclass, replace

import numpy as np
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import PredefinedSplit, TimeSeriesSplit, TunedThresholdClassifierCV

from bench import ThresholdClassifier
from bench.errors import LabError
from bench.experiments.catalog import find_studies
from bench.experiments.records import read_records
from bench.fitting import Model, Split, TimeSplit
from bench.fitting.data import Data, Rows
from bench.fitting.fit import split_rows
from bench.reporting.loading import load_report
from bench.studies.cross_validation import measures
from bench.studies.cross_validation.data import Customers
from bench.studies.cross_validation.experiment import problem
from bench.studies.cross_validation.fits import BudgetSplit, CrossFit
from tests.checkout import ROOT
from tests.studies.recomputing import recomputed


@dataclass(frozen=True)
class Visits(Data):
    """The features are a row's group and its time. Rows in `altered` get other features and labels."""

    altered: tuple[int, ...] = ()

    def load(self):
        random = np.random.default_rng(0)
        groups, times = np.arange(600) // 3, np.arange(600)
        labels = (random.random(600) < 0.15).astype(np.int8)
        features = np.column_stack([groups, times, labels + random.normal(size=600)])
        features[list(self.altered), 2] += 5
        labels[list(self.altered)] ^= 1
        return Rows(features, labels, groups, times)


class Spy(ClassifierMixin, BaseEstimator):
    """Scores 1 where it trained on the row's group, or with `column=1` on a time as late, and otherwise 0."""

    def __init__(self, column=0):
        self.column = column

    def fit(self, X, y):
        self.classes_, self.seen_ = np.unique(y), X[:, self.column]
        return self

    def predict_proba(self, X):
        leaked = X[:, 1] <= self.seen_.max() if self.column else np.isin(X[:, 0], self.seen_)
        return np.column_stack([~leaked, leaked]).astype(float)


def plain_logistic():
    return LogisticRegression(max_iter=1000)


SPY, LOGISTIC = Model("spy", make=Spy, inputs="raw"), Model("plain", make=plain_logistic, inputs="raw")


@pytest.mark.parametrize("split", [Split(seed=1, test=0.3), BudgetSplit(seed=1, test=0.3, positives=30)])
def test_no_model_scores_a_group_that_it_trained_on(split):
    scores = CrossFit(Visits(), split, SPY).run()
    assert not scores.validation.scores.any()
    assert not scores.test.scores.any()
    assert not scores.test_context["first_fold"].any()
    assert scores.validation_context["own"].all()


def test_folds_by_row_leak_within_the_labelled_rows_only():
    scores = CrossFit(Visits(), Split(seed=1, test=0.3), SPY, whole_groups=False).run()
    assert scores.validation.scores.mean() > 0.9
    assert not scores.test.scores.any()


def test_later_rows_reach_no_fit_and_no_threshold():
    usual, altered = (
        CrossFit(data, TimeSplit(test=0.25), LOGISTIC).run()
        for data in (Visits(), Visits(tuple(range(450, 600))))
    )
    assert usual.validation_context["times"].max() < usual.test_context["times"].min()
    assert not np.allclose(usual.test.scores, altered.test.scores)
    np.testing.assert_equal(measures.choices(usual), measures.choices(altered))


def test_the_classifier_keeps_groups_and_later_rows_from_its_folds():
    rows = Visits().load()

    def leaks(spy, cv=5, **params):
        fitted = ThresholdClassifier(spy, cv=cv, method="empirical").fit(rows.features, rows.labels, **params)
        return fitted.held_out_.scores.any()

    assert leaks(Spy())
    assert not leaks(Spy(), groups=rows.groups)
    assert leaks(Spy(column=1))
    assert not leaks(Spy(column=1), cv=TimeSeriesSplit())


def test_a_budget_holds_its_positives_and_extends_the_smaller_one():
    rows = problem(0, 2_000).load()
    small, large = (BudgetSplit(seed=0, test=0.5, positives=count).apply(rows) for count in (10, 30))
    assert [rows.labels[each.train].sum() for each in (small, large)] == [10, 30]
    assert small.train.tolist() == large.train[: small.train.size].tolist()
    assert small.test.tolist() == large.test.tolist()
    assert not set(large.train) & set(large.test)


def test_too_few_positives_are_refused():
    fit = CrossFit(problem(0, 2_000), BudgetSplit(seed=0, test=0.5, positives=4), LOGISTIC)
    with pytest.raises(LabError, match="5 folds need as many positives"):
        fit.run()
    with pytest.raises(LabError, match="budget of 500 positives cannot be drawn"):
        replace(fit, split=replace(fit.split, positives=500)).run()


def replayed(data):
    """Each way's record, the folds, and the labelled and the fresh rows."""
    fit = CrossFit(data, BudgetSplit(seed=3, test=0.5, positives=30), LOGISTIC)
    scores, (labelled, _, fresh) = fit.run(), split_rows(fit.data, fit.split)
    recorded = {row["rule"]: row for row in measures.every_way(scores, {})}
    return recorded, list(PredefinedSplit(scores.validation_context["fold"]).split()), labelled, fresh


def test_the_replay_equals_scikit_learns_class():
    recorded, folds, labelled, _ = replayed(problem(3, 2_000))
    theirs = TunedThresholdClassifierCV(plain_logistic(), scoring="f1", cv=folds)
    theirs.fit(labelled.features, labelled.labels)
    assert recorded["sklearn"]["threshold"] == pytest.approx(theirs.best_threshold_)
    assert recorded["sklearn"]["promised"] == pytest.approx(theirs.best_score_)


@pytest.mark.parametrize("data", [problem(3, 2_000), Customers(source=problem(3, 600))])
def test_the_replay_equals_our_classifier(data):
    recorded, folds, labelled, fresh = replayed(data)
    ours = ThresholdClassifier(plain_logistic(), cv=folds)
    ours.fit(labelled.features, labelled.labels, groups=labelled.groups)
    row, expected = recorded["classifier"], ours.assessment_.new_rows.expected
    assert row["threshold"] == pytest.approx(ours.threshold_)
    assert [row["promised"], row["low"], row["high"]] == pytest.approx(
        [expected.value, expected.low, expected.high], abs=1e-6
    )
    f1 = 2 * row["tp"] / (2 * row["tp"] + row["fp"] + row["fn"])
    assert f1 == pytest.approx(f1_score(fresh.labels, ours.predict(fresh.features)))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_articles_lines_recompute_its_headline(language):
    [study] = find_studies(["cross-validation"])
    report = load_report(study, read_records(study.name, [ROOT / "docs/data"]), language)
    headline = [report.mean(rule, "f1", "real", 30) for rule in ("classifier", "holdout")]
    assert recomputed(study.name, language) == pytest.approx(headline, abs=1e-5)
