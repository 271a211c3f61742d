"""What goes into the search index. The matching is in docs/assets/js/search/."""

import json
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any

import yaml

from bench.presentation.glossary import GLOSSARY, Term
from bench.site.finishing.navigation import MANUAL
from bench.site.finishing.outline import Section

THESAURUS = yaml.safe_load(Path(__file__).with_name("thesaurus.yml").read_bytes())

_REFERENCE_BOOST = 0.6
"""Pages for looking things up name every subject, and would crowd out the article about it."""


def entries(url: str, page: list[Section], front_matter: Mapping[str, Any]) -> list[dict[str, Any]]:
    """One for the page's opening, and one for each heading."""
    settings = front_matter.get("search") or {}
    if settings.get("exclude"):
        return []
    (_, title, text), *sections = page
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
    site_dir: Path, docs: list[dict[str, Any]], terms: Mapping[str, Term], *, whole_thesaurus: bool
) -> None:
    """`docs` are the `entries` of every page."""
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
