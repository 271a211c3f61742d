"""Thresholds for many labels: 0.5, one for all, each label's own, or each with the others' help."""

from collections.abc import Iterator

import numpy as np

import bench
from bench.studies.multi_label.data import PLANS, shuffled
from bench.studies.multi_label.rules import achieved, label_scores, tuned_thresholds

MODELS = ("boosting", "linear", "linear-weighted")
FEW = 3


@bench.experiment(data=list(PLANS), model=MODELS, seed=range(10))
def run(data: str, model: str, seed: int) -> Iterator[dict[str, object]]:
    (features, labels), (rows, training, sizes) = shuffled(data, seed), PLANS[data]
    test, is_rare = slice(training + max(sizes), rows), labels.mean(axis=0) < np.median(labels.mean(axis=0))
    scores = label_scores(model, features[:training], labels[:training], features)
    for size in sizes:
        both, validation = slice(training + size), slice(training, training + size)
        # 0.5 needs no validation rows, so its model trains on those too.
        tags = {"half": label_scores(model, features[both], labels[both], features[test]) >= 0.5}
        for rule, thresholds in tuned_thresholds(labels[validation], scores[validation]).items():
            tags[rule] = scores[test] >= thresholds
        counts = {"labels": labels.shape[1], "few": np.sum(labels[validation].sum(axis=0) <= FEW)}
        for rule, tagged in tags.items():
            yield {"size": size, "rule": rule, **counts, **achieved(labels[test], tagged, is_rare)}


COLUMNS = {
    "data": ("The data set.", "データセット。"),
    "model": ("The model that is fitted to each label.", "ラベルごとに学習したモデル。"),
    "size": ("The validation rows.", "検証データの件数。"),
    "rule": ("How the thresholds were chosen.", "しきい値の決め方。"),
    "labels": ("The number of labels.", "ラベルの数。"),
    "few": (
        f"Labels with at most {FEW} validation positives.",
        f"検証データの陽性が{FEW}件以下のラベルの数。",
    ),
    "macro_f1": ("The labels' mean F1 on the test rows.", "テストデータでのマクロF1。"),
    "micro_f1": ("F1 of all labels' counts together.", "テストデータでのマイクロF1。"),
    "rare_f1": ("The mean F1 of the labels rarer than the median.", "陽性率が中央値未満のラベルのF1の平均。"),
    "common_f1": ("The mean F1 of the other labels.", "それ以外のラベルのF1の平均。"),
    "rare_positives": (
        "The rare labels' positives in the test rows.",
        "まれなラベルの陽性の件数（テストデータ）。",
    ),
    "rare_tagged": ("The tags given of rare labels.", "まれなラベルを付けた件数。"),
    "rare_found": ("Those of them that were right.", "そのうち正解した件数。"),
}
