"""What a document is made of. All of it is plain text, which each format escapes as it needs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bench.messages import Text, Voice
from bench.predictions.document.figure import Figure

Words = TypeVar("Words", bound=Text, covariant=True)


@dataclass(frozen=True)
class Section(Generic[Words]):
    """`key` is the same in every language. The first row of `table` holds its headings."""

    key: str
    title: Words
    lines: Sequence[Words]
    table: Sequence[Sequence[Words]] = ()

    def in_words(self, say: Voice) -> "Section[str]":
        table = [list(map(say.say, row)) for row in self.table]
        return Section(self.key, say.say(self.title), list(map(say.say, self.lines)), table)


@dataclass(frozen=True)
class Caution:
    """`page` is the article on it, from the site's root. `link` is its address, if the site's is known."""

    code: str
    message: str
    link: str | None
    page: str | None


@dataclass(frozen=True)
class Document:
    """Set in this order. The first section is the decision.

    `record` lists what it takes to repeat the result, as names and values, and `command` does repeat it.
    """

    title: str
    say: Voice
    sections: Sequence[Section[str]]
    figures: Sequence[Figure] = ()
    warnings: Sequence[Caution] = ()
    record: Sequence[tuple[str, str]] = ()
    command: str = ""
