"""A caller's rows with all that is known of them, checked and still in the caller's order."""

from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bench.decision.inputs import (
    Floats,
    Ints,
    Mask,
    check_length,
    factorise,
    one_column,
    positive_mask,
    score_array,
    warn_if_misaligned,
    weight_array,
)
from bench.decision.objective import Objective
from bench.decision.rows.class_rows import ClassRows
from bench.decision.rows.times import split_periods, time_array
from bench.errors import InputError

# Unions of independent groups are independent too. This many of them give a variance to within about 1%,
# and keep the work on groups small however many there are.
_MOST_GROUPS = 2**14


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows of any weight. `kept` marks them among the rows given, unless they are all of them.

    `groups` is None when no two rows share one. `float_type` is the type of the caller's own scores.
    """

    is_positive: Mask
    scores: Floats
    float_type: type[np.floating[Any]]
    kept: Mask | None
    weights: Floats | None
    groups: Ints | None
    periods: Ints | None
    period_names: tuple[str, ...]

    def of_kept(self, column: NDArray[Any], name: str) -> NDArray[Any]:
        """A further column of the caller's, without the rows of weight 0."""
        check_length((self.scores if self.kept is None else self.kept).size, column.size, name)
        return column if self.kept is None else column[self.kept]


def read_sample(
    labels: ArrayLike,
    scores: ArrayLike,
    positive: object = None,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
) -> Sample:
    """Checks the columns against each other, and drops the rows of weight 0 before anything looks at them."""
    given = {"labels": labels, "scores": scores, "weights": sample_weight, "groups": groups, "times": times}
    warn_if_misaligned(**given)
    columns = {name: one_column(values, name) for name, values in given.items() if values is not None}
    for name in ("labels", "scores"):
        if name not in columns:
            raise InputError(f"The {name} are None. Give one value for each row.")
    for name, column in columns.items():
        check_length(columns["labels"].size, column.size, name)
    weights = weight_array(columns["weights"]) if "weights" in columns else None
    kept = None if weights is None or weights.all() else weights > 0
    if weights is not None and kept is not None:
        columns, weights = {name: column[kept] for name, column in columns.items()}, weights[kept]
    periods, names = split_periods(time_array(columns["times"])) if "times" in columns else (None, ())
    own_type = columns["scores"].dtype.type
    return Sample(
        is_positive=positive_mask(columns["labels"], positive, weights),
        scores=score_array(columns["scores"]),
        float_type=own_type if own_type in (np.float16, np.float32) else np.float64,
        kept=kept,
        weights=weights,
        groups=group_codes(columns["groups"]) if "groups" in columns else None,
        periods=periods,
        period_names=names,
    )


def class_rows(sample: Sample) -> tuple[ClassRows, ClassRows]:
    """The positives and the negatives, each in order of score."""
    scores = sample.scores

    def ordered(mask: Mask) -> ClassRows:
        if sample.weights is None and sample.groups is None and sample.periods is None:
            alone = scores[mask]
            alone.sort()  # several times quicker than finding the order
            return ClassRows(alone)
        order = _in_order(scores, mask)
        groups, periods = (None if each is None else each[order] for each in (sample.groups, sample.periods))
        rows = ClassRows(scores[order], groups=groups, periods=periods, positions=order)
        return rows if sample.weights is None else rows.times(sample.weights[order])

    positive, negative = ordered(sample.is_positive), ordered(~sample.is_positive)
    return positive.with_lifts(negative), negative.with_lifts(positive)


def price(
    sample: Sample | None, classes: tuple[ClassRows, ClassRows], objective: Objective
) -> tuple[ClassRows, ClassRows]:
    """The positives weighted by what missing each costs, and the negatives by what flagging each does."""
    if sample is None:
        raise InputError("This sweep does not know its rows' order, so they can have no costs. Use sweep().")

    def priced(rows: ClassRows, mask: Mask, costs: float | Floats, of: str) -> ClassRows:
        if not isinstance(costs, np.ndarray):
            return rows.times(costs)
        rows = located(rows, sample, mask)
        own = sample.of_kept(costs, f"costs of {of}")[rows.positions]
        if missing := np.count_nonzero(np.isnan(own)):
            raise InputError(f"{missing} of the costs of {of} are missing. Leave those rows out.")
        return rows.times(own)

    return (
        priced(classes[0], sample.is_positive, objective.miss_cost, "a miss"),
        priced(classes[1], ~sample.is_positive, objective.false_alarm_cost, "a false alarm"),
    )


def class_factors(positives: float, negatives: float, prevalence: float | None) -> tuple[float, float]:
    """What to multiply each class's weights by, for the positives to be that share of the same total."""
    if prevalence is None:
        return 1, 1
    if not (isinstance(prevalence, Real) and 0 < prevalence < 1):
        raise InputError(f"The prevalence is {prevalence!r}. Give a share between 0 and 1, such as 0.01.")
    if not (positives and negatives):
        return 1, 1  # no weight can make up for a class that is absent
    total = positives + negatives
    return float(prevalence) * total / positives, (1 - float(prevalence)) * total / negatives


def _in_order(scores: Floats, mask: Mask) -> Ints:
    rows = np.flatnonzero(mask)
    return rows[scores[rows].argsort()]


def located(rows: ClassRows, sample: Sample, mask: Mask) -> ClassRows:
    """With the positions that a plain sort did not keep."""
    if rows.positions is not None:
        return rows
    order = _in_order(sample.scores, mask)
    if not np.array_equal(sample.scores[order], rows.scores):
        raise InputError("The scores have changed since they were swept. Call sweep() again.")
    return replace(rows, positions=order)


def group_codes(column: NDArray[Any]) -> Ints | None:
    try:
        distinct, codes = factorise(column)
        missing = (distinct != distinct).any() or (column.dtype == object and None in distinct.tolist())
    except TypeError:  # pandas' NA refuses to be compared
        missing = True
    if missing:
        raise InputError("Some groups are missing. Give each such row a group of its own, or leave it out.")
    return None if distinct.size == column.size else codes & (_MOST_GROUPS - 1)
