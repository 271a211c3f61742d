"""Rows that are far nearer to a few others than to any more, as copies with noise or rounding are."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

MOST_ROWS = 50_000
"""In a larger file the search for neighbours would take longer than the fits."""

_NEIGHBOURS = 24
_GAP = 4
"""The first stranger is more than so many times as far away as the last near copy."""
_FEWEST_COLUMNS, _FEWEST_VALUES = 3, 20
_DEVIATIONS = 5


def near_copies(features: pd.DataFrame, labels: NDArray[Any]) -> NDArray[np.intp] | None:
    """A number that near copies share. None unless their labels agree far more than the next neighbour's."""
    from sklearn.neighbors import NearestNeighbors

    numbers = features.select_dtypes("number")
    numbers = numbers.loc[:, numbers.nunique() > _FEWEST_VALUES]
    if numbers.shape[1] < _FEWEST_COLUMNS or len(numbers) <= _NEIGHBOURS:
        return None
    points = ((numbers - numbers.mean()) / numbers.std()).fillna(0).to_numpy()
    distances, nearest = NearestNeighbors(n_neighbors=_NEIGHBOURS).fit(points).kneighbors()
    is_gap = distances[:, 1:] > _GAP * distances[:, :-1].clip(1e-6)
    last = _NEIGHBOURS - 2 - is_gap[:, ::-1].argmax(axis=1)
    rows = np.flatnonzero(is_gap.any(axis=1) & (distances[np.arange(last.size), last] > 1e-6))
    copy, stranger = nearest[rows, last[rows]], nearest[rows, last[rows] + 1]
    within, between = (np.count_nonzero(labels[rows] != labels[each]) for each in (copy, stranger))
    if between - 2 * within <= _DEVIATIONS * np.sqrt(between + within):
        return None
    ids = np.arange(labels.size)  # each set takes the number of its first row
    is_near = np.arange(_NEIGHBOURS) <= last[rows, None]
    ids[rows] = np.minimum(rows, np.where(is_near, nearest[rows], labels.size).min(axis=1))
    return ids
