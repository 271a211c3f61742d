"""A page's translations are written apart, but must have the same parts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from bench.presentation.language import Language
from bench.site.pages.templates import read_source

_FENCED_CODE = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^(#{1,6}) .*?(?:\{ (#[\w-]+) \})?[ \t]*$", re.MULTILINE)
_BLOCK = re.compile(r"""\b(table|figure|summary|plot|sample|conditions|explorer)\(\s*(?:["']([\w-]+)["'])?""")
_FOLD = re.compile(r"""\bfold\(.*,\s*(?:anchor=)?["']([\w-]+)["']\s*\)""")
_CLAIM = re.compile(r"""\bclaim\(\s*["']([\w.-]+)["']""")
_LINK = re.compile(r"""\]\(([^)\s]+)|\bhref=["']([^"']+)""")
_STRICT = re.compile(r"^wording: *(\w+)", re.MULTILINE)


class _Section(NamedTuple):
    heading: str
    line: int
    parts: dict[str, list[str]]


def differences_between_languages(
    templates: Path, languages: Sequence[Language], *, all_required: bool
) -> Iterator[str]:
    """Each translation is compared with the page in the first language that has it."""
    names = {path.name for each in languages for path in (templates / each).glob("[!.]*.md")}
    for name in sorted(names):
        first, *others = written = [each for each in languages if (templates / each / name).is_file()]
        for lacking in (each for each in languages if all_required and each not in written):
            yield f"The languages differ: templates/{lacking}/{name} is missing."
        for other in others:
            outlines = {each: _outline(read_source(templates / each / name)) for each in (first, other)}
            for difference, ours, theirs in _differences(outlines):
                yield (
                    f"The languages differ in {name}: {difference}. See templates/{first}/{name}, "
                    f"line {ours.line}, and templates/{other}/{name}, line {theirs.line}."
                )


@lru_cache(maxsize=256)
def _outline(source: str) -> list[_Section]:
    """Each heading, with the parts of its section. Claims and links may come in any order there."""
    text = _FENCED_CODE.sub(lambda code: "\n" * code[0].count("\n"), source)
    headings = [
        ("the top", 0, 0),
        *((f"{each[1]} {each[2] or ''}".strip(), *each.span()) for each in _HEADING.finditer(text)),
    ]
    ends = [*(start for _, start, _ in headings[1:]), len(text)]
    return [
        _Section(heading, text.count("\n", 0, start) + 1, _parts(text[body:end]))
        for (heading, start, body), end in zip(headings, ends, strict=True)
    ]


def _parts(section: str) -> dict[str, list[str]]:
    return {
        "tables and figures": [f"{kind} {name}".strip() for kind, name in _BLOCK.findall(section)],
        "anchors of folds": _FOLD.findall(section),
        "claims": sorted(set(_CLAIM.findall(section))),
        "links": sorted({"".join(target) for target in _LINK.findall(section)}),
        "settings of `wording`": _STRICT.findall(section),
    }


def _differences(outlines: Mapping[Language, list[_Section]]) -> Iterator[tuple[str, _Section, _Section]]:
    (first, original), (other, translation) = outlines.items()
    for ours, theirs in zip_longest(original, translation):
        ours = ours or original[-1]._replace(heading="no heading")
        theirs = theirs or translation[-1]._replace(heading="no heading")
        if ours.heading != theirs.heading:
            found = f"{first} has `{ours.heading}` and {other} has `{theirs.heading}`"
            yield f"the headings part ways where {found}", ours, theirs
            return
        for kind, parts in ours.parts.items():
            if parts != theirs.parts[kind]:
                found = f"{parts} in {first} and {theirs.parts[kind]} in {other}"
                yield f"under `{ours.heading}` the {kind} are {found}", ours, theirs
