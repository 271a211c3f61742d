from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.special import logit
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression

from bench.experiments.catalog import all_studies
from bench.experiments.measures import probabilities
from bench.experiments.records import read_records
from bench.fitting import REMEDIES, Part
from bench.reporting.loading import load_report
from bench.studies.remedies import experiment, measures
from bench.studies.shared.fits import varied_fit
from bench.studies.shared.real import RARE_SETS, source_of
from tests.checkout import ROOT
from tests.studies.recomputing import recomputed


def measured(scores, remedy="weights"):
    return {row["rule"]: row for row in measures.decisions_and_probabilities(scores, {"remedy": remedy})}


@pytest.fixture(scope="module")
def report():
    return load_report(all_studies()["remedies"], read_records("remedies", [ROOT / "docs/data"]), "en")


@pytest.fixture(scope="module")
def fits():
    return {remedy: varied_fit(0.1, 42, "logistic", remedy).run() for remedy in REMEDIES}


def test_the_records_agree_with_scikit_learn(fits):
    scores = fits["weights"]
    labels, chances = scores.test
    precision, recall, thresholds = metrics.precision_recall_curve(*scores.validation)
    best = thresholds[(2 * precision * recall / np.maximum(precision + recall, 1e-12))[:-1].argmax()]
    rows = measured(scores)
    for rule, threshold in {"default": 0.5, "f1": best}.items():
        row = rows[rule]
        assert row["threshold"] == threshold
        counts = metrics.confusion_matrix(labels, chances >= threshold).ravel().tolist()
        assert [row[name] for name in ("tn", "fp", "fn", "tp")] == counts
        assert row["average_precision"] == pytest.approx(metrics.average_precision_score(labels, chances))
        assert row["roc_auc"] == pytest.approx(metrics.roc_auc_score(labels, chances))
        assert row["raw_brier"] == pytest.approx(metrics.brier_score_loss(labels, chances))
        assert row["raw_mean"] == pytest.approx(chances.mean())


def test_recalibration_is_a_logistic_fit_to_the_validation_logits(fits):
    scores = fits["weights"]
    validation, test = (logit(part.scores)[:, None] for part in (scores.validation, scores.test))
    reference = LogisticRegression(C=1e9).fit(validation, scores.validation.labels).predict_proba(test)[:, 1]
    # Platt's smoothed targets make the small difference.
    assert probabilities(scores, "sigmoid")["sigmoid"] == pytest.approx(reference, abs=0.02)


def test_the_bins_agree_with_scikit_learn_and_with_the_recorded_error(fits):
    scores = fits["smote"]
    bins = [row for row in measures.bins(scores, {}) if row["scale"] == "raw"]
    observed, predicted = calibration_curve(*scores.test, n_bins=measures.BINS)
    assert [row["observed"] for row in bins] == pytest.approx(observed)
    assert [row["predicted"] for row in bins] == pytest.approx(predicted)
    error = np.average(abs(observed - predicted), weights=[row["rows"] for row in bins])
    assert measured(scores)["f1"]["raw_error"] == pytest.approx(error)


@pytest.mark.parametrize("remedy", REMEDIES)
def test_other_test_rows_change_no_threshold_and_no_calibrator(fits, remedy):
    scores = fits[remedy]
    kept = slice(0, 600)
    altered = replace(scores, test=Part(1 - scores.test.labels[kept], scores.test.scores[kept]))
    before, after = measured(scores, remedy), measured(altered, remedy)
    assert [row["threshold"] for row in before.values()] == [row["threshold"] for row in after.values()]
    assert before["f1"]["tp"] != after["f1"]["tp"]
    assert probabilities(altered, "sigmoid")["sigmoid"] == pytest.approx(
        probabilities(scores, "sigmoid")["sigmoid"][kept], rel=1e-12
    )


def test_a_remedy_changes_the_training_rows_and_no_others(fits):
    plain = fits["none"]
    positives, negatives = plain.train_positives, plain.train_rows - plain.train_positives
    assert {remedy: measured(scores)["f1"]["train_rows"] for remedy, scores in fits.items()} == {
        "none": positives + negatives,
        "weights": positives + negatives,
        "undersample": 2 * positives,
        "oversample": 2 * negatives,
        "smote": 2 * negatives,
    }
    for scores in fits.values():
        assert np.array_equal(scores.validation.labels, plain.validation.labels)
        assert np.array_equal(scores.test.labels, plain.test.labels)


def test_the_prevalence_rule_takes_the_training_rows_share(fits):
    fit = varied_fit(0.1, 42, "logistic", "none")
    rows = fit.data.load()
    share = rows.labels[fit.split.apply(rows).train].mean()
    assert measured(fits["none"], "none")["prevalence"]["threshold"] == pytest.approx(share)


@pytest.mark.parametrize(("order", "leaks"), [("split-first", False), ("resample-first", True)])
def test_copies_reach_the_test_set_only_when_resampling_comes_first(order, leaks):
    fit = experiment.noise_fit(42, order, "oversample", "logistic")
    rows = fit.data.load()
    train, _, test = fit.split.apply(rows)
    assert np.isin(rows.features[test, 0], rows.features[train, 0]).any() == leaks


def test_a_run_with_too_few_positives_for_smote_is_recorded_as_such():
    too_few, enough = (
        measured(experiment.rare_fit(share, 42, "logistic", "smote").run(), "smote")
        for share in experiment.RARE_SHARES
    )
    assert list(too_few) == list(enough) == ["default", "f1"]
    for row in too_few.values():
        assert (row["skipped"], row["train_positives"]) == ("too-few-positives", 5)
        assert "tp" not in row
    assert not enough["f1"]["skipped"]


@pytest.mark.parametrize("remedy", ["weights", "smote"])
def test_the_lead_of_tuning_is_that_of_the_csv_files_on_the_same_test_rows(report, remedy):
    def runs(table, query):
        rows = pd.read_csv(ROOT / f"docs/data/remedies.{table}.csv").query(query)
        rows = rows[rows.dataset.isin(RARE_SETS) & (rows.model == experiment.WELL_SET)]
        rows = rows.set_index(["dataset", "seed"])
        return rows.assign(f1=2 * rows.tp / (2 * rows.tp + rows.fp + rows.fn))

    tuned, rival = (
        runs("real", "remedy == 'none' and rule == 'f1'"),
        runs("all-rows", f"remedy == '{remedy}'"),
    )
    assert (tuned.tp + tuned.fn == rival.tp + rival.fn).all()
    assert (tuned.tn + tuned.fp == rival.tn + rival.fp).all()
    leads = (tuned.f1 - rival.f1).groupby("dataset").mean().groupby(source_of).mean()
    found = report.tuning_lead("rare", experiment.WELL_SET, remedy)
    assert found.mean == pytest.approx(leads.mean())
    assert (found.low, found.high) == pytest.approx(stats.ttest_1samp(leads, 0).confidence_interval())


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_articles_own_lines_recompute_the_fair_fight(report, language):
    arms = [("none", "f1"), *((remedy, "all-rows") for remedy in ("none", "weights", "smote"))]
    means = [round(report.mean("real", experiment.WELL_SET, remedy, "f1", rule), 3) for remedy, rule in arms]
    assert recomputed("remedies", language) == means
