"""A lab in a folder of its own, and what a second build in the same process notices, as under `serve`."""

import re
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from bench.errors import LabError
from bench.site.building.build import build_site
from bench.site.pages.templates import missing_templates
from bench.site.render import render_site


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def edit(lab, old, new):
    path = lab.templates / lab.languages[0] / "accuracy-trap.md"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_one_language_is_enough_and_all_else_comes_from_the_package(small_lab, tmp_path, language):
    lab, site = small_lab(language), tmp_path / "site"
    build_site(lab, site, site_url="https://example.org/shop/")

    pages = ["", "accuracy-trap/", "claims/", "glossary/"]
    listed = [each.text for each in ElementTree.parse(site / "sitemap.xml").findall("*/{*}loc")]
    assert listed == [f"https://example.org/shop/{page}" for page in pages]
    for page in pages:
        html = read(site / page / "index.html")
        assert (html.html["lang"], html.select("a.language")) == (language, [])
        assert html.select_one(".masthead").text.strip() == lab.title.to(language)
        assert "MIT" not in html.footer.text
        for link in html.select("link[rel=stylesheet], script[src], article a[href]"):
            address, _, anchor = (link.get("href") or link["src"]).partition("#")
            target = site / page / address
            assert target.exists(), address
            assert not anchor or f'id="{anchor}"' in (target / "index.html").read_text("utf-8")
    assert read(site / "index.html").h1.text == lab.title.to(language)
    assert read(site / "accuracy-trap/index.html").select_one("#table-runs a.anchor")["href"] == "#table-runs"
    assert [each["lang"] for each in read(site / "404.html").select("section")] == [language]


def test_a_link_that_dies_between_builds_is_found_at_its_line(small_lab, tmp_path):
    lab = small_lab("en")
    other = lab.templates / "en/other.md"
    other.write_text("# Other\n\nSee\n[the runs](accuracy-trap.md#runs).\n")
    build_site(lab, tmp_path / "site")
    edit(lab, "{ #runs }", "{ #all-runs }")
    with pytest.raises(LabError, match=r"templates/en/other\.md, line 4: .*#runs"):
        build_site(lab, tmp_path / "site")

    other.write_text("# Other\n\n[A page](third.md)\n")
    (lab.templates / "en/third.md").write_text("# Third\n")
    build_site(lab, tmp_path / "site")
    (lab.templates / "en/third.md").unlink()
    with pytest.raises(LabError, match=r"templates/en/other\.md, line 3: .*third\.md"):
        build_site(lab, tmp_path / "site")


def test_a_page_follows_the_pages_and_the_records_that_it_read(small_lab):
    lab = small_lab("en")
    before = render_site("en", lab).files
    edit(lab, "title: Shop", "title: Bakery")
    assert "Bakery" in render_site("en", lab).files["index.md"]

    records = lab.data[0] / "accuracy-trap.csv"
    records.write_text(records.read_text().replace(",lightgbm,0.5,36,1,24,", ",lightgbm,0.5,6,1,54,"))
    after = render_site("en", lab).files
    assert after["accuracy-trap.md"].replace("Bakery", "Shop") != before["accuracy-trap.md"]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Recall is", "Recall is 0.492,", "line 9: the number 0.492 is typed"),
        ("Recall is", "Recall rose to", 'line 9: the word "rose" is typed'),
        (".mean() | num", ".mean()", "line 9: .*is not formatted"),
        (".mean() | num", ".mean", "line 9: .*is not formatted"),
        ('term("recall")', 'study("cost")', "line 9: There is no study 'cost'"),
        ('term("recall")', 'term("recal")', "line 9: .*no term 'recal'.*'recall'"),
        ('term("recall")', 'claim("no_such")', "line 9: .*there is no claim 'no_such'"),
        ("Runs.", "{{ 1 + }}", "line 13: TemplateSyntaxError"),
        ("Who buys", "Who: buys", "line 3: ScannerError"),
        ("wording: strict", "order: first", "line 4: .*a number for `order`"),
    ],
)
def test_a_fault_names_its_file_and_line(small_lab, old, new, words):
    lab = small_lab("en")
    edit(lab, old, new)
    (problem,) = render_site("en", lab).problems
    assert re.match(rf"templates/en/accuracy-trap\.md, {words}", problem)


def test_a_fault_in_an_included_template_names_both(small_lab):
    lab = small_lab("en")
    (lab.templates / "note.md").write_text("A note.\n{{ nothing }}\n")
    edit(lab, "# Shop\n", '{% include "note.md" %}\n')
    (problem,) = render_site("en", lab).problems
    assert problem.startswith("templates/note.md, line 2 (used by templates/en/accuracy-trap.md, line 7)")


def test_a_number_typed_in_an_included_template_is_found(small_lab):
    lab = small_lab("en")
    (lab.templates / "note.md").write_text("A note.\nF1 was 0.731.\n")
    edit(lab, "# Shop\n", '{% include "note.md" %}\n')
    (problem,) = render_site("en", lab).problems
    assert problem.startswith("templates/note.md, line 2: the number 0.731 is typed")


def test_a_page_that_is_not_strict_builds_with_a_note(small_lab):
    lab = small_lab("en")
    edit(lab, "wording: strict\n", "")
    edit(lab, "Recall is", "Recall rose to")
    site = render_site("en", lab)
    assert site.problems == []
    assert 'line 8: the word "rose"' in site.notices[-1]


def test_only_the_labs_own_languages_need_an_article(small_lab):
    lab = small_lab("ja")
    assert missing_templates(lab, ["accuracy-trap", "churn"]) == [
        "The study churn has no article. Write templates/ja/churn.md."
    ]
