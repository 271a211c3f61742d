"""One budget of labelled rows, and every way to get a threshold from it, judged on fresh rows."""

from typing import Any

from bench.experiments.design import Experiment, Grid, Point, Row, Simulation, cross
from bench.fitting import Model, Split, Synthetic
from bench.studies.cross_validation import measures, timing
from bench.studies.cross_validation.data import Customers, Encoded, Patients
from bench.studies.cross_validation.fits import BudgetSplit, CrossFit
from bench.studies.shared.fits import varied_fit
from bench.studies.shared.protocol import SEEDS
from bench.studies.shared.real import MILD_SETS, RARE_SETS, Real
from bench.studies.shared.regret import JUDGING_SETS

WELL_SET = ("logistic", "lightgbm-regularised")
SHARE = 0.05
FEW, SOME, ENOUGH, MANY = POSITIVES = (10, 30, 100, 300)
REAL_POSITIVES = {"mild": (FEW, SOME, ENOUGH), "rare": (FEW, SOME)}
GROUPED = ("customers", "patients", "flights-cancelled")
MILD, RARE = (tuple(name for name in names if name in JUDGING_SETS) for names in (MILD_SETS, RARE_SETS))


def problem(seed: int, rows: int) -> Synthetic:
    data = varied_fit(SHARE, seed, "logistic", rows=rows).data
    assert isinstance(data, Synthetic)
    return data


def synthetic_fit(seed: int, positives: int, model: str) -> CrossFit:
    split = BudgetSplit(seed=seed, test=20_000, positives=positives)
    return CrossFit(problem(seed, 27_000), split, Model(model))


def real_fit(dataset: str, seed: int, positives: int, model: str) -> CrossFit:
    return CrossFit(
        Encoded(Real(dataset)), BudgetSplit(seed=seed, test=0.5, positives=positives), Model(model)
    )


def grouped_fit(dataset: str, seed: int, model: str, folding: str) -> CrossFit:
    own = {"customers": Customers(source=problem(seed, 4_000)), "patients": Encoded(Patients())}
    data = own.get(dataset, Encoded(Real(dataset)))
    return CrossFit(data, Split(seed=seed, test=0.8), Model(model), whole_groups=folding == "by-group")


def measure_time(point: Point) -> list[Row]:
    return list(timing.time_each_way(synthetic_fit(**point)))


_WAYS: dict[str, Any] = {
    "measure": measures.every_way,
    "by": ("rule",),
    "digits": 4,
    "columns": measures.COLUMNS,
}

EXPERIMENT = Experiment(
    revision=1,
    runs=Grid(points=cross(seed=SEEDS[:12], positives=POSITIVES, model=WELL_SET), fit=synthetic_fit, **_WAYS),
    further={
        "forest": Grid(
            points=cross(seed=SEEDS[:5], positives=(SOME,), model=("forest",)), fit=synthetic_fit, **_WAYS
        ),
        "real": Grid(
            points=[
                *cross(dataset=MILD, seed=SEEDS[:2], positives=REAL_POSITIVES["mild"], model=WELL_SET),
                *cross(dataset=RARE, seed=SEEDS[:2], positives=REAL_POSITIVES["rare"], model=WELL_SET),
            ],
            fit=real_fit,
            **_WAYS,
        ),
        "groups": Grid(
            points=cross(dataset=GROUPED, seed=SEEDS[:4], model=WELL_SET, folding=("by-row", "by-group")),
            fit=grouped_fit,
            measure=measures.with_groups,
            digits=4,
            columns=measures.COLUMNS,
        ),
        "time": Simulation(
            points=cross(seed=SEEDS[:1], positives=(SOME, MANY), model=WELL_SET),
            measure=measure_time,
            by=("rule",),
            digits=3,
            columns=timing.COLUMNS,
        ),
    },
)
