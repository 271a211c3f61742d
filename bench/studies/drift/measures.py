"""What is recorded from each fit: later periods under each policy, and forecasts beside what came."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from bench.decision import ENOUGH, Interval, Sweep, choose, fit_sigmoid, outlook, shift_prevalence, sweep
from bench.decision.inputs import Floats, Ints
from bench.experiments.design import Point, Row
from bench.experiments.measures import decision_at
from bench.fitting import Part, Scores
from bench.studies.drift.data import PERIODS

TRAINED_TO, WINDOW = 3, 2
LAUNCH = TRAINED_TO + WINDOW
"""The last period before the model goes live. Its threshold is chosen on the `WINDOW` that ends here."""
LIVE = range(LAUNCH + 1, PERIODS + 1)
LATE = 2
DELAYS = (0, LATE)
"""How many of the periods just past still lack their labels."""
FORECAST = range(TRAINED_TO + ENOUGH["periods"] + 1, PERIODS + 1)
"""With fewer periods behind it, `check --time` gives no interval."""

_ROUNDS = 200
_LEAST_SHARE = 1e-4


@dataclass(frozen=True)
class Stream:
    """All the rows that the model was not trained on."""

    rows: Part
    periods: Ints

    @classmethod
    def of(cls, scores: Scores) -> "Stream":
        first, later = scores.validation, scores.test
        rows = Part(np.append(first.labels, later.labels), np.append(first.scores, later.scores))
        return cls(rows, np.append(scores.validation_context["times"], scores.test_context["times"]))

    def between(self, first: int, last: int) -> Part:
        kept = (self.periods >= first) & (self.periods <= last)
        return Part(self.rows.labels[kept], self.rows.scores[kept])


def labelled_to(period: int, delay: int) -> int:
    """The last period whose labels are in when `period` begins."""
    return max(period - 1 - delay, LAUNCH)


def policies(scores: Scores, _: Point) -> Iterator[Row]:
    """Every policy that keeps the model."""
    stream, launch = Stream.of(scores), scores.validation
    chosen = {
        last: choose(sweep(*stream.between(last - WINDOW + 1, last))) for last in range(LAUNCH, PERIODS)
    }
    share, calibrated = np.mean(launch.scores >= chosen[LAUNCH]), fit_sigmoid(*launch)
    for period in LIVE:
        labels, now = stream.between(period, period)
        curve, estimated = sweep(labels, now), estimated_prevalence(calibrated(now), launch.labels.mean())
        thresholds = {
            ("keep", 0): chosen[LAUNCH],
            ("share", 0): float(np.quantile(now, 1 - share)) if share else np.inf,
            ("estimated", 0): choose(sweep(*launch, prevalence=estimated)),
            ("known", 0): choose(sweep(*launch, prevalence=max(labels.mean(), _LEAST_SHARE))),
            ("hindsight", 0): curve.best("f1"),
            **{("rechoose", delay): chosen[labelled_to(period, delay)] for delay in DELAYS},
        }
        for (policy, delay), threshold in thresholds.items():
            yield {"policy": policy, "delay": delay, "period": period, **decision_at(curve, threshold)} | {
                "estimated_prevalence": estimated if policy == "estimated" else None
            }


def refitted(scores: Scores, point: Point) -> Iterator[Row]:
    """The periods in which this fit would be the latest."""
    stream, threshold = Stream.of(scores), choose(sweep(*scores.validation))
    for delay in DELAYS:
        for period in LIVE:
            if labelled_to(period, delay) == point["labelled_to"]:
                curve = sweep(*stream.between(period, period))
                yield {"delay": delay, "period": period, **decision_at(curve, threshold)}


def forecasts(scores: Scores, _: Point) -> Iterator[Row]:
    """What `check` says of all periods since training, without and with `--time`, and what the next gave."""
    stream = Stream.of(scores)
    for period in FORECAST:
        past, then = stream.between(1, period - 1), sweep(*stream.between(period, period))
        pooled = sweep(*past)
        threshold = choose(pooled)
        dated = sweep(*past, times=stream.periods[stream.periods < period])
        for method, curve in (("ordered", pooled), ("replay", dated)):
            expected = outlook(curve, threshold, baseline=None).expected
            yield {"method": method, "period": period, **_beside(expected, then, threshold)}


def shuffled_forecast(scores: Scores, point: Point) -> Iterator[Row]:
    curve, period = sweep(*scores.validation), point["period"]
    threshold, then = choose(curve), sweep(*Stream.of(scores).between(period, period))
    yield {"method": "random", **_beside(outlook(curve, threshold, baseline=None).expected, then, threshold)}


def estimated_prevalence(chances: Floats, old: float) -> float:
    """Without labels: the share at which the chances, corrected from `old` to it, average that very share."""
    share = old
    for _ in range(_ROUNDS):
        share = float(np.clip(shift_prevalence(chances, old, share).mean(), _LEAST_SHARE, 1 - _LEAST_SHARE))
    return share


def _beside(expected: Interval, then: Sweep, threshold: float) -> dict[str, float]:
    own = outlook(then, threshold, baseline=None, held_out=True).expected
    return {
        "expected": expected.value,
        "low": expected.low,
        "high": expected.high,
        **decision_at(then, threshold),
        "own_low": own.low,
        "own_high": own.high,
    }
