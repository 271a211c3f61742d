"""The figure of a check: cost and metrics by threshold, and the two trade-offs."""

from collections.abc import Iterator

import numpy as np

from bench.decision import cost_curve
from bench.decision.inputs import Floats
from bench.decision.rows.labels import number_text
from bench.messages import Voice
from bench.predictions.curves import Point, rates, trade_offs
from bench.predictions.document.figure import Figure, Mark, Panel, stairs
from bench.predictions.document.looks import LOOKS
from bench.predictions.threshold.findings import Findings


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
    thresholds, costs = (each[::order] for each in cost_curve(curve, findings.objectives[curve]))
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
    return (0, 1) if findings.selection.are_probabilities else findings.selection.span


def _by_threshold(findings: Findings, thresholds: Floats, values: Floats) -> Floats:
    """Each value holds from the threshold before it, which flags more, up to its own."""
    start = _span(findings)[findings.selection.direction == "low"]
    return stairs(np.append(start, thresholds), values)


def _uprights(findings: Findings, points: list[Point], top: float, say: Voice) -> Iterator[Mark]:
    first, last = _span(findings)
    if not (findings.flags_nothing or findings.lacking):
        low, high = (min(max(end, first), last) for end in findings.interval)
        yield Mark(
            say("interval_name"), [(low, 0), (high, 0), (high, top), (low, top)], LOOKS["chosen"], "band"
        )
    for label, threshold, look in points:
        if first <= threshold <= last:
            yield Mark(label, [(threshold, 0), (threshold, top)], look)
