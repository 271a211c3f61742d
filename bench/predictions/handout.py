"""A check as a document, for someone who was not there: the decision, cases and money come first."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bench.messages import Voice
from bench.predictions.advice import evidence
from bench.predictions.curves import check_figure
from bench.predictions.document import Caution, Document, Source, command_line
from bench.predictions.figures import amount
from bench.predictions.findings import Findings
from bench.predictions.section import Section

_FIRST = ("decision", "money", "threshold", "new_rows")


def handout(
    findings: Findings,
    sections: Sequence[Section],
    warnings: Sequence[Caution],
    settings: Mapping[str, Any],
    say: Voice,
) -> Document:
    decision, *rest = sorted(sections, key=lambda each: (*_FIRST, each.key).index(each.key))
    if findings.selection.roc_auc > 0.5 and not (findings.gain and findings.gain.high < 0):
        where, counts = evidence(findings)
        cases = {name: amount(getattr(counts, name)) for name in ("rows", "flagged", "tp", "fp", "fn")}
        lines = [*decision.lines]
        lines.insert(len(lines) - bool(warnings), say("doc_cases", where=where, **cases))
        decision = replace(decision, lines=lines)
    figures = [check_figure(findings, say)]
    return Document(say("doc_title"), say.language, [decision, *rest], figures, warnings, settings)


def from_files(document: Document, sources: Sequence[Source], encoding: str | None) -> Document:
    """With the checksums of the file and any test file, and the command that reads them.

    `encoding` is the one that was asked for: each file may have been found to have its own.
    """
    settings = {**document.settings, "test": sources[1].name if sources[1:] else None}
    command = command_line("check", sources[:1], settings | {"encoding": encoding, "lang": document.language})
    return replace(document, settings=settings, sources=sources, command=command)
