"""Thresholds chosen on validation samples of growing size, each judged on fresh rows."""

from bench.experiments.design import Experiment, Grid, Simulation, cross
from bench.studies.sample_size import measures
from bench.studies.sample_size.measures import POSITIVES
from bench.studies.sample_size.score_shapes import SHAPES
from bench.studies.shared.fits import REAL_SEEDS, large_fit, real_fit
from bench.studies.shared.protocol import MISS_COST, SEEDS
from bench.studies.shared.regret import DEAR_MISS_COST, JUDGING_SETS

WELL_SET = ("logistic", "lightgbm-regularised")
MODELS = (*WELL_SET, "lightgbm")
RARE, MIDDLING, BALANCED = SHARES = (0.05, 0.25, 0.5)

_COSTS = {"miss_cost": MISS_COST, "dear_miss_cost": DEAR_MISS_COST}
_FLOORS = {"draws": measures.FLOOR_DRAWS, "floor": measures.FLOOR, "confidence": measures.CONFIDENCE}


def _draws(draws: dict[str, int]) -> dict[str, int]:
    return {"draws": draws["f1"], "full_draws": draws["cost"]}


EXPERIMENT = Experiment(
    revision=2,
    runs=Simulation(
        points=cross(shape=SHAPES, minority_share=(0.01, 0.05, 0.2), positives=POSITIVES),
        measure=measures.measure_shape,
        by=("objective", "draw"),
        settings={**_draws(measures.SHAPE_DRAWS), **measures.FRESH, "miss_cost": MISS_COST},
        digits=3,
        columns=measures.REGRET_COLUMNS | measures.ESTIMATE_COLUMNS,
    ),
    further={
        "models": Grid(
            points=cross(minority_share=SHARES, seed=SEEDS[:6], model=MODELS),
            fit=large_fit,
            measure=measures.measure_model,
            by=("positives", "objective", "draw"),
            settings={"positives": POSITIVES, **_draws(measures.MODEL_DRAWS), **_COSTS},
            digits=3,
            columns=measures.REGRET_COLUMNS,
        ),
        "real": Grid(
            points=cross(dataset=JUDGING_SETS, seed=REAL_SEEDS[:3], model=MODELS),
            fit=real_fit,
            measure=measures.measure_real,
            by=("positives", "objective", "draw"),
            settings={
                **{f"positives_{group}": sizes for group, sizes in measures.REAL_POSITIVES.items()},
                **_draws(measures.REAL_DRAWS),
                **{f"fewest_left_{group}": left for group, left in measures.FEWEST_LEFT.items()},
                **_COSTS,
            },
            digits=3,
            columns=measures.REGRET_COLUMNS,
        ),
        "floors": Simulation(
            points=cross(shape=SHAPES, minority_share=(0.2,), positives=POSITIVES),
            measure=measures.measure_shape_floors,
            by=("floor", "rule"),
            settings={**_FLOORS, **measures.FRESH},
            columns=measures.FLOOR_COLUMNS,
        ),
        "model-floors": Grid(
            points=cross(minority_share=(RARE,), seed=SEEDS[:6], model=WELL_SET),
            fit=large_fit,
            measure=measures.measure_model_floors,
            by=("positives", "rule"),
            settings={"positives": POSITIVES, **_FLOORS},
            columns=measures.FLOOR_COLUMNS,
        ),
        "example": Grid(
            points=cross(minority_share=(RARE,), seed=SEEDS[:1], model=("lightgbm-regularised",)),
            fit=large_fit,
            measure=measures.measure_example,
            by=("draw", "rule", "threshold"),
            settings=measures.EXAMPLE,
            columns=measures.EXAMPLE_COLUMNS,
        ),
    },
)
