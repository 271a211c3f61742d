"""The tables of a check. Each is a list of rows of text, the first of which holds the headings."""

import math
from dataclasses import astuple

import numpy as np

from bench.decision import Replay, Sweep, by_period, total_cost
from bench.decision.inputs import METRIC_OBJECTIVES
from bench.decision.rows.labels import number_text
from bench.messages import Message, Text
from bench.predictions.formatting import amount, brief, figure, measured, share
from bench.predictions.sections import COUNTS, UNDEFINED, Grid, count_heading, headings, rate_cells
from bench.predictions.threshold.findings import Findings

_RECALLS_ON_THE_COST_CURVE = (0.1, 0.3, 0.5, 0.7, 0.9, 1)


def beside_baseline(findings: Findings, curve: Sweep) -> Grid:
    """A column for the baseline, and one for the chosen threshold."""
    named = [(findings.spell(findings.threshold), findings.threshold)]
    if findings.baseline is not None:
        named.insert(0, (number_text(findings.baseline), findings.baseline))
    return [list(row) for row in zip(*_by_threshold(findings, curve, named), strict=True)]


def every_threshold(findings: Findings) -> Grid:
    curve = findings.selection

    def name(score: float) -> Text:
        is_chosen = curve.at(score) == curve.at(findings.threshold)
        return Message("as_chosen", threshold=number_text(score)) if is_chosen else number_text(score)

    return _by_threshold(findings, curve, [(name(score), score) for score in findings.coarse_scores])


def _by_threshold(findings: Findings, curve: Sweep, named: list[tuple[Text, float]]) -> Grid:
    goal, objective = findings.goal, findings.objectives[curve]
    metric = goal.objective if goal.objective in (*METRIC_OBJECTIVES, "specificity", "budget") else "f1"

    def merit(threshold: float) -> float:
        counts = curve.at(threshold)
        if metric == "cost":
            return float(total_cost(curve, threshold, objective)) / curve.rows
        if metric == "budget":
            return counts.flagged / counts.rows
        return objective.measure(counts) if metric == "fbeta" else float(getattr(counts, metric))

    def cells(name: Text, threshold: float) -> list[Text]:
        counts = curve.at(threshold)
        cases = [amount(getattr(counts, each)) for each in COUNTS]
        return [name, *cases, *rate_cells(counts), measured(metric, merit(threshold))]

    counted = [count_heading(each, curve) for each in COUNTS]
    top = [Message("threshold"), *counted, *headings("precision", "recall", metric)]
    return [top, *(cells(*each) for each in named)]


def costs(findings: Findings) -> Grid:
    """The total cost of the threshold and of its alternatives."""
    names = [
        Message("at_chosen", threshold=findings.spell(findings.threshold)),
        Message("at_baseline", baseline=findings.baseline_text),
        *headings("at_nothing", "at_everything"),
    ]
    totals = [astuple(spent) for spent in map(findings.money, (findings.selection, findings.test)) if spent]
    rows = [
        [name, *map(amount, row)] for name, *row in zip(names, *totals, strict=True) if row[0] is not None
    ]
    return [headings("policy", "these_rows", "test_rows_heading")[: 1 + len(totals)], *rows]


def cost_by_threshold(findings: Findings) -> Grid:
    """A few points of the cost curve, spread over the positives' scores."""
    curve, scores = findings.selection, findings.selection.positive.scores
    places = [math.floor((1 - recall) * scores.size) for recall in _RECALLS_ON_THE_COST_CURVE]
    texts = map(findings.spell, [*(curve.turn(float(scores[at])) for at in places), findings.threshold])
    spelled = {float(text): text for text in texts if isinstance(text, str)}
    thresholds = sorted(spelled)
    totals = total_cost(curve, np.array(thresholds), findings.objectives[curve])
    rows = [
        [spelled[threshold], *rate_cells(curve.at(threshold)), amount(total)]
        for threshold, total in zip(thresholds, totals, strict=True)
    ]
    return [[*headings("threshold", "precision", "recall"), count_heading("total_cost", curve)], *rows]


def periods(findings: Findings, curve: Sweep) -> Grid:
    rows: Grid = [
        [
            each.name,
            amount(each.rows),
            share((each.counts.tp + each.counts.fn) / each.counts.rows),
            figure(each.average_precision) if each.counts.tp + each.counts.fn else UNDEFINED,
            *rate_cells(each.counts),
        ]
        for each in by_period(curve, findings.threshold)
    ]
    return [headings("period", "row_count", "prevalence", "pr_auc_name", "precision", "recall"), *rows]


def replayed(findings: Findings, replay: Replay) -> Grid:
    metric = findings.outlook.metric
    top = headings("period", "threshold", "precision", "recall")
    if findings.goal.objective in METRIC_OBJECTIVES:
        top.append(Message(metric))
    if findings.gain:
        top.append(Message("metric_at", metric=Message(metric), baseline=findings.baseline_text))

    def merit(value: float | None) -> Text:
        return UNDEFINED if value is None or math.isnan(value) else measured(metric, value)

    rows: Grid = [
        [
            step.period,
            brief(step.threshold) if math.isfinite(step.threshold) else Message("nothing"),
            *rate_cells(step.counts),
            merit(step.value),
            merit(step.baseline_value),
        ]
        for step in replay.steps
    ]
    return [top, *(row[: len(top)] for row in rows)]
