"""The HTML around a table, a figure or a folded part."""

from html import escape

from markdown import markdown

from bench.presentation.catalogue import Catalogue
from bench.presentation.svg import Drawing
from bench.site.pages.maths import Maths


def table_block(name: str, table: str, caption: str, download: str, say: Catalogue) -> str:
    link = anchor_link(f"table-{name}", say("Link to this table"))
    return (
        f'\n<div class="data-table" id="table-{name}"><p class="caption">'
        f'<span id="caption-{name}">{caption}</span> {download} {link}</p>'
        f'<div class="scroll" tabindex="0" role="region" aria-labelledby="caption-{name}">'
        f"{table}</div></div>\n"
    )


def figure_block(name: str, drawing: Drawing, alt: str, caption: str, say: Catalogue) -> str:
    link = anchor_link(f"figure-{name}", say("Link to this figure"))
    return (
        f'\n<figure class="chart" id="figure-{name}">'
        f'<div class="panels" role="img" aria-label="{escape(alt)}" data-search-exclude="true">'
        f"{drawing.panels}</div>{drawing.legend}"
        f"<figcaption>{caption} {link}</figcaption></figure>\n"
    )


def fold_block(title: str, anchor: str | None, content: str) -> str:
    summary = f'<h3 id="{escape(anchor)}">{title}</h3>' if anchor else title
    return f'\n<details class="fold" markdown="1"><summary>{summary}</summary>\n\n{content}\n\n</details>\n\n'


def inline(caption: str) -> str:
    """A caption is one paragraph, with emphasis, code and maths but no links: MkDocs would not see them."""
    if "](" in caption:
        raise ValueError("a caption cannot hold a link or a claim: put it in the text")
    return markdown(caption.strip(), extensions=[Maths()]).removeprefix("<p>").removesuffix("</p>")


def anchor_link(anchor: str, label: str) -> str:
    label = escape(label)
    return f'<a class="anchor" href="#{anchor}" title="{label}" aria-label="{label}">#</a>'
