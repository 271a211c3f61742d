"""Under `mkdocs serve`, what would fail a strict build stays in view on every page."""

from html import escape

from bench.presentation.catalogue import Catalogue
from bench.site.building.built import BuiltSite

PLACE = "<!-- problems -->"
"""Where the theme wants it."""

_HERE, _ELSEWHERE = "On this page, a strict build would fail:", "A strict build would fail:"


def show_faults(site: BuiltSite, faults: list[str]) -> None:
    """Last of all, since a dead link is known only when every page is written."""
    for edition in site.editions if faults else ():
        for page, stated in edition.pages.items():
            names = (f"{stated.get('written_in', edition.language)}/{page}", f"docs/{page}")
            here = [fault for fault in faults if any(name in fault for name in names)]
            banner = _banner(here, [fault for fault in faults if fault not in here], edition.say)
            path = site.root / edition.place(page) / "index.html"
            if path.is_file():
                path.write_text(path.read_text("utf-8").replace(PLACE, banner, 1), "utf-8")


def _banner(here: list[str], elsewhere: list[str], say: Catalogue) -> str:
    lists = ""
    for title, faults in ((_HERE, here), (_ELSEWHERE, elsewhere)):
        if items := "".join(f"<li>{escape(each)}</li>" for each in faults):
            lists += f'<p>{escape(say(title))}</p><ul lang="en">{items}</ul>'
    return f'<div class="problems" role="alert" tabindex="0">{lists}</div>'
