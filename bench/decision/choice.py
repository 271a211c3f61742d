"""Choosing a threshold for new rows."""

import math
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from bench.decision.constants import PLACES_BETWEEN_BINS
from bench.decision.counts import Counts
from bench.decision.curve import Sweep, sweep
from bench.decision.inputs import TARGET_OBJECTIVES, Floats, warn, warn_if_misaligned
from bench.decision.objective import Cost, Objective, as_objective
from bench.decision.optimum import correlations
from bench.decision.rows.class_rows import from_the_top
from bench.decision.smoothing.bins import Bins, bin_rows
from bench.decision.smoothing.chances import smooth_chances
from bench.decision.uncertainty.floors import Promise, keeps_a_floor, promise
from bench.decision.uncertainty.plausible import break_even, plausible_thresholds
from bench.errors import InputError

METHODS = ("auto", "empirical")


_smoothed: WeakKeyDictionary[Sweep, dict[float, tuple[Bins, Floats]]] = WeakKeyDictionary()


def choose_threshold(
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
    positive: object = None,
    sample_weight: ArrayLike | None = None,
    prevalence: float | None = None,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
    direction: str = "high",
) -> float:
    """A threshold for new rows: flag those with `score >= threshold`. It is `inf` for "flag nothing".

    `empirical` takes the best point of these rows' curve. `auto` aims at new rows: it optimises a smoothed
    curve, and its answer may lie between two scores. With `auto`, a `target` of recall, precision or
    specificity holds on new rows with 95% confidence. If these rows cannot promise that, a warning says so,
    and the threshold is the one most likely to reach it. A `confidence` that you give is kept, or an error.
    See `Objective` for the objectives and their options, and `sweep` for the columns, each of shape (rows,).
    With `direction="low"`, flag `score <= threshold`; `-inf` then flags nothing.

    >>> choose_threshold([0, 0, 0, 1, 1], [0.1, 0.1, 0.2, 0.8, 0.9], method="empirical")
    0.8
    >>> 0.2 < choose_threshold([0, 0, 0, 1, 1], [0.1, 0.1, 0.2, 0.8, 0.9]) < 0.8
    True
    """
    goal = as_objective(objective, miss_cost, false_alarm_cost, target, beta, confidence)
    warn_of_ignored(goal)
    rows = labels if hasattr(labels, "iloc") else scores
    warn_if_misaligned(rows=rows, miss_cost=miss_cost, false_alarm_cost=false_alarm_cost)
    curve = sweep(
        labels,
        scores,
        positive=positive,
        sample_weight=sample_weight,
        prevalence=prevalence,
        groups=groups,
        times=times,
        direction=direction,
    )
    return choose(curve, goal, method)


def choose(
    curve: Sweep,
    objective: str | Objective = "f1",
    method: str = "auto",
    *,
    miss_cost: Cost = 5,
    false_alarm_cost: Cost = 1,
    target: float | None = None,
    beta: float | None = None,
    confidence: float | None = None,
) -> float:
    """`choose_threshold` for rows that are already swept."""
    check_method(method)
    goal = as_objective(objective, miss_cost, false_alarm_cost, target, beta, confidence)
    if keeps_a_floor(goal, method) and (curve.positives or goal.confidence):
        return _for_a_floor(curve, goal)
    if not curve.positives:
        warn("No row is positive, so there is nothing to choose from. The threshold flags nothing.")
        return curve.nothing
    best = curve.best(goal)
    if method == "empirical" or goal.name in TARGET_OBJECTIVES:
        return best
    priced = curve.priced(goal).standard
    if not (priced.positives and priced.negatives):
        return best
    flat = goal.flat()
    centre = priced.best(flat) if goal.has_row_costs else curve.edge(best)
    return curve.representable(_smoothed_optimum(priced, flat, centre))


def warn_of_ignored(goal: Objective) -> None:
    if goal.ignored:
        needs = {"fbeta" if option == "beta" else "cost" for option in goal.ignored}
        warn(
            f"The objective {goal.name} ignores {' and '.join(goal.ignored)}. "
            f"Drop it, or use objective={' or '.join(map(repr, sorted(needs)))}."
        )


def check_method(method: str) -> None:
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. Use one of {', '.join(METHODS)}.")


def _for_a_floor(curve: Sweep, objective: Objective) -> float:
    found = promise(curve, objective)
    if found.kept:
        return found.threshold
    if objective.confidence is not None:
        raise InputError(
            f"{why_no_promise(found, objective)} Lower the target or the confidence, or add rows."
        )
    warn(f"{why_no_promise(found, objective)} The threshold is the most likely to reach it, and no promise.")
    return found.threshold


def why_no_promise(found: Promise, objective: Objective) -> str:
    asked = f"a {objective.name} of {objective.target:g} with confidence {found.confidence:g}"
    if found.lacking != "rows":
        return f"These rows cannot promise {asked}: they come from too few {found.lacking}."
    kind = "negatives" if objective.name == "specificity" else "positives"
    needs = f" Even perfect scores need {found.positives_needed} {kind}." if found.positives_needed else ""
    can = f"can promise {found.floor:g}" if found.floor else "can promise no floor at all"
    return f"These rows cannot promise {asked}. They {can}.{needs}"


def _smoothed_optimum(curve: Sweep, objective: Objective, best: float) -> float:
    """`auto`, for a standard sweep that holds both classes, and costs that are the same for all rows."""
    bins, chances = smoothed(curve, best)
    hits, flagged = bins.weights(from_the_top(bins.rows * chances), from_the_top(bins.rows))
    positives, negatives = hits[0], flagged[0] - hits[0]
    if objective.name == "mcc":
        peak = int(np.argmax(correlations(hits, flagged - hits, positives, negatives)))
    else:
        peak = int(np.argmax(hits / (flagged + objective.recall_weight * positives)))
    alarms = flagged[peak] - hits[peak]
    level = break_even(
        curve, objective, Counts(hits[peak], alarms, positives - hits[peak], negatives - alarms)
    )
    first = peak if objective.name == "mcc" else int(np.argmax(hits - level * flagged))
    threshold = crossing(bins, chances, bins.chance(level), first, rounded=not curve.is_unweighted)
    # With very many rows the models' bias outgrows the noise, and the counts themselves know better.
    allowed = plausible_thresholds(curve, objective)
    if threshold <= allowed.below:
        return allowed.lowest
    return allowed.highest if threshold >= allowed.above else threshold


def smoothed(curve: Sweep, centre: float) -> tuple[Bins, Floats]:
    """Bins around `centre` and their chances, kept while the sweep lives: the intervals need them again."""
    known = _smoothed.setdefault(curve, {})
    if centre not in known:
        bins = bin_rows(curve, centre)
        known[centre] = bins, smooth_chances(bins)
    return known[centre]


def crossing(bins: Bins, chances: Floats, level: float, first: int, rounded: bool) -> float:
    """The score at which the chance reaches `level`, between the `first` flagged bin and the one below."""
    if first == 0:
        return float(bins.lowest[0])
    if first == chances.size:
        return math.inf
    pair = slice(first - 1, first + 1)
    (low, high), (before, after) = bins.median[pair].tolist(), chances[pair].tolist()
    in_a_gap = bins.tied[pair].all()
    share = 0.5 if in_a_gap or after <= before else (level - before) / (after - before)
    if rounded:
        share = math.floor(share * PLACES_BETWEEN_BINS + 0.5) / PLACES_BETWEEN_BINS
    threshold: float = low * (1 - share) + high * share
    return threshold if low < threshold <= high else float(high)
