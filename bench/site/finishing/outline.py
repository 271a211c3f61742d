"""What a built page holds: its text by section, its anchors, the addresses in it, and broken formulas."""

from collections.abc import Iterator
from functools import lru_cache
from html import escape, unescape
from typing import NamedTuple

from bench.site.finishing.markup import INLINE, Token, tokens

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_FURNITURE = {"svg", "button", "script", "style"}
_FURNITURE_CLASSES = {"evidence", "download", "anchor", "headerlink", "md-button", "byline", "provenance"}


class Section(NamedTuple):
    """As for Material's search, `title` and `text` are HTML. The opening has no anchor."""

    anchor: str
    title: str
    text: str


class Outline(NamedTuple):
    sections: list[Section]
    anchors: list[str]
    addresses: list[str]
    unread_formulas: dict[str, str]
    """The reason, by the TeX."""


@lru_cache(maxsize=256)
def outline(article: str) -> Outline:
    page = tokens(article)

    def values(*names: str) -> list[str]:
        return [value for token in page for name in names if (value := token.attributes.get(name))]

    errors = (token.attributes for token in page if token.tag == "merror" and "data-tex" in token.attributes)
    unread = {str(each["data-tex"]): str(each["title"]) for each in errors}
    return Outline(list(_sections(page)), values("id", "name"), values("href", "src"), unread)


def _sections(page: list[Token]) -> Iterator[Section]:
    """Without tick labels, cells of numbers and repeated link texts."""
    anchor, title, text = "", list[str](), list[str]()
    for token in (each for each in page if not any(map(_is_furniture, each.parents))):
        if token.kind == "start" and token.tag != "h1" and _is_title(token):
            yield Section(anchor, _tidy(title), _tidy(text))
            anchor, title, text = str(token.attributes["id"]), [], []
        elif token.kind == "text":
            (title if any(map(_is_title, token.parents)) else text).append(token.source)
        elif token.tag not in INLINE:  # so that cells and paragraphs do not run together
            text.append(" ")
    yield Section(anchor, _tidy(title), _tidy(text))


def _is_title(token: Token) -> bool:
    return token.tag == "h1" or (token.tag in _HEADINGS and bool(token.attributes.get("id")))


def _is_furniture(token: Token) -> bool:
    return (
        token.tag in _FURNITURE
        or "data-search-exclude" in token.attributes
        or not _FURNITURE_CLASSES.isdisjoint(token.classes)
        or (token.tag == "td" and "number" in token.classes)
    )


def _tidy(parts: list[str]) -> str:
    return escape(" ".join(unescape("".join(parts)).split()), quote=False)
