"""Small Bayesian logistic regressions on counts, many at a time, solved by Newton's method."""

from dataclasses import dataclass

import numpy as np

from bench.decision.inputs import Floats

_MAX_NEWTON_STEPS = 100
_NEWTON_TOLERANCE = 1e-10
"""A fit ends when a step would change its loss by less than the square of this, relatively."""
_STARTING_COUNT = 0.1
"""Added to each class of a bin for the first guess, so that a pure bin has finite log odds."""


@dataclass(frozen=True)
class LogisticFits:
    """One entry a model. The log evidence is Laplace's approximation."""

    weights: Floats
    chances: Floats
    log_evidence: Floats


def sigmoid(margin: Floats) -> Floats:
    odds_against: Floats = np.exp(np.minimum(-margin, 700))
    return 1 / (1 + odds_against)


def fit_logistic(design: Floats, offset: Floats, positives: Floats, rows: Floats) -> LogisticFits:
    """The most probable weights of `offset + design @ weights`, each with a standard normal prior.

    `design` has the shape (models, bins, weights) and `offset` (models, bins). A bin stands for `rows`
    observations, of which `positives` are positive.
    """
    identity = np.eye(design.shape[2])
    across = np.ascontiguousarray(design.mT)

    def assess(weights: Floats) -> tuple[Floats, Floats]:
        margin = offset + np.vecmat(weights, across)
        # No term is negative, so nothing cancels, however many rows a bin holds.
        wrong_side = np.maximum(margin, 0) @ (rows - positives) + np.maximum(-margin, 0) @ positives
        return margin, wrong_side + np.log1p(np.exp(-np.abs(margin))) @ rows + np.vecdot(weights, weights) / 2

    def curvature(variance: Floats) -> Floats:
        return (across * variance[..., None, :]) @ design + identity

    def solve(matrix: Floats, vector: Floats) -> Floats:
        return np.linalg.solve(matrix, vector[..., None])[..., 0].astype(np.float64, copy=False)

    # Least squares on the bins' own log odds starts near the answer.
    rate = (positives + _STARTING_COUNT) / (rows + 2 * _STARTING_COUNT)
    variance = rows * rate * (1 - rate)
    weights = solve(curvature(variance), np.matvec(across, variance * (np.log(rate / (1 - rate)) - offset)))
    margin, loss = assess(weights)
    for _ in range(_MAX_NEWTON_STEPS):
        chance = sigmoid(margin)
        gradient = np.matvec(across, rows * chance - positives) + weights
        hessian = curvature(rows * chance * (1 - chance))
        step = solve(hessian, gradient)
        if np.vecdot(gradient, step).max() < _NEWTON_TOLERANCE**2 * (1 + loss.max()):
            break
        limit = loss + _NEWTON_TOLERANCE * (1 + loss)  # rounding must not pass for an overshoot
        for _ in range(_MAX_NEWTON_STEPS):
            margin, loss = assess(weights - step)
            if (loss <= limit).all():
                break
            step[loss > limit] /= 2
        weights = weights - step
    return LogisticFits(weights, sigmoid(margin), -loss - np.linalg.slogdet(hessian).logabsdet / 2)
