import re
from pathlib import Path

import pytest
import yaml
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from bench.presentation.glossary import GLOSSARY
from tests.browser.survey import PHONE, page_paths

ROOTS = {"ja": "", "en": "en/"}
QUERIES = yaml.safe_load(Path(__file__).with_name("search-queries.yml").read_bytes())
SYMPTOMS = {
    "en": [
        "model predicts all zeros",
        "classifier never predicts the positive class",
        "precision dropped in production",
        "too many false positives",
        "everything is predicted as positive",
        "high AUC but low F1",
        "great in cross-validation, bad on test",
        "predicted probabilities too high",
        "threshold changes every run",
        "recall is zero",
        "UndefinedMetricWarning",
    ],
    "ja": [
        "全部陰性になる",
        "予測がすべて0になる",
        "本番で適合率が下がった",
        "誤検知が多すぎる",
        "全部陽性になる",
        "AUCは高いのにF1が低い",
        "確率が高すぎる",
        "しきい値が毎回変わる",
        "再現率が0になる",
    ],
}

# Thousands of queries are too many to type, so these go to the page's worker as its search box sends them.
SEARCH_ALL = """async (queries) => {
    const worker = new Worker(JSON.parse(__config.text).search);
    const ask = (type, data) => new Promise((answer) => {
        worker.onmessage = (event) => answer(event.data.data);
        worker.postMessage({ type, data });
    });
    await ask(0, await (await fetch("search/search_index.json")).json());
    const found = {};
    for (const query of queries) {
        found[query] = (await ask(2, query)).items.map((hits) => hits[0].location.split("#")[0]);
    }
    return found;
}"""
WORDS = """([texts, language]) => texts.map((text) =>
    [...new Intl.Segmenter(language, { granularity: "word" }).segment(text)]
        .filter((part) => part.isWordLike && part.segment !== "の").map((part) => part.segment))"""


def headings(site, language):
    """Each heading of that language's pages, with its page."""
    for path in page_paths(site.folder):
        if path.startswith("en/") == (language == "en") and not path.endswith("404.html"):
            html = (site.folder / path / "index.html").read_text(encoding="utf-8")
            # Those of the check page's result show only with one.
            for heading in re.findall(r'<h[1-4](?! id="check-).*?</h[1-4]>', html, re.S):
                text = BeautifulSoup(heading, "html.parser").text
                yield path.removeprefix(ROOTS[language]), text.removesuffix("#")


@pytest.mark.parametrize("language", ROOTS)
def test_any_heading_and_any_word_of_it_finds_its_page(page, site, language):
    page.goto(site.url + ROOTS[language])
    paths, texts = zip(*headings(site, language), strict=True)
    words = page.evaluate(WORDS, [texts, language])
    wanted = {
        (query, path) for path, text, each in zip(paths, texts, words, strict=True) for query in [text, *each]
    }

    found = page.evaluate(SEARCH_ALL, list({query for query, _ in wanted}))

    assert len(wanted) > 100
    assert [(query, path) for query, path in wanted if path not in found[query]] == []


@pytest.mark.parametrize("language", ROOTS)
def test_each_spelling_of_a_glossary_term_finds_the_glossary(page, site, language):
    page.goto(site.url + ROOTS[language])
    spellings = [word for term in GLOSSARY.values() for word in (term.name.to(language), *term.aliases)]
    found = page.evaluate(SEARCH_ALL, spellings)
    assert [word for word in spellings if "glossary/" not in found[word]] == []


@pytest.mark.parametrize("language", ROOTS)
def test_nine_queries_in_ten_have_the_right_page_among_the_first_three(page, site, language):
    page.goto(site.url + ROOTS[language])
    for name, by_language in QUERIES.items():
        right = {
            query: pages.split() for kind in by_language[language].values() for query, pages in kind.items()
        }
        found = page.evaluate(SEARCH_ALL, list(right))
        missed = {
            query: found[query][:3]
            for query, pages in right.items()
            if not {f"{each}/" for each in pages} & set(found[query][:3])
        }
        print(f"{name}, {language}: {len(right) - len(missed)} of {len(right)}. Missed: {missed}")
        assert len(missed) <= 0.1 * len(right)


def test_signs_are_only_text_and_nonsense_finds_nothing(page, site):
    page.goto(site.url + "en/")
    nonsense = ["zzyzx", "banana pancakes", "ラーメン", "[", "", "x" * 5000]
    found = page.evaluate(SEARCH_ALL, ["recall", "ＲＥＣＡＬＬ", "(recall*", *nonsense])
    assert found["recall"] == found["ＲＥＣＡＬＬ"] == found["(recall*"] != []
    assert [query for query in nonsense if found[query]] == []


def test_a_word_that_no_page_has_is_shown_as_missing(page, site):
    page.goto(f"{site.url}en/?q=recall+zzyzx")
    expect(page.locator(".md-search-result__terms del").first).to_have_text("zzyzx")


@pytest.mark.parametrize(
    ("language", "query", "marked"),
    [("ja", "閾値", "しきい値"), ("ja", "再現率", "再現率"), ("en", "precision", "precision")],
)
def test_the_box_finds_pages_of_its_own_language(page, site, language, query, marked):
    page.goto(site.url + ROOTS[language] + "accuracy-trap/")
    page.locator(".md-search__input").fill(query)  # as an input method does: with no key event
    expect(page.locator(".md-search-result mark").first).to_have_text(marked, ignore_case=True)
    links = page.locator(".md-search-result__link").evaluate_all("links => links.map(link => link.href)")
    assert {link.startswith(site.url + "en/") for link in links} == {language == "en"}
    assert any(link.startswith(site.url + ROOTS[language] + "threshold-tuning/") for link in links)


@pytest.mark.parametrize("where", ["article > h2[id]", "details h3[id]"])
def test_a_hit_on_the_same_page_is_scrolled_to_on_a_phone(new_page, site, where):
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    page.goto(f"{site.url}en/accuracy-trap/")
    heading = page.locator(where).last
    for _ in range(2):  # the second time, the address names it already
        page.evaluate("scrollTo(0, 300)")
        page.locator(".md-header__button[for=__search]").tap()
        page.locator(".md-search__input").fill(heading.text_content().removesuffix("#"))
        expect(page.locator("body[data-md-scrolllock]")).to_have_count(1)
        page.locator(f".md-search-result__link[href$='accuracy-trap/#{heading.get_attribute('id')}']").tap()
        expect(page.locator("body[data-md-scrolllock]")).to_have_count(0)
        expect(heading).to_be_in_viewport()


@pytest.mark.parametrize(("language", "query"), [("en", "cost matrix"), ("en", "SMOTE"), ("ja", "しきい値")])
def test_enter_opens_the_top_hit_however_fast_the_query_is_typed(page, site, language, query):
    start = f"{site.url}{ROOTS[language]}methods/"
    page.goto(site.url + ROOTS[language])
    [top, *_] = page.evaluate(SEARCH_ALL, [query])[query]
    page.goto(start)
    box = page.locator(".md-search__input")
    box.fill("drift")
    expect(page.locator(".md-search-result__link").first).to_be_visible()
    box.evaluate(  # in one task, so that Enter comes while the results are still those of "drift"
        """(box, query) => {
            box.value = query;
            box.dispatchEvent(new Event("input"));
            box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
        }""",
        query,
    )
    expect(page).to_have_url(re.compile(re.escape(site.url + ROOTS[language] + top) + "(#|$)"))


@pytest.mark.parametrize("language", ROOTS)
def test_a_symptom_has_the_page_of_symptoms_as_its_top_hit(page, site, language):
    page.goto(site.url + ROOTS[language])
    found = page.evaluate(SEARCH_ALL, SYMPTOMS[language])
    assert {query: pages[:3] for query, pages in found.items() if pages[:1] != ["symptoms/"]} == {}


def test_a_result_opens_on_a_phone(new_page, site):
    page = new_page(viewport=PHONE, has_touch=True)
    page.goto(site.url)
    page.locator(".md-header__button[for=__search]").tap()
    page.keyboard.insert_text("しきい値")
    result = page.locator(".md-search-result__link").first
    address = result.get_attribute("href")
    result.tap()
    expect(page).to_have_url(address)
