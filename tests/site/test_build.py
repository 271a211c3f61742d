"""The build around the renderer, on a few made-up pages."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from typer.testing import CliRunner

from bench.cli import app
from bench.errors import LabError
from bench.experiments.lab import Lab
from bench.site import render
from bench.site.building.build import build_site

CHECKOUT = Path(__file__).parents[2]


def page(title, body="", **front_matter):
    fields = {"title": title, "description": f"About {title}", **front_matter}
    return (
        "---\n" + "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items()) + f"---\n{body}"
    )


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def sitemap(site):
    return {
        url.findtext("{*}loc"): {link.get("hreflang"): link.get("href") for link in url.findall("{*}link")}
        for url in ElementTree.parse(site / "sitemap.xml").getroot()
    }


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def places(tmp_path):
    """As in a wheel: the configuration, theme and assets, with no package beside them."""
    root = tmp_path / "packaged"
    shutil.copytree(CHECKOUT / "templates/theme", root / "templates/theme")
    shutil.copytree(CHECKOUT / "docs/assets", root / "docs/assets")
    shutil.copy(CHECKOUT / "mkdocs.yml", root)
    (root / "docs/manual").mkdir()
    (root / "docs/manual/limits.md").write_text(page("Limits", order=1))
    return Lab(root, (), tmp_path / "cache")


@pytest.fixture
def renders(monkeypatch):
    """`renders(files, problems, notices)` stands in for the renderer; `{}` in a text is the language."""

    def set_output(files=None, problems=(), notices=()):
        def render_site(language, places):
            pages = {"index.md": page("Home", section="start"), **(files or {})}
            return render.RenderedSite(pages, [each.format(language) for each in problems], list(notices))

        monkeypatch.setattr(render, "render_site", render_site)

    monkeypatch.delenv("SITE_URL", raising=False)
    set_output()
    return set_output


def test_builds_both_languages_and_writes_nothing_into_the_root(places, renders, tmp_path):
    (places.root / "docs/data").mkdir()
    (places.root / "docs/data/unread.csv").write_text("a")
    renders(
        {"data/costs.csv": b"b", "costs.md": page('"A" <b> & B', "一行目\n二行目", nav="Costs")},
        notices=["NumPy differs"],
    )
    before = contents(places.root)

    notices = build_site(places, tmp_path / "site", site_url="https://example.org/repo")

    assert notices == ["NumPy differs"]
    assert contents(places.root) == before
    japanese, english = read(tmp_path / "site/costs/index.html"), read(tmp_path / "site/en/costs/index.html")
    assert (japanese.html["lang"], english.html["lang"]) == ("ja", "en")
    assert english.title.text == '"A" <b> & B | Imbalance Lab'
    assert english.select_one("meta[name=description]")["content"] == 'About "A" <b> & B'
    assert english.select_one("link[rel=canonical]")["href"] == "https://example.org/repo/en/costs/"
    assert "一行目二行目" in japanese.article.text
    assert (tmp_path / "site/en/manual/limits/index.html").exists()
    assert not (tmp_path / "site/manual").exists()
    assert [path.name for path in (tmp_path / "site/data").iterdir()] == ["costs.csv"]
    listed, root = sitemap(tmp_path / "site"), "https://example.org/repo/"
    assert len(listed) == 5
    assert (
        listed[f"{root}costs/"]
        == listed[f"{root}en/costs/"]
        == {"ja": f"{root}costs/", "en": f"{root}en/costs/"}
    )
    assert listed[f"{root}en/manual/limits/"] == {"en": f"{root}en/manual/limits/"}


def test_a_failure_names_every_problem_and_leaves_the_old_site(places, renders, tmp_path):
    build_site(places, tmp_path / "site")
    before = contents(tmp_path / "site")
    renders({"a.md": page("A", "[x](gone.md) [y](index.md#nowhere)")}, problems=["{}/a.md: false", "stale"])

    with pytest.raises(LabError) as failure:
        build_site(places, tmp_path / "site")

    # Each once, and without the dead links that follow from them.
    assert str(failure.value).splitlines()[1:] == ["- ja/a.md: false", "- stale", "- en/a.md: false"]
    assert contents(tmp_path / "site") == before


def test_every_kind_of_dead_link_fails_the_build_and_no_live_one(places, renders, tmp_path):
    dead = {
        "[x](gone.md)": "gone.md",
        "[x](index.md#nowhere)": "#nowhere",
        "[x](b)": "b",
        "[x](/b/)": "/b/",
        '<a href="b.md">x</a>': "b.md",
        '<a href="../b/#never">x</a>': "#never",
        '<img src="a.png" alt="">': "a.png",
        '<a href="../../../b/">x</a>': "../../../b/",
    }
    live = (
        '[x](b.md#皮) [x](<パ ン.md>) ![x](a.png) <a href="../b/?q#old">x</a> [x](#top) '
        '<mailto:a@example.org> [x](https://example.org/gone) `<a href="code">` <!-- <a href="comment"> -->'
    )
    others = {"b.md": page("B", '## 皮\n\n<a name="old"></a>'), "パ ン.md": page("C"), "a.png": b""}
    renders({"a.md": page("A", f"{' '.join(dead)} {live}"), **others})
    with pytest.raises(LabError) as failure:
        build_site(places, tmp_path / "site")
    assert set(re.findall("there is a link '(.*?)'", str(failure.value))) == set(dead.values())


def test_a_page_in_docs_is_not_hidden_by_a_template_in_silence(places, renders, tmp_path):
    (places.root / "docs/README.md").write_text("# Mine\n")
    with pytest.raises(LabError, match=r"docs/README\.md has the address of .* Move it to templates/ja/"):
        build_site(places, tmp_path / "site")


def test_a_first_line_with_a_colon_is_kept_under_any_palette(places, renders, tmp_path):
    settings = places.root / "mkdocs.yml"
    settings.rename(places.root / "ours.yml")
    settings.write_text("INHERIT: ours.yml\ntheme: {palette: {primary: red}}\n")
    renders({"a.md": "Note: this is text.\n"})
    build_site(places, tmp_path / "site")
    built = read(tmp_path / "site/a/index.html")
    assert (built.article.p.text, built.body["data-md-color-primary"]) == ("Note: this is text.", "red")


def test_plain_mkdocs_neither_empties_a_folder_of_yours_nor_passes_a_faulty_site(blog):
    def refusal():
        done = subprocess.run([sys.executable, "-m", "mkdocs", "build"], cwd=blog.root, capture_output=True)
        assert done.returncode
        return done.stderr.decode()

    (blog.root / "site").mkdir()
    (blog.root / "site/CNAME").write_text("example.org")
    assert re.search("MkDocs would delete .*CNAME", refusal())
    assert contents(blog.root / "site") == {blog.root / "site/CNAME": b"example.org"}

    (blog.root / "site/CNAME").unlink()
    (blog.templates / "en/a.md").write_text("# A\n\nRecall is 0.731.\n")
    assert "the number 0.731 is typed" in refusal()


@pytest.mark.parametrize("command", [["build"], ["export", "out"]])
def test_a_mistyped_folder_of_records_is_not_passed_over(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # outside a lab, the packaged records would stand in
    assert "dta holds no records" in str(CliRunner().invoke(app, [*command, "--data", "dta"]).exception)
    assert list(tmp_path.iterdir()) == []


def test_a_renderer_that_refuses_leaves_no_folder(places, monkeypatch, tmp_path):
    def refuse(language, places):
        raise LabError("costs.csv is damaged. Run it again.")

    monkeypatch.setattr(render, "render_site", refuse)
    with pytest.raises(LabError, match=r"costs\.csv is damaged"):
        build_site(places, tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_a_rebuild_drops_old_pages_and_keeps_hidden_entries(places, renders, tmp_path):
    renders({"old.md": page("Old")})
    (tmp_path / "site/.git").mkdir(parents=True)
    build_site(places, tmp_path / "site")
    renders()

    build_site(places, tmp_path / "site")

    assert not (tmp_path / "site/old").exists()
    assert sitemap(tmp_path / "site") == {}  # for want of an address
    assert {path.name for path in (tmp_path / "site").glob(".*")} == {".git", ".imbalance-lab"}


def test_refuses_a_folder_of_someone_elses(places, renders, tmp_path):
    (tmp_path / "thesis").mkdir()
    (tmp_path / "thesis/index.html").write_text("mine")
    with pytest.raises(LabError, match=r"no earlier build wrote.*--site-dir"):
        build_site(places, tmp_path / "thesis")
    assert contents(tmp_path / "thesis") == {tmp_path / "thesis/index.html": b"mine"}


@pytest.mark.parametrize("site_dir", ["notes.txt", "notes.txt/site"])
def test_refuses_a_file(places, renders, tmp_path, site_dir):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(LabError, match=r"Cannot build the site in.*--site-dir"):
        build_site(places, tmp_path / site_dir)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_refuses_an_address_that_is_not_one(places, renders, tmp_path):
    with pytest.raises(LabError, match="site_url"):
        build_site(places, tmp_path / "site", site_url="example.org")


def test_the_slow_notebook_converter_is_loaded_only_on_demand():
    code = "import sys, bench.site.building.build; sys.exit('nbconvert' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=CHECKOUT).returncode == 0
