"""A document as HTML that needs no other file, no script and no network."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from bench.predictions.document.markup import Child, element
from bench.predictions.document.parts import Caution, Document, Section
from bench.predictions.document.svg import figure_element

_STYLE = Path(__file__).with_name("style.css").read_text("utf-8")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def as_page(document: Document) -> str:
    head = element(
        "head",
        {},
        element("meta", {"charset": "utf-8"}),
        element("meta", {"name": "viewport", "content": "width=device-width, initial-scale=1"}),
        element("meta", {"name": "color-scheme", "content": "light dark"}),
        element("meta", {"http-equiv": "Content-Security-Policy", "content": _POLICY}),
        element("title", {}, document.title),
        element("style", {}, _STYLE),
    )
    body = element("body", {}, element("main", {}, _report(document)))
    return f"<!DOCTYPE html>\n{_text(element('html', {'lang': document.say.language}, head, body))}\n"


def as_fragment(document: Document) -> str:
    """For a notebook, whose MathJax would otherwise set whatever stands between two dollar signs."""
    ignored = {"class": "tex2jax_ignore mathjax_ignore"}
    return _text(element("div", ignored, element("style", {}, _STYLE), _report(document)))


def _text(node: Element) -> str:
    return tostring(node, encoding="unicode", method="html")


def _report(document: Document) -> Element:
    attributes = {"class": "imbalance-report", "lang": document.say.language}
    return element("article", attributes, element("h1", {}, document.title), *parts(document))


def parts(document: Document, site: str | None = None) -> Iterator[Element]:
    """All below the title, for a page of our site to hold. `site` leads from that page to the site's root."""

    def warning(each: Caution) -> Element:
        link = each.link if site is None else each.page and site + each.page
        more = (" ", element("a", {"href": link}, say("read_more"))) if link else ()
        return element("li", {}, each.message, *more)

    say = document.say
    for section in document.sections:
        lines = [element("p", {}, line) for line in section.lines]
        yield _part(section.key, section.title, *lines, *([_table(section)] if section.table else []))
    for figure in document.figures:
        yield _part("figure", figure.title, figure_element(figure))
    if document.warnings:
        yield _part("warnings", say("warnings"), element("ul", {}, *map(warning, document.warnings)))
    record = [
        element(tag, {}, text)
        for pair in document.record
        for tag, text in zip(("dt", "dd"), pair, strict=True)
    ]
    command = [element("p", {}, say("doc_repeat")), element("pre", {}, document.command)]
    yield _part(
        "settings",
        say("doc_settings"),
        element("dl", {}, *record),
        *(command if document.command else []),
        element("p", {}, say("doc_no_rows")),
    )


def _part(key: str, title: str, *children: Child) -> Element:
    return element("section", {"data-part": key}, element("h2", {}, title), *children)


def _table(section: Section[str]) -> Element:
    headings, *rows = section.table
    head = element("tr", {}, *(element("th", {"scope": "col"}, each) for each in headings))
    body = [
        element("tr", {}, element("th", {"scope": "row"}, name), *(element("td", {}, each) for each in cells))
        for name, *cells in rows
    ]
    table = element("table", {}, element("thead", {}, head), element("tbody", {}, *body))
    return element(
        "div", {"class": "scroll", "tabindex": 0, "role": "group", "aria-label": section.title}, table
    )
