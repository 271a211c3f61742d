"""A first guess at what a column is, from its values and then its name."""

from typing import NamedTuple

import numpy as np

from bench.decision.inputs import Floats, Mask
from bench.messages import Message, RefusalError, Voice
from bench.reading.column import Column
from bench.reading.conventions import is_blank, named_as, spelled_as
from bench.reading.values import (
    STRAYS,
    Kind,
    amounts,
    categories,
    date_kind,
    kind_by_currency,
    number_kind,
    parse,
    times,
)

MOST_CATEGORIES = 63
"""An id with more values than this is of no use as a category."""

_FEWEST_ROWS = 20
_RECENT = np.array(["2000", "2036"], "datetime64[us]")
_SAY = Voice("en", "shell")


class Guess(NamedTuple):
    kind: Kind
    why: str = ""
    """Quotes no cell, so it may be published."""
    doubt: str = ""
    is_id: bool = False
    """Whether its values name things, such as customers or tickets, and measure nothing."""


def guess_kind(column: Column) -> Guess:
    """What a model should take the column for.

    >>> guess_kind(Column.of("body_mass_index", [18 + row * 7 % 23 for row in range(100)])).kind
    'number'
    >>> guess_kind(Column.of("InvoiceNo", [536365 + row // 2 for row in range(200)])).why
    'an id'
    """
    filled = column.is_filled
    distinct = len(categories(column)[1] if column.dtype == object else column.factors[1])
    if distinct < 2:
        if filled.any() and not filled.all():
            return Guess("category", "one value, or a gap")
        return Guess("ignore", "constant" if distinct else "empty")
    try:
        if holds_dates(column):
            return _as_date(column)
    except RefusalError as error:
        return Guess("ignore", "dates that cannot be read", str(error))
    if column.heading == "" or _numbers_the_rows(column):
        return Guess("ignore", "numbers the rows")
    is_id = holds_ids(column)
    if is_id and distinct > MOST_CATEGORIES:
        return Guess("ignore", "an id", is_id=True)
    is_code = named_as("code", column.name) and not column.has_fractions
    guess = Guess("category") if is_id or is_code else _as_number(column)
    if guess.kind != "category":
        return guess
    if distinct > max(filled.sum() / 2, _FEWEST_ROWS):
        return Guess("ignore", "differs from row to row", guess.doubt, is_id)
    return Guess("category", f"{distinct:,} categories", guess.doubt, is_id)


def holds_dates(column: Column) -> bool:
    """By a glance. Numbers need a name that says so, or to all stand for recent days."""
    if column.dtype.kind == "M":
        return True
    if not column.is_numeric:
        return mostly("date", column)
    glance = column.glance
    dates = times(glance)
    if dates.dtype.kind != "M":
        return False
    dates, numbers = dates[~np.isnat(dates)], glance.numbers[~np.isnat(dates)]
    if named_as("date", column.name):
        return True
    if any(named_as(kind, column.name) for kind in ("id", "numbered", "code", "amount")):
        return False
    is_recent = _RECENT[0] <= dates.min() and dates.max() < _RECENT[1]
    if named_as("time", column.name) and (numbers.min() > 1e5 or is_recent):  # others may count steps
        return True
    distinct = np.unique(dates).size
    are_digits = distinct >= 5 and 1.9e5 < numbers.min() < 2.2e7  # each is a valid yyyymm or yyyymmdd
    spans_days = distinct >= _FEWEST_ROWS and np.ptp(dates) > np.timedelta64(1, "D")
    is_measured = numbers.min() < 1e5 and _tapers(numbers)  # many things are as large as a serial
    return bool(
        are_digits or (is_recent and spans_days and not is_measured and not named_as("group", column.name))
    )


def holds_ids(column: Column) -> bool:
    """A name such as "id" settles it for whole numbers. "number" and "index" need values that agree."""
    if column.has_fractions:
        return False
    if named_as("id", column.name) or (column.is_numeric and mostly("long_digits", column)):
        return True
    is_named = named_as("numbered", column.name) or named_as("group", column.name)
    if not column.is_numeric:
        is_worded = mostly("serial", column) or (
            is_named and any(map(str.isdigit, "".join(column.glance.texts)))
        )
        return is_worded and not np.isfinite(amounts(column.glance, "number")).mean() > 1 - STRAYS
    numbers = column.numbers[np.isfinite(column.numbers)]
    distinct = np.unique(numbers)
    if distinct.size < _FEWEST_ROWS or distinct[0] < 0:
        return False
    digits = {len(f"{each:.0f}") for each in distinct[[0, -1]]}
    never_repeats = distinct.size >= 0.99 * numbers.size
    if is_named:
        is_even = distinct.size > MOST_CATEGORIES and _is_even(numbers)
        return is_even or (len(digits) == 1 and min(digits) >= 4) or min(digits) >= 7
    if named_as("amount", column.name) or not (never_repeats and numbers.size > MOST_CATEGORIES):
        return False
    # A rank also takes each number once, but it starts at 1 and comes in any order.
    is_serial = np.ptp(distinct) < 2 * distinct.size and (distinct[0] > 1 or (np.diff(numbers) > 0).all())
    is_drawn = min(digits) == max(digits) > 5
    return bool(is_serial or is_drawn or named_as("index", column.name)) and _is_even(numbers)


def mostly(spelling: str, column: Column) -> bool:
    """Whether most cells are spelled so, by a glance."""
    texts = [text for text in column.glance.texts if not is_blank(text)]
    return 2 * sum(spelled_as(spelling, text) for text in texts) > len(texts)


def _is_even(numbers: Floats) -> bool:
    """Ids are spread evenly over their range, where measurements crowd around a typical value."""
    shares = np.linspace(0, 1, 11)
    gaps = (np.quantile(numbers, shares) - numbers.min()) / np.ptp(numbers) - shares
    return bool(np.abs(gaps).max() < 0.05 + 1 / np.sqrt(numbers.size))


def _tapers(numbers: Floats) -> bool:
    """Measurements thin out at both ends, where an export's dates start or stop abruptly."""
    lowest, low, high, highest = np.quantile(numbers, [0.02, 0.1, 0.9, 0.98])
    return bool(min(low - lowest, highest - high) > 0.17 * (high - low))  # 0.1 if even, 0.3 if normal


def _numbers_the_rows(column: Column) -> bool:
    """It goes up by one, and starts again where another export was joined on."""
    if column.is_text:
        return False
    steps = np.diff(column.numbers[column.is_filled])
    return bool(steps.size >= _FEWEST_ROWS - 1 and np.count_nonzero(steps != 1) <= min(steps.size // 200, 5))


def _as_date(column: Column) -> Guess:
    kind = date_kind(column)
    strays = column.is_filled & np.isnan(parse(column, kind))
    return Guess(kind, doubt=_doubt("stray_cells", column, strays))


def _as_number(column: Column) -> Guess:
    if not column.is_text:
        return Guess("number")
    by_point, by_comma = (amounts(column, kind) for kind in ("number", "number-comma"))
    words = column.is_filled & np.isnan(by_point) & np.isnan(by_comma)
    if (share := words.sum() / column.is_filled.sum()) > STRAYS:
        return Guess("category", doubt=_doubt("partly_numbers", column, words) if share <= 0.5 else "")
    kind = number_kind(column)
    doubts = [_doubt("stray_cells", column, words)]
    if (np.isnan(by_point) == np.isnan(by_comma)).all() and not kind_by_currency(column):
        differs = np.isfinite(by_point) & (by_point != by_comma)
        taken, other = (by_point, "number-comma") if kind == "number" else (by_comma, "number")
        doubts.append(
            _doubt("either_mark", column, differs, taken=f"{taken[differs.argmax()]:.10g}", other=other)
        )
    return Guess(kind, doubt=" ".join(filter(None, doubts)))


def _doubt(key: str, column: Column, cells: Mask, **values: str) -> str:
    if not cells.any():
        return ""
    return _SAY.say(Message(key, {**column.first_of(cells), "cells": int(cells.sum()), **values}))
