"""Models at their defaults and regularised, with and without remedies, on rare and on mild imbalance."""

from collections.abc import Iterable
from dataclasses import replace

from bench.experiments.design import Experiment, Grid, Point, cross
from bench.fitting import Fit, Split
from bench.studies.models import measures
from bench.studies.models.contenders import POS_WEIGHT, REGULARISED, with_arm
from bench.studies.shared.fits import on_all_rows, rare_fit, real_fit
from bench.studies.shared.protocol import SEEDS
from bench.studies.shared.real import MILD_SETS, RARE_SETS

# Each model's remedies, when a quarter of the rows is kept back to choose the threshold...
WITH_VALIDATION = {
    "logistic": ("none",),
    "forest": ("none",),
    "forest-regularised": ("none",),
    "balanced-forest": ("none",),
    "xgboost": ("none", POS_WEIGHT),
    "xgboost-regularised": ("none", POS_WEIGHT),
    "lightgbm": ("none", POS_WEIGHT, "weights"),
    REGULARISED: ("none", POS_WEIGHT, "weights", "smote", "undersample"),
    "lightgbm-tuned": ("none",),
}
# ...and when the threshold is fixed, so that those rows train the model too.
ON_ALL_ROWS = {
    "balanced-forest": ("none",),
    "xgboost": ("none", POS_WEIGHT),
    "lightgbm": ("none", POS_WEIGHT),
    REGULARISED: ("none", POS_WEIGHT, "weights", "smote", "undersample"),
}
ON_SYNTHETIC = {
    "xgboost": ("none",),
    "lightgbm": ("none", POS_WEIGHT),
    "lightgbm-lambda": ("none",),
    REGULARISED: ("none",),
}
DRAWN: dict[str, tuple[str, ...]] = {"lightgbm": ("none", POS_WEIGHT), REGULARISED: ("none", POS_WEIGHT)}

# A rare set's test rows hold few positives, so it gets more splits.
RARE_SPLITS = cross(dataset=RARE_SETS, seed=SEEDS[:4])
SPLITS = RARE_SPLITS + cross(dataset=MILD_SETS, seed=SEEDS[:2])
SYNTHETIC_PROBLEMS = cross(minority_share=(0.001, 0.005, 0.02), seed=SEEDS[:8])
CASE = {"dataset": "flights-cancelled", "seed": SEEDS[0]}
"""The rare set with the most positives, and its first split."""


def pairs(remedies: dict[str, tuple[str, ...]]) -> list[tuple[str, str]]:
    return [(model, remedy) for model in remedies for remedy in remedies[model]]


def arms(points: Iterable[Point], remedies: dict[str, tuple[str, ...]]) -> list[Point]:
    return [
        {**point, "model": model, "remedy": remedy} for point in points for model, remedy in pairs(remedies)
    ]


def fit(dataset: str, seed: int, model: str, remedy: str) -> Fit:
    return with_arm(real_fit(dataset, seed, model), model, remedy)


def fit_on_all_rows(dataset: str, seed: int, model: str, remedy: str) -> Fit:
    return on_all_rows(fit(dataset, seed, model, remedy))


def synthetic_fit(minority_share: float, seed: int, model: str, remedy: str) -> Fit:
    usual = rare_fit(minority_share, seed, model, rows=60_000)
    return with_arm(replace(usual, split=Split(seed=seed, validation=10_000, test=30_000)), model, remedy)


EXPERIMENT = Experiment(
    revision=1,
    runs=Grid(
        points=arms(SPLITS, WITH_VALIDATION),
        fit=fit,
        measure=measures.tuned_decisions,
        by=("rule",),
        settings={"miss_cost": measures.MISS_COST},
        columns=measures.TUNED_COLUMNS,
    ),
    further={
        "all-rows": Grid(
            points=arms(SPLITS, ON_ALL_ROWS),
            fit=fit_on_all_rows,
            measure=measures.fixed_decisions,
            by=("rule",),
            settings={"miss_cost": measures.MISS_COST},
        ),
        "probabilities": Grid(
            points=arms(SPLITS, WITH_VALIDATION),
            fit=fit,
            measure=measures.probability_quality,
            by=("scale",),
            settings={"smallest_probability": measures.SMALLEST_PROBABILITY},
            columns=measures.PROBABILITY_COLUMNS,
        ),
        "benefit": Grid(
            points=arms(RARE_SPLITS, DRAWN),
            fit=fit_on_all_rows,
            measure=measures.decision_curve,
            by=("threshold",),
            settings={"risks": measures.RISKS},
        ),
        "curves": Grid(
            points=arms([CASE], DRAWN),
            fit=fit,
            measure=measures.precision_recall_curve,
            by=("threshold",),
            digits=None,
        ),
        "synthetic": Grid(
            points=arms(SYNTHETIC_PROBLEMS, ON_SYNTHETIC),
            fit=synthetic_fit,
            measure=measures.tuned_and_ranked,
        ),
    },
)
