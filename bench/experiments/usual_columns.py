"""What the columns that the engine itself names mean, for a study that does not say."""

from collections.abc import Mapping

from bench.experiments.calls import REPEAT, ROW, Calls
from bench.experiments.design import Layout

OF_FITS = {
    "minority_share": (
        "The share of positives that the generator was asked for, from 0 to 1.",
        "データの生成時に指定した陽性の割合（0〜1）。",
    ),
    "dataset": ("The real data set.", "実データの名前。"),
    "seed": (
        "The seed of the split and, for synthetic data, of the data too.",
        "分割の乱数シード。合成データでは、データの生成にも使います。",
    ),
    "split_seed": (
        "The seed of the split, where the data stay the same.",
        "データを固定したときの、分割の乱数シード。",
    ),
    "model": ("The model that was fitted.", "学習したモデル。"),
    "remedy": ("The remedy applied to the training rows.", "学習データに適用した対策。"),
    "rule": ("How the threshold was set.", "しきい値の決め方。"),
    "miss_cost": ("How many false alarms one miss is worth.", "見逃し1件が誤検知何件分に当たるか。"),
    "threshold": (
        "A row is flagged when its score is at least this. inf flags nothing.",
        "スコアがこの値以上なら陽性と判定します。infは、1件も陽性と判定しないことを表します。",
    ),
    "tp": ("Test positives that were flagged.", "テストデータで見つけた陽性の件数（真陽性）。"),
    "fp": ("Test negatives that were flagged: false alarms.", "テストデータでの誤検知の件数（偽陽性）。"),
    "fn": ("Test positives that were not flagged: misses.", "テストデータでの見逃しの件数（偽陰性）。"),
    "tn": ("Test negatives that were not flagged.", "テストデータで正しく陰性と判定した件数（真陰性）。"),
    "roc_auc": ("ROC-AUC on the test rows.", "テストデータでのROC-AUC。"),
    "average_precision": (
        "PR-AUC (average precision) on the test rows.",
        "テストデータでのPR-AUC（平均適合率）。",
    ),
}
_OF_A_SAMPLE = {
    "cell": ("The sample's cell, counted from 0.", "サンプルコードのセルの番号（0始まり）。"),
    "output": ("What that cell printed.", "そのセルの出力。"),
}
_FACTOR = ("A factor of the experiment.", "実験の条件（因子）。")
_REPEAT = ("Tells the repeats of a run apart.", "同じ条件の繰り返しを区別する乱数シード。")
_ROW = ("The row's place among those of its run, from 0.", "1回の実行が返した行の番号（0始まり）。")


def usual_columns(layout: Layout | None, *, about_fits: bool) -> Mapping[str, tuple[str, str]]:
    """A sample's table has no layout."""
    if layout is None:
        return _OF_A_SAMPLE
    if isinstance(layout, Calls):
        return {ROW: _ROW} | dict.fromkeys(layout.factors, _FACTOR) | {REPEAT: _REPEAT}
    return OF_FITS if about_fits else {}
