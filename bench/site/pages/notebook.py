"""A sample as a notebook, holding the outputs that `run` recorded, and the page that shows it."""

import re
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from bench.cache import Cache
from bench.experiments.samples import Sample
from bench.files import digest
from bench.presentation.catalogue import Catalogue
from bench.presentation.names import as_typed
from bench.site.pages.front_matter import with_front_matter

_IMPORTS_BENCH = re.compile(r"^\s*(?:from|import) bench\b", re.MULTILINE)
_DOWNLOADS = {".ipynb": "Download the notebook", ".py": "Download the script"}
_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
# The page has its own title, and Material has its own copy button.
_DROPPED = (
    "h1, script, style, .anchor-link, .jp-Collapser, .jp-InputPrompt, .jp-OutputPrompt, "
    ".zeroclipboard-container, .clipboard-copy-txt, .celltoolbar"
)


def notebook(sample: Sample, outputs: Sequence[str], say: Catalogue, install_line: str = "") -> str:
    cells = []
    if install_line:
        needs = say("This needs Imbalance Lab:")
        cells.append(new_markdown_cell(f"{needs}\n\n```\n{install_line}\n```", id="install"))
    for number, (cell, output) in enumerate(zip(sample.cells, outputs, strict=True), start=1):
        printed = [new_output("stream", text=output)] if output else []
        cells += [
            new_markdown_cell(f"## {cell.title.to(say.language)}", id=f"title-{number}"),
            new_code_cell(cell.code, id=f"code-{number}", execution_count=number, outputs=printed),
        ]
    return f"{nbformat.writes(new_notebook(cells=cells, metadata=_METADATA))}\n"


def needs_bench(sample: Sample) -> bool:
    return any(_IMPORTS_BENCH.search(cell.code) for cell in sample.cells)


def notebook_page(study: str, ipynb: str, article: Mapping[str, Any], say: Catalogue, cache: Path) -> str:
    """The Markdown that shows a `notebook`, named after its article's front matter."""
    article_title = str(article.get("title", study))
    stated: dict[str, Any] = {
        "title": say("Notebook: %s") % str(article.get("nav", article_title)),
        "description": say("The sample from “%s”, with its real output, to read or download.")
        % article_title,
        "search": {"boost": 0.3},  # below the article, whose words it repeats
    }
    introduction = say("The sample from “%s”, with its real output.")
    buttons = " ".join(
        f'[{say(label)}]({study}{suffix}){{ .md-button download="{study}{suffix}" }}'
        for suffix, label in _DOWNLOADS.items()
    )
    link = f"[{as_typed(article_title)}](../{study}.md)"
    parts = (f"# {as_typed(stated['title'])}", introduction % link, buttons, cells_html(ipynb, cache))
    return with_front_matter(stated, "\n\n".join(parts) + "\n")


def cells_html(ipynb: str, cache: Path) -> str:
    """The cells with their stored outputs. Nothing is executed."""
    converter = " ".join(version(name) for name in ("mkdocs-jupyter", "nbconvert", "pygments"))
    key = digest(ipynb, Path(__file__).read_bytes(), converter)
    return str(Cache(cache / "notebooks").remember(key, lambda: _tidy(_convert(ipynb))))


def _convert(ipynb: str) -> str:
    from mkdocs_jupyter.convert import nb2html  # slow to import, and a warm build needs none of it

    with TemporaryDirectory() as folder:
        path = Path(folder, "sample.ipynb")
        path.write_text(ipynb, encoding="utf-8")
        return str(nb2html(str(path), execute=False))


def _tidy(html: str) -> str:
    """Without the scripts and the 590 KB of styles that mkdocs-jupyter inlines."""
    soup = BeautifulSoup(html, "html.parser")
    (page,) = soup.select(".jupyter-wrapper")
    for element in page.select(_DROPPED):
        element.extract()
    for element in page.select("[id], [tabindex]"):
        del element["id"], element["tabindex"]
    # By position: a Japanese heading has no slug, and so both languages get the same anchors.
    for number, element in enumerate(page.select("h2, h3, h4"), start=1):
        element["id"] = f"step-{number}"
    for element in page.select(".highlight-ipynb"):
        element["class"] = "highlight"
    for block in page.select("pre:not(:has(code))"):
        code = soup.new_tag("code")
        code.extend(list(block.contents))
        block.append(code)
    return str(page)
