"""The measures of a lab's fits."""

import math
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bench.decision import Counts, Sweep, choose, keeps_a_floor, promise, sweep
from bench.decision.inputs import Floats
from bench.decision.multiclass import choose_rule, class_counts
from bench.decision.uncertainty.final_model import does_worse, more_cautious
from bench.experiments.design import Point, Row
from bench.experiments.measures import DEFAULT_THRESHOLD, ranking
from bench.fitting import Scores
from bench.fitting.data import Labels
from bench.own.measuring.blur import (
    ROWS_A_CELL,
    coarse_score,
    in_whole_rows,
    mean_row,
    score_cells,
    significant,
)
from bench.own.settings import CLASS_OBJECTIVES, Goal, Source


class HeldOut(NamedTuple):
    labels: Labels
    scores: Floats
    context: dict[str, NDArray[Any]]

    def where(self, kept: NDArray[np.bool_]) -> "HeldOut":
        context = {name: each[kept] for name, each in self.context.items()}
        return HeldOut(self.labels[kept], self.scores[kept], context)

    def given(self, *names: str) -> dict[str, Any]:
        return {name: self.context[name] for name in names if name in self.context}

    def curve(self, goal: Goal) -> Sweep:
        known = self.given("sample_weight", "groups", "times")
        return sweep(self.labels, self.scores, prevalence=goal.prevalence, **known)


def splits_of(scores: Scores) -> Iterator[tuple[HeldOut, HeldOut]]:
    """The rows to choose on, which are the other folds or the earlier ones, and the rows to test on."""
    rows = HeldOut(*scores.validation, scores.validation_context)
    if "fold" not in rows.context:
        yield rows, HeldOut(*scores.test, scores.test_context)
        return
    fold, by_time = rows.context["fold"], "times" in rows.context
    for each in range(by_time, fold.max() + 1):
        yield rows.where(fold < each if by_time else fold != each), rows.where(fold == each)


def decisions(goal: Goal, scores: Scores, point: Point) -> Iterator[Row]:
    """Each split's test counts, with a rule that has not seen the test rows and without one."""
    seed = point.get("seed", point.get("repeat", 0))
    if scores.skipped:
        yield {"seed": seed, "rule": "tuned", "class": 1, "skipped": scores.skipped}
        return
    rules = {"default": DEFAULT_THRESHOLD, "nothing": np.inf, "everything": 0.0}
    if "own" in scores.validation_context:
        rules["final"] = _final(goal, scores).threshold
    measure = _among_classes if scores.validation.scores.ndim == 2 else partial(_at_thresholds, rules)
    splits = list(splits_of(scores))
    for number, split in enumerate(splits, seed * len(splits)):
        yield from ({"seed": number, **row} for row in measure(goal, *split))


def final_choice(goal: Goal, scores: Scores, _: Point) -> Iterator[Row]:
    """The threshold that all out-of-fold scores choose, which is the one that `train` takes."""
    if scores.skipped or scores.validation.scores.ndim == 2:
        yield {"threshold": math.nan, "floor": 0.0, "lacking": ""}
        return
    choice = _final(goal, scores)
    yield choice._asdict() | {"threshold": float(coarse_score(choice.threshold))}


class _Choice(NamedTuple):
    threshold: float
    floor: float = 0.0
    lacking: str = ""


def _choice(goal: Goal, curve: Sweep, rows: HeldOut) -> _Choice:
    """A floor that the rows cannot promise is a finding, and no error."""
    objective = goal.on(rows.context)
    if not keeps_a_floor(objective, "auto"):
        return _Choice(choose(curve, objective))
    found = promise(curve, objective)
    return _Choice(found.threshold, found.floor or 0.0, found.lacking or "")


def _final(goal: Goal, scores: Scores) -> _Choice:
    rows = HeldOut(*scores.validation, scores.validation_context)
    choice, own_scores = _choice(goal, rows.curve(goal), rows), rows.context.get("own")
    if own_scores is None:
        return choice
    if not does_worse(choice.threshold, rows.labels == 1, rows.scores, own_scores, goal.objective):
        return choice
    own = _choice(goal, rows._replace(scores=own_scores).curve(goal), rows)
    threshold = more_cautious(choice.threshold, own.threshold, own_scores, goal.objective)
    return _Choice(threshold, min(choice.floor, own.floor), choice.lacking or own.lacking)


def _at_thresholds(rules: dict[str, float], goal: Goal, validation: HeldOut, test: HeldOut) -> Iterator[Row]:
    seen, unseen = validation.curve(goal), test.curve(goal)
    choice = _choice(goal, seen, validation)
    counts, result = _result(goal, seen, validation, choice.threshold)
    merit = -result["value"] if goal.objective == "cost" else result["value"]
    if choice.lacking and goal.target:  # after every model that can promise, and by how near it comes
        merit = min(getattr(counts, goal.objective), goal.target) + merit / 100 - 2
    shared = {"class": 1, "skipped": "no", **_ranking([unseen]), "merit": significant(merit, 5)}
    for rule, threshold in {"tuned": choice.threshold, **rules}.items():
        counts, result = _result(goal, unseen, test, threshold)
        yield {
            "rule": rule,
            "threshold": float(coarse_score(threshold)),
            **asdict(counts),
            **result,
            **shared,
        }


def _result(goal: Goal, curve: Sweep, rows: HeldOut, threshold: float) -> tuple[Counts, dict[str, float]]:
    """The counts, and the `value` and `cost` that follow from them."""
    priced, counts = goal.on(rows.context, "cost"), _counts(curve, threshold, curve)
    cost = _counts(curve.priced(priced), threshold, curve).cost(*priced.flat_costs) / counts.rows
    value = cost if goal.objective == "cost" else goal.on(rows.context).measure(counts)
    return counts, {"value": value, "cost": cost}


def _counts(curve: Sweep, threshold: float, rows: Sweep) -> Counts:
    """Scaled so that the weights of `rows` average 1."""
    scale = (rows.positive_rows + rows.negative_rows) / (rows.positives + rows.negatives)
    return in_whole_rows(curve.at(threshold), rows.positive_rows, rows.negative_rows, scale)


def _ranking(curves: list[Sweep]) -> dict[str, float]:
    return {str(name): round(mean, 4) for name, mean in pd.DataFrame(map(ranking, curves)).mean().items()}


def _among_classes(goal: Goal, validation: HeldOut, test: HeldOut) -> Iterator[Row]:
    classes, weights = range(test.scores.shape[1]), test.given("sample_weight")

    def value(rows: HeldOut, predicted: NDArray[Any]) -> float:
        counts = class_counts(rows.labels, predicted, classes, **rows.given("sample_weight"))
        return round(counts.macro.f1 if goal.objective == "f1" else counts.balanced_accuracy, 4)

    known = validation.given("sample_weight", "groups")
    tuned = choose_rule(*validation[:2], classes, CLASS_OBJECTIVES[goal.objective], evidence=False, **known)
    curves = [sweep(test.labels == each, test.scores[:, each], **weights) for each in np.unique(test.labels)]
    shared = {
        "skipped": "no",
        **_ranking(curves),
        "merit": value(validation, tuned.predict(validation.scores)),
    }
    for rule, predicted in {
        "default": test.scores.argmax(axis=1),
        "tuned": tuned.predict(test.scores),
    }.items():
        overall = shared | {"value": value(test, predicted)}
        for each in classes:
            own = sweep(test.labels == each, 1.0 * (predicted == each), **weights)
            yield {"rule": rule, "class": each, **asdict(_counts(own, 1, own)), **overall}


def score_counts(goal: Goal, scores: Scores, _: Point) -> Iterator[Row]:
    """The last split's scores, for the explorer. Of several classes, the last against the rest."""
    if scores.skipped:
        yield {"part": "test", "label": 0, "score": 0.0, "weight": 0.0}
        return
    split = list(splits_of(scores))[-1]
    parts = dict(zip(("validation", "test"), (_two_classes(goal, each) for each in split), strict=True))
    for part, rows in parts.items():
        for label, own in rows.groupby("label"):
            # Too few to hide among, so they are shown as the class's rows in both parts.
            shown = own if len(own) >= ROWS_A_CELL else pd.concat(parts.values()).query(f"label == {label}")
            levels, weights = score_cells(shown.score.to_numpy(), shown.weight.to_numpy())
            wholes, unit = (
                np.rint(weights / shown.weight.mean()).clip(1),
                mean_row(own.weight.sum(), len(shown)),
            )
            for score, whole in zip(levels, wholes, strict=True):
                yield {"part": part, "label": label, "score": score, "weight": whole * unit}


def _two_classes(goal: Goal, rows: HeldOut) -> pd.DataFrame:
    """Labels, scores, and weights that average 1."""
    wanted, scores = (
        (1, rows.scores) if rows.scores.ndim == 1 else (rows.scores.shape[1] - 1, rows.scores[:, -1])
    )
    labels = 1 * (rows.labels == wanted)
    weights = goal.population_weights(labels, rows.context)
    return pd.DataFrame({"label": labels, "score": scores, "weight": weights / weights.mean()})


def importance(source: Source, scores: Scores, _: Point) -> Iterator[Row]:
    """Of each column in each fold."""
    falls = scores.test_context.get("importance", np.full((1, len(source.features)), np.nan))
    for fold, row in enumerate(falls):
        for name, fall in zip(source.features, row, strict=True):
            yield {"seed": fold, "column": source.place_of(name), "importance": round(fall, 4)}
