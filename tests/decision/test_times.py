"""Reading times, cutting them into periods, and the replay."""

from datetime import date

import numpy as np
import pandas as pd
import pytest

from bench import choose_threshold, sweep
from bench.decision import by_period, choose, outlook, safe_threshold, support
from bench.decision.rows.times import split_periods, time_array
from bench.decision.uncertainty.periods import forecast
from bench.errors import InputError


@pytest.mark.parametrize(
    "time",
    [
        "2024-03-19",
        "2024/3/19 00:00",
        "2024年3月19日",
        "19.03.2024",
        "3/19/24 12:00 AM",
        "Mar 19, 2024",
        "2024-03-19T09:00:00+09:00",
        date(2024, 3, 19),
        pd.Timestamp("2024-03-19 09:00", tz="Asia/Tokyo"),
    ],
)
def test_spellings_of_one_moment(time):
    assert time_array([time])[0] == np.datetime64("2024-03-19")


def test_a_date_that_could_be_read_two_ways_is_refused():
    with pytest.raises(InputError, match="day or the month first"):
        time_array(["03/04/2024", "05/06/2024"])


@pytest.mark.parametrize(
    ("days", "periods", "first"),
    [
        (10, 10, "2024-01-01"),
        (70, 10, "2024-01-01"),
        (366, 12, "2024-01"),
        (731, 8, "2024-Q1"),
        (2900, 8, "2024"),
    ],
)
def test_dates_go_by_the_longest_unit_that_gives_enough_periods(days, periods, first):
    codes, names = split_periods(np.datetime64("2024-01-01") + np.arange(days)[::-1])
    assert (len(names), names[0], codes[0], codes[-1]) == (periods, first, periods - 1, 0)


def test_many_numbers_are_cut_into_equal_periods():
    assert np.bincount(split_periods(np.arange(1200) * 0.5)[0]).tolist() == [100] * 12


def dated(separations, rows=600):
    random = np.random.default_rng(0)
    times = random.integers(len(separations), size=rows * len(separations))
    labels = random.random(times.size) < 0.2
    return labels, random.normal(labels * np.take(separations, times)), times


def test_the_replay_chooses_on_the_past_alone():
    labels, scores, times = dated([2] * 4)
    curve = sweep(labels, scores, times=times)
    steps = outlook(curve, choose(curve)).replay.steps
    assert [step.period for step in steps] == ["1", "2", "3"]
    for period, step in enumerate(steps, start=1):
        assert step.threshold == choose_threshold(labels[times < period], scores[times < period])
        assert step.counts == sweep(labels[times == period], scores[times == period]).at(step.threshold)
    assert sum(each.counts.tp for each in by_period(curve, 1)) == curve.at(1).tp
    assert support(curve).too_few == ("periods",)


def test_a_decaying_model_lowers_the_outlook_and_the_floor():
    labels, scores, times = dated(np.linspace(3, 1.5, 8))
    pooled, timed, latest = sweep(labels, scores), sweep(labels, scores, times=times), times == 7
    threshold, now = choose(pooled), sweep(labels[latest], scores[latest])
    naive, ahead = (outlook(each, threshold).expected for each in (pooled, timed))
    assert ahead.low < now.at(threshold).f1 < naive.low
    assert ahead.value < naive.low
    usual, safer = (safe_threshold(each, "recall", 0.8).threshold for each in (pooled, timed))
    assert now.at(usual).recall < 0.8 <= now.at(safer).recall


@pytest.mark.parametrize("path", [lambda noise: noise, np.cumsum], ids=["scatter", "wander"])
def test_the_forecast_holds_the_next_value(path):
    random = np.random.default_rng(0)
    series = [path(random.normal(size=7)).tolist() for _ in range(400)]
    found = [(forecast(values[:-1]), values[-1]) for values in series]
    assert 0.92 <= np.mean([ahead.low <= value <= ahead.high for ahead, value in found]) < 1
