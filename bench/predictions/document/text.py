"""A document for a terminal: its sections and its warnings."""

import textwrap
import unicodedata
from collections.abc import Iterator

from bench.predictions.document.parts import Document, Section


def as_text(document: Document, width: int | None = None) -> str:
    return "\n\n".join("\n".join(_lines(section, width)) for section in with_warnings(document))


def with_warnings(document: Document) -> list[Section[str]]:
    """The sections, and then one that lists any warnings."""
    say, listed = document.say, []
    for each in document.warnings:
        listed.append(f"- {each.message}")
        if each.link:
            listed.append(f"  {say('read_more')}: {each.link}")
    return [*document.sections, *[Section("warnings", say("warnings"), listed)] * bool(listed)]


def _lines(section: Section[str], width: int | None) -> Iterator[str]:
    yield section.title
    for line in section.lines:
        # Japanese may break anywhere, so the terminal's own wrapping serves. Addresses stay whole.
        if width and _width(line) == len(line):
            indent = "    " if line.startswith(("- ", "  ")) else "  "
            yield from textwrap.wrap(
                f"  {line}", width, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
            )
        else:
            yield f"  {line}"
    if section.table:
        yield ""
    widths = [max(map(_width, column)) for column in zip(*section.table, strict=True)]
    for row in section.table:
        gaps = [" " * (room - _width(cell)) for room, cell in zip(widths, row, strict=True)]
        yield f"    {row[0]}{gaps[0]}" + "".join(
            f"   {gap}{cell}" for gap, cell in zip(gaps[1:], row[1:], strict=True)
        )


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text)
