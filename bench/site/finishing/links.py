"""Links that a writer should not have to remember: to the glossary, and to a table typed in Markdown."""

import re
from collections import Counter
from functools import cache
from html import escape

from bench.presentation.catalogue import Catalogue
from bench.presentation.glossary import GLOSSARY
from bench.presentation.language import Language
from bench.site.finishing.markup import Token, nested, tokens
from bench.site.pages.blocks import anchor_link

_EVERYDAY_WORDS = {"model-score", "miss", "floor", "seed", "dummy", "optimism"}
"""These have other senses too, so only a writer can link them."""
_NOT_PROSE = {"a", "code", "pre", "summary", "figure", "table", "form", "label", "button", "svg", "noscript"}
_LINKED_TERM = re.compile(r"glossary/#([\w-]+)")


def link_terms(html: str, language: Language, glossary_url: str) -> str:
    """Link the first use of each term that the page does not link itself."""
    linked = {*_LINKED_TERM.findall(html), *_EVERYDAY_WORDS}
    pattern, keys = _terms(language)

    def link(found: re.Match[str]) -> str:
        key = keys[found[0].lower()]
        if key in linked:
            return found[0]
        linked.add(key)
        return f'<a class="term" href="{glossary_url}#{key}">{found[0]}</a>'

    return "".join(
        pattern.sub(link, token.source) if token.kind == "text" and _is_prose(parents) else token.source
        for token, parents in nested(tokens(html))
    )


def anchor_tables(html: str, language: Language) -> str:
    """Each is named after its section, which is the same in both languages."""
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
            parts.append(f"{anchor_link(name, Catalogue(language)('Link to this table'))}</div>")
            name = ""
    return "".join(parts)


def _is_prose(parents: tuple[Token, ...]) -> bool:
    tags = {each.tag for each in parents}
    return bool(tags & {"p", "li", "dd"}) and not (
        tags & _NOT_PROSE or any("hidden" in each.attributes or "caption" in each.classes for each in parents)
    )


@cache
def _terms(language: Language) -> tuple[re.Pattern[str], dict[str, str]]:
    """The longest name wins, and none is taken out of a longer Latin or katakana word."""
    keys = {term.name.to(language).lower(): key for key, term in GLOSSARY.items()}

    def whole(name: str) -> str:
        before, after = ("[a-z0-9_-]" if end.isascii() else "[ァ-ー]" for end in (name[0], name[-1]))
        return f"(?<!{before}){re.escape(name)}(?!{after})"

    names = sorted(keys, key=len, reverse=True)
    return re.compile("|".join(map(whole, names)), re.IGNORECASE | re.ASCII), keys
