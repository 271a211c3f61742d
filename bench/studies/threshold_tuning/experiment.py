"""Five ways to set the threshold, for two models, as the minority shrinks."""

from bench.experiments.design import SEEDS, Experiment, Grid, cross
from bench.fitting import Fit
from bench.studies.shared.fits import varied_fit
from bench.studies.threshold_tuning.measures import (
    HONEST_RULES,
    MISS_COST,
    RULE_COLUMNS,
    SCORE_COLUMNS,
    every_score,
    measure,
)

__all__ = ["EXPERIMENT", "HONEST_RULES", "MISS_COST", "MODELS", "SHARES", "every_score", "fit", "measure"]

SHARES = (0.05, 0.1, 0.25, 0.5)
MODELS = ("logistic", "lightgbm")


def fit(minority_share: float, seed: int, model: str) -> Fit:
    return varied_fit(minority_share, seed, model)


EXPERIMENT = Experiment(
    revision=1,
    runs=Grid(
        points=cross(minority_share=SHARES, seed=SEEDS, model=MODELS),
        fit=fit,
        measure=measure,
        by=("rule",),
        columns=RULE_COLUMNS,
        settings={"miss_cost": MISS_COST},
        digits=None,
    ),
    further={
        "scores": Grid(
            points=cross(minority_share=SHARES, seed=SEEDS[:1], model=MODELS),
            fit=fit,
            measure=every_score,
            by=("part", "row"),
            columns=SCORE_COLUMNS,
            digits=7,
        )
    },
)
