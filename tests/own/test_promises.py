"""On fresh rows from the same source, the trained model does what the lab's site promised."""

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from bench.errors import LabError
from tests.own.visits import as_typed, visits

COLUMNS = ["basket", "discount", "device", "bought"]
FRESH = as_typed(visits(20_000, seed=99))
BOUGHT = FRESH.bought == "yes"


def trained(shop, frame, *flags):
    shop.new(frame, *flags)
    shop.run()
    shop.call("train")
    return joblib.load(shop.root / "model.joblib")


def holds(promised, achieved):
    return promised.low <= achieved <= promised.high


def costs(flags, miss):
    return np.mean(np.where(BOUGHT, miss * (1 - flags), flags))


@pytest.mark.parametrize(
    ("columns", "flags", "measure"),
    [
        ([], [], lambda said: metrics.f1_score(BOUGHT, said)),
        ([], ["--objective", "cost", "--miss-cost", 12], lambda said: costs(said, 12)),
        (["customer_id"], [], lambda said: metrics.f1_score(BOUGHT, said)),
        (["day"], [], lambda said: metrics.f1_score(BOUGHT, said)),
    ],
    ids=["f1", "costs", "groups", "time"],
)
def test_the_objective(shop, columns, flags, measure):
    model = trained(shop, as_typed(visits())[[*columns, *COLUMNS]], *flags)
    source, findings, said = shop.settings.source, shop.findings, model.predict(FRESH)
    assert [name for name in (source.group, source.time) if name] == columns
    assert model.threshold_ == pytest.approx(findings.threshold, abs=0.001)
    assert holds(findings.expected(), measure(said))
    assert holds(findings.expected("fp"), 1000 * np.mean(said & ~BOUGHT))


def test_a_recall_floor(shop):
    model = trained(shop, as_typed(visits())[COLUMNS], "--objective", "recall", "--target", 0.8)
    said = model.predict(FRESH)
    assert metrics.recall_score(BOUGHT, said) >= 0.8
    assert holds(shop.findings.expected("achieved"), metrics.recall_score(BOUGHT, said))
    assert holds(shop.findings.expected(), metrics.precision_score(BOUGHT, said))


def test_by_time_a_floors_intervals_allow_for_the_final_threshold(shop):
    """In this draw the early splits choose thresholds far from it."""
    frame = as_typed(visits())[["day", *COLUMNS]]
    said = trained(shop, frame, "--objective", "recall", "--target", 0.8).predict(FRESH)
    r, alarms = shop.findings, 1000 * np.mean(said & ~BOUGHT)
    assert not holds(r.mean(1000 * r.picked().eval("fp / (tp + fp + fn + tn)")), alarms)
    assert holds(r.expected("fp"), alarms)
    assert holds(r.expected("achieved"), metrics.recall_score(BOUGHT, said))


def test_a_floor_holds_for_a_model_that_ties_many_rows(shop):
    def coarse(frame):
        return frame.assign(basket=1 * (frame.basket > 900))[["basket", "device", "bought"]]

    model = trained(shop, coarse(visits()), "--objective", "specificity", "--target", 0.67)
    said, r = model.predict(coarse(visits(20_000, seed=99))), shop.findings
    assert model.threshold_ == pytest.approx(r.threshold, abs=0.001)
    assert 1 - said[~BOUGHT].mean() >= 0.67
    assert holds(r.expected("achieved"), 1 - said[~BOUGHT].mean())


def test_a_budget(shop):
    model = trained(shop, as_typed(visits())[COLUMNS], "--objective", "budget", "--target", 0.1)
    assert holds(shop.findings.expected("achieved"), model.predict(FRESH).mean())
    assert holds(shop.findings.expected(), metrics.recall_score(BOUGHT, model.predict(FRESH)))


def test_weights_speak_for_the_population(shop):
    frame = as_typed(visits(4000))[COLUMNS]
    sample = frame[(frame.bought == "yes") | (frame.index % 5 == 0)]
    model = trained(
        shop, sample.assign(stands_for=np.where(sample.bought == "yes", 1, 5)), "--weight", "stands_for"
    )
    assert model.threshold_ == pytest.approx(shop.findings.threshold, abs=0.001)
    assert holds(shop.findings.expected(), metrics.f1_score(BOUGHT, model.predict(FRESH)))
    FRESH[:3000].to_csv(new := shop.root / "new.csv")
    assert "Note" not in shop.call("predict", new, "--out", "scored.csv")


def test_several_classes(shop):
    def outcomes(frame):
        returned = np.where(frame.discount > 0.45, "returned", "kept")
        return as_typed(frame.assign(bought=np.where(frame.bought == "yes", returned, "none")))[COLUMNS]

    model, fresh = trained(shop, outcomes(visits(signal=1.5))), outcomes(visits(10_000, 99, 1.5))
    assert holds(
        shop.findings.expected(), metrics.f1_score(fresh.bought, model.predict(fresh), average="macro")
    )
    assert model.classes_.tolist() == ["kept", "none", "returned"]
    assert np.mean(model.classes_[model.predict_proba(fresh).argmax(axis=1)] == fresh.bought) > 0.8
    fresh.to_csv(shop.root / "new.csv", index=False)
    shop.call("predict", "new.csv", "--out", "scored.csv")
    assert pd.read_csv(shop.root / "scored.csv").equals(fresh.assign(prediction=model.predict(fresh)))


def test_a_floor_that_is_no_promise_is_told(shop):
    shop.new(visits(600)[COLUMNS], "--objective", "recall", "--target", 0.99)
    shop.run()
    assert "cannot promise a recall of 0.99" in shop.call("train")


def test_without_a_recommendation_there_is_no_model(shop):
    shop.new(visits(900, signal=0)[COLUMNS])
    with pytest.raises(LabError, match="Run `imbalance-lab run`"):
        shop.call("train")
    shop.run()
    with pytest.raises(LabError, match=r"recommends no model\. \w+"):
        shop.call("train")
    assert not (shop.root / "model.joblib").exists()
