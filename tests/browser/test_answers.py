"""A link that promises an answer leads to one."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("language", ["", "en/"])
@pytest.mark.parametrize(
    ("start", "link", "answer"),
    [
        ("costs/", "multi-class/#costs", "@ costs"),
        ("drift/", "costs/#shift-f1", 'objective="f1", prevalence='),
        ("symptoms/", "costs/#shift-f1", 'objective="f1", prevalence='),
    ],
)
def test_the_section_that_is_linked_has_the_method(page, site, language, start, link, answer):
    page.goto(site.url + language + start)
    page.locator(f"article a[href$='{link}']").first.click()
    expect(page.locator(":target ~ .highlight").first).to_contain_text(answer)


@pytest.mark.parametrize("language", ["", "en/"])
def test_every_symptom_leads_to_an_article_and_a_command(page, site, language):
    page.goto(f"{site.url}{language}symptoms/")
    _, *symptoms, _ = page.locator("article").inner_html().split("<h2")
    assert len(symptoms) > 10
    for symptom in symptoms:
        assert '<a href="../' in symptom
        assert "<code>imbalance-lab " in symptom
