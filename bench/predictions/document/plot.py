"""`--plot`: a figure in an image file of its own."""

import io
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.figure
import matplotlib_fontja  # noqa: F401 - registers the Japanese font
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from bench.files import write_whole
from bench.messages import RefusalError
from bench.predictions.document.figure import Figure, Mark, Panel

_WIDEST_AXIS = 1e300  # matplotlib's own arithmetic overflows past this
_MARGIN = 0.02


def save_figure(figure: Figure, path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise RefusalError("bad_plot", file=[str(path)])
    image = io.BytesIO()
    fonts = ["DejaVu Sans", "IPAexGothic"]
    with mpl.rc_context({"font.family": fonts, "text.parse_math": False}), np.errstate(all="ignore"):
        _drawn(figure).savefig(image, format=path.suffix[1:].lower(), dpi=150)
    try:
        path.parent.stat()  # a mistyped folder is not made
        write_whole(path, image.getvalue())
    except OSError:
        raise RefusalError("bad_plot", file=[str(path)]) from None


def _drawn(figure: Figure) -> matplotlib.figure.Figure:
    panels = len(figure.panels)
    canvas = matplotlib.figure.Figure(figsize=(4 * panels, 4.4), layout="constrained")
    artists: dict[Mark, Artist] = {}
    for axes, panel in zip(canvas.subplots(1, panels, squeeze=False)[0], figure.panels, strict=True):
        artists |= {mark: _draw(axes, mark) for mark in panel.marks}
        _frame(axes, panel)
    # A tuple of artists is drawn as one key, which the stubs of matplotlib do not know.
    keys: list[Any] = [tuple(artists[mark] for mark in marks) for marks in figure.legend.values()]
    canvas.legend(
        keys, figure.legend, loc="outside lower center", ncols=2 * panels, frameon=False, fontsize=9
    )
    return canvas


def _draw(axes: Axes, mark: Mark) -> Artist:
    x, y = np.clip(np.reshape(mark.points, (-1, 2)), -_WIDEST_AXIS, _WIDEST_AXIS).T
    look = mark.look
    if mark.kind == "band":
        return axes.fill(x, y, color=look.colour, alpha=0.15, lw=0)[0]
    if mark.kind == "dot":
        return axes.plot(x, y, look.marker, color=look.colour)[0]
    return axes.plot(x, y, color=look.colour, linestyle=(0, look.dash), lw=1.3)[0]


def _frame(axes: Axes, panel: Panel) -> None:
    axes.set(title=panel.title, xlabel=panel.x, ylabel=panel.y)
    axes.spines[["top", "right"]].set_visible(False)
    for limit, span in ((axes.set_xlim, panel.x_range), (axes.set_ylim, panel.y_range)):
        low, high = np.clip(span, -_WIDEST_AXIS, _WIDEST_AXIS)
        if margin := _MARGIN * (high - low):
            limit(low - margin, high + margin)
