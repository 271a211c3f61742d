from bench.site.finishing.navigation import navigation


def test_pages_are_grouped_by_section_and_sorted_by_order():
    pages = {
        "claims.md": {"section": "reference", "order": 1, "nav": "Claims"},
        "costs.md": {"section": "articles", "order": 10, "nav": "Costs"},
        "trap.md": {"section": "articles", "order": 2, "nav": "Trap"},
        "manual/limits.md": {"order": 1},
        "index.md": {"section": "start", "order": 0, "nav": "Home"},
    }
    assert navigation("en", pages) == [
        {"Start here": [{"Home": "index.md"}]},
        {"Articles": [{"Trap": "trap.md"}, {"Costs": "costs.md"}]},
        {"Reference": [{"Claims": "claims.md"}]},
        {"Manual": ["manual/limits.md"]},
    ]


def test_a_page_without_front_matter_is_the_last_article():
    assert navigation("ja", {"a.md": {}, "b.md": {"order": 9}}) == [{"記事": ["b.md", "a.md"]}]
