"""Which of the package's styles, scripts and icons a site uses."""

import posixpath
import re
from collections.abc import Iterable
from pathlib import Path

from bench.site import package

EXPLORER_STYLE = "assets/css/explorer.css"
EXPLORER = (EXPLORER_STYLE, "assets/js/explorer/explorer.js")
_THEME = (
    "assets/favicon.svg",
    "assets/css/theme.css",
    "assets/css/article.css",
    "assets/css/blog.css",
    "assets/js/page.js",
    "assets/js/search-worker.js",
    "assets/js/search/search.js",
    "assets/js/search/dialog.js",
)
_STATIC_IMPORT = re.compile(r'^(?:import |(?:import|export|\})[^"\n]* from )"(\.[^"]+)"', re.MULTILINE)


def used_assets(named: Iterable[str]) -> dict[str, Path]:
    """The theme's own, those that pages name, and whatever these import."""
    found: dict[str, Path] = {}
    names = [*_THEME, *named]
    for name in names:  # grows meanwhile
        path = package.DOCS / name
        if name not in found and name.startswith("assets/") and path.is_file():
            found[name] = path
            imported = _STATIC_IMPORT.findall(path.read_text("utf-8")) if path.suffix == ".js" else ()
            names += [posixpath.normpath(f"{name}/../{each}") for each in imported]
    return found
