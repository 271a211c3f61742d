"""A threshold is chosen on a validation sample, and judged on fresh rows."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.random import Generator

from bench.decision import Sweep, choose, safe_threshold, sweep
from bench.errors import InputError
from bench.experiments.design import Point, Row
from bench.experiments.measures import DEFAULT_THRESHOLD
from bench.fitting import Scores
from bench.studies.sample_size.score_shapes import draw_shape
from bench.studies.shared.protocol import MISS_COST
from bench.studies.shared.real import RARE_SETS
from bench.studies.shared.regret import (
    DEAR_MISS_COST,
    METHODS,
    Fresh,
    auto_gain,
    estimates,
    negatives_for,
    regrets,
    resample,
    split_off,
)

POSITIVES = (5, 10, 30, 100, 300, 1_000)
REAL_POSITIVES = {"mild": (10, 30, 100), "rare": (10, 30)}
# Validation samples for each objective. On the shapes, scikit-learn's tuner gets as many as cost does.
SHAPE_DRAWS = {"f1": 16, "youden": 5, "cost": 5}
MODEL_DRAWS = {"f1": 6, "cost": 4, "dear-misses": 4}
REAL_DRAWS = {"f1": 6, "youden": 2, "cost": 2, "dear-misses": 2}
FRESH = {"fresh_positives": 200_000, "fresh_negatives": 1_000_000}
FEWEST_LEFT = {"mild": 100, "rare": 20}
"""A size is tried on a real set when it leaves this many positives to judge it."""
FLOOR, CONFIDENCE, FLOOR_DRAWS = 0.8, 0.95, 100
UNLUCKY = 0.1
EXAMPLE = {"positives": 30, "draws": 3}
_EXAMPLE_THRESHOLDS = np.arange(1, 91) / 100

_SAMPLE_COLUMNS = {
    "shape": ("The made-up distribution of the scores.", "合成スコアの分布。"),
    "positives": ("The positives in the validation sample.", "検証データに含まれる陽性の件数。"),
    "draw": ("The validation sample, counted from 0.", "検証データの通し番号（0始まり）。"),
}
REGRET_COLUMNS = _SAMPLE_COLUMNS | {
    "objective": (
        f"What is optimised. A miss is {MISS_COST} false alarms in cost, {DEAR_MISS_COST} in dear-misses.",
        f"目的。見逃し1件を、costでは誤検知{MISS_COST}件分、dear-missesでは{DEAR_MISS_COST}件分と数えます。",
    ),
    "fresh_positives": ("The positives among the fresh rows.", "評価用データに含まれる陽性の件数。"),
    "best": (
        "The best value of any threshold on the fresh rows. Cost is per row, in false alarms.",
        "評価用データで達成できる最良の値。コストは1件あたりで、誤検知1件を1とします。",
    ),
    "default": ("The regret of 0.5: how far it falls short of best.", "0.5のリグレット（bestとの差）。"),
    "formula": ("The regret of the cost formula.", "コスト比の公式のリグレット。"),
    "sklearn": ("The regret of TunedThresholdClassifierCV.", "TunedThresholdClassifierCVのリグレット。"),
    "empirical": (
        "The regret of the sample's own best threshold.",
        "検証データで最良のしきい値のリグレット。",
    ),
    "auto": ("The regret of auto.", "autoのリグレット。"),
    "gain_confirmed": (
        "1 if the interval of auto's gain over 0.5 lies above 0.",
        "autoの0.5に対する改善幅の信頼区間が0より上にあれば1。",
    ),
}
ESTIMATE_COLUMNS = {
    **{
        f"{method}_{column}": (f"For {method}: {en}", f"{method}について、{ja}")
        for method in METHODS
        for column, en, ja in (
            ("optimism", "how far the sample flatters the metric.", "検証データでの成績の過大評価の幅。"),
            ("corrected", "how far outlook's estimate flatters it.", "outlookの推定値の過大評価の幅。"),
            ("metric_covered", "1 if outlook's interval held.", "outlookの区間が真の値を含めば1。"),
        )
    },
    "metric_width": ("The width of the interval for auto's metric.", "autoの成績の信頼区間の幅。"),
    "threshold_covered": ("1 if the best threshold was in its interval.", "最良のしきい値が区間に入れば1。"),
    "gain_covered": ("1 if the gain over 0.5 was in its interval.", "0.5に対する改善幅が区間に入れば1。"),
}
FLOOR_COLUMNS = _SAMPLE_COLUMNS | {
    "floor": ("The metric that has the floor.", "下限を設けた指標。"),
    "rule": (
        "default is 0.5, usual just meets the floor on the sample, and safe is safe_threshold.",
        "defaultは0.5、usualは検証データで下限をちょうど満たすしきい値、safeはsafe_threshold。",
    ),
    "draws": ("The validation samples drawn.", "検証データを抽出した回数。"),
    "offered": ("Those on which the rule gave a threshold.", "しきい値が得られた回数。"),
    "broken": ("Those whose threshold missed the floor on fresh rows.", "評価用データで下限を下回った回数。"),
    "unlucky": (
        f"The {UNLUCKY} quantile of the floor's metric on fresh rows.",
        f"評価用データでの、下限を設けた指標の{UNLUCKY}分位点。",
    ),
    "other_metric": (
        "Mean precision under a recall floor, and mean recall under a precision floor.",
        "再現率の下限では適合率の平均、適合率の下限では再現率の平均。",
    ),
}
EXAMPLE_COLUMNS = _SAMPLE_COLUMNS | {
    "rule": ("The method that chose the threshold, or grid.", "しきい値の選び方。gridは等間隔の点。"),
    "tp": ("Positives found in the validation sample.", "検証データで見つけた陽性の件数。"),
    "fp": ("False alarms in it.", "検証データでの誤検知の件数。"),
    "fn": ("Misses in it.", "検証データでの見逃しの件数。"),
    "tn": ("Its negatives that were not flagged.", "検証データで正しく陰性と判定した件数。"),
    "fresh_f1": ("F1 on the fresh rows.", "評価用データでのF1。"),
}


def measure_shape(point: Point) -> Iterator[Row]:
    fresh = _fresh_shape(point["shape"], point["minority_share"])
    for draw, validation in enumerate(_shape_samples(point, SHAPE_DRAWS["f1"], "regret")):
        for goal in _goals(SHAPE_DRAWS, draw):
            missed = regrets(validation, fresh, goal, rival=goal == "f1" and draw < SHAPE_DRAWS["cost"])
            del missed["formula"]  # most shapes are no probabilities
            yield {"draw": draw, "objective": goal, **missed, **estimates(validation, fresh, goal)}


def measure_model(scores: Scores, point: Point) -> Iterator[Row]:
    fresh, random = Fresh.of(sweep(*scores.test)), _generator(*point.values())
    for positives in POSITIVES:
        for draw in range(MODEL_DRAWS["f1"]):
            validation = resample(fresh, positives, random)
            for goal in _goals(MODEL_DRAWS, draw):
                missed = regrets(validation, fresh, goal)
                del missed["sklearn"]
                yield {"positives": positives, "objective": goal, "draw": draw, **missed}


def measure_real(scores: Scores, point: Point) -> Iterator[Row]:
    first, second = scores.validation, scores.test
    held_out = sweep(np.append(first.labels, second.labels), np.append(first.scores, second.scores))
    random, group = _generator(*point.values()), "rare" if point["dataset"] in RARE_SETS else "mild"
    for positives in REAL_POSITIVES[group]:
        if held_out.positives - positives < FEWEST_LEFT[group]:
            break
        for draw in range(REAL_DRAWS["f1"]):
            validation, rest = split_off(held_out, positives, random)
            fresh = Fresh.of(rest)
            for goal in _goals(REAL_DRAWS, draw):
                missed = regrets(validation, fresh, goal, rival=goal == "f1")
                gain = auto_gain(validation, goal)
                row = {"positives": positives, "objective": goal, "draw": draw}
                yield {**row, "fresh_positives": rest.positives, **missed, "gain_confirmed": gain.low > 0}


def measure_shape_floors(point: Point) -> Iterator[Row]:
    fresh = _fresh_shape(point["shape"], point["minority_share"])
    samples = list(_shape_samples(point, FLOOR_DRAWS, "floors"))
    for floor in ("recall", "precision"):
        for rule in ("usual", "safe"):
            yield {"floor": floor, "rule": rule, **floor_outcomes(samples, fresh, floor, rule)}


def measure_model_floors(scores: Scores, point: Point) -> Iterator[Row]:
    fresh, random = Fresh.of(sweep(*scores.test)), _generator("floors", *point.values())
    for positives in POSITIVES:
        samples = [resample(fresh, positives, random) for _ in range(FLOOR_DRAWS)]
        for rule in ("default", "usual", "safe"):
            yield {"positives": positives, "rule": rule, **floor_outcomes(samples, fresh, "recall", rule)}


def measure_example(scores: Scores, point: Point) -> Iterator[Row]:
    """A few samples' F1 curves, with what each method chose on them."""
    fresh, random = Fresh.of(sweep(*scores.test)), _generator("example", *point.values())
    for draw in range(EXAMPLE["draws"]):
        validation = resample(fresh, EXAMPLE["positives"], random)
        chosen = [(method, choose(validation, "f1", method)) for method in METHODS]
        for rule, threshold in [*chosen, *(("grid", each) for each in _EXAMPLE_THRESHOLDS)]:
            row = {"draw": draw, "rule": rule, "threshold": round(threshold, 4)}
            yield row | asdict(validation.at(threshold)) | {"fresh_f1": fresh.metric("f1", threshold)}


def floor_outcomes(samples: list[Sweep], fresh: Fresh, floor: str, rule: str) -> dict[str, float]:
    chosen = (_floor_threshold(validation, floor, rule) for validation in samples)
    offered = [threshold for threshold in chosen if threshold is not None]
    reached = [fresh.metric(floor, each) for each in offered]
    other = [fresh.metric("precision" if floor == "recall" else "recall", each) for each in offered]
    return {
        "draws": len(samples),
        "offered": len(offered),
        "broken": sum(value < FLOOR for value in reached),
        "unlucky": float(np.quantile(reached, UNLUCKY)) if offered else np.nan,
        "other_metric": float(np.mean(other)) if offered else np.nan,
    }


def _floor_threshold(validation: Sweep, floor: str, rule: str) -> float | None:
    if rule == "default":
        return DEFAULT_THRESHOLD
    if rule == "safe":
        return safe_threshold(validation, floor, FLOOR, confidence=CONFIDENCE).threshold
    try:
        return validation.best(floor, target=FLOOR)
    except InputError:  # no threshold reaches that precision on these rows
        return None


def _shape_samples(point: Point, draws: int, purpose: str) -> Iterator[Sweep]:
    shape, share, positives = point["shape"], point["minority_share"], point["positives"]
    random = _generator(purpose, shape, share, positives)
    for _ in range(draws):
        yield draw_shape(random, shape, share, positives, negatives_for(positives, share))


@lru_cache(maxsize=1)
def _fresh_shape(shape: str, share: float) -> Fresh:
    return Fresh(draw_shape(_generator("fresh", shape, share), shape, share, *FRESH.values()), share)


def _goals(draws: dict[str, int], draw: int) -> list[str]:
    return [goal for goal, count in draws.items() if draw < count]


def _generator(*key: object) -> Generator:
    return np.random.default_rng(crc32(repr(key).encode()))
