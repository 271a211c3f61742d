"""Saving a document, and what every result that has one can do."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path

from bench.files import write_whole
from bench.messages import RefusalError
from bench.predictions.document.html import as_fragment, as_page
from bench.predictions.document.markdown import as_markdown
from bench.predictions.document.parts import Document

_WRITERS = {".html": as_page, ".htm": as_page, ".md": as_markdown}


class Reportable(ABC):
    """A result that can be handed on as a report, and that a notebook shows as one."""

    @abstractmethod
    def document(self) -> Document:
        """The report's contents, before any format."""

    def to_html(self) -> str:
        """The report as a whole page, which needs no other file and no network."""
        return as_page(self.document())

    def to_markdown(self) -> str:
        """The report as Markdown, without its figures."""
        return as_markdown(self.document())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the report to a file whose name ends in .html or .md."""
        save_report(self.document(), Path(path))

    def _repr_html_(self) -> str:
        return as_fragment(self.document())


def check_destination(path: Path, inputs: Iterable[Path | None] = ()) -> None:
    """Refuses before the work is done, and before a file of predictions is written over."""
    if path.suffix.lower() not in _WRITERS or not path.parent.is_dir():  # a mistyped folder is not made
        raise RefusalError("bad_report", file=[str(path)])
    if path.exists() and any(each and each.exists() and path.samefile(each) for each in inputs):
        raise RefusalError("report_is_input", file=[str(path)])


def save_report(document: Document, path: Path) -> None:
    check_destination(path)
    try:
        write_whole(path, _WRITERS[path.suffix.lower()](document).encode())
    except OSError:
        raise RefusalError("bad_report", file=[str(path)]) from None
