"""A notebook as a page: mkdocs-jupyter's HTML, without the scripts and 590 KB of styles it inlines."""

from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bench.cache import Cache
from bench.files import digest
from bench.presentation.catalogue import Catalogue
from bench.site.pages.front_matter import with_front_matter

_DOWNLOADS = {".ipynb": "Download the notebook", ".py": "Download the script"}

# The page has its own title, and Material has its own copy button.
_DROPPED = (
    "h1, script, style, .anchor-link, .jp-Collapser, .jp-InputPrompt, .jp-OutputPrompt, "
    ".zeroclipboard-container, .clipboard-copy-txt, .celltoolbar"
)


def page(path: Path, notebook: bytes, article: Mapping[str, Any], say: Catalogue, cache: Path) -> str:
    """The Markdown that shows the notebook at `path`, named after its article's front matter."""
    study = path.parent.name
    article_title = article.get("title", study)  # a page that failed to render has none
    title = say("Notebook: %s") % article.get("nav", article_title)
    stated = {
        "title": title,
        "description": say("The sample from “%s”, with its real output, to read or download.")
        % article_title,
        "search": {"boost": 0.3},  # below the article, whose words it repeats
    }
    introduction = say("The sample from “%s”, with its real output.") % f"[{article_title}](../{study}.md)"
    buttons = " ".join(
        f'[{say(label)}]({study}{suffix}){{ .md-button download="{study}{suffix}" }}'
        for suffix, label in _DOWNLOADS.items()
    )
    body = f"\n# {title}\n\n{introduction}\n\n{buttons}\n\n{cells(notebook, cache)}\n"
    return with_front_matter(stated, body)


def cells(notebook: bytes, cache: Path) -> str:
    """The cells with their stored outputs. Nothing is executed."""
    converter = " ".join(version(name) for name in ("mkdocs-jupyter", "nbconvert", "pygments"))
    key = digest(notebook, Path(__file__).read_bytes(), converter)
    return str(Cache(cache / "notebooks").remember(key, lambda: _tidy(_convert(notebook))))


def _convert(notebook: bytes) -> str:
    from mkdocs_jupyter.convert import nb2html  # slow to import, and a warm build needs none of it

    with TemporaryDirectory() as folder:
        path = Path(folder, "sample.ipynb")
        path.write_bytes(notebook)
        return str(nb2html(str(path), execute=False))


def _tidy(html: str) -> str:
    from bs4 import BeautifulSoup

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
