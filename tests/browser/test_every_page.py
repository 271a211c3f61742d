"""What holds for every page that the build writes, in both languages, under a sub-path."""

from collections import Counter, defaultdict
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

import pytest

from bench.experiments.lab import Lab
from tests.browser.survey import file_at, gzipped_size, page_paths, survey

RUNTIME = "/assets/python/"  # loads while the check page is already in use
WEIGHT_LIMIT = 300_000


@pytest.fixture(scope="module")
def visits(site, launch_options):
    found = survey(site, launch_options, page_paths(site.folder))
    assert {"", "en/", "404.html", "threshold-tuning/", "en/accuracy-trap/sample/"} <= found.keys()
    return found


@pytest.fixture(scope="module")
def pages(visits):
    return {path: each for path, each in visits.items() if not path.endswith("404.html")}


def assert_none(faults_by_page):
    faults = [f"/{path}: {fault}" for path, faults in faults_by_page.items() for fault in faults]
    assert not faults, "\n".join(["", *faults])


def test_no_wcag_22_aa_violation(visits):
    assert_none({path: each.violations + each.phone["unfocusable"] for path, each in visits.items()})


def test_no_script_error(visits):
    assert_none({path: each.errors for path, each in visits.items()})


def test_every_request_is_for_a_file_of_the_site(visits, site):
    assert_none({path: [u for u in each.requests if not file_at(site, u)] for path, each in visits.items()})


def test_a_page_weighs_under_300_kb_gzipped(visits, site):
    def weight(each):
        files = {file_at(site, url) for url in each.requests if RUNTIME not in url} - {None}
        return sum(gzipped_size(file) for file in files if file.name != "search_index.json")

    weights = {path: weight(each) for path, each in visits.items()}
    assert {path: size for path, size in weights.items() if not 0 < size < WEIGHT_LIMIT} == {}


def test_only_the_check_page_loads_python(visits):
    loading = [path for path, each in visits.items() if any(RUNTIME in url for url in each.requests)]
    assert set(loading) <= {"check/", "en/check/"}


def test_no_sideways_scrolling_on_a_phone_before_or_after_the_scripts_have_run(visits):
    assert {path: each.phone["sideways"] for path, each in visits.items() if each.phone["sideways"]} == {}


def test_figure_text_is_whole_and_legible_on_a_phone(pages):
    assert pages["accuracy-trap/"].phone["labels"] > 0
    assert_none({path: each.phone["tiny"] + each.phone["cut"] for path, each in pages.items()})


def test_row_names_stay_in_view_while_a_wide_table_scrolls(pages):
    assert sum(each.phone["wideTables"] for each in pages.values()) > 0
    assert_none({path: each.phone["nameless"] for path, each in pages.items()})


def test_every_table_and_figure_offers_a_link_to_itself(pages):
    assert_none({path: each.facts["unlinkable"] for path, each in pages.items()})


@pytest.mark.parametrize("language", ["ja", "en"])
def test_two_downloads_have_two_names(pages, language):
    addresses = defaultdict(set)
    for each in pages.values():
        for name, address in each.facts["downloads"] if each.facts["language"] == language else ():
            addresses[name].add(address)
    assert {"accuracy-trap.py", "threshold-tuning.py"} <= addresses.keys()
    assert {name: found for name, found in addresses.items() if len(found) > 1} == {}


def test_every_article_links_its_terms_to_the_glossary(pages):
    articles = [f"{root}{name}/" for name in Lab.find().studies for root in ("", "en/")]
    assert [path for path in articles if pages[path].facts["terms"] < 5] == []


def test_every_link_and_anchor_leads_somewhere(pages, site):
    ids = {file_at(site, site.url + path): set(each.facts["ids"]) for path, each in pages.items()}

    def broken(link):
        file, address = file_at(site, link), urlsplit(link)
        if address.netloc != urlsplit(site.url).netloc:
            return address.scheme not in ("https", "mailto", "blob", "data")
        return file is None or (address.fragment and unquote(address.fragment) not in ids.get(file, ()))

    assert_none({path: set(filter(broken, each.facts["links"])) for path, each in pages.items()})


def test_no_markdown_is_left_as_typed_and_no_conclusion_has_lost_its_words(pages):
    assert_none({path: each.facts["unrendered"] for path, each in pages.items()})


def test_no_id_is_used_twice(pages):
    counts = {path: Counter(each.facts["ids"]) for path, each in pages.items()}
    assert_none({path: [name for name in ids if ids[name] > 1] for path, ids in counts.items()})


def test_each_page_has_its_language_and_one_main_heading(visits):
    found = {path: (each.facts["language"], each.facts["mainHeadings"]) for path, each in visits.items()}
    assert found == {path: ("en" if path.startswith("en/") else "ja", 1) for path in visits}


@pytest.mark.parametrize("key", ["title", "description"])
def test_each_page_has_its_own(visits, key):
    uses = Counter(each.facts.get(key) for each in visits.values())
    texts = {path: each.facts.get(key) for path, each in visits.items()}
    assert {path: text for path, text in texts.items() if not text or uses[text] > 1} == {}


def translation(path):
    if path.startswith("en/manual/"):
        return None
    return path.removeprefix("en/") if path.startswith("en/") else f"en/{path}"


def test_the_language_switch_stays_on_the_page(pages, site):
    found = {path: each.facts["translation"] for path, each in pages.items()}
    assert found == {path: site.url + (translation(path) or "") for path in pages}


def test_the_sitemap_lists_every_page_with_its_translation(pages, site):
    listed = {
        url.findtext("{*}loc"): {link.get("hreflang"): link.get("href") for link in url.findall("{*}link")}
        for url in ElementTree.parse(site.folder / "sitemap.xml").getroot()
    }
    root = min(listed, key=len)
    assert listed == {
        root + path: {
            pages[each].facts["language"]: root + each for each in {path, translation(path)} - {None}
        }
        for path in pages
    }


def test_on_paper_nothing_is_cut_off_or_pale_even_from_dark_mode(pages):
    assert_none(
        {
            path: [f"{kind}: {name}" for kind, names in each.paper.items() for name in names[:3]]
            for path, each in pages.items()
        }
    )
