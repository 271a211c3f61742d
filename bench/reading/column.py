"""One column of a sheet, read as plain numbers or as classes."""

import copy
import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bench.decision.inputs import Floats, Ints, Mask
from bench.messages import RefusalError, Value
from bench.reading.cells import Cells, Codes, cells_of, factors
from bench.reading.conventions import is_blank, named_as, normalised, to_number
from bench.reading.labels import FEW_CLASSES, Classes, as_labels, classes_of

_START = 1000
_STRETCHES, _STRETCH = 20, 100
_MANY_SPELLINGS = 40


@dataclass(eq=False, repr=False)
class Column:
    """`name` is unique in its sheet. `heading` is what the header says, and None without a header.

    `origin` names the column of lists or records that this one was taken out of. `rows` numbers the cells as
    a spreadsheet would. `decimal_comma` is whether its file writes a half as 0,5.
    """

    name: str
    heading: str | None
    cells: Cells
    origin: str | None = None
    rows: range | Ints | None = None
    decimal_comma: bool = False

    @classmethod
    def of(cls, name: str, values: ArrayLike) -> "Column":
        """From a list, an array or a pandas column.

        >>> Column.of("score", ["0,5", "25%", None]).numbers.tolist()
        [0.5, 0.25, nan]
        """
        return cls(name, None, cells_of(np.asarray(values, object if isinstance(values, list) else None)))

    @property
    def size(self) -> int:
        return len(self.cells)

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.cells.dtype if isinstance(self.cells, np.ndarray) else np.dtype(object)

    @property
    def is_text(self) -> bool:
        """Whether it is held as anything but numbers. Its text may still spell them."""
        return self.dtype.kind not in "fiu"

    def named_as(self, *kinds: str) -> bool:
        return bool(self.heading) and any(named_as(kind, self.heading or "") for kind in kinds)

    def row(self, place: int) -> int:
        return place + 1 if self.rows is None else int(self.rows[place])

    def cell(self, place: int) -> str:
        return "".join(self._part(slice(place, place + 1)).spellings[1]).strip()

    def first_of(self, marked: Mask) -> dict[str, Value]:
        """What a message says of the first marked cell: its `column`, `value` and `row`."""
        place = int(marked.argmax())
        return {"column": [self.name], "value": [self.cell(place)], "row": str(self.row(place))}

    def refuse_any(self, key: str, wrong: Mask, **values: Value) -> None:
        if wrong.any():
            raise RefusalError(key, **self.first_of(wrong), **values)

    def take(self, places: Ints) -> "Column":
        """The cells in those places, and a gap for -1."""
        if (places >= 0).all():
            rows = np.arange(1, self.size + 1) if self.rows is None else np.asarray(self.rows)
            return replace(self, cells=self.cells[places], rows=rows[places])
        cells = self.numbers if self.dtype.kind == "f" else self.spread(self.spellings[1], None)
        return replace(self, cells=np.append(cells, np.array(None, cells.dtype))[places], rows=None)

    def first(self, rows: int) -> "Column":
        return self if self.size <= rows else self._part(slice(rows))

    @cached_property
    def glance(self) -> "Column":
        """A few stretches from all over a long column, which save reading the whole to rule something out."""
        if self.size <= _STRETCHES * _STRETCH:
            return self
        starts = np.linspace(0, self.size - _STRETCH, _STRETCHES).astype(np.int64)
        return self._part((starts[:, None] + np.arange(_STRETCH)).ravel())

    def _part(self, places: slice | Ints) -> "Column":
        return replace(self, cells=self.cells[places], rows=None)

    @cached_property
    def factors(self) -> tuple[Codes, NDArray[Any]]:
        """A code for each row (-1 where it is empty) and the distinct cells, so that each is read once."""
        if isinstance(self.cells, np.ndarray):
            return factors(self.cells)
        codes, distinct = self.cells.spellings()
        return codes, np.array(distinct, object)

    @cached_property
    def spellings(self) -> tuple[Codes, list[str]]:
        codes, distinct = self.factors
        if distinct.dtype.kind == "M":
            return codes, np.datetime_as_string(distinct, unit="auto").tolist()
        return codes, list(map(str, distinct.tolist()))

    def spread(self, per_spelling: list[Any], empty: object) -> NDArray[Any]:
        """From one value for each distinct cell to one for each row."""
        return np.array([*per_spelling, empty], object if empty is None else None)[self.factors[0]]

    @cached_property
    def texts(self) -> list[str]:
        return [normalised(cell) for cell in self.spellings[1]]

    @cached_property
    def is_filled(self) -> Mask:
        if self.dtype != object:
            return np.asarray(~np.isnan(np.asarray(self.cells)))
        return self.spread([not is_blank(text) for text in self.texts], False)

    @cached_property
    def numbers(self) -> Floats:
        """NaN where the cell is missing, and `inf` where it holds something other than a number or -inf."""
        if not self.is_text:
            return np.asarray(self.cells, np.float64)
        numbers = self.spread([to_number(text) for text in self.texts], math.nan)
        return np.where(np.isnan(numbers) & self.is_filled, math.inf, numbers)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it has more numbers than words. Its start can save reading the rest."""
        start = self.first(_START).numbers
        if not self.is_text and np.isfinite(start).all():
            return True
        if self.is_text and (start == math.inf).any() and not np.isfinite(start).any():
            return False
        return bool(np.count_nonzero(np.isfinite(self.numbers)) > np.count_nonzero(self.numbers == math.inf))

    @cached_property
    def span(self) -> tuple[float, float]:
        low, high = float(np.fmin.reduce(self.numbers)), float(np.fmax.reduce(self.numbers))
        if math.isfinite(low) and math.isfinite(high):
            return low, high
        finite = self.numbers[np.isfinite(self.numbers)]
        return float(finite.min(initial=math.inf)), float(finite.max(initial=-math.inf))

    @property
    def within_unit(self) -> bool:
        return self.span[0] >= 0 and self.span[1] <= 1

    @cached_property
    def has_fractions(self) -> bool:
        if self.dtype.kind in "iu" or not self.is_numeric:
            return False
        return any((np.floor(part.numbers) < part.numbers).any() for part in (self.first(_START), self))

    @property
    def counts_rows(self) -> bool:
        """Whether it starts 0, 1, 2 or 1, 2, 3."""
        start = self.first(100).numbers
        return bool(
            start.size > 2 and start[0] in (0, 1) and (start == start[0] + np.arange(start.size)).all()
        )

    @cached_property
    def classes(self) -> Classes:
        return classes_of(*self.factors)

    def as_labels(self, positive: str | None = None, known: Classes | None = None) -> "Column":
        """The same column, with the `classes` that it has as true labels.

        Beside a single mark, a blank is the other class. Cells such as "bug|legal" need `positive`, and count
        for it if they hold it. `known` are the classes of the rows that came before, such as a test file's.

        >>> Column.of("y", ["bug", "legal", "bug|legal"]).as_labels("legal").classes.sizes()
        {'bug': 1, 'legal': 2}
        """
        column = copy.copy(self)
        classes = self.classes if positive is None else classes_of(*self.factors, positive)
        column.classes = classes if self.has_fractions else as_labels(classes, self.name, positive, known)
        return column

    @cached_property
    def is_binary(self) -> bool:
        """Two classes at most, allowing for a few strays such as a typing error."""
        if self.has_fractions or len(self.glance.factors[1]) > _MANY_SPELLINGS:
            return False
        sizes = sorted(self.classes.sizes().values(), reverse=True)
        rows, strays = sum(sizes), sum(sizes[2:])
        few_strays = len(sizes) <= FEW_CLASSES and rows >= 10 and strays <= 2 + rows // 100
        return bool(sizes) and (not strays or few_strays)
