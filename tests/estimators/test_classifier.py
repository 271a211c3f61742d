import pickle
import subprocess
import sys

import joblib
import numpy as np
import pandas as pd
import pytest
import sklearn
from scipy import sparse
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GridSearchCV,
    GroupKFold,
    KFold,
    RepeatedStratifiedKFold,
    TimeSeriesSplit,
    cross_val_predict,
    cross_validate,
)
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from bench import ThresholdClassifier, choose_rule, choose_threshold, sweep
from bench.decision import InputWarning, safe_threshold
from bench.splitting.folds import shuffled_folds
from bench.splitting.order import row_order

X, Y = make_classification(600, n_features=6, weights=[0.88], class_sep=0.8, random_state=0)
X3, Y3 = make_classification(600, 6, n_informative=4, n_classes=3, weights=[0.8, 0.15], random_state=0)
WEIGHTS = np.random.default_rng(0).uniform(0.2, 3, Y.size)
GROUPS = np.arange(Y.size) // 4


def out_of_fold(features=X, labels=Y, **options):
    if "cv" not in options:
        order = row_order(features, labels)
        options["cv"] = [
            (order[train], order[test]) for train, test in shuffled_folds(labels[order], None, 5)
        ]
    return cross_val_predict(GaussianNB(), features, labels, method="predict_proba", **options)


@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_estimator_checks():
    """scikit-learn exempts its own threshold classifiers from the same check."""
    exempt = {"check_classifiers_train": "it expects the argmax of predict_proba"}
    results = check_estimator(ThresholdClassifier(LogisticRegression()), expected_failed_checks=exempt)
    assert sum(each["status"] == "passed" for each in results) > 45


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"method": "empirical"},
        {"objective": "fbeta", "beta": 2},
        {"objective": "mcc", "prevalence": 0.02},
        {"objective": "youden"},
        {"objective": "cost", "miss_cost": 9, "false_alarm_cost": 2},
        *({"objective": name, "target": 0.6} for name in ("recall", "precision", "specificity", "budget")),
    ],
    ids=str,
)
def test_the_threshold_is_that_of_the_out_of_fold_scores(options):
    model = ThresholdClassifier(GaussianNB(), **options).fit(X, Y)
    assert model.threshold_ == pytest.approx(choose_threshold(Y, out_of_fold()[:, 1], **options))
    assert (model.predict(X) == (GaussianNB().fit(X, Y).predict_proba(X)[:, 1] >= model.threshold_)).all()


def test_it_tells_how_the_threshold_does_and_how_it_moves():
    model, scores = ThresholdClassifier(GaussianNB(), cv=KFold(3)).fit(X, Y), out_of_fold(cv=KFold(3))[:, 1]
    own = [choose_threshold(Y[test], scores[test]) for _, test in KFold(3).split(X)]
    assert model.fold_thresholds_.tolist() == own
    assert model.threshold_std_ == pytest.approx(np.std(own, ddof=1))
    assert model.assessment_.threshold == model.threshold_
    assert model.assessment_.selection.tp == np.sum(Y[scores >= model.threshold_])


@pytest.mark.parametrize("routing", [False, True])
def test_weights_groups_and_each_rows_costs(routing):
    scores = out_of_fold(cv=GroupKFold(4), groups=GROUPS, params={"sample_weight": WEIGHTS})[:, 1]
    rows = {"sample_weight": WEIGHTS, "groups": GROUPS, "miss_cost": 10 * WEIGHTS[::-1]}
    with sklearn.config_context(enable_metadata_routing=routing):
        inner = GaussianNB().set_fit_request(sample_weight=True) if routing else GaussianNB()
        model = ThresholdClassifier(inner, objective="cost", cv=GroupKFold(4)).fit(X, Y, **rows)
    assert model.threshold_ == choose_threshold(Y, scores, "cost", **rows)
    assert (model.estimator_.theta_ == GaussianNB().fit(X, Y, WEIGHTS).theta_).all()


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ({"objective": "cost"}, {"miss_cost": 10 * WEIGHTS, "false_alarm_cost": WEIGHTS[::-1]}),
        ({"objective": "fbeta", "beta": 2, "prevalence": 0.02}, {"sample_weight": WEIGHTS, "groups": GROUPS}),
        ({"cv": TimeSeriesSplit(3)}, {"times": np.arange(Y.size) // 100}),
        ({"cv": RepeatedStratifiedKFold(n_splits=2, n_repeats=2, random_state=0)}, {}),
    ],
)
def test_the_assessment_is_made_under_the_same_conditions_as_the_threshold(options, rows):
    model = ThresholdClassifier(GaussianNB(), **options).fit(X, np.where(Y, "fraud", "ok"), **rows)
    held_out, assessment = model.held_out_, model.assessment_
    assert (assessment.threshold, assessment.positive) == (
        pytest.approx(model.threshold_, rel=1e-12),
        "fraud",
    )
    assert assessment.prevalence == pytest.approx(options.get("prevalence", Y[held_out.rows].mean()))
    flags = {"sample_weight": "weight", "groups": "group", "times": "time"}
    assert all(assessment.settings[flags.get(name, name)] == name for name in held_out.metadata)
    assert "ignored_option" not in [each.code for each in assessment.warnings]


def test_metadata_is_routed_through_a_pipeline_and_cross_validate():
    with sklearn.config_context(enable_metadata_routing=True):
        inner = ThresholdClassifier(GaussianNB().set_fit_request(sample_weight=False))
        pipeline = make_pipeline(StandardScaler().set_fit_request(sample_weight=False), inner)
        inner.set_score_request(sample_weight=True)
        params = {"sample_weight": WEIGHTS, "groups": GROUPS}
        result = cross_validate(
            pipeline, X, Y, cv=GroupKFold(2), params=params, return_estimator=True, return_indices=True
        )
    held_out, train = result["estimator"][0][-1].held_out_, result["indices"]["train"][0]
    assert (held_out.metadata["sample_weight"] == WEIGHTS[train][held_out.rows]).all()
    assert pd.Series(held_out.folds).groupby(GROUPS[train][held_out.rows]).nunique().max() == 1


def test_groups_keep_a_model_from_scoring_rows_that_it_has_memorised():
    copies, labels = np.tile(X[:150], (4, 1)), np.tile(np.random.default_rng(0).random(150) < 0.3, 4)
    copies += np.random.default_rng(0).normal(0, 1e-3, copies.shape)  # so that only the groups tell
    model = ThresholdClassifier(KNeighborsClassifier(1))

    def roc_auc(**params):
        held_out = model.fit(copies, labels, **params).held_out_
        return sweep(held_out.labels, held_out.scores).roc_auc

    assert roc_auc() > 0.95
    assert roc_auc(groups=np.tile(np.arange(150), 4)) < 0.6


def test_a_time_series_split_leaves_out_the_first_rows():
    model = ThresholdClassifier(GaussianNB(), cv=TimeSeriesSplit(2)).fit(X, Y)
    fits = [GaussianNB().fit(X[:end], Y[:end]).predict_proba(X[end : end + 200]) for end in (200, 400)]
    assert model.threshold_ == choose_threshold(Y[200:], np.concatenate(fits)[:, 1])


def test_repeated_folds_are_no_more_rows():
    cv = RepeatedStratifiedKFold(n_splits=3, n_repeats=4, random_state=0)
    held_out = ThresholdClassifier(GaussianNB(), cv=cv).fit(X, Y).held_out_
    curve = sweep(held_out.labels, held_out.scores, **held_out.metadata)
    assert curve.positives == pytest.approx(Y.sum())
    with pytest.raises(
        ValueError, match="cannot promise"
    ):  # it takes 149 positives, and there are half as many
        ThresholdClassifier(GaussianNB(), cv=cv, objective="recall", target=0.98, confidence=0.95).fit(X, Y)


def test_a_floor_with_confidence():
    model = ThresholdClassifier(GaussianNB(), objective="recall", target=0.8, confidence=0.9).fit(X, Y)
    floor = safe_threshold(sweep(Y, out_of_fold()[:, 1]), "recall", 0.8, confidence=0.9)
    assert model.threshold_ == model.assessment_.threshold == pytest.approx(floor.threshold)
    assert (
        model.threshold_ < clone(model).set_params(confidence=None, method="empirical").fit(X, Y).threshold_
    )


def test_a_floor_that_is_no_promise_is_told():
    with pytest.warns(InputWarning, match="no promise"):
        ThresholdClassifier(GaussianNB(), objective="recall", target=0.99).fit(X, Y)


def test_in_a_grid_search_in_parallel_and_through_joblib(tmp_path):
    search = GridSearchCV(ThresholdClassifier(LogisticRegression()), {"estimator__C": [1e-9, 1]}, cv=2)
    best = search.fit(X, Y).best_estimator_
    with joblib.parallel_config("threading"):
        assert clone(best).set_params(n_jobs=2).fit(X, Y).threshold_ == best.threshold_
    joblib.dump(best, tmp_path / "model")
    assert (joblib.load(tmp_path / "model").predict(X) == best.predict(X)).all()


def _boosted(library):
    module = pytest.importorskip(library)
    make = module.XGBClassifier if library == "xgboost" else module.LGBMClassifier
    return make(n_estimators=5, n_jobs=1, verbosity=0 if library == "xgboost" else -1)


def _resampling():
    from imblearn.over_sampling import SMOTE
    from imblearn.pipeline import Pipeline

    return Pipeline([("smote", SMOTE(random_state=0)), ("model", GaussianNB())])


@pytest.mark.parametrize("several", [False, True])
@pytest.mark.parametrize(
    ("make", "form", "worded"),
    [
        (RidgeClassifier, sparse.csr_array, True),
        (RidgeClassifier, sparse.coo_matrix, False),
        (GaussianNB, lambda rows: pd.DataFrame(rows).add_prefix("x"), True),
        (lambda: _boosted("lightgbm"), pd.DataFrame, True),
        (lambda: _boosted("xgboost"), np.asarray, False),
        (_resampling, np.ndarray.tolist, False),
    ],
)
def test_the_export_predicts_the_same(make, form, worded, several):
    features, codes = (X3, Y3) if several else (X, Y)
    labels = pd.Series(np.array(["ok", "fraud", "lost"])[codes]) if worded else codes  # the rare one first
    model = ThresholdClassifier(make(), cv=3).fit(form(features), labels)
    said = model.predict(form(features))
    assert 0.7 < np.mean(said == labels) < 1
    assert (model.export().predict(form(features)) == said).all()
    assert (clone(model.export()).fit(form(features), labels).predict(form(features)) == said).all()
    assert several or isinstance(model.export(), FixedThresholdClassifier)


def test_the_export_needs_only_scikit_learn_and_bench_alone_does_not_load_it():
    costs = [[0, 1, 1], [4, 0, 2], [9, 3, 0]]
    models = [ThresholdClassifier(GaussianNB(), **each) for each in ({}, {}, {"costs": costs})]
    fitted = [model.fit(X3, labels) for model, labels in zip(models, (Y3 == 1, Y3, Y3), strict=True)]
    script = """
import pickle, sys
import bench
bench.choose_rule, bench.choose_threshold
assert "sklearn" not in sys.modules
for name in [name for name in sys.modules if name.partition(".")[0] == "bench"]:
    sys.modules[name] = None
rows, pairs = pickle.load(sys.stdin.buffer)
print([bool((model.predict(rows) == said).all()) for model, said in pairs])
"""
    payload = pickle.dumps((X3, [(model.export(), model.predict(X3)) for model in fitted]))
    result = subprocess.run([sys.executable, "-c", script], input=payload, capture_output=True)
    assert result.stdout.strip() == b"[True, True, True]", result.stderr


def test_several_classes_take_choose_rule_and_a_refit_forgets_the_threshold():
    model = ThresholdClassifier(GaussianNB()).fit(X, Y).fit(X3, Y3)
    assert model.rule_ == choose_rule(Y3, out_of_fold(X3, Y3))
    assert (model.assessment_.rule, sum(model.assessment_.rows)) == (model.rule_, Y3.size)
    assert not hasattr(model, "threshold_")
    assert not hasattr(model, "fold_thresholds_")


@pytest.mark.filterwarnings("ignore:The least populated class")
def test_a_class_of_one_row_has_no_probability_in_its_own_fold():
    model = ThresholdClassifier(LogisticRegression()).fit(X3, np.r_[-1, Y3[1:]])
    assert model.held_out_.scores[model.held_out_.labels == -1, 0].tolist() == [0]
    assert np.mean(model.predict(X3) == Y3) > 0.7


@pytest.mark.parametrize(
    ("options", "labels", "message"),
    [
        ({}, np.arange(600) < 3, "Too few positives for 5 folds: the class True has only 3 rows"),
        ({"cv": TimeSeriesSplit()}, np.arange(600) > 550, "fold 1 would train on no row of the class True"),
        ({"cv": TimeSeriesSplit()}, np.arange(600) < 50, "held-out rows are all of one class"),
        ({"cv": "prefit"}, Y, "needs a fitted GaussianNB"),
        ({"objective": "recall", "target": 0.99, "confidence": 0.95}, Y, "need 299 positives"),
        ({"confidence": 0.95}, Y, "f1 has no floor"),
        ({"positive": "fraud"}, Y, "not among the labels"),
        ({"costs": [[0, 1], [5, 0]]}, Y, "is for several classes"),
        ({"prevalence": 0.1}, Y3, "prevalence is only for two"),
        ({"objective": "mcc"}, Y3, "no objective 'mcc'"),
        ({"response_method": "decision_function"}, Y, "gives no scores by decision_function"),
    ],
)
def test_what_cannot_work_is_named(options, labels, message):
    with pytest.raises(ValueError, match=message):
        ThresholdClassifier(GaussianNB(), **options).fit(X, labels)
