"""HTML as a list of tokens that join to the very same text.

A parser that writes its tree out again would change an author's HTML: `?a&section` would become `?a§ion`.
"""

from collections.abc import Mapping
from html.parser import HTMLParser
from itertools import accumulate
from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["start", "end", "text", "other"]

INLINE = {"a", "abbr", "b", "code", "em", "i", "mark", "small", "span", "strong", "sub", "sup"}
_VOID = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}


class Token(NamedTuple):
    kind: Kind
    tag: str
    attributes: Mapping[str, str | None]
    source: str
    parents: "tuple[Token, ...]"
    """The start tags of the elements that hold it, from the outermost."""

    @property
    def classes(self) -> list[str]:
        return (self.attributes.get("class") or "").split()

    def lies_in(self, tags: set[str]) -> bool:
        return any(each.tag in tags for each in self.parents)


def tokens(html: str) -> list[Token]:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    line_starts = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]
    starts = [line_starts[line - 1] + column for line, column in reader.places]
    bounds = [0, *starts[1:], len(html)]
    page: list[Token] = []
    parents: tuple[Token, ...] = ()
    for at, (kind, tag, attributes) in enumerate(reader.events):
        if kind == "end" and (depths := [depth for depth, each in enumerate(parents) if each.tag == tag]):
            parents = parents[: depths[-1]]
        page.append(Token(kind, tag, attributes, html[bounds[at] : bounds[at + 1]], parents))
        if kind == "start" and tag not in _VOID:
            parents += (page[-1],)
    return page


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.events: list[tuple[Kind, str, dict[str, str | None]]] = []
        self.places: list[tuple[int, int]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note("start", tag, dict(attrs))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._note("other", tag, dict(attrs))

    def handle_endtag(self, tag: str) -> None:
        self._note("end", tag, {})

    def handle_data(self, data: str) -> None:
        self._note("text", "", {})

    def handle_comment(self, data: str) -> None:
        self._note("other", "", {})

    def _note(self, kind: Kind, tag: str, attributes: dict[str, str | None]) -> None:
        self.events.append((kind, tag, attributes))
        self.places.append(self.getpos())
