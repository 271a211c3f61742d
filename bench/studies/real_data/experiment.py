"""The base experiments on real data, along the axes that they fix, and with several models to choose from."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from bench.experiments.design import Experiment, Grid, Point, Simulation, cross
from bench.experiments.measures import at_default_threshold
from bench.fitting import Fit, Model, Split
from bench.studies.real_data import measures
from bench.studies.real_data.measures import LARGE_ROWS, SMALL_ROWS, SMALL_SETS
from bench.studies.shared.fits import REAL_SEEDS, real_fit, real_fit_on_all_rows, varied_fit
from bench.studies.shared.protocol import MISS_COST, MODELS, SEEDS, threshold_rules
from bench.studies.shared.real import REAL_SETS, Real

WELL_SET = "lightgbm-regularised"
LEARNERS = (WELL_SET, "lightgbm", "logistic")
SOUND = (WELL_SET, "logistic")
"""For the tables in which default LightGBM is left out, to save time."""

THINNED_SET = "nass-cds"  # the largest mild one
THINNED_SHARES = (0.01, 0.005, 0.002)

# Share and positives, so that rarity can change while the number of positives stays.
FEW, MANY = 100, 1_000
RARITY_SHARES = (0.1, 0.01, 0.001)
RARITY_SEEDS = {(share, FEW): SEEDS for share in RARITY_SHARES} | {(0.01, MANY): SEEDS[:10]}

AXIS_SHARE = 0.1
SEPARATIONS = (0.5, 0.9, 1.5, 2.0)
LABEL_NOISES = (0.0, 0.01, 0.05, 0.2)
RERUN_SHARES = (0.05, 0.1, 0.25, 0.5)
RERUN_SEEDS = range(SEEDS[0], SEEDS[0] + 30)

CHOICE_SEEDS = {0.02: SEEDS, 0.1: SEEDS[:10]}
CHANGES = {
    "fewer-leaves": ("num_leaves", 8),
    "fewer-trees": ("n_estimators", 50),
    "fewer-columns": ("colsample_bytree", 0.5),
}
CANDIDATES = (*MODELS, *CHANGES)
TRAIN_ROWS, VALIDATION_ROWS = 5_000, 2_500

FACTORS = {
    "rows": ("The rows of the synthetic problem.", "合成データの件数。"),
    "separation": ("How far apart the classes are (class_sep).", "クラスの離れ具合（class_sep）。"),
    "label_noise": (
        "The share of labels drawn at random (flip_y).",
        "無作為に付け直すラベルの割合（flip_y）。",
    ),
    "candidate": (
        "Logistic regression, default LightGBM, or that with one setting changed.",
        "ロジスティック回帰、既定のLightGBM、またはその設定を1つ変えたもの。",
    ),
}


@dataclass(frozen=True, kw_only=True)
class Changed(Model):
    """A model with one setting away from its default: a close rival."""

    changed: tuple[str, float]

    def estimator(self, *, weighted: bool) -> Any:
        return super().estimator(weighted=weighted).set_params(**dict([self.changed]))


def thinned_fit(minority_share: float, seed: int, model: str) -> Fit:
    return replace(real_fit(THINNED_SET, seed, model), data=Real(THINNED_SET, minority_share, seed))


def axis_fit(minority_share: float = AXIS_SHARE, **levels: Any) -> Fit:
    return varied_fit(minority_share, **levels)


def rarity_fit(rows: int, minority_share: float, seed: int, model: str) -> Fit:
    """Without label noise, which would outnumber the rarest positives."""
    return varied_fit(minority_share, seed, model, rows=rows, label_noise=0.0)


def choice_fit(minority_share: float, seed: int, candidate: str) -> Fit:
    """Every candidate of a seed gets the same training, validation and test rows."""
    test_rows = LARGE_ROWS + SMALL_SETS * SMALL_ROWS
    data = rarity_fit(TRAIN_ROWS + VALIDATION_ROWS + test_rows, minority_share, seed, "lightgbm").data
    model = Changed("lightgbm", changed=CHANGES[candidate]) if candidate in CHANGES else Model(candidate)
    return Fit(data, Split(seed=seed, validation=VALIDATION_ROWS, test=test_rows), model)


def rules(points: list[Point], fit: Callable[..., Fit]) -> Grid:
    """The rules of threshold-tuning, on other fits."""
    return Grid(
        points=points,
        fit=fit,
        measure=threshold_rules,
        by=("rule",),
        settings={"miss_cost": MISS_COST},
        columns={name: note for name, note in FACTORS.items() if name in points[0]},
    )


EXPERIMENT = Experiment(
    revision=2,
    runs=rules(cross(dataset=REAL_SETS, seed=REAL_SEEDS, model=LEARNERS), real_fit),
    further={
        "datasets": Simulation(
            points=cross(dataset=REAL_SETS), measure=measures.sizes, columns=measures.SIZE_COLUMNS
        ),
        "dummy": rules(cross(dataset=REAL_SETS, seed=REAL_SEEDS[:1], model=["dummy"]), real_fit),
        "all-rows": Grid(
            points=cross(dataset=REAL_SETS, seed=REAL_SEEDS, model=[WELL_SET]),
            fit=real_fit_on_all_rows,
            measure=at_default_threshold,
        ),
        "thinned": rules(cross(minority_share=THINNED_SHARES, seed=REAL_SEEDS, model=SOUND), thinned_fit),
        "rarity": rules(
            [
                point
                for (share, positives), seeds in RARITY_SEEDS.items()
                for point in cross(
                    rows=[round(positives / share)], minority_share=[share], seed=seeds, model=LEARNERS
                )
            ],
            rarity_fit,
        ),
        "separation": rules(cross(separation=SEPARATIONS, seed=SEEDS, model=SOUND), axis_fit),
        "noise": rules(cross(label_noise=LABEL_NOISES, seed=SEEDS, model=SOUND), axis_fit),
        "size": rules(
            cross(rows=[8_000], minority_share=RERUN_SHARES, seed=RERUN_SEEDS, model=SOUND), axis_fit
        ),
        "choice": Grid(
            points=[
                point
                for share, seeds in CHOICE_SEEDS.items()
                for point in cross(minority_share=[share], seed=seeds, candidate=CANDIDATES)
            ],
            fit=choice_fit,
            measure=measures.on_each_test_set,
            by=("test_set",),
            settings={"large_rows": LARGE_ROWS, "small_rows": SMALL_ROWS, "small_sets": SMALL_SETS},
            columns={"candidate": FACTORS["candidate"], **measures.TEST_SET_COLUMNS},
        ),
    },
)
