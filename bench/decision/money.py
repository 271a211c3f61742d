"""What the mistakes at a threshold cost in all, in the unit that the costs were given in."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from bench.decision.constants import POINTS_ON_A_CURVE
from bench.decision.curve import Sweep
from bench.decision.inputs import Floats
from bench.decision.objective import Objective


@dataclass(frozen=True)
class Money:
    """Totals over the rows, by their weights. `at_baseline` is None without a baseline."""

    at_threshold: float
    at_baseline: float | None
    flag_nothing: float
    flag_everything: float


def money(curve: Sweep, threshold: float, objective: Objective, baseline: float | None = None) -> Money:
    """The total cost of a threshold, beside that of the alternatives.

    >>> from bench import sweep
    >>> money(sweep([0, 0, 1, 1], [1, 3, 2, 4]), 2, Objective("cost", [0, 0, 70, 30], 10), baseline=4)
    Money(at_threshold=10.0, at_baseline=70.0, flag_nothing=100.0, flag_everything=20.0)
    """
    thresholds = [threshold, threshold if baseline is None else baseline, curve.nothing, -curve.nothing]
    chosen, base, nothing, everything = total_cost(curve, thresholds, objective).tolist()
    return Money(chosen, None if baseline is None else base, nothing, everything)


def total_cost(curve: Sweep, thresholds: ArrayLike, objective: Objective) -> Floats:
    """The cost of all misses and false alarms at each threshold, for a `cost` objective."""
    priced = curve.priced(objective)
    miss, false_alarm = objective.flat_costs
    tp, fp = priced.counts_at(thresholds)
    return np.asarray(miss * (priced.positives - tp) + false_alarm * fp, np.float64)


def cost_curve(curve: Sweep, objective: Objective) -> tuple[Floats, Floats]:
    """A few hundred ascending thresholds, spread over both classes and with the cheapest, and their costs."""
    places = np.arange(POINTS_ON_A_CURVE // 2, dtype=np.int64)
    picked = [
        scores[places * (scores.size - 1) // places[-1]]
        for scores in (curve.positive_scores, curve.negative_scores)
        if scores.size
    ]
    thresholds = np.unique(np.concatenate([*picked, [curve.best(objective)]]))
    thresholds = thresholds[np.isfinite(thresholds)]
    return thresholds, total_cost(curve, thresholds, objective)
