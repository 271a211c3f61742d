"""How much sums of weights vary from sample to sample, given the rows and groups that are there.

A sum of weights is treated as a Poisson count of units: its variance is the sum times the *unit*, which is 1
for plain rows and the weighted mean weight otherwise. Groups multiply it by a *design effect*. All of it
takes a standard sweep.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from bench.decision.constants import NEIGHBOURS, Z_95
from bench.decision.curve import Sweep
from bench.decision.inputs import Floats
from bench.decision.numerics.sampling import effective_count
from bench.decision.numerics.special import student_quantile
from bench.decision.rows.class_rows import ClassRows, Index

# Fewer groups than this cannot show how alike their rows are, so each counts as a single row.
_FEWEST_GROUPS = 3

_clumping: WeakKeyDictionary[ClassRows, float] = WeakKeyDictionary()
_group_tails: WeakKeyDictionary[ClassRows, dict[int, Floats]] = WeakKeyDictionary()
_MOST_TAILS_KEPT = 64


@dataclass(frozen=True)
class Stretch:
    """The rows of one class from `start` up to, but without, `stop`.

    `end` is 0 if it stands for all lower scores too, and 1 if for all higher ones.
    """

    rows: ClassRows
    start: int
    stop: int
    end: int | None = None

    @property
    def weight(self) -> float:
        return float(self.rows.weight_from(self.start) - self.rows.weight_from(self.stop))


def stretches(curve: Sweep, *edges: float) -> list[Stretch]:
    """The positives and negatives above the first edge, then down to each lower one, then below them all."""
    cuts = [[each.size, *each.scores.searchsorted(edges).tolist(), 0] for each in curve.classes]
    return [
        Stretch(rows, own[band + 1], own[band], {0: 1, len(edges): 0}.get(band))
        for band in range(len(edges) + 1)
        for rows, own in zip(curve.classes, cuts, strict=True)
    ]


def own_unit(rows: ClassRows, start: Index, stop: Index, power: float = 2) -> Any:
    """The unit of the rows in each stretch, and 0 for an empty one.

    With a `power` of 3 it is the weight of the rows that make up their variance, which sets the skew.
    """
    lower = rows.power_sum(power - 1, start, stop)
    return rows.power_sum(power, start, stop) / np.where(lower > 0, lower, math.inf)


def nearby_unit(rows: ClassRows, start: Index, stop: Index, end: int | None = None, power: float = 2) -> Any:
    """The unit of the rows that each stretch might have held: its own, or its neighbourhood's if larger."""
    if rows.is_even:
        return rows.scale
    wider = rows.around(start, stop, NEIGHBOURS)
    unit = np.maximum(own_unit(rows, start, stop, power), own_unit(rows, *wider, power))
    if end is None or rows.lifts[end] == 1:
        return unit
    return np.maximum(unit, rows.lifts[end] * rows.mean_weight(*rows.outermost(end)))


def unit_above(rows: ClassRows, edges: Floats | float) -> Any:
    """`nearby_unit` of the rows that each edge flags."""
    return nearby_unit(rows, rows.scores.searchsorted(edges), rows.size, end=1)


def clumping(rows: ClassRows) -> float:
    """How many times the groups multiply the variance of the class's share above its median score."""
    if rows.groups is None or not rows.size:
        return 1
    if rows not in _clumping:
        middle = rows.scores[rows.size // 2]
        start = rows.scores.searchsorted(middle) or rows.scores.searchsorted(middle, side="right")
        _clumping[rows] = _clumping_of(Stretch(rows, int(start), rows.size))
    return _clumping[rows]


def nearby_clumping(stretch: Stretch) -> float:
    """The like of `clumping` around a stretch, which can be told even when the stretch is empty."""
    rows = stretch.rows
    if rows.groups is None or not rows.size:
        return 1
    start, stop = map(int, rows.around(stretch.start, stretch.stop, NEIGHBOURS * clumping(rows)))
    return clumping(rows) if 2 * (stop - start) > rows.size else _clumping_of(Stretch(rows, start, stop))


def effective_groups(rows: ClassRows) -> float:
    """Kish's effective number of the groups that hold this class."""
    return effective_count(_group_sums(Stretch(rows, 0, rows.size))[0]) if rows.size else 0.0


def design_effect(
    curve: Sweep, parts: Sequence[Stretch], slopes: Sequence[float], by_class: bool = False
) -> float:
    """How many times the groups multiply the variance of `sum(slope * part.weight)`, per unit of weight.

    `by_class` says that the statistic fixes each class's total.
    """
    if curve.positive.groups is None:
        return 1
    moves = []
    for rows in curve.classes:
        own = [
            (part, slope) for part, slope in zip(parts, slopes, strict=True) if part.rows is rows and slope
        ]
        sums = [_group_sums(part) * [[slope], [slope**2]] for part, slope in own]
        moves.append(np.sum(sums, axis=0) if own and rows.size else None)
    return _jackknife_effect(curve, moves, by_class)


def row_design_effect(curve: Sweep, row_moves: Sequence[Floats]) -> float:
    """`design_effect` for a statistic that each positive, and each negative, moves by its own amount."""
    if curve.positive.groups is None or curve.negative.groups is None:
        return 1
    pairs = zip((curve.positive.groups, curve.negative.groups), row_moves, strict=True)
    moves = [
        np.array([np.bincount(groups, each), np.bincount(groups, each**2)], float) for groups, each in pairs
    ]
    return _jackknife_effect(curve, moves, by_class=False)


def _jackknife_effect(curve: Sweep, class_moves: Sequence[Floats | None], by_class: bool) -> float:
    """Leaves out one group at a time, linearised, given each group's sum and sum of squares in each class.

    The effect is never below 1, and is raised by Student's t for the groups' number.
    """
    by_class = by_class or curve.origin.prevalence is not None
    totals = [_group_sums(Stretch(rows, 0, rows.size)) for rows in (curve.origin.unpriced or curve).classes]
    size = max(each.shape[1] for each in totals)
    totals = [_resized(each, size) for each in totals]
    moves, alone, leverage = np.zeros(size), np.zeros(size), np.zeros(size)
    for rows, total, sums in zip(curve.classes, totals, class_moves, strict=True):
        if sums is None:
            continue
        if np.count_nonzero(total[0]) < min(_FEWEST_GROUPS, rows.size):
            return max(each.effective_size / effective_groups(each) for each in curve.classes if each.size)
        move, squares = _resized(sums, size)
        shares = total[0] if by_class else totals[0][0] + totals[1][0]
        moves += move - move.sum() * shares / shares.sum()
        alone += squares
        leverage = np.maximum(leverage, _leverage(total))
    together, independent = moves**2 / (1 - leverage), float(alone.sum())
    if independent <= 0:
        return 1
    effect = max(float(together.sum()) / independent, 1.0)
    # Satterthwaite's degrees of freedom, from the part of the variance that only the groups can tell.
    doubt = float((((together - alone) / independent) ** 2).sum())
    return effect * (student_quantile(max(2 * effect**2 / doubt, 1)) / Z_95) ** 2 if doubt > 0 else effect


def effective_trials(curve: Sweep, edge: float, classes: Sequence[ClassRows], power: float = 2) -> float:
    """How many independent, equal rows would tell the share of those classes above `edge` as well.

    A `power` above 2 allows for skewed weights too: a sample that looks good has often missed the heavy rows.
    """
    alike = classes[0].is_even if len(classes) == 1 else curve.is_unweighted
    if alike and curve.positive.groups is None:
        return sum(each.size for each in classes)
    parts = [part for part in stretches(curve, edge) if part.rows in classes and part.rows.size]
    above, below = parts[: len(parts) // 2], parts[len(parts) // 2 :]
    share = sum(part.weight for part in above) / sum(part.weight for part in parts)
    effect = design_effect(curve, parts, [1 - share] * len(above) + [-share] * len(below))
    if len(above) == 1:
        up, down = (_stretch_unit(part, effect, power) for part in parts)
        return float(parts[0].rows.total / ((1 - share) * up + share * down))
    # Either class may have no row on one side, so each side is given one more.
    units = [_stretch_unit(part, effect, power) for part in parts]
    weights = [part.weight + unit for part, unit in zip(parts, units, strict=True)]
    share = (weights[0] + weights[1]) / sum(weights)
    shares = [share] * 2
    if curve.origin.prevalence is not None:
        shares = [weights[each] / (weights[each] + weights[each + 2]) for each in (0, 1)]
    slopes = [1 - shares[0], 1 - shares[1], *shares]
    spread = sum(slope**2 * weight * unit for slope, weight, unit in zip(slopes, weights, units, strict=True))
    return share * (1 - share) * sum(weights) * curve.rows / spread


def _stretch_unit(part: Stretch, effect: float, power: float) -> float:
    """Its unit under that design effect, or its neighbourhood's: a lucky stretch shows too small a one."""
    unit = float(nearby_unit(part.rows, part.start, part.stop, part.end, power))
    return unit * max(effect, nearby_clumping(part))


def _clumping_of(stretch: Stretch) -> float:
    rows = stretch.rows
    inside, total = _group_sums(stretch), _group_sums(Stretch(rows, 0, rows.size))
    share = stretch.weight / rows.total
    if np.count_nonzero(total[0]) < _FEWEST_GROUPS or stretch.stop - stretch.start in (0, rows.size):
        return rows.effective_size / effective_groups(rows)
    independent = float(((1 - share) ** 2 * inside[1] + share**2 * (total[1] - inside[1])).sum())
    together = float((((inside[0] - share * total[0]) / (1 - _leverage(total))) ** 2).sum())
    return min(max(together / independent, 1.0), rows.effective_size / effective_groups(rows))


def _leverage(total: Floats) -> Floats:
    """Each group's share of its class beyond a single row, by which it pulls the estimate towards itself."""
    weights, squares = total
    beyond = weights - squares / np.where(weights > 0, weights, 1)
    leverage: Floats = np.minimum(beyond / weights.sum(), 0.99)
    return leverage


def _group_sums(stretch: Stretch) -> Floats:
    """Each group's weight in the stretch, and its sum of squared weights: shape (2, groups)."""
    return _group_tail(stretch.rows, stretch.start) - _group_tail(stretch.rows, stretch.stop)


def _group_tail(rows: ClassRows, start: int) -> Floats:
    """`_group_sums` from a row upwards. It counts on from the nearest that is known, which is often close."""
    assert rows.groups is not None
    if rows not in _group_tails or len(_group_tails[rows]) > _MOST_TAILS_KEPT:
        _group_tails[rows] = {rows.size: np.zeros((2, int(rows.groups.max(initial=0)) + 1))}
    known = _group_tails[rows]
    if start not in known:
        above = min(row for row in known if row > start)
        groups, size = rows.groups[start:above], known[above].shape[1]
        if rows.weights is None:
            sums = np.tile(np.bincount(groups, minlength=size), (2, 1))
        else:
            weights = rows.weights[start:above]
            sums = np.stack([np.bincount(groups, each, size) for each in (weights, weights**2)])
        known[start] = known[above] + sums * [[rows.scale], [rows.scale**2]]
    return known[start]


def _resized(sums: Floats, groups: int) -> Floats:
    return sums if sums.shape[1] == groups else np.pad(sums, [(0, 0), (0, groups - sums.shape[1])])
