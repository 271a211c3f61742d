"""The site's menu, from the pages' front matter: `section`, `order`, `date`, and `nav` for a short name."""

from collections.abc import Mapping
from html import escape
from math import inf
from typing import Any, TypeAlias

from bench.presentation.catalogue import Catalogue
from bench.presentation.language import Text
from bench.site.pages.front_matter import newest_first

MANUAL = "manual/"

_FIRST = {"start": "Start here"}
_LAST = {"articles": "Articles", "reference": "Reference", "manual": "Manual"}

Menu: TypeAlias = list[dict[str, list[dict[str, str] | str]]]


def navigation(pages: Mapping[str, Mapping[str, Any]], sections: Mapping[str, Any], say: Catalogue) -> Menu:
    """The generator's `nav`, with its titles as HTML. `pages` gives the front matter by each page's path.

    `sections` orders and titles the lab's sections. Any other that a page names is titled as it was typed.
    """
    entries: dict[str, list[dict[str, str] | str]] = {}
    for path in sorted(
        pages, key=lambda path: (pages[path].get("order", inf), newest_first(pages[path]), path)
    ):
        stated = pages[path]
        section = "manual" if path.startswith(MANUAL) else str(stated.get("section", "articles"))
        name = stated.get("nav", stated.get("title"))  # without either, the generator takes the heading
        entries.setdefault(section, []).append({escape(str(name), quote=False): path} if name else path)
    titles = {key: say(title) for key, title in (_FIRST | _LAST).items()}
    titles |= {key: Text.of(title or key).to(say.language) for key, title in sections.items()}
    order = dict.fromkeys([*_FIRST, *sections, *(key for key in entries if key not in _LAST), *_LAST])
    return [{escape(titles.get(key, key), quote=False): entries[key]} for key in order if key in entries]
