"""The numbers of a report: the threshold, what it does on these rows, and what to expect on new ones."""

import math
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from functools import cached_property

import numpy as np

from bench.decision import (
    FLOOR_OBJECTIVES,
    Band,
    Counts,
    Interval,
    Money,
    Objective,
    Outlook,
    Promise,
    Replay,
    Sweep,
    average_precision_interval,
    choose,
    keeps_a_floor,
    money,
    outlook,
    promise,
    rate_interval,
    review_band,
    safe_threshold,
    support,
    threshold_interval,
)
from bench.decision.constants import ROUNDING
from bench.decision.inputs import METRIC_OBJECTIVES
from bench.decision.optimum import precisions
from bench.decision.rows.labels import number_text
from bench.decision.uncertainty.rates import rate_of
from bench.decision.uncertainty.replay import replay
from bench.messages import Message, RefusalError, Text
from bench.predictions.formatting import figure, measured, spelled
from bench.predictions.goal import Goal
from bench.predictions.loading import Predictions
from bench.predictions.sections import place_of_counts, promise_values, real_rows
from bench.predictions.shifts import Drift, find_drift, has_signal, share_rows

_MOST_COARSE_SCORES = 25


@dataclass(frozen=True)
class Findings:
    """`outlook` is `measured` on the test rows when they are new and hold both classes, and else estimated.

    `promise` is there when the target is to hold on new rows. `baseline` is the threshold in use today.
    The selection and the test rows may each have costs of their own, and so each has one of the `objectives`.
    """

    predictions: Predictions
    goal: Goal
    selection: Sweep
    test: Sweep | None
    objectives: Mapping[Sweep, Objective]
    threshold: float
    interval: tuple[float, float]
    outlook: Outlook
    measured: bool
    promise: Promise | None
    baseline: float | None
    test_repeats_rows: bool

    @property
    def judged(self) -> Sweep:
        """The rows that the outlook is from."""
        return self.test if self.measured and self.test else self.selection

    @property
    def where(self) -> Message:
        """Those rows, in words."""
        return place_of_counts("on_test_rows" if self.measured else "on_these_rows", self.judged)

    @property
    def baseline_text(self) -> str:
        return number_text(self.baseline or 0)

    @property
    def flags_nothing(self) -> bool:
        return math.isinf(self.threshold)

    @property
    def lacking(self) -> str | None:
        """What the rows that chose the threshold have too few of for any interval: groups or periods."""
        return support(self.selection).lacking

    @property
    def outlook_lacking(self) -> str | None:
        return support(self.judged).lacking

    @property
    def source(self) -> str:
        """Where the outlook comes from."""
        return "test" if self.measured else "replay" if self.outlook.replay else "corrected"

    @property
    def gain(self) -> Interval | None:
        """Over the baseline. Under a target there is none to speak of: the baseline need not meet it."""
        return self.outlook.gain if self.goal.objective in METRIC_OBJECTIVES else None

    @property
    def loses(self) -> bool:
        """Whether it looks worse than the baseline on new rows, by enough to show in the report."""
        gain = self.gain
        return gain is not None and gain.value < 0 and measured(self.outlook.metric, gain.value) != figure(0)

    @cached_property
    def has_signal(self) -> bool:
        return has_signal(self.selection, self.judged)

    @cached_property
    def safe_threshold(self) -> float | None:
        """One that keeps the floor on new rows, if these rows can promise that."""
        if self.promise:
            return self.threshold if self.promise.kept else None
        if self.goal.objective in FLOOR_OBJECTIVES and self.goal.target:
            return safe_threshold(self.selection, self.goal.objective, self.goal.target).threshold
        return None

    @cached_property
    def target_rate(self) -> Interval | None:
        """The rate that the target binds. Rows that chose the threshold show no more than they promise."""
        if self.goal.target is None:
            return None
        rate = rate_interval(self.judged, self.threshold, self.goal.bound_rate)
        if self.measured or self.goal.objective == "budget":
            return rate
        return Interval(rate.value, self.goal.target if self.promise and self.promise.kept else 0.0, 1.0)

    @cached_property
    def band(self) -> Band | None:
        goal, objective = self.goal, self.objectives[self.selection]
        if not goal.has_reviews:
            return None
        return review_band(self.selection, objective, goal.review_cost, goal.review_limit, goal.method)

    @cached_property
    def coarse_scores(self) -> list[float]:
        """Every score, from the one that flags least, if there are only a few and they repeat."""
        found: set[float] = set()
        for scores in (self.selection.positive_scores, self.selection.negative_scores):
            if np.unique(scores[:: scores.size // 1000 + 1]).size > _MOST_COARSE_SCORES:
                return []  # a glance spares most files the whole count
            found.update(np.unique(scores).tolist())
        if not 1 < len(found) <= min(_MOST_COARSE_SCORES, real_rows(self.selection) / 2):
            return []
        return sorted(found, reverse=self.goal.direction == "high")

    @cached_property
    def average_precision(self) -> Interval:
        return average_precision_interval(self.selection)

    @cached_property
    def replay(self) -> Replay | None:
        """Of the rows that chose the threshold."""
        if not self.measured or len(self.selection.period_names) < 2:
            return None if self.measured else self.outlook.replay
        found = replay(self.selection, self.objectives[self.selection], self.goal.method, self.baseline)
        return found if found.steps else None

    @cached_property
    def drift(self) -> Drift | None:
        return find_drift(self.selection, self.threshold)

    def money(self, curve: Sweep | None) -> Money | None:
        if curve is None or self.goal.objective != "cost":
            return None
        return money(curve, self.threshold, self.objectives[curve], self.baseline)

    def against_target(self, counts: Counts) -> tuple[float, bool] | None:
        """What the target binds, and whether it is met. None without a target, or where that is undefined."""
        if self.goal.target is None:
            return None
        rate = float(rate_of(self.goal.bound_rate, astuple(counts)))
        room = (rate - self.goal.target) * (-1 if self.goal.objective == "budget" else 1)
        return None if math.isnan(rate) else (rate, room >= -ROUNDING)

    def spell(self, threshold: float) -> Text:
        """Among coarse scores, as the first that it flags: 4 points, and not 3.5."""
        curves = list(filter(None, (self.selection, self.test)))
        alike = (
            each for each in self.coarse_scores if all(rows.at(each) == rows.at(threshold) for rows in curves)
        )
        return spelled(next(alike, threshold), *curves)


def find(predictions: Predictions, goal: Goal) -> Findings:
    selection = goal.sweep(predictions.selection, predictions.context)
    test = goal.sweep(predictions.test, predictions.test_context) if predictions.test else None
    objective = goal.on(predictions.context)
    promised = promise(selection, objective) if keeps_a_floor(objective, goal.method) else None
    if not promised:
        _need_reachable_precision(selection, goal)
    if promised and not promised.kept and goal.confidence is not None:
        raise RefusalError("confidence_unmet", reason=no_promise(promised, goal))
    threshold = promised.threshold if promised else choose(selection, objective, goal.method)
    baseline = selection.default_baseline if goal.baseline is None else float(goal.baseline)
    repeats = test is not None and share_rows(selection, test)
    judge = test if test and test.positives and test.negatives and not repeats else selection
    objectives = {selection: objective} | ({test: goal.on(predictions.test_context)} if test else {})
    return Findings(
        predictions,
        goal,
        selection,
        test,
        objectives,
        threshold,
        interval=threshold_interval(selection, threshold, objective),
        outlook=outlook(
            judge, threshold, objectives[judge], baseline=baseline, held_out=judge is test, method=goal.method
        ),
        measured=judge is test,
        promise=promised,
        baseline=baseline,
        test_repeats_rows=repeats,
    )


def no_promise(promised: Promise, goal: Goal) -> Message:
    """Why there is none, and what could be promised."""
    values = promise_values(goal, promised.confidence)
    if promised.lacking != "rows":
        return Message(f"no_promise_{promised.lacking}", values)
    if promised.floor is None:
        return Message("no_promise_at_all", values)
    return Message("no_promise_but", values, floor=number_text(promised.floor))


def _need_reachable_precision(curve: Sweep, goal: Goal) -> None:
    if goal.objective == "precision" and goal.target:
        best = float(precisions(*curve.steps[1:]).max())
        if best < goal.target * (1 - ROUNDING):
            reachable = f"{np.floor(best * 1000) / 1000:.3f}"  # rounded down, so that it can be the target
            raise RefusalError("floor_unmet", target=number_text(goal.target), best=reachable)
