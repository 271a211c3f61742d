"""`ThresholdClassifier` against `TunedThresholdClassifierCV`, on real rows that hold 40 positives.

Both refit the same model on the same rows, so only the threshold differs. Regret is the best F1 that any
threshold reaches on the data set's other rows, less what the chosen one reaches there.
"""

import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import TunedThresholdClassifierCV, cross_val_predict
from threadpoolctl import threadpool_limits

from bench import ThresholdClassifier, sweep
from bench.fitting import Model
from bench.fitting.data import Rows
from bench.fitting.preparation import preparation
from bench.studies.shared.real import REAL_SETS, Real

POSITIVES = 40
LEAST_LEFT = 100
"""The positives that must remain to judge a threshold by."""
SEEDS = {"logistic": range(6), "lightgbm-regularised": range(2)}


def measure() -> Iterator[tuple[str, float, float, str]]:
    """What was measured, our figure, the baseline's, and the target. Times are mean CPU seconds."""
    every = (Real(name).load() for name in REAL_SETS)
    sets = [rows for rows in every if rows.labels.sum() >= POSITIVES + LEAST_LEFT]
    for name, seeds in SEEDS.items():
        with threadpool_limits(1):
            runs = pd.DataFrame([_run(Model(name), rows, seed) for rows in sets for seed in seeds])
        mean, what = runs.mean(), f"Classifier, {name}, {len(sets)} data sets"
        yield f"{what}: F1 regret", mean.our_regret, mean.their_regret, "0.75"
        yield f"{what}: time (s)", mean.ours, mean.theirs, "0.125"
        yield f"{what}: the six fits alone (s)", mean.fits, mean.theirs, "none"


def _run(model: Model, rows: Rows, seed: int) -> dict[str, float]:
    train, rest = _draw(rows, seed)
    prepare = preparation(train.features, scaled=model.inputs == "scaled").fit(train.features)
    inputs, estimator = prepare.transform(train.features), model.estimator(weighted=False)
    ours, theirs = ThresholdClassifier(estimator), TunedThresholdClassifierCV(estimator, scoring="f1", cv=5)

    def six_fits() -> None:
        cross_val_predict(estimator, inputs, train.labels, method="predict_proba")
        clone(estimator).fit(inputs, train.labels)

    seconds = {
        "theirs": _seconds(lambda: theirs.fit(inputs, train.labels)),
        "ours": _seconds(lambda: ours.fit(inputs, train.labels)),
        "fits": _seconds(six_fits),
    }
    curve = sweep(rest.labels, ours.predict_proba(prepare.transform(rest.features))[:, 1])
    best = curve.at(curve.best("f1")).f1
    return seconds | {
        "our_regret": best - curve.at(ours.threshold_).f1,
        "their_regret": best - curve.at(theirs.best_threshold_).f1,
    }


def _draw(rows: Rows, seed: int) -> tuple[Rows, Rows]:
    """Rows at random until they hold enough positives, and the others."""
    order = np.random.default_rng(seed).permutation(rows.labels.size)
    end = np.flatnonzero(rows.labels[order])[POSITIVES - 1] + 1
    return rows.take(order[:end]), rows.take(order[end:])


def _seconds(work: Callable[[], Any]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
