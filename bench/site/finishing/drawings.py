"""Most of an article's bytes are inline SVG, which Markdown and the search would each parse for nothing."""

from collections.abc import Sequence


def set_aside(markdown: str, drawings: Sequence[str]) -> str:
    """Leave a stand-in for each of the drawings that the renderer says the page holds."""
    for number, drawing in enumerate(drawings):
        markdown = markdown.replace(drawing, _stand_in(number))
    return markdown


def put_back(html: str, drawings: Sequence[str]) -> str:
    for number, drawing in enumerate(drawings):
        html = html.replace(_stand_in(number), drawing)
    return html


def _stand_in(number: int) -> str:
    return f"<svg-{number}></svg-{number}>"
