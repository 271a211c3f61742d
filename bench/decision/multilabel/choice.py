"""Choosing a threshold for each of many labels."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bench.decision.choice import check_method, choose, crossing, warn_of_ignored
from bench.decision.curve import Sweep, sweep
from bench.decision.inputs import Floats, warn
from bench.decision.multilabel.columns import LabelColumns
from bench.decision.multilabel.pooling import Curves, pooled_curves
from bench.decision.objective import Cost, Objective, as_objective
from bench.decision.smoothing.bins import Bins, bin_rows
from bench.decision.uncertainty.floors import keeps_a_floor, promise
from bench.errors import InputError

MICRO_F1 = "micro-f1"

_POOLED_OBJECTIVES = ("f1", "fbeta", "youden", "cost")
_POSITIVES_BORROWED = 0.25
"""The F1 that a label can reach is pulled towards the others', as if by so many further positives."""
_MOST_NAMED = 10


class Chosen(NamedTuple):
    """A threshold a label, and the places of the labels that lack positives, or whose floor is no promise."""

    thresholds: Floats
    without_positives: tuple[int, ...]
    unpromised: tuple[int, ...] = ()


def choose_thresholds(
    labels: ArrayLike,
    scores: ArrayLike,
    objective: str | Objective = "f1",
    method: str = "auto",
    *,
    miss_cost: Cost = 5,
    false_alarm_cost: Cost = 1,
    target: float | None = None,
    beta: float | None = None,
    confidence: float | None = None,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
) -> Floats:
    """A threshold for each label, for new rows: tag those with `scores >= thresholds`.

    `labels` holds 0 and 1, and has the shape (rows, labels), as `scores` has. `f1` is macro-F1, `micro-f1`
    pools the labels' counts, and any other objective of `choose_threshold` applies to each label.

    With `auto`, the labels learn together what a score means, so that one with three positives does not
    chase them. That holds for the F-scores, `youden` and costs that are the same for all rows. A label with
    no positives gets its threshold from the others, and a warning names it.

    >>> labels, scores = [[1, 0], [0, 1], [0, 0], [1, 1]], [[0.9, 0.1], [0.4, 0.3], [0.2, 0.1], [0.7, 0.2]]
    >>> choose_thresholds(labels, scores, method="empirical").tolist()
    [0.7, 0.2]
    """
    name = "f1" if objective in (MICRO_F1, "macro-f1") else objective
    goal = as_objective(name, miss_cost, false_alarm_cost, target, beta, confidence)
    warn_of_ignored(goal)
    columns = LabelColumns.of(labels, scores)
    curves = (sweep(*each, sample_weight=sample_weight, groups=groups, times=times) for each in columns)
    chosen = choose_each(curves, goal, method, micro=objective == MICRO_F1)
    if chosen.unpromised:
        lacking = _listed(columns.names, chosen.unpromised)
        problem = f"These rows cannot promise a {goal.name} of {goal.target:g} for {lacking}."
        if goal.confidence is not None:
            raise InputError(f"{problem} Lower the target or the confidence, or add rows.")
        warn(f"{problem} Each has the threshold most likely to reach it, which is no promise.")
    if chosen.without_positives:
        lacking = _listed(columns.names, chosen.without_positives)
        warn(f"There are no positives of {lacking}. The other labels decide those thresholds.")
    return chosen.thresholds


def choose_each(
    curves: Iterable[Sweep], objective: Objective, method: str = "auto", micro: bool = False
) -> Chosen:
    """`choose_thresholds` for labels that are already swept. It warns of nothing."""
    check_method(method)
    if method == "auto" and objective.name in _POOLED_OBJECTIVES and not objective.has_row_costs:
        return _together(curves, objective, micro)
    return _best_micro_f1(list(curves)) if micro else _one_by_one(curves, objective, method)


def _together(curves: Iterable[Sweep], objective: Objective, micro: bool) -> Chosen:
    labels, ways = [], []
    for curve in curves:  # only the bins are kept, so that memory does not grow with the labels
        labels.append(bin_rows(curve.standard, math.inf))
        ways.append(curve.turn(1.0))
    empty = _without_positives([each.positives.any() for each in labels])
    pooled = pooled_curves(labels)
    levels = _break_even(pooled, objective, micro)
    firsts = (pooled.hits - levels[:, None] * pooled.flagged).argmax(axis=1)
    edges = np.array([_edge(*each) for each in zip(labels, pooled.chances, levels, firsts, strict=True)])
    # No row here was worth flagging, but a new one that scores higher than them all may be.
    if (beyond := np.isinf(edges)).any() and not beyond.all():
        tops = np.array([each.highest[-1] for each in labels])
        lowest = np.quantile(edges[~beyond], 0.5 if objective.name == "cost" or micro else 0.1)
        edges[beyond] = np.maximum(tops + 1e-3 * np.abs(tops) + 1e-9, lowest)[beyond]
    return Chosen(edges * ways, empty)


def _edge(bins: Bins, chances: Floats, level: float, first: int) -> float:
    return crossing(bins, chances[: bins.rows.size], level, min(first, bins.rows.size), rounded=False)


def _break_even(pooled: Curves, objective: Objective, micro: bool) -> Floats:
    """For each label, the chance of being positive above which a row is worth flagging."""
    positives = pooled.hits[:, 0]
    if micro:
        return np.full(positives.size, _micro_level(list(zip(pooled.hits, pooled.flagged, strict=True))))
    if objective.name == "youden":
        return positives / pooled.flagged[:, 0]
    if objective.name == "cost":
        miss, false_alarm = objective.flat_costs
        return np.full(positives.size, false_alarm / (false_alarm + miss))
    own = (pooled.hits / (pooled.flagged + objective.recall_weight * positives[:, None])).max(axis=1)
    trust = positives / (positives + _POSITIVES_BORROWED * pooled.unit)
    return np.asarray(trust * own + (1 - trust) * np.average(own, weights=trust))


def _micro_level(counts: Sequence[tuple[Floats, Floats]]) -> float:
    """Half of the best micro-F1, by Dinkelbach's method, from each label's hits and flagged rows."""
    level, positives = 0.0, sum(float(hits[0]) for hits, _ in counts)
    while True:
        picks = [
            (hits[at], flagged[at]) for hits, flagged in counts for at in [np.argmax(hits - level * flagged)]
        ]
        found, rows = np.sum(picks, axis=0).tolist()
        if found / (rows + positives) <= level:
            return level
        level = found / (rows + positives)


def _best_micro_f1(curves: Sequence[Sweep]) -> Chosen:
    empty = _without_positives([each.positives > 0 for each in curves])
    steps = [each.steps for each in curves]
    level = _micro_level([(tp, tp + fp) for _, tp, fp in steps])
    return Chosen(np.array([edges[np.argmax(tp - level * (tp + fp))] for edges, tp, fp in steps]), empty)


def _one_by_one(curves: Iterable[Sweep], objective: Objective, method: str) -> Chosen:
    found, has_positives, unpromised = [], [], []
    for place, curve in enumerate(curves):
        has_positives.append(curve.positives > 0)
        if not (curve.positives or objective.name in ("budget", "specificity")):
            found.append(math.nan)
            unpromised += [place] * keeps_a_floor(objective, method)
        elif keeps_a_floor(objective, method):
            floor = promise(curve, objective)
            found.append(floor.threshold)
            unpromised += [place] * (not floor.kept)
        else:
            try:
                found.append(choose(curve, objective, method) if curve.positives else curve.best(objective))
            except InputError as error:
                raise InputError(f"Label {place + 1}, counting from 1: {error}") from None
    empty, thresholds = _without_positives(has_positives), np.array(found)
    usual = np.nanquantile(thresholds, 0.5, method="nearest")
    return Chosen(np.where(np.isnan(thresholds), usual, thresholds), empty, tuple(unpromised))


def _without_positives(has_positives: Sequence[Any]) -> tuple[int, ...]:
    if not any(has_positives):
        raise InputError("No label has a positive row, so there is nothing to choose from. Check the labels.")
    return tuple(place for place, each in enumerate(has_positives) if not each)


def _listed(names: Sequence[object], places: Sequence[int]) -> str:
    more = f" and {len(places) - _MOST_NAMED} more" if len(places) > _MOST_NAMED else ""
    listed = ", ".join(repr(names[each]) for each in places[:_MOST_NAMED])
    return f"the label{'s' * (len(places) > 1)} {listed}{more}"
