"""The default folds: whatever the order of the rows, with copies, and with times."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import KFold, StratifiedKFold
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from bench import ThresholdClassifier, choose_threshold, sweep


def draw(rows, seed=0, intercept=-3.0):
    random = np.random.default_rng(seed)
    features = random.normal(size=(rows, 4))
    return features, (random.random(rows) < expit(intercept + features @ [1.6, 0.9, 0.5, 0])).astype(int)


X, Y = draw(1000)
NEW_X, NEW_Y = draw(20_000, seed=999)
OVERSAMPLED = np.r_[np.arange(Y.size), np.random.default_rng(0).choice(np.flatnonzero(Y), 800)]


def test_rows_sorted_by_a_feature_do_as_well_as_any():
    order = X[:, 0].argsort()
    model = ThresholdClassifier(LogisticRegression()).fit(X[order], Y[order])
    best = sweep(NEW_Y, model.predict_proba(NEW_X)[:, 1])
    assert f1_score(NEW_Y, model.predict(NEW_X)) > best.at(best.best("f1")).f1 - 0.02


@pytest.mark.parametrize(
    ("form", "labels", "rows"),
    [
        (np.asarray, Y, {}),
        (lambda rows: rows.round(), Y, {"sample_weight": np.arange(Y.size) % 3 + 1}),
        (sparse.csr_array, Y, {"groups": np.arange(Y.size) % 97 - 5}),
        (pd.DataFrame, Y, {"times": np.arange(Y.size) % 50}),
        (np.asarray, Y + (X[:, 1] > 1), {"times": np.arange(Y.size) % 50}),
        (np.asarray, np.c_[Y, X[:, 1] > 1], {}),
    ],
)
def test_the_order_of_the_rows_plays_no_part(form, labels, rows):
    def predictions(order):
        model = ThresholdClassifier(
            ExtraTreesClassifier(3, max_depth=4, bootstrap=True, random_state=0), cv=3
        )
        model.fit(form(X[order]), labels[order], **{name: each[order] for name, each in rows.items()})
        return model.predict(form(NEW_X[:2000])).tolist()

    assert predictions(np.arange(Y.size)) == predictions(X[:, 0].argsort())


@pytest.mark.parametrize("cv", [5, StratifiedKFold(5), KFold(5, shuffle=True, random_state=0)], ids=str)
def test_copied_positives_stay_in_one_fold_and_the_floor_holds(cv):
    model = ThresholdClassifier(
        KNeighborsClassifier(60, weights="distance"), objective="recall", target=0.8, cv=cv
    )
    held_out = model.fit(X[OVERSAMPLED], Y[OVERSAMPLED]).held_out_
    assert pd.Series(held_out.folds).groupby(OVERSAMPLED[held_out.rows]).nunique().max() == 1
    assert model.predict(NEW_X[NEW_Y == 1]).mean() >= 0.8


def test_copies_count_once_as_evidence():
    frozen = FrozenEstimator(GaussianNB().fit(NEW_X, NEW_Y))
    model = ThresholdClassifier(frozen, objective="recall", target=0.99, confidence=0.95)
    with pytest.raises(ValueError, match="cannot promise"):  # it takes 299 positives, and the copies are 900
        model.fit(X[OVERSAMPLED], Y[OVERSAMPLED])
    model = ThresholdClassifier(frozen, method="empirical")
    assert model.fit(X[OVERSAMPLED], Y[OVERSAMPLED]).threshold_ == model.fit(X, Y).threshold_


def test_a_few_positives_are_too_few_however_often_they_are_copied():
    rows = np.r_[np.flatnonzero(Y == 0), np.tile(np.flatnonzero(Y)[:3], 300)]
    with pytest.raises(ValueError, match="only 3 rows, apart from copies"):
        ThresholdClassifier(GaussianNB()).fit(X[rows], Y[rows])


def test_copied_texts_are_not_scored_by_a_model_that_saw_them():
    words = np.random.default_rng(0).integers(3000, size=(Y.size, 8))[OVERSAMPLED]
    texts = [" ".join(f"w{word}" for word in row) for row in words]
    model = ThresholdClassifier(make_pipeline(CountVectorizer(), MultinomialNB()), cv=3)
    held_out = model.fit(texts, Y[OVERSAMPLED]).held_out_
    assert sweep(held_out.labels, held_out.scores).roc_auc < 0.6


@pytest.mark.parametrize(
    "features", [X > 0, X * (np.arange(Y.size) % 3 > 0)[:, None]], ids=["coarse", "block"]
)
def test_rows_that_coincide_weigh_as_the_rows_that_they_are(features):
    model = ThresholdClassifier(GaussianNB()).fit(features, Y)
    assert model.held_out_.metadata == {}
    assert model.threshold_ == choose_threshold(model.held_out_.labels, model.held_out_.scores)


@pytest.mark.parametrize(("objective", "target"), [("recall", 0.8), ("specificity", 0.82)])
@pytest.mark.parametrize("many", [False, True])
def test_a_floor_holds_where_the_final_model_ties_many_rows(objective, target, many):
    """Two yes-or-no features make four blocks. The folds' threshold alone misses in some of these draws."""
    cells = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    chances = np.array([0.02, 0.13, 0.22, 0.3])
    for random in map(np.random.default_rng, range(8)):
        cell = random.integers(4, size=2000)
        labels = 1 * (random.random(2000) < chances[cell])
        model = ThresholdClassifier(GaussianNB(), objective=objective, target=target)
        said = model.fit(cells[cell], np.c_[labels, labels] if many else labels).predict(cells)
        flags = said[:, 0] if many else said
        rate = (
            np.average(flags, weights=chances)
            if objective == "recall"
            else np.average(1 - flags, weights=1 - chances)
        )
        assert rate >= target
        assert (model.export().predict(cells) == said).all()


def test_a_floor_holds_where_more_rows_spread_the_final_models_scores():
    model = ThresholdClassifier(LogisticRegression(C=0.0002), objective="specificity", target=0.9)
    assert 0.9 <= 1 - model.fit(*draw(20_000)).predict(NEW_X[NEW_Y == 0]).mean() < 0.92


class Historian(GaussianNB):
    """Fails when it is asked about a day that it has seen, or an earlier one. The day is the last column."""

    def fit(self, X, y):
        self.last_day_ = X[:, -1].max()
        return super().fit(X[:, :-1], y)

    def predict_proba(self, X):
        assert X[:, -1].min() > self.last_day_
        return super().predict_proba(X[:, :-1])


@pytest.mark.parametrize(
    "spelled", [np.asarray, lambda days: (np.datetime64("2024-01-01") + days).astype(str)]
)
def test_with_times_every_row_is_scored_by_a_model_of_its_past(spelled):
    days = np.random.default_rng(0).integers(60, size=Y.size)
    model = ThresholdClassifier(Historian()).fit(np.c_[X, days], Y * (days > 12), times=spelled(days))
    assert np.unique(model.held_out_.folds).size == 4  # the first stretch has no positive to learn from
    assert model.estimator_.last_day_ == 59


def test_fewer_groups_than_folds_make_fewer_folds():
    model = ThresholdClassifier(GaussianNB()).fit(X, Y, groups=np.arange(Y.size) % 3)
    assert np.unique(model.held_out_.folds).size == 3
    with pytest.raises(ValueError, match="Too few rows or groups"):
        model.fit(X, Y, groups=np.zeros(Y.size))


def test_cv_none_means_the_default_folds():
    usual, unset = (ThresholdClassifier(GaussianNB(), cv=cv).fit(X, Y) for cv in (5, None))
    assert usual.held_out_.rows.tolist() == unset.held_out_.rows.tolist()
