"""Japanese has no spaces between words, but a browser shows a line break in the source as one."""

import re
from collections.abc import Iterable

from bench.site.finishing.markup import INLINE, Token, tokens

_JAPANESE = re.compile(r"[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_BREAK = re.compile(r"\n *")
_VERBATIM = {"math", "pre", "script", "style", "svg", "textarea"}


def join_japanese_lines(html: str) -> str:
    """Remove each line break that has a Japanese character on either side, except in code."""
    if not _JAPANESE.search(html):
        return html
    page, parts = tokens(html), []
    for at, token in enumerate(page):
        if token.kind == "text" and "\n" in token.source and not token.lies_in(_VERBATIM):
            before = _nearest_text(page[each] for each in range(at - 1, -1, -1))
            after = _nearest_text(page[each] for each in range(at + 1, len(page)))
            parts.append(_joined(token.source, before[-1:], after[:1]))
        else:
            parts.append(token.source)
    return "".join(parts)


def _nearest_text(neighbours: Iterable[Token]) -> str:
    """The text that a reader sees next, in the same line of the page."""
    nearest = next((token for token in neighbours if token.tag not in INLINE), None)
    return nearest.source if nearest and nearest.kind == "text" else ""


def _joined(text: str, before: str, after: str) -> str:
    def kept(gap: re.Match[str]) -> str:
        sides = (text[: gap.start()][-1:] or before) + (text[gap.end() :][:1] or after)
        return "" if _JAPANESE.search(sides) else gap[0]

    return _BREAK.sub(kept, text)
