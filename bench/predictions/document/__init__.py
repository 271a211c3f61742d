"""A report: a `Document` of plain text and plain curves, set for a terminal, as HTML or as Markdown."""

from bench.predictions.document.figure import Figure, Mark, Panel
from bench.predictions.document.parts import Caution, Document, Section

__all__ = ["Caution", "Document", "Figure", "Mark", "Panel", "Section"]
