"""One sitemap for all languages, in which each page names its translations."""

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from bench.presentation.language import Language

NAMESPACES = {
    "xmlns": "http://www.sitemaps.org/schemas/sitemap/0.9",
    "xmlns:xhtml": "http://www.w3.org/1999/xhtml",
}


def sitemap(site_url: str | None, listed: Mapping[Language, Sequence[str]]) -> str:
    """Pages are relative to their language's root. That of the first is the site's."""
    editions = {
        language: (f"{site_url}{language}/" if place else site_url, pages)
        for place, (language, pages) in enumerate(listed.items())
        if site_url
    }
    urlset = Element("urlset", NAMESPACES)
    for page in sorted({page for _, pages in editions.values() for page in pages}):
        versions = {
            language: f"{root}{page}" for language, (root, pages) in editions.items() if page in pages
        }
        for address in versions.values():
            url = SubElement(urlset, "url")
            SubElement(url, "loc").text = address
            for language, version in versions.items():
                SubElement(url, "xhtml:link", rel="alternate", hreflang=language, href=version)
    indent(urlset)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(urlset, encoding="unicode")}\n'
