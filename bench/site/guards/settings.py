"""A factor's own value, written beside the factor's name, is a setting and no result."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bench.experiments.calls import REPEAT

_NUMBER = r"(?<![\w.])[-−]?(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)(?:e[-−+]?\d+)?(?:[ ]?%)?"
_MARKUP = r"[\s*_`$\"“”]*"
_AND = r"(?:,?\s(?:and|or|to|vs\.?|versus|against|than)\s|,\s|\s?(?:[、・~〜–と]|から|や)\s?)"
_NUMBERS = rf"{_NUMBER}(?:{_MARKUP}{_AND}{_MARKUP}{_NUMBER})*"
_IS = r"(?:[=:(\[{≈∈がはをの]|(?:of|is|was|at|from|to|between|equals?|set|fixed|values?|goes|ranges?|runs)\b)"
_COUNTER = r"(?:-|[個回件本枚人つ倍]?の?|通りの)"
_REPEATS = "seeds|repeats|repetitions|シード"
_FLAGS = re.IGNORECASE | re.ASCII


@dataclass(frozen=True)
class Factor:
    names: tuple[str, ...]
    """As the code spells it, and as the page does."""
    levels: tuple[object, ...]

    @cached_property
    def numbers(self) -> list[float]:
        return [each for each in map(value_of, self.levels) if each is not None]

    def has(self, number: object) -> bool:
        value = value_of(number)
        return value is not None and any(math.isclose(value, each) for each in self.numbers)

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where the text gives one of its levels: "k = 1 or 5", "5 folds", or a name such as "GPT 4"."""
        name = rf"(?<![A-Za-z])(?:{'|'.join(map(_spellings, self.names))})(?![A-Za-z])"
        after = rf"{name}{_MARKUP}(?:{_IS}{_MARKUP}){{0,3}}(?P<numbers>{_NUMBERS})"
        before = rf"(?P<numbers>{_NUMBERS}){_MARKUP}{_COUNTER}{name}"
        is_repeat = REPEAT in self.names  # "9 seeds" counts them, which is a result unless it is all
        for pattern in [after] if is_repeat else [after, before]:
            for phrase in re.finditer(pattern, text, _FLAGS):
                found = re.compile(_NUMBER, _FLAGS).finditer(text, *phrase.span("numbers"))
                yield from (each.span() for each in found if self.has(each[0]))
        words = (each for each in self.levels if isinstance(each, str) and value_of(each) is None)
        patterns = [rf"(?<![\d.]){re.escape(each)}(?!\.?\d)" for each in words if re.search(r"\d", each)]
        if is_repeat:
            patterns += [rf"(?<![\d.,]){len(self.levels)}\s?{_COUNTER}(?:random\s)?(?:{_REPEATS})"]
        yield from (each.span() for pattern in patterns for each in re.finditer(pattern, text, _FLAGS))


def settings_in(text: str, factors: Sequence[Factor]) -> set[int]:
    """The places that they cover."""
    return {place for factor in factors for span in factor.spans(text) for place in range(*span)}


def value_of(written: object) -> float | None:
    if isinstance(written, bool) or not re.fullmatch(_NUMBER, str(written), _FLAGS):
        return None
    text = str(written).replace(",", "").replace("−", "-")
    return float(text.rstrip(" %")) / (100 if text.endswith("%") else 1)


def _spellings(name: str) -> str:
    """`n_trees` is also "n trees", "trees" and "tree"."""
    first, *rest = re.split(r"[\s_-]+", name.removesuffix("s") if len(name) > 2 else name)
    optional = "?" * bool(rest and first in ("n", "num"))
    lead = rf"(?:{re.escape(first)}[\s_-]?){optional}" if rest else re.escape(first)
    return lead + r"[\s_-]?".join(map(re.escape, rest)) + "s?" * (len(name) > 2)
