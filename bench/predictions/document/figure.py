"""A figure as plain data, which the report and `--plot` each draw in their own way."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from bench.decision.inputs import Floats
from bench.presentation.palette import Look


@dataclass(frozen=True, eq=False)
class Mark:
    """A line through `points`, a dot on each, or the band that they enclose. Their shape is (points, 2).

    Marks with the same label share an entry in the legend, and one without a label has none.
    """

    label: str
    points: ArrayLike
    look: Look
    kind: Literal["line", "dot", "band"] = "line"


@dataclass(frozen=True)
class Panel:
    """`x` and `y` name the axes."""

    title: str
    x: str
    y: str
    marks: list[Mark]
    x_range: tuple[float, float] = (0, 1)
    y_range: tuple[float, float] = (0, 1)


@dataclass(frozen=True)
class Figure:
    title: str
    panels: list[Panel]
    caption: str = ""

    @property
    def legend(self) -> dict[str, list[Mark]]:
        """Each label's marks, one of a kind."""
        found: dict[str, dict[str, Mark]] = {}
        for mark in (mark for panel in self.panels for mark in panel.marks if mark.label):
            found.setdefault(mark.label, {}).setdefault(mark.kind, mark)
        return {label: list(marks.values()) for label, marks in found.items()}


def stairs(x: ArrayLike, y: ArrayLike) -> Floats:
    """The corners of a line on which each y holds from its own x to the next. There is one more x than y."""
    return np.column_stack([np.repeat(x, 2)[1:-1], np.repeat(y, 2)]).astype(np.float64)
