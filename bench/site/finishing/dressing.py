"""What a page of Markdown gains on the site: its byline, and where it is and is not translated."""

import posixpath
from collections.abc import Mapping
from html import escape
from typing import Any

from bench.presentation.catalogue import Catalogue
from bench.presentation.language import Language
from bench.presentation.locales import language_name, written_date
from bench.site.pages.front_matter import authors, split_page, with_front_matter

_UNTRANSLATED = "This page has not been translated yet. It is shown in %s."


def page_folder(path: str) -> str:
    """Where it is built, under its language's root.

    >>> [page_folder(path) for path in ("index.md", "costs.md", "manual/index.md")]
    ['', 'costs/', 'manual/']
    """
    folder, name = posixpath.split(path.removesuffix(".md"))
    return posixpath.join(folder, "" if name in ("index", "README") else name, "")


def dressed(page: str, written_in: Language | None, say: Catalogue) -> str:
    """`written_in` is the language of a page that has no translation."""
    stated, heading, body = split_page(page)
    if written_in:
        notice_in = "en" if say(_UNTRANSLATED) == _UNTRANSLATED else say.language
        notice = say(_UNTRANSLATED) % language_name(written_in, notice_in)
        stated = stated | {"written_in": written_in, "notice": notice, "notice_in": notice_in}
    return with_front_matter(stated, f"{heading}{_byline(stated, written_in or say.language)}{body}")


def _byline(stated: Mapping[str, Any], language: Language) -> str:
    parts = [escape(name) for name in authors(stated)]
    if day := stated.get("date"):
        parts.append(f'<time datetime="{day.isoformat()}">{written_date(day, language)}</time>')
    return f'\n\n<p class="byline">{" · ".join(parts)}</p>\n\n' if parts else ""
