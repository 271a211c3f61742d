"""The CPU time that each way takes, from labelled rows to a model with its threshold."""

from collections.abc import Iterator
from time import process_time
from typing import Any

from bench.experiments.design import Row
from bench.fitting.data import Rows
from bench.fitting.fit import split_rows
from bench.studies.cross_validation.fits import CrossFit

COLUMNS = {
    "positives": ("The positives among all labelled rows.", "ラベル付きデータ全体に含まれる陽性の件数。"),
    "rule": (
        "default is one fit, sklearn is TunedThresholdClassifierCV, and classifier is ThresholdClassifier.",
        "defaultは1回の学習、sklearnはTunedThresholdClassifierCV、classifierはThresholdClassifier。",
    ),
    "cpu_seconds": (
        "CPU time on one thread, the lesser of two tries. It differs from machine to machine.",
        "1スレッドでのCPU時間（秒）。2回測って短いほうで、値はマシンによって変わります。",
    ),
}


def time_each_way(fit: CrossFit) -> Iterator[Row]:
    from sklearn.model_selection import TunedThresholdClassifierCV

    from bench.estimators import ThresholdClassifier

    rows, model = split_rows(fit.data, fit.split)[0], fit.model.estimator(weighted=False)
    ways = {
        "default": model,
        "sklearn": TunedThresholdClassifierCV(model, scoring="f1", cv=fit.folds),
        "classifier": ThresholdClassifier(model, cv=fit.folds),
    }
    for rule, way in ways.items():
        yield {"rule": rule, "cpu_seconds": min(_seconds_to_fit(way, rows) for _ in range(2))}


def _seconds_to_fit(estimator: Any, rows: Rows) -> float:
    start = process_time()
    estimator.fit(rows.features, rows.labels)
    return process_time() - start
