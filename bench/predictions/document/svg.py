"""A figure as inline SVG, in the colour and font of the text around it."""

import math
from xml.etree.ElementTree import Element

import numpy as np

from bench.decision.inputs import Floats
from bench.predictions.document.figure import Figure, Mark, Panel
from bench.predictions.document.looks import MARKERS
from bench.predictions.document.markup import element
from bench.predictions.formatting import brief
from bench.presentation.palette import INK

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 320, 270, 58, 302, 30, 226
_MARGIN = 6  # around the axes, so that a dot on their edge is whole
_FAR = 10_000  # a point further out than this is drawn here, out of sight
_KEYS = {"line": [(0, 6), (28, 6)], "dot": [(14, 6)], "band": [(0, 0), (28, 0), (28, 12), (0, 12)]}


def figure_element(figure: Figure) -> Element:
    keys = [
        element(
            "li",
            {},
            element(
                "svg",
                {"class": "key", "width": 28, "height": 12, "aria-hidden": "true"},
                *(_shape(mark, np.array(_KEYS[mark.kind], float)) for mark in marks),
            ),
            label,
        )
        for label, marks in figure.legend.items()
    ]
    return element(
        "figure",
        {"class": "chart"},
        element("div", {"class": "panels"}, *map(_panel, figure.panels)),
        element("ul", {"class": "legend"}, *keys),
        *[element("figcaption", {}, figure.caption)] * bool(figure.caption),
    )


def ticks(low: float, high: float) -> list[float]:
    """A few round numbers in that range.

    >>> ticks(0, 1), ticks(-130, 75)
    ([0.0, 0.5, 1.0], [-100.0, 0.0])
    """
    digit, _, exponent = f"{(high / 2 - low / 2) / 2:.1e}".partition("e")
    round_digit = next(each for each in (1, 2, 5, 10) if each >= float(digit))
    if not (step := float(f"{round_digit}e{exponent}") * bool(float(digit))) or abs(low / step) > 1e14:
        return [low]
    steps = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return [float(f"{each * round_digit}e{exponent}") for each in steps]


def _panel(panel: Panel) -> Element:
    def text(words: str, x: float, y: float, anchor: str = "middle", **more: str) -> Element:
        return element("text", {"x": _pixels(x), "y": _pixels(y), "text-anchor": anchor, **more}, words)

    def rule(path: str) -> Element:
        return element("path", {"d": path, "stroke": "currentColor", "stroke-opacity": 0.15})

    grid = []
    for tick in ticks(*panel.x_range):
        x = _place(panel, np.array([[tick, 0]]))[0, 0]
        grid += [rule(f"M{_pixels(x)} {_TOP}V{_BOTTOM}"), text(_tick_text(tick), x, _BOTTOM + 19)]
    for tick in ticks(*panel.y_range):
        y = _place(panel, np.array([[0, tick]]))[0, 1]
        grid += [rule(f"M{_LEFT} {_pixels(y)}H{_RIGHT}"), text(_tick_text(tick), _LEFT - 8, y + 4, "end")]
    box = (_LEFT - _MARGIN, _TOP - _MARGIN, _RIGHT - _LEFT + 2 * _MARGIN, _BOTTOM - _TOP + 2 * _MARGIN)
    window = element(  # an inner svg clips what it holds, and needs no id that another figure might share
        "svg",
        {**dict(zip(("x", "y", "width", "height"), box, strict=True)), "viewBox": " ".join(map(str, box))},
        *(_shape(mark, _place(panel, np.reshape(mark.points, (-1, 2)))) for mark in panel.marks),
    )
    middle = (_LEFT + _RIGHT) / 2
    frame: dict[str, str | float] = {"class": "panel", "viewBox": f"0 0 {_WIDTH} {_HEIGHT}"}
    return element(
        "svg",
        frame | {"role": "img", "aria-label": panel.title, "fill": "currentColor", "font-size": 12},
        text(panel.title, middle, 15, **{"font-weight": "600"}),
        text(panel.x, middle, _HEIGHT - 6),
        text(panel.y, -(_TOP + _BOTTOM) / 2, 12, transform="rotate(-90)"),
        *grid,
        window,
    )


def _tick_text(tick: float) -> str:
    size, unit = next(
        (each for each in ((1e9, "G"), (1e6, "M"), (1e3, "k")) if abs(tick) >= 10 * each[0]), (1, "")
    )
    return brief(tick, 15) if abs(tick) >= 1e13 else brief(tick / size, 15) + unit


def _place(panel: Panel, points: Floats) -> Floats:
    """From data to the drawing's coordinates. Halved first, so that the widest scores do not overflow."""
    low, high = np.transpose([panel.x_range, panel.y_range]) / 2
    with np.errstate(over="ignore"):
        shares = (points / 2 - low) / np.where(high > low, high - low, 1)
        placed: Floats = shares * [_RIGHT - _LEFT, _TOP - _BOTTOM] + [_LEFT, _BOTTOM]
    return np.clip(placed, -_FAR, _FAR)


def _shape(mark: Mark, places: Floats) -> Element:
    colour = "currentColor" if mark.look.colour == INK else mark.look.colour
    corners = [f"{_pixels(x)} {_pixels(y)}" for x, y in places.tolist()]
    corners = [each for each, before in zip(corners, [None, *corners], strict=False) if each != before]
    if mark.kind == "dot":
        dots = "".join(f"M{each}{MARKERS[mark.look.marker]}" for each in corners)
        return element("path", {"d": dots, "fill": colour})
    if mark.kind == "band":
        return element("polygon", {"points": " ".join(corners), "fill": colour, "fill-opacity": 0.15})
    dashes = " ".join(_pixels(1.6 * each) for each in mark.look.dash) or "none"
    stroke: dict[str, str | float] = {"stroke": colour, "stroke-width": 1.6, "stroke-dasharray": dashes}
    return element("polyline", {"points": " ".join(corners), "fill": "none", **stroke})


def _pixels(value: float) -> str:
    # The nudge keeps round data off the halves, where the last bit would decide.
    return f"{math.floor(value * 10 + 0.5001) / 10:g}"
