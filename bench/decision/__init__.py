"""Arrays in, numbers out: the threshold sweep, threshold rules, calibration and intervals. No I/O."""

from bench.decision.band import Band, band_cost, review_band
from bench.decision.calibration import (
    Calibrator,
    Reliability,
    brier_score,
    calibration_error,
    cost_threshold,
    fit_isotonic,
    fit_sigmoid,
    reliability,
    shift_prevalence,
)
from bench.decision.choice import METHODS, choose, choose_threshold
from bench.decision.constants import ENOUGH
from bench.decision.counts import Counts
from bench.decision.curve import DIRECTIONS, Sweep, sweep
from bench.decision.inputs import OBJECTIVES, InputWarning, positive_mask
from bench.decision.intervals import Outlook, outlook, threshold_interval
from bench.decision.money import Money, cost_curve, money, total_cost
from bench.decision.objective import FLOOR_OBJECTIVES, Objective
from bench.decision.propagation import Interval
from bench.decision.rows.labels import positive_class
from bench.decision.uncertainty.floors import Floor, Promise, keeps_a_floor, promise, safe_threshold
from bench.decision.uncertainty.periods import Period, by_period
from bench.decision.uncertainty.ranking import average_precision_interval
from bench.decision.uncertainty.rates import RATES, rate_interval
from bench.decision.uncertainty.replay import Replay, ReplayStep
from bench.decision.uncertainty.support import Support, support

__all__ = [
    "DIRECTIONS",
    "ENOUGH",
    "FLOOR_OBJECTIVES",
    "METHODS",
    "OBJECTIVES",
    "RATES",
    "Band",
    "Calibrator",
    "Counts",
    "Floor",
    "InputWarning",
    "Interval",
    "Money",
    "Objective",
    "Outlook",
    "Period",
    "Promise",
    "Reliability",
    "Replay",
    "ReplayStep",
    "Support",
    "Sweep",
    "average_precision_interval",
    "band_cost",
    "brier_score",
    "by_period",
    "calibration_error",
    "choose",
    "choose_threshold",
    "cost_curve",
    "cost_threshold",
    "fit_isotonic",
    "fit_sigmoid",
    "keeps_a_floor",
    "money",
    "outlook",
    "positive_class",
    "positive_mask",
    "promise",
    "rate_interval",
    "reliability",
    "review_band",
    "safe_threshold",
    "shift_prevalence",
    "support",
    "sweep",
    "threshold_interval",
    "total_cost",
]
