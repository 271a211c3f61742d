"""One thing that a template types, though the records should say it."""

from typing import NamedTuple

from bench.presentation.numbers import pct
from bench.site.guards.settings import Factor, value_of

NO_RESULTS = (0, 1, 2, 0.5)
"""The two labels, the two classes and the default threshold."""


class Design(NamedTuple):
    """Of the studies that a page uses."""

    shares: frozenset[float] = frozenset()
    factors: tuple[Factor, ...] = ()
    results: frozenset[str] = frozenset()
    """The names of the measured columns."""


class Objection(NamedTuple):
    line: int
    message: str
    certain: bool
    """A certain one fails any page. The others fail a page whose front matter says `wording: strict`."""
    number: str = ""
    """As it is typed."""
    value: float | None = None

    @property
    def is_whole(self) -> bool:
        return self.value is not None and self.value.is_integer() and "%" not in self.number


def typed_number(line: int, read: str, *, certain: bool, typed: str = "") -> Objection:
    """`read` has the marks of English, and `typed` those of the page, if they differ."""
    number = typed or read
    advice = f'Take it from the records, or write {{{{ fixed("{number}") }}}} if it is no result.'
    return Objection(line, f"the number {number} is typed. {advice}", certain, number, value_of(read))


def typed_share(line: int, number: str, share: float) -> Objection:
    advice = (
        f'If it is the design\'s share, name it as one ("{pct(share)} positives") '
        f"or write designed({share:g}). If it is a result, take it from the records."
    )
    return Objection(line, f"the number {number} is typed. {advice}", certain=False)
