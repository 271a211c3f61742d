import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.preprocessing import PolynomialFeatures

from bench.splitting.folds import folds_by_time, shuffled_folds
from bench.splitting.order import row_order
from bench.splitting.together import copies, merged, shares

ROWS = 2000
SEEDS = range(5)


def one_hot(random, columns, levels):
    return np.hstack([np.eye(levels)[random.integers(levels, size=ROWS)] for _ in range(columns)])


def sentences(random):
    return np.array([" ".join(map(str, words)) for words in random.integers(500, size=(ROWS, 8))])


FINE = {
    "five numbers": lambda random: random.normal(size=(ROWS, 5)),
    "two numbers": lambda random: random.normal(size=(ROWS, 2)),
    "one number and flags": lambda random: np.c_[random.random((ROWS, 4)) < 0.5, random.normal(size=ROWS)],
    "many categories": lambda random: random.integers(6, size=(ROWS, 10)),
    "many one-hot categories": lambda random: one_hot(random, 8, 10),
    "text": sentences,
}
COARSE = {
    "one rating": lambda random: random.integers(10, size=(ROWS, 1)),
    "flags": lambda random: random.random((ROWS, 5)) < 0.5,
    "rare flags": lambda random: random.random((ROWS, 12)) < 0.1,
    "a full grid": lambda random: random.integers(8, size=(ROWS, 3)),
    "a thin grid": lambda random: random.integers(20, size=(ROWS, 3)),
    "a thinner grid": lambda random: random.integers(4, size=(ROWS, 8)),
    "counts": lambda random: random.poisson(random.gamma(2, 1, (ROWS, 1)), (ROWS, 3)),
    "one-hot categories": lambda random: one_hot(random, 3, 10),
    "rounded numbers": lambda random: random.normal(size=(ROWS, 2)).round(1),
}


def rare(random):
    return random.random(ROWS) < 0.06


@pytest.mark.parametrize("kind", FINE)
@pytest.mark.parametrize("copying", ["positives once", "positives to half", "all twice"])
def test_copies_are_found(kind, copying):
    for random in map(np.random.default_rng, SEEDS):
        features, labels = FINE[kind](random), rare(random)
        again = {
            "positives once": np.flatnonzero(labels),
            "positives to half": random.choice(np.flatnonzero(labels), ROWS),
            "all twice": np.arange(ROWS),
        }[copying]
        rows = np.r_[np.arange(ROWS), again]
        found = copies(features[rows], labels[rows])
        assert np.mean(found[ROWS:] == found[again]) > 0.97
        assert shares(found).sum() == pytest.approx(ROWS, rel=0.02)


@pytest.mark.parametrize("kind", COARSE)
@pytest.mark.parametrize("noise", [0, 1])
def test_rows_that_coincide_are_no_copies(kind, noise):
    for random in map(np.random.default_rng, SEEDS):
        features = COARSE[kind](random)
        signal = features @ random.normal(size=features.shape[1])
        signal += noise * signal.std() * random.normal(size=ROWS)
        assert copies(features, signal >= np.quantile(signal, 0.9)) is None


@pytest.mark.parametrize("kind", ["a full grid", "a thin grid", "one-hot categories", "rounded numbers"])
@pytest.mark.parametrize("times_over", [2, None])
def test_a_class_oversampled_on_coarse_features_counts_as_it_was(kind, times_over):
    random = np.random.default_rng(0)
    features, labels = COARSE[kind](random), rare(random)
    positives = np.flatnonzero(labels)
    again = positives if times_over else random.choice(positives, ROWS - 2 * positives.size)
    rows = np.r_[np.arange(ROWS), again]
    found = copies(features[rows], labels[rows])
    assert np.unique(found[labels[rows]]).size == pytest.approx(positives.size, rel=0.15)
    assert np.unique(found[~labels[rows]]).size >= 0.9 * (ROWS - positives.size)


def test_coarse_columns_that_look_fine_are_told_by_their_labels():
    random = np.random.default_rng(0)
    coarse = random.integers(5, size=(ROWS, 3))
    features = PolynomialFeatures().fit_transform(coarse) @ random.normal(size=(10, 6))
    assert copies(features.round(9), random.random(ROWS) < coarse[:, 0] / 15) is None


@pytest.mark.parametrize("share_positive", [0, 0.05, 1])
def test_a_large_block_weighs_as_its_rows_beside_true_copies(share_positive):
    random = np.random.default_rng(0)
    features, labels = random.normal(size=(ROWS, 4)), rare(random)
    features[:700], labels[:700] = 0, random.random(700) < share_positive
    assert copies(features, labels) is None
    rows = np.r_[np.arange(ROWS), np.flatnonzero(labels)]
    assert np.unique(copies(features[rows], labels[rows])).size == ROWS


def test_times_tell_copies_of_coarse_rows():
    random = np.random.default_rng(0)
    features, labels, times = random.random((ROWS, 5)) < 0.5, rare(random), random.random(ROWS)
    rows = np.tile(np.arange(ROWS), 2)
    assert copies(features, labels, times) is None
    assert copies(features[rows], labels[rows], times[rows]).tolist() == rows.tolist()


def test_groups_and_copies_merge_along_chains():
    groups, sets = np.array(["a", "a", "b", None, None, "c"]), np.array([0, 1, 1, -1, -1, 2])
    assert merged(groups, sets).tolist() == [0, 0, 0, 1, 2, 3]
    assert merged(None, None) is None


@pytest.mark.parametrize("form", [pd.DataFrame, sparse.csr_array, sparse.coo_matrix, np.ndarray.tolist])
def test_the_order_is_that_of_the_contents_in_every_form(form):
    random = np.random.default_rng(0)
    features, labels = random.poisson(0.02, (200, 50)) * -1.0, random.random(200) < 0.3
    given = random.permutation(200)
    first, second = row_order(features, labels), given[row_order(form(features[given]), labels[given])]
    assert (features[first] == features[second]).all()
    assert (labels[first] == labels[second]).all()


@pytest.mark.parametrize(
    "rows",
    [
        ["free money", "hello", "see you at noon"],
        [{"a": 1}, {"b": 2}, {"a": 3}],
        [["a"], ["b", "c"], []],
        pd.Series(["x", None, "z"]),
        pd.DataFrame({"n": pd.array([1, None, 3]), "day": pd.date_range("2024", periods=3, tz="UTC")}),
        np.arange(24).reshape(3, 2, 4),
    ],
)
def test_any_rows_have_an_order(rows):
    assert row_order(rows).tolist() == (2 - row_order(rows[::-1])).tolist()


def test_shuffled_folds_spread_the_groups_of_the_rare_class():
    groups = np.arange(400) // 4
    labels = np.where((np.arange(400) < 40) & (np.arange(400) % 4 == 0), "fraud", "ok")
    for train, test in shuffled_folds(labels, groups, 5):
        assert (np.sum(labels[test] == "fraud"), test.size) == (2, 80)
        assert not set(groups[train]) & set(groups[test])


def test_folds_by_time_learn_from_the_past_and_from_other_groups():
    random = np.random.default_rng(0)
    times, groups = random.integers(30, size=600), random.integers(100, size=600)
    folds = folds_by_time(times, groups, 5)
    assert len(folds) == 5
    for train, test in folds:
        assert times[train].max() < times[test].min()
        assert not set(groups[train]) & set(groups[test])
