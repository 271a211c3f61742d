"""A column's values as a stated kind, however its cells are written."""

import math
import re
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from bench.decision.inputs import Floats, Ints
from bench.decision.rows.labels import class_key, is_spelled
from bench.decision.rows.times import dates_of_numbers, day_comes_first, read_dates
from bench.messages import RefusalError
from bench.reading.column import Column
from bench.reading.conventions import is_blank, spelled_as, to_number, without

Kind = Literal["number", "number-comma", "category", "date", "date-dmy", "date-mdy", "ignore"]
"""`number-comma` writes a half as 0,5. `date-dmy` and `date-mdy` say how to read 03/04/2024."""

STRAYS = 0.1
"""Up to this share of a column's cells may be of another kind, such as "unknown". They count as gaps."""

_NEGATIVE = re.compile(r"\((.*)\)|[-▲△](.*)|(.*)(?:-|cr)")  # accountants' ways too
_UNIT = re.compile(r"(?<=[0-9]) ?(°?[^\W\d]+|/ ?[0-9]+)?$")


def parse(column: Column, kind: Kind) -> NDArray[Any]:
    """As `amounts`, as `times`, or as each row's category. A column that is of another kind is refused.

    >>> parse(Column.of("price", ["US$ 1,200.50", "(CHF 3)", "NA"]), "number").tolist()
    [1200.5, -3.0, nan]
    """
    if kind in ("category", "ignore"):
        codes, keys = categories(column)
        return np.array([*keys, None], object)[codes]
    values = times(column, kind) if kind.startswith("date") else amounts(column, kind)
    strays = column.is_filled & np.isnan(values)
    if (count := int(np.count_nonzero(strays))) > STRAYS * np.count_nonzero(column.is_filled):
        column.refuse_any("not_of_kind", strays, kind=[kind], cells=count)
    return values


def amounts(column: Column, kind: Kind | None = None) -> Floats:
    """NaN where a cell holds no number. A currency, thousands marks and one unit throughout are read past.

    Without a `kind`, the cells show what a comma means.
    """
    if not column.is_text:
        return np.where(np.isfinite(column.numbers), column.numbers, np.nan)
    comma = (kind or number_kind(column)) == "number-comma"
    texts = [text if is_blank(text) else _without_currency(text) for text in column.texts]
    units = {found[1] for found in map(_UNIT.search, texts) if found} - {"cr"}
    unit = (units.pop() or "") if len(units) == 1 else ""
    return column.spread([_amount(text.removesuffix(unit), comma) for text in texts], math.nan)


def number_kind(column: Column) -> Kind:
    """Where every cell can be read both ways, as 1,250 can, a currency or the rest of the file decides."""
    if not column.is_text:
        return "number"
    point, comma = (np.isfinite(amounts(column, kind)) for kind in ("number", "number-comma"))
    only_point, only_comma = point & ~comma, comma & ~point
    if only_point.any():
        other = column.first_of(only_point)
        column.refuse_any("decimals_both_ways", only_comma, other=other["value"], other_row=other["row"])
        return "number"
    if only_comma.any():
        return "number-comma"
    return kind_by_currency(column) or ("number-comma" if column.decimal_comma else "number")


def kind_by_currency(column: Column) -> Kind | None:
    """Nobody writes $1,250, 1,250円 or 1.250 € for one and a quarter."""
    if any(spelled_as("comma_groups", text) for text in column.glance.texts):
        return "number"
    return "number-comma" if any(spelled_as("point_groups", text) for text in column.glance.texts) else None


def _without_currency(text: str) -> str:
    bare = without("currency", text)
    return "0" if bare == "-" else bare  # an accountant's zero is "$ -"


def _amount(text: str, decimal_comma: bool) -> float:
    negative = _NEGATIVE.fullmatch(text)
    digits = negative[negative.lastindex or 0] if negative else text
    mark, grouping = (".", "grouped_by_points") if decimal_comma else (",", "grouped_by_commas")
    if spelled_as(grouping, digits.removesuffix("%")):
        digits = digits.replace(mark, "")
    number = math.nan if mark in digits or "/" in digits else to_number(digits)
    return (-number if negative else number) if math.isfinite(number) else math.nan


def times(column: Column, kind: Kind = "date") -> NDArray[Any]:
    """Dates, with NaT where a cell holds none. Numbers that are no dates, such as steps, stay numbers.

    >>> cells = "31 Jan 2024", 45322, 20240131, 1706659200
    >>> [str(times(Column.of("day", [cell]))[0])[:10] for cell in cells]
    ['2024-01-31', '2024-01-31', '2024-01-31', '2024-01-31']
    """
    if column.dtype.kind == "M":
        return np.asarray(column.cells, "datetime64[us]")
    # As numbers, the months "2024.1" and "2024.10" would be one.
    if column.is_numeric and not (
        column.is_text and any(spelled_as("october", each) for each in column.texts)
    ):
        numbers = np.where(np.isfinite(column.numbers), column.numbers, np.nan)
        dates = dates_of_numbers(numbers)
        return numbers if dates is None else dates
    day_first = (date_kind(column) if kind == "date" else kind) == "date-dmy"
    return read_dates([*column.spellings[1], ""], day_first)[column.factors[0]]


def date_kind(column: Column) -> Kind:
    """Dates such as 03/04/2024 are refused unless the column shows which comes first."""
    texts = column.texts if column.dtype == object else []
    if not (doubtful := [text for text in texts if spelled_as("year_last", text)]):
        return "date"
    if (day_first := day_comes_first(doubtful)) is None:
        raise RefusalError("day_or_month", column=[column.name], value=doubtful[:1])
    return "date-dmy" if day_first else "date-mdy"


def categories(column: Column) -> tuple[Ints, list[str]]:
    """Each row's place among the sorted categories, or -1.

    Letter case and width make no new category. "None" is one, as beside "mild" and "severe".
    """
    keys = [
        None if is_blank(text) and not is_spelled("absence", text) else class_key(text)
        for text in column.texts
    ]
    places = {key: place for place, key in enumerate(sorted({key for key in keys if key is not None}))}
    return column.spread([-1 if key is None else places[key] for key in keys], -1), list(places)


def ids(column: Column) -> tuple[Ints, list[str]]:
    """Each row's place among the ids, or -1. Letter case counts, as it does in many ids."""
    places: dict[str, int] = {}
    names = (cell.strip().removesuffix(".0") for cell in column.spellings[1])
    codes = [-1 if is_blank(name.lower()) else places.setdefault(name, len(places)) for name in names]
    return column.spread(codes, -1), list(places)
