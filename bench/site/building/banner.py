"""Under `mkdocs serve`, what would fail a strict build stays in view on every page."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from bench.presentation.language import Language, Text
from bench.site.building.edition import Edition

PLACE = "<!-- problems -->"
"""Where the theme wants it."""

_HERE = Text(
    "On this page, a strict build would fail:", "このページに、strictビルドが失敗する問題があります。"
)
_ELSEWHERE = Text("A strict build would fail:", "このままではstrictビルドに失敗します。")


def show_faults(editions: Sequence[Edition], site_dir: Path) -> None:
    """Last of all, since a dead anchor is known only when every page is written."""
    faults = list(dict.fromkeys(fault for edition in editions for fault in edition.faults))
    for edition in editions if faults else ():
        for url in edition.urls:
            page = f"{url.rstrip('/') or 'index'}.md"
            names = (f"{edition.language}/{page}", f"docs/{page}")
            here = [fault for fault in faults if any(name in fault for name in names)]
            banner = _banner(here, [fault for fault in faults if fault not in here], edition.language)
            path = site_dir / edition.folder / url / "index.html"
            if path.is_file():
                path.write_text(path.read_text("utf-8").replace(PLACE, banner, 1), "utf-8")


def _banner(here: list[str], elsewhere: list[str], language: Language) -> str:
    lists = ""
    for title, faults in ((_HERE, here), (_ELSEWHERE, elsewhere)):
        if items := "".join(f"<li>{escape(each)}</li>" for each in faults):
            lists += f'<p>{title.to(language)}</p><ul lang="en">{items}</ul>'
    return f'<div class="problems" role="alert" tabindex="0">{lists}</div>'
