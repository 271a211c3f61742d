import pytest

from bench.site.pages.translations import differences_between_languages

PAGE = """# Title

## Finding { #finding }

It holds. {{ claim("it_holds") }} See [more](costs.md#shift).

{% call table("gain") %}Caption{% endcall %}
{% call figure("gain", alt="") %}Caption{% endcall %}
"""


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("It holds.", "成り立ちます。", None),
        ("## Finding", "### Finding", "headings"),
        ("#finding", "#other", "headings"),
        ("Caption{% endcall %}\n", "Caption{% endcall %}\n## More { #more }\n", "tables and figures"),
        ('{{ claim("it_holds") }}', "", "claims"),
        ('table("gain")', 'table("loss")', "tables and figures"),
        ('{% call figure("gain", alt="") %}Caption{% endcall %}', "", "tables and figures"),
        ("#shift", "#formula", "links"),
        ("# Title", "wording: strict\n# Title", "wording"),
    ],
)
def test_a_translation_must_have_the_same_parts(tmp_path, old, new, words):
    for language, text in (("en", PAGE), ("ja", PAGE.replace(old, new))):
        (tmp_path / language).mkdir()
        (tmp_path / language / "page.md").write_text(text, encoding="utf-8")
    problems = list(differences_between_languages(tmp_path, ("ja", "en"), all_required=True))
    assert words in problems[0] if words else problems == []


def test_a_page_in_one_language_only_fails_where_all_are_required(tmp_path):
    (tmp_path / "en").mkdir()
    (tmp_path / "en/page.md").write_text(PAGE)
    assert list(differences_between_languages(tmp_path, ("ja", "en"), all_required=True)) == [
        "The languages differ: templates/ja/page.md is missing."
    ]
