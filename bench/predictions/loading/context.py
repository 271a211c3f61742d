"""Reading the columns that say more of each row: its weight, group, time, costs and segment."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.decision.inputs import Floats, Mask
from bench.decision.rows.labels import class_key
from bench.messages import Message, RefusalError
from bench.predictions.loading.predictions import Context
from bench.reading import Column, amounts, ids, times
from bench.reading.kinds import holds_dates
from bench.reading.values import STRAYS

_LARGEST_AMOUNT = 1e100  # sums of squares stay finite


def read_context(
    columns: Mapping[str, Column], rows: Mask, positives: list[Mask]
) -> tuple[Context, Mask, list[Message]]:
    """The context of every row, those of `rows` that lack none of it, and warnings.

    `positives` marks those of each label.
    """
    found: dict[str, Any] = {}
    complete, warnings = rows, []
    # Only a positive can be missed, and only a negative be a false alarm.
    for role, pays in (("weight", None), ("miss_cost", True), ("false_alarm_cost", False)):
        if role in columns:
            needed = rows if pays is None else rows & np.any([each == pays for each in positives], axis=0)
            found[role] = np.where(needed, read_amounts(columns[role], needed, role), 0)
            _refuse_if_empty(columns[role], found[role][needed], role)
    if "time" in columns:
        found["time"] = _times(columns["time"], rows)
        _refuse_if_empty(columns["time"], found["time"][rows], "time")
    for role, values in found.items():
        if (lacking := rows & np.isnan(values)).any():
            complete = complete & ~lacking
            warnings.append(_about("incomplete_rows", columns[role], lacking))
    if "group" in columns:
        codes, names = ids(columns["group"])
        if (alone := complete & (codes < 0)).any():
            codes = np.where(alone, len(names) + alone.cumsum(), codes)
            warnings.append(_about("ungrouped_rows", columns["group"], alone))
        found["group"] = codes
    if "by" in columns:
        found["by"] = _segments(columns["by"])
    return Context(**found), complete, warnings


def read_amounts(column: Column, rows: Mask, option: str) -> Floats:
    """Weights or costs, NaN where there is none."""
    values = amounts(column)
    is_fine = (values >= 0) & (values <= _LARGEST_AMOUNT)
    column.refuse_any("bad_amount", rows & column.is_filled & ~is_fine, option=option)
    return values


def _times(column: Column, rows: Mask) -> NDArray[Any]:
    """A few cells such as "unknown" are gaps. Step 10,000 is no day of 1927."""
    values = times(column) if column.is_text or holds_dates(column) else amounts(column)
    unread = rows & column.is_filled & np.isnan(values)
    if np.count_nonzero(unread) > STRAYS * np.count_nonzero(rows):
        column.refuse_any("bad_time", unread)
    return values


def _segments(column: Column) -> NDArray[Any]:
    """Each row's segment by its first spelling, or None. NA may be North America, so it is no gap."""
    first: dict[str, str] = {}
    names = [cell.strip() if column.is_text else class_key(cell) for cell in column.spellings[1]]
    return column.spread([first.setdefault(class_key(name), name) or None for name in names], None)


def _refuse_if_empty(column: Column, needed: NDArray[Any], option: str) -> None:
    if needed.size and np.isnan(needed).all():
        raise RefusalError("empty_column", column=[column.name], option=option)


def _about(key: str, column: Column, rows: Mask) -> Message:
    return Message(key, column=[column.name], rows=int(np.count_nonzero(rows)))
