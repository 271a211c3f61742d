"""The columns that most studies record, and the metrics that follow from them."""

from collections.abc import Iterator
from dataclasses import asdict

import pandas as pd

from bench.decision import Counts, Sweep, fit_isotonic, fit_sigmoid, sweep
from bench.decision.inputs import Floats
from bench.experiments.design import Point, Row
from bench.fitting import Scores

DEFAULT_THRESHOLD = 0.5
COUNT_COLUMNS = ["tp", "fp", "fn", "tn"]
_CALIBRATIONS = {"sigmoid": fit_sigmoid, "isotonic": fit_isotonic}
_METRICS = ("accuracy", "balanced_accuracy", "precision", "recall", "f1", "youden", "flagged")


def decision_at(curve: Sweep, threshold: float) -> dict[str, float]:
    """The columns threshold, tp, fp, fn and tn."""
    return {"threshold": threshold, **asdict(curve.at(threshold))}


def ranking(curve: Sweep) -> dict[str, float]:
    return {"roc_auc": curve.roc_auc, "average_precision": curve.average_precision}


def at_default_threshold(scores: Scores, _: Point) -> Iterator[Row]:
    """A whole measure: the test set's counts at 0.5, and its ranking metrics."""
    test = sweep(*scores.test)
    yield decision_at(test, DEFAULT_THRESHOLD) | ranking(test)


def probabilities(scores: Scores, *calibrations: str) -> dict[str, Floats]:
    """The test scores as they are (`raw`), and after each calibration, fitted on the validation rows."""
    raw = scores.test.scores
    return {"raw": raw} | {name: _CALIBRATIONS[name](*scores.validation)(raw) for name in calibrations}  # type: ignore[operator]


def with_metrics(records: pd.DataFrame) -> pd.DataFrame:
    """Adds the metrics of each row's counts, with `positives` and `prevalence`. No counts, no metrics."""
    if not set(COUNT_COLUMNS) <= set(records.columns):
        return records
    counted = records[COUNT_COLUMNS].dropna()
    counts = [Counts(*row) for row in counted.to_numpy().tolist()]
    metrics = pd.DataFrame(
        {name: [getattr(each, name) for each in counts] for name in _METRICS}, counted.index
    )
    metrics["positives"] = counted.tp + counted.fn
    metrics["prevalence"] = metrics.positives / counted.sum(axis="columns")
    return records.join(metrics.drop(columns=records.columns, errors="ignore"))
