"""The chance that a row is positive, given its score, without assuming a shape for that curve.

No one model suits all scores: a sigmoid is best for bell-shaped classes and ruinous when positives hide
among the negatives, and a spline blurs a sharp edge. So the models of `priors` are all fitted and then
averaged, each weighted by how well it explains the labels (Bayesian model averaging).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from bench.decision.inputs import Floats
from bench.decision.numerics.logistic import fit_logistic
from bench.decision.smoothing import priors
from bench.decision.smoothing.bins import Bins

_TINY = 1e-100  # keeps a divisor or a weight above 0
_BELOW_ONE = 1 - 2**-53


@dataclass(frozen=True)
class _Axis:
    """A line's log odds are `origin + slope * values`. Its bends and ramps lie along `scaled`."""

    origin: float
    values: Floats
    scaled: Floats


@dataclass(frozen=True)
class _Family:
    """Models of the log odds, as `fit_logistic` takes them. `shares` deals `weight` out among them."""

    weight: float
    design: Floats
    offset: Floats
    shares: Floats


def smooth_chances(bins: Bins) -> Floats:
    """Each bin's chance of a positive. The bins must hold both classes; their counts may be fractional."""
    if bins.rows.size == 1:
        return bins.positives / bins.rows
    chances, merits = [], []
    for family in _families(bins):
        fits = fit_logistic(family.design, family.offset, bins.positives, bins.rows)
        best = fits.log_evidence.max()
        shares = family.shares * np.exp(fits.log_evidence - best)
        chances.append(shares @ fits.chances / shares.sum())
        merits.append(np.log(family.weight) + priors.TRUST_IN_EVIDENCE * (best + np.log(shares.sum())))
    weights = np.exp(np.array(merits) - max(merits))
    averaged: Floats = weights @ np.array(chances) / weights.sum()
    return averaged


def _families(bins: Bins) -> Iterator[_Family]:
    axes = _axes(bins)
    for line in priors.LINES:
        if line.axis in axes:
            yield _line(line, axes[line.axis], bins)
    places = _places(axes["score"].values, axes["rank"].values, bins)
    for edge in priors.EDGES:
        yield _edge(edge, axes[edge.axis], places, bins.centre)


def _axes(bins: Bins) -> dict[str, _Axis]:
    """The axes that `Line` names. Only probabilities have `stated`."""
    positives, rows = bins.positives.sum(), bins.rows.sum()
    base = np.log(positives / (rows - positives))
    quantiles = np.clip((bins.rows.cumsum() - bins.rows / 2) / rows, _TINY, _BELOW_ONE)
    normal = np.array([NormalDist().inv_cdf(quantile) for quantile in quantiles])
    mass = (bins.positives / positives + bins.rows / rows) / 2  # the classes count alike
    rank = normal - mass @ normal

    def like_rank(values: Floats) -> _Axis:
        """Centred and scaled as `rank` is, so that one prior serves every axis."""
        shrunk = values / (np.abs(values).max() or 1)
        centred = shrunk - mass @ shrunk
        scaled = centred * (mass @ np.abs(rank)) / max(mass @ np.abs(centred), _TINY)
        scaled = scaled.clip(-priors.AXIS_LIMIT, priors.AXIS_LIMIT)
        return _Axis(base, scaled, scaled)

    raw = like_rank(bins.median)
    axes = {"rank": _Axis(base, rank, rank), "raw": raw, "score": raw}
    if bins.lowest[0] >= 0 and bins.highest[-1] <= 1:
        logit = finite_logit(bins.median)
        pivot = float(bins.positives @ logit / positives)
        axes["score"] = like_rank(logit)
        axes["stated"] = _Axis(pivot, logit - pivot, axes["score"].scaled)
    return axes


def _line(line: priors.Line, axis: _Axis, bins: Bins) -> _Family:
    columns = [np.full_like(axis.values, line.level_spread), line.slope_spread * axis.values]
    if line.bends:
        columns.append(line.bends * _bends(axis.scaled))
    if line.ramps:
        columns.append(line.ramps * _ramps(axis.scaled, priors.BINS_PER_RAMP))
    if line.leaves:
        columns.append(line.leaves * np.eye(bins.rows.size)[:, bins.tied])
    offset = axis.origin + line.slope * axis.values
    return _Family(line.weight, np.column_stack(columns)[None], offset[None], np.ones(1))


def _places(score: Floats, rank: Floats, bins: Bins) -> Floats:
    """The prior chance that a step lies in each gap between bins."""
    widths = priors.RANK_SHARE_OF_A_GAP * np.diff(rank) + (1 - priors.RANK_SHARE_OF_A_GAP) * np.diff(score)
    below = bins.positives.cumsum()[:-1] / bins.positives.sum()
    use = np.interp(below, [0, priors.POSITIVES_FOR_FULL_WEIGHT], [priors.WEIGHT_BELOW_THE_POSITIVES, 1])
    places: Floats = np.maximum(widths * use / max(widths @ use, _TINY), _TINY)
    return places


def _edge(edge: priors.Edge, axis: _Axis, places: Floats, centre: int) -> _Family:
    near = np.abs(np.arange(1, axis.values.size) - centre) <= edge.reach
    distance = axis.values - (axis.values[:-1] + axis.values[1:])[near, None] / 2
    step = distance > 0
    columns = [
        np.full_like(distance, edge.level_spread),
        edge.slope_spread_below * np.minimum(distance, 0),
        edge.slope_spread_above * np.maximum(distance, 0),
        edge.height_spread * step,
    ]
    if edge.ramps:
        ramps = edge.ramps * _ramps(axis.scaled, priors.BINS_PER_RAMP_AT_AN_EDGE)
        columns.append(np.broadcast_to(ramps, (len(distance), *ramps.shape)))
    offset = axis.origin + edge.slope * distance + edge.height * step
    return _Family(edge.weight, np.dstack(columns), offset, places[near])


def _bends(axis: Floats) -> Floats:
    """A linear spline whose slope drifts at random, from the middle outwards."""
    knots = _knots(axis, priors.BINS_PER_BEND)
    inner, widths = knots[1:-1], (knots[2:] - knots[:-2]) / 2
    beyond = (axis[:, None] - inner) * np.where(inner > 0, 1, -1)
    return np.maximum(beyond, 0) * np.sqrt(np.minimum(widths, 1))


def _ramps(axis: Floats, stride: int) -> Floats:
    """A level that drifts at random, from the middle outwards."""
    knots = _knots(axis, stride)
    starts, ends = knots[:-1], knots[1:]
    climbed = np.clip(axis[:, None], starts, ends) - np.clip(0, starts, ends)
    ramps: Floats = climbed / (ends - starts) * np.sqrt(np.minimum(ends - starts, 1))
    return ramps


def _knots(axis: Floats, stride: int) -> Floats:
    return np.unique(np.append(axis[::stride], axis[-1]))


def finite_logit(chances: Floats) -> Floats:
    """Exact 0 and 1 move halfway to their nearest neighbours."""
    inner = chances[(chances > 0) & (chances < 1)]
    low, high = (inner[0], inner[-1]) if inner.size else (0.5, 0.5)
    kept = np.clip(chances, max(low / 2, 1e-300), min((1 + high) / 2, _BELOW_ONE))
    return np.log(kept / (1 - kept))
