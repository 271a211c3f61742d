"""The dated pages of one language as an Atom feed (RFC 4287)."""

from collections.abc import Mapping
from typing import Any
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from bench.presentation.language import Language
from bench.site.pages.front_matter import authors, moment, newest_first

FEED = "feed.xml"


def feed(title: str, language: Language, address: str | None, posts: Mapping[str, Mapping[str, Any]]) -> str:
    """`posts` gives the front matter by each page's place under `address`.

    Without an address the links are relative to the feed, and the ids are made from the title.
    """

    def describe(element: Element, place: str, name: str, updated: str, writers: list[str]) -> None:
        made_up = uuid5(NAMESPACE_URL, f"{title}/{language}/{place}").urn
        SubElement(element, "id").text = address + place if address else made_up
        SubElement(element, "title").text = name
        SubElement(element, "link", href=(address or "./") + place)
        SubElement(element, "updated").text = updated
        for writer in writers:
            SubElement(SubElement(element, "author"), "name").text = writer

    changed = {place: moment(post.get("updated", post["date"])) for place, post in posts.items()}
    root = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": language})
    describe(root, "", title, max(changed.values()).isoformat(), [title])
    SubElement(root, "link", rel="self", href=(address or "./") + FEED)
    for place, post in sorted(posts.items(), key=lambda each: newest_first(each[1])):
        entry = SubElement(root, "entry", {"xml:lang": post.get("written_in", language)})
        describe(entry, place, str(post["title"]), changed[place].isoformat(), authors(post))
        SubElement(entry, "published").text = moment(post["date"]).isoformat()
        if "description" in post:
            SubElement(entry, "summary").text = str(post["description"])
    return xml_document(root)


def xml_document(root: Element) -> str:
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'
