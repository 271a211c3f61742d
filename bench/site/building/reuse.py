"""Under `mkdocs serve`, MkDocs converts every page after each edit. These spare it the unchanged.

Each wraps one method of an object that the hook hands over, and keeps one result a page.
"""

import posixpath
from collections.abc import Hashable, Iterable, Sized
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from bench.site.pages.signature import signature

_CONVERSION = ("content", "toc", "_title_from_render", "present_anchor_ids")


@dataclass(frozen=True)
class _Converted:
    source: Hashable
    files: frozenset[str]
    fields: dict[str, Any]
    anchors: dict[str, dict[str, str]]


_converted: dict[tuple[str, str], _Converted] = {}
_themes: dict[Hashable, tuple[Hashable, Any]] = {}


def reuse_conversion(page: Any, language: str, settings: Hashable, dead_links: Sized) -> None:
    """A page with a dead link is converted every time, so that the link is reported every time."""
    convert, key = page.render, (language, page.file.src_uri)

    def render(config: Any, files: Any) -> None:
        source, names, last = (page.markdown, settings), frozenset(files.src_uris), _converted.get(key)
        if last and last.source == source and not _mentions(page, last.files - names):
            vars(page).update(last.fields)
            page.links_to_anchors = {files.src_uris[name]: links for name, links in last.anchors.items()}
            return
        known = len(dead_links)
        convert(config, files)
        if len(dead_links) == known:
            anchors = {file.src_uri: links for file, links in (page.links_to_anchors or {}).items()}
            _converted[key] = _Converted(
                source, names, {each: getattr(page, each) for each in _CONVERSION}, anchors
            )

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
    folder = posixpath.dirname(page.file.src_uri) or "."
    return any(posixpath.relpath(file, folder) in page.markdown for file in files)
