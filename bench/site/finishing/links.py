"""Links that a writer should not have to remember: to the glossary, and to a table typed in Markdown."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from html import escape
from typing import TypeAlias

from bench.presentation.glossary import GLOSSARY, Term
from bench.presentation.language import Language
from bench.site.finishing.markup import Token, tokens
from bench.site.pages.blocks import anchor_link
from bench.site.pages.terms import LINKED_TERM

Terms: TypeAlias = tuple[tuple[str, str], ...]
"""Each one's name, and its anchor in the glossary."""

_EVERYDAY_WORDS = {"model-score", "miss", "floor", "seed", "dummy", "optimism"}
"""These have other senses too, so only a writer can link them."""
_LETTER = "[a-z0-9_&\u00c0-\u0dff-]"
"""Of the scripts that put spaces between words. `&` begins an entity."""
_NOT_PROSE = {"a", "code", "pre", "summary", "figure", "table", "form", "label", "button", "math", "noscript"}


def linkable_terms(terms: Mapping[str, Term], language: Language) -> Terms:
    return tuple(
        (term.name.to(language), key)
        for key, term in terms.items()
        if key not in _EVERYDAY_WORDS or term != GLOSSARY[key]
    )


def link_terms(html: str, terms: Terms, glossary_url: str) -> str:
    """Link the first use of each term that the page does not link itself."""
    if not terms:
        return html
    linked = set(LINKED_TERM.findall(html))
    pattern, keys = _names(terms)

    def link(found: re.Match[str]) -> str:
        key = keys.get(found[0].lower())
        if key is None or key in linked:
            return found[0]
        linked.add(key)
        return f'<a class="term" href="{glossary_url}#{key}">{found[0]}</a>'

    return "".join(
        pattern.sub(link, token.source) if _is_prose(token) else token.source for token in tokens(html)
    )


def anchor_tables(html: str, label: str) -> str:
    """Each is named after its section, which is the same in every language."""
    if "<table>" not in html:
        return html
    parts, section, name, seen = [], "opening", "", Counter[str]()
    for token in tokens(html):
        if token.kind == "start" and token.tag in ("h2", "h3"):
            section = token.attributes.get("id") or section
        if token.source == "<table>":
            seen[section] += 1
            name = escape(f"{section}-table-{seen[section]}")
            parts.append(f'<div class="plain-table" id="{name}">')
        parts.append(token.source)
        if token.source == "</table>" and name:
            parts.append(f"{anchor_link(name, label)}</div>")
            name = ""
    return "".join(parts)


def _is_prose(token: Token) -> bool:
    if token.kind != "text" or not token.lies_in({"p", "li", "dd"}) or token.lies_in(_NOT_PROSE):
        return False
    return not any("hidden" in each.attributes or "caption" in each.classes for each in token.parents)


@lru_cache(maxsize=16)
def _names(terms: Terms) -> tuple[re.Pattern[str], dict[str, str]]:
    """The longest name wins, and none is taken out of a longer word of an alphabet or of katakana."""
    keys = {escape(name, quote=False).lower(): key for name, key in terms}

    def whole(name: str) -> str:
        before, after = (_LETTER if end < "\u0e00" else "[ァ-ー]" for end in (name[0], name[-1]))
        return f"(?<!{before}){re.escape(name)}(?!{after})"

    names = sorted(keys, key=len, reverse=True)
    return re.compile("|".join(map(whole, names)), re.IGNORECASE), keys
