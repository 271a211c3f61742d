"""Reading the columns that say more of each row: its weight, group, time and costs."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from bench.decision.inputs import Floats, Ints
from bench.decision.times import time_array
from bench.errors import InputError
from bench.messages import Message, RefusalError
from bench.predictions.loading.predictions import Context
from bench.predictions.loading.scores import refuse_any
from bench.reading.column import Column, Mask
from bench.reading.conventions import is_blank, normalised, spelled_as, without
from bench.reading.sheet import Sheet

_LARGEST_AMOUNT = 1e100  # sums of squares stay finite


def read_context(
    sheet: Sheet, columns: Mapping[str, Column], rows: Mask, is_positive: Mask
) -> tuple[Context, Mask, list[Message]]:
    """The context of every row, those of `rows` that lack none of it, and warnings."""
    found: dict[str, Any] = {}
    complete, warnings = rows, []
    # Only a positive can be missed, and only a negative be a false alarm.
    for role, pays in (("weight", None), ("miss_cost", True), ("false_alarm_cost", False)):
        if role in columns:
            needed = rows if pays is None else rows & (is_positive == pays)
            found[role] = np.where(needed, read_amounts(sheet, columns[role], needed, role), 0)
            _refuse_if_empty(columns[role], found[role][needed], role)
    if "time" in columns:
        found["time"] = _times(columns["time"], rows)
        _refuse_if_empty(columns["time"], found["time"][rows], "time")
    for role, values in found.items():
        if (lacking := rows & np.isnan(values)).any():
            complete = complete & ~lacking
            warnings.append(_about("incomplete_rows", columns[role], lacking))
    if "group" in columns:
        codes, names = groups_in(columns["group"])
        if (alone := complete & (codes < 0)).any():
            codes = np.where(alone, len(names) + alone.cumsum(), codes)
            warnings.append(_about("ungrouped_rows", columns["group"], alone))
        found["group"] = codes
    return Context(**found), complete, warnings


def read_amounts(sheet: Sheet, column: Column, rows: Mask, option: str) -> Floats:
    """Weights or costs, NaN where there is none. They may have a currency's sign and grouped digits."""
    amounts = column.numbers
    if column.is_text:
        texts = [_bare(text, sheet.comma_is_decimal) for text in column.texts]
        amounts = column.spread([column.number_in(text) for text in texts], math.nan)
    refuse_any(
        "bad_amount", sheet, column, ((amounts < 0) | (amounts > _LARGEST_AMOUNT)) & rows, option=option
    )
    return amounts


def groups_in(column: Column) -> tuple[Ints, list[str]]:
    """Each row's place among the groups' names, or -1. Letter case counts, as it does in many ids."""
    places: dict[str, int] = {}
    names = (cell.strip().removesuffix(".0") for cell in column.spellings[1])
    codes = [-1 if is_blank(name.lower()) else places.setdefault(name, len(places)) for name in names]
    return column.spread(codes, -1), list(places)


def _bare(text: str, comma_is_decimal: bool) -> str:
    if is_blank(text):
        return text
    digits = without("currency", text)
    kind, mark = ("grouped_by_points", ".") if comma_is_decimal else ("grouped_by_commas", ",")
    return digits.replace(mark, "") if spelled_as(kind, digits) else digits


def _times(column: Column, rows: Mask) -> NDArray[Any]:
    """Numbers or datetimes, with NaN or NaT where there is none."""
    if pa.types.is_timestamp(column.given.type):
        return np.asarray(column.given)
    if not column.is_text:
        return np.where(np.isfinite(column.numbers), column.numbers, np.nan)
    codes, cells = column.spellings
    used = [code for code in np.unique(codes[rows]) if code >= 0 and not is_blank(normalised(cells[code]))]
    if not (texts := [cells[code].strip() for code in used]):
        return np.full(column.size, np.nan)
    try:
        read = time_array(np.array(texts, dtype=object))
    except InputError as error:
        culprit = next((text for text in texts if repr(text) in str(error)), texts[0])
        raise RefusalError("bad_time", column=[column.name], value=[culprit]) from None
    times = np.full(len(cells) + 1, None, read.dtype)
    times[used] = read
    return times[codes]


def _refuse_if_empty(column: Column, needed: NDArray[Any], option: str) -> None:
    if needed.size and np.isnan(needed).all():
        raise RefusalError("empty_column", column=[column.name], option=option)


def _about(key: str, column: Column, rows: Mask) -> Message:
    return Message(key, {"column": [column.name], "rows": int(np.count_nonzero(rows))})
