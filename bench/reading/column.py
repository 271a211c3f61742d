"""One column of a sheet, read as numbers or as classes."""

import math
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from bench.decision.inputs import Floats
from bench.decision.labels import missing_classes
from bench.reading.cells import (
    Cells,
    Codes,
    as_numbers_or_text,
    cells_of,
    factorise,
    holds_numbers,
    to_numpy,
)
from bench.reading.conventions import (
    LIMITS,
    class_key,
    is_blank,
    named_as,
    normalised,
    number_text,
    spelled_as,
    to_number,
)

Mask = NDArray[np.bool_]

MOST_CLASSES: int = LIMITS["classes"]
_START = 1000
_STRETCHES, _STRETCH = 20, 100
_FEW_CLASSES = 5
_MANY_SPELLINGS = 40


@dataclass(frozen=True)
class Classes:
    """`codes` gives each row's place in `keys` and `names`, or -1 where the cell is missing."""

    codes: NDArray[np.int16]
    keys: list[str]
    names: list[str]

    def sizes(self, rows: Mask | None = None, weights: Floats | None = None) -> dict[str, float]:
        """The classes present in those rows, by key, in the order in which the column first shows them."""
        chosen = slice(None) if rows is None or rows.all() else rows  # a slice copies nothing
        codes = self.codes[chosen]
        if weights is None and len(self.keys) <= _FEW_CLASSES:
            counts = [int(np.count_nonzero(codes == code)) for code in range(len(self.keys))]
        else:
            counts = np.bincount(codes + 1, None if weights is None else weights[chosen])[1:].tolist()
        return {key: count for key, count in zip(self.keys, counts, strict=False) if count}

    def holds(self, *keys: str) -> Mask:
        mask = np.zeros(self.codes.size, dtype=bool)
        for key in set(keys).intersection(self.keys):
            mask |= self.codes == self.keys.index(key)
        return mask

    def name(self, key: str) -> str:
        return self.names[self.keys.index(key)]


class Column:
    """`name` is unique in its sheet. `heading` is what the header says, and None without a header.

    `given` holds the cells in the file's own type. `origin` names the column of lists or records that this
    one was taken out of.
    """

    def __init__(
        self, name: str, heading: str | None, cells: Cells | NDArray[Any], *, origin: str | None = None
    ) -> None:
        self.name = name
        self.heading = heading
        self.origin = origin
        self.given = cells_of(cells) if isinstance(cells, np.ndarray) else cells
        self.size = len(self.given)
        self._named_class: str | None = None

    @cached_property
    def held(self) -> Cells:
        return as_numbers_or_text(self.given)

    @cached_property
    def cells(self) -> NDArray[Any]:
        """As a NumPy array: numbers with NaN for a gap, or text with None."""
        return np.asarray(self.held.cast(pa.string()) if self.is_text else self.held)

    def with_class(self, name: str | None) -> "Column":
        """The same column, in which `name` is a class even if it could mark a gap, as NA could."""
        if name is None or class_key(name) in self.classes.keys:
            return self
        column = Column(self.name, self.heading, self.given, origin=self.origin)
        column._named_class = name
        return column

    @cached_property
    def is_text(self) -> bool:
        return not holds_numbers(as_numbers_or_text(self.given.slice(0, 1)))

    def named_as(self, *kinds: str) -> bool:
        return bool(self.heading) and any(named_as(kind, self.heading or "") for kind in kinds)

    def cell(self, row: int) -> str:
        return str(self.held[row].as_py()).strip()

    def is_only(self, text: str) -> bool:
        """Whether just one cell is that `normalised` text."""
        return bool(self.spread([each == text for each in self.texts], False).sum() == 1)

    def emptied(self, row: int) -> "Column":
        before, after = self.given.slice(0, row), self.given.slice(row + 1)
        cells = pa.chunked_array([*before.chunks, pa.nulls(1, self.given.type), *after.chunks])
        return Column(self.name, self.heading, cells, origin=self.origin)

    def first(self, rows: int) -> "Column":
        return self if self.size <= rows else Column(self.name, self.heading, self.given.slice(0, rows))

    @cached_property
    def glance(self) -> "Column":
        """A few stretches from all over a long column, which save reading the whole to rule something out."""
        if self.size <= _STRETCHES * _STRETCH:
            return self
        starts = ((self.size - _STRETCH) * each // (_STRETCHES - 1) for each in range(_STRETCHES))
        chunks = [chunk for start in starts for chunk in self.given.slice(start, _STRETCH).chunks]
        return Column(self.name, self.heading, pa.chunked_array(chunks))

    def longest_cell(self) -> int:
        if not self.is_text:
            return 0
        from pyarrow import compute

        return int(compute.max(compute.utf8_length(self.held.cast(pa.string()))).as_py() or 0)

    @property
    def is_empty(self) -> Mask:
        """Whether each cell holds nothing at all."""
        if not self.is_text:
            return np.isnan(self.numbers)
        return self.spread([not cell.strip() for cell in self.spellings[1]], True)

    @cached_property
    def factors(self) -> tuple[Codes, pa.Array]:
        """A code for each row (-1 where it is empty) and the distinct cells, so that each is read once."""
        return factorise(self.held)

    @cached_property
    def spellings(self) -> tuple[Codes, list[str]]:
        codes, distinct = self.factors
        return codes, [str(cell) for cell in distinct.to_pylist()]

    def spread(self, per_spelling: list[Any], empty: object) -> NDArray[Any]:
        """From one value for each distinct cell to one for each row."""
        return np.array([*per_spelling, empty])[self.factors[0]]

    @cached_property
    def texts(self) -> list[str]:
        return [normalised(cell) for cell in self.spellings[1]]

    @cached_property
    def numbers(self) -> Floats:
        """NaN where the cell is missing, and `inf` where it holds something other than a number or -inf."""
        if not self.is_text:
            return to_numpy(self.held, np.float64, math.nan)
        return self.spread([self.number_in(text) for text in self.texts], math.nan)

    def number_in(self, text: str) -> float:
        number = to_number(text)
        is_word = math.isnan(number) and not is_blank(text) and text != normalised(self.heading or "")
        return math.inf if is_word else number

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
        if pa.types.is_integer(self.given.type) or not self.is_numeric:
            return False
        return any((np.floor(part.numbers) < part.numbers).any() for part in (self.first(_START), self))

    @cached_property
    def classes(self) -> Classes:
        """It stops one past the limit on classes, which is enough to say that there are too many."""
        by_key: dict[str, str] = {}
        keys: list[str] = []
        codes, distinct = self.factors
        for cell in (str(each.as_py()) for each in distinct):
            if len(by_key) > MOST_CLASSES:
                break
            keys.append(class_key(cell))
            number = to_number(normalised(cell))
            spelled = unicodedata.normalize("NFKC", cell).strip()
            by_key.setdefault(keys[-1], number_text(number) if math.isfinite(number) else spelled)
        gaps = _gaps(set(by_key), self._named_class)
        place = {key: place for place, key in enumerate(key for key in by_key if key not in gaps)}
        places = np.full(len(distinct) + 1, -1, dtype=np.int16)
        places[: len(keys)] = [place.get(key, -1) for key in keys]
        as_they_are = (places[:-1] == np.arange(len(distinct))).all()
        kept = codes.astype(np.int16) if as_they_are else places[codes]
        return Classes(kept, list(place), [by_key[key] for key in place])

    @cached_property
    def is_binary(self) -> bool:
        """Two classes at most, allowing for a few strays such as a typing error or a line of totals."""
        if self.has_fractions or len(self.glance.factors[1]) > _MANY_SPELLINGS:
            return False
        sizes = sorted(self.classes.sizes().values(), reverse=True)
        rows, strays = sum(sizes), sum(sizes[2:])
        few_strays = len(sizes) <= _FEW_CLASSES and rows >= 10 and strays <= 2 + rows // 100
        return bool(sizes) and (not strays or few_strays)

    @cached_property
    def is_bookkeeping(self) -> bool:
        """An index, an id, a weight or the like."""
        if self.heading == "" or self.named_as("bookkeeping"):
            return True
        start = self.first(100).numbers if self.is_numeric else np.empty(0)
        counts_rows = (
            start.size > 2 and start[0] in (0, 1) and (start == start[0] + np.arange(start.size)).all()
        )
        return bool(counts_rows) and not self.named_as("score", "model", "loose_score")

    @cached_property
    def is_split(self) -> bool:
        if self.named_as("split_flag") and self.is_binary and set(self.classes.keys) == {"0", "1"}:
            return not self.named_as("label")
        if not self.is_text or any(len(part.factors[1]) > 10 for part in (self.glance, self)):
            return False
        texts = [text for text in self.texts if not is_blank(text)]
        parts = ("test", "selection", "train")
        return bool(texts) and all(any(spelled_as(part, text) for part in parts) for text in texts)


def _gaps(keys: set[str], named: str | None) -> set[str]:
    """The keys that mark a missing label, and a line of totals where two classes remain without it."""
    totals = {key for key in keys if spelled_as("total", key)}
    gaps = missing_classes(keys - totals, named)
    return gaps | totals if len(keys - totals - gaps) > 1 else missing_classes(keys, named)
