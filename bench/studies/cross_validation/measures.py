"""Each way to choose a threshold, replayed on the scores of one cross-validated fit."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bench.decision import Interval, Sweep, choose, outlook, support, sweep
from bench.experiments.design import Point, Row
from bench.experiments.measures import DEFAULT_THRESHOLD, decision_at
from bench.fitting import Scores
from bench.studies.shared.regret import scikit_learn_across_folds

COLUMNS = {
    "positives": ("The positives among all labelled rows.", "ラベル付きデータ全体に含まれる陽性の件数。"),
    "labelled": ("All labelled rows.", "ラベル付きデータ全体の件数。"),
    "folding": (
        "by-group keeps a group's rows in one fold, and by-row ignores the groups.",
        "by-groupは同じグループを1つのフォールドにまとめ、by-rowはグループを無視します。",
    ),
    "rule": (
        "default is 0.5. training chooses on the model's own rows. holdout chooses on fold 0 and keeps the "
        "model of the other folds, holdout-refit then refits, and holdout-auto does so with auto. fold-mean "
        "averages the folds' thresholds. sklearn is TunedThresholdClassifierCV. pooled chooses on all "
        "out-of-fold scores, classifier does so with auto, and no-refit gives that threshold to the model "
        "that left out fold 0.",
        "defaultは0.5、trainingは学習データで選択。holdoutはフォールド0で選んで残りで学習したモデルを使い、"
        "holdout-refitはその後に再学習、holdout-autoはさらにautoで選択。fold-meanは各フォールドのしきい値の平均、"
        "sklearnはTunedThresholdClassifierCV。pooledはOOF予測全体で選択、classifierはそれをautoで行い、"
        "no-refitは同じしきい値をフォールド0抜きのモデルに使います。",
    ),
    "best": (
        "The best test F1 of any threshold, for the model on all labelled rows.",
        "ラベル付きデータ全体で学習したモデルが、テストデータで達成できる最良のF1。",
    ),
    "own_best": ("The same for the model that the rule uses.", "その方法が実際に使うモデルでの、最良のF1。"),
    "flat": (
        "1 if some fold's scores are all alike. scikit-learn's class then fails, and gets pooled's choice.",
        "スコアがすべて同じフォールドがあれば1。scikit-learnのクラスはエラーになるため、pooledの値で代用します。",
    ),
    "promised": (
        "The F1 that the rule reports from the labelled rows.",
        "その方法が手元のデータから見積もるF1。",
    ),
    "low": ("The lower end of its 95% interval, if it has one.", "その95%信頼区間の下限（ある場合）。"),
    "high": ("The upper end of that interval.", "その区間の上限。"),
}


class Choice(NamedTuple):
    threshold: float
    promised: float
    low: float = np.nan
    high: float = np.nan


def every_way(scores: Scores, _: Point) -> Iterator[Row]:
    refitted = sweep(*scores.test)
    first_fold = sweep(scores.test.labels, scores.test_context["first_fold"])
    best = {fresh: _plain(fresh).promised for fresh in (refitted, first_fold)}
    for rule, choice in choices(scores).items():
        fresh = first_fold if rule in ("holdout", "no-refit") else refitted
        yield {
            "rule": rule,
            **_judged(choice, fresh, scores),
            "best": best[refitted],
            "own_best": best[fresh],
            "flat": int(_is_flat(scores)),
        }


def with_groups(scores: Scores, point: Point) -> Iterator[Row]:
    """Whoever deals the folds by row does not tell the interval about the groups either."""
    groups = scores.validation_context["groups"] if point["folding"] == "by-group" else None
    fresh = sweep(*scores.test)
    choice = _smoothed(sweep(*scores.validation, groups=groups))
    yield _judged(choice, fresh, scores) | {"best": _plain(fresh).promised}


def choices(scores: Scores) -> dict[str, Choice]:
    """It reads the labelled rows only."""
    (labels, out_of_fold), fold_of = scores.validation, scores.validation_context["fold"]
    groups = scores.validation_context.get("groups")
    pooled = sweep(labels, out_of_fold, groups=groups)
    folds = [
        sweep(labels[own], out_of_fold[own], groups=None if groups is None else groups[own])
        for own in (fold_of == fold for fold in np.unique(fold_of))
    ]
    of_each, smoothed = [_plain(fold) for fold in folds], _smoothed(pooled)
    return {
        "default": Choice(DEFAULT_THRESHOLD, pooled.at(DEFAULT_THRESHOLD).f1),
        "training": _plain(sweep(labels, scores.validation_context["own"])),
        "holdout": of_each[0],
        "holdout-refit": of_each[0],
        "holdout-auto": _smoothed(folds[0]),
        "fold-mean": Choice(*np.mean(of_each, axis=0)),
        "sklearn": _plain(pooled) if _is_flat(scores) else _of_scikit_learn(scores),
        "pooled": _plain(pooled),
        "classifier": smoothed,
        "no-refit": smoothed,
    }


def _of_scikit_learn(scores: Scores) -> Choice:
    return Choice(*scikit_learn_across_folds(*scores.validation, scores.validation_context["fold"]))


def _is_flat(scores: Scores) -> bool:
    """scikit-learn's class refuses when a fold's scores are all alike. It then gets the pooled choice."""
    fold_of, out_of_fold = scores.validation_context["fold"], scores.validation.scores
    per_fold = (out_of_fold[fold_of == fold] for fold in np.unique(fold_of))
    return any(np.isclose(each.min(), each.max()) for each in per_fold)


def _plain(curve: Sweep) -> Choice:
    threshold = curve.best("f1")
    return Choice(threshold, curve.at(threshold).f1)


def _smoothed(curve: Sweep) -> Choice:
    threshold = choose(curve, "f1")
    expected: Interval = outlook(curve, threshold, baseline=None).expected
    if support(curve).lacking:
        return Choice(threshold, expected.value)
    return Choice(threshold, expected.value, expected.low, expected.high)


def _judged(choice: Choice, fresh: Sweep, scores: Scores) -> dict[str, float]:
    return {"labelled": scores.train_rows, **decision_at(fresh, choice.threshold), **choice._asdict()}
