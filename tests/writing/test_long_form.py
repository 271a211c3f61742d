"""The mistakes of someone who writes a study in the long form are told in a line that says where to look."""

import re

import pytest

from bench.errors import LabError
from bench.experiments.design import Experiment, Grid, Simulation, cross
from bench.fitting import Fit, Model, Noise, Split
from tests.checkout import TOY
from tests.writing.conftest import EXPERIMENT


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("def fit(seed, model):", "def fit(seed, model)", r"post/experiment.py, line 8: SyntaxError"),
        ("EXPERIMENT =", "STUDY =", r"post/experiment.py: It must set EXPERIMENT"),
        ("rows=1500", "size=1500", r"post/experiment.py, line 9: TypeError: .*'size'"),
        ("def fit(seed, model)", "def fit(seed)", r"post/experiment.py: TypeError: .*'model'"),
        ("scores.test", "scores.tset", r"post/experiment.py, line 14: AttributeError: .*\nThe run that"),
        ("yield decision_at", "return decision_at", r"each row is a dict"),
        ("Model(model)", "Model(model, make=lambda: 0)", r"post/experiment.py: A fit cannot be sent.*`def`"),
        ("Model(model)", "Model(model, packages=[])", r"post/experiment.py: TypeError: unhashable"),
        ("digits=None", 'by=("rule",)', r"post/experiment.py: The table 'runs' has 'rule' in `by`"),
    ],
)
def test_a_mistake_in_an_experiment_is_located(blog, old, new, words):
    blog.write(EXPERIMENT, TOY.replace("range(16)", "range(1)").replace('"logistic", "lightgbm"', '"dummy"'))
    blog.edit(EXPERIMENT, old, new)
    with pytest.raises(LabError, match=words):
        blog.run()


def fit(seed):
    return Fit(Noise(rows=10, share=0.5, seed=seed), Split(seed=seed, test=0.5), Model("dummy"))


POINTS = cross(seed=[1])
TABLE = Simulation(points=POINTS, measure=print)


@pytest.mark.parametrize(
    ("design", "words"),
    [
        (lambda: Simulation(points=[], measure=print), "at least one point"),
        (lambda: Simulation(points=[{"a": 1}, {"b": 1}], measure=print), "the same factors"),
        (lambda: Simulation(points=POINTS, measure=print, by="rule"), r"by=\('rule',\)"),
        (lambda: Grid(points=POINTS, fit=lambda seed: None, measure=print).fits(), "must return a Fit"),
        (lambda: Experiment(revision=1, runs=TABLE, further={"sample": TABLE}), "named 'sample'"),
        (lambda: Experiment(revision=1, runs=TABLE, further={"runs": TABLE}), "named 'runs'"),
        (lambda: Experiment(revision=1, runs=TABLE, further={"a/b": TABLE}), "named 'a/b'"),
        (lambda: Experiment(revision=1, runs=Grid(points=POINTS, fit=fit, measure=lambda: 0)), "with `def`"),
    ],
)
def test_a_design_that_cannot_work_is_refused_before_any_fit(design, words):
    with pytest.raises(LabError, match=words):
        design()


SIMULATION = """
from bench.experiments.design import Experiment, Simulation

def measure(point):
    yield {"y": 1}

EXPERIMENT = Experiment(revision=1, runs=Simulation(points=[{"k": 1}], measure=measure))
"""
REPORT = """from bench.reporting.report import Report, claim

class Mine(Report):
    @claim(en="It holds.", ja="成り立つ。")
    def holds(self):
        yield eqaul("y", 1, 1)
"""


def test_broken_studies_are_listed_as_problems_and_the_rendering_lives_on(blog):
    for name in "abcd":
        blog.write(f"studies/{name}/experiment.py", SIMULATION)
        blog.write(f"templates/en/{name}.md", "# A\n")
    blog.run()
    blog.write("studies/b/experiment.py", "1 / 0")
    blog.write("studies/c/report.py", "\nimport no_such_module")
    blog.write("studies/d/report.py", REPORT)
    problems = "\n".join(blog.render().problems)
    assert "The study a has no report" in problems
    assert "b/experiment.py, line 1: ZeroDivisionError" in problems
    assert "c/report.py, line 2: ModuleNotFoundError" in problems
    assert re.search(r"d.holds no longer holds.*d/report.py, line 6: NameError", problems)
    assert "templates/" not in problems


SEARCH = """
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV

def right(labels, flags):
    return (labels == flags).mean()

def searched():
    return globals()["search"]()

def search():
    return GridSearchCV(LogisticRegression(), {"C": [1e-6, 1]}, cv=2, scoring=make_scorer(right))
"""


@pytest.mark.parametrize("make", ["search()", "searched"])
def test_an_edit_of_a_function_that_a_model_only_holds_or_looks_up_refits(blog, make):
    toy = TOY.replace("range(16)", "range(1)").replace('"logistic", "lightgbm"', '"mine"')
    blog.run(SEARCH + toy.replace("Model(model)", f"Model(model, make={make})"))
    assert blog.records.tp[0] > 0
    blog.edit(EXPERIMENT, "labels == flags", "labels != flags")
    assert blog.run()[1] == 0
    assert blog.records.tp[0] == 0
