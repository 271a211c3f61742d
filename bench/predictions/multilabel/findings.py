"""The numbers of the report: a threshold for each label, and what they do on new rows."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bench.decision import Counts, Objective, Sweep, keeps_a_floor, rate_interval, sweep
from bench.decision.multilabel import MICRO_F1, choose_each
from bench.decision.multilabel.choice import Chosen
from bench.decision.rows.labels import number_text
from bench.decision.uncertainty.replay import achieved
from bench.errors import InputError
from bench.messages import RefusalError
from bench.predictions.goal import Goal
from bench.predictions.loading import Predictions, ScoredRows
from bench.predictions.shifts import Drift, find_drift, share_rows

_FOLDS = 5


class Outcome(NamedTuple):
    """One label's counts, and the objective's metric. That is NaN where it needs a class that is absent."""

    counts: Counts
    value: float


@dataclass(frozen=True)
class LabelFindings:
    """`outcomes` and `at_baseline` are of the rows that `source` names: "test", "cross-fitted", or, where
    the rows are too few to be divided, "selection". `judged` are those rows, and `curves` the selection."""

    labels: Sequence[Predictions]
    goal: Goal
    micro: bool
    curves: Sequence[Sweep]
    judged: Sequence[Sweep]
    chosen: Chosen
    source: str
    outcomes: Sequence[Outcome]
    baseline: float | None
    at_baseline: Sequence[Outcome] | None

    @property
    def metric(self) -> str:
        return self.goal.on(self.labels[0].context).metric

    @property
    def baseline_text(self) -> str:
        return number_text(self.baseline or 0)

    @cached_property
    def drifts(self) -> list[Drift | None]:
        chosen = zip(self.curves, self.chosen.thresholds, strict=True)
        return [find_drift(curve, threshold, len(self.curves)) for curve, threshold in chosen]

    def merit(self, outcomes: Sequence[Outcome]) -> float:
        """The objective's metric over all labels."""
        return pooled(outcomes).f1 if self.micro else mean([each.value for each in outcomes])

    def names(self, places: Sequence[int]) -> list[str]:
        return [self.labels[place].label_column for place in places]


def find_labels(labels: Sequence[Predictions], goal: Goal) -> LabelFindings:
    """All labels have the same rows. The objective may also be "macro-f1" or "micro-f1"."""
    micro = goal.objective == MICRO_F1
    if goal.objective in ("macro-f1", MICRO_F1):
        goal = replace(goal, objective="f1")
    curves = [goal.sweep(each.selection, each.context) for each in labels]
    if not any(each.positives for each in curves):
        raise RefusalError("no_label_has_positives")
    objective = goal.on(labels[0].context)
    chosen = choose_each(curves, objective, goal.method, micro)
    if chosen.unpromised and goal.confidence is not None:
        names = [labels[place].label_column for place in chosen.unpromised]
        raise RefusalError("labels_confidence_unmet", names=names, target=number_text(goal.target or 0))

    tests = [goal.sweep(each.test, each.test_context) for each in labels if each.test]
    is_tested = bool(tests) and not _repeat_rows(curves, tests)
    judged, objective = (tests, goal.on(labels[0].test_context)) if is_tested else (curves, objective)
    if is_tested and keeps_a_floor(objective, goal.method):
        chosen = _without_broken_promises(chosen, tests, goal)
    cross_fitted = None if is_tested else _cross_fitted(labels, goal, micro)
    source = "test" if is_tested else "cross-fitted" if cross_fitted else "selection"
    outcomes = cross_fitted or [
        _outcome(*each, objective) for each in zip(judged, chosen.thresholds, strict=True)
    ]

    usual = {each.default_baseline for each in curves}
    baseline = goal.baseline if goal.baseline is not None else None if None in usual else usual.pop()
    at_baseline = None if baseline is None else [_outcome(each, baseline, objective) for each in judged]
    return LabelFindings(labels, goal, micro, curves, judged, chosen, source, outcomes, baseline, at_baseline)


def pooled(outcomes: Sequence[Outcome]) -> Counts:
    return Counts(*map(sum, zip(*(astuple(each.counts) for each in outcomes), strict=True)))


def macro_f1(outcomes: Sequence[Outcome]) -> float:
    """Over the labels that have positives."""
    return mean([each.counts.f1 for each in outcomes if each.counts.tp + each.counts.fn])


def mean(values: Sequence[float]) -> float:
    known = [each for each in values if not math.isnan(each)]
    return sum(known) / len(known) if known else math.nan


def _without_broken_promises(chosen: Chosen, tests: Sequence[Sweep], goal: Goal) -> Chosen:
    """Test rows that clearly miss the target overrule a label's promise."""
    rates = (rate_interval(*each, goal.objective) for each in zip(tests, chosen.thresholds, strict=True))
    broken = {place for place, rate in enumerate(rates) if rate.high < (goal.target or 0)}
    return chosen._replace(unpromised=tuple(sorted(broken.union(chosen.unpromised))))


def _repeat_rows(curves: Sequence[Sweep], tests: Sequence[Sweep]) -> bool:
    fullest = max(range(len(curves)), key=lambda place: min(each.size for each in curves[place].classes))
    return share_rows(curves[fullest], tests[fullest])


def _cross_fitted(labels: Sequence[Predictions], goal: Goal, micro: bool) -> list[Outcome] | None:
    """Each row is flagged by thresholds that were chosen without its fold. Groups stay whole."""
    selections, context = [each.selection for each in labels], labels[0].context
    size = selections[0].scores.size
    units = np.arange(size) if context.group is None else np.unique(context.group, return_inverse=True)[1]
    folds = (np.random.default_rng(0).permutation(int(units.max()) + 1) % _FOLDS)[units]
    flags = np.zeros((len(labels), size), bool)
    reaches = np.greater_equal if goal.direction == "high" else np.less_equal
    for fold in np.unique(folds):
        rest, others = folds != fold, context.take(folds != fold)
        curves = (goal.sweep(ScoredRows(*(column[rest] for column in each)), others) for each in selections)
        try:
            thresholds = choose_each(curves, goal.on(others), goal.method, micro).thresholds
        except InputError:  # without this fold, no rows or positives are left, or none that reach the target
            return None
        for own, rows, threshold in zip(flags, selections, thresholds, strict=True):
            own[~rest] = reaches(rows.scores[~rest], threshold)
    return [
        _outcome(sweep(rows.is_positive, own * 1.0, sample_weight=context.weight), 1, goal.on(context))
        for rows, own in zip(selections, flags, strict=True)
    ]


def _outcome(curve: Sweep, threshold: float, objective: Objective) -> Outcome:
    return Outcome(curve.at(threshold), achieved(curve, threshold, objective))
