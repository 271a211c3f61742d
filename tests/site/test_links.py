import re

import pytest

from bench.presentation.glossary import GLOSSARY
from bench.site.finishing.links import anchor_tables, link_terms, linkable_terms


@pytest.mark.parametrize(
    ("language", "html", "linked"),
    [
        ("en", "<h2>Recall</h2><p><code>recall</code> recall_score, Recall, recall</p>", ["Recall"]),
        ("en", "<p>Balanced accuracy is a score.</p>", ["Balanced accuracy"]),
        ("en", '<p>recall, <a href="glossary/#recall">there</a></p>', []),
        ("ja", "<li>BrierスコアとSMOTENCと再現率と再現率</li>", ["Brierスコア", "再現率"]),
    ],
)
def test_only_the_first_use_of_a_whole_term_in_prose_is_linked(language, html, linked):
    found = link_terms(html, linkable_terms(GLOSSARY, language), "../glossary/")
    link = r'<a class="term" href="\.\./glossary/#[\w-]+">(.*?)</a>'
    assert re.findall(link, found) == linked
    assert re.sub(link, r"\1", found) == html


def test_a_markdown_table_is_named_after_its_section():
    html = '<h2 id="a">A</h2><table></table><table class="data"></table><table></table>'
    found = anchor_tables(html, "Link")
    assert re.findall('<div class="plain-table" id="(.*?)"', found) == ["a-table-1", "a-table-2"]
    assert re.findall('href="#(.*?)"', found) == ["a-table-1", "a-table-2"]
