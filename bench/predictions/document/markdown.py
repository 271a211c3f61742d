"""A document as Markdown, for a pull request or a wiki. It has the tables, but not the figures."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from bench.predictions.document.parts import Document

# Emphasis, code, links, tables and tags; then mathematics, mentions, emoji and bare addresses.
_ACTIVE = re.compile(r"[\\`*\[\]|#]|(?<![^\W_])_|_(?![^\W_])|[<>&~$@{]|:(?=[/\w])|(?<=www)\.", re.IGNORECASE)
_TAKES_A_BACKSLASH = "\\`*[]#_"  # in every dialect


def as_markdown(document: Document) -> str:
    return "\n\n".join(_blocks(document)) + "\n"


def _blocks(document: Document) -> Iterator[str]:
    say = document.say
    yield f"# {_escaped(document.title)}"
    for section in document.sections:
        yield f"## {_escaped(section.title)}"
        yield from map(_escaped, section.lines)
        if section.table:
            yield _table(section.table, "--:")
    if document.warnings:
        yield f"## {say('warnings')}"
        yield "\n".join(
            f"- {_escaped(each.message)}"
            + (f" [{say('read_more')}]({quote(each.link, safe=':/#%')})" if each.link else "")
            for each in document.warnings
        )
    yield f"## {say('doc_settings')}"
    yield _table([(say("doc_setting"), say("doc_value")), *document.record], ":--")
    if document.command:
        yield say("doc_repeat")
        yield f"    {document.command}"  # no text can close an indented block, as it could a fence
    yield say("doc_no_rows")


def _table(rows: Sequence[Sequence[str]], alignment: str) -> str:
    headings, *body = ([*map(_escaped, row)] for row in rows)
    lines = [headings, [":--", *[alignment] * (len(headings) - 1)], *body]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _escaped(text: str) -> str:
    def inert(found: re.Match[str]) -> str:
        return f"\\{found[0]}" if found[0] in _TAKES_A_BACKSLASH else f"&#{ord(found[0])};"

    return _ACTIVE.sub(inert, " ".join(text.splitlines()))
