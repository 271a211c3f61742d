"""Under `mkdocs serve`, MkDocs converts every page after each edit. These spare it the unchanged.

Each wraps one method of an object that the hook hands over, and keeps one result a page.
"""

import posixpath
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bench.site.pages.signature import signature

_CONVERSION = ("content", "toc", "_title_from_render")


@dataclass(frozen=True)
class _Converted:
    source: Hashable
    files: frozenset[str]
    fields: dict[str, Any]


_converted: dict[tuple[str, str], _Converted] = {}
_themes: dict[Hashable, tuple[Hashable, Any]] = {}


def reuse_conversion(page: Any, language: str, settings: Hashable) -> None:
    """A page is converted again if it was edited, or if a file that it names has come or gone."""
    convert, key = page.render, (language, page.file.src_uri)

    def render(config: Any, files: Any) -> None:
        source, names, last = (page.markdown, settings), frozenset(files.src_uris), _converted.get(key)
        if last and last.source == source and not _mentions(page, last.files ^ names):
            vars(page).update(last.fields)
        else:
            convert(config, files)
            _converted[key] = _Converted(source, names, {each: getattr(page, each) for each in _CONVERSION})

    page.render = render


def reuse_theme(theme: Any, language: str, settings: Hashable) -> None:
    """Its templates stay compiled, and Material's thousands of icons are listed once."""
    key = (language, *theme.dirs)
    source = signature(Path(theme.custom_dir).rglob("*") if theme.custom_dir else ()), settings
    if key not in _themes or _themes[key][0] != source:
        jinja = theme.get_env()
        jinja.loader.list_templates = cache(jinja.loader.list_templates)
        _themes[key] = source, jinja
    theme.get_env = lambda: _themes[key][1]


def _mentions(page: Any, files: Iterable[str]) -> bool:
    return any(posixpath.basename(file) in unquote(page.markdown) for file in files)
