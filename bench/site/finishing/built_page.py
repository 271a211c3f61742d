"""What is done to a page once a generator has built it, so that it is the same under each of them."""

import re
from functools import lru_cache

from bench.files import digest
from bench.site.finishing.links import Terms, anchor_tables, link_terms
from bench.site.finishing.typesetting import join_japanese_lines

ARTICLE = re.compile(r"<article[^>]*>(.*)</article>", re.DOTALL)
"""A built page without the theme around it."""

_DRAWING = re.compile(r'<svg class="panel".*?</svg>', re.DOTALL)
_STAND_IN = re.compile(r"<svg-(\w+)></svg-\1>")


class Drawings:
    """Most of an article's bytes are inline SVG, which would be parsed several times for nothing."""

    def __init__(self) -> None:
        self._by_digest: dict[str, str] = {}

    def set_aside(self, page: str) -> str:
        def stand_in(drawing: re.Match[str]) -> str:
            key = digest(drawing[0])
            self._by_digest[key] = drawing[0]
            return f"<svg-{key}></svg-{key}>"

        return _DRAWING.sub(stand_in, page)

    def put_back(self, html: str) -> str:
        return _STAND_IN.sub(lambda found: self._by_digest[found[1]], html)


@lru_cache(maxsize=256)
def finished(article: str, table_link: str, terms: Terms, glossary_url: str) -> str:
    """`table_link` labels the link to a table."""
    return link_terms(anchor_tables(join_japanese_lines(article), table_link), terms, glossary_url)
