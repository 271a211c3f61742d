"""A result or a refusal as the parts of the page, with a button for each obvious next step."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element

from bench.messages import Message, RefusalError, Voice, harmless
from bench.predictions import Result
from bench.predictions.document.html import parts
from bench.predictions.document.markup import element

Tree: TypeAlias = str | dict[str, Any]
Parts: TypeAlias = dict[str, list[Tree]]

_MOST_BUTTONS = 6
_PICKED_BY_BUTTON = ("label", "score", "positive", "split", "weight", "group", "time", "model", "id")


def of_result(result: Result, site: str) -> Parts:
    """The decision stands apart, to be announced, and the warnings come straight after it."""
    document = result.document()
    decision, *rest = parts(document, site)
    for section in rest:
        if section.get("data-part") == "warnings":
            for item, warning in zip(section.iter("li"), result.draft.warnings, strict=True):
                item.extend(_remedies(warning.cause, document.say))
        for heading in section.iter("h2"):
            heading.tag = "h3"
        for table in section.iter("table"):
            table.set("class", "data")
    rest.sort(key=lambda section: section.get("data-part") != "warnings")
    return {"status": _trees(decision[1:]), "report": _trees(rest)}


def of_refusal(refusal: RefusalError, say: Voice) -> Parts:
    buttons = [_button(say("page_compare"), "task", "")] if refusal.command else []
    if refusal.options and "choices" in refusal.message.cause.values and not refusal.choices[_MOST_BUTTONS:]:
        buttons += _column_buttons(refusal.options[0], refusal.choices, say)
    return {"problem": [say.say(refusal.message)], "answers": _trees(buttons)}


def which_is_test(names: Mapping[str, str], say: Voice) -> Parts:
    """`names` are the two files', by id."""
    buttons = [
        element("button", {"type": "button", "class": "md-button", "data-test": file}, harmless(name))
        for file, name in names.items()
    ]
    buttons.append(_button(say("page_compare"), "task", "compare"))
    return {"problem": [say("page_which_is_test")], "answers": _trees(buttons)}


def why_compared(files: int, say: Voice) -> Parts:
    return {"notice": [say("page_files_compared" if files > 1 else "page_columns_compared")]}


def _remedies(warning: Message, say: Voice) -> Iterator[Element]:
    kind, _, role = warning.key.partition("_")
    if warning.key == "other_scores":
        yield _button(say("page_compare"), "task", "compare")
    elif kind in ("unused", "assumed") and isinstance(columns := warning.values.get("column"), list):
        yield from _column_buttons(role if kind == "unused" else "ignore", columns[:_MOST_BUTTONS], say)


def _column_buttons(option: str, choices: list[str], say: Voice) -> list[Element]:
    if option != "ignore" and option not in _PICKED_BY_BUTTON:
        return []
    key = "page_ignore" if option == "ignore" else "page_use"
    return [_button(say(key, column=[choice]), option, choice) for choice in choices]


def _button(words: str, field: str, value: str) -> Element:
    return element(
        "button", {"type": "button", "class": "md-button", "data-field": field, "value": value}, words
    )


def _trees(nodes: Iterable[Element]) -> list[Tree]:
    trees: list[Tree] = []
    for node in nodes:
        children = [*filter(None, [node.text]), *_trees(node)]
        trees += [
            {"tag": node.tag, "attributes": node.attrib, "children": children},
            *filter(None, [node.tail]),
        ]
    return trees
