"""Each label's chance of being positive at each of its scores, estimated from all labels together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bench.decision.constants import ROUNDING
from bench.decision.inputs import Floats
from bench.decision.multilabel.mixed_model import Design, fit_mixed
from bench.decision.rows.class_rows import from_the_top
from bench.decision.smoothing.bins import Bins
from bench.decision.smoothing.chances import finite_logit
from bench.decision.smoothing.priors import AXIS_LIMIT

# Priors' deviations, in log odds. The axis is the scores' logit, or scores scaled to spread like one.
_SHARED = {"level": 3, "slope": 0.7, "bend": 0.25, "higher": 0.5, "wider": 0.5}
_OWN = {"level": 0.35, "slope": 0.15, "bend": 0.1}
_KNOTS = np.array([-3, -1.5, 0, 1.5, 3])
_USUAL_SPREAD = 1.5
_FURTHEST_PLACE = 6


@dataclass(frozen=True)
class Curves:
    """Rows are labels and columns are bins, ascending by score, padded with empty ones. All is by weight.

    `hits` and `flagged` count from each bin upwards, and end in a 0 for "flag nothing". `unit` is the weight
    of one of a label's positives.
    """

    chances: Floats
    hits: Floats
    flagged: Floats
    unit: Floats


def pooled_curves(labels: Sequence[Bins]) -> Curves:
    width = max(each.rows.size for each in labels)

    def table(columns: Sequence[Floats]) -> Floats:
        found = np.zeros((len(labels), width))
        for row, column in zip(found, columns, strict=True):
            row[: column.size] = column
        return found

    positives, rows = table([each.positives for each in labels]), table([each.rows for each in labels])
    up, down = np.array([each.units for each in labels], np.float64).T[..., None]
    are_probabilities = all(each.lowest[0] >= 0 and each.highest[-1] <= 1 for each in labels)
    axis = table([finite_logit(each.median) if are_probabilities else each.median for each in labels])
    # Effective counts have other odds than weights do, by a factor that differs from label to label.
    design = _design(axis, rows, positives, are_probabilities)
    chances = fit_mixed(replace(design, offset=design.offset - np.log(up / down)), positives, rows)
    weights = chances * up + (1 - chances) * down
    hits, flagged = (np.array([from_the_top(row) for row in rows * each]) for each in (chances * up, weights))
    return Curves(chances * up / weights, hits, flagged, up[:, 0])


def _design(axis: Floats, rows: Floats, positives: Floats, are_probabilities: bool) -> Design:
    shares = rows / rows.sum(axis=1, keepdims=True)
    place = np.vecdot(shares, axis)[:, None]
    spread = np.vecdot(shares, np.abs(axis - place))[:, None]
    usual = np.median(spread[spread > 0]) if spread.any() else 1.0
    spread = np.where(spread > 0, spread, usual)
    centred, higher, wider = axis - place, place - np.median(place), np.log(spread / usual)
    if not are_probabilities:  # they need not be on one scale, so each label's are brought to one
        centred, higher = centred * _USUAL_SPREAD / spread, higher * _USUAL_SPREAD / usual
        axis = centred + np.log((positives.sum() + 0.5) / (rows.sum() - positives.sum() + 0.5))
    axis, centred = axis.clip(-AXIS_LIMIT, AXIS_LIMIT), centred.clip(-AXIS_LIMIT, AXIS_LIMIT)
    higher, wider = higher.clip(-_FURTHEST_PLACE, _FURTHEST_PLACE), wider.clip(-1, 1)
    pivot = _pivot(axis, rows, positives)
    middle, ones = np.median(pivot), np.ones_like(axis)
    shared = [
        _SHARED["level"] * ones,
        _SHARED["slope"] * (axis - middle),
        _SHARED["bend"] * _bends(axis - middle),
        _SHARED["higher"] * higher * ones,
        _SHARED["wider"] * wider * ones,
        _SHARED["wider"] * wider * centred,
    ]
    own = [_OWN["level"] * ones, _OWN["slope"] * (axis - pivot), _OWN["bend"] * _bends(axis - pivot)]
    return Design(axis, np.dstack(shared), np.dstack(own), np.array([0, 1, *[2] * _KNOTS.size]))


def _pivot(axis: Floats, rows: Floats, positives: Floats) -> Floats:
    """A label's own line turns about the score above which it has as many rows as it has positives."""
    above = rows[:, ::-1].cumsum(axis=1)[:, ::-1]
    reached = (above >= positives.sum(axis=1, keepdims=True) * (1 - ROUNDING)) & (rows > 0)
    return np.take_along_axis(axis, reached.sum(axis=1, keepdims=True) - 1, axis=1)


def _bends(axis: Floats) -> Floats:
    """Hinges that open away from 0."""
    return np.asarray(np.maximum((axis[..., None] - _KNOTS) * np.where(_KNOTS >= 0, 1, -1), 0))
