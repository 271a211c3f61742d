"""Ways to turn the probabilities of several classes into one class, on real and long-tailed data."""

from bench.experiments.design import Experiment, Grid, cross
from bench.fitting import Fit, Model, Split
from bench.fitting.several_classes import LongTailed
from bench.studies.multi_class import measures, rivals
from bench.studies.multi_class.data import CLASS_TABLES, RealClasses
from bench.studies.shared.fits import REAL_SEEDS, on_all_rows

WELL_SET = "lightgbm-regularised"
MODELS = (WELL_SET, "logistic")
REAL = tuple(CLASS_TABLES)
LONG_TAILED = {"long-tail-5": 5, "long-tail-12": 12}
DATASETS = (*REAL, *LONG_TAILED)
TAIL_RATIO = 50
VALIDATION, TEST = 0.1, 0.4
# A rule that is tuned needs a model trained on a part of the rows. The others get the validation rows too.
TRAININGS = ("part", "all", "weighted")


def fit(dataset: str, seed: int, model: str = WELL_SET, training: str = "part") -> Fit:
    classes = LONG_TAILED.get(dataset)
    data = LongTailed(classes=classes, ratio=TAIL_RATIO, seed=seed) if classes else RealClasses(dataset)
    split = Split(seed=seed, validation=VALIDATION, test=TEST)
    usual = Fit(data, split, Model(model), "weights" if training == "weighted" else "none")
    return usual if training == "part" else on_all_rows(usual)


_RULE = {"rule": ("How probabilities became a class.", "確率からクラスを決める方法。")}
_TRAINING = {
    "training": (
        "part: the training rows. all: the validation rows too. weighted: all, with class weights.",
        "partは学習データのみ、allは検証データも加えて学習。weightedはallにクラス重みを付けたもの。",
    )
}
_MACRO_F1 = {"macro_f1": ("Macro-F1 on the test rows.", "テストデータでのマクロF1。")}
_OF_CLASS = {
    "support": ("The class's test rows.", "そのクラスのテストデータの件数。"),
    "predicted": ("Test rows predicted as the class.", "そのクラスと予測した件数。"),
    "hits": ("Those of them that were right.", "そのうち正解した件数。"),
}

EXPERIMENT = Experiment(
    revision=1,
    runs=Grid(
        points=cross(dataset=DATASETS, seed=REAL_SEEDS, training=TRAININGS, model=MODELS),
        fit=fit,
        measure=measures.every_rule,
        by=("rule", "goal"),
        settings={
            "highest_power": float(rivals.POWERS[-1]),
            "largest_offset": float(rivals.OFFSETS[-1]),
            "most_passes": rivals.MOST_PASSES,
        },
        columns={
            **_RULE,
            **_TRAINING,
            **_MACRO_F1,
            "goal": ("What the rule was tuned for.", "ルールの調整で最大化した指標。"),
            "weighted_f1": ("F1 averaged by each class's rows.", "クラスの件数で重み付けしたF1の平均。"),
            "micro_f1": ("Micro-F1, which is the accuracy.", "マイクロF1（正解率と同じ値）。"),
            "macro_recall": (
                "The classes' mean recall: balanced accuracy.",
                "再現率のマクロ平均（バランス精度）。",
            ),
        },
    ),
    further={
        "classes": Grid(
            points=cross(dataset=DATASETS, seed=REAL_SEEDS, training=TRAININGS),
            fit=fit,
            measure=measures.every_class,
            by=("rule", "rank"),
            columns={
                **_RULE,
                **_TRAINING,
                **_OF_CLASS,
                "rank": ("The class, from 0 for the commonest.", "クラスの番号（件数の多い順、0始まり）。"),
            },
        ),
        "sizes": Grid(
            points=cross(dataset=DATASETS, seed=REAL_SEEDS),
            fit=fit,
            measure=measures.every_size,
            by=("size", "rule"),
            settings={"sizes": measures.SIZES},
            columns={
                **_RULE,
                **_MACRO_F1,
                "size": ("The validation rows asked for.", "指定した検証データの件数。"),
                "rows": ("Those drawn: fewer where the data ran out.", "実際の件数（足りなければ全件）。"),
            },
        ),
        "scarce": Grid(
            points=cross(dataset=DATASETS, seed=REAL_SEEDS),
            fit=fit,
            measure=measures.rarest_class_cut,
            by=("kept", "rule"),
            settings={"rarest_rows": measures.RAREST_ROWS},
            columns={
                **_RULE,
                **_MACRO_F1,
                **_OF_CLASS,
                "kept": ("The rarest class's validation rows.", "検証データに残した最少クラスの件数。"),
            },
        ),
    },
)
