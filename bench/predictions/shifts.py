"""Whether two sets of rows differ beyond their noise, or are more alike than chance allows."""

import math
from typing import NamedTuple

import numpy as np

from bench.decision import Sweep, average_precision_interval, support
from bench.decision.uncertainty.periods import periods_between
from bench.predictions.sections import real_rows

_LEAST_ODDS_RATIO = 1.25  # a smaller shift is not worth a warning, however sure it is
_LEAST_OVERLAP = 0.1
# How many standard errors it takes to be beyond noise.
_SIGNAL_DEVIATIONS, _DRIFT_DEVIATIONS, _OVERLAP_DEVIATIONS = 1.65, 3.2, 4


class Rate(NamedTuple):
    """A share, its log-odds, and their variance in effective rows."""

    share: float
    log_odds: float
    variance: float

    def differs_from(self, other: "Rate", deviations: float) -> bool:
        noise = deviations * math.sqrt(self.variance + other.variance)
        return abs(self.log_odds - other.log_odds) > max(noise, math.log(_LEAST_ODDS_RATIO))


class Drift(NamedTuple):
    """`measure` moved from `before` to `after`, from the period `since` on."""

    measure: str
    since: str
    before: float
    after: float


def prevalence_of(curve: Sweep) -> Rate:
    share = curve.positives / curve.rows
    if not 0 < share < 1:
        return _rate(share, real_rows(curve))
    rows = support(curve)
    return Rate(share, math.log(curve.positives / curve.negatives), 1 / rows.positives + 1 / rows.negatives)


def has_signal(selection: Sweep, judged: Sweep) -> bool:
    """Test rows that are `judged` overrule the selection, unless they fall short of it only by chance."""
    if _shows_signal(judged):
        return selection.roc_auc > 0.5
    if not (judged.positives and judged.negatives):
        return _shows_signal(selection)
    return _shows_signal(selection) and selection.roc_auc - judged.roc_auc < _roc_auc_noise(judged)


def find_drift(curve: Sweep, threshold: float, labels: int = 1) -> Drift | None:
    """The later half of the periods against the earlier, and then the last period against the rest.

    The more `labels` are searched, the more it takes, so that chance finds a drift no more often.
    """
    periods, deviations = len(curve.period_names), math.sqrt(_DRIFT_DEVIATIONS**2 + 2 * math.log(labels))
    for start in dict.fromkeys((periods // 2, periods - 1) if periods > 1 else ()):
        before, after = (
            _rates(periods_between(curve, *ends), threshold) for ends in ((0, start), (start, periods))
        )
        for measure, rate in before.items():
            if measure in after and rate.differs_from(after[measure], deviations):
                return Drift(measure, curve.period_names[start], rate.share, after[measure].share)
    return None


def share_rows(selection: Sweep, test: Sweep) -> bool:
    """Whether the test rows are the selection's, or repeat many more of its scores than fresh rows would.

    A fresh row meets a score of its own class about as often as a row of the selection meets another's.
    """
    pairs = [(one.scores, other.scores) for one, other in zip(selection.classes, test.classes, strict=True)]
    if all(np.array_equal(known, new) for known, new in pairs):
        return True
    matches = by_chance = variance = 0.0
    for known, new in (pair for pair in pairs if pair[0].size):
        tied = known[1:] == known[:-1]
        chance = np.count_nonzero(np.append(tied, False) | np.append(False, tied)) / known.size
        matches += np.count_nonzero(known.take(known.searchsorted(new), mode="clip") == new)
        by_chance += chance * new.size
        variance += (chance * (1 - chance) + 1 / known.size) * new.size * (1 + 2 * new.size / known.size)
    fewer_rows = min(real_rows(selection), real_rows(test))
    noise = _OVERLAP_DEVIATIONS * math.sqrt(variance)
    return bool(matches - by_chance > max(noise, _LEAST_OVERLAP * fewer_rows))


def _shows_signal(curve: Sweep) -> bool:
    """Whether the scores put the positives ahead: beyond chance, if the rows are enough to tell.

    Scores that find only a few positives, but surely, show it in PR-AUC alone.
    """
    if not curve.roc_auc > 0.5:
        return False
    return (
        not {"positives", "negatives"}.isdisjoint(support(curve).too_few)
        or curve.roc_auc > 0.5 + _roc_auc_noise(curve)
        or average_precision_interval(curve).low > curve.positives / curve.rows
    )


def _roc_auc_noise(curve: Sweep) -> float:
    """How far chance may move the ROC-AUC of random scores, by Mann-Whitney's variance."""
    rows = support(curve)
    return _SIGNAL_DEVIATIONS * math.sqrt((1 / rows.positives + 1 / rows.negatives) / 12)


def _rates(curve: Sweep, threshold: float) -> dict[str, Rate]:
    counts, rates = curve.at(threshold), {}
    if curve.positives and curve.negatives:
        rows = support(curve)
        rates["recall"] = _rate(counts.recall, rows.positives)
        rates["false_alarm_rate"] = _rate(1 - counts.specificity, rows.negatives)
    return rates if curve.origin.prevalence else rates | {"prevalence": prevalence_of(curve)}


def _rate(share: float, rows: float) -> Rate:
    """Half a row on each side keeps the odds finite."""
    hits, others = share * rows + 0.5, (1 - share) * rows + 0.5
    return Rate(share, math.log(hits / others), 1 / hits + 1 / others)
