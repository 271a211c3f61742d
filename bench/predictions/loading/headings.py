"""Headings that follow one pattern with a class's name in it, as `p_cat`, `P(dog)` and `猫の確率` do."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bench.reading.column import Column


@dataclass(frozen=True)
class Pattern:
    """`matched` gives each column the class that it names. `others` fit too, but name none of the labels."""

    matched: dict[Column, str]
    others: dict[Column, str]
    is_bare: bool
    """Whether a heading is the class's name alone, which any other column fits as well."""


def patterns(columns: Sequence[Column], classes: Sequence[str]) -> list[Pattern]:
    """Those that name the most classes, and two at least. An exact spelling goes before a loose one."""
    best: list[Pattern] = []
    for spell in (_exact, _loose):
        found = list(_patterns(columns, classes, spell))
        most = max(map(_size, found), default=0)
        if most > max(map(_size, best), default=1):
            best = [each for each in found if _size(each) == most]
        if most == len(classes):
            break
    return best


def _size(pattern: Pattern) -> int:
    return len(pattern.matched)


def _exact(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()


def _loose(text: str) -> str:
    """Tools put dots or underscores for a class's spaces, change its case, and pad its number."""
    unpadded = re.sub(r"(?<![0-9.])0+(?=[0-9])", "", _exact(text).lower())
    return re.sub(r"[\W_]+", "_", unpadded).strip("_")


def _patterns(
    columns: Sequence[Column], classes: Sequence[str], spell: Callable[[str], str]
) -> Iterator[Pattern]:
    headings = {column: spell(column.heading) for column in columns if column.heading}
    spellings = [(spell(name), name) for name in classes]
    around: dict[tuple[str, str], dict[Column, str]] = defaultdict(dict)
    for column, heading in headings.items():
        for spelled, name in spellings:
            start = heading.find(spelled) if spelled else -1
            while start >= 0:
                before, after = heading[:start], heading[start + len(spelled) :]
                if _apart(before, spelled) and _apart(spelled, after):
                    around[before, after][column] = name
                start = heading.find(spelled, start + 1)
    for (before, after), matched in around.items():
        if len(matched) > 1:
            fits = re.compile(f"{re.escape(before)}(.+){re.escape(after)}", re.DOTALL).fullmatch
            rest = {column: fits(heading) for column, heading in headings.items() if column not in matched}
            others = {column: fit[1] for column, fit in rest.items() if fit}
            yield Pattern(matched, others, is_bare=not (before or after))


def _apart(left: str, right: str) -> bool:
    """Not in the middle of a number. The 1 of `p_10` is no class."""
    return not (left[-1:].isdigit() and right[:1].isdigit())
