import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.base import clone
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.metrics import f1_score
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from bench import ThresholdClassifier
from bench.decision import InputWarning
from bench.decision.multilabel import choose_thresholds


def draw(rows, seed):
    random = np.random.default_rng(seed)
    features = random.normal(size=(rows, 4))
    return features, (random.random((rows, 3)) < expit(1.5 * features[:, :3] - [2, 3, 4])).astype(int)


X, Y = draw(600, 0)
NEW_X, NEW_Y = draw(5000, 1)


@pytest.mark.parametrize(
    "options", [{}, {"objective": "micro-f1"}, {"objective": "recall", "target": 0.7}], ids=str
)
def test_the_thresholds_are_those_of_the_out_of_fold_scores(options):
    scores = cross_val_predict(OneVsRestClassifier(GaussianNB()), X, Y, cv=KFold(3), method="predict_proba")
    model = ThresholdClassifier(GaussianNB(), cv=KFold(3), **options).fit(X, Y)
    assert model.thresholds_ == pytest.approx(choose_thresholds(Y, scores, **options))
    assert (model.predict(NEW_X) == (model.predict_proba(NEW_X) >= model.thresholds_)).all()
    assert model.assessment_.thresholds == pytest.approx(model.thresholds_)


def test_it_beats_one_half_on_new_rows_and_spreads_the_rarest_label():
    model = ThresholdClassifier(LogisticRegression()).fit(X, Y)
    ours, half = model.predict(NEW_X), model.predict_proba(NEW_X) >= 0.5
    assert f1_score(NEW_Y, ours, average="macro") > f1_score(NEW_Y, half, average="macro") + 0.05
    assert np.ptp(np.bincount(model.held_out_.folds, model.held_out_.labels[:, 2])) <= 1


@pytest.mark.filterwarnings("ignore:Label not 3 is present")
@pytest.mark.parametrize(
    ("estimator", "form"),
    [
        (LogisticRegression(), sparse.csr_array),
        (make_pipeline(StandardScaler(), LinearSVC()), pd.DataFrame),
        (OneVsRestClassifier(GaussianNB()), np.ndarray.tolist),
        (DecisionTreeClassifier(max_depth=3, random_state=0), np.asarray),
        (MultiOutputClassifier(LogisticRegression()), np.asarray),
        (RidgeClassifier(), np.asarray),
    ],
)
def test_any_model_and_a_label_without_positives(estimator, form):
    frame, new = (pd.DataFrame(each).add_prefix("x") for each in (X, NEW_X))
    with pytest.warns(InputWarning, match="3"):
        model = ThresholdClassifier(estimator, cv=3).fit(frame, form(np.c_[Y, np.zeros(600, int)]))
    said = pickle.loads(pickle.dumps(model)).predict(new)
    assert not said[:, 3].any()
    assert f1_score(NEW_Y, said[:, :3], average="macro") > 0.3
    assert (model.export().predict(new) == said).all()
    assert model.feature_names_in_.tolist() == frame.columns.tolist()


@pytest.mark.parametrize("estimator", [ClassifierChain(GaussianNB()), OneVsRestClassifier(GaussianNB())])
def test_a_frozen_model_of_many_labels(estimator):
    fitted = clone(estimator).fit(X, Y)
    model = ThresholdClassifier(FrozenEstimator(fitted)).fit(NEW_X, NEW_Y)
    assert model.thresholds_ == pytest.approx(choose_thresholds(NEW_Y, fitted.predict_proba(NEW_X)))
    assert (model.export().predict(X) == model.predict(X)).all()


def test_weights_reach_each_labels_model():
    weights = np.random.default_rng(0).uniform(0.2, 3, 600)
    model = ThresholdClassifier(GaussianNB()).fit(X, Y, sample_weight=weights, groups=np.arange(600) // 3)
    assert model.estimator_.estimators_[1].theta_ == pytest.approx(
        GaussianNB().fit(X, Y[:, 1], weights).theta_
    )


@pytest.mark.parametrize(
    ("options", "labels", "message"),
    [
        ({}, 2 * Y, "must hold only 0 and 1"),
        ({"prevalence": 0.1}, Y, "take no prevalence"),
        ({"estimator": FrozenEstimator(GaussianNB().fit(X, Y[:, 0]))}, Y, "does not score"),
    ],
)
def test_what_cannot_work_is_named(options, labels, message):
    with pytest.raises(ValueError, match=message):
        ThresholdClassifier(GaussianNB()).set_params(**options).fit(X, labels)
