"""The classifier around other estimators, and inside them."""

import lightgbm
import numpy as np
import pytest
import sklearn
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline as resampling
from joblib import parallel_config
from scipy.special import expit, softmax
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_classification
from sklearn.ensemble import BaggingClassifier, StackingClassifier, VotingClassifier
from sklearn.feature_selection import RFECV
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.multioutput import MultiOutputClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from bench import ThresholdClassifier, choose_threshold
from bench.decision import InputWarning

X, Y3 = make_classification(400, 6, n_informative=4, n_classes=3, weights=[0.7, 0.2], random_state=0)
Y = (Y3 > 0).astype(int)
GROUPS = np.arange(Y.size) // 4
WEIGHTS = np.random.default_rng(0).uniform(0.2, 3, Y.size)


@pytest.mark.parametrize("options", [{}, {"cv": "prefit"}, {"cv": KFold(50)}], ids=str)
def test_a_frozen_model_is_prefit(options):
    fitted, rows = GaussianNB().fit(X[:300], Y[:300]), np.r_[np.flatnonzero(Y)[-3:], np.flatnonzero(Y == 0)]
    model = clone(ThresholdClassifier(FrozenEstimator(fitted), **options)).fit(X[rows], Y[rows])
    assert model.threshold_ == choose_threshold(Y[rows], fitted.predict_proba(X[rows])[:, 1])
    assert np.isnan(model.threshold_std_)


@pytest.mark.parametrize(
    "wrap",
    [
        lambda svc: svc,
        lambda svc: make_pipeline(StandardScaler(), svc),
        lambda svc: GridSearchCV(svc, {"C": [1]}, cv=2),
        lambda svc: BaggingClassifier(svc, 2, random_state=0),
        lambda svc: FrozenEstimator(svc.fit(X[::2], Y3[::2])),
    ],
)
def test_an_svcs_pairs_are_not_read_as_classes(wrap):
    given = [wrap(SVC(decision_function_shape=shape)) for shape in ("ovo", "ovr")]
    pairs, classes = (ThresholdClassifier(each, cv=2, response_method="decision_function") for each in given)
    expected = classes.fit(X, Y3).predict(X).tolist()
    assert pairs.fit(X, Y3).predict(X).tolist() == pairs.export().predict(X).tolist() == expected
    assert "ovo" in repr(given[0])


class Copier(GaussianNB):
    def predict(self, X):
        return X[:, 0].astype(int)


def beside_others(inner):
    """With so many, parallel work reaches the last in another thread."""
    return [*((f"other{each}", GaussianNB()) for each in range(6)), ("ours", inner)]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    "wrapper",
    [
        OneVsRestClassifier,
        OneVsOneClassifier,
        BaggingClassifier,
        CalibratedClassifierCV,
        lambda inner: VotingClassifier(beside_others(inner), voting="soft"),
        lambda inner: StackingClassifier(beside_others(inner)),
        lambda inner: StackingClassifier([("ours", inner)], ThresholdClassifier(GaussianNB())),
    ],
)
def test_a_wrapper_that_would_ignore_the_threshold_is_refused(wrapper, jobs):
    model = clone(wrapper(make_pipeline(StandardScaler(), ThresholdClassifier(GaussianNB()))))
    with parallel_config("threading"), pytest.raises(ValueError, match="would ignore the threshold"):
        model.set_params(n_jobs=jobs).fit(X, Y3)


@pytest.mark.parametrize(
    "wrapper",
    [
        lambda inner: VotingClassifier([("ours", inner)]),
        lambda inner: StackingClassifier([("other", GaussianNB())], inner, cv=2),
        lambda inner: StackingClassifier([("ours", inner)], Copier(), stack_method="predict", cv=2),
    ],
)
def test_an_ensemble_that_calls_predict_keeps_the_floor_unless_it_would_swap_the_classes(wrapper):
    model = wrapper(ThresholdClassifier(GaussianNB(), objective="recall", target=0.9, cv=2))
    assert model.fit(X, Y).predict(X)[Y == 1].mean() > 0.9
    with pytest.raises(ValueError, match="Give the labels as 0 and 1"):
        model.fit(X, np.where(Y, "fraud", "ok"))


def test_a_keyword_that_a_frozen_model_would_lose_is_refused():
    with pytest.raises(ValueError, match="not sample_weights"):
        ThresholdClassifier(FrozenEstimator(GaussianNB().fit(X, Y))).fit(X, Y, sample_weights=WEIGHTS)


def test_a_wrapper_that_calls_predict_keeps_the_floor():
    table = np.c_[Y3 == 1, Y3 > 0]
    each = MultiOutputClassifier(ThresholdClassifier(GaussianNB(), objective="recall", target=0.9))
    assert each.fit(X, table).predict(X)[table].mean() > 0.9


def test_a_generator_of_splits_is_not_spent_by_routing():
    with sklearn.config_context(enable_metadata_routing=True):
        model = ThresholdClassifier(GaussianNB(), cv=GroupKFold(3).split(X, Y, GROUPS))
        assert np.unique(model.fit(X, Y, groups=GROUPS).held_out_.folds).size == 3
        with pytest.raises(ValueError, match="generator is spent"):
            model.fit(X, Y)


def log_loss(labels, margins):
    chances = expit(margins) if margins.ndim == 1 else softmax(margins, axis=1)
    truth = labels if margins.ndim == 1 else np.eye(3)[labels.astype(int)]
    return chances - truth, chances * (1 - chances)


@pytest.mark.filterwarnings("ignore:Cannot compute class probabilities")
@pytest.mark.parametrize("labels", [Y, Y3], ids=["two", "several"])
def test_lightgbm_with_an_objective_of_ones_own(labels):
    boosted = lightgbm.LGBMClassifier(objective=log_loss, n_estimators=10, n_jobs=1, verbose=-1)
    with pytest.raises(ValueError, match="raw scores, as LightGBM does under a custom objective"):
        ThresholdClassifier(boosted, cv=2, response_method="predict_proba").fit(X, labels)
    if hasattr(boosted, "decision_function"):
        model = ThresholdClassifier(boosted, cv=2).fit(X, labels)
        assert np.mean(model.predict(X) == labels) > 0.8
        assert (model.export().predict(X) == model.predict(X)).all()


@pytest.mark.parametrize(
    ("wrap", "routing"),
    [
        (lambda search: search, False),
        (lambda search: search, True),
        (lambda search: make_pipeline(StandardScaler(), search), False),
        (lambda search: make_pipeline(RFECV(RidgeClassifier(), step=5, cv=GroupKFold(2)), search), False),
    ],
)
def test_an_inner_search_gets_its_groups(wrap, routing):
    search = GridSearchCV(GaussianNB(), {"var_smoothing": [1e-9]}, cv=GroupKFold(2))
    with sklearn.config_context(enable_metadata_routing=routing):
        model = ThresholdClassifier(wrap(search), cv=2).fit(X, Y, groups=GROUPS)
    assert np.mean(model.predict(X) == Y) > 0.6


def test_smote_with_too_few_positives_in_a_fold_is_named():
    rows = np.r_[np.flatnonzero(Y)[:6], np.flatnonzero(Y == 0)]
    with pytest.raises(ValueError, match=r"train on [45] rows of the class 1, and SMOTE needs more"):
        ThresholdClassifier(resampling(SMOTE(), GaussianNB())).fit(X[rows], Y[rows])


def test_weights_reach_the_last_step_of_a_pipeline():
    model = ThresholdClassifier(make_pipeline("passthrough", GaussianNB())).fit(X, Y, sample_weight=WEIGHTS)
    assert model.estimator_[-1].theta_ == pytest.approx(GaussianNB().fit(X, Y, WEIGHTS).theta_)


@pytest.mark.parametrize("model", [KNeighborsClassifier(), resampling(SMOTE(), GaussianNB())])
def test_weights_that_cannot_reach_the_model_are_told(model):
    with pytest.warns(InputWarning, match="not in training"):
        ThresholdClassifier(model, cv=2).fit(X, Y, sample_weight=WEIGHTS)
