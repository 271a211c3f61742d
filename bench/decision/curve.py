"""The threshold sweep: exact counts at every threshold, ranking metrics and the empirical optima."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bench.decision.counts import Counts
from bench.decision.inputs import Floats
from bench.decision.objective import Cost, Objective, as_objective
from bench.decision.optimum import empirical_optimum
from bench.decision.rows.class_rows import ClassRows, run_starts
from bench.decision.rows.sample import Sample, class_factors, class_rows, price, read_sample
from bench.decision.rows.tally import Tally
from bench.errors import InputError

DIRECTIONS = ("high", "low")


@dataclass(frozen=True, eq=False)
class Origin:
    """What a sweep knows of its rows besides each class's own columns.

    `unpriced` is the sweep whose weights were multiplied by costs to make this one. `off_prevalence` says
    that the rows lack a class, so that no weights could bring them to the `prevalence`.
    """

    direction: str = "high"
    prevalence: float | None = None
    sample: Sample | None = None
    unpriced: "Sweep | None" = None
    off_prevalence: bool = False


class Sweep(Tally):
    """The counts at every threshold. A row is flagged when `score >= threshold`, or `<=` if low is suspect.

    Thresholds go in and come out on the caller's scale. `positives`, `negatives`, `rows` and all counts are
    sums of weights. Recall changes only at a positive's score, so the metrics and optima look at those
    alone; the full `thresholds`, `tp` and `fp` are built when first asked for.
    """

    def __init__(
        self,
        positive_scores: Floats | ClassRows,
        negative_scores: Floats | ClassRows,
        origin: Origin | None = None,
    ) -> None:
        """Takes each class's scores, ascending. `sweep` makes them from labels and scores."""
        classes = (positive_scores, negative_scores)
        super().__init__(*(each if isinstance(each, ClassRows) else ClassRows(each) for each in classes))
        self.origin = origin or Origin()
        self.direction = self.origin.direction
        self.nothing: float = self.turn(math.inf)
        self._priced: tuple[Objective, Sweep] | None = None

    @property
    def period_names(self) -> tuple[str, ...]:
        """Empty without times."""
        return self.origin.sample.period_names if self.origin.sample else ()

    @property
    def positive_scores(self) -> Floats:
        """Ascending."""
        return self._ascending(self.positive.scores)

    @property
    def negative_scores(self) -> Floats:
        """Ascending."""
        return self._ascending(self.negative.scores)

    @cached_property
    def scores(self) -> Floats:
        """Every row's score, ascending."""
        merged = np.concatenate([self.positive_scores, self.negative_scores])
        merged.sort(kind="stable")  # merges sorted runs in linear time
        return merged

    @property
    def span(self) -> tuple[float, float]:
        """The lowest score and the highest."""
        ends = [self.turn(float(each.scores[end])) for each in self.classes if each.size for end in (0, -1)]
        return min(ends), max(ends)

    @property
    def are_probabilities(self) -> bool:
        return self.span[0] >= 0 and self.span[1] <= 1

    @property
    def default_baseline(self) -> float | None:
        """0.5 for probabilities. Other scores have no threshold that is theirs by default."""
        return 0.5 if self.are_probabilities else None

    @cached_property
    def thresholds(self) -> Floats:
        """The candidates, from flagging everything to flagging nothing: each score, then `nothing`."""
        distinct = self.scores[run_starts(self.scores)]
        return np.append(distinct if self.direction == "high" else distinct[::-1], self.nothing)

    @cached_property
    def tp(self) -> NDArray[Any]:
        return np.asarray(self.positive.flagged(self.turn(self.thresholds)))

    @cached_property
    def fp(self) -> NDArray[Any]:
        return np.asarray(self.negative.flagged(self.turn(self.thresholds)))

    @cached_property
    def steps(self) -> tuple[Floats, NDArray[Any], NDArray[Any]]:
        """Thresholds, tp and fp at each distinct score of a positive, in the order of `thresholds`."""
        edges, tp, fp = self.edge_steps
        return self.turn(edges), tp, fp

    @cached_property
    def average_precision(self) -> float:
        """PR-AUC: the mean precision at the positives' scores, and 0 without positives."""
        _, tp, fp = self.steps
        precision = tp[:-1] / (tp[:-1] + fp[:-1])
        return min(float(((tp[:-1] - tp[1:]) * precision).sum() / (self.positives or 1)), 1.0)

    @cached_property
    def roc_auc(self) -> float:
        """The chance that a positive outranks a negative, a tie counting half. NaN for one class."""
        if not (self.positives and self.negatives):
            return math.nan
        curve = self.standard
        thresholds, tp, fp = curve.steps
        scores, gained = curve.negative.scores, tp[:-1] - tp[1:]
        below = curve.negatives - fp[:-1]
        tied = np.flatnonzero(scores.take(curve.step_rows[2][:-1], mode="clip") == thresholds[:-1])
        ties = fp[tied] - curve.negative.weight_from(scores.searchsorted(thresholds[tied], side="right"))
        doubled = 2 * (gained @ below).item() + (gained[tied] @ ties).item()
        return min(float(doubled / (2 * curve.positives * curve.negatives)), 1.0)

    def at(self, threshold: float) -> Counts:
        """The counts at a threshold, just as comparing the caller's own array with it gives them."""
        return self.at_edge(self.edge(threshold))

    def counts_at(self, thresholds: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
        """tp and fp at each of many thresholds."""
        edges = self.turn(self._in_own_type(thresholds))
        return self.positive.flagged(edges), self.negative.flagged(edges)

    def best(
        self,
        objective: str | Objective = "f1",
        *,
        miss_cost: Cost = 5,
        false_alarm_cost: Cost = 1,
        target: float | None = None,
        beta: float | None = None,
    ) -> float:
        """The empirical optimum: the best candidate on these rows, and of equals the one that flags most.

        See `Objective` for the objectives and their options.
        """
        goal = as_objective(objective, miss_cost, false_alarm_cost, target, beta)
        standard = self.standard
        return float(self.turn(empirical_optimum(standard, standard.priced(goal).standard, goal)))

    def turn(self, thresholds: Any) -> Any:
        """From the caller's scale to the one on which high is suspect, or back."""
        return thresholds if self.direction == "high" else 0.0 - thresholds

    def edge(self, threshold: float) -> float:
        """A caller's threshold, as `standard` takes it."""
        if math.isnan(threshold):
            raise InputError("The threshold is NaN. Give a number, or inf to flag nothing.")
        return float(self.turn(self._in_own_type(threshold)))

    def representable(self, edge: float) -> float:
        """The caller's threshold that flags just what this one of `standard` does, in the scores' type."""
        rounded = self._in_own_type(edge)
        if rounded < edge:
            rounded = np.nextafter(self._float_type(rounded), self._float_type(math.inf))
        return float(self.turn(rounded))

    @property
    def standard(self) -> "Sweep":
        """The same rows as the methods take them: high is suspect, in float64, and weights have no scale."""
        as_it_is = self.direction == "high" and self.negative.scale == 1 and self._float_type is np.float64
        return self if as_it_is else self._standard

    def priced(self, objective: Objective) -> "Sweep":
        """With each row's own cost in its weight, so that `fn` and `fp` are money. Itself for flat costs."""
        if not (objective.name == "cost" and objective.has_row_costs):
            return self
        if self._priced is None or self._priced[0] is not objective:
            classes = price(self.origin.sample, self.classes, objective)
            self._priced = objective, Sweep(*classes, replace(self.origin, unpriced=self))
        return self._priced[1]

    @cached_property
    def _standard(self) -> "Sweep":
        ratio = self.positive.scale / self.negative.scale if self.positive.size and self.negative.size else 1
        positive = replace(self.positive, scale=1 if ratio == 1 else ratio)
        sample = self.origin.sample and replace(self.origin.sample, float_type=np.float64)
        origin = replace(self.origin, direction="high", sample=sample)
        return Sweep(positive, replace(self.negative, scale=1), origin)

    @property
    def _float_type(self) -> Any:
        return self.origin.sample.float_type if self.origin.sample else np.float64

    def _in_own_type(self, thresholds: ArrayLike) -> Floats:
        """NumPy compares a float32 array with a number in float32, so the counts must too."""
        if self._float_type is np.float64:
            return np.asarray(thresholds, np.float64)
        with np.errstate(over="ignore"):
            return np.asarray(thresholds, self._float_type).astype(np.float64)

    def _ascending(self, scores: Floats) -> Floats:
        return scores if self.direction == "high" else 0.0 - scores[::-1]


def sweep(
    labels: ArrayLike,
    scores: ArrayLike,
    *,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    direction: str = "high",
) -> Sweep:
    """The counts at every threshold. Each column has shape (rows,): a list, an array or a pandas column.

    `positive` names the positive class, against all others. `sample_weight` holds sampling weights, and
    `prevalence` then reweights the classes to that share of positives. Rows of one of the `groups` move
    together, and `times` order the rows: both change what the intervals say, not the counts.
    `direction="low"` flags `score <= threshold`.

    >>> curve = sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> curve.roc_auc, curve.best("f1"), curve.at(0.5)
    (0.75, 0.35, Counts(tp=1, fp=0, fn=1, tn=2))
    >>> sweep([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], sample_weight=[50, 50, 1, 1]).best("f1")
    0.8
    """
    if direction not in DIRECTIONS:
        raise InputError(f"There is no direction {direction!r}. Use high or low.")
    sample = read_sample(labels, scores, positive, sample_weight, groups, times)
    if direction == "low":
        sample = replace(sample, scores=0.0 - sample.scores)
    return matched(*class_rows(sample), Origin(direction, prevalence, sample))


def matched(positive: ClassRows, negative: ClassRows, origin: Origin) -> Sweep:
    """A sweep of those rows, with the classes reweighted to the origin's prevalence if it has one."""
    up, down = class_factors(positive.total, negative.total, origin.prevalence)
    is_off = origin.prevalence is not None and not (positive.size and negative.size)
    return Sweep(positive.times(up), negative.times(down), replace(origin, off_prevalence=is_off))
