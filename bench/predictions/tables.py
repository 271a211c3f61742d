"""The tables of a report. Each is a list of rows of text, the first of which holds the headings."""

import math
from dataclasses import astuple

import numpy as np

from bench.decision import Counts, Replay, Sweep, by_period, total_cost
from bench.decision.inputs import METRIC_OBJECTIVES
from bench.messages import Voice
from bench.predictions.figures import amount, figure, measured, share
from bench.predictions.findings import Findings
from bench.reading.conventions import brief, number_text

Grid = list[list[str]]

_RECALLS_ON_THE_COST_CURVE = (0.1, 0.3, 0.5, 0.7, 0.9, 1)


def comparison(findings: Findings, curve: Sweep, say: Voice) -> Grid:
    """The baseline beside the chosen threshold."""
    goal, objective = findings.goal, findings.objective(curve)
    metric = goal.objective if goal.objective in (*METRIC_OBJECTIVES, "specificity", "budget") else "f1"

    def merit(threshold: float) -> float:
        counts = curve.at(threshold)
        if metric == "cost":
            return float(total_cost(curve, threshold, objective)) / curve.rows
        if metric == "budget":
            return counts.flagged / counts.rows
        return objective.measure(counts) if metric == "fbeta" else float(getattr(counts, metric))

    def cells(heading: str, threshold: float) -> list[str]:
        counts = curve.at(threshold)
        cases = map(amount, (counts.tp, counts.fn, counts.fp, counts.tn))
        return [heading, *cases, *_rates(counts, say), measured(metric, merit(threshold))]

    columns = [list(map(say, ("threshold", "tp", "fn", "fp", "tn", "precision", "recall", metric)))]
    if findings.baseline is not None:
        columns.append(cells(number_text(findings.baseline), findings.baseline))
    columns.append(cells(_chosen(findings, say), findings.threshold))
    return [list(row) for row in zip(*columns, strict=True)]


def costs(findings: Findings, say: Voice) -> Grid:
    """The total cost of the threshold and of its alternatives."""
    names = [
        say("at_chosen", threshold=_chosen(findings, say)),
        say("at_baseline", baseline=number_text(findings.baseline or 0)),
        say("at_nothing"),
        say("at_everything"),
    ]
    totals = [astuple(spent) for spent in map(findings.money, (findings.selection, findings.test)) if spent]
    rows = [
        [name, *map(amount, row)] for name, *row in zip(names, *totals, strict=True) if row[0] is not None
    ]
    return [[say("policy"), *map(say, ("these_rows", "test_rows_heading")[: len(totals)])], *rows]


def cost_by_threshold(findings: Findings, say: Voice) -> Grid:
    """A few points of the cost curve, spread over the positives' scores."""
    curve, scores = findings.selection, findings.selection.positive.scores
    places = [math.floor((1 - recall) * scores.size) for recall in _RECALLS_ON_THE_COST_CURVE]
    spelled = {float(text): text for text in (findings.spell(curve.turn(float(scores[at]))) for at in places)}
    if not findings.flags_nothing:
        spelled[float(_chosen(findings, say))] = _chosen(findings, say)
    thresholds = sorted(spelled)
    totals = total_cost(curve, np.array(thresholds), findings.objective(curve))
    rows = [
        [spelled[threshold], *_rates(curve.at(threshold), say), amount(total)]
        for threshold, total in zip(thresholds, totals, strict=True)
    ]
    return [list(map(say, ("threshold", "precision", "recall", "total_cost"))), *rows]


def periods(findings: Findings, curve: Sweep, say: Voice) -> Grid:
    rows = [
        [
            each.name,
            amount(each.rows),
            share((each.counts.tp + each.counts.fn) / each.counts.rows),
            figure(each.average_precision) if each.counts.tp + each.counts.fn else say("undefined"),
            *_rates(each.counts, say),
        ]
        for each in by_period(curve, findings.threshold)
    ]
    return [
        list(map(say, ("period", "row_count", "prevalence", "pr_auc_name", "precision", "recall"))),
        *rows,
    ]


def replayed(findings: Findings, replay: Replay, say: Voice) -> Grid:
    metric = findings.outlook.metric
    headings = list(map(say, ("period", "threshold", "precision", "recall")))
    if findings.goal.objective in METRIC_OBJECTIVES:
        headings.append(say(metric))
    if findings.gain:
        headings.append(say("at_baseline", baseline=number_text(findings.baseline or 0)))

    def merit(value: float | None) -> str:
        return say("undefined") if value is None or math.isnan(value) else measured(metric, value)

    rows = [
        [
            step.period,
            brief(step.threshold) if math.isfinite(step.threshold) else say("nothing"),
            *_rates(step.counts, say),
            merit(step.value),
            merit(step.baseline_value),
        ][: len(headings)]
        for step in replay.steps
    ]
    return [headings, *rows]


def _chosen(findings: Findings, say: Voice) -> str:
    return say("nothing") if findings.flags_nothing else findings.spell(findings.threshold)


def _rates(counts: Counts, say: Voice) -> list[str]:
    return [
        figure(counts.precision) if counts.flagged else say("undefined"),
        figure(counts.recall) if counts.tp + counts.fn else say("undefined"),
    ]
