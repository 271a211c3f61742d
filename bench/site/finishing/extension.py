"""What a rendered page needs of Python-Markdown. MkDocs and Zensical both load it by this module's name."""

import re
from collections.abc import Mapping
from typing import Any

from markdown import Markdown
from markdown.extensions import Extension
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

from bench.site.finishing.links import anchor_tables, link_terms
from bench.site.finishing.markup import DRAWING
from bench.site.finishing.typesetting import join_japanese_lines
from bench.site.pages.maths import Maths

GLOSSARY_AT = "\n\n<!-- glossary: {} -->\n"
"""Ends a page whose terms are to be linked, with the glossary's address from there."""

_GLOSSARY_AT = re.compile(GLOSSARY_AT.format("(.*)").strip())
_STAND_IN = re.compile(r"<svg-(\d+)></svg-\1>")


class Finishing(Extension):
    def __init__(self, terms: Mapping[str, str], table_link: str) -> None:
        """`terms` gives the glossary's anchor for each name, and `table_link` labels a table's link."""
        super().__init__()
        self.terms, self.table_link = tuple(terms.items()), table_link

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        Maths().extendMarkdown(md)
        before = _Before(md)
        md.preprocessors.register(before, "finishing", 24)  # after fenced code, before HTML is parsed
        md.postprocessors.register(_After(self, before), "finishing", 0)


class _Before(Preprocessor):
    """Most of an article's bytes are inline SVG, which Markdown would parse for nothing."""

    glossary = ""
    drawings: list[str]

    def run(self, lines: list[str]) -> list[str]:
        def set_aside(drawing: re.Match[str]) -> str:
            self.drawings.append(drawing[0])
            return "<svg-{0}></svg-{0}>".format(len(self.drawings) - 1)

        page, self.drawings = "\n".join(lines), []
        self.glossary = found[1] if (found := _GLOSSARY_AT.search(page)) else ""
        return DRAWING.sub(set_aside, _GLOSSARY_AT.sub("", page)).split("\n")


class _After(Postprocessor):
    def __init__(self, settings: Finishing, before: _Before) -> None:
        super().__init__()
        self._settings, self._before = settings, before

    def run(self, text: str) -> str:
        text = anchor_tables(join_japanese_lines(text), self._settings.table_link)
        if self._before.glossary:
            text = link_terms(text, self._settings.terms, self._before.glossary)
        return _STAND_IN.sub(lambda found: self._before.drawings[int(found[1])], text)


def makeExtension(**settings: Any) -> Finishing:  # noqa: N802
    return Finishing(**settings)
