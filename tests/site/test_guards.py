"""What a template may type, and what it may not."""

from pathlib import Path

import pytest

from bench.experiments.catalog import all_studies
from bench.presentation.language import LANGUAGES
from bench.site.guards import Design, objections
from bench.site.guards.settings import Factor
from bench.site.pages.environment import environment
from tests.checkout import ROOT

STATEMENTS = {"trade": "Recall rises and precision falls.", "helps": "調整でF1は上がる。"}


SHARES = Design(frozenset({0.01, 0.1, 0.31}))
ANY_SUBJECT = Design(
    factors=(
        Factor(("k", "近傍数"), (1, 5, 25)),
        Factor(("n_trees",), (100, 10_000)),
        Factor(("max_depth",), ("None", "3", "10")),
        Factor(("noise",), (-0.25, 0.001, 0.1)),
        Factor(("model",), ("llama 3 8B", "(10, 20)")),
        Factor(("seed",), tuple(range(12))),
    ),
    results=frozenset({"recall", "f1", "recall@10", "top_5"}),
)


def objected(text, design=SHARES, language="en"):
    """The text stands on line 5."""
    source = "{% if x %}\nA\n{% endif %}\n\n" + text + "\n"
    return objections(source, environment(Path(), language), design, STATEMENTS)


@pytest.mark.parametrize(
    "text",
    [
        "Recall was 0.492.",
        "再現率は0.492です。",
        "再現率は０．４９２です。",
        "It misses 49% of them, or 30 rows.",
        "It won 18 times",
        "F1 was .75",
        "F1 was `0.758`",
        "F1 was _0.731_",
        "F1 was __0.731__ or <b>0.731</b>",
        "PR-AUC-0.73",
        "PR-AUC0.73です。",
        "Recall73%です。",
        "| LightGBM | 0.752 |",
        "recall < 0.492 and F1 > 0.5",
        "{{ 0.492 | num }}",
        "{{ -3 }}",
        '{{ "0.492" }}',
        "{% set recall = 0.492 %}",
        "{% set a, b = r.x, 0.492 %}{{ b | num }}",
        "{% set a = [0.492] %}{% set b = a[0] %}{{ b | round(2) | pct }}",
        '{{ {"f1": 0.492}.f1 | num }}',
        "{% for name, f1 in [('a', 0.492)] %}{{ f1 | num }}{% endfor %}",
        "{% macro show(x) %}{{ x | num }}{% endmacro %}{{ show(0.492) }}",
        "{% with x = 0.492 %}{{ x | num }}{% endwith %}",
        "{% set x %}0.492{% endset %}",
        "{{ (0.984 / 2) | num }}",
        "{{ (r.x * 0 + 0.492) | num }}",
        "{{ (0.492 if r.x else r.y) | num }}",
        '{{ "0.492" | float | num }}',
        '{{ "%.2f" | format(0.492) }}',
        '{{ "%.2f" % 0.492 }}',
        '{{ "{}".format(0.492) }}',
        '{{ "0." ~ 492 }}',
        '{{ 0.492 | direction("rose", "fell") }}',
        '{{ 0.492 | about("half") }}',
        '{{ figure("x", alt="It peaks at 0.84.") }}',
        '{{ t("up 12%", "12%増") }}',
        '{{ term("recall", "a recall of 0.84") }}',
    ],
)
def test_a_typed_result_fails_any_page_at_its_line(text):
    assert any(each.certain and each.line == 5 and "the number" in each.message for each in objected(text))


@pytest.mark.parametrize(
    "text",
    [
        # A result that happens to equal a level of the design, or the level of confidence
        "{{ 0.31 | num }}",
        "{% set x = 0.1 %}{{ x | pct }}",
        "F1 was 0.31.",
        "It misses 10% of the positives.",
        "Recall stays at 10%, as before.",
        "再現率は10%です。",
        "陽性の10%を見逃します。",
        "It finds 95% of them.",
        "{{ 1 | num }}",
        "{{ (62 / 200) | num }}",
        # Amounts in words
        "8種類のデータで効きます。",
        "3つのデータで効きます。",
        "三割を見逃します。",
        "2割を見逃します。",
        "十八回勝ちます。",
        "半分になります。",
        "3分の1です。",
        "It wins on eight data sets.",
        "It wins in three of the runs.",
        "It misses _half_ of them.",
        "It misses two thirds.",
        "It misses ½.",
        "It finds one in five.",
        "It costs twice as much.",
        "It gains two points.",
        # Directions
        "Tuning lowered F1 by {{ x | num }}.",
        "F1 is {{ x | num }}, which is higher than before.",
        "F1は{{ x | num }}下がります。",
        "{{ x | num }}と高くなります。",
        'Recall {{ x | direction("rises", "falls") }} and precision falls.',
        '{{ "rises" if x > 0 else "falls" }} by {{ x | num }}',
        "Tuning lowered F1.",
        "F1 was clearly higher.",
        "調整でF1は上がりました。",
        'Recall falls and precision falls. {{ claim("trade") }}',
        '**Recall falls and precision rises.** {{ claim("trade") }}',
        'F1は下がります。{{ claim("helps") }}',
        '{% call table("x") %}Higher in {{ n }} runs.{% endcall %}',
        '{{ figure("x", alt="It rises to " ~ x | num) }}',
    ],
)
def test_what_a_strict_page_may_not_type(text):
    found = objected(text)
    assert found
    assert {each.line for each in found} == {5}


@pytest.mark.parametrize(
    "text",
    [
        "With 1% or 10% positives, F1 at 0.5 on seed 42, with a 95% interval.",
        "At 10%, as at a prevalence of 1%, and at {{ designed(0.31) }}.",
        "陽性率が10%のとき、陽性1%、10%の95%信頼区間。",
        "シード42で3つのモデルを比べます。十分な件数と、一種の割合。",
        "Two models, three rules, and a third way.",
        "Elkan (2001) and [a link](https://example.org/1234.5678).",
        "3. A step",
        "~~~\nx = 0.123\n~~~",
        "v0.9, F0.25, $3 \\times 3$ and $x \\sim 3y$",
        "```python\nx = 0.123  # half, and {{ y }} is higher\n```",
        "Use `test_size=0.3`, F1 and x_3.",
        '{{ fixed("0.65") }} and {{ r.lead("f1", 0.05).mean | num(4) }}',
        "{% set rare = 0.01 %}{{ (1 - r.runs(rare).recall.mean()) | pct(1) }} of {{ (100 * r.x) | count }}",
        "{% for name, share in [('a', 0.2)] %}{{ name }} {{ r.f1(share) | num }}{% endfor %}",
        '{{ r.x | versus(0.9, "above", "below") }} and {{ r.x | about("3割") }}',
        "Lower the threshold and you get fewer misses. F1 is {{ x | num }}.",
        "- Recall rises\n- F1 is {{ x | num }}",
        'F1 is {{ x | num }} in the table above, and {{ fixed("higher") }} is good.',
        'Recall rises to {{ x | num }}, and precision drops. {{ claim("trade") }} More on that later.',
        'Recall {{ x | direction("rose", "fell") }} and precision fell. {{ claim("trade") }}',
        'F1は{{ x | num }}上がりました。{{ claim("helps") }}しきい値を下げると、見逃しは減ります。',
    ],
)
def test_what_no_rerun_can_change_may_be_typed(text):
    assert objected(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "At k = 5, k=25, *k* = 5, `k` = 25, $k$ = 5 and a k of 25.",
        "With k = 1, 5 and 25, or k from 5 to 25, over 12 seeds.",
        "kが5のときと、近傍数は25、k＝５。12個のシード。",
        "10,000 trees, a 100-tree forest, n_trees = 10000 and a max depth of 3.",
        "Noise of 10%, noise = 1e-3, noise = 0.10 and noise = −0.25.",
        "The 95th percentile of top-5 is {{ r.mean('recall@10') | num }}.",
        "Llama 3 8B, with layers (10, 20).",
        "{% for k in [1, 5, 25] %}At k = {{ k }}, {{ r.mean('f1', k=k) | num }}{% endfor %}",
        "{% set noise = 0.1 %}{{ noise | pct }}",
        "Fix and Hodges described it in 1951, and Cover, 1967 proved it. The 1990s, from 2010 to 2020.",
        "Written on 2026-01-31, on 31 January 2026, on March 3rd, 2026, and as of 2025.",
        "The survey of 2017, compared with 2016. By 2030, or up to 2040.",
        "1951年に提案され、2026年1月31日に試しました。",
        "Python 3.11, scikit-learn 1.8, mine 0.4.2, version 0.9, Ubuntu 24.04, ResNet-50 and 64-bit Linux.",
        "Knuth, volume 3, section 5, pp. 180–183.",
        "I tried 2 models in 12 runs, with 1, 5 and 25 neighbours.",
        "With 25 neighbours it is {{ r.mean('f1', k=25) | num }}.",
        "Figure 3 and 表4 follow IEEE 754.\n\n## 3. Results",
        r"$F_1 = 2PR/(P+R)$, $O(n^3)$, $\alpha = 0.05$, $25$ and $$\frac{3}{4} \pi r^3$$",
    ],
)
def test_settings_dates_versions_and_formulas_are_no_results(text):
    assert objected(text, ANY_SUBJECT) == []


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("At k = 7.", "7"),
        ("At k = 5, 0.83 are found.", "0.83"),
        ("At k = 5 and 25% are missed.", "25%"),
        ("It wins 25 times.", "25"),
        ("It wins 25 times, by {{ r.mean('f1', k=25) | num }}.", "25"),
        ("It misses 25 rows. F1 is {{ r.mean('f1', k=25) | num }}.", "25"),
        ("It misses 5 rows, at {{ r.mean('f1', k=25) | num }}.", "5"),
        ("It wins in 9 runs.", "9"),
        ("The peak 25 is high.", "25"),
        ("Recall is 0.1.", "0.1"),
        ("{{ 0.1 | num }}", "0.1"),
        ("It wins in 9 seeds of them.", "9"),
        ("It took 2010.", "2010"),
        ("It sorts in 1950 ms.", "1950"),
        ("It ends after 2000 steps.", "2000"),
        ("A mean of 1987.", "1987"),
        ("It sorts in 2019.5.", "2019.5"),
        ("平均は1987です。", "1987"),
        ("LightGBM 0.83", "0.83"),
        ("pandas 1.52 s", "1.52"),
        ("It costs $30, not $1.", "30"),
        ("Recall is $0.83$.", "0.83"),
        ("$F_1 = 0.83$", "0.83"),
        (r"$\mathrm{F}_{1} = 0.83 \pm 0.02$", "0.83"),
        (r"$\texttt{recall} = \mathbf{0.83}$", "0.83"),
        (r"$\approx 0.83$", "0.83"),
        (r"$3.5\times$ faster", "3.5"),
        (r"$1.2 \times 10^{-3}$", "1.2"),
        (r"$\text{recall} \approx 83\%$", "83%"),
    ],
)
def test_a_result_that_resembles_one_of_those_still_fails(text, number):
    assert [(each.number, each.certain) for each in objected(text, ANY_SUBJECT)] == [(number, True)]


@pytest.mark.parametrize(
    ("language", "text", "numbers"),
    [
        ("de", "Am 3. Oktober 2026, mit Python 3.11, n_trees = 10.000 und noise = 0,1.", []),
        ("de", "Seit 2002 als Standard (Band 3, S. 180), mit 95-%-Konfidenzintervall.", []),
        ("fr", "Le 14 juillet, avec n_trees = 10\u202f000 et un intervalle de confiance à 95 %.", []),
        ("de", "Es dauert 1,2 Sekunden, 0.412 oder 2.969,5.", ["0.412", "1,2", "2.969,5"]),
        ("de", "Es ist 25 Mal schneller: {{ r.mean('f1', k=25) | num }}.", ["25"]),
    ],
)
def test_numbers_and_dates_are_read_as_the_language_writes_them(language, text, numbers):
    assert [each.number for each in objected(text, ANY_SUBJECT, language)] == numbers


def test_only_the_sentences_of_the_front_matter_are_read():
    source = (
        "---\ndate: 2026-01-31 09:30\ntags:\n  - top 10\nauthor: R2 42\ntitle: It wins 83%\n---\nsize: 37\n"
    )
    found = objections(source, environment(Path(), "en"), Design(), {})
    assert [(each.line, each.number) for each in found] == [(6, "83%"), (8, "37")]


def test_what_the_released_manual_teaches_fails_only_a_strict_page():
    found = objected("With 10%, half of 3種類 rose by {{ r.gain() | num }} at {{ 0.1 | pct }}.")
    assert len(found) == 5
    assert not any(each.certain for each in found)


def test_lines_are_counted_through_expressions_comments_and_code():
    text = '{# a\nb #}\n{{ t("a",\n"b") }}\n```\nx\n```\n{% call table("x") %}\nA\nof 0.7{% endcall %}'
    assert [each.line for each in objected(text)] == [14]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("study", all_studies())
def test_each_of_our_articles_is_held_to_strict_wording(study, language):
    assert "\nwording: strict\n" in (ROOT / "templates" / language / f"{study}.md").read_text("utf-8")
