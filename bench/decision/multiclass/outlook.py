"""What a rule will achieve on new rows: cross-fitted predictions, and 95% intervals around their result."""

import math

import numpy as np

from bench.decision.inputs import Floats, Ints
from bench.decision.intervals import Outlook
from bench.decision.multiclass.counts import ClassCounts, ratio, tally
from bench.decision.multiclass.fit import fit_rule
from bench.decision.multiclass.objective import RuleObjective
from bench.decision.multiclass.probabilities import blocks
from bench.decision.multiclass.rows import LabelledRows
from bench.decision.numerics.sampling import effective_count
from bench.decision.numerics.special import student_quantile
from bench.decision.propagation import Interval

_FOLDS = 5
# A class whose few rows are all missed shows no spread. As in Agresti and Coull's interval, each class is
# credited with this much of an unseen hit and of an unseen miss.
_UNSEEN_ROWS = 0.5


def units_of(rows: LabelledRows) -> Ints:
    """What moves together, for each kept row: its group, or the row alone."""
    if rows.groups is None:
        return np.arange(rows.kept.size)
    return np.unique(rows.groups[rows.kept], return_inverse=True)[1]


def effective_units(rows: LabelledRows) -> float:
    """Kish's effective number of groups, or of rows."""
    shares = np.bincount(units_of(rows), rows.weights[rows.kept] / rows.weights.sum())
    return effective_count(shares.astype(np.float64))


def deal_folds(rows: LabelledRows) -> Ints:
    """A fold for each kept row. Groups stay whole, and those that hold a rare class are spread out."""
    units, labels = units_of(rows), rows.labels[rows.kept]
    rarity = np.argsort(np.argsort(rows.sizes(rows.kept), kind="stable"))
    rarest = np.full(units.max() + 1, rarity.size)
    np.minimum.at(rarest, units, rarity[labels])
    order = np.lexsort((np.random.default_rng(0).random(rarest.size), rarest))
    folds: Ints = np.argsort(order)[units] % _FOLDS
    return folds


def cross_fit(rows: LabelledRows, goal: RuleObjective) -> Ints | None:
    """Each kept row's class under a rule chosen without its fold. None when all rows are one group."""
    folds = deal_folds(rows)
    if not folds.any():
        return None
    predictions = np.empty(folds.size, dtype=np.int64)
    for fold in np.unique(folds):
        held = folds == fold
        predictions[held] = fit_rule(rows, rows.kept[~held], goal).decide(rows.table, rows.kept[held])
    return predictions


def argmax_of(rows: LabelledRows) -> Ints:
    parts = blocks(rows.kept.size, len(rows.classes))
    return np.concatenate([rows.table[rows.kept[part]].argmax(axis=1) for part in parts])


def counts_of(rows: LabelledRows, predictions: Ints) -> ClassCounts:
    return tally(rows.classes, rows.labels[rows.kept], predictions, rows.weights[rows.kept])


def outlook_of(
    rows: LabelledRows, goal: RuleObjective, observed: ClassCounts, held_out: Ints, argmax: Ints
) -> Outlook:
    """The delta method, with each group's rows summed before they are squared."""
    labels, weights, units = rows.labels[rows.kept], rows.weights[rows.kept], units_of(rows)
    ours, theirs = counts_of(rows, held_out), counts_of(rows, argmax)
    slopes = goal.slopes(ours)
    pulls = slopes[labels, held_out] * weights
    argmax_pulls = goal.slopes(theirs)[labels, argmax] * weights
    unseen = _unseen_variance(rows, ours, slopes)
    count = max(2.0, effective_units(rows) if rows.groups is not None else float(units.size))
    reach = student_quantile(count - 1) * math.sqrt(count / (count - 1))

    def interval(value: float, of: Floats, lowest: float, highest: float) -> Interval:
        half = reach * math.sqrt((np.bincount(units, of) ** 2).sum() + unseen)
        return Interval(value, max(lowest, value - half), min(highest, value + half))

    value = goal.measure(ours)
    lowest, highest = (0.0, 1.0) if goal.costs is None else (float(goal.costs.min()), float(goal.costs.max()))
    gain = (value - goal.measure(theirs)) * (1 if goal.costs is None else -1)
    return Outlook(
        goal.name,
        goal.measure(observed),
        interval(value, pulls, lowest, highest),
        interval(gain, pulls - argmax_pulls, lowest - highest, highest - lowest),
    )


def _unseen_variance(rows: LabelledRows, counts: ClassCounts, slopes: Floats) -> float:
    size = len(rows.classes)
    pairs, members = np.unique(units_of(rows) * size + rows.labels[rows.kept], return_inverse=True)
    lumps = np.bincount(members, rows.weights[rows.kept])  # a unit's rows of one class
    typical = ratio(np.bincount(pairs % size, lumps**2, size).astype(np.float64), counts.support)
    others = (counts.predicted + counts.support) * (1 - np.eye(size))
    miss_squared = ratio((slopes**2 * others).sum(axis=1), others.sum(axis=1))
    # One more unit is a large step for a class of one, where the slope overstates it.
    steps = typical * ratio(counts.support, counts.support + typical)
    return _UNSEEN_ROWS * float(steps**2 @ (slopes.diagonal() ** 2 + miss_squared))
