"""One sitemap for all languages, in which each page names its translations."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from bench.presentation.language import Language

NAMESPACES = {
    "xmlns": "http://www.sitemaps.org/schemas/sitemap/0.9",
    "xmlns:xhtml": "http://www.w3.org/1999/xhtml",
}


def sitemap(
    site_url: str | None, japanese: Sequence[str] = (), english: Sequence[str] = (), first: Language = "ja"
) -> str:
    """Pages are relative to their language's root. That of `first` is the site's."""
    listed: dict[Language, Sequence[str]] = {"ja": japanese, "en": english} if site_url else {}
    editions = {
        language: (site_url if language == first else f"{site_url}{language}/", pages)
        for language, pages in listed.items()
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
