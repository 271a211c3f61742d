"""Turning a caller's columns into checked arrays."""

import inspect
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bench.decision.rows.labels import class_key, missing_classes, positive_class
from bench.errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

METRIC_OBJECTIVES = ("f1", "youden", "cost", "fbeta", "mcc")
TARGET_OBJECTIVES = ("recall", "precision", "budget", "specificity")
OBJECTIVES = METRIC_OBJECTIVES + TARGET_OBJECTIVES

_MOST_CLASSES = 10_000


class InputWarning(UserWarning):
    """The input can be used, but is probably not what the caller meant."""


def warn(message: str) -> None:
    """Warns at the caller's own line, however deep inside the package the cause was found."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "bench":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, InputWarning, stacklevel=level)


def warn_if_misaligned(**columns: object) -> None:
    """Warns when pandas columns of one length have different indexes, since rows are paired by position."""
    found = {name: getattr(values, "index", None) for name, values in columns.items()}
    indexes: list[tuple[str, Any]] = [each for each in found.items() if hasattr(each[1], "equals")]
    for name, index in indexes[1:]:
        if len(index) == len(indexes[0][1]) and not index.equals(indexes[0][1]):
            warn(
                f"The indexes of {indexes[0][0]} and {name} differ, but rows are paired by position. "
                "Align them first, or pass .to_numpy() if the order is right."
            )


def one_column(values: ArrayLike, name: str) -> NDArray[Any]:
    """One value a row. A masked entry becomes NaN among floats, and None otherwise."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"The {name} are ragged. Give one value for each row.") from None
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        is_float = array.dtype.kind == "f"
        array = array.astype(array.dtype if is_float else object)
        array[np.ma.getmaskarray(values)] = np.nan if is_float else None
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        hint = " From predict_proba, take [:, 1]." if name == "scores" and array.ndim == 2 else ""
        raise InputError(f"The {name} have shape {array.shape}. Give one value for each row.{hint}")
    if not array.size:
        raise InputError(f"There are no {name}. Give at least one row.")
    return array


def number_array(values: ArrayLike, name: str) -> Floats:
    """One column of floats, which may hold NaN and infinities."""
    column = one_column(values, name)
    try:
        numbers = column.astype(np.float64, copy=False) if column.dtype.kind in "biufOUST" else None
    except (TypeError, ValueError):
        numbers = None
    if numbers is None:
        raise InputError(f"Some {name} are missing or are not numbers. Give one number for each row.")
    return numbers


def score_array(scores: ArrayLike, name: str = "scores") -> Floats:
    """One column of finite floats."""
    numbers = number_array(scores, name)
    if bad := numbers.size - np.count_nonzero(np.isfinite(numbers)):
        raise InputError(
            f"{bad} of the {name} are missing (NaN or masked) or infinite. Leave those rows out."
        )
    return numbers


def weight_array(sample_weight: ArrayLike) -> Floats:
    """One column of weights: finite, none negative, and not all zero."""
    weights = score_array(sample_weight, "weights")
    if negative := np.count_nonzero(weights < 0):
        raise InputError(f"{negative} of the weights are negative. Give weights of 0 or more.")
    if not weights.any():
        raise InputError("Every weight is zero, which leaves no rows. Give some rows a weight above 0.")
    return weights


def positive_mask(labels: ArrayLike, positive: object = None, weights: Floats | None = None) -> Mask:
    """True for each row of the positive class, as `positive_class` picks it. Rarity goes by weight."""
    distinct, codes = _distinct_labels(one_column(labels, "labels"))
    keys = [class_key(label) for label in distinct]
    if missing_classes(set(keys), positive):
        raise InputError("Some labels are missing. Leave those rows out.")
    if len(distinct) == 2 and weights is None:
        second = int(np.count_nonzero(codes))
        sizes: list[float] = [codes.size - second, second]
    else:
        sizes = np.bincount(codes, weights).tolist()
    if len(distinct) <= 2:
        chosen = positive_class(dict(zip(distinct, sizes, strict=True)), positive)
        mask: Mask = (codes if chosen != distinct[0] else ~codes).astype(bool, copy=False)
        return mask
    spelling = dict(zip(keys, distinct, strict=True))
    merged = dict.fromkeys(spelling.values(), 0.0)
    for key, size in zip(keys, sizes, strict=True):
        merged[spelling[key]] += size
    chosen = positive_class(merged, positive)
    return np.array([key == class_key(chosen) for key in keys], bool).take(codes)


def _distinct_labels(column: NDArray[Any]) -> tuple[list[object], NDArray[Any]]:
    """The labels that occur, and each row's place among them: a mask when there are one or two."""
    try:
        is_other = column != column[0]
        other = column.item(int(is_other.argmax()))
        others = np.count_nonzero(is_other)
        if not others or np.count_nonzero(column == other) == others:
            return [column.item(0), other][: 2 if others else 1], is_other
    except TypeError:  # pandas' NA refuses to be compared
        raise InputError("Some labels are missing. Leave those rows out.") from None
    distinct, codes = factorise(column)
    if len(distinct) > _MOST_CLASSES:
        raise InputError(
            f"The labels hold more than two classes: {len(distinct)} different values. Are they the scores?"
        )
    return distinct.tolist(), codes


def factorise(column: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    """The values that occur, and each row's place among them."""
    if column.dtype.kind in "OUST":  # hashing text is several times quicker than sorting it
        seen: dict[object, int] = {}
        firsts = np.fromiter(map(seen.setdefault, column.tolist(), range(column.size)), np.int64, column.size)
        is_first = firsts == np.arange(column.size)
        return column[is_first], (is_first.cumsum() - 1)[firsts]
    if column.dtype.kind in "iu" and int(column.max()) - int(column.min()) < min(4 * column.size, 2**31):
        offsets = column.astype(np.int64) - column.min().astype(np.int64)
        occurs = np.bincount(offsets) > 0
        return np.flatnonzero(occurs) + column.min(), (occurs.cumsum() - 1)[offsets]
    distinct, codes = np.unique(column, return_inverse=True)
    return distinct, codes


def check_length(labels: int, size: int, name: str) -> None:
    if labels != size:
        raise InputError(f"There are {labels} labels but {size} {name}. Give one of each per row.")
