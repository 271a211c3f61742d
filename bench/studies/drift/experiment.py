"""A model goes live and meets later periods: what was forecast for them, and what each policy achieved."""

from bench.experiments.design import Experiment, Grid, cross
from bench.fitting import Fit, Model
from bench.fitting.data import Data
from bench.studies.drift import measures
from bench.studies.drift.columns import COLUMNS
from bench.studies.drift.data import DATED_TABLES, PERIODS, Dated, Drifting, PeriodSplit, ShuffledPast
from bench.studies.drift.measures import FORECAST, LATE, LAUNCH, TRAINED_TO, WINDOW
from bench.studies.shared.protocol import SEEDS

DATASETS = tuple(DATED_TABLES)
SHIFTS = ("steady", "prevalence", "inputs", "relation")
WELL_SET = "lightgbm-regularised"
MODELS = (WELL_SET, "logistic")
REFITS = ("refit-all", "refit-recent")

_REAL = cross(dataset=DATASETS, seed=SEEDS[:1], model=MODELS)
# The synthetic labels follow a logistic model, so that is the well-set one for them.
_STREAMS = [
    *cross(dataset=DATASETS, seed=SEEDS[:1], model=[WELL_SET]),
    *cross(dataset=SHIFTS, seed=SEEDS[:8], model=["logistic"]),
]


def at_launch(dataset: str, seed: int, model: str) -> Fit:
    return refit(dataset, seed, model, "refit-all", LAUNCH)


def refit(dataset: str, seed: int, model: str, policy: str, labelled_to: int) -> Fit:
    trained_to = labelled_to - WINDOW
    trained_from = 1 if policy == "refit-all" else trained_to - TRAINED_TO + 1
    split = PeriodSplit(trained_from=trained_from, trained_to=trained_to, labelled_to=labelled_to)
    return Fit(_data(dataset, seed), split, Model(model))


def shuffled(dataset: str, seed: int, model: str, period: int) -> Fit:
    split = ShuffledPast(seed=seed, validation=WINDOW / LAUNCH, labelled_to=period - 1)
    return Fit(_data(dataset, seed), split, Model(model))


def _data(dataset: str, seed: int) -> Data:
    if dataset in DATASETS:
        return Dated(dataset)
    return Drifting(shift=dataset, seed=seed, steady_to=LAUNCH)  # type: ignore[arg-type]


EXPERIMENT = Experiment(
    revision=1,
    runs=Grid(
        points=_STREAMS,
        fit=at_launch,
        measure=measures.policies,
        by=("policy", "delay", "period"),
        settings={"window": WINDOW, "late": LATE},
        columns=COLUMNS,
    ),
    further={
        "refits": Grid(
            points=[
                {**stream, **each}
                for stream in _STREAMS
                for each in cross(policy=REFITS, labelled_to=range(LAUNCH, PERIODS))
            ],
            fit=refit,
            measure=measures.refitted,
            by=("delay", "period"),
            columns=COLUMNS,
        ),
        "forecasts": Grid(
            points=_REAL, fit=at_launch, measure=measures.forecasts, by=("method", "period"), columns=COLUMNS
        ),
        "shuffled": Grid(
            points=[{**stream, "period": period} for stream in _REAL for period in FORECAST],
            fit=shuffled,
            measure=measures.shuffled_forecast,
            by=("method",),
            columns=COLUMNS,
        ),
    },
)
