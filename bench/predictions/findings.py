"""The numbers of a report: the threshold, what it does on these rows, and what to expect on new ones."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bench.decision import (
    FLOOR_OBJECTIVES,
    Counts,
    Floor,
    Interval,
    Money,
    Objective,
    Outlook,
    Replay,
    Sweep,
    average_precision_interval,
    choose,
    money,
    outlook,
    safe_threshold,
    sweep,
    threshold_interval,
)
from bench.decision.constants import ROUNDING
from bench.decision.inputs import METRIC_OBJECTIVES
from bench.decision.optimum import precisions
from bench.decision.replay import replay
from bench.messages import RefusalError
from bench.predictions.figures import figure, measured
from bench.predictions.inputs import Goal
from bench.predictions.loading.predictions import Context, Predictions, ScoredRows
from bench.predictions.shifts import Drift, find_drift, share_rows
from bench.reading.conventions import brief, number_text

DEFAULT_THRESHOLD = 0.5


@dataclass(frozen=True)
class Findings:
    """`outlook` is `measured` on the test rows when they are new and hold both classes, and else estimated.

    `baseline` is the threshold in use today, if there is one.
    """

    predictions: Predictions
    goal: Goal
    selection: Sweep
    test: Sweep | None
    threshold: float
    interval: tuple[float, float]
    outlook: Outlook
    measured: bool
    floor: Floor | None
    baseline: float | None = DEFAULT_THRESHOLD
    test_repeats_rows: bool = False

    @property
    def span(self) -> tuple[float, float]:
        return self.selection.span

    @property
    def are_probabilities(self) -> bool:
        return self.selection.are_probabilities

    @property
    def flags_nothing(self) -> bool:
        return math.isinf(self.threshold)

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
    def average_precision(self) -> Interval:
        return average_precision_interval(self.selection)

    @cached_property
    def replay(self) -> Replay | None:
        """Of the rows that chose the threshold."""
        if not self.measured or len(self.selection.period_names) < 2:
            return None if self.measured else self.outlook.replay
        found = replay(self.selection, self.objective(self.selection), self.goal.method, self.baseline)
        return found if found.steps else None

    @cached_property
    def drift(self) -> Drift | None:
        return find_drift(self.selection, self.threshold)

    def objective(self, curve: Sweep) -> Objective:
        """For the selection or the test rows, each of which may have costs of its own."""
        return self._objectives[curve is self.test]

    @cached_property
    def _objectives(self) -> list[Objective]:
        contexts = [self.predictions.context] + [self.predictions.test_context] * bool(self.test)
        return [self.goal.on(context) for context in contexts]

    def money(self, curve: Sweep | None) -> Money | None:
        if curve is None or self.goal.objective != "cost":
            return None
        return money(curve, self.threshold, self.objective(curve), self.baseline)

    def against_target(self, counts: Counts) -> tuple[float, bool] | None:
        """What the target binds, and whether it is met. None without a target, or where that is undefined."""
        if self.goal.target is None:
            return None
        part, whole = {
            "recall": (counts.tp, counts.tp + counts.fn),
            "precision": (counts.tp, counts.flagged),
            "specificity": (counts.tn, counts.tn + counts.fp),
            "budget": (counts.flagged, counts.rows),
        }[self.goal.objective]
        if not whole:
            return None
        room = (part / whole - self.goal.target) * (-1 if self.goal.objective == "budget" else 1)
        return part / whole, room >= -ROUNDING

    def spell(self, threshold: float) -> str:
        """The threshold in as few digits as give the same counts, on the test rows too."""
        curves = [self.selection] + ([self.test] if self.test else [])
        exponent = int(f"{threshold:.16e}".partition("e")[2])
        for digits in range(3, 17):
            half_a_digit = self.selection.turn(float(f"5e{exponent - digits}"))
            # The nearest, and then the next that flags more.
            for text in (brief(threshold, digits), brief(threshold - half_a_digit, digits)):
                if all(curve.at(float(text)) == curve.at(threshold) for curve in curves):
                    return text
        return number_text(threshold)


def find(predictions: Predictions, goal: Goal) -> Findings:
    selection = _sweep(predictions.selection, predictions.context, goal)
    test = _sweep(predictions.test, predictions.test_context, goal) if predictions.test else None
    objective = goal.on(predictions.context)
    if goal.objective == "precision" and goal.target:
        best = float(precisions(*selection.steps[1:]).max())
        if best < goal.target * (1 - ROUNDING):
            # Rounded down, so that the figure can be used as the target.
            reachable = f"{np.floor(best * 1000) / 1000:.3f}"
            raise RefusalError("floor_unmet", target=number_text(goal.target), best=reachable)
    threshold = choose(selection, objective, goal.method)
    baseline = selection.default_baseline if goal.baseline is None else float(goal.baseline)
    repeats = test is not None and share_rows(selection, test)
    judge = test if test and test.positives and test.negatives and not repeats else selection
    judged_by = goal.on(predictions.test_context) if judge is test else objective
    has_floor = goal.objective in FLOOR_OBJECTIVES
    return Findings(
        predictions,
        goal,
        selection,
        test,
        threshold,
        interval=threshold_interval(selection, threshold, objective),
        outlook=outlook(
            judge, threshold, judged_by, baseline=baseline, held_out=judge is test, method=goal.method
        ),
        measured=judge is test,
        floor=safe_threshold(selection, goal.objective, goal.target) if has_floor and goal.target else None,
        baseline=baseline,
        test_repeats_rows=repeats,
    )


def _sweep(rows: ScoredRows, context: Context, goal: Goal) -> Sweep:
    return sweep(
        *rows,
        sample_weight=context.weight,
        prevalence=goal.prevalence,
        groups=context.group,
        times=context.time,
        direction=goal.direction,
    )
