"""Which of the package's styles and scripts a site uses."""

import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from bench.site import package
from bench.site.pages.front_matter import front_matter

_EXPLORER_STYLE, _EXPLORER_SCRIPT = "assets/css/explorer.css", "assets/js/explorer/explorer.js"
_THEME = (
    "assets/css/theme.css",
    "assets/css/article.css",
    "assets/css/blog.css",
    "assets/js/page.js",
    "assets/js/search-worker.js",
    "assets/js/search/search.js",
    "assets/js/search/dialog.js",
)
_STATIC_IMPORT = re.compile(
    r'(?:^import |^(?:import|export|\})[^"\n]* from |new Worker\(new URL\()"(\.[^"]+)"', re.MULTILINE
)


def site_styles(pages: Mapping[str, str]) -> list[str]:
    """Those that the theme links beyond mkdocs.yml's."""
    return [_EXPLORER_STYLE] if _explores(pages) else []


def used_assets(pages: Mapping[str, str]) -> dict[str, Path]:
    """The theme's own, those that pages name, and whatever these import."""
    found: dict[str, Path] = {}
    names = [*_THEME, *((_EXPLORER_STYLE, _EXPLORER_SCRIPT) if _explores(pages) else ())]
    for stated in map(front_matter, pages.values()):
        names += [*stated.get("styles", ()), *stated.get("scripts", ())]
    for name in names:  # grows meanwhile
        path = package.DOCS / name
        if name not in found and name.startswith("assets/") and path.is_file():
            found[name] = path
            imported = _STATIC_IMPORT.findall(path.read_text("utf-8")) if path.suffix == ".js" else ()
            names += [posixpath.normpath(f"{name}/../{each}") for each in imported]
    return found


def _explores(pages: Mapping[str, str]) -> bool:
    return any('class="explorer' in page for page in pages.values())
