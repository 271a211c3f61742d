"""Our whole site, built by the pinned Zensical, against the one that MkDocs built."""

import json
import re
import tomllib
from importlib.metadata import version
from urllib.parse import unquote, urljoin

import pytest
from playwright.sync_api import expect

from bench.errors import LabError
from bench.experiments.lab import Lab
from bench.site.building import zensical
from bench.site.building.build import build_site
from tests.checkout import ROOT


@pytest.fixture(scope="module")
def built(site, tmp_path_factory):
    """Asks for `site`, whose build leaves the figures in the cache."""
    folder = tmp_path_factory.mktemp("zensical")
    build_site(Lab.find(), folder, site_url="https://example.org/elsewhere/", generator="zensical")
    return folder


def test_the_version_is_the_pinned_one():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert extras["zensical"] == [f"zensical=={zensical.VERSION}"] == [f"zensical=={version('zensical')}"]


def test_it_has_the_same_files_and_the_same_text(built, site):
    def ours(folder):
        names = (path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
        themes = ("assets/javascripts/", "assets/stylesheets/", "assets/images/")
        return {name for name in names if not name.removeprefix("en/").startswith(themes)}

    def sections(index):
        return {each["location"]: each for each in json.loads(index.read_bytes())["docs"]}

    assert ours(built) == ours(site.folder)
    for index in ("search/search_index.json", "en/search/search_index.json"):  # the text of every page
        assert sections(built / index) == sections(site.folder / index)


def test_each_link_of_each_article_leads_to_the_same_place(built, site):
    def targets(folder, page):
        article = re.search("<article.*</article>", (folder / page).read_text("utf-8"), re.DOTALL)[0]
        addresses = re.findall(r'<[^<>]*\s(?:href|src)="([^"#][^"]*)"', article)
        return [unquote(urljoin(f"http://host/repo/{page}", address)) for address in addresses]

    for path in site.folder.rglob("index.html"):
        page = path.relative_to(site.folder).as_posix()
        assert targets(built, page) == targets(site.folder, page), page


def test_search_glossary_links_and_notebooks_work(built, serve_folder, page):
    root = serve_folder(built)
    page.goto(f"{root}accuracy-trap/sample/")
    expect(page.locator(".jp-OutputArea").first).to_contain_text("test rows")
    page.get_by_role("button", name="検索").click()
    page.keyboard.insert_text("閾値")
    page.locator(".search-dialog a[href$='/threshold-tuning/']").click()
    page.locator("article a.term").first.click()
    expect(page.locator("h2:target")).to_be_visible()
    assert page.url.startswith(f"{root}glossary/#")


def test_a_dead_link_fails_the_build(blog):
    (blog.templates / "en/a.md").write_text("# A\n\n[Gone](bread.md#nowhere)\n")
    with pytest.raises(LabError, match=r"templates/en/a\.md, line 3: there is a link '#nowhere'"):
        build_site(blog, blog.root / "site", generator="zensical")
