"""A column of a user's file as numbers, dates or categories, however its cells are written."""

import math
import re
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bench.decision.inputs import Floats
from bench.decision.times import time_array
from bench.errors import InputError
from bench.reading.column import Column
from bench.reading.conventions import class_key, is_blank, spelled_as, to_number, without

MOST_CATEGORIES = 63
"""The rarer ones become one, so that memory grows only with the rows. A gap is one more."""
STRAYS = 0.1
"""In a column of numbers, up to this share of the cells may be words. They count as gaps."""

_NEGATIVE = re.compile(r"\((.*)\)|[-▲△](.*)")  # accountants' ways too
_UNIT = re.compile(r"[0-9.,]+ ?([^\W\d]*)$")


def is_filled(column: Column) -> NDArray[np.bool_]:
    if not column.is_text:
        return ~np.isnan(column.numbers)
    return column.spread([not is_blank(text) for text in column.texts], False)


def amounts(column: Column, *, decimal_comma: bool) -> Floats:
    """NaN where a cell holds no number. A currency, thousands marks and one unit throughout are read past."""
    if not column.is_text:
        return np.where(np.isfinite(column.numbers), column.numbers, np.nan)
    units = {found[1] for found in map(_UNIT.search, column.texts) if found}
    unit = units.pop() if len(units) == 1 else ""
    return column.spread([_amount(text.removesuffix(unit), decimal_comma) for text in column.texts], math.nan)


def _amount(text: str, decimal_comma: bool) -> float:
    negative = _NEGATIVE.fullmatch(text)
    digits = without("currency", negative[1] or negative[2] or "" if negative else text)
    mark, grouping = (".", "grouped_by_points") if decimal_comma else (",", "grouped_by_commas")
    if spelled_as(grouping, digits.removesuffix("%")):
        digits = digits.replace(mark, "")
    number = math.nan if mark in digits else to_number(digits)
    return (-number if negative else number) if math.isfinite(number) else math.nan


def moments(column: Column) -> NDArray[Any]:
    """Dates as `datetime64` with NaT for a gap, or numbers with NaN."""
    if not column.is_text:
        return column.numbers
    cells = np.array(column.spellings[1], dtype=object)
    filled = np.array([not is_blank(text) for text in column.texts], dtype=bool)
    try:
        read = time_array(cells[filled])
    except InputError as error:
        raise InputError(f"In the column {column.name!r}: {error}") from error
    distinct = np.full(cells.size + 1, None, dtype=read.dtype)  # the last is for the code -1
    distinct[:-1][filled] = read
    return distinct[column.factors[0]]


def date_features(name: str, times: NDArray[Any]) -> dict[str, Floats]:
    """What a model can learn from a date: when it was, and where in the year, the week and the day."""
    if times.dtype.kind != "M":
        return {name: times.astype(float)}
    index = pd.DatetimeIndex(times)
    days = (times - np.datetime64("2000-01-01")) / np.timedelta64(1, "D")
    parts = {"month": index.month, "weekday": index.day_of_week, "hour": index.hour}
    varying = {f"{name} ({part})": each.to_numpy(float) for part, each in parts.items() if each.nunique() > 1}
    return {name: days} | varying


def category_codes(column: Column) -> tuple[NDArray[np.intp], NDArray[Any]]:
    """Each row's place among the sorted categories, or -1. Letter case and width make no new category."""
    keys = [None if is_blank(text) else class_key(text) for text in column.texts]
    codes, names = pd.factorize(np.array(keys, dtype=object), sort=True)
    return column.spread(codes.tolist(), -1), names


def categories(column: Column) -> pd.Series:
    codes, names = category_codes(column)
    sizes = np.bincount(codes + 1, minlength=names.size + 1)[1:]
    if names.size > MOST_CATEGORIES:
        names = np.array(names, dtype=object)
        names[np.argsort(-sizes, kind="stable")[MOST_CATEGORIES - 1 :]] = "(other)"
    return pd.Series(pd.Categorical([*names, None]).take(codes))
