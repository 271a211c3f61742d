"""Which edits make records changed, which points they rerun, and how `mkdocs serve` follows them."""

import json
import shutil

import pandas as pd
import pytest

from bench.cache import Cache, Entry
from bench.errors import LabError
from bench.sources.reads import checksum
from tests.writing.conftest import EXPERIMENT

CODE = """
import shared
from . import aid

SIZES = [1, 2]
SCALE = 10

@bench.experiment(size=SIZES)
def run(size):
    return {"y": size * SCALE + aid.ONE + shared.TWO}
"""
CLAIM = """
from bench.reporting.claims import above

LIMIT = 20

def largest(r):
    return r.mean("y", size=2)

@bench.claim("It is large.")
def large(r):
    return above("y", largest(r), LIMIT)
"""


@pytest.fixture
def ran(blog):
    blog.write("shared.py", "TWO = 2\n")
    blog.write("studies/post/aid.py", "ONE = 1\n")
    blog.write("studies/__init__.py", "")
    assert blog.run(CODE) == (2, 0)
    return blog


@pytest.mark.parametrize(
    ("file", "statement"),
    [
        (EXPERIMENT, "SCALE = 11"),
        (EXPERIMENT, "aid.ONE = 5"),
        (EXPERIMENT, "_ = setattr(aid, 'ONE', 5)"),
        ("studies/post/aid.py", "ONE = 3"),
        ("shared.py", "TWO = 3"),
        ("studies/__init__.py", "import math; math.e = math.e"),
    ],
)
def test_an_edit_of_code_that_the_experiment_reaches_is_named_and_reruns_it(ran, file, statement):
    ran.append(file, f"\n{statement}\n")
    assert ran.status() == (
        f"post: changed. {file} has changed since the records were made. Run `imbalance-lab run post`."
    )
    assert ran.run() == (2, 0)
    assert ran.status().startswith("post: current")


@pytest.mark.parametrize(
    "found",
    [
        "globals()[name + '_limit']()",
        "getattr(sys.modules[__name__], name + '_limit')()",
        "eval(name + '_limit()')",
        "len(pandas.DataFrame({'x': range(9)}).query('x < @LIMIT'))",
    ],
)
def test_what_the_experiment_finds_by_a_computed_name_counts_and_a_table_still_does_not(blog, found):
    blog.run(f"""
        import sys, pandas
        LIMIT = 3
        def low_limit(): return LIMIT

        @bench.experiment(name="low")
        def run(name): return {{"y": {found}}}
    """)
    blog.append(EXPERIMENT, "def own_table(r): return r.rows()\n")
    assert blog.status().startswith("post: current")
    blog.edit(EXPERIMENT, "LIMIT = 3", "LIMIT = 4")
    assert blog.status().startswith("post: changed")
    blog.run()
    assert blog.records.y.tolist() == [4]


def test_no_release_may_change_these_digests_or_an_upgrade_would_stop_a_build(ran):
    manifest = json.loads((ran.root / "docs/data/post.json").read_text())
    assert (manifest["fingerprint"][:12], manifest["code"][EXPERIMENT][:12]) == (
        "a2432a811210",
        "37b7f936d126",
    )


def test_a_claim_reruns_nothing_and_a_new_level_only_its_own_point(ran):
    ran.append(EXPERIMENT, CLAIM + "# A comment.\n")
    ran.write("unused.py", "X = 1\n")
    assert ran.status().startswith("post: current")
    ran.edit(EXPERIMENT, "[1, 2]", "[1, 2, 3]")
    assert ran.status().startswith("post: stale")
    assert ran.run() == (1, 2)


def test_rendering_follows_each_edit_of_python_with_no_restart(ran):
    ran.append(EXPERIMENT, CLAIM)
    assert "23.000 [evidence]" in ran.page('{{ r.largest() | num }} {{ claim("large") }}')
    ran.edit(EXPERIMENT, "LIMIT = 20", "LIMIT = 30")
    assert "y: 23, must be > 30" in ran.render().problems[0]
    ran.edit(EXPERIMENT, "LIMIT = 30", "LIMIT = ((")
    assert "SyntaxError" in ran.render().problems[0]
    ran.write("tools/limits.py", "LIMIT = 10\n")
    ran.edit(EXPERIMENT, "LIMIT = ((", "from tools.limits import LIMIT")
    assert "[evidence]" in ran.page()
    ran.edit("tools/limits.py", "10", "40")
    assert "must be > 40" in ran.render().problems[0]


def test_a_figure_or_table_follows_a_file_that_it_reads(ran):
    ran.write("notes/a.txt", "first")
    ran.append(
        EXPERIMENT, "\ndef note_table(r):\n    return [{'note': open('notes/' + 'a' + '.txt').read()}]\n"
    )
    assert "First" in ran.page('{% call table("note") %}A.{% endcall %}')
    ran.write("notes/a.txt", "second")
    assert "Second" in ran.page()


def test_format_1_builds_with_a_word_on_the_page_and_is_remade(ran):
    manifest = json.loads((ran.root / "docs/data/post.json").read_text())
    del manifest["code"], manifest["inputs"]
    older = {"format": 1, "fingerprint": ran.r.study.format_1_fingerprint}
    ran.write("docs/data/post.json", json.dumps(manifest | older))
    assert "The code that made them was not checked." in ran.page('{{ r.mean("y", size=1) | num }}')
    assert ran.run() == (0, 2)
    assert "not checked" not in ran.page()


@pytest.mark.parametrize(("file", "old"), [("shared.py", "= 2"), ("docs/data/post.csv", ",13")])
def test_changed_records_fail_the_build_and_still_give_a_page_to_serve(ran, file, old):
    ran.write("mkdocs.yml", "INHERIT: !!python/name:bench.site.package.SETTINGS\n")
    ran.edit(file, old, f"{old}0")
    assert "It is 23.000." in ran.render('It is {{ r.mean("y", size=2) | num }}.').files["post.md"]
    with pytest.raises(LabError, match=rf"{file.rpartition('/')[2]} .*Run `imbalance-lab run post`"):
        ran.command("build")
    assert not (ran.root / "site").exists()


def test_an_edited_record_is_changed(ran):
    ran.edit("docs/data/post.csv", "1,13", "1,14")
    assert ran.status().startswith("post: changed. post.csv changed after the run.")
    assert ran.run() == (0, 2)


SHORT = "@bench.experiment(k=[1, 2])\ndef run(k):\n    return {'y': k * load()}\n"
LONG = """
from bench.experiments.design import Experiment, Simulation, cross
def measure(point):
    yield {'y': point['k'] * load()}
EXPERIMENT = Experiment(revision=1, runs=Simulation(points=cross(k=[1, 2]), measure=measure))
"""
IMPORTS = "import functools, pandas\nNAME = 'data/' + chr(120) + '.c' + 'sv'\n"
READERS = {
    "in the function": ("def load(): return pandas.read_csv(NAME).x.sum()", SHORT),
    "once a process": ("load = functools.cache(lambda: pandas.read_csv(NAME).x.sum())", SHORT),
    "on import": ("X = pandas.read_csv(NAME).x.sum()\ndef load(): return X", SHORT),
    "by a library in C": (
        "def load(): return pandas.read_parquet('data/x.parquet').x.sum()",
        SHORT,
    ),
    "by a computed name": (
        "def load(): return pandas.read_parquet(f'data/{chr(120)}.parquet').x.sum()",
        SHORT,
    ),
    "in a simulation": ("def load(): return pandas.read_csv(NAME).x.sum()", LONG),
}


@pytest.mark.parametrize("how", READERS)
def test_a_changed_data_file_is_named_and_reruns_every_point(blog, how):
    (blog.root / "data").mkdir()
    kind = "parquet" if "parquet" in READERS[how][0] else "csv"
    name = f"data/x.{kind}"
    blog.write("studies/post/report.py", "")
    blog.write("data/other.csv", "x\n1\n")
    getattr(pd.DataFrame({"x": [3]}), f"to_{kind}")(name)
    blog.run(IMPORTS + "\n".join(READERS[how]))
    assert list(json.loads((blog.root / "docs/data/post.json").read_text())["inputs"]) == [name]
    getattr(pd.DataFrame({"x": [4]}), f"to_{kind}")(name)
    assert f"post: changed. {name} has changed" in blog.render().problems[0]
    blog.run()
    assert blog.records.y.tolist() == [4, 8]


FOLDER = """
from pathlib import Path

@bench.experiment(k=[1])
def run(k):
    Path("scratch.txt").write_text("1")
    assert Path("scratch.txt").read_text()
    return {"y": sum(len(each.read_text()) for each in Path("data").glob("*.txt"))}
"""


def test_a_new_file_in_a_listed_folder_counts_and_what_the_study_writes_does_not(blog):
    blog.write("data/a.txt", "abc")
    blog.run(FOLDER)
    blog.write("scratch.txt", "2")
    assert blog.status().startswith("post: current")
    blog.write("data/b.txt", "de")
    assert blog.status().startswith("post: changed. data has changed")
    blog.run()
    assert blog.records.y.tolist() == [5]


def test_absent_data_is_no_change_and_the_page_says_so(blog):
    blog.write("data/a.txt", "abc")
    blog.run(FOLDER)
    (blog.root / "data/a.txt").unlink()
    assert blog.run() == blog.run(None, "--fresh") == (0, 0)
    assert "They were not checked against data, a.txt" in blog.page('{{ r.mean("y") | num }}')


def test_a_copy_of_a_lab_checks_its_cache_against_its_own_files(blog):
    blog.write("a.txt", "abc")
    cache = Cache(blog.root / "cache")
    cache.store("key", entry := Entry(b"3", {"a.txt": checksum(blog.root / "a.txt")}))
    copy = shutil.copytree(blog.root, blog.root.with_name("copy"))
    assert cache.load("key", copy) == entry
    (copy / "a.txt").write_text("abcd")
    assert cache.load("key", copy) is None
    assert cache.load("key", blog.root) == entry


def test_a_file_that_changes_during_the_run_gives_no_records(blog):
    blog.write("a.txt", "abc")
    with pytest.raises(LabError, match=r"a\.txt changed while post ran"):
        blog.run("""
            import os

            @bench.experiment(k=[1, 2])
            def run(k):
                size = len(open("a.txt").read())
                os.system("echo >> a.txt")
                return {"y": size}
        """)
    assert not (blog.root / "docs/data/post.csv").exists()


def test_only_the_libraries_that_it_imports_are_listed_and_another_version_is_a_note(blog):
    blog.run("import yaml\n@bench.experiment(k=1)\ndef run(k):\n    return yaml.safe_load('y: 1')\n")
    manifest = json.loads((blog.root / "docs/data/post.json").read_text())
    assert list(manifest["versions"]) == ["PyYAML"]
    blog.write("docs/data/post.json", json.dumps(manifest | {"versions": {"PyYAML": "0.1"}}))
    site = blog.render()
    assert site.problems == []
    assert "made with PyYAML 0.1 (now " in site.notices[0]
