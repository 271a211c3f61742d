"""A factor's own value, written beside the factor's name, is a setting and no result."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bench.experiments.calls import REPEAT
from bench.site.guards.labels import UNIT
from bench.site.guards.prose import Prose

_NUMBER = r"(?<![\w.])[-−]?(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)(?:e[-−+]?\d+)?(?:[ ]?%)?"
_MARKUP = r"[\s*_`$\"“”]*"
_CONJUNCTION = r"and|or|to|vs\.?|versus|against|than|und|oder|bis|et|ou|y|e"
_AND = rf"(?:,?\s(?:{_CONJUNCTION})\s|,\s|\s?(?:[、・~〜–と]|から|や)\s?)"
_NUMBERS = rf"{_NUMBER}(?:{_MARKUP}{_AND}{_MARKUP}{_NUMBER})*"
_IS = r"(?:[=:(\[{≈∈がはをの]|(?:of|is|was|at|from|to|between|equals?|set|fixed|values?|goes|ranges?|runs)\b)"
_COUNTER = r"(?:-|[個回件本枚人つ倍]?の?|通りの)"
_REPEATS = "seeds|repeats|repetitions|runs|シード|Wiederholungen|Läufe"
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
        if is_repeat or not self.numbers:  # how many there are: "10 seeds", "4 algorithms"
            counted = rf"{name}|(?:random\s)?(?:{_REPEATS})" if is_repeat else name
            patterns += [rf"(?<![\d.,]){len(self.levels)}\s?{_COUNTER}(?:{counted})"]
        if len(self.numbers) > 1 and not is_repeat:
            yield from (each.span() for each in re.finditer(_NUMBERS, text, _FLAGS) if self._is_list(each))
        yield from (each.span() for pattern in patterns for each in re.finditer(pattern, text, _FLAGS))

    def _is_list(self, phrase: re.Match[str]) -> bool:
        """All of its levels in their order, before a noun: "lists of 25, 100 and 400 items"."""
        listed = [value_of(each) for each in re.findall(_NUMBER, phrase[0], _FLAGS)]
        return listed == self.numbers and _before_a_noun(phrase)


def settings_in(prose: Prose, factors: Sequence[Factor]) -> set[int]:
    """The places that they cover."""
    spans = [*(span for factor in factors for span in factor.spans(prose.whole)), *_selected(prose, factors)]
    return {place for span in spans for place in range(*span)}


def _selected(prose: Prose, factors: Sequence[Factor]) -> Iterator[tuple[int, int]]:
    """A level that a call in its sentence selects: "With 400 items it takes {{ r.mean(..., n=400) }}"."""
    names = {factor.names[0] for factor in factors}
    for start, sentence in prose.sentences():
        end = start + len(sentence)
        levels = [level for place, name, level in prose.selections if start <= place < end and name in names]
        for number in re.compile(_NUMBER, _FLAGS).finditer(prose.text, start, end):
            is_whole = number[0].replace(",", "").isdigit()
            if is_whole and value_of(number[0]) in levels and _before_a_noun(number):
                yield number.span()


def _before_a_noun(number: re.Match[str]) -> bool:
    return bool(re.match(rf"(?!{UNIT})\s[^\W\d]{{3}}", number.string[number.end() :]))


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
