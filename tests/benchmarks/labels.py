"""`choose_thresholds` on many labels, against a sort of each column."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from bench.decision.multilabel import choose_thresholds
from tests.benchmarks.sweep import seconds
from tests.benchmarks.timing import Result

ROWS, LABELS = 100_000, 1000


def measure() -> Iterator[Result]:
    random = np.random.default_rng(0)
    scores = random.random((ROWS, LABELS)) ** 4 * np.geomspace(1, 0.005, LABELS)
    labels = (random.random(scores.shape) < scores).astype(np.int64)
    ours, sort = partial(choose_thresholds, labels, scores), partial(np.sort, scores, axis=0)
    yield "1,000 labels by 100,000 rows, against a sort of each (s)", seconds(ours, 2), seconds(sort, 2), "3"
