"""The numbers of a comparison."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from bench.decision.comparison import (
    Cases,
    Difference,
    Measure,
    Verdict,
    all_pairs,
    at_threshold,
    brier,
    pr_auc,
    roc_auc,
    verdict,
)
from bench.decision.comparison.differences import difference
from bench.decision.inputs import METRIC_OBJECTIVES, OBJECTIVES
from bench.decision.rows.times import split_periods
from bench.messages import RefusalError
from bench.predictions.goal import Goal
from bench.predictions.loading.models.pairing import Paired, about
from bench.predictions.threshold.findings import Findings, find

SCORE_METRICS = ("pr_auc", "roc_auc", "brier")
_ALIASES = {"average_precision": "pr_auc", "ap": "pr_auc", "auc": "roc_auc", "brier_score": "brier"}
_LOWER_IS_BETTER = ("brier", "cost")


@dataclass(frozen=True)
class Contest:
    """`metric` decides. `values` and `differences` go by metric, the objective's among them.

    The models are judged on the test rows if all are `measured` there.
    """

    paired: Paired
    goal: Goal
    models: Mapping[str, Findings]
    metric: str
    values: Mapping[str, Mapping[str, float]]
    differences: Mapping[str, list[Difference]]

    @property
    def first(self) -> Findings:
        return next(iter(self.models.values()))

    @property
    def verdict(self) -> Verdict:
        return self.verdict_by(self.metric)

    @property
    def has_signal(self) -> bool:
        return any(each.has_signal for each in self.models.values())

    def ranked(self, metric: str) -> list[str]:
        """The best first."""
        values = self.values[metric]
        return sorted(values, key=lambda name: sign_of(metric) * -values[name])

    def verdict_by(self, metric: str) -> Verdict:
        leader, pairs = self.ranked(metric)[0], self.differences[metric]
        if not self.has_signal:  # among reversed scores, the worst model would win
            return Verdict(leader, pairs, None)
        found = verdict(leader, pairs, self.first.judged.positive_rows)
        # More positives from the same few groups, or from the same periods, may settle nothing.
        is_clustered = self.first.outlook_lacking or self.first.judged.period_names
        return replace(found, positives_needed=None) if is_clustered else found


def sign_of(metric: str) -> int:
    """1 if more is better, and -1 if less is."""
    return -1 if metric in _LOWER_IS_BETTER else 1


def settle(metric: str | None, objective: str | None) -> tuple[str | None, str]:
    """The metric that decides, or None for the objective's; and the objective that sets the thresholds."""
    if metric is None:
        return "pr_auc" if objective is None else None, objective or "f1"
    name = str(metric).lower().replace("-", "_")
    if (name := _ALIASES.get(name, name)) in SCORE_METRICS:
        return name, objective or "f1"
    if name in METRIC_OBJECTIVES and objective in (None, name):
        return None, name
    raise RefusalError("cmp_bad_metric", name=[str(metric)], objectives=", ".join(OBJECTIVES))


def find_contest(paired: Paired, goal: Goal, metric: str | None) -> Contest:
    models = _each_model(paired, goal)
    first = next(iter(models.values()))
    # A floor's margin differs from model to model, so they are compared where each just meets the target.
    level = (
        _each_model(paired, replace(goal, method="empirical", confidence=None)) if first.promise else models
    )
    given = first.predictions
    rows, context = (given.test, given.test_context) if first.measured else (given.selection, given.context)
    assert rows is not None
    groups = None if context.group is None else np.unique(context.group, return_inverse=True)[1]
    cases = Cases(rows.is_positive, context.weight, groups, goal.prevalence)
    periods = None if context.time is None else replace(cases, groups=split_periods(context.time)[0])
    values, differences = {}, {}
    for name in (*SCORE_METRICS, first.outlook.metric):
        measures = _measures(name, cases, level)
        if name == metric == "brier" and len(measures) < len(models):
            raise RefusalError("cmp_no_brier", name=[model for model in models if model not in measures])
        values[name] = {model: each.value for model, each in measures.items()}
        pairs = all_pairs(cases, measures)
        if first.outlook_lacking:
            pairs = list(map(_unsettled, pairs))
        elif periods:
            by_period = _measures(name, periods, level)
            pairs = [_across_periods(each, periods, by_period) for each in pairs]
        differences[name] = pairs
    return Contest(paired, goal, models, metric or first.outlook.metric, values, differences)


def _across_periods(pair: Difference, periods: Cases, measures: Mapping[str, Measure]) -> Difference:
    """No surer than it is with each period as one unit, since the better model may change with time."""
    other = difference(periods, *((name, measures[name]) for name in (pair.first, pair.second)))
    doubts = ("high", "standard_error", "p_value", "adjusted_p_value")
    larger = {name: max(getattr(pair, name), getattr(other, name)) for name in doubts}
    return replace(pair, low=min(pair.low, other.low), **larger)


def _unsettled(pair: Difference) -> Difference:
    """Too few groups or periods show nothing of how a difference varies from one to the next."""
    return replace(pair, low=-math.inf, high=math.inf, p_value=1.0, adjusted_p_value=1.0)


def _each_model(paired: Paired, goal: Goal) -> dict[str, Findings]:
    models = {}
    for name, predictions in paired.models.items():
        with about(name):
            models[name] = find(predictions, goal)
    if len({each.measured for each in models.values()}) == 1:
        return models
    # One model's test rows repeat its others, so they can test none of the models.
    return {
        name: find(replace(each.predictions, test=None), goal) if each.measured else each
        for name, each in models.items()
    }


def _measures(metric: str, cases: Cases, models: Mapping[str, Findings]) -> dict[str, Measure]:
    found = {name: _measure(metric, cases, findings) for name, findings in models.items()}
    return {name: each for name, each in found.items() if each}


def _measure(metric: str, cases: Cases, findings: Findings) -> Measure | None:
    curve, given = findings.judged, findings.predictions
    scores = (given.test if findings.measured and given.test else given.selection).scores
    if metric == "brier":
        return brier(cases, scores) if curve.are_probabilities and curve.direction == "high" else None
    if metric in SCORE_METRICS:
        return (pr_auc if metric == "pr_auc" else roc_auc)(cases, curve, scores)
    objective, threshold = findings.objectives[curve], findings.threshold
    observed = at_threshold(
        cases, curve, scores, objective, threshold, findings.interval, held_out=findings.measured
    )
    if findings.outlook.replay:  # a forecast has a noise of its own, which these rows' moves do not show
        return observed
    return replace(observed, value=findings.outlook.expected.value)  # corrected for the choice's optimism
