"""The curves of a check, as plain data."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bench.decision import Sweep, cost_curve
from bench.decision.constants import POINTS_ON_A_CURVE
from bench.decision.inputs import Floats
from bench.messages import Voice
from bench.predictions.document.figure import Figure, Mark, Panel, stairs
from bench.predictions.findings import Findings
from bench.predictions.looks import LOOKS
from bench.presentation.palette import Look
from bench.reading.conventions import number_text


class Point(NamedTuple):
    """A threshold to mark."""

    label: str
    threshold: float
    look: Look


class Rates(NamedTuple):
    """From the threshold that flags most to the one that flags least."""

    thresholds: Floats
    precision: Floats
    recall: Floats
    false_alarm_rate: Floats
    f1: Floats


def rates(curve: Sweep) -> Rates:
    """At evenly spaced ranks of each class, and more among the top rows, where precision is decided."""
    even = np.arange(POINTS_ON_A_CURVE + 1) / POINTS_ON_A_CURVE
    picks = [
        rows.scores[(shares * (rows.size - 1) + 0.5).astype(int)]
        for rows in curve.classes
        for shares in (even, 1 - np.square(even * even))
    ]
    thresholds = curve.turn(np.unique(np.concatenate(picks)))
    tp, fp = curve.counts_at(thresholds)
    f1 = 2 * tp / (tp + fp + curve.positives)
    return Rates(thresholds, tp / (tp + fp), tp / curve.positives, fp / curve.negatives, f1)


def trade_offs(curves: list[tuple[str, Look, Sweep, list[Point]]], say: Voice) -> list[Panel]:
    """Precision against recall and the ROC curve, for sweeps of the same rows, each with its label."""
    prevalence = curves[0][2].positives / curves[0][2].rows
    precision_recall = [Mark(say("guessing"), [(0, prevalence), (1, prevalence)], LOOKS["guessing"])]
    roc = [Mark(say("guessing"), [(0, 0), (1, 1)], LOOKS["guessing"])]
    for label, look, curve, _ in curves:
        found = rates(curve)
        # Steps, so that the area under the line is the average precision.
        precision_recall.append(Mark(label, stairs(np.append(found.recall, 0), found.precision), look))
        corners = np.column_stack([np.append(found.false_alarm_rate, 0), np.append(found.recall, 0)])
        roc.append(Mark(label, corners, look))
    for _, _, curve, points in curves:
        for label, threshold, look in points:
            counts = curve.at(threshold)
            if counts.flagged:
                precision_recall.append(Mark(label, [(counts.recall, counts.precision)], look, "dot"))
            roc.append(Mark(label, [(counts.fp / curve.negatives, counts.recall)], look, "dot"))
    return [
        Panel(say("pr_curve"), say("recall"), say("precision"), precision_recall),
        Panel(say("roc_curve"), say("false_alarm_rate"), say("recall"), roc),
    ]


def check_figure(findings: Findings, say: Voice) -> Figure:
    points = [Point(say("chosen"), findings.threshold, LOOKS["chosen"])]
    if findings.baseline is not None:
        key = "at_default" if findings.goal.baseline is None else "at_baseline"
        points.insert(
            0, Point(say(key, baseline=number_text(findings.baseline)), findings.baseline, LOOKS["baseline"])
        )
    panels = [
        *_costs(findings, points, say),
        _metrics(findings, points, say),
        *trade_offs([("", LOOKS["curve"], findings.selection, points)], say),
    ]
    return Figure(say("doc_curves"), panels, say("doc_curves_caption"))


def _metrics(findings: Findings, points: list[Point], say: Voice) -> Panel:
    found, span = rates(findings.selection), _span(findings)
    marks = [
        Mark(say(name), _by_threshold(findings, found.thresholds, getattr(found, name)), LOOKS[name])
        for name in ("precision", "recall", "f1")
    ]
    marks += _uprights(findings, points, 1, say)
    return Panel(say("threshold_curve"), say("threshold"), "", marks, span)


def _costs(findings: Findings, points: list[Point], say: Voice) -> Iterator[Panel]:
    curve, span = findings.selection, _span(findings)
    if not (spent := findings.money(curve)):
        return
    order = 1 if curve.direction == "high" else -1
    thresholds, costs = (each[::order] for each in cost_curve(curve, findings.objective(curve)))
    # The dearer extreme would flatten the valley.
    worst = max(min(spent.flag_nothing, spent.flag_everything), spent.at_baseline or 0, spent.at_threshold)
    top = 1.5 * worst or 1
    nothing = Mark(say("at_nothing"), [(end, spent.flag_nothing) for end in span], LOOKS["nothing"])
    marks = [
        Mark("", _by_threshold(findings, thresholds, costs), LOOKS["curve"]),
        *[nothing] * (spent.flag_nothing <= top),
        *_uprights(findings, points, top, say),
    ]
    yield Panel(say("cost_curve"), say("threshold"), say("total_cost"), marks, span, (0, top))


def _span(findings: Findings) -> tuple[float, float]:
    return (0, 1) if findings.are_probabilities else findings.span


def _by_threshold(findings: Findings, thresholds: Floats, values: Floats) -> Floats:
    """Each value holds from the threshold before it, which flags more, up to its own."""
    start = _span(findings)[findings.selection.direction == "low"]
    return stairs(np.append(start, thresholds), values)


def _uprights(findings: Findings, points: list[Point], top: float, say: Voice) -> Iterator[Mark]:
    first, last = _span(findings)
    if not findings.flags_nothing:
        low, high = (min(max(end, first), last) for end in findings.interval)
        yield Mark(say("band"), [(low, 0), (high, 0), (high, top), (low, top)], LOOKS["chosen"], "band")
    for label, threshold, look in points:
        if first <= threshold <= last:
            yield Mark(label, [(threshold, 0), (threshold, top)], look)
