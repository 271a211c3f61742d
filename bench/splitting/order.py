"""Hashes of what rows hold, and from them an order of rows that is the same however they were given."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

Hashes = NDArray[np.uint64]

_MOST_PARTS = 32
_PARTS_OF_TEXT = 4


def row_order(features: Any, *columns: NDArray[Any] | None) -> NDArray[np.intp]:
    """A shuffle that only the rows' contents decide. `columns`, such as the labels, break ties.

    >>> rows = np.array([[3.0], [1.0], [2.0]])
    >>> rows[row_order(rows)].tolist() == rows[::-1][row_order(rows[::-1])].tolist()
    True
    """
    keys = [hashed_parts(features).sum(axis=1), *(hashed(each) for each in columns if each is not None)]
    return np.lexsort(keys[::-1])


def hashed_parts(features: Any) -> Hashes:
    """A hash of each of a few runs of neighbouring columns, of shape (rows, parts).

    It takes an array, a frame, a sparse matrix or a list. The same numbers give the same hashes in each.
    """
    if sparse.issparse(features):
        return _of_sparse(sparse.csr_array(features, copy=True))
    columns = _columns(features)
    if len(columns) == 1 and pd.api.types.infer_dtype(columns[0], skipna=False) == "string":
        columns = _pieces(columns[0])
    salts, part_of = _layout(len(columns))
    parts = np.zeros((len(features), np.clip(len(columns), 1, _MOST_PARTS)), np.uint64, order="F")
    for column, salt, part in zip(columns, salts, part_of, strict=True):
        parts[:, part] += hashed(column) * salt
    return parts


def hashed(column: NDArray[Any]) -> Hashes:
    """A hash of each value. That of 0 is 0, so the zeros that a sparse matrix leaves out add nothing."""
    if column.dtype.kind in "biuf":
        column = np.where(np.isnan(column), np.nan, column.astype(np.float64) + 0.0)  # one NaN, one zero
    elif column.dtype.kind not in "mM":
        column = np.array([str(value) for value in column.tolist()], dtype=object)
    return pd.util.hash_array(column, categorize=False)


def _columns(features: Any) -> list[NDArray[Any]]:
    if isinstance(features, pd.DataFrame):
        return [column.to_numpy() for _, column in features.items()]
    if isinstance(features, list | tuple):  # its rows may be ragged, or whole documents
        table = np.array(features, dtype=object)
        return _columns(pd.DataFrame(table.reshape(len(table), -1)).infer_objects())
    table = np.asarray(features)
    return list(table.reshape(len(table), -1).T)


def _pieces(texts: NDArray[Any]) -> list[NDArray[Any]]:
    """A text's words, dealt into columns: a long one then agrees with another in many, as a copy does."""
    words = [text.split(" ") for text in texts]
    return [
        np.array([" ".join(each[start::_PARTS_OF_TEXT]) for each in words], dtype=object)
        for start in range(_PARTS_OF_TEXT)
    ]


def _layout(width: int) -> tuple[Hashes, NDArray[np.intp]]:
    """What each column's hashes are multiplied by, and the part that they are added to."""
    places = np.arange(width)
    return pd.util.hash_array(places + 1) | np.uint64(1), places * min(width, _MOST_PARTS) // max(width, 1)


def _of_sparse(table: Any) -> Hashes:
    table.sum_duplicates()
    table.data = hashed(table.data)
    salts, part_of = _layout(table.shape[1])
    parts: Hashes = (table @ sparse.csr_array((salts, (np.arange(salts.size), part_of)))).toarray()
    return parts
