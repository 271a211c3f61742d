"""`choose_rule` against a search for one offset a class, on data and models that its study does not use."""

import time
import tracemalloc
from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import GaussianNB

from bench import choose_rule
from bench.decision.multiclass import class_counts
from bench.fitting import Model, Part
from bench.fitting.data import Rows
from bench.fitting.several_classes import LongTailed
from bench.fitting.training import train
from bench.studies.multi_class.data import ClassTable, class_table_rows
from bench.studies.multi_class.measures import MACRO_F1, predictions
from tests.decision.long_tails import MODELS as DISTORTIONS
from tests.decision.long_tails import Case

VALIDATION, DRAWS = 600, 20
RULES = ("argmax", "offsets", "choose-rule")
TABLES = (
    ClassTable("keel/fars", "INJURY_SEVERITY"),
    ClassTable("keel/car", "Acceptability"),
    ClassTable("keel/contraceptive", "Contraceptive_method"),
    ClassTable("DAAG/nassCDS", "injSeverity", ("dead", "caseid", "weight")),
    ClassTable("carData/Chile", "vote"),
    ClassTable("ISLR/Wage", "maritl"),
)
MODELS = (
    Model("logistic"),
    Model("lightgbm"),
    Model("small-forest", make=RandomForestClassifier(50)),
    Model("naive-bayes", make=GaussianNB()),
)


def measure() -> Iterator[tuple[str, float, float, str]]:
    """What was measured, our figure, the baseline's, and the target."""
    sets = [class_table_rows(table) for table in TABLES]
    sets += [LongTailed(classes=size, ratio=ratio, seed=0).load() for size, ratio in ((3, 100), (8, 20))]
    means = pd.DataFrame([_macro_f1(model, rows) for rows in sets for model in MODELS])
    gains = means.sub(means["argmax"], axis="index")
    what = f"Rule, {len(means)} pairs of data and model"
    yield f"{what}: gain in macro-F1", gains["choose-rule"].mean(), gains.offsets.mean(), "1.25"
    worst = means.iloc[gains["choose-rule"].argmin()]
    yield f"{what}: macro-F1 against argmax, at worst", worst["choose-rule"], worst["argmax"], "about 1"
    yield from _few_rows()
    yield _memory()


def _macro_f1(model: Model, rows: Rows) -> "pd.Series[float]":
    """One fit on 40% of the rows. The others are dealt several times into validation and test rows."""
    random, size = np.random.default_rng(0), int(rows.labels.max()) + 1
    seen, unseen = map(rows.take, np.split(random.permutation(rows.labels.size), [rows.labels.size * 2 // 5]))
    scores = train(model, seen).scores(unseen.features, size)
    priors, results = np.bincount(seen.labels, minlength=size) / seen.labels.size, []
    for _ in range(DRAWS):
        choose, judge = np.split(random.permutation(unseen.labels.size), [VALIDATION])
        validation = Part(unseen.labels[choose], scores[choose])
        said = {rule: predictions(rule, MACRO_F1, validation, scores[judge], priors) for rule in RULES}
        results.append({rule: class_counts(unseen.labels[judge], said[rule]).macro.f1 for rule in RULES})
    return pd.DataFrame(results).mean()


def _few_rows() -> Iterator[tuple[str, float, float, str]]:
    """One plus the mean gain over argmax, so that a ratio under 1 is a loss."""
    grid = product((4, 10), (1, 30, 300), (1.5, 3), (60, 200), DISTORTIONS)
    cases = [Case(*each) for each in grid]
    for objective in ("macro-f1", "balanced-accuracy"):
        gains = [case.gains(objective, draws=20, seed=2).mean() for case in cases]
        what = f"Rule, {len(cases)} simulated cases of few rows: 1 + gain in {objective}"
        yield f"{what}, on average", 1 + float(np.mean(gains)), 1, "above 1"
        yield f"{what}, at worst", 1 + min(gains), 1, "1"


def _memory(rows: int = 1_000_000, classes: int = 100) -> tuple[str, float, float, str]:
    random, shares = np.random.default_rng(0), np.geomspace(100, 1, classes)
    labels = random.choice(classes, rows, p=shares / shares.sum())
    table = random.standard_normal((rows, classes), np.float32)
    table[np.arange(rows), labels] += 3
    np.exp(table, out=table)
    table *= shares
    table /= table.sum(axis=1, keepdims=True)
    tracemalloc.start()
    start = time.process_time()
    choose_rule(labels, table).predict(table)
    seconds, peak = time.process_time() - start, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    what = f"Rule, a million rows of 100 classes in {seconds:.0f} s: further MB against the array's"
    return what, peak / 1e6, table.nbytes / 1e6, "a few times"
