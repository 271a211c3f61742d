"""A page's inline SVG as a PNG image, in fonts that are installed with this package."""

from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path
from unicodedata import east_asian_width
from xml.etree.ElementTree import ParseError, fromstring

import matplotlib_fontja
from matplotlib import font_manager, get_data_path
from resvg_py import svg_to_bytes

from bench.errors import LabError

_ZOOM = 2
_PANELS_IN_A_ROW = 2
_GAP, _KEY_WIDTH, _LINE_HEIGHT, _FONT_SIZE = 16, 34, 20, 12
_INK = "#1d2329"


def figure_png(panels: Sequence[str], legend: Sequence[tuple[str, str]]) -> bytes:
    """The panels side by side over the legend, whose entries are a key's SVG and its label."""
    parts, width, top = [], 0.0, float(_GAP)
    for start in range(0, len(panels), _PANELS_IN_A_ROW):
        left, bottom = float(_GAP), top
        for panel in panels[start : start + _PANELS_IN_A_ROW]:
            size = fromstring(panel).attrib
            parts.append(f'<g transform="translate({left} {top})">{panel}</g>')
            left, bottom = left + float(size["width"]) + _GAP, max(bottom, top + float(size["height"]))
        width, top = max(width, left), bottom + _GAP / 2
    left = _GAP
    for key, label in legend:
        length = _KEY_WIDTH + _text_width(label) + _GAP
        if left > _GAP and left + length > width:
            left, top = _GAP, top + _LINE_HEIGHT
        text = f'<text x="{_KEY_WIDTH}" y="11" font-size="{_FONT_SIZE}" fill="{_INK}">{escape(label)}</text>'
        parts.append(f'<g transform="translate({left} {top})">{key}{text}</g>')
        left += length
        width = max(width, left)
    height = top + _GAP / 2 + (_LINE_HEIGHT if legend else 0)
    frame = f'xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" color="{_INK}"'
    return png(f"<svg {frame}><style>svg {{ overflow: visible }}</style>{''.join(parts)}</svg>")


def png(svg: str) -> bytes:
    """On white, so that it can be read on a dark page too."""
    try:
        text = "".join(each for part in fromstring(svg).findall(".//{*}text") for each in part.itertext())
    except ParseError as error:
        raise LabError(f"An SVG image cannot be drawn, since it is not XML: {error}.") from error
    fonts = dict.fromkeys([_usual_fonts()[0], *map(_font_with, sorted(set(text) - set(" \t\n")))])
    return svg_to_bytes(
        svg_string=svg,
        background="#fff",
        zoom=_ZOOM,
        dpi=96,
        skip_system_fonts=True,
        font_files=list(fonts),
        font_family="DejaVu Sans",
        sans_serif_family="DejaVu Sans",
        serif_family="DejaVu Sans",
    )


def _text_width(text: str) -> float:
    """On the wide side."""
    return _FONT_SIZE * sum(1 if east_asian_width(character) in "WF" else 0.62 for character in text)


def _usual_fonts() -> list[str]:
    return [
        str(Path(get_data_path(), "fonts/ttf/DejaVuSans.ttf")),
        str(matplotlib_fontja.get_font_ttf_path()),
    ]


@cache
def _font_with(character: str) -> str:
    """Beyond Latin, Greek, Cyrillic and Japanese, one of the machine's own."""
    installed = sorted({font.fname for font in font_manager.fontManager.ttflist if font.weight == 400})
    for font in (*_usual_fonts(), *(each for each in installed if "LastResort" not in each)):
        if font_manager.get_font(font).get_char_index(ord(character)):
            return font
    raise LabError(f"No font here has {character!r}, which a figure shows. Install one, such as Noto Sans.")
