"""Elements from text, never from markup, so that nothing a user wrote can become a tag."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

Child = Element | str


def element(tag: str, attributes: Mapping[str, str | float], *children: Child) -> Element:
    node = Element(tag, {name: f"{value}" for name, value in attributes.items()})
    for child in children:
        if not isinstance(child, str):
            node.append(child)
        elif len(node):
            node[-1].tail = (node[-1].tail or "") + child
        else:
            node.text = (node.text or "") + child
    return node
