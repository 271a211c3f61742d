"""What a blank lab's site has, and has not."""

import re
from datetime import datetime
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from markdown import markdown

from bench.errors import LabError
from bench.experiments.lab import Lab
from bench.presentation.catalogue import CATALOGUES, Catalogue, check_language
from bench.presentation.entries import read_entries
from bench.site.building.build import build_site
from bench.site.building.edition import Edition
from bench.site.render import render_site
from tests.checkout import ROOT

ADDRESS = "https://example.org/notes/"
OUR_SUBJECT = re.compile(
    r"imbalanc|minority|smote|lightgbm|remed(?:y|ies)|prevalence|pyodide|不均衡|少数派|しきい値|再現率",
    re.IGNORECASE,
)


def read(path):
    return BeautifulSoup((path / "index.html").read_text(encoding="utf-8"), "html.parser")


def texts(page, selector):
    return [" ".join(each.text.split()) for each in page.select(selector)]


@pytest.fixture(scope="module")
def site(written_blog, tmp_path_factory):
    folder = tmp_path_factory.mktemp("blog-site")
    build_site(Lab.find(start=written_blog), folder, site_url=ADDRESS)
    return folder


def test_nothing_in_it_speaks_of_our_subject(site):
    files = [path for path in site.rglob("[!.]*") if path.is_file()]
    found = {
        path.relative_to(site).as_posix(): OUR_SUBJECT.findall(f"{path.name} {path.read_text('utf-8')}")
        for path in files
    }
    assert len(found) > 50
    assert {name: words for name, words in found.items() if words} == {}
    assert not [name for name in found if re.search("check|explorer|favicon", name)]
    assert read(site).select(".masthead svg") == []


def test_an_untranslated_page_is_shown_in_the_first_language_under_a_notice(site):
    german, japanese = read(site / "de/sorting"), read(site / "ja/sorting")
    assert (german.html["lang"], german.h1.parent["lang"]) == ("de", "en")
    assert texts(german, ".untranslated") == ["Diese Seite gibt es nur auf Englisch."]
    assert "英語で表示" in texts(japanese, ".untranslated")[0]
    assert texts(german, "table") == texts(read(site / "sorting"), "table")
    assert texts(read(site / "de/bread"), ".untranslated") == []
    listed = [each.text for each in ElementTree.parse(site / "sitemap.xml").findall("*/{*}loc")]
    assert [each for each in listed if "sorting" in each] == [f"{ADDRESS}sorting/"]


def test_every_link_and_asset_of_every_language_is_there(site):
    for path in site.rglob("index.html"):
        for link in read(path.parent).select("link[rel=stylesheet], script[src], img, header a, article a"):
            address = (link.get("href") or link["src"]).partition("#")[0]
            assert (path.parent / address).exists(), (path, address)


def test_the_menu_has_the_authors_sections_and_words_and_otherwise_english(site):
    page = read(site / "de")
    assert texts(page, ".menu > p") == ["Start here", "Küche", "Algorithms", "Reference"]
    assert texts(page, ".menu a") == ["Startseite", "Brot", "Sorting | fast", "Glossary", "Aussagen"]
    assert texts(page, "a.language") == ["English", "日本語"]
    assert "キャッシュで手数が減る。" in texts(read(site / "ja/claims"), "summary")
    assert "A cache saves steps." in texts(read(site / "de/claims"), "summary")


def test_posts_are_dated_and_listed_newest_first(site):
    assert texts(read(site / "sorting"), "h1 + .byline") == ["Ada & Co · March 1, 2026"]
    assert texts(read(site / "de"), ".posts :is(a, time)") == [
        "Sorting | fast",
        "1. März 2026",
        "Brot",
        "24. Dezember 2025",
    ]


def test_the_feed_has_all_that_atom_requires(site):
    assert read(site / "de/bread").select_one("link[type='application/atom+xml']")["href"] == "../feed.xml"
    feed = ElementTree.parse(site / "de/feed.xml").getroot()
    assert feed.tag == "{http://www.w3.org/2005/Atom}feed"
    assert feed.findtext("{*}author/{*}name") == "Notes & <Sums>"
    assert feed.find("{*}link[@rel='self']").get("href") == f"{ADDRESS}de/feed.xml"
    described = [
        (
            each.findtext("{*}title"),
            each.findtext("{*}id"),
            datetime.fromisoformat(each.findtext("{*}updated")),
        )
        for each in (feed, *feed.findall("{*}entry"))
    ]
    assert [(title, name, time.isoformat()) for title, name, time in described] == [
        ("Notes & <Sums>", f"{ADDRESS}de/", "2026-03-01T00:00:00+00:00"),
        ("Sorting | fast", f"{ADDRESS}de/sorting/", "2026-03-01T00:00:00+00:00"),
        ("Brot", f"{ADDRESS}de/bread/", "2025-12-24T00:00:00+00:00"),
    ]


def test_maths_labels_and_terms_are_the_authors(site):
    page = read(site / "sorting")
    assert [each.get("display", "inline") for each in page.select("math")] == ["inline", "block", "inline"]
    assert {"n", "none"} <= {word for cell in texts(page, "thead th") for word in re.findall(r"\w+", cell)}
    assert "none" in texts(page, ".legend li")
    assert [(each.text, each["href"]) for each in page.select("a.term")] == [("pivot", "../glossary/#pivot")]
    assert [each["id"] for each in read(site / "glossary").select("h2")] == ["pivot"]
    assert "A loaf costs $4 and a cake $30." in read(site / "bread").article.text


def test_a_terms_name_and_an_articles_title_stay_text(blog):
    (blog.templates / "glossary.yml").write_text("__init__: It sets up an object.\n")
    article = blog.templates / "en/sorting.md"
    source = article.read_text("utf-8").replace("title: Sorting | fast", "title: A* or B*x*")
    article.write_text(f'{source}\nSee {{{{ term("__init__") }}}}.\n', "utf-8")
    files = render_site("en", blog).files
    pages = "\n\n".join(files[name] for name in ("glossary.md", "claims.md", "sorting.md"))
    page = BeautifulSoup(markdown(pages, extensions=["attr_list"]), "html.parser")
    link = page.select_one("a.term")
    assert link.text == page.find(id=link["href"].partition("#")[2]).text == "__init__"
    assert page.find(id="sorting").text == "A* or B*x*"


def test_a_page_may_list_the_posts_that_come_after_it(blog):
    (blog.templates / "en/archive.md").write_text('# Archive\n\n{% include "shared/posts.md" %}\n')
    assert re.findall('href="(.*?)"', render_site("en", blog).files["archive.md"]) == [
        "../sorting/",
        "../bread/",
    ]


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("templates/en/a.md", "---\ndate: 31/01/2026\n---\n", r"a\.md, line 2: .*2026-01-31"),
        ("templates/en/a.md", "---\ndate: 2026-02-30\n---\n", r"a\.md, line 2: .*2026-01-31"),
        ("templates/en/a.md", "---\nsearch: exclude\n---\n", r"a\.md, line 2: .*exclude: true"),
        ("templates/en/a.md", "---\ndraft: true\n---\n", r"a\.md, line 2: .*Move it out"),
        ("templates/de/words.yml", "Go to the %s home page: Nach Hause\n", r"words\.yml: .*must keep %s"),
        ("templates/glossary.yml", "pivot: {name: Pivot}\n", r"glossary\.yml: .*needs a `meaning`"),
        ("templates/sections.yml", "- kitchen\n", r"sections\.yml must be lines of"),
    ],
)
def test_a_mistake_is_named(blog, name, text, words):
    (blog.root / name).write_text(text)
    edition = Edition("en", blog)
    edition.prepare({})
    (problem,) = edition.problems
    assert re.search(words, problem)


def test_a_broken_formula_fails_the_build_wherever_it_stands(blog):
    (blog.root / "lab.toml").write_text('format = 1\nlanguages = ["en"]\n')
    (blog.root / "docs/b.md").write_text("# B\n\n$$x^$$\n")
    (blog.templates / "en/a.md").write_text(
        '# A\n\nSee $\\lgo n$.\n\n??? note "Proof"\n\n    So $\\lgo m$.\n\n'
        '{% call table("a", rows=[{"a": "b"}]) %}Of $\\lgo k$.{% endcall %}\n'
    )
    with pytest.raises(LabError, match="Unknown command") as failure:
        build_site(Lab.find(start=blog.root), blog.root / "site")
    assert re.findall(r"(\S+), line (\d+): the formula .* cannot be read", str(failure.value)) == [
        ("docs/b.md", "3"),
        *(("templates/en/a.md", line) for line in "379"),
    ]


def test_any_of_materials_languages_is_known_and_a_slip_is_named():
    assert [check_language(code) for code in ("ko", "zh-Hant", "ar")] == ["ko", "zh-Hant", "ar"]
    with pytest.raises(LabError, match=r"no language 'pt_br'\. The nearest: pt-BR"):
        check_language("pt_br")


def test_the_japanese_catalogue_has_each_of_the_engines_words(tmp_path):
    sources = [*ROOT.glob("bench/site/**/*.py"), *ROOT.glob("bench/reporting/*.py")]
    sources += [*ROOT.glob("templates/usual/*"), *ROOT.glob("templates/shared/*.*")]
    said = re.compile(r"""(?:\b_?say|\bt|\bwords)\((["'])((?:(?!\1).)*)\1\)""")
    words = {found[2] for path in sources for found in said.finditer(path.read_text("utf-8"))}
    assert len(words) > 40
    assert words - read_entries(CATALOGUES / "ja.yml").keys() == set()
    (tmp_path / "de").mkdir()
    (tmp_path / "de/words.yml").write_bytes((CATALOGUES / "ja.yml").read_bytes())
    assert Catalogue.read("de", tmp_path)("Home") == "ホーム"  # a copy of it is a lab's catalogue
