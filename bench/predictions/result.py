"""What every result is: plain data for scripts, and one report for the terminal, a file or a page."""

import math
import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from bench.files import write_whole
from bench.messages import Message, RefusalError, Text, Voice, spelled_out
from bench.predictions.document import Caution, Document, Figure, Section
from bench.predictions.document.html import as_fragment, as_page
from bench.predictions.document.markdown import as_markdown
from bench.predictions.document.text import as_text, with_warnings
from bench.predictions.options import File
from bench.predictions.repeating import Setting, record

_WRITERS = {".html": as_page, ".htm": as_page, ".md": as_markdown}


@dataclass(frozen=True)
class Draft:
    """What a kind of result supplies. It is put into words when it is known who will read it.

    `settings` holds each option as it was used, and None for one that played no part. `command` holds the
    arguments that repeat the result from `files`, if any do.
    """

    say: Voice
    title: Message
    decision: Sequence[Message]
    sections: Sequence[Section[Text]]
    figures: Sequence[Figure]
    warnings: Sequence[Message]
    notes: Sequence[Message]
    settings: Mapping[str, Setting]
    files: Sequence[File] = ()
    command: Sequence[str] = ()

    def document(self, say: Voice) -> Document:
        decision = list(self.decision)
        if self.warnings:
            decision.append(Message("see_warnings_below", warnings=len(self.warnings)))
        sections = [Section("decision", Message("decision"), decision), *self.sections]
        warnings = [_caution(each, say) for each in self.warnings]
        return Document(
            say.say(self.title), say, [each.in_words(say) for each in sections], self.figures, warnings
        )


@dataclass(frozen=True, repr=False)
class Result:
    """Print it to read the report, or `save` it to hand on. A notebook shows it as the report."""

    draft: Draft = field(compare=False)

    @property
    def warnings(self) -> list[Caution]:
        return [_caution(each, self.draft.say) for each in self.draft.warnings]

    @property
    def notes(self) -> list[str]:
        """How the rows were read."""
        return list(map(self.draft.say.say, self.draft.notes))

    @property
    def settings(self) -> dict[str, Any]:
        """Each option as it was used, and None for one that played no part."""
        return {
            name: each.name if isinstance(each, File) else each for name, each in self.draft.settings.items()
        }

    @property
    def sections(self) -> list[Section[str]]:
        """The report, part by part: the decision first and any warnings last."""
        return with_warnings(self.draft.document(self.draft.say))

    @property
    def figures(self) -> Sequence[Figure]:
        return self.draft.figures

    def document(self) -> Document:
        """The report for someone who was not there: options have plain names, and no row is named."""
        draft, say = self.draft, replace(self.draft.say, surface="page")
        document = replace(draft, warnings=list(map(_without_rows, draft.warnings))).document(say)
        return replace(
            document,
            record=record(draft.files, draft.settings, say),
            command=spelled_out(shlex.join(draft.command)),
        )

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints. None stands for any number that JSON lacks."""
        shared = {"warnings": self.warnings, "notes": self.notes, "settings": self.settings}
        return {name: _plain(value) for name, value in (self._fields() | shared).items()}

    def to_text(self, width: int | None = None) -> str:
        """The report, with its English sentences wrapped at `width` columns."""
        return as_text(self.draft.document(self.draft.say), width)

    def to_html(self) -> str:
        """The report as a whole page, which needs no other file and no network."""
        return as_page(self.document())

    def to_markdown(self) -> str:
        """The report as Markdown, without its figures."""
        return as_markdown(self.document())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the report to a file whose name ends in .html or .md."""
        check_destination(path := Path(path))
        try:
            write_whole(path, _WRITERS[path.suffix.lower()](self.document()).encode())
        except OSError:
            raise RefusalError("bad_report", file=[str(path)]) from None

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        return as_fragment(self.document())

    def _fields(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.name != "draft"}


def check_destination(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuses before the work is done, and before a file of predictions is written over."""
    if path.suffix.lower() not in _WRITERS or not path.parent.is_dir():  # a mistyped folder is not made
        raise RefusalError("bad_report", file=[str(path)])
    if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
        raise RefusalError("report_is_input", file=[str(path)])


def _caution(message: Message, say: Voice) -> Caution:
    page, site = say.article(message.cause.key), os.environ.get("IMBALANCE_LAB_SITE_URL", "")
    link = f"{site.rstrip('/')}/{page}" if page and site.startswith(("https://", "http://")) else None
    return Caution(message.cause.key, say.say(message), link, page)


def _without_rows(warning: Message) -> Message:
    if "which" not in warning.values:
        return warning
    return Message(warning.key, warning.values, which=Message("listed_elsewhere"))


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return _plain({each.name: getattr(value, each.name) for each in fields(value)})
    if hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
