"""What real-data records besides the threshold rules: each data set's size, and metrics on many test sets."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from bench.decision import sweep
from bench.experiments.design import Point, Row
from bench.experiments.measures import DEFAULT_THRESHOLD, decision_at, ranking
from bench.fitting import Scores
from bench.studies.shared.real import Real

LARGE_ROWS, SMALL_ROWS, SMALL_SETS = 100_000, 1_000, 30
LARGE_SET = 0

TEST_SET_COLUMNS = {
    "test_set": (
        "0 is the large test set. The others are the small ones, and no two share a row.",
        "0は大きなテストデータ、それ以外は小さなテストデータです。互いに重なりはありません。",
    ),
    "tuned_f1": (
        "F1 on this test set, at the threshold with the best F1 on the validation rows.",
        "検証データでF1が最大になるしきい値を使ったときの、このテストデータでのF1。",
    ),
}
SIZE_COLUMNS = {
    "rows": ("The rows that are used.", "使ったデータの件数。"),
    "features": ("Feature columns, before categories are encoded.", "特徴量の列数（カテゴリの展開前）。"),
    "positives": ("The positives among the rows.", "陽性の件数。"),
    "distinct_rows": ("Rows that differ in their features.", "特徴量が互いに異なるデータの件数。"),
}


def on_each_test_set(scores: Scores, _: Point) -> Iterator[Row]:
    """Cuts the shuffled test rows into the large set and the small ones, which share no row."""
    tuned = sweep(*scores.validation).best("f1")
    cuts = LARGE_ROWS + SMALL_ROWS * np.arange(SMALL_SETS)
    parts = zip(*(np.split(column, cuts) for column in scores.test), strict=True)
    for number, part in enumerate(parts, start=LARGE_SET):
        test = sweep(*part)
        yield {
            "test_set": number,
            **decision_at(test, DEFAULT_THRESHOLD),
            **ranking(test),
            "tuned_f1": test.at(tuned).f1,
        }


def sizes(point: Point) -> Iterator[Row]:
    table = Real(point["dataset"]).load()
    features = pd.DataFrame(table.features)
    yield {
        "rows": len(features),
        "features": len(features.columns),
        "positives": int(table.labels.sum()),
        "distinct_rows": len(features.drop_duplicates()),
    }
