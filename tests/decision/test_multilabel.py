from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.metrics import f1_score

from bench import choose_threshold
from bench.decision import InputWarning
from bench.decision.multilabel import choose_thresholds, mixed_model
from bench.errors import InputError

pytestmark = pytest.mark.filterwarnings("error", "ignore:There are no positives")

SHARES = np.geomspace(0.2, 0.003, 30)
GAPS = np.random.default_rng(0).uniform(1, 3.5, 30)
KINDS = {
    "calibrated": lambda evidence: expit(evidence + logit(SHARES)),
    "class weights": expit,
    "a scale each": lambda evidence: evidence * np.geomspace(0.01, 100, 30) + np.arange(30),
    "votes": lambda evidence: expit(evidence + logit(SHARES)).round(2),
}


def draw(rows, kind="calibrated", seed=0):
    random = np.random.default_rng([seed, rows])
    labels = random.random((rows, SHARES.size)) < SHARES
    return labels, KINDS[kind](GAPS * (random.normal(GAPS * labels) - GAPS / 2))


def macro_f1(labels, flags):
    return np.mean(2 * (labels & flags).sum(axis=0) / np.maximum(labels.sum(axis=0) + flags.sum(axis=0), 1))


@pytest.mark.parametrize(("kind", "rows"), list(product(KINDS, [500, 5000])))
def test_on_new_rows_it_beats_one_threshold_and_each_labels_own(kind, rows):
    (truth, new), gains = draw(40_000, kind), []
    for seed in range(3):
        labels, scores = draw(rows, kind, seed)
        grid = np.quantile(scores, 1 - np.geomspace(0.5, 0.001, 40))
        rivals = 0.5, max(grid, key=lambda each: macro_f1(labels, scores >= each))
        chosen = [choose_thresholds(labels, scores, method=each) for each in ("auto", "empirical")]
        ours, *others = (macro_f1(truth, new >= each) for each in (*chosen, *rivals))
        gains.append(ours - np.array(others))
    assert np.mean(gains, axis=0).min() > 0


def test_the_mixed_model_finds_the_most_probable_weights(monkeypatch):
    monkeypatch.setattr(mixed_model, "_ROUNDS_BEFORE_LEARNING", 99)
    random = np.random.default_rng(0)
    offset, shared, own = (random.normal(size=(3, 8, *more)) for more in ((), (2,), (2,)))
    positives = random.integers(0, 6, (3, 8))

    def margin(free):
        return offset + shared @ free[:2] + np.einsum("lbk,lk->lb", own, free[2:].reshape(3, 2))

    best = minimize(
        lambda x: (5 * np.logaddexp(0, margin(x)) - positives * margin(x)).sum() + x @ x / 2, np.zeros(8)
    )
    design = mixed_model.Design(offset, shared, own, np.arange(2))
    assert mixed_model.fit_mixed(design, positives, np.full((3, 8), 5)) == pytest.approx(
        expit(margin(best.x)), abs=1e-4
    )


def test_calibrated_scores_get_the_cost_formula_and_one_micro_threshold():
    labels, scores = draw(5000)
    assert np.median(choose_thresholds(labels, scores, "cost", miss_cost=9)) == pytest.approx(0.1, abs=0.015)
    micro = choose_thresholds(labels, scores, "micro-f1")
    assert np.median(micro) == pytest.approx(f1_score(labels, scores >= micro, average="micro") / 2, abs=0.04)


@pytest.mark.parametrize("seed", range(5))
def test_the_empirical_micro_f1_is_the_best_of_all_combinations(seed):
    random = np.random.default_rng(seed)
    scores = random.random((12, 3)).round(1)
    labels = random.random((12, 3)) < scores

    def micro(thresholds):
        return macro_f1(labels.reshape(-1, 1), (scores >= thresholds).reshape(-1, 1))

    best = max(map(micro, product(*([*np.unique(each), np.inf] for each in scores.T))))
    assert micro(choose_thresholds(labels, scores, "micro-f1", "empirical")) == pytest.approx(best)


@pytest.mark.parametrize(("objective", "target"), [("recall", 0.7), ("budget", 0.1), ("mcc", None)])
def test_an_objective_that_borrows_nothing_is_that_of_each_label_alone(objective, target):
    labels, scores = (each[:, :3] for each in draw(1000))
    alone = [
        choose_threshold(*each, objective, target=target) for each in zip(labels.T, scores.T, strict=True)
    ]
    assert choose_thresholds(labels, scores, objective, target=target).tolist() == alone


@pytest.mark.parametrize("method", ["auto", "empirical"])
@pytest.mark.parametrize("constant", [False, True])
def test_a_label_with_no_positives_is_named_and_tags_few_rows(method, constant):
    labels, scores = draw(2000)
    labels[:, -1], scores[:, -1] = False, 0 if constant else scores[:, -1]
    names = [f"tag{place}" for place in range(30)]
    with pytest.warns(InputWarning, match="no positives of the label 'tag29'"):
        found = choose_thresholds(pd.DataFrame(labels, columns=names), scores, method=method)
    assert 0.01 < found[-1] < 1
    assert np.mean(scores[:, -1] >= found[-1]) < 0.01


def test_a_floor_that_a_label_cannot_keep_names_it():
    labels, scores = (each[:, [0, 25]] for each in draw(1000))
    with pytest.warns(InputWarning, match="recall of 0.8 for the label 1"):
        choose_thresholds(labels, scores, "recall", target=0.8)
    with pytest.raises(InputError, match="for the label 1"):
        choose_thresholds(labels, scores, "recall", target=0.8, confidence=0.9)


def test_the_form_and_the_order_of_the_input_change_nothing():
    labels, scores = draw(1500)
    expected, frames = choose_thresholds(labels, scores), [pd.DataFrame(each) for each in (labels, scores)]
    for given in (
        (sparse.csr_array(labels), scores),
        (labels[::-1].astype(int), scores[::-1]),
        (frames[0], frames[1].iloc[:, ::-1]),
        (labels, [np.column_stack([1 - each, each]) for each in scores.T]),
    ):
        assert choose_thresholds(*given) == pytest.approx(expected)
    assert choose_thresholds(labels, scores, sample_weight=np.full(1500, 7)) == pytest.approx(expected)


def test_weights_undo_a_thinning():
    labels, scores = (each[:, :8] for each in draw(30_000))
    thinned = ~labels.any(axis=1)
    kept = ~thinned | (np.arange(30_000) % 10 == 0)
    weighed = choose_thresholds(labels[kept], scores[kept], sample_weight=np.where(thinned, 10, 1)[kept])
    assert weighed == pytest.approx(choose_thresholds(labels, scores), abs=0.05)


@pytest.mark.parametrize(
    ("labels", "scores", "message"),
    [
        ([0, 1], [0.1, 0.9], "use choose_threshold"),
        ([[0, 1]], [[0.1, 0.2, 0.3]], "shape"),
        ([[0, 2], [1, 0]], [[0.1, 0.2], [0.3, 0.4]], "label 1 has values other than"),
        ([[0, 1], [1, 0]], [[0.1, np.nan], [0.3, 0.4]], "scores of the label 1"),
        ([[0, 0], [0, 0]], [[0.1, 0.2], [0.3, 0.4]], "No label has a positive"),
    ],
)
def test_bad_input_is_refused_with_its_cause(labels, scores, message):
    with pytest.raises(InputError, match=message):
        choose_thresholds(labels, scores)


def test_a_precision_out_of_reach_says_of_which_label():
    labels, scores = [[1, 0], [0, 1], [0, 0]], [[0.9, 0.9], [0.1, 0.5], [0.2, 0.1]]
    with pytest.raises(InputError, match=r"Label 2, .* the best is 0\.500"):
        choose_thresholds(labels, scores, "precision", "empirical", target=0.9)
