"""What goes into the search index. The matching is in docs/assets/js/search/."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml

from bench.presentation.glossary import GLOSSARY, Term
from bench.site.finishing.markup import DRAWING, INLINE, Token, nested, tokens
from bench.site.finishing.navigation import MANUAL

THESAURUS = yaml.safe_load(Path(__file__).with_name("thesaurus.yml").read_bytes())

_ARTICLE = re.compile(r"<article[^>]*>(.*)</article>", re.DOTALL)
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_FURNITURE = {"svg", "button", "script", "style"}
_FURNITURE_CLASSES = {"evidence", "download", "anchor", "headerlink", "md-button", "byline", "provenance"}
_REFERENCE_BOOST = 0.6
"""Pages for looking things up name every subject, and would crowd out the article about it."""


@dataclass
class _Section:
    anchor: str
    title: list[str] = field(default_factory=list)
    text: list[str] = field(default_factory=list)


def entries(url: str, html: str, front_matter: Mapping[str, Any]) -> list[dict[str, Any]]:
    """One for the page's opening, and one for each heading. As for Material, `title` and `text` are HTML."""
    settings = front_matter.get("search") or {}
    if settings.get("exclude"):
        return []
    (_, title, text), *sections = _sections(html)
    is_reference = url.startswith(MANUAL) or front_matter.get("section") == "reference"
    opening = {
        "location": url,
        "title": title or escape(str(front_matter.get("title", url))),
        "text": text,
        "nav": str(front_matter.get("nav", "")),
        "description": str(front_matter.get("description", "")),
        "boost": settings.get("boost", _REFERENCE_BOOST if is_reference else 1),
    }
    return [
        opening,
        *({"location": f"{url}#{at}", "title": name, "text": body} for at, name, body in sections),
    ]


def write_index(
    site_dir: Path,
    pages: Mapping[str, Mapping[str, Any]],
    terms: Mapping[str, Term],
    *,
    whole_thesaurus: bool,
) -> None:
    """`pages` gives the front matter by each built page's address."""
    docs = []
    for url, front_matter in pages.items():
        built = site_dir / unquote(url) / "index.html"
        if article := built.is_file() and _ARTICLE.search(built.read_text("utf-8")):
            docs += entries(url, DRAWING.sub("", article[1]), front_matter)
    index = {"config": _synonyms(terms, whole_thesaurus), "docs": docs}
    (site_dir / "search").mkdir(exist_ok=True)
    (site_dir / "search" / "search_index.json").write_text(
        json.dumps(index, ensure_ascii=False, separators=(",", ":")), encoding="utf-8"
    )


def _synonyms(terms: Mapping[str, Term], whole_thesaurus: bool) -> dict[str, Any]:
    """The words that mean the same. A lab gets our thesaurus only for those of our terms that it uses."""
    spellings = {
        key: [*term.name.spellings, *term.aliases, *filter(None, [term.reading])]
        for key, term in terms.items()
    }
    ours = {word for key, words in spellings.items() if terms[key] == GLOSSARY.get(key) for word in words}
    return {
        "spellings": [
            *spellings.values(),
            *(words for words in THESAURUS["same"] if whole_thesaurus or ours.intersection(words)),
        ],
        "related": {
            word: others
            for word, others in THESAURUS["related"].items()
            if whole_thesaurus or ours.intersection(others)
        },
    }


@lru_cache(maxsize=256)
def _sections(html: str) -> list[tuple[str, str, str]]:
    sections = [_Section("")]
    for token, parents in _readable(html):
        section = sections[-1]
        if token.kind == "start" and token.tag in _HEADINGS - {"h1"} and token.attributes.get("id"):
            sections.append(_Section(str(token.attributes["id"])))
        elif token.kind == "text":
            heading = next((each for each in parents if each.tag in _HEADINGS), None)
            is_title = heading and (heading.tag == "h1" or heading.attributes.get("id"))
            (section.title if is_title else section.text).append(token.source)
        elif token.tag not in INLINE:  # so that cells and paragraphs do not run together
            section.text.append(" ")
    return [(each.anchor, _tidy(each.title), _tidy(each.text)) for each in sections]


def _readable(html: str) -> Iterator[tuple[Token, tuple[Token, ...]]]:
    """Without tick labels, cells of numbers and repeated link texts."""
    for token, parents in nested(tokens(html)):
        if not any(map(_is_furniture, parents)):
            yield token, parents


def _is_furniture(token: Token) -> bool:
    return (
        token.tag in _FURNITURE
        or "data-search-exclude" in token.attributes
        or not _FURNITURE_CLASSES.isdisjoint(token.classes)
        or (token.tag == "td" and "number" in token.classes)
    )


def _tidy(parts: list[str]) -> str:
    return escape(" ".join(unescape("".join(parts)).split()), quote=False)
