"""The languages, built into one folder. Only then can it be seen where each link leads."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit
from xml.etree.ElementTree import Element, SubElement

from bench.presentation.language import Language
from bench.site.building.edition import Edition
from bench.site.finishing.dressing import page_folder
from bench.site.finishing.feed import xml_document
from bench.site.pages.templates import place_in_page

_HOW_TO_LINK = "Write NAME.md or a.png in Markdown, and ../NAME/ or ../a.png in HTML."
_DOLLAR = r"For a dollar sign, write \$"
_SITEMAP = {
    "xmlns": "http://www.sitemaps.org/schemas/sitemap/0.9",
    "xmlns:xhtml": "http://www.w3.org/1999/xhtml",
}


@dataclass(frozen=True)
class BuiltSite:
    """A place is a path under `root`. That of a page is its folder, such as `en/costs/`."""

    root: Path
    editions: Sequence[Edition]

    def destination(self, page: str, address: str) -> str | None:
        """The place that an address on that page names, if the site has it."""
        place = posixpath.normpath(posixpath.join(page, unquote(urlsplit(address).path)))
        if place.split("/")[0] in ("", ".."):  # it would depend on where the site is served
            return None
        if (self.root / place / "index.html").is_file():
            return "" if place == "." else f"{place}/"
        return place if (self.root / place).is_file() else None

    def faults(self) -> Iterator[str]:
        """Broken formulas, and dead links in Markdown or HTML, each at its line in the template."""
        pages = [(each, path, outline) for each in self.editions for path, outline in each.outlines.items()]
        anchors = {edition.place(path): {"", "top", *outline.anchors} for edition, path, outline in pages}
        for edition, path, outline in pages:
            where = partial(place_in_page, edition.lab, edition.language, path)
            for tex, reason in outline.unread_formulas.items():
                yield f"{where(re.escape(tex))}: the formula `{tex}` cannot be read ({reason}). {_DOLLAR}"
            for address in filter(is_inward, dict.fromkeys(outline.addresses)):
                place = self.destination(edition.place(path), address)
                anchor = unquote(urlsplit(address).fragment)
                if place is None:
                    line = where(rf"(?<![\w./#-]){re.escape(address)}(?![\w#-])")
                    yield f"{line}: there is a link '{address}', to nothing in the site. {_HOW_TO_LINK}"
                elif place in anchors and anchor not in anchors[place]:
                    line = where(rf"#{re.escape(anchor)}(?![\w-])")
                    yield f"{line}: there is a link '#{anchor}', but the page /{place} has no such anchor."

    def write_sitemap(self) -> None:
        """Each page names its translations. An untranslated one is listed only where it was written."""
        versions = defaultdict[str, dict[Language, str]](dict)
        for edition in self.editions:
            for path in edition.outlines:
                if edition.url and "written_in" not in edition.pages[path]:
                    page = quote(page_folder(path))
                    versions[page][edition.language] = edition.url + page
        urlset = Element("urlset", _SITEMAP)
        for page in sorted(versions):
            for address in versions[page].values():
                url = SubElement(urlset, "url")
                SubElement(url, "loc").text = address
                for language, version in versions[page].items():
                    SubElement(url, "xhtml:link", rel="alternate", hreflang=language, href=version)
        (self.root / "sitemap.xml").write_text(xml_document(urlset), encoding="utf-8")


def is_inward(address: str) -> bool:
    """Whether it names neither a scheme nor a host."""
    return not re.match(r"\s*(?:[a-z][a-z\d+.-]*:|//)", address, re.IGNORECASE)
