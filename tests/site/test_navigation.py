from datetime import date

from bench.presentation.catalogue import Catalogue
from bench.site.finishing.navigation import navigation


def test_pages_are_grouped_by_section_and_sorted_by_order():
    pages = {
        "claims.md": {"section": "reference", "order": 1, "nav": "Claims"},
        "costs.md": {"section": "articles", "order": 10, "nav": "Costs"},
        "trap.md": {"section": "articles", "order": 2, "nav": "Trap"},
        "manual/limits.md": {"order": 1},
        "index.md": {"section": "start", "order": 0, "nav": "Home"},
    }
    assert navigation(pages, {}, Catalogue("en")) == [
        {"Start here": [{"Home": "index.md"}]},
        {"Articles": [{"Trap": "trap.md"}, {"Costs": "costs.md"}]},
        {"Reference": [{"Claims": "claims.md"}]},
        {"Manual": ["manual/limits.md"]},
    ]


def test_a_page_without_front_matter_is_the_last_article():
    assert navigation({"a.md": {}, "b.md": {"order": 9}}, {}, Catalogue("ja")) == [{"記事": ["b.md", "a.md"]}]


def test_an_authors_sections_keep_their_names_and_list_the_newest_post_first():
    pages = {
        "claims.md": {"section": "reference"},
        "old.md": {"section": "metrics", "date": date(2025, 1, 1), "title": "a < b"},
        "new.md": {"section": "metrics", "date": date(2026, 1, 1)},
        "rye.md": {"section": "bread"},
    }
    assert navigation(pages, {"bread": {"en": "Bread", "de": "Brot"}}, Catalogue("de")) == [
        {"Brot": ["rye.md"]},
        {"metrics": ["new.md", {"a &lt; b": "old.md"}]},
        {"Reference": ["claims.md"]},
    ]
