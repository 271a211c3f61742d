"""A column's cells as classes: which spellings are one class, and which cells hold none or several."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bench.decision.inputs import Floats, Mask
from bench.decision.rows.labels import BLANK, OPPOSITES, class_key, is_spelled, missing_classes
from bench.messages import RefusalError
from bench.reading.cells import Codes
from bench.reading.conventions import LIMITS

MOST_CLASSES: int = LIMITS["classes"]
FEW_CLASSES = 5
_BARS, _COMMAS, _JOINERS = "|;\n", ",、", "/+& "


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
        if weights is None and len(self.keys) <= FEW_CLASSES:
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

    def renamed(self, names: Sequence[str | None]) -> "Classes":
        """`names` has a new name for each class and then one for the gaps. None makes a gap."""
        return _merged(self.codes, names[:-1], names[-1])


def classes_of(codes: Codes, distinct: Iterable[object], named: str | None = None) -> Classes:
    """`named` is a class even if it could mark a gap, as NA could.

    It stops one past the limit on classes, which is enough to say that there are too many.
    """
    keys: set[str] = set()
    names = []
    for cell in distinct:
        keys.add(key := class_key(cell))
        is_number = is_spelled("number", key) and not str(cell).strip().isalpha()
        names.append(key if is_number else unicodedata.normalize("NFKC", str(cell)).strip())
        if len(keys) > MOST_CLASSES:
            codes = np.where(codes < len(names), codes, -1)
            break
    gaps = missing_classes(keys, named)
    return _merged(codes, [None if class_key(name) in gaps else name for name in names])


def as_labels(classes: Classes, column: str, positive: str | None, known: Classes | None) -> Classes:
    """The classes of a column of true labels. `known` are those of the rows that came before these."""
    lists = _barred(classes) or _joined(classes, _COMMAS)
    if positive is None and lists:
        raise RefusalError("several_labels", column=[column], value=lists[:1])
    if positive is not None:
        joiners = "".join(mark for mark in _JOINERS if _joined(classes, mark))
        marks, own = _BARS + _COMMAS + joiners, {class_key(positive)}
        names = [positive if own < _parts(name, marks) else name for name in classes.names]
        # Among lists of labels, an empty cell is an empty list.
        classes = classes.renamed([*names, BLANK if lists or joiners else None])
    blank_is_class = _is_mark_or_blank(classes) if known is None else BLANK in known.keys
    return classes.renamed([*classes.names, BLANK]) if blank_is_class else classes


def _is_mark_or_blank(classes: Classes) -> bool:
    """People mark the positives with ○, x or 1, and leave the other rows empty."""
    if len(classes.keys) != 1 or classes.keys[0] in OPPOSITES.values():
        return False
    return bool(np.count_nonzero(classes.codes < 0) > 1 + classes.codes.size // 100)


def _barred(classes: Classes) -> list[str]:
    """The classes that are lists such as "bug|legal", with a label that another class has too."""
    parts = {name: _parts(name, _BARS) for name in classes.names}
    counts = Counter(part for own in parts.values() for part in own)
    return [name for name, own in parts.items() if len(own) > 1 and any(counts[part] > 1 for part in own)]


def _joined(classes: Classes, marks: str) -> list[str]:
    """Other marks also occur within names, as in "Yes, often", so each part must be a class by itself."""
    known = set(classes.keys)
    return [name for name in classes.names if len(parts := _parts(name, marks)) > 1 and parts <= known]


def _parts(name: str, marks: str) -> set[str]:
    return {class_key(each) for each in re.split(f"[{marks}]", name)} - {""}


def _merged(codes: Codes, names: Sequence[str | None], of_gaps: str | None = None) -> Classes:
    """The first spelling of each class is its name."""
    spelled = [*names, of_gaps if of_gaps and (codes < 0).any() else None]
    by_key: dict[str, str] = {}
    for name in filter(None, spelled):
        by_key.setdefault(class_key(name), name)
    place = {key: place for place, key in enumerate(by_key)}
    places = np.array([place[class_key(name)] if name else -1 for name in spelled], np.int16)
    as_they_are = places.tolist() == [*range(len(names)), -1]
    return Classes(
        codes.astype(np.int16, copy=False) if as_they_are else places[codes],
        list(by_key),
        list(by_key.values()),
    )
