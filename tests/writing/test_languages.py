"""A blog whose first language is not English, written as a newcomer writes it."""

import re

import pytest

CODE = """
NAMES = {"kind": {"de": "Art", "en": "Kind"}, "slow": {"de": "träge"}, "steps": {"de": "Schritte"}}

@bench.experiment(kind=["slow", "fast"], n=[1, 2], seed=range(2))
def run(kind, n, seed):
    return {"steps": n * 1500 + seed, "share": n / 8}

@bench.claim("Es wächst.", en="It grows.")
def grows(r):
    yield bench.reporting.claims.above("Schritte", r.mean("steps", kind="slow", n=2), 2500)

def most_table(r):
    return r.rows().groupby("kind")[["steps"]].max()

def flat_table(r):
    return r.rows(n=1, seed=0)[["kind", "share"]].astype({"kind": "category"})
"""
PAGE = """
## Titel {#anker}

Es sind {{ r.mean("steps", kind="slow", n=2) | num(1) }}. {{ claim("grows") }}

{% call summary("share", rows="n", kind="slow") %}A{% endcall %}
{% call plot("share", x="n", kind="slow", alt="A") %}A{% endcall %}
{% call table("most") %}A{% endcall %}
{% call table("flat") %}A{% endcall %}
"""


def test_numbers_names_and_claims_follow_the_page(blog):
    blog.write("lab.toml", 'format = 2\nlanguages = ["de", "en"]\n')
    blog.run("import bench.reporting.claims\n" + CODE)
    for language in ("de", "en"):
        blog.write(f"templates/{language}/post.md", PAGE)
    german, english = (blog.render(language=each) for each in ("de", "en"))
    assert german.problems == english.problems == []
    page = german.files["post.md"]
    assert all(
        each in page for each in ("3.000,5.", ">0,125<", ">0,20</text>", ">Art<", ">Schritte<", "#anker")
    )
    assert page.count(">träge<") == 2
    assert "3,000.5." in english.files["post.md"]
    assert b"0.125" in german.files["post/tables/mean-share.csv"]
    assert re.search(r"(?s)Es wächst\..*3\.000,5", german.files["claims.md"])
    assert re.search(r"(?s)It grows\..*3,000\.5", english.files["claims.md"])


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("I am 34, and prices rose. It cost $1,495.", None),
        ("Recall was 0.412.", "0.412 is typed"),
        ("It finds 40% of them.", "40% is typed"),
        ('It takes 17, not {{ study("post").mean("x") | num }}.', "17 is typed"),
        ("{{ r.mean('x') }}", 'study("NAME")'),
        ("```python\nf'{{x}}'\n```", "{% raw %}"),
        ("Use `${#list}`.", "{% raw %}"),
        ('{{ table("most") }}', "{% call table(...) %}"),
    ],
)
def test_a_post_without_an_experiment(blog, text, problem):
    blog.run("@bench.experiment(seed=[0])\ndef run(seed):\n    return {'x': 3.5}")
    blog.write("templates/en/hello.md", f"---\ndate: 2026-01-31\n---\n\n# Hello\n\n{text}\n")
    site = blog.render()
    assert [problem in each for each in site.problems] == [True] * bool(problem)
    assert site.notices == []


def test_front_matter_is_found_below_a_macro(blog):
    blog.run("@bench.experiment(seed=[0])\ndef run(seed):\n    return {'x': 3.5}")
    macro = '{% macro x() %}about {{ r.mean("x") | num }}{% endmacro %}'
    blog.write("templates/en/post.md", macro + "\n---\norder: 50\n---\n\n# Post\n\n{{ x() }}\n")
    assert "about 3.500" in blog.page()
