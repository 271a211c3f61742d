"""Four remedies for imbalance against none, each at 0.5 and at a tuned threshold."""

from collections.abc import Callable, Mapping, Sequence

from bench.experiments.design import Experiment, Grid, Point, cross
from bench.experiments.measures import at_default_threshold
from bench.fitting import Fit, Model, Noise, Resampled, Split
from bench.studies.remedies import measures
from bench.studies.shared.fits import REAL_SEEDS, rare_fit, real_fit, real_fit_on_all_rows, varied_fit
from bench.studies.shared.protocol import SEEDS
from bench.studies.shared.real import REAL_SETS

WELL_SET = "lightgbm-regularised"
LEARNERS = (WELL_SET, "lightgbm", "logistic")
RESAMPLINGS = ("undersample", "oversample", "smote")
APPLIED = ("weights", *RESAMPLINGS)
ARMS = ("none", *APPLIED)
RIVALS = {WELL_SET: ("none", "weights", "smote"), "lightgbm": ("weights",), "logistic": ("weights",)}
"""What is left at 0.5 against a tuned threshold, with the validation rows to train on."""

SPLITS = {WELL_SET: REAL_SEEDS[:4], "lightgbm": REAL_SEEDS[:2], "logistic": REAL_SEEDS[:2]}
PROBLEMS = SEEDS[:10]
SHARES = (0.02, 0.05)
FOCUS = 0.05
RARE_SHARES = (0.002, 0.004)

ORDER = {
    "order": ("Whether splitting or resampling came first.", "分割とリサンプリングのどちらを先にしたか。")
}


def real_points(remedies: Mapping[str, Sequence[str]]) -> list[Point]:
    points = cross(dataset=REAL_SETS, seed=REAL_SEEDS, model=LEARNERS, remedy=ARMS)
    return [
        point
        for point in points
        if point["seed"] in SPLITS[point["model"]] and point["remedy"] in remedies[point["model"]]
    ]


def noise_fit(seed: int, order: str, remedy: str, model: str) -> Fit:
    noise, split = Noise(rows=2_000, share=FOCUS, seed=seed), Split(seed=seed, validation=0.25, test=0.25)
    if order == "resample-first":  # the mistake to avoid
        return Fit(Resampled(noise, remedy, seed), split, Model(model))
    return Fit(noise, split, Model(model), remedy)


def both_thresholds(points: list[Point], fit: Callable[..., Fit]) -> Grid:
    return Grid(
        points=points,
        fit=fit,
        measure=measures.decisions_and_probabilities,
        by=("rule",),
        settings={"bins": measures.BINS},
        columns=measures.COLUMNS,
    )


EXPERIMENT = Experiment(
    revision=2,
    runs=both_thresholds(
        cross(minority_share=SHARES, seed=PROBLEMS, model=LEARNERS, remedy=ARMS), varied_fit
    ),
    further={
        "real": both_thresholds(real_points(dict.fromkeys(LEARNERS, ARMS)), real_fit),
        "all-rows": Grid(
            points=real_points(RIVALS),
            fit=real_fit_on_all_rows,
            measure=at_default_threshold,
        ),
        "reliability": Grid(
            points=cross(minority_share=[FOCUS], seed=PROBLEMS, model=LEARNERS, remedy=ARMS),
            fit=varied_fit,
            measure=measures.bins,
            by=("scale", "bin"),
            settings={"bins": measures.BINS},
            columns=measures.BIN_COLUMNS,
        ),
        "leak": Grid(
            points=cross(
                seed=SEEDS, order=("split-first", "resample-first"), remedy=RESAMPLINGS, model=LEARNERS
            ),
            fit=noise_fit,
            measure=at_default_threshold,
            columns=ORDER,
        ),
        # Added after "leak" was seen: this one cell cannot leak, yet it came out above chance.
        "recheck": Grid(
            points=cross(
                seed=range(100, 400), order=["resample-first"], remedy=["undersample"], model=["lightgbm"]
            ),
            fit=noise_fit,
            measure=at_default_threshold,
            columns=ORDER,
        ),
        "rare": both_thresholds(
            cross(minority_share=RARE_SHARES, seed=PROBLEMS[:5], model=LEARNERS, remedy=ARMS), rare_fit
        ),
    },
)
