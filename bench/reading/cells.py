"""How a column's cells are held: an array of numbers, of times or of text, with NaN, NaT or None for gaps."""

from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bench.decision.inputs import Ints, factorise

Codes: TypeAlias = NDArray[np.signedinteger[Any]]

_EXACT = 2**53  # floats hold every whole number below this


class LazyText(Protocol):
    """Text that becomes Python's strings only when it is asked for. Most long columns never are."""

    def __len__(self) -> int: ...
    def __getitem__(self, rows: slice | Ints) -> "LazyText": ...
    def spellings(self) -> tuple[Codes, list[str]]: ...


Cells: TypeAlias = NDArray[Any] | LazyText


def cells_of(values: NDArray[Any]) -> NDArray[Any]:
    """Numbers and times stay so, and anything else becomes its text."""
    if values.dtype.kind == "m":
        return np.asarray(values / np.timedelta64(1, "s"))
    if values.dtype.kind in "fiuM":
        return values
    items = values.tolist()
    kinds = set(map(type, items))
    if kinds <= {int, float, type(None)} and all(abs(each) < _EXACT for each in items if type(each) is int):
        return np.array(items, np.int64 if kinds == {int} else float)
    if not kinds <= {str, type(None)}:
        items = [None if _is_gap(each) else text_of(each) for each in items]
    return np.array(items, object)


def text_of(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def _is_gap(value: object) -> bool:
    return not isinstance(value, str) and str(value) in ("None", "nan", "NaT", "<NA>")


def factors(cells: NDArray[Any]) -> tuple[Codes, NDArray[Any]]:
    """Each row's place among the distinct cells, or -1 for a gap, and those cells as they first appear."""
    if not cells.size:
        return np.empty(0, np.int32), cells
    if cells.dtype.kind in "fiu" and (found := _two_numbers(cells)):
        return found
    distinct, codes = factorise(cells)
    firsts = np.empty(distinct.size, np.int64)
    firsts[codes[::-1]] = np.arange(cells.size)[::-1]
    is_gap = np.equal(distinct, np.array(None)) if cells.dtype == object else np.isnan(distinct)
    order = np.argsort(firsts)
    order = order[~is_gap[order]]
    places = np.full(distinct.size, -1, np.int32)
    places[order] = np.arange(order.size)
    return places[codes], cells[firsts[order]]


def _two_numbers(cells: NDArray[Any]) -> tuple[Codes, NDArray[Any]] | None:
    """Labels are mostly such, and comparing them takes a tenth of the time that counting does."""
    is_other = cells != cells[0]
    row = int(is_other.argmax())
    if is_other[0] or (row and np.count_nonzero(cells == cells[row]) < np.count_nonzero(is_other)):
        return None
    return is_other.view(np.int8), cells[sorted({0, row})]
