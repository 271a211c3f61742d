"""Why a requirement broke: the share of positives moved, the scores shifted, or the model ranks worse."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal

import numpy as np

from bench.decision.audit.requirement import Requirement
from bench.decision.constants import Z_95
from bench.decision.curve import Sweep
from bench.decision.objective import Objective
from bench.decision.uncertainty.rates import WITHIN_A_CLASS, rate_of
from bench.decision.uncertainty.support import support

Cause = Literal["fewer_positives", "more_positives", "scores_shifted", "ranks_worse"]

# A second cause is named if it did at least this share of the harm that the first did.
_NOTABLE = 1 / 3


@dataclass(frozen=True)
class Diagnosis:
    """If the rows were `compared` with earlier ones, `causes` are measured, and the largest comes first.

    They are then empty if nothing changed beyond noise, so that the requirement was never met. Without
    earlier rows, they are the causes that these rows leave open. The pairs are for then and now.
    """

    causes: tuple[Cause, ...]
    compared: bool = False
    prevalence: tuple[float, float] | None = None
    roc_auc: tuple[float, float] | None = None


def open_causes(
    curve: Sweep, threshold: float, broken: Sequence[Requirement], costs: Objective, repairable: bool
) -> Diagnosis:
    """If another threshold would do, the model still ranks well enough."""
    causes: list[Cause] = ["scores_shifted" if repairable else "ranks_worse"]
    # Recall and specificity do not depend on the share of positives, so that cannot be what broke them.
    if curve.positives and curve.negatives and not any(each.metric in WITHIN_A_CLASS for each in broken):
        share, point, prices = _prevalence(curve), _point(curve, threshold), _prices(curve, costs)
        now, with_more = (
            rate_of(broken[0].metric, _cells(each, *point), prices) for each in (share, share**0.5)
        )
        causes.append("fewer_positives" if (with_more > now) == broken[0].at_least else "more_positives")
    return Diagnosis(tuple(causes))


def measured_causes(
    before: Sweep, now: Sweep, threshold: float, broken: Sequence[Requirement], costs: Objective
) -> Diagnosis:
    """Walks from then to now in three steps, and blames each for the harm that it does to a requirement.

    The share of positives changes first. Then both classes' scores move, by as much as they moved together.
    What is left changed how well the classes are told apart.
    """
    shares, prices = (_prevalence(before), _prevalence(now)), _prices(now, costs)
    then, today = _point(before, threshold), _point(now, threshold)
    slid = float(np.interp(today[1], before.fp[::-1] / before.negatives, before.tp[::-1] / before.positives))
    ranks_worse = _ranks_worse(before, now, slid - today[0], today[0])
    shifted = _moved_together(then, today) if ranks_worse else today
    walk = [(shares[0], *then), (shares[1], *then), (shares[1], *shifted), (shares[1], *today)]
    harm = np.zeros(3)
    for each in broken:
        room = each.room(np.array([rate_of(each.metric, _cells(*step), prices) for step in walk]))
        harm = np.maximum(harm, np.nan_to_num(-np.diff(room) / each.limit))
    old, new = support(before), support(now)
    sizes = (old.positives, new.positives), (old.negatives, new.negatives)
    harm *= [
        _differ(*shares, *(each.positives / share for each, share in zip((old, new), shares, strict=True))),
        any(_differ(a, b, *size) for a, b, size in zip(then, today, sizes, strict=True)),
        ranks_worse,
    ]
    names: list[Cause] = ["fewer_positives" if shares[1] < shares[0] else "more_positives"]
    names += ["scores_shifted", "ranks_worse"]
    causes = tuple(names[step] for step in np.argsort(-harm) if harm[step] > _NOTABLE * harm.max())
    return Diagnosis(causes, True, shares, (before.roc_auc, now.roc_auc))


def _prevalence(curve: Sweep) -> float:
    return curve.positives / curve.rows


def _point(curve: Sweep, threshold: float) -> tuple[float, float]:
    """On the ROC curve: recall, and the false alarm rate."""
    counts = curve.at(threshold)
    return counts.recall, 1 - counts.specificity


def _moved_together(then: tuple[float, float], today: tuple[float, float]) -> tuple[float, float]:
    """The point that the smaller of the two classes' moves leads to, if they went the same way."""
    normal = NormalDist()
    start, end = ([normal.inv_cdf(min(max(rate, 1e-6), 1 - 1e-6)) for rate in each] for each in (then, today))
    shared = float(np.median([end[0] - start[0], end[1] - start[1], 0]))
    return normal.cdf(start[0] + shared), normal.cdf(start[1] + shared)


def _cells(share: float, recall: float, alarms: float) -> tuple[float, float, float, float]:
    return share * recall, (1 - share) * alarms, share * (1 - recall), (1 - share) * (1 - alarms)


def _prices(curve: Sweep, costs: Objective) -> tuple[float, float]:
    """The mean cost of a miss, and of a false alarm."""
    priced, (miss, false_alarm) = curve.priced(costs), costs.flat_costs
    return miss * priced.positives / curve.positives, false_alarm * priced.negatives / curve.negatives


def _differ(one: float, other: float, rows: float, other_rows: float) -> bool:
    pooled = (one * rows + other * other_rows) / (rows + other_rows)
    return abs(one - other) > Z_95 * math.sqrt(pooled * (1 - pooled) * (1 / rows + 1 / other_rows))


def _ranks_worse(before: Sweep, now: Sweep, recall_lost: float, recall: float) -> bool:
    """Beyond noise: over the whole curve, by Hanley and McNeil's variance, or where the threshold is."""
    sizes, variance = [support(each) for each in (before, now)], 0.0
    for area, rows in zip((before.roc_auc, now.roc_auc), sizes, strict=True):
        of_positives, of_negatives = area / (2 - area) - area**2, 2 * area**2 / (1 + area) - area**2
        variance += of_positives / rows.negatives + of_negatives / rows.positives
    # The false alarm rate that recall is compared at is noisy too, so that test takes half of the rows.
    halves = (each.positives / 2 for each in sizes)
    return before.roc_auc - now.roc_auc > Z_95 * math.sqrt(max(variance, 0)) or (
        recall_lost > 0 and _differ(recall + recall_lost, recall, *halves)
    )
