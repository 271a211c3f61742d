"""What `export` writes is read back with a CommonMark parser, as its hosts would read it."""

import io
import re
from copy import copy
from pathlib import PurePosixPath
from posixpath import normpath

import numpy as np
import pytest
import yaml
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from PIL import Image
from typer.testing import CliRunner

from bench.cli import app
from bench.errors import LabError
from bench.experiments.lab import Lab
from bench.site.building.build import draft_site
from bench.site.export import folder
from bench.site.export.hosts import HOSTS
from bench.site.export.images import png
from bench.site.export.plain import PlainMarkdown

COMMONMARK = MarkdownIt("commonmark").enable("table")


def parsed(content):
    _, stated, body = content.decode().split("---\n", 2)
    return yaml.safe_load(stated), BeautifulSoup(COMMONMARK.render(body), "html.parser")


@pytest.fixture(scope="module")
def site(written_blog, tmp_path_factory):
    return draft_site(Lab.find(start=written_blog), tmp_path_factory.mktemp("draft"), "Refused")


def exported(site, language, host, url=None, site_url=None):
    edition = copy(next(each for each in site.editions if each.language == language))
    edition.site_url = site_url
    return folder.exported_files(site, edition, HOSTS[host]("Notes", url))


def test_an_article_is_plain_markdown_with_all_that_it_refers_to(site):
    files = exported(site, "en", "github")
    text = files["en/sorting/index.md"].decode()
    stated, page = parsed(files["en/sorting/index.md"])
    assert (stated["title"], str(stated["date"]), page.h1.text) == (
        "Sorting | fast",
        "2026-03-01",
        "Sorting | fast",
    )
    assert not re.search(r"<\w|\{ ?[.#]|!!!", text.split("---\n", 2)[2])
    assert "in $O(n \\log n)$ steps, and a cache helps. [^claim-1] See" in text
    assert "[^claim-1]: A cache saves steps. — steps saved: 20 (> 0)" in text
    assert "[^1]: A note." in text
    assert "\\frac{a}{b}\n" in text
    assert [len(row.select("th, td")) for row in page.select("tr")] == [3, 3, 3]
    assert page.blockquote.text.split() == ["Mind", "It", "is", "stable."]
    addresses = [each.get("href") or each["src"] for each in page.select("a, img")]
    assert "../bread/index.md#the-crust" in addresses
    assert {normpath(f"en/sorting/{each.partition('#')[0]}") for each in addresses} <= files.keys()
    assert Image.open(io.BytesIO(files[f"en/sorting/{page.img['src']}"])).format == "PNG"
    assert "\\$4 and a cake \\$30" in files["en/bread/index.md"].decode()


def test_zenn_gets_its_slug_front_matter_and_absolute_images(site):
    files = exported(site, "ja", "zenn")
    article, image = files  # the untranslated one stays behind
    stated, page = parsed(files[article])
    assert re.fullmatch(r"articles/[a-z0-9_-]{12,50}\.md", article)
    assert stated == {
        "title": "パン",
        "emoji": "📊",
        "type": "tech",
        "topics": ["Python"],
        "published": False,
    }
    assert (page.h1, page.img["src"], PurePosixPath(image).suffix) == (None, f"/{image}", ".png")
    assert (page.strong.text, page.p.text) == ("「安い」", "パンは 「安い」 です。毎日焼きます。")


def test_qiita_gets_images_by_address_or_asks_for_it(site):
    with pytest.raises(LabError, match="--url"):
        exported(site, "en", "qiita")
    files = exported(site, "en", "qiita", "https://example.org/raw/")
    stated, page = parsed(files["public/sorting-en.md"])
    assert (stated["tags"], stated["private"], stated["id"]) == (["C++", "datastructures"], True, None)
    assert page.img["src"].removeprefix("https://example.org/raw/") in files
    assert page.select("a") == []


def test_what_stays_behind_is_linked_on_the_site(site):
    files = exported(site, "en", "zenn", site_url="https://example.org/notes/")
    _, page = parsed(next(content for path, content in files.items() if path.startswith("articles/sorting")))
    assert {"https://example.org/notes/bread/#crust", "https://example.org/notes/data/sorting.csv"} <= {
        each["href"] for each in page.select("a")
    }


@pytest.mark.parametrize(
    "text",
    [
        "a * b * c",
        "_x_ snake_case",
        "1. first",
        "- 3",
        "# 1",
        "[a](b) <b> &amp; `c` \\",
        "a | b",
        "[^1]",
        "> 5",
    ],
)
def test_text_stays_text(text):
    html = BeautifulSoup("<p></p><table><tr><th></th></tr></table>", "html.parser")
    html.p.string = html.th.string = text
    again = BeautifulSoup(COMMONMARK.render(PlainMarkdown(str).convert_soup(html)), "html.parser")
    assert [each.string for each in again.select("p, th")] == [text, text]


OWN_HTML = """---
date: 2026-01-31
scripts: [a.js]
---
# パン

It takes 10<sup>3</sup> steps, or x<sub>max</sub>.

<table><caption>Loaves</caption><tr><th>Flour</th><th>Oven</th><th>Crust</th></tr>
<tr><td rowspan="2">rye</td><td>hot</td><td>hard</td></tr>
<tr><td>warm</td><td><img src="../oven.svg" alt="[soft]"></td></tr></table>

<svg viewBox="0 0 9 9" aria-label="A dot"><circle r="9"/></svg>

![A square](drawing-1.png)

<iframe src="https://example.org/talk" title="The talk"></iframe>

```python title="bake.py" linenums="1"
bake("```")
```

{% call table("own", rows=[{"a": "b"}]) %}Mine.{% endcall %}
"""


def test_an_authors_own_html_and_code_lose_nothing(blog):
    (blog.root / "lab.toml").write_text('format = 1\nlanguages = ["en"]\n')
    (blog.templates / "en/パン.md").write_text(OWN_HTML, encoding="utf-8")
    Image.new("L", (3, 3)).save(blog.root / "docs/drawing-1.png")  # the name that the dot gets
    folder.export_lab(Lab.find(start=blog.root), blog.root / "out")
    written = blog.root / "out/en/パン"
    _, page = parsed((written / "index.md").read_bytes())
    assert [each.text for each in page.select("p")[:2]] == ["It takes 10³ steps, or x_(max).", "Loaves"]
    assert [each.text for each in page.table.select("td")] == ["rye", "hot", "hard", "rye", "warm", ""]
    assert [each["alt"] for each in page.select("img")] == ["[soft]", "A dot", "A square"]
    assert len({each["src"] for each in page.select("img")}) == 3
    assert all(
        np.array(Image.open(written / each["src"]).convert("L")).min() == 0 for each in page.select("img")
    )
    assert [each["href"] for each in page.select("a")] == ["https://example.org/talk", "tables/own.csv"]
    assert (page.pre.find_previous("p").text, page.code["class"]) == ("bake.py", ["language-python"])
    assert page.code.text == 'bake("```")\n'


def test_japanese_is_drawn_as_glyphs_and_not_as_boxes():
    def ink(text):
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30"><text y="20">{text}</text></svg>'
        )
        return int((np.array(Image.open(io.BytesIO(png(svg))).convert("L")) < 128).sum())

    assert 0 < ink("一") < ink("三") < ink("鬱")
    with pytest.raises(LabError, match="No font here has"):
        ink("\U0010fffd")


def test_the_command_runs_the_guards_and_never_replaces_the_users_work(blog, monkeypatch):
    monkeypatch.chdir(blog.root)
    (blog.root / "lab.toml").write_text('format = 1\nlanguages = ["de"]\n')
    out, template = blog.root / "out", blog.templates / "de/bread.md"
    (blog.templates / "en/sorting.md").rename(blog.templates / "de/sorting.md")

    def export():
        return str(CliRunner().invoke(app, ["export", "out"]).exception)

    source = template.read_text()
    template.write_text(f"{source}\n[Weg](gone.md)\n")
    assert "gone.md" in export()
    assert not out.exists()

    template.write_text(source)
    assert export() == "None"
    (out / "de/notes.md").write_text("mine")
    template.write_text(source.replace("billig", "teuer"))
    assert export() == "None"
    assert "teuer" in (out / "de/bread/index.md").read_text()

    (out / "de/sorting/index.md").write_text("edited")
    template.write_text(source)
    assert re.search(r"(?s)Nothing was exported.*de/sorting/index\.md", export())
    assert [(out / "de" / name).read_text() for name in ("sorting/index.md", "notes.md")] == [
        "edited",
        "mine",
    ]
    assert "teuer" in (out / "de/bread/index.md").read_text()
