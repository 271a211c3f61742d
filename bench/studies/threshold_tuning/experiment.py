"""Five ways to set the threshold, for two models, as the minority shrinks."""

from collections.abc import Iterator

from bench.experiments.design import Experiment, Grid, Point, Row, cross
from bench.fitting import Scores
from bench.studies.shared.fits import varied_fit
from bench.studies.shared.protocol import MISS_COST, SEEDS, threshold_rules

SHARES = (0.05, 0.1, 0.25, 0.5)
MODELS = ("logistic", "lightgbm")

RULE_COLUMNS = {
    "rule": (
        "How the threshold was set. default: 0.5. f1, youden, cost: the best F1, best Youden's J or least "
        "cost on the validation set. f1-on-test: the best F1 on the test set itself.",
        "しきい値の決め方。defaultは0.5のまま。f1、youden、costは検証データでのF1最大、YoudenのJ最大、"
        "コスト最小。f1-on-testはテストデータそのものでのF1最大。",
    )
}
SCORE_COLUMNS = {
    "part": (
        "The set that the case is in: validation or test.",
        "検証データ（validation）かテストデータ（test）か。",
    ),
    "row": ("The case's position in its set, from 0.", "そのデータの中での位置（0始まり）。"),
    "label": ("The true class: 1 for a positive, 0 for a negative.", "正解ラベル。陽性は1、陰性は0。"),
    "score": ("The model's score for the positive class.", "モデルが出力した陽性のスコア。"),
}


def every_score(scores: Scores, _: Point) -> Iterator[Row]:
    for name, part in (("validation", scores.validation), ("test", scores.test)):
        for row, (label, score) in enumerate(zip(*part, strict=True)):
            yield {"part": name, "row": row, "label": label, "score": score}


EXPERIMENT = Experiment(
    revision=1,
    runs=Grid(
        points=cross(minority_share=SHARES, seed=SEEDS, model=MODELS),
        fit=varied_fit,
        measure=threshold_rules,
        by=("rule",),
        columns=RULE_COLUMNS,
        settings={"miss_cost": MISS_COST},
        digits=None,
    ),
    further={
        "scores": Grid(
            points=cross(minority_share=SHARES, seed=SEEDS[:1], model=MODELS),
            fit=varied_fit,
            measure=every_score,
            by=("part", "row"),
            columns=SCORE_COLUMNS,
            digits=7,
        )
    },
)
