"""Warnings that several kinds of result share."""

from collections.abc import Iterable, Iterator, Mapping

from bench.decision import ENOUGH, Sweep, support
from bench.messages import Message
from bench.predictions.formatting import figure, share
from bench.predictions.goal import Goal
from bench.predictions.loading import Predictions
from bench.predictions.loading.evidence import FEWEST_ROWS
from bench.predictions.sections import real_rows
from bench.predictions.shifts import Drift

_MAJORITY = 0.6


def ignored_options(goal: Goal) -> Iterator[Message]:
    for option, objective in goal.ignored.items():
        yield Message("ignored_option", option=option, objective=objective)


def score_cautions(given: Predictions, curve: Sweep) -> Iterator[Message]:
    """Signs that the columns are not what they were taken for."""
    if not (curve.positives and curve.negatives):
        return
    low, high = curve.span
    if not given.positive_was_named and curve.positives > _MAJORITY * curve.rows:
        prevalence = figure(curve.positives / curve.rows)
        yield Message("positive_majority", positive=[given.positive], share=prevalence)
    if low == high:
        yield Message("constant_scores")
    elif not are_graded(curve) and low.is_integer() and high.is_integer():
        yield Message("hard_predictions")
    if curve.roc_auc < 0.5:
        yield Message("reversed_scores", roc_auc=figure(curve.roc_auc))
    separated = curve.positive.scores[0] > curve.negative.scores[-1]
    if separated and real_rows(curve) >= FEWEST_ROWS:
        yield Message("perfect_separation", label=[given.label_column])


def few_groups(curve: Sweep) -> Iterator[Message]:
    if "groups" in (rows := support(curve)).too_few:
        yield Message("few_groups", count=round(rows.groups or 0), enough=ENOUGH["groups"])


def are_graded(curve: Sweep) -> bool:
    """Whether the scores take more than two values."""
    low, high = curve.span
    ordered = (curve.positive_scores, curve.negative_scores)
    return any(each.searchsorted(low, side="right") < each.searchsorted(high) for each in ordered)


def drift_caution(drift: Drift) -> Message:
    moved = {"before": share(drift.before), "after": share(drift.after)}
    return Message("drift", moved, metric=Message(drift.measure), period=[drift.since])


def each_once(messages: Mapping[str, Iterable[Message]]) -> Iterator[Message]:
    """Those of several models or labels, by name. One that does not hold for all of them names its own."""
    own = {name: list(each) for name, each in messages.items()}
    said = []
    for message in (message for each in own.values() for message in each):
        if message not in said:
            said.append(message)
            names = [name for name, each in own.items() if message in each]
            yield message if len(names) == len(own) else Message("cmp_about", name=names, problem=message)
