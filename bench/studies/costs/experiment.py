"""The cost formula, with and without calibration, against tuning; and what a new prevalence does to it."""

from dataclasses import replace

from bench.experiments.design import Experiment, Grid, Simulation, cross
from bench.fitting import Fit
from bench.studies.costs import measures
from bench.studies.shared.fits import REAL_SEEDS, large_fit, on_all_rows, real_fit, real_fit_on_all_rows
from bench.studies.shared.protocol import SEEDS
from bench.studies.shared.real import REAL_SETS

SHARES = (0.05, 0.1, 0.25)
FOCUS = 0.1
WELL_SET = "lightgbm-regularised"
MODELS = (WELL_SET, "lightgbm", "logistic")

_SYNTHETIC = cross(minority_share=SHARES, seed=SEEDS, model=MODELS)
_FOCUSED = cross(minority_share=[FOCUS], seed=SEEDS, model=MODELS)
_REAL = cross(dataset=REAL_SETS, seed=REAL_SEEDS[:5], model=MODELS)
_SIMULATED = cross(concentration=(1, 2, 5), seed=SEEDS, scores=("calibrated", "overconfident"))

_COSTS = {"miss_cost": measures.MISS_COSTS}
_DRAWS = {"data.rows": measures.ROWS, "prevalence": measures.PREVALENCE}


def large_fit_on_all_rows(minority_share: float, seed: int, model: str) -> Fit:
    return on_all_rows(large_fit(minority_share, seed, model))


_DECISIONS = Grid(
    points=_SYNTHETIC,
    fit=large_fit,
    measure=measures.decisions,
    by=("miss_cost", "rule"),
    settings=_COSTS,
    columns=measures.DECISION_COLUMNS,
)
_UNTUNED = replace(_DECISIONS, measure=measures.untuned_decisions, columns=measures.UNTUNED_COLUMNS)
_QUALITY = Grid(
    points=_FOCUSED,
    fit=large_fit,
    measure=measures.quality,
    by=("calibration",),
    settings={"low_score": measures.LOW_SCORE},
    columns=measures.QUALITY_COLUMNS,
)

EXPERIMENT = Experiment(
    revision=2,
    runs=_DECISIONS,
    further={
        "all-rows": replace(_UNTUNED, points=_FOCUSED, fit=large_fit_on_all_rows),
        "real": replace(_DECISIONS, points=_REAL, fit=real_fit),
        "real-all-rows": replace(_UNTUNED, points=_REAL, fit=real_fit_on_all_rows),
        "quality": _QUALITY,
        "real-quality": replace(_QUALITY, points=_REAL, fit=real_fit),
        "reliability": Grid(
            points=_FOCUSED,
            fit=large_fit,
            measure=measures.bins,
            by=("calibration", "bin_from"),
            settings={"bin_edges": measures.BIN_EDGES},
            columns=measures.BIN_COLUMNS,
        ),
        "shift": Grid(
            points=_FOCUSED,
            fit=large_fit,
            measure=measures.shifted,
            by=("cause", "production", "miss_cost", "rule"),
            settings={"miss_cost": measures.SHIFT_MISS_COSTS, **measures.PRODUCTION},
            columns=measures.SHIFT_COLUMNS,
        ),
        "formula": Simulation(
            points=_SIMULATED,
            measure=measures.least_cost,
            by=("miss_cost",),
            settings=_DRAWS | _COSTS,
            columns=measures.LEAST_COST_COLUMNS,
        ),
        "half-f1": Simulation(
            points=_SIMULATED, measure=measures.best_f1, settings=_DRAWS, columns=measures.BEST_F1_COLUMNS
        ),
    },
)
