"""One visual language: Okabe and Ito's colours, and a marker and dash that repeat what the colour says."""

from dataclasses import dataclass

INK = "#010203"
"""Stands for the page's text colour, which replaces it in the finished SVG."""

BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, GREY = (
    "#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9", "#8A8A8A"
)  # fmt: skip


@dataclass(frozen=True)
class Look:
    colour: str
    marker: str = "o"
    """One of o, s, ^, v and D."""
    dash: tuple[float, ...] = ()


# For rules, remedies and levels. Blue and vermilion are left out, since they always mean a model.
OTHER_LOOKS = (
    Look(INK, "o"),
    Look(GREEN, "s", (5, 2)),
    Look(ORANGE, "^", (2, 1.5)),
    Look(PURPLE, "D", (6, 1.5, 1.5, 1.5)),
    Look(SKY, "v"),
    Look(GREY, "o", (1, 2)),
)
