"""The Jinja environment, which lets no unformatted number through."""

import re
from collections.abc import Iterable
from functools import cache
from numbers import Integral
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Undefined
from jinja2.ext import Extension

from bench.presentation import numbers
from bench.presentation.catalogue import Catalogue
from bench.presentation.directions import direction, versus
from bench.presentation.language import Language
from bench.presentation.locales import written_date
from bench.presentation.names import as_typed, capitalised
from bench.presentation.proportions import about
from bench.site import package

FORMATTERS = (numbers.num, numbers.signed, numbers.pct, numbers.count, numbers.plain, numbers.interval)


class KeepNumbersInSentences(Extension):
    """Markdown reads a line that begins "2. " as a list, so such a number joins the line before it."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # The line break moves inside the braces, which keeps the line numbers of errors true.
        return re.sub(r"(?<=[^\s])(?<!%\})\n *\{\{(?=[^\n{}]*\}\}\.\s)", " {{\n", source)


class KeepAnchors(Extension):
    """A heading's `{#anchor}` would open a comment of Jinja's."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^(#+ .*)\{(#[\w-]+)\}", r"\1{ \2 }", source)


@cache
def environment(templates: Path, language: Language) -> Environment:
    """Cached, so that `mkdocs serve` compiles only the template that changed."""
    jinja = Environment(
        loader=FileSystemLoader([templates, package.TEMPLATES], encoding="utf-8-sig"),
        extensions=[KeepNumbersInSentences, KeepAnchors],
        undefined=StrictUndefined,
        finalize=_refuse_unformatted,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )

    def say(en: str, ja: str | None = None) -> str:
        return Catalogue.read(language, templates)(en, ja)

    def listed(items: Iterable[object]) -> str:
        """a, b and c"""
        *rest, last = [str(_refuse_unformatted(item)) for item in items] or [say("none")]
        return say("%s and %s") % (say(", ").join(rest), last) if rest else last

    jinja.filters |= {
        each.__name__: each for each in (*FORMATTERS, listed, as_typed, capitalised, direction, versus, about)
    }
    jinja.filters["dated"] = lambda day: written_date(day, language)
    jinja.globals |= {
        "lang": language,
        "t": say,
        "fixed": str,  # marks a number that is no result, such as a citation's
    }
    return jinja


def _refuse_unformatted(value: object) -> object:
    """Text and whole numbers may be printed. An undefined name raises its own error when it is."""
    if isinstance(value, str | Integral | Undefined):
        return value
    start = str(value).partition("\n")[0]
    raise TypeError(f"{start:.60} is not formatted: add a filter such as num, pct, interval or listed")
