"""An experiment as one function: its levels, its rows, its means and its exhibits."""

import pickle
import re
import sys

import pytest
from bs4 import BeautifulSoup
from scipy import stats

from bench.errors import LabError
from bench.experiments.catalog import forget_studies
from bench.experiments.lab import Lab
from bench.experiments.running.cluster import packed
from tests.writing.conftest import EXPERIMENT

NOISY = """
import random

@bench.experiment(size=[10, 100], model=["none", "logistic"], seed=range(4))
def run(size, model, seed):
    return {"pH": size + (model == "none") * seed**2 + random.random(), "seconds": size * 1.234e-6}
"""
KINDS = """
import numpy as np

def quick(): ...

@bench.experiment(
    depth=[None, 3], rate=np.linspace(0.1, 0.5, 5)[1:3], shuffle=[True, False],
    layers=[(10,), (20, 20)], sort=[sorted, quick], code=["007", "NA"], name="one",
)
def run(depth, rate, shuffle, layers, sort, code, name):
    assert name == "one"
    total = (depth or 0) + rate + 10 * shuffle + 100 * sum(layers) + 1e4 * (sort is quick) + 1e5 * len(code)
    return {"total": np.float32(0) + np.float64(total), "depth": depth}
"""
EPOCHS = """
@bench.experiment(rate=[1, 2], seed=range(3))
def run(rate, seed):
    return [{"loss": rate * 10 - epoch + seed, "epoch": epoch} for epoch in (1, 5)]

@bench.experiment(seed=range(3))
def draws(seed):
    for each in range(seed + 1):
        yield {"loss": seed + 2 * each, "wait": seed * 3 + each}
"""


def cells(page):
    return [list(row.stripped_strings) for row in BeautifulSoup(page, "html.parser")("tr")]


def test_means_and_gains_have_students_intervals_over_the_seeds(blog):
    blog.run(NOISY)
    values = blog.records.pivot(index="seed", columns=["size", "model"], values="pH")
    for found, test in [
        (blog.r.mean("pH", size=10, model="none"), stats.ttest_1samp(values[10, "none"], 0)),
        (
            blog.r.gain("pH", "model", "none", "logistic", size=100),
            stats.ttest_rel(values[100, "none"], values[100, "logistic"]),
        ),
        (
            blog.r.mean("pH", size=10, model=["none", "logistic"]),
            stats.ttest_1samp(values[10].mean(axis="columns"), 0),
        ),
    ]:
        assert (found.low, found.high) == pytest.approx(test.confidence_interval())
        assert found == pytest.approx((found.low + found.high) / 2)
        assert found.runs == 4

    for levels, cause in [
        ({"size": 10}, r"mix the levels of model. Name one, as in model='none'"),
        ({"size": 11, "model": "none"}, "No record has size=11. The levels are 10, 100."),
        ({"size": "10", "model": "none"}, "No record has size='10'"),
        ({"size": [10, 11], "model": "none"}, "No record has size=11"),
        ({"sise": 10}, "no column 'sise'. They have size, model"),
    ]:
        with pytest.raises(LabError, match=cause):
            blog.r.mean("pH", **levels)


@pytest.mark.parametrize("generator", ["random", "random.Random(0)", "np.random.default_rng(0)"])
def test_a_shared_generator_differs_between_points_and_not_between_runs(blog, generator):
    blog.run(
        NOISY.replace("random\n", f"random, numpy as np\nrng = {generator}\n").replace(
            "random.random", "rng.random"
        )
    )
    first = blog.records
    assert (first.pH % 1).round(9).is_unique
    blog.command("run", "--fresh", "--jobs", "2")
    assert blog.records.equals(first)
    assert "all agree" in blog.command("verify", "--jobs", "1")


def test_levels_of_any_kind_are_found_again_and_no_seed_gives_no_interval(blog):
    blog.run(KINDS)
    assert blog.status().startswith("post: current")
    at = {"rate": 0.3, "shuffle": True, "layers": (20, 20), "sort": "quick", "code": "007"}
    assert blog.r.mean("total", depth=None, **at) == pytest.approx(314_010.3)
    assert blog.r.gain("total", "depth", 3, None, **at) == pytest.approx(3)
    assert len(blog.r.rows(depth=None, sort=sorted, code="NA")) == 8
    with pytest.raises(LabError, match="One run gives no interval"):
        _ = blog.r.mean("total", depth=None, **at).low
    assert "all agree" in blog.command("verify", "--jobs", "1", "--sample", "5")

    fixed = 'rate=0.2, layers=(10,), sort="sorted", code="NA"'
    page = blog.page(f"""
        {{% call summary("total", rows="depth", columns="shuffle", digits=1, {fixed}) %}}A.{{% endcall %}}
        {{% call plot("total", x="depth", alt="B.", {fixed}) %}}B.{{% endcall %}}
        {{{{ conditions() }}}}
    """)
    assert cells(page)[:3] == [
        ["depth", "shuffle = True", "shuffle = False"],
        ["None", "201,010.2", "201,000.2"],
        ["3", "201,013.2", "201,003.2"],
    ]


def test_rows_that_a_column_tells_apart_are_not_mixed_and_others_are_averaged(blog):
    blog.run(EPOCHS)
    assert list(blog.records) == ["rate", "seed", "row", "loss", "epoch"]
    assert blog.r.mean("loss", rate=2, epoch=5) == 16
    assert blog.r.gain("loss", "epoch", 5, 1, rate=1) == -4
    assert blog.r.mean("wait") == pytest.approx((0 + 3.5 + 7) / 3)
    assert blog.r.mean("draws.loss") == 2
    with pytest.raises(LabError, match="mix the levels of epoch"):
        blog.r.mean("loss", rate=2)
    with pytest.raises(LabError, match=r'Write "runs.loss" or "draws.loss"'):
        blog.r.mean("loss")
    assert "all agree" in blog.command("verify", "--jobs", "1")
    assert cells(blog.page('{% call summary("loss", columns="rate") %}A.{% endcall %}')) == [
        ["epoch", "rate = 1", "rate = 2"],
        ["1", "10.00", "20.00"],
        ["5", "6.00", "16.00"],
    ]


def test_an_unnamed_factor_gets_its_own_rows_or_lines_and_no_label_is_renamed(blog):
    blog.run(NOISY)
    site = blog.render("""
        It takes {{ r.mean("seconds", size=10, model="none") | num }} s.
        {% call summary(["seconds", "pH"], rows="size") %}A.{% endcall %}
        {% call plot("seconds", x="size", alt="B.", log="y") %}B.{% endcall %}
        {% call plot("seconds", x="model", alt="C.") %}C.{% endcall %}
    """)
    assert site.problems == []
    page = BeautifulSoup(site.files["post.md"], "html.parser")
    assert [row[:3] for row in cells(str(page))] == [
        ["size", "model", "seconds"],
        ["10", "none", "0.0000123"],
        ["10", "logistic", "0.0000123"],
        ["100", "none", "0.000123"],
        ["100", "logistic", "0.000123"],
    ]
    legends = [list(each.stripped_strings) for each in page.select(".legend")]
    assert legends == [["none", "logistic"], ["size = 10", "size = 100"]]
    assert [each["id"] for each in page("figure")] == ["figure-mean-seconds", "figure-mean-seconds-2"]
    assert "mathdefault" not in str(page)
    assert "It takes 0.0000123 s." in str(page)
    assert b"size,model,seconds,pH\r\n10,none,1.234e-05," in site.files["post/tables/mean-seconds-pH.csv"]


def test_a_point_with_no_value_is_a_blank_cell_and_never_dropped_from_a_mean(blog):
    blog.run("""
        @bench.experiment(n=[1, 2, 3], seed=range(2))
        def run(n, seed):
            return {"ms": None if n == 3 or (n, seed) == (2, 1) else 5, "note": "slow"}
    """)
    page = blog.page('{% call summary("ms", rows="n", n=[1, 3]) %}A.{% endcall %}')
    assert cells(page) == [["n", "ms"], ["1", "5.000"], ["3", "–"]]
    page = blog.page('{% call summary("ms", n=1, intervals=true, digits=1) %}A.{% endcall %}')
    assert cells(page) == [["ms"], ["5.0 [5.0,\u00a05.0]"]]
    with pytest.raises(LabError, match="ms has no value at n=2, seed=1"):
        blog.r.mean("ms", n=2)
    with pytest.raises(LabError, match="note holds text"):
        blog.r.mean("note", n=1)


def test_an_authors_own_frame_figure_names_and_helpers_reach_the_page(blog):
    blog.run(NOISY)
    blog.append(
        EXPERIMENT,
        """
        import matplotlib.pyplot as plt
        import pandas as pd

        NAMES = {"none": "bare <b>", "size": {"en": "Rows", "de": "Zeilen"}}

        def largest(r):
            return max(r.levels("size"))

        def own_table(r):
            return pd.DataFrame({"year": [2020, 2021], "note": ["=1+1", "<i>"], "x": [0.12345, None]})

        def own_figure(r):
            plt.loglog(r.levels("size"), [1, 1000], label="line")
            plt.legend()
    """,
    )
    site = blog.render("""
        {{ r.largest() | count }}
        {% call table("own") %}A.{% endcall %}
        {% call summary("seconds", columns="model") %}B.{% endcall %}
        {% call figure("own", alt="C.") %}C.{% endcall %}
    """)
    assert site.problems == []
    page = site.files["post.md"]
    assert "\n100\n" in page
    assert cells(page)[:4] == [
        ["year", "note", "x"],
        ["2020", "=1+1", "0.123"],
        ["2021", "<i>", "–"],
        ["Rows", "bare <b>", "logistic"],
    ]
    assert b"2020,'=1+1,0.12345" in site.files["post/tables/own.csv"]
    assert re.search(r'<svg class="panel".*currentColor.*>line</text>', page)
    assert "mathdefault" not in page
    assert (
        "Define other_figure(r)" in blog.render('{% call figure("other", alt="") %}{% endcall %}').problems[0]
    )


@pytest.mark.parametrize(
    ("factors", "body", "cause"),
    [
        ("k=[1, 0]", "return {'y': 1 / k}", r"experiment.py, line 4: ZeroDivisionError.*\n.*: run\(k=0\)$"),
        (
            "k='a'",
            "from . import aid; aid.f()",
            r"aid.py, line 2 \(called from experiment.py, line 4\).*\n.*k='a'",
        ),
        ("k=1", "import aid", r"line 4: ModuleNotFoundError.*write `from . import aid`"),
        ("k=1", "raise SystemExit(0)", "line 4: SystemExit"),
        ("k=1", "pass", r"run\(\) returned None. Return a dict"),
        ("k=1", "return 0.5", r"returned 0.5. Return a dict"),
        ("k=1", "return {'y': [1, 2]}", "'y' is of the type list.*return a list of rows"),
        ("k=1", "return {'k': 2}", "'k' is a factor"),
        ("n=1", "pass", r"line 2: run\(\) must take the factors n"),
        ("k=[]", "pass", "k has no level"),
        ("k=[1, 1.0]", "pass", "level 1 twice"),
        ("k=[lambda: 1]", "pass", "no short name.*look each one up in a dict"),
        ("k=[bench]", "pass", "cannot be sent to a worker"),
    ],
)
def test_a_mistake_names_its_line_and_its_point(blog, factors, body, cause):
    blog.write("studies/post/aid.py", "def f():\n    raise KeyError\n")
    with pytest.raises(LabError, match=cause):
        blog.run(f"@bench.experiment({factors})\ndef run(k):\n    {body}\n")
    assert not list(blog.root.glob("docs/data/post.*"))


def test_a_stopped_run_resumes_from_the_points_that_ended(blog, monkeypatch):
    monkeypatch.setenv("STOP_AT", "3")
    with pytest.raises(LabError, match=r"run\(k=3\)"):
        blog.run("""
            import os, time

            @bench.experiment(k=range(4))
            def run(k):
                if str(k) == os.environ.get("STOP_AT"):
                    time.sleep(0.5)
                    raise MemoryError
                return {"y": k}
        """)
    monkeypatch.delenv("STOP_AT")
    assert blog.run() == (1, 3)


def test_a_call_travels_to_a_cluster_with_the_modules_that_it_uses(blog, monkeypatch):
    cloudpickle = pytest.importorskip("cloudpickle")
    monkeypatch.setattr(cloudpickle.cloudpickle, "_PICKLE_BY_VALUE_MODULES", set())
    blog.write("aid.py", "import random\nRNG = random.Random(0)\ndef draw():\n    return RNG.random()\n")
    blog.write(EXPERIMENT, "import aid, bench\n@bench.experiment(k=3)\ndef run(k): return {'y': aid.draw()}")
    (call,) = Lab.find().studies["post"].specs("runs")
    sent, here = packed(call), call.compute()
    forget_studies(blog.root / "studies")
    sys.path.remove(str(blog.root))
    assert pickle.loads(sent).compute() == here


@pytest.mark.parametrize(
    "imported", ["from .aid import draw", "from . import aid; draw = lambda: aid.draw()"]
)
def test_a_helpers_generator_differs_between_points_and_not_between_runs(blog, imported):
    blog.write(
        "studies/post/aid.py", "import random\nRNG = random.Random(0)\ndef draw(): return RNG.random()\n"
    )
    blog.run(f"{imported}\n@bench.experiment(seed=range(12))\ndef run(seed): return {{'y': draw()}}\n")
    first = blog.records
    assert first.y.is_unique
    blog.command("run", "--fresh", "--jobs", "2")
    assert blog.records.equals(first)
    assert "3 runs repeated, all agree" in blog.command("verify", "--jobs", "1", "--sample", "3")


def test_an_index_that_says_what_each_row_is_about_is_kept(blog):
    blog.run("""
        import pandas as pd

        @bench.experiment(seed=range(2))
        def run(seed):
            return pd.DataFrame({"precision": [0.9 + seed / 50, 0.1 + seed / 50]}, index=["common", "rare"])

        def own_table(r):
            return pd.Series({1: 0.25, 5: 0.5}, name="recall")
    """)
    assert blog.r.mean("precision", index="rare") == pytest.approx(0.11)
    with pytest.raises(LabError, match="mix the levels of index"):
        blog.r.mean("precision")
    assert cells(blog.page('{% call table("own") %}A.{% endcall %}'))[1:] == [["1", "0.250"], ["5", "0.500"]]


def test_each_table_of_a_page_shows_and_downloads_its_own_rows(blog):
    blog.run("@bench.experiment(k=[1, 5])\ndef run(k): return {'y': 10 * k}\n")
    site = blog.render("""
        {% for test in ["eq", "gt"] %}
        {% call summary("y", rows="k", k=r.levels("k") | select(test, 1), digits=0) %}A.{% endcall %}
        {% call table("own", rows=[{"test": test}]) %}B.{% endcall %}
        {% endfor %}
    """)
    assert [row for row in cells(site.files["post.md"]) if row[0].isdigit()] == [["1", "10"], ["5", "50"]]
    assert [site.files[f"post/tables/{name}.csv"].split()[1] for name in ("own", "own-2")] == [b"eq", b"gt"]


@pytest.mark.parametrize(
    ("checks", "holds"),
    [("FALSE and TRUE", False), ("TRUE and FALSE", False), ("TRUE and TRUE", True), ("FALSE or TRUE", True)],
)
def test_checks_joined_by_and_or_by_or_mean_what_they_say(blog, checks, holds):
    blog.run(f"""
        from bench.reporting.claims import above

        @bench.experiment(k=1)
        def run(k): return {{"y": k}}

        @bench.claim("Both.")
        def both(r):
            TRUE, FALSE = above("y", r.mean("y"), 0), above("y", r.mean("y"), 2)
            yield {checks}
    """)
    assert blog.r.verdicts["both"].holds == holds
