"""One model's metric, with each row's part in its noise."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bench.decision.constants import Z_95
from bench.decision.counts import Counts
from bench.decision.curve import Sweep
from bench.decision.inputs import Floats, Ints, Mask
from bench.decision.numerics.sampling import NUDGE, effective_count, slopes_of
from bench.decision.objective import Objective
from bench.decision.uncertainty.ranking import influences

# What each target binds, signed so that it grows with the metric when the threshold moves.
_BOUND: dict[str, Callable[[Counts], float]] = {
    "recall": lambda counts: -counts.recall,
    "precision": lambda counts: -counts.precision,
    "specificity": lambda counts: -counts.specificity,
    "budget": lambda counts: counts.flagged / counts.rows,
}
_HIGHEST_LEVERAGE = 0.99


@dataclass(frozen=True, eq=False)
class Cases:
    """The rows that every model scored, with both classes and no weight of 0. `groups` are codes from 0."""

    is_positive: Mask
    weights: Floats | None = None
    groups: Ints | None = None
    prevalence: float | None = None

    @cached_property
    def class_shares(self) -> Floats:
        """Each row's share of its own class's weight."""
        weights = np.ones(self.is_positive.size) if self.weights is None else self.weights
        return weights / self._by_class(weights)

    @cached_property
    def shares(self) -> Floats:
        """Each row's share of all the weight, at the prevalence if one is given."""
        prevalence = self.prevalence or float(np.average(self.is_positive, weights=self.weights))
        return self.class_shares * np.where(self.is_positive, prevalence, 1 - prevalence)

    @cached_property
    def fewest_units(self) -> float:
        """Kish's effective number of rows, or of groups, in the class that has fewer."""
        return min(map(effective_count, self._unit_shares))

    def unit_moves(self, moves: Floats) -> Floats:
        """From each row's move to each independent unit's, so that their squares add up to the variance.

        A unit pulls the estimate towards itself by its share of its class, which hides that much of its move.
        """
        if self.prevalence is not None:  # each class's total is fixed
            moves = moves - self.class_shares * self._by_class(moves)
        return self._by_unit(moves) * self._unhiding

    @cached_property
    def _unit_shares(self) -> list[Floats]:
        return [self._by_unit(self.class_shares * mask) for mask in (self.is_positive, ~self.is_positive)]

    @cached_property
    def _unhiding(self) -> Floats:
        unhiding: Floats = 1 / np.sqrt(1 - np.minimum(np.maximum(*self._unit_shares), _HIGHEST_LEVERAGE))
        return unhiding

    def _by_class(self, values: Floats) -> Floats:
        positive, negative = values[self.is_positive].sum(), values[~self.is_positive].sum()
        totals: Floats = np.where(self.is_positive, positive, negative)
        return totals

    def _by_unit(self, values: Floats) -> Floats:
        return values if self.groups is None else np.bincount(self.groups, values).astype(np.float64)


@dataclass(frozen=True, eq=False)
class Measure:
    """`moves` say how far each unit moves `value`. `unpaired` is a variance that no other model shares."""

    value: float
    moves: Floats
    unpaired: float = 0.0


def pr_auc(cases: Cases, curve: Sweep, scores: Floats) -> Measure:
    """`curve` is the sweep of those cases and scores, here as below."""
    standard, moves = curve.standard, np.empty(scores.size)
    masks = cases.is_positive, ~cases.is_positive
    for influence, mask in zip(influences(standard), masks, strict=True):
        rows, slopes = influence.rows, influence.by_row()
        moves[mask] = slopes[rows.scores.searchsorted(curve.turn(scores[mask]))] * rows.total
    return Measure(curve.average_precision, cases.unit_moves(moves * cases.class_shares))


def roc_auc(cases: Cases, curve: Sweep, scores: Floats) -> Measure:
    """From the share of the other class that each row beats. For plain rows: DeLong's components."""
    above = np.empty(scores.size)
    for other, mask in ((curve.negative, cases.is_positive), (curve.positive, ~cases.is_positive)):
        own = curve.turn(scores[mask])
        from_ties, past_ties = (
            other.weight_from(other.scores.searchsorted(own, s)) for s in ("left", "right")
        )
        above[mask] = (from_ties + past_ties) / (2 * other.total)
    beaten = np.where(cases.is_positive, 1 - above, above)
    return Measure(curve.roc_auc, cases.unit_moves((beaten - curve.roc_auc) * cases.class_shares))


def brier(cases: Cases, scores: Floats) -> Measure:
    return _mean(cases, np.square(scores.astype(np.float64) - cases.is_positive))


def at_threshold(
    cases: Cases,
    curve: Sweep,
    scores: Floats,
    objective: Objective,
    threshold: float,
    plausible: tuple[float, float],
    *,
    held_out: bool = False,
) -> Measure:
    """The objective's metric, as observed. `plausible` is the 95% interval of the best threshold.

    Near an optimum the metric is flat, so the threshold's own noise adds little. It does count where a target
    sets the threshold, and where other rows chose it. Its size is then the metric's range over `plausible`.
    """

    def measured(at: float, metric: Callable[[Counts], float] = objective.measure) -> Measure:
        flagged = curve.turn(scores.astype(np.float64)) >= curve.edge(at)
        if objective.name != "cost":
            return _of_counts(cases, flagged, metric)
        costs = np.where(cases.is_positive, objective.miss_cost, objective.false_alarm_cost)
        return _mean(cases, np.where(flagged != cases.is_positive, costs, 0))

    found = measured(threshold)
    if not held_out and objective.name not in _BOUND:
        return found
    values = [found.value, *(measured(end).value for end in plausible)]
    spread = (max(values) - min(values)) / (2 * Z_95)
    if not held_out:
        # The rows that move what the target binds move the threshold, and so the metric.
        bound = measured(threshold, _BOUND[objective.name]).moves
        if (size := math.sqrt(bound @ bound)) > NUDGE**2:
            return Measure(found.value, found.moves - bound * (spread / size))
    return Measure(found.value, found.moves, spread**2)


def _mean(cases: Cases, losses: Floats) -> Measure:
    value = float(losses @ cases.shares)
    return Measure(value, cases.unit_moves((losses - value) * cases.shares))


def _of_counts(cases: Cases, flagged: Mask, metric: Callable[[Counts], float]) -> Measure:
    cells = 2 * ~flagged + ~cases.is_positive  # tp, fp, fn, tn
    counts = np.bincount(cells, cases.shares, 4).tolist()
    slopes = np.array(slopes_of(lambda each: metric(Counts(*each)), counts))
    return Measure(metric(Counts(*counts)), cases.unit_moves(slopes[cells] * cases.shares))
