"""Correcting a model's probabilities: softmax(power * log(p + floor) + shift), a power and a shift a class.

A Gaussian prior lets the classes move together freely, as overconfidence and class weights move them, and
lets each depart from the others only as far as its own rows allow. Few rows make even that noisy, so it has
to win against two plainer stories.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from bench.decision.inputs import Floats
from bench.decision.multiclass.counts import ratio
from bench.decision.multiclass.probabilities import softmax
from bench.decision.multiclass.subsample import Subsample

Story = Literal["sound", "balanced", "free"]
"""What the probabilities need beside a temperature: nothing; the classes' shares, because the model was
trained as if they were equal; or a correction for each class."""

# A floor keeps a probability of 0 from ruling a class out. Forests and naive Bayes need a high one.
_FLOORS = (3e-2, 3e-3, 1e-4, 1e-8)
# The prior's standard deviations.
_SHARED = 0.5
_OWN_POWER = 0.1
_OWN_SHIFT = 0.3
_DOUBT = 1.0
"""The log odds against a story that is not presumed, and twice that against the free one."""

_MOST_STEPS = 30
_SETTLED = 0.01


@dataclass(frozen=True)
class Recalibration:
    floor: float
    power: Floats
    shift: Floats

    def __call__(self, probabilities: Floats) -> Floats:
        return softmax(np.log(probabilities + self.floor) * self.power + self.shift)


def recalibrate(sample: Subsample, presumed: Story) -> tuple[Recalibration, Story]:
    """The posterior mode under the likeliest floor, of the `presumed` story unless the labels refute it."""
    free = max((_fit(sample, floor, "free") for floor in _FLOORS), key=lambda fit: fit[0])
    fits: dict[Story, tuple[float, Recalibration]] = {
        "sound": _fit(sample, free[1].floor, "sound"),
        "balanced": _fit(sample, free[1].floor, "balanced"),
        "free": free,
    }
    # A story that takes the classes' shares from these very labels gains half a unit a class by that alone.
    flattery = (np.count_nonzero(sample.by_class(sample.mass)) - 1) / 2
    handicaps: dict[Story, float] = {
        "sound": 0,
        "balanced": flattery + _DOUBT,
        "free": flattery + 2 * _DOUBT,
        presumed: 0,
    }
    story = max(fits, key=lambda story: fits[story][0] - handicaps[story])
    return fits[story][1], story


def _fit(sample: Subsample, floor: float, story: Story) -> tuple[float, Recalibration]:
    """Laplace's approximation to the log marginal likelihood, and the mode."""
    labels, evidence = sample.labels, sample.evidence
    size, rows = sample.probabilities.shape[1], np.arange(labels.size)
    logs = np.log(sample.probabilities + floor)
    truth = np.eye(size)[labels]
    # Each power pivots where its class is decided, so that it and the shift can be told apart.
    in_play = (sample.probabilities + truth + 1e-12) * evidence[:, None]
    pivots = (in_play * logs).sum(axis=0) / in_play.sum(axis=0)
    logs -= pivots
    centre, directions = _prior(sample, np.r_[np.ones(size), pivots - pivots.mean()], story)
    sampling = _log_sampling_rates(sample)

    def loss_at(moves: Floats) -> tuple[float, Floats]:
        numbers = centre + moves @ directions
        chances = softmax(logs * numbers[:size] + numbers[size:] + sampling)
        misfit = -evidence @ np.log(np.maximum(chances[rows, labels], np.finfo(float).tiny))
        return float(misfit + moves @ moves / 2), chances

    moves = np.zeros(len(directions))
    moves[0] = -0.5 / _SHARED  # Newton's steps are safe from a flatter model
    loss, chances = loss_at(moves)
    for _ in range(_MOST_STEPS):
        errors = (chances - truth) * evidence[:, None]
        slope = directions @ np.r_[(errors * logs).sum(axis=0), errors.sum(axis=0)] + moves
        curvature = np.eye(moves.size) + directions @ _information(logs, chances, evidence) @ directions.T
        step = np.linalg.solve(curvature, slope)
        if slope @ step < _SETTLED:
            break
        for halvings in range(_MOST_STEPS):
            trial = moves - step / 2**halvings
            trial_loss, chances = loss_at(trial)
            if trial_loss < loss:
                break
        moves, loss = trial, trial_loss
    power, shift = np.split(centre + moves @ directions, 2)
    shift -= power * pivots
    likelihood = -loss - np.linalg.slogdet(curvature)[1] / 2
    return float(likelihood), Recalibration(floor, power, (shift - shift.mean()).round(9) + 0.0)


def _prior(sample: Subsample, unchanged: Floats, story: Story) -> tuple[Floats, Floats]:
    """The powers and shifts to expect, and the directions in which they move, a standard deviation each.

    The first is the temperature. Free classes also share a power of their shares, as labelled and as
    predicted, and each may depart from the others.
    """
    size, rows = sample.probabilities.shape[1], sample.labels.size
    labelled = sample.by_class(sample.mass)
    labelled = np.maximum(labelled, labelled[labelled > 0].min()) + 1 / rows  # absent counts as rarest
    predicted = sample.mass @ sample.probabilities + 1 / rows
    shares = [np.r_[np.zeros(size), np.log(of) - np.log(of).mean()] for of in (labelled, predicted)]
    together = _SHARED * np.array([unchanged, *shares])
    if story == "free":
        return unchanged, np.vstack([together, np.diag(np.repeat([_OWN_POWER, _OWN_SHIFT], size))])
    return unchanged + shares[0] * (story == "balanced"), together[:1]


def _log_sampling_rates(sample: Subsample) -> Floats:
    """The offset of a case-control study: rows of a rare class count in full, however small their weights.

    A class with no rows is taken not to have been sampled, so that its absence is not held against it.
    """
    rates = ratio(sample.by_class(sample.evidence), sample.by_class(sample.mass))
    logs: Floats = np.log(np.maximum(rates / rates.max(), 1e-100))
    return logs


def _information(logs: Floats, chances: Floats, evidence: Floats) -> Floats:
    size = chances.shape[1]
    moments = np.hstack([chances * logs, chances])
    sums = evidence @ moments
    own = np.diag(np.r_[evidence @ (moments[:, :size] * logs), sums[size:]])
    own += np.diag(sums[:size], size) + np.diag(sums[:size], -size)
    moments *= np.sqrt(evidence)[:, None]
    information: Floats = own - moments.T @ moments
    return information
