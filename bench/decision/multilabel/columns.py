"""A caller's two tables of labels and scores, checked and handed out a label at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.decision.inputs import Floats, Mask, score_array, warn_if_misaligned
from bench.errors import InputError

# A table is stored by rows. Turning a block that fits the processor's cache is several times quicker than
# picking out each column.
_COLUMNS_AT_ONCE, _ROWS_AT_ONCE = 32, 1024


@dataclass(frozen=True, eq=False)
class LabelColumns:
    """`names` are a data frame's headings, and otherwise the columns' places from 0."""

    labels: NDArray[Any]
    scores: NDArray[Any]
    names: list[object]

    @classmethod
    def of(cls, labels: Any, scores: Any) -> "LabelColumns":
        """Two data frames with the same headings are paired by those, and anything else by position."""
        warn_if_misaligned(labels=labels, scores=scores)
        names, others = (list(getattr(each, "columns", ())) for each in (labels, scores))
        if names != others and len(set(names)) == len(others) and set(names) == set(others):
            scores = scores[names]
        truth, numbers = _table(labels, "labels"), _table(scores, "scores")
        if numbers.shape == (*truth.shape[::-1], 2):  # what scikit-learn's predict_proba gives
            numbers = numbers[..., 1].T
        if truth.ndim != 2 or truth.shape != numbers.shape or not truth.size:
            raise InputError(
                f"The labels have shape {truth.shape} and the scores {numbers.shape}. Give both as "
                "(rows, labels). For a single label, use choose_threshold."
            )
        return cls(truth, numbers, names or others or list(range(truth.shape[1])))

    def __iter__(self) -> Iterator[tuple[Mask, Floats]]:
        for name, truth, scores in zip(self.names, _columns(self.labels), _columns(self.scores), strict=True):
            try:
                is_positive = truth == 1
                is_clean = np.count_nonzero(truth == 0) + np.count_nonzero(is_positive) == truth.size
            except TypeError:  # pandas' NA refuses to be compared
                is_clean = False
            if not is_clean:
                raise InputError(f"The label {name!r} has values other than 0 and 1, or missing ones.")
            yield is_positive, score_array(scores, f"scores of the label {name!r}")


def _table(values: Any, name: str) -> NDArray[Any]:
    if np.ma.is_masked(values):
        raise InputError(f"Some {name} are masked. Leave those rows out.")
    try:
        return np.asarray(values.toarray() if hasattr(values, "toarray") else values)
    except ValueError:
        raise InputError(f"The {name} are ragged. Give a value for each row and label.") from None


def _columns(table: NDArray[Any]) -> Iterator[NDArray[Any]]:
    for first in range(0, table.shape[1], _COLUMNS_AT_ONCE):
        block = table[:, first : first + _COLUMNS_AT_ONCE]
        turned = np.empty(block.shape[::-1], block.dtype)
        for row in range(0, len(block), _ROWS_AT_ONCE):
            turned[:, row : row + _ROWS_AT_ONCE] = block[row : row + _ROWS_AT_ONCE].T
        yield from turned
