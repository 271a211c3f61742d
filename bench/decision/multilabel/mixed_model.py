"""A logistic regression on counts whose labels share some weights, and each depart from them by their own.

How far they depart is learned from all labels together. Where they agree, a rare label follows the others,
and where they differ, it is left to its own rows.
"""

from dataclasses import dataclass

import numpy as np

from bench.decision.inputs import Floats, Ints
from bench.decision.numerics.logistic import sigmoid

_ROUNDS = 15
_ROUNDS_BEFORE_LEARNING = 4
_MOST_HALVINGS = 20
_LABELS_WORTH_OF_PRIOR = 1
"""The first guess at each spread counts as much as so many labels whose departure is known exactly."""


@dataclass(frozen=True)
class Design:
    """The log odds are `offset + shared @ weights + own @ departures`, each term of shape (labels, bins).

    The columns are scaled so that a standard normal is the prior of a weight, and the first guess at a
    departure. The `own` columns with the same number in `families` have one spread between them.
    """

    offset: Floats
    shared: Floats
    own: Floats
    families: Ints


def fit_mixed(design: Design, positives: Floats, rows: Floats) -> Floats:
    """The chance in each bin. Newton's steps take turns with updates of the spreads."""
    shared, own, families = design.shared, design.own, design.families
    weights, departures = np.zeros(shared.shape[2]), np.zeros((len(own), families.size))
    variances = np.ones(families.size)

    def assess(weights: Floats, departures: Floats) -> tuple[Floats, float]:
        margin = design.offset + shared @ weights + np.matvec(own, departures)
        softplus = np.maximum(margin, 0) + np.log1p(np.exp(-np.abs(margin)))
        misfit = (rows * softplus - positives * margin).sum()
        return margin, float(misfit + (weights @ weights + (departures**2 / variances).sum()) / 2)

    for round_ in range(_ROUNDS):
        margin, loss = assess(weights, departures)
        chances = sigmoid(margin)
        surplus, weighed = positives - rows * chances, (rows * chances * (1 - chances))[..., None]
        # Each label's own block is solved first, which leaves a small system for the shared weights.
        doubt = np.linalg.inv(own.mT @ (weighed * own) + np.diag(1 / variances))
        links = own.mT @ (weighed * shared)
        follows, alone = doubt @ links, np.matvec(doubt, np.vecmat(surplus, own) - departures / variances)
        curvature = (shared.mT @ (weighed * shared) - links.mT @ follows).sum(axis=0) + np.eye(weights.size)
        pull = (np.vecmat(surplus, shared) - np.vecmat(alone, links)).sum(axis=0) - weights
        step = np.linalg.solve(curvature, pull)
        own_step = alone - follows @ step
        for _ in range(_MOST_HALVINGS):
            if assess(weights + step, departures + own_step)[1] <= loss * (1 + 1e-9):
                break
            step, own_step = step / 2, own_step / 2
        weights, departures = weights + step, departures + own_step
        if round_ >= _ROUNDS_BEFORE_LEARNING:
            # MacKay's update: the squared departures, over the number of them that the rows have settled.
            left = doubt.diagonal(axis1=1, axis2=2) + np.vecdot(follows @ np.linalg.inv(curvature), follows)
            squares = np.bincount(families, (departures**2).sum(axis=0))
            settled = np.bincount(families, np.maximum(1 - left / variances, 0).sum(axis=0))
            variances = ((squares + _LABELS_WORTH_OF_PRIOR) / (settled + _LABELS_WORTH_OF_PRIOR))[families]
    return sigmoid(assess(weights, departures)[0])
