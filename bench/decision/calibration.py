"""Making scores into probabilities, judging probabilities, and the thresholds that follow from them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bench.decision.inputs import Floats, Ints, score_array
from bench.decision.numerics.logistic import fit_logistic, sigmoid
from bench.decision.numerics.solvers import rising_means
from bench.decision.objective import check_cost
from bench.decision.rows.sample import Sample, class_factors, read_sample
from bench.errors import InputError

Calibrator = Callable[[ArrayLike], Floats]

_SMALLEST_CHANCE = 1e-12
_VAGUE_PRIOR = 3e4


@dataclass(frozen=True)
class SigmoidCalibrator:
    """Scores in, probabilities out. It can be pickled, or rebuilt from its fields."""

    intercept: float
    slope: float
    centre: float
    spread: float
    on_logit: bool

    def __call__(self, scores: ArrayLike) -> Floats:
        new = score_array(scores)
        margins = _logit(new) if self.on_logit else new
        return sigmoid(self.intercept + self.slope * (margins - self.centre) / self.spread)


@dataclass(frozen=True, eq=False)
class IsotonicCalibrator:
    """Scores in, probabilities out, along the line through these points. It can be pickled."""

    scores: Floats
    probabilities: Floats

    def __call__(self, scores: ArrayLike) -> Floats:
        return np.interp(score_array(scores), self.scores, self.probabilities)


def fit_sigmoid(
    labels: ArrayLike,
    scores: ArrayLike,
    *,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
) -> SigmoidCalibrator:
    """Platt's calibration, with his smoothed targets, so that separable rows still give a finite fit.

    Scores that all lie in [0, 1] are taken as probabilities and fitted on their logit, which leaves
    calibrated ones as they are. Any other scores are fitted as given.

    >>> fit_sigmoid([0, 0, 1, 1], [-2.0, -1.0, 1.0, 2.0])([0.0]).round(2).tolist()
    [0.5]
    """
    sample = read_sample(labels, scores, positive, sample_weight)
    mask, numbers, weights = sample.is_positive, sample.scores, _row_weights(sample, prevalence)
    on_logit = _are_probabilities(numbers)
    margins = _logit(numbers) if on_logit else numbers
    centre, spread = margins.mean(), margins.std() if np.ptp(margins) else 1.0
    positives = np.count_nonzero(mask)
    targets = np.where(mask, (positives + 1) / (positives + 2), 1 / (mask.size - positives + 2))
    rows = np.ones(mask.size)
    if weights is not None:
        # The sliver of a row that Platt gives to the other class must weigh what that class's rows do.
        ratio = weights[mask].mean() / weights[~mask].mean() if 0 < positives < mask.size else 1
        weights = weights / weights.mean()
        others = weights * (1 - targets) * np.where(mask, 1 / ratio, 1)
        targets = weights * targets * np.where(mask, 1, ratio)
        rows = targets + others
    design = np.column_stack([np.ones(mask.size), (margins - centre) / spread])
    fits = fit_logistic(_VAGUE_PRIOR * design[None], np.zeros((1, mask.size)), targets, rows)
    intercept, slope = (_VAGUE_PRIOR * fits.weights[0]).tolist()
    return SigmoidCalibrator(intercept, slope, float(centre), float(spread), on_logit)


def fit_isotonic(
    labels: ArrayLike,
    scores: ArrayLike,
    *,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
) -> IsotonicCalibrator:
    """The best non-decreasing fit: linear between the scores seen, and level beyond them."""
    sample = read_sample(labels, scores, positive, sample_weight)
    weights = _row_weights(sample, prevalence)
    distinct, tie = np.unique(sample.scores, return_inverse=True)
    rows = np.bincount(tie, weights).astype(np.float64)
    fitted = rising_means(_sums(tie, sample.is_positive, weights), rows)
    return IsotonicCalibrator(distinct, fitted)


def brier_score(
    labels: ArrayLike,
    probabilities: ArrayLike,
    *,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
) -> float:
    """The mean squared gap between probability and outcome."""
    sample = read_sample(labels, probabilities, positive, sample_weight)
    gaps = (_probabilities(sample.scores) - sample.is_positive) ** 2
    return float(np.average(gaps, weights=_row_weights(sample, prevalence)))


@dataclass(frozen=True)
class Reliability:
    """A reliability diagram: one entry for each bin that holds any row, in ascending order.

    `rows` are sums of weights. Were the probabilities right, `observed` would scatter as the share of
    positives among `effective_rows` independent rows does.
    """

    bin: Ints
    rows: NDArray[Any]
    predicted: Floats
    observed: Floats
    effective_rows: NDArray[Any]

    @property
    def error(self) -> float:
        """The expected calibration error: the mean gap between predicted and observed, weighted by rows."""
        return float(np.average(np.abs(self.predicted - self.observed), weights=self.rows))


def reliability(
    labels: ArrayLike,
    probabilities: ArrayLike,
    *,
    bins: int = 10,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
    groups: ArrayLike | None = None,
) -> Reliability:
    """Mean probability and observed share of positives, in bins of equal width numbered from 0."""
    if bins < 1:
        raise InputError(f"There cannot be {bins} bins. Ask for at least one.")
    sample = read_sample(labels, probabilities, positive, sample_weight, groups)
    chances, weights = _probabilities(sample.scores), _row_weights(sample, prevalence)
    place = np.minimum((chances * bins).astype(np.int64), bins - 1)
    rows = np.bincount(place, weights)
    used = np.flatnonzero(rows)
    predicted, observed = (
        _sums(place, each, weights) / np.where(rows > 0, rows, 1) for each in (chances, sample.is_positive)
    )
    effective: NDArray[Any] = rows
    if weights is not None:
        up, down = (_bin_units(place, weights * mask) for mask in (sample.is_positive, ~sample.is_positive))
        effective = rows / (
            (1 - predicted) * (up if up.any() else down) + predicted * (down if down.any() else up)
        )
    if sample.groups is not None:
        gaps = (sample.is_positive - observed[place]) * (1 if weights is None else weights)
        effective = effective / _bin_design_effects(place, sample.groups, gaps)
    return Reliability(used, rows[used], predicted[used], observed[used], effective[used])


def calibration_error(
    labels: ArrayLike,
    probabilities: ArrayLike,
    *,
    bins: int = 10,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
) -> float:
    """The expected calibration error over the bins of `reliability`."""
    return reliability(
        labels,
        probabilities,
        bins=bins,
        positive=positive,
        sample_weight=sample_weight,
        prevalence=prevalence,
    ).error


def cost_threshold(miss_cost: float, false_alarm_cost: float = 1) -> float:
    """The threshold of least expected cost on calibrated probabilities."""
    false_alarm = check_cost(false_alarm_cost, "a false alarm")
    return false_alarm / (false_alarm + check_cost(miss_cost, "a miss"))


def shift_prevalence(probabilities: ArrayLike, old: float, new: float) -> Floats:
    """Probabilities calibrated at prevalence `old`, corrected for rows whose prevalence is `new`.

    This holds when only the classes' shares change, and each class's scores stay as they were.
    """
    if not (0 < old < 1 and 0 < new < 1):
        raise InputError(f"The prevalences are {old!r} and {new!r}. Give two shares between 0 and 1.")
    chances = _probabilities(probabilities)
    weighted = chances * (new / old)
    return weighted / (weighted + (1 - chances) * ((1 - new) / (1 - old)))


def _row_weights(sample: Sample, prevalence: float | None) -> Floats | None:
    if prevalence is None:
        return sample.weights
    mask, weights = (
        sample.is_positive,
        np.ones(sample.scores.size) if sample.weights is None else sample.weights,
    )
    return weights * np.where(mask, *class_factors(weights[mask].sum(), weights[~mask].sum(), prevalence))


def _sums(place: Ints, values: NDArray[Any], weights: Floats | None) -> NDArray[Any]:
    return np.bincount(place, values if weights is None else values * weights)


def _bin_units(place: Ints, weights: Floats) -> Floats:
    """Each bin's weighted mean weight of one class. One typical row is added, since a bin may hold none."""
    rows = max(np.count_nonzero(weights), 1)
    first, second = (np.bincount(place, each) + each.sum() / rows for each in (weights, weights**2))
    units: Floats = second / np.where(first > 0, first, 1)
    return units


def _bin_design_effects(place: Ints, groups: Ints, gaps: Floats) -> Floats:
    """How many times the groups multiply the variance of each bin's sum of gaps."""
    alone, size = np.bincount(place, gaps**2), int(groups.max()) + 1
    together = (np.bincount(place * size + groups, gaps, alone.size * size).reshape(-1, size) ** 2).sum(
        axis=1
    )
    effects: Floats = np.maximum(together / np.where(alone > 0, alone, 1), 1)
    return effects


def _are_probabilities(scores: Floats) -> bool:
    return bool(scores.min() >= 0 and scores.max() <= 1)


def _probabilities(values: ArrayLike) -> Floats:
    chances = score_array(values)
    if not _are_probabilities(chances):
        raise InputError(
            "Some scores lie outside [0, 1], so they are no probabilities. Calibrate them first."
        )
    return chances


def _logit(chances: Floats) -> Floats:
    clipped = np.clip(chances, _SMALLEST_CHANCE, 1 - _SMALLEST_CHANCE)
    return np.log(clipped) - np.log1p(-clipped)
