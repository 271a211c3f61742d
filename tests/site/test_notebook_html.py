import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown import markdown
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from bench.presentation.catalogue import Catalogue
from bench.site.pages import notebook
from bench.site.pages.front_matter import split_page

CODE = "raise SystemExit('<b>not run</b>')"
NOTEBOOK = nbformat.writes(
    new_notebook(
        cells=[
            new_markdown_cell("# 題\n\n## 準備\n\n## 評価"),
            new_code_cell(CODE, outputs=[new_output("stream", text="<i>F1</i> 0.8\n")]),
        ]
    )
)


def test_cells_show_stored_output_as_text_and_bring_no_scripts_or_styles(tmp_path):
    html = notebook.cells_html(NOTEBOOK, tmp_path)
    page = BeautifulSoup(html, "html.parser")
    assert [block.text.strip() for block in page.select("pre > code")] == [CODE, "<i>F1</i> 0.8"]
    assert [(heading["id"], heading.text) for heading in page.select("h2")] == [
        ("step-1", "準備"),
        ("step-2", "評価"),
    ]
    assert page.select("script, style, h1") == []
    assert len(html) < 5000


def test_the_cache_spares_the_conversion_unless_it_is_cut_short(tmp_path, monkeypatch):
    html = notebook.cells_html(NOTEBOOK, tmp_path)
    (entry,) = (tmp_path / "notebooks").iterdir()
    entry.write_bytes(entry.read_bytes()[:-20])
    assert notebook.cells_html(NOTEBOOK, tmp_path) == html
    assert "F1&lt;/i&gt; 0.9" in notebook.cells_html(NOTEBOOK.replace(" 0.8", " 0.9"), tmp_path)

    monkeypatch.setattr(notebook, "_convert", lambda ipynb: pytest.fail("converted again"))
    assert notebook.cells_html(NOTEBOOK, tmp_path) == html


def test_the_articles_title_stays_text_on_the_notebooks_page(tmp_path):
    title = "A* or B* for <b> [x]"
    _, heading, body = split_page(
        notebook.notebook_page("a", NOTEBOOK, {"title": title}, Catalogue("en"), tmp_path)
    )
    page = BeautifulSoup(markdown(heading + body), "html.parser")
    assert (page.h1.string, page.a.string) == (f"Notebook: {title}", title)
