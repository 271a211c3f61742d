import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from bench.errors import LabError
from bench.fitting.data import Rows
from bench.studies.drift.data import DATED_TABLES, PERIODS, Dated, Drifting, PeriodSplit, ShuffledPast

TIMES = np.random.default_rng(0).permutation(np.repeat(np.arange(1, 9), 50))
ROWS = Rows(np.zeros((TIMES.size, 1)), (np.arange(TIMES.size) % 5 == 0).astype(np.int8), times=TIMES)


def periods_in(split):
    return [set(TIMES[part].tolist()) for part in split.apply(ROWS)]


def test_a_period_split_keeps_the_order_of_time_whatever_the_order_of_the_rows():
    assert periods_in(PeriodSplit(trained_from=2, trained_to=4, labelled_to=6)) == [{2, 3, 4}, {5, 6}, {7, 8}]


def test_a_shuffled_past_mixes_the_past_and_keeps_later_periods_out():
    split = ShuffledPast(seed=0, validation=0.4, labelled_to=3)
    assert periods_in(split) == [{1, 2, 3}, {1, 2, 3}, {4, 5, 6, 7, 8}]
    assert sorted(np.concatenate(split.apply(ROWS))) == list(range(TIMES.size))


@pytest.mark.parametrize("times", [None, TIMES / 2])
def test_times_that_are_no_periods_are_refused(times):
    with pytest.raises(LabError, match="whole numbers, from 1"):
        PeriodSplit(trained_to=2, labelled_to=3).apply(Rows(ROWS.features, ROWS.labels, times=times))


@pytest.mark.parametrize("name", DATED_TABLES)
def test_each_period_of_a_real_table_has_both_classes_and_no_date_is_a_feature(name):
    rows = Dated(name).load()
    assert set(zip(rows.times, rows.labels, strict=True)) == {
        (period, label) for period in range(1, PERIODS + 1) for label in (0, 1)
    }
    assert not set(DATED_TABLES[name].dates) & set(rows.features)


def test_an_unknown_table_is_refused_with_the_known_ones():
    with pytest.raises(LabError, match="flights-late"):
        Dated("flights").load()


@pytest.mark.parametrize(
    ("shift", "changed"),
    [
        ("steady", set()),
        ("prevalence", {"prevalence", "chances"}),
        ("inputs", {"prevalence", "positives"}),
        ("relation", {"positives", "chances"}),
    ],
)
def test_a_shift_changes_what_it_says_and_nothing_else(shift, changed):
    data = Drifting(shift=shift, seed=0, steady_to=5, period_rows=30_000)

    def facts(period):
        features, labels = data.period(period)
        model = LogisticRegression().fit(features, labels)
        return {
            "prevalence": np.log(labels.mean()),
            "positives": 2 * features[labels == 1].mean(axis=0),
            "chances": np.append(model.coef_, model.intercept_ / 2),
        }

    before, after = facts(5), facts(PERIODS)
    assert {name for name in before if np.abs(after[name] - before[name]).max() > 0.25} == changed
