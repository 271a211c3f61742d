import pytest
from bs4 import BeautifulSoup
from markdown import markdown

from bench.site.finishing.outline import outline
from bench.site.pages.maths import Maths


def converted(text):
    return BeautifulSoup(markdown(text, extensions=["fenced_code", "smarty", Maths()]), "html.parser")


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("It takes $O(n \\log n)$ steps, or $a_1 * b_2 * c$.", ["O(n \\log n)", "a_1 * b_2 * c"]),
        ("The $n$th of $2^n$, for $1 < k$ and $2x$.", ["n", "2^n", "1 < k", "2x"]),
        ("計算量は$n^2$で、$2k$個です。", ["n^2", "2k"]),
        ("$$\na\n=\nb\n$$", ["a = b"]),
        ("So $$f'(x)$$ holds.", ["f'(x)"]),
        ("A miss costs $5, and $x$ is free. So is $5 ($y$).", ["x", "y"]),
        ("費用は$5で、$x$は無料です。", ["x"]),
        ("$p = 5% + q$", ["p = 5\\% + q"]),
    ],
)
def test_formulas_become_mathml(text, formulas):
    assert [each["alttext"] for each in converted(text).select("math")] == formulas


@pytest.mark.parametrize(
    "text",
    [
        "It saves $4,390 and costs $120.",
        "From $5-$10, $1.5M/$2M or US$5 to US$6.",
        "It is $5 here, or 5$ in Quebec, or $5 (US$).",
        "$4,390の節約で、費用は$120です。単位は$です。",
        "In $ or in R$, and $HOME/$USER.",
    ],
)
def test_prices_are_no_maths(text):
    assert converted(text).decode_contents() == f"<p>{text}</p>"


def test_code_and_escaped_signs_stay_as_typed():
    page = converted("`$x$` and \\$y\\$\n\n```\n$$z$$\n```")
    assert (page.select("math"), page.text.split()) == ([], ["$x$", "and", "$y$", "$$z$$"])


def test_aligned_lines_are_rows():
    rows = converted("$$\n\\begin{aligned} a &= b \\\\\nc &= d \\end{aligned}\n$$").select("mtr")
    assert [row.text for row in rows] == ["a=b", "c=d"]


def test_a_formula_has_its_structure_and_its_text_stays_text():
    formula = converted("$$\\frac{a}{b} < \\text{<b>}$$").math
    assert formula["display"] == "block"
    assert [each.text for each in formula.select("mfrac mi, mo, mtext")] == ["a", "b", "<", "<b>"]


@pytest.mark.parametrize(
    ("tex", "words"),
    [("\\lgo n", "Unknown command"), ("\\frac{a}{b", "Expected"), ("x^", "Expected")],
)
def test_a_broken_formula_is_named(tex, words):
    unread = outline(str(converted(f"See ${tex}$, but not `$x{tex}$`."))).unread_formulas
    assert list(unread) == [tex]
    assert words in unread[tex]
