"""A first guess at what each column of a user's file is. `new` prints it, and lab.toml can overrule it."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bench.errors import InputError
from bench.own import cells
from bench.own.settings import Kind
from bench.reading.column import Column
from bench.reading.conventions import is_blank, spelled_as, words_of
from bench.reading.sheet import Sheet

_ID = re.compile(r"_(ids?|uid|uuid|key|idx|index|rownames?|unnamed_[0-9]+)_$|[^_a-z]id_$|^_no_$|番号_$|連番")
_CODE = re.compile(r"_(zip|zipcode|postal|postcode|code)_$|郵便|コード")
_FEWEST_ROWS_TO_JUDGE = 20


class Guess(NamedTuple):
    kind: Kind
    why: str = ""
    """Goes into lab.toml, so it quotes no cell."""
    doubt: str = ""
    """Is only printed."""


def guess_kind(column: Column, sheet: Sheet, labelled: NDArray[np.bool_]) -> Guess:
    filled = cells.is_filled(column)
    if not filled.any():
        return Guess("ignore", "empty")
    distinct = np.unique(
        cells.category_codes(column)[0][filled] if column.is_text else column.numbers[filled]
    )
    if distinct.size == 1:
        return (
            Guess("ignore", "constant")
            if filled[labelled].all()
            else Guess("category", "one value, or a gap")
        )
    if column.heading == "" or _counts_rows(column):
        return Guess("ignore", "numbers the rows")
    if _looks_like_dates(column):
        try:
            cells.moments(column)
        except InputError as error:
            return Guess("ignore", "dates that cannot be read", str(error))
        return Guess("date")
    name = words_of(column.name)
    is_id = bool(_ID.search(name)) and not column.has_fractions
    if is_id and distinct.size > cells.MOST_CATEGORIES:
        return Guess("ignore", "an id")
    number = None if is_id or _CODE.search(name) else _as_number(column, sheet)
    if number and number.kind != "category":
        return number
    doubt = number.doubt if number else ""
    if distinct.size > max(filled.sum() / 2, _FEWEST_ROWS_TO_JUDGE):
        return Guess("ignore", "differs from row to row", doubt)
    why = f"{distinct.size:,} categories"
    if distinct.size > cells.MOST_CATEGORIES:
        why += f"; all but the {cells.MOST_CATEGORIES - 1} commonest become one"
    return Guess("category", why, doubt)


def _counts_rows(column: Column) -> bool:
    if column.is_text or column.size < _FEWEST_ROWS_TO_JUDGE:
        return False
    numbers = column.numbers[~np.isnan(column.numbers)]
    return bool(numbers.size >= _FEWEST_ROWS_TO_JUDGE and (np.diff(numbers) == 1).all())


def _looks_like_dates(column: Column) -> bool:
    texts = [text for text in column.glance.texts if not is_blank(text)] if column.is_text else []
    return 2 * sum(spelled_as("date", text) for text in texts) > len(texts)


def _as_number(column: Column, sheet: Sheet) -> Guess | None:
    """None where it is plainly text."""
    if not column.is_text:
        return Guess("number")
    filled = cells.is_filled(column)
    by_point, by_comma = (cells.amounts(column, decimal_comma=comma) for comma in (False, True))
    point, comma = np.isfinite(by_point), np.isfinite(by_comma)

    def example(rows: np.ndarray) -> str:
        return f"{column.cell(int(rows.argmax()))!r} in row {sheet.first_row + rows.argmax()}"

    words = filled & ~point & ~comma
    if words.sum() > cells.STRAYS * filled.sum():
        if 2 * words.sum() > filled.sum():
            return None
        return Guess("category", doubt=f"Most of its cells are numbers, but many are not: {example(words)}.")
    if (point & ~comma).any() and (comma & ~point).any():
        raise InputError(
            f"The column {column.name!r} writes decimals both ways: {example(point & ~comma)} and "
            f"{example(comma & ~point)}. Write them one way, or leave the column out with --drop."
        )
    could_be_either = (point == comma).all()
    decimal_comma = sheet.comma_is_decimal if could_be_either else comma.sum() > point.sum()
    kind: Kind = "number-comma" if decimal_comma else "number"
    doubts = [f"Cells that hold no number count as gaps: {words.sum():,}, from {example(words)}."] * bool(
        words.any()
    )
    if could_be_either and (differs := point & (by_point != by_comma)).any():
        taken = (by_comma if decimal_comma else by_point)[differs.argmax()]
        other = "number" if decimal_comma else "number-comma"
        doubts.append(f'{example(differs)} is taken as {taken:.10g}. If that is wrong, set it to "{other}".')
    return Guess(kind, doubt=" ".join(doubts))
