"""One built page, freed of what only the site can show."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from bench.reporting.claims import Verdict
from bench.site.building.built import BuiltSite, is_inward
from bench.site.building.edition import Edition
from bench.site.export.hosts import GitHub
from bench.site.export.images import figure_png, png
from bench.site.export.plain import PlainMarkdown
from bench.site.finishing.built_page import ARTICLE
from bench.site.pages.front_matter import with_front_matter

_SITE_ONLY = (
    "[hidden], script, style, form, button, .anchor, .headerlink, .byline, .footnote-backref, .footnote > hr"
)
_SVG = re.compile(r"<svg\b([^>]*)>.*?</svg>", re.DOTALL)
_CHECKS_SHOWN = 4


@dataclass
class Surroundings:
    """What the articles of one language can refer to."""

    host: GitHub
    site: BuiltSite
    edition: Edition
    verdicts: Mapping[str, Verdict]
    """By their anchors."""
    articles: "dict[str, Article]"
    """By their places in the site."""


class Article:
    def __init__(self, path: str, around: Surroundings) -> None:
        self.name, self._place, self._around = path.removesuffix(".md"), around.edition.place(path), around
        (built,) = ARTICLE.findall((around.site.root / self._place / "index.html").read_text("utf-8"))
        # The drawings are kept from the HTML parser, which would lower the case of SVG's names.
        built = _SVG.sub(lambda svg: f'<svg source="{escape(svg[0])}"{svg[1]}></svg>', built)
        self._html = BeautifulSoup(built, "html.parser")
        for element in self._html.select(_SITE_ONLY):
            element.extract()
        self._stated = around.edition.pages[path]
        self._files: dict[str, bytes] = {}
        self.anchors = _anchors_by_text(self._html)

    def export(self) -> dict[str, bytes]:
        """Its Markdown, images and downloads, by their paths."""
        host, html = self._around.host, self._html
        heading = html.select("h1")[0]  # the theme gives one to a page that has none
        stated = self._stated | {"title": str(self._stated.get("title") or heading.get_text())}
        if host.shows_title:
            heading.extract()
        self._write_notes()
        for player in html.select("iframe, video, audio"):
            address = str(player.get("src") or (player.source and player.source.get("src")) or "")
            player.replace_with(html.new_tag("a", href=address, string=str(player.get("title") or address)))
        for link in html.select("a[href]"):
            self._relink(link)
        for image in html.select("img[src]"):
            self._take_image(image)
        for figure in html.select("figure.chart"):
            self._draw(figure)
        for number, drawing in enumerate(html.select("svg:not([aria-hidden=true])"), start=1):
            self._show(drawing, f"drawing-{number}.png", png(str(drawing["source"])))
        for fold in html.select("details"):
            fold.name = "div"
        for admonition in html.select(".admonition"):
            admonition.name = "blockquote"
        for title in html.select(".admonition-title"):
            title.name = "summary"
        html.smooth()  # so that what needs an escape is seen whole
        body = PlainMarkdown(host.formula).convert_soup(html).strip()
        page = with_front_matter(host.front_matter(stated), f"\n{body}\n")
        return {host.article_path(self.name, self._around.edition.language): page.encode()} | self._files

    def _write_notes(self) -> None:
        """A claim's evidence becomes a footnote, since the page of claims does not come along."""
        html = self._html
        for mark in html.select("sup:has(> .footnote-ref)"):
            mark.name, mark["name"] = "note-mark", mark.get_text()
            mark.clear()
        for number, note in enumerate(html.select(".footnote > ol > li"), start=1):
            note.name, note["name"] = "note", str(number)
            html.append(note)
        cited: dict[str, int] = {}
        for link in html.select("a.evidence"):
            if (anchor := unquote(urlsplit(str(link["href"])).fragment)) in self._around.verdicts:
                number = cited.setdefault(anchor, len(cited) + 1)
                link.replace_with(html.new_tag("note-mark", attrs={"name": f"claim-{number}"}))
        root = "../" * self._place.count("/")
        for anchor, number in cited.items():
            verdict = self._around.verdicts[anchor]
            note = html.new_tag("note", attrs={"name": f"claim-{number}"}, string=_evidence(verdict))
            for file in verdict.files:
                note.extend([" ", html.new_tag("a", href=f"{root}data/{file}", string=file)])
            html.append(note)

    def _relink(self, link: Tag) -> None:
        """What has no address here is left as words, or left out if it is only a button."""
        if not is_inward(str(link["href"])):
            return
        if address := self._address(str(link["href"])):
            link["href"] = address
        elif {"md-button", "download"} & set(link.get_attribute_list("class")):
            link.extract()
        else:
            link.unwrap()

    def _address(self, built: str) -> str | None:
        around, anchor = self._around, urlsplit(built).fragment
        place = around.site.destination(self._place, built)
        if place is None:
            return None
        if around.host.keeps_files and (around.site.root / place).is_file():
            return self._keep(self._file_name(place), (around.site.root / place).read_bytes())
        if around.host.keeps_files and (article := around.articles.get(place)):
            page = "" if article is self else around.host.link_to_article(article.name)
            return page + (f"#{words}" if (words := article.anchors.get(unquote(anchor))) else "")
        site_url = around.edition.site_url
        return site_url and site_url + quote(place) + (anchor and f"#{anchor}")

    def _file_name(self, place: str) -> str:
        return place.removeprefix(self._around.edition.folder).removeprefix(f"{self.name}/")

    def _take_image(self, image: Tag) -> None:
        site, address = self._around.site, str(image["src"])
        if is_inward(address) and (place := site.destination(self._place, address)):
            name, content = self._file_name(place), (site.root / place).read_bytes()
            if name.lower().endswith(".svg"):
                name, content = f"{name}.png", png(content.decode(errors="replace"))
            image["src"] = self._keep(name, content)

    def _draw(self, figure: Tag) -> None:
        panels = [str(panel["source"]) for panel in figure.select("svg.panel")]
        legend = [(str(key.svg["source"]), key.get_text()) for key in figure.select(".legend li") if key.svg]
        name = str(figure["id"]).removeprefix("figure-")
        shown, *rest = figure.select(".panels, .legend")
        self._show(shown, f"{name}.png", figure_png(panels, legend))
        for each in rest:
            each.extract()
        figure.name = "div"

    def _show(self, drawing: Tag, file: str, image: bytes) -> None:
        alt = str(drawing.get("aria-label", ""))
        drawing.replace_with(self._html.new_tag("img", src=self._keep(file, image), alt=alt))

    def _keep(self, file: str, content: bytes) -> str:
        path, address = self._around.host.file_place(self.name, self._around.edition.language, file)
        is_taken = self._files.setdefault(path, content) != content  # as by a figure of the same name
        return self._keep(f"other/{file}", content) if is_taken else address


def _anchors_by_text(html: BeautifulSoup) -> dict[str, str]:
    """GitHub and Hugo name a heading after its words, and number those that repeat."""
    anchors, seen = {}, Counter[str]()
    for heading in html.select("h2[id], h3[id], h4[id]"):
        words = re.sub(r"[^\w -]", "", heading.get_text().strip().lower()).replace(" ", "-")
        anchors[str(heading["id"])] = f"{words}-{seen[words]}" if seen[words] else words
        seen[words] += 1
    return anchors


def _evidence(verdict: Verdict) -> str:
    checks = [
        f"{check.what}: {check.found}" + (f" ({check.required})" if check.required else "")
        for check in verdict.checks
    ]
    shown = "; ".join([*checks[:_CHECKS_SHOWN], *(["…"] if checks[_CHECKS_SHOWN:] else [])])
    return f"{verdict.statement} — {shown}"
