"""One rendered page, freed of what only the site can show."""

import posixpath
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from markdown import Markdown

from bench.presentation.language import Language
from bench.reporting.claims import Verdict
from bench.site.export.hosts import GitHub
from bench.site.export.images import figure_png, png
from bench.site.export.plain import PlainMarkdown
from bench.site.finishing.dressing import page_url
from bench.site.finishing.markup import DRAWING
from bench.site.finishing.typesetting import join_japanese_lines
from bench.site.pages.front_matter import split_page, title_of, with_front_matter
from bench.site.render import Content, as_bytes

_SITE_ONLY = "[hidden], script, style, form, button, .anchor, .headerlink, .footnote-backref, .footnote > hr"
_CHECKS_SHOWN = 4


@dataclass
class Surroundings:
    """What the articles of one language can refer to."""

    host: GitHub
    language: Language
    files: Mapping[str, Content]
    """The site's, by their paths."""
    verdicts: Mapping[str, Verdict]
    """By their anchors."""
    articles: "dict[str, Article]"
    site_url: str | None
    folder: str
    """The language's place under the site's root."""


class Article:
    def __init__(self, path: str, page: str, markdown: Markdown, surroundings: Surroundings) -> None:
        self.name, self._path, self._around = path.removesuffix(".md"), path, surroundings
        stated, heading, body = split_page(page)
        # The drawings are kept from the HTML parser, which would lower the case of SVG's names.
        html = markdown.reset().convert(heading + DRAWING.sub("<svg-panel></svg-panel>", body))
        self._html = BeautifulSoup(join_japanese_lines(html), "html.parser")
        for panel, drawing in zip(self._html.select("svg-panel"), DRAWING.findall(body), strict=False):
            panel["drawing"] = drawing
        for element in self._html.select(_SITE_ONLY):
            element.extract()
        self._stated: dict[str, Any] = stated | {"title": title_of(page) or self.name}
        self._files: dict[str, bytes] = {}
        self.anchors = _anchors_by_text(self._html)

    def export(self) -> dict[str, bytes]:
        """Its Markdown, images and downloads, by their paths."""
        host, html = self._around.host, self._html
        heading = html.h1.extract() if html.h1 else html.new_tag("h1", string=self._stated["title"])
        if not host.shows_title:
            html.insert(0, heading)
        self._write_notes()
        for link in html.select("a[href]"):
            self._relink(link)
        for image in html.select("img[src]"):
            self._take_image(image)
        for figure in html.select("figure.chart"):
            self._draw(figure)
        for drawing in html.select("svg"):
            drawing.extract()
        for fold in html.select("details"):
            fold.name = "div"
        for admonition in html.select(".admonition"):
            admonition.name = "blockquote"
        for title in html.select(".admonition-title"):
            title.name = "summary"
        body = PlainMarkdown(host.formula).convert_soup(html).strip()
        page = with_front_matter(host.front_matter(self._stated), f"\n{body}\n")
        return {host.article_path(self.name, self._around.language): page.encode()} | self._files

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
            number = cited.setdefault(urlsplit(str(link["href"])).fragment, len(cited) + 1)
            link.replace_with(html.new_tag("note-mark", attrs={"name": f"claim-{number}"}))
        for anchor, number in cited.items():
            verdict = self._around.verdicts[anchor]
            note = html.new_tag("note", attrs={"name": f"claim-{number}"}, string=_evidence(verdict))
            for file in verdict.files:
                note.extend([" ", html.new_tag("a", href=f"data/{file}", download="", string=file)])
            html.append(note)

    def _relink(self, link: Tag) -> None:
        """What has no address here is left as words, or left out if it is only a button."""
        target = urlsplit(str(link["href"]))
        if target.scheme or target.netloc:
            return
        if address := self._address(self._site_path(unquote(target.path)), target.fragment):
            link["href"] = address
        elif {"md-button", "download"} & set(link.get_attribute_list("class")):
            link.extract()
        else:
            link.unwrap()

    def _address(self, path: str | None, anchor: str) -> str | None:
        around = self._around
        if path is None:
            return None
        is_page = path.endswith(".md")
        if around.host.keeps_files and not is_page:
            return self._keep(path.removeprefix(f"{self.name}/"), as_bytes(around.files[path]))
        if around.host.keeps_files and (article := around.articles.get(path)):
            place = "" if article is self else around.host.link_to_article(article.name)
            return place + (f"#{article.anchors[anchor]}" if anchor in article.anchors else "")
        folder = "" if path.startswith("data/") else around.folder
        place = (page_url(path) if is_page else path) + (anchor and f"#{anchor}")
        return around.site_url and around.site_url + folder + place

    def _site_path(self, address: str) -> str | None:
        """A link in Markdown starts from the page's file, and one in HTML from the built page's folder."""
        if not address:
            return self._path
        for start in ("", page_url(self._path)):
            path = posixpath.normpath(f"/{start}{address}").strip("/")
            for each in (path, f"{path or 'index'}.md"):
                if each in self._around.files:
                    return each
        return None

    def _take_image(self, image: Tag) -> None:
        if path := self._site_path(unquote(str(image["src"]))):
            content = as_bytes(self._around.files[path])
            if path.lower().endswith(".svg"):
                path, content = f"{path}.png", png(content.decode())
            image["src"] = self._keep(path, content)

    def _draw(self, figure: Tag) -> None:
        panels = [str(panel["drawing"]) for panel in figure.select("svg-panel")]
        legend = [
            (key.svg.decode_contents(), key.get_text()) for key in figure.select(".legend li") if key.svg
        ]
        name = str(figure["id"]).removeprefix("figure-")
        shown, *rest = figure.select(".panels, .legend")
        alt = re.sub(r"[\[\]\\]", r"\\\g<0>", " ".join(str(shown["aria-label"]).split()))
        shown.replace_with(
            self._html.new_tag("img", src=self._keep(f"{name}.png", figure_png(panels, legend)), alt=alt)
        )
        for each in rest:
            each.extract()
        figure.name = "div"

    def _keep(self, file: str, content: bytes) -> str:
        path, address = self._around.host.file_place(self.name, self._around.language, file)
        self._files[path] = content
        return address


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
