import json
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy.special import softmax
from sklearn import metrics

from bench import choose_rule
from bench.decision import InputWarning
from bench.decision.multiclass import Rule, class_counts
from bench.errors import InputError
from tests.decision.long_tails import Case

SHARES = np.array([0.75, 0.15, 0.07, 0.03])
NAMES = np.array(["ok", "late", "lost", "broken"])


def draw(rows, seed=0, shares=SHARES, apart=1.6):
    """Labels, and their true probabilities."""
    random = np.random.default_rng(seed)
    labels = random.choice(shares.size, rows, p=shares)
    signal = random.normal(size=(rows, shares.size)) + apart * np.eye(shares.size)[labels]
    return labels, softmax(apart * signal + np.log(shares), axis=1)


LABELS, P = draw(600)
NEW_LABELS, NEW_P = draw(20_000, seed=999)


def macro_f1(predictions):
    return class_counts(NEW_LABELS, predictions).macro.f1


@pytest.mark.parametrize("average", ["macro", "micro", "weighted"])
def test_counts_and_averages_are_scikit_learns(average):
    weights, said = np.random.default_rng(0).random(600), NAMES[P[:, :3].argmax(axis=1)]
    counts = class_counts(NAMES[LABELS], said, sample_weight=weights)
    ours = getattr(counts, average)
    theirs = metrics.precision_recall_fscore_support(
        NAMES[LABELS], said, average=average, sample_weight=weights, zero_division=0
    )
    assert (ours.precision, ours.recall, ours.f1) == pytest.approx(theirs[:3])
    assert counts.confusion == pytest.approx(
        metrics.confusion_matrix(NAMES[LABELS], said, sample_weight=weights)
    )


@pytest.mark.parametrize("distort", [lambda p: p, lambda p: p**3, lambda p: p / SHARES, lambda p: p.round(1)])
def test_it_comes_near_the_best_power_on_true_probabilities_whatever_distorts_them(distort):
    def seen(p):
        return distort(p) / distort(p).sum(axis=1, keepdims=True)

    best = max(macro_f1((NEW_P / SHARES**power).argmax(axis=1)) for power in np.linspace(0, 1, 11))
    rules = [choose_rule(labels, seen(p), evidence=False) for labels, p in (draw(600, s) for s in range(4))]
    assert np.mean([macro_f1(rule.predict(seen(NEW_P))) for rule in rules]) > best - 0.012
    assert best - 0.012 > macro_f1(NEW_P.argmax(axis=1))


def test_balanced_accuracy_and_costs_come_to_bayes_rule():
    labels, p = draw(5_000)
    costs = np.array([[0, 1, 1, 1], [3, 0, 2, 2], [9, 5, 0, 1], [20, 9, 4, 0]])
    balanced = choose_rule(labels, p, objective="balanced-accuracy", evidence=False)
    assert np.mean(balanced.predict(NEW_P) == (NEW_P / SHARES).argmax(axis=1)) > 0.93
    named = pd.DataFrame(costs, NAMES, NAMES).iloc[::-1, [2, 0, 1, 3]]
    cheapest = choose_rule(NAMES[labels], p, NAMES, costs=named, evidence=False)
    assert np.mean(cheapest.predict(NEW_P) == NAMES[(NEW_P @ costs).argmin(axis=1)]) > 0.93


def test_the_rule_is_its_numbers():
    rule = choose_rule(NAMES[LABELS], P, NAMES)
    numbers = json.loads(json.dumps(rule.to_dict()))
    q = softmax(numbers["power"] * np.log(NEW_P + numbers["floor"]) + numbers["shift"], axis=1)
    assert (NAMES[(numbers["scale"] * (q - numbers["bar"])).argmax(axis=1)] == rule.predict(NEW_P)).all()
    assert Rule.from_dict(numbers) == pickle.loads(pickle.dumps(rule)) == rule
    assert f"{rule.bar[-1]:g}" in str(rule).splitlines()[-1]
    with pytest.raises(InputError, match="not the numbers of a rule"):
        Rule.from_dict(numbers | {"bar": [0.1]})


def test_weights_undo_a_thinned_class_and_their_scale_is_nothing():
    labels, p = draw(6_000)
    kept = (labels > 0) | (np.arange(labels.size) % 10 == 0)
    weights = np.where(labels > 0, 1.0, 10.0) * kept
    rule = choose_rule(labels, p, sample_weight=weights, evidence=False)
    assert rule == choose_rule(labels[kept], p[kept], sample_weight=weights[kept] / 1024, evidence=False)
    assert macro_f1(rule.predict(NEW_P)) > macro_f1(choose_rule(labels[kept], p[kept]).predict(NEW_P)) + 0.02


def test_copies_within_a_group_are_no_more_evidence():
    def width(rule):
        return rule.evidence.new_rows.expected.high - rule.evidence.new_rows.expected.low

    copies = np.tile(np.arange(600), 6)
    alone = width(choose_rule(LABELS, P))
    assert width(choose_rule(LABELS[copies], P[copies], groups=copies)) == pytest.approx(alone, rel=0.15)
    assert width(choose_rule(LABELS[copies], P[copies])) < alone / 2


def test_the_outlook_holds_on_new_rows():
    held, errors = [], []
    for seed in range(40):
        rule = choose_rule(*draw(400, seed))
        expected, truth = rule.evidence.new_rows.expected, macro_f1(rule.predict(NEW_P))
        held.append(expected.low <= truth <= expected.high)
        errors.append(expected.value - truth)
    assert np.mean(held) >= 0.9
    assert abs(np.mean(errors)) < 0.02


def test_a_class_with_no_rows_or_one():
    others = np.flatnonzero(LABELS < 3)
    with pytest.warns(InputWarning, match="'broken' has no rows"):
        absent = choose_rule(NAMES[LABELS[others]], P[others], NAMES)
    assert absent.predict([[0.01, 0.01, 0.01, 0.97]]).tolist() == ["broken"]
    rows = np.r_[others, np.argmax(LABELS == 3)]
    single = choose_rule(LABELS[rows], P[rows])
    assert [(each.kind, each.classes) for each in single.evidence.cautions] == [("few-rows", (3,))]
    assert single.predict([[0.1, 0.05, 0.05, 0.8]]).tolist() == [3]


@pytest.mark.parametrize(
    ("objective", "case", "least"),
    [
        ("macro-f1", Case(classes=10, ratio=1000, apart=2, rows=200), 0.005),
        ("macro-f1", Case(classes=10, ratio=1000, apart=3.5, rows=200), -0.001),
        ("macro-f1", Case(classes=10, ratio=100, apart=1, rows=200), 0.04),
        ("macro-f1", Case(classes=10, ratio=100, apart=2, rows=200, unsampled=3), 0),
        ("macro-f1", Case(classes=10, ratio=100, apart=2, rows=200, model="weighted"), 0.06),
        ("macro-f1", Case(classes=10, ratio=1, apart=2, rows=30), -0.001),
        ("macro-f1", Case(classes=3, ratio=100, apart=3, rows=100, model="overconfident"), -0.001),
        ("balanced-accuracy", Case(classes=10, ratio=1000, apart=2, rows=200, model="weighted"), -0.001),
        ("balanced-accuracy", Case(classes=10, ratio=100, apart=2, rows=200), 0.1),
        ("cost", Case(classes=10, ratio=10, apart=2, rows=50), -0.001),
    ],
    ids=str,
)
def test_with_few_rows_it_gains_what_there_is_and_does_not_lose_to_the_argmax(objective, case, least):
    assert case.gains(objective, draws=12).mean() >= least


def test_rows_that_do_not_sum_to_one_are_scaled_and_told():
    with pytest.warns(InputWarning, match="600 rows do not sum to 1"):
        assert choose_rule(LABELS, 100 * P) == choose_rule(LABELS, P)


def test_a_frames_columns_are_taken_by_name():
    frame = pd.DataFrame(P, columns=[f"p_{name}" for name in NAMES])
    expected = choose_rule(NAMES[LABELS], P, NAMES).predict(P)
    for classes in (None, NAMES):
        rule = choose_rule(NAMES[LABELS], frame.iloc[:, ::-1], classes)
        assert (rule.predict(frame) == expected).all()


def test_an_array_is_read_in_the_order_of_the_frame_that_chose_the_rule_or_refused():
    rule = choose_rule(NAMES[LABELS], pd.DataFrame(P, columns=NAMES))
    assert rule.classes == tuple(NAMES)
    with pytest.raises(InputError, match="3 columns, but the rule is for 4"):
        rule.predict(P[:, :3])


@pytest.mark.parametrize(
    ("labels", "probabilities", "options", "message"),
    [
        (NAMES[LABELS], P, {}, "another order"),
        (LABELS, P[:, [0, 1, 3, 2]], {}, "another order"),
        (NAMES[LABELS], P[:, :3], {"classes": NAMES[:3]}, "'broken' has no column"),
        (NAMES[LABELS.clip(0, 2)], P, {}, "a class has no rows"),
        (LABELS, np.log(P), {}, "softmax"),
        (LABELS, P * [1, 1, np.nan, 1], {}, "missing"),
        (np.r_[np.nan, LABELS[1:]], P, {}, "labels are missing"),
        ([None, *NAMES[LABELS[1:]]], P, {"classes": NAMES}, "labels are missing"),
        (LABELS[1:], P, {}, "599 labels but 600"),
        (LABELS, P, {"sample_weight": -np.ones(600)}, "negative"),
        (LABELS, P, {"costs": np.eye(4)}, "right prediction costs the most"),
        (LABELS, P, {"objective": "cost"}, "needs `costs`"),
    ],
)
def test_what_cannot_be_used_is_named(labels, probabilities, options, message):
    with pytest.raises(InputError, match=message):
        choose_rule(labels, probabilities, **options)


def test_a_large_table_is_not_copied():
    random = np.random.default_rng(0)
    table = random.random((1_000_000, 8), np.float32)
    table /= table.sum(axis=1, keepdims=True)
    labels = random.integers(8, size=len(table))
    tracemalloc.start()
    choose_rule(labels, table, evidence=False).predict(table)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * table.nbytes
