"""A reader's ways around the site."""

import json
import re
import shutil

import pytest
from jinja2 import Environment, FileSystemLoader
from playwright.sync_api import expect

from bench.experiments.lab import Lab
from bench.presentation.catalogue import Catalogue
from bench.site.building.theme import theme_values
from tests.browser.survey import PHONE, add_measures


def test_a_conclusion_opens_its_evidence(page, site):
    page.goto(f"{site.url}en/accuracy-trap/")
    page.locator("a.evidence:visible").last.click()
    expect(page.locator("details.claim:target")).to_have_attribute("open", "")
    expect(page.locator("details.claim:target > summary")).to_be_in_viewport()
    expect(page.locator("details.claim[open]")).to_have_count(1)


def test_the_other_language_opens_at_the_same_section_and_in_the_same_colours(new_page, site):
    page = new_page(color_scheme="light")
    page.goto(f"{site.url}accuracy-trap/#terms")
    page.get_by_title("ダークモードに切り替える").click()
    page.get_by_role("link", name="English").click()
    expect(page).to_have_url(f"{site.url}en/accuracy-trap/#terms")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")


@pytest.mark.parametrize(("opened_at", "section"), [("", "rules"), ("#terms", "steps")])
def test_the_other_language_opens_at_the_section_that_was_scrolled_to(page, site, opened_at, section):
    page.goto(f"{site.url}threshold-tuning/{opened_at}")
    expect(page.locator(".explorer")).to_be_visible()
    page.locator(f"#{section}").evaluate("heading => { heading.scrollIntoView(); scrollBy(0, 200) }")
    page.get_by_role("link", name="English").click()
    expect(page).to_have_url(f"{site.url}en/threshold-tuning/#{section}")
    expect(page.locator(".explorer")).to_be_visible()
    expect(page.locator(f"#{section}")).to_be_in_viewport()


def test_a_link_reaches_a_table_inside_a_fold_again_and_again(page, site):
    page.goto(f"{site.url}en/threshold-tuning/")
    table = page.locator("details .data-table").first
    name = table.get_attribute("id")
    page.goto(f"{site.url}threshold-tuning/#{name}")
    expect(table).to_be_in_viewport()
    table.evaluate(
        "table => { table.closest('details').open = false; table.querySelector('.anchor').click() }"
    )
    expect(table).to_be_in_viewport()


def test_a_section_in_the_phone_menu_opens_even_when_the_address_names_it(new_page, site):
    page = new_page(viewport=PHONE)
    page.goto(f"{site.url}en/accuracy-trap/#dummy")
    page.evaluate("scrollTo(0, 0)")
    page.locator(".md-header [for=__drawer]").click()
    link = page.locator(".menu-sections a[href='#dummy']")
    link.click()
    expect(link).to_be_hidden()
    expect(page.locator("#dummy")).to_be_in_viewport()


def test_a_term_leads_to_its_place_in_a_sorted_glossary(page, site):
    page.goto(f"{site.url}en/check/")
    page.locator("a.term[href$='#threshold']").first.click()
    expect(page.locator("h2#threshold")).to_be_in_viewport()
    names = [re.sub(r"[ #-]", "", name.lower()) for name in page.locator("article h2").all_text_contents()]
    assert names == sorted(names)


@pytest.mark.parametrize("root", ["", "en/"])
def test_a_notebook_downloads_with_the_output_that_its_page_shows(page, site, root):
    page.goto(f"{site.url}{root}accuracy-trap/")
    page.locator("article a[href$='sample/']").first.click()
    with page.expect_download() as started:
        page.locator("a[download$='.ipynb']").click()
    assert started.value.suggested_filename == "accuracy-trap.ipynb"
    cells = json.loads(started.value.path().read_bytes())["cells"]
    outputs = ["".join(output["text"]) for cell in cells for output in cell.get("outputs", [])]
    assert outputs
    expect(page.locator(".jp-OutputArea pre > code")).to_have_text(outputs)


def test_the_phone_menu_works_from_the_keyboard(new_page, site):
    page = new_page(viewport=PHONE)
    page.goto(f"{site.url}en/accuracy-trap/")
    link = page.locator(".md-sidebar--primary a[href$='threshold-tuning/']")
    expect(link).to_be_hidden()
    page.locator(".md-header [for=__drawer]").press("Enter")
    expect(link).to_be_visible()
    link.press("Enter")
    expect(page).to_have_url(f"{site.url}en/threshold-tuning/")


def test_a_stray_letter_does_nothing(page, site):
    page.goto(f"{site.url}en/accuracy-trap/")
    page.keyboard.press("s")
    assert page.evaluate("document.activeElement === document.body")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_open_menu_and_search_results_are_accessible(new_page, site, scheme):
    page = new_page(viewport=PHONE, color_scheme=scheme)
    add_measures(page.context)
    page.goto(site.url)
    page.evaluate("measures.settle()")
    page.locator(".md-header [for=__drawer]").click()
    assert page.evaluate("measures.violations('menu')") == []
    page.goto(f"{site.url}?q=見逃し")
    page.evaluate("measures.settle()")
    expect(page.locator(".md-search-result__link").first).to_be_visible()
    assert page.evaluate("measures.violations('search')") == []


def test_a_wrong_address_leads_home_in_both_languages(page, site):
    assert page.goto(f"{site.url}en/no/such/page/").status == 404
    expect(page.get_by_role("heading")).to_have_text(["ページが見つかりません", "Page not found"])
    homes = [link.get_attribute("href") for link in page.get_by_role("link").all()]
    assert homes[1] == homes[0] + "en/"
    assert re.fullmatch("/.*", homes[0])


def test_without_an_address_the_404_page_finds_the_root_itself(page, serve_folder, tmp_path):
    theme = Environment(loader=FileSystemLoader(Lab.find().root / "templates/theme"))
    values = theme_values(Lab.find(), "ja", {language: Catalogue(language) for language in ("ja", "en")})
    config = {"theme": {"language": "ja"}, "extra": {"lab": values}}
    theme.get_template("404.html").stream(config=config).dump(str(tmp_path / "404.html"))
    (tmp_path / "en/search").mkdir(parents=True)
    (tmp_path / "en/search/search_index.json").touch()
    shutil.copy(tmp_path / "404.html", tmp_path / "en")
    root = serve_folder(tmp_path)
    page.goto(f"{root}en/no/such/page/")
    expect(page.get_by_role("link").first).to_have_attribute("href", root)
    expect(page.get_by_role("link").last).to_have_attribute("href", f"{root}en/")
