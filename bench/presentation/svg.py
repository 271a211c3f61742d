"""Draws a chart as inline SVG whose text is real text, in the page's font and colour."""

import io
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element, fromstring, tostring

from bench.presentation.chart import Chart, Series
from bench.presentation.names import capitalised
from bench.presentation.numbers import marked
from bench.presentation.palette import INK

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_STYLE: dict[Any, Any] = {
    # The fonts only measure the text. DejaVu Sans is wide, so a reader's own font fits in its place.
    "font.family": ["DejaVu Sans", "IPAexGothic"],
    "font.size": 12,
    "figure.titlesize": 13,
    "text.parse_math": False,
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.alpha": 0.13,
    "lines.linewidth": 1.8,
    "lines.markersize": 6,
    **dict.fromkeys(
        ("text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color", "grid.color"), INK
    ),
}
_OWN_STYLE: dict[Any, Any] = {
    "text.parse_math": True,
    "axes.grid": False,
    "figure.figsize": (6, 4),
    "figure.autolayout": True,
    "legend.framealpha": 0,
}
_POINTS_PER_INCH, _PIXELS_PER_INCH = 72, 96
_JAPANESE = re.compile(r"[\u3000-\u9fff]")
_EXCESS_DIGITS = re.compile(r"(?<=\.\d\d)\d+(?=[ )]|$)")
_SCALES = re.compile(r"(?:matrix|scale)\(")
_MARKERS = {
    "o": "M10 7a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "s": "M10.5 3.5h7v7h-7z",
    "^": "M14 2.5l4.5 8.5h-9z",
    "v": "M14 11.5l4.5-8.5h-9z",
    "D": "M14 2l5 5-5 5-5-5z",
}


@dataclass(frozen=True)
class Drawing:
    panels: str
    legend: str


def draw(paint: Callable[[Chart], object], name: str) -> Drawing:
    """`name` keeps the SVG ids of one page's figures apart."""
    import matplotlib
    import matplotlib.style
    import matplotlib_fontja  # noqa: F401  (registers IPAexGothic)

    with matplotlib.style.context(["default", _STYLE]):
        chart = Chart()
        paint(chart)
        panels = "".join(
            _panel_svg(panel.axes.get_figure(root=True), f"{name}-{number}")
            for number, panel in enumerate(chart.panels)
        )
    keys = "".join(_key(series, drawn) for series, drawn in chart.legend.items() if series.label)
    legend = f'<ul class="legend">{keys}</ul>' if keys else ""
    return Drawing(*(html.replace(INK, "currentColor") for html in (panels, legend)))


def draw_own(make: Callable[[], Any], name: str) -> Drawing:
    """An author's own figure. `make` returns it or one of its axes, or else leaves it open in pyplot."""
    import matplotlib.style
    import matplotlib_fontja  # noqa: F401
    from matplotlib import pyplot
    from matplotlib.figure import Figure
    from matplotlib.text import Text

    pyplot.switch_backend("agg")  # no window, from whichever thread
    with matplotlib.style.context(["default", _STYLE, _OWN_STYLE]):
        try:
            made = make()
            figure = getattr(made, "figure", None) or (pyplot.get_fignums() and pyplot.gcf())
            if not isinstance(figure, Figure):
                raise TypeError(f"a figure's function must return a matplotlib Figure, and not {made!r:.40}")
            for text in figure.findobj(Text):
                if "$" in text.get_text() and _JAPANESE.search(text.get_text()):
                    text.set_fontfamily("IPAexGothic")  # beside a formula, only the first font is tried
            widest = f"max-width: min(100%, {figure.get_figwidth() * _PIXELS_PER_INCH:g}px)"
            svg = _panel_svg(figure, name).replace(" viewBox=", f' style="{widest}" viewBox=', 1)
        finally:
            pyplot.close("all")
    return Drawing(svg.replace(INK, "currentColor").replace("#000000", "currentColor"), "")


def _panel_svg(figure: "Figure | None", salt: str) -> str:
    import matplotlib
    from matplotlib.axis import Axis
    from matplotlib.ticker import ScalarFormatter

    assert figure is not None
    for axis in figure.findobj(Axis):
        ticks = axis.get_major_formatter()
        if isinstance(ticks, ScalarFormatter) and not ticks.get_useMathText():
            vars(ticks)["fix_minus"] = marked  # every label passes through it
    settings: dict[Any, Any] = {"svg.hashsalt": salt, "svg.fonttype": "none", "savefig.bbox": None}
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")  # the reader's browser draws the text
        figure.savefig(text := io.StringIO(), format="svg", transparent=True, metadata={"Date": None})
    width, height = figure.get_size_inches() * _POINTS_PER_INCH
    size = {"viewBox": f"0 0 {width:g} {height:g}", "width": f"{width:g}", "height": f"{height:g}"}
    svg = Element("svg", {"class": "panel", **size, "stroke-linejoin": "round", "aria-hidden": "true"})
    drawn = fromstring(text.getvalue())
    # Its style sheet would reach the whole page.
    svg.extend(part for part in drawn if _local(part.tag) != "metadata" and part.find("{*}style") is None)
    for element in svg.iter():
        _lighten(element)
    return tostring(svg, encoding="unicode").replace(" />", "/>")


def _lighten(element: Element) -> None:
    """Drops what a page does not need: namespaces, the names of groups, fonts, blanks and excess digits.

    A hundredth of a point cannot be seen, but a hundredth of an opacity or of a scale can.
    """
    element.tag, element.tail = _local(element.tag), None
    element.text = " ".join((element.text or "").split())
    given, element.attrib = element.attrib, {}
    for name, value in given.items():
        if name == "style":
            value = "; ".join(rule for rule in value.split("; ") if not rule.startswith("font-family"))
        elif not _SCALES.search(value):
            value = _EXCESS_DIGITS.sub("", " ".join(value.split()))
        if (element.tag, name) != ("g", "id"):
            element.set(_local(name), value)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _key(series: Series, drawn: set[str]) -> str:
    look, shapes = series.look, ""
    if "line" in drawn:
        dash = " ".join(f"{length * 1.8:g}" for length in look.dash) or "none"
        shapes += f'<path d="M0 7h28" stroke="{look.colour}" stroke-width="1.8" stroke-dasharray="{dash}"/>'
    if "marker" in drawn:
        shapes += f'<path d="{_MARKERS[look.marker]}" fill="{look.colour}"/>'
    key = f'<svg class="key" viewBox="0 0 28 14" width="28" height="14" aria-hidden="true">{shapes}</svg>'
    return f"<li>{key}{escape(capitalised(series.label))}</li>"
