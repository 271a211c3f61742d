"""A dummy and two real models, all cut at 0.5, as the minority shrinks."""

from bench.experiments.design import Experiment, Grid, cross
from bench.experiments.measures import DEFAULT_THRESHOLD, at_default_threshold
from bench.fitting import Fit, Model, Split, Synthetic
from bench.studies.shared.protocol import SEEDS

SHARES = (0.01, 0.05, 0.1)
MODELS = ("dummy", "logistic", "lightgbm")


def fit(minority_share: float, seed: int, model: str, split_seed: int | None = None) -> Fit:
    data = Synthetic(
        rows=20_000, share=minority_share, seed=seed, redundant=2, clusters=1, separation=0.8, label_noise=0
    )
    split = Split(seed=seed if split_seed is None else split_seed, test=0.3)
    return Fit(data, split, Model(model, seed=seed, scaled=False))


EXPERIMENT = Experiment(
    revision=1,
    runs=Grid(
        points=cross(minority_share=SHARES, seed=SEEDS, model=MODELS),
        fit=fit,
        measure=at_default_threshold,
        settings={"threshold": DEFAULT_THRESHOLD},
        digits=None,
    ),
    further={
        # A seed draws a new problem as well as a new split. Here the problem is held still.
        "splits": Grid(
            points=cross(
                minority_share=SHARES[:1], seed=SEEDS[:5], split_seed=SEEDS[:10], model=["logistic"]
            ),
            fit=fit,
            measure=at_default_threshold,
            digits=None,
        )
    },
)
