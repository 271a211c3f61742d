"""The curves that the reports share, as plain data."""

from typing import NamedTuple

import numpy as np

from bench.decision import Sweep
from bench.decision.constants import POINTS_ON_A_CURVE
from bench.decision.inputs import Floats
from bench.messages import Voice
from bench.predictions.document.figure import Mark, Panel, stairs
from bench.predictions.document.looks import LOOKS
from bench.presentation.palette import Look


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
        rows.scores[(shares * (rows.size - 1) + 0.5).astype(np.intp)]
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
