"""Sentences and cells that several kinds of report share."""

from collections.abc import Iterator, Mapping
from typing import Any

from bench.decision import Counts, Interval, Sweep, support
from bench.decision.rows.labels import number_text
from bench.messages import Message, Text, Value
from bench.predictions.formatting import amount, brief, figure, measured, share, with_ends
from bench.predictions.goal import USUAL_COSTS, Goal
from bench.predictions.loading import ClassPredictions, Predictions

Grid = list[list[Text]]

COUNTS = ("tp", "fn", "fp", "tn")
UNDEFINED = Message("undefined")


def headings(*keys: str) -> list[Text]:
    return list(map(Message, keys))


def count_heading(key: str, curve: Sweep) -> Message:
    """Sums of weights never pass for real cases."""
    return Message(key) if curve.is_unweighted else Message("weighted", name=Message(key))


def rate_cells(counts: Counts) -> list[Text]:
    """Precision and recall."""
    return [
        figure(counts.precision) if counts.flagged else UNDEFINED,
        figure(counts.recall) if counts.tp + counts.fn else UNDEFINED,
    ]


def range_cell(metric: str, estimate: Interval, lacking: str | None) -> Message:
    return Message("no_range") if lacking else Message("range", with_ends(metric, estimate))


def estimate_line(
    name: Message, metric: str, estimate: Interval, lacking: str | None, *, exact: bool
) -> Message:
    """A figure that is `exact` for the test rows, or else estimated, with its interval if there is one."""
    value = measured(metric, estimate.value)
    shown = value if exact else Message("about", value=value)
    key = "estimate_alone" if lacking else "estimate"
    return Message(key, with_ends(metric, estimate), metric=name, value=shown)


def place_of_counts(key: str, curve: Sweep) -> Message:
    """Which rows some counts are of, such as `on_test_rows`."""
    return Message(key) if curve.is_unweighted else Message("once_weighted", where=Message(key))


def goal_values(goal: Goal) -> dict[str, Value]:
    return {
        name: [value] if isinstance(value := goal.used(name) or 0, str) else number_text(value)
        for name in (*USUAL_COSTS, "target", "beta")
    }


def goal_title(goal: Goal) -> Message:
    return Message(f"for_{goal.objective}", goal_values(goal))


def promise_values(goal: Goal, confidence: float) -> dict[str, Text]:
    return {
        "metric": Message(f"rate_{goal.objective}"),
        "target": number_text(goal.target or 0),
        "confidence": f"{brief(100 * confidence, 8)}%",
    }


def column_lines(given: Predictions) -> Iterator[Message]:
    yield Message(
        "columns", label=[given.label_column], score=[given.score_column], positive=[given.positive]
    )
    if given.encoding:
        yield Message("note_encoding", encoding=given.encoding)
    yield from given.notes


def row_lines(curve: Sweep, test: Sweep | None, columns: Mapping[str, str], goal: Goal) -> Iterator[Message]:
    """How many rows there are, and what they amount to."""
    rows, positives = real_rows(curve), curve.positive_rows
    yield Message("rows", rows=rows, positives=positives, prevalence=share(positives / rows))
    if test:
        yield Message("test_rows", rows=real_rows(test), positives=test.positive_rows)
    yield from context_lines(columns)
    if goal.prevalence is not None and not curve.origin.off_prevalence:
        yield Message("by_prevalence", prevalence=number_text(goal.prevalence))
    if not curve.is_unweighted:
        totals = {"rows": amount(curve.rows), "positives": amount(curve.positives)}
        yield Message("weighted_rows", totals, prevalence=share(curve.positives / curve.rows))
    if (effective := round(support(curve).positives)) < positives and not support(curve).lacking:
        yield Message("effective_rows", positives=effective)


def context_lines(columns: Mapping[str, str]) -> Iterator[Message]:
    for role in ("weight", "group", "time"):
        if role in columns:
            yield Message(f"by_{role}", column=[columns[role]])


def provisos(*readings: Predictions | ClassPredictions) -> Iterator[Message]:
    """What the decision itself must say: converted scores, and a column of weights that could overturn it."""
    converted = [each.score_column for each in readings if isinstance(each, Predictions) and each.conversion]
    if converted:
        yield Message("advice_converted", score=list(dict.fromkeys(converted)))
    for each in readings[0].warnings:
        if each.key == "unused_weight":
            yield Message("advice_unweighted", each.values)


def real_rows(curve: Sweep) -> int:
    return curve.positive_rows + curve.negative_rows


def column_settings(given: Predictions) -> dict[str, Any]:
    scored = {"label": given.label_column, "score": given.score_column, "positive": given.positive}
    return scored | row_settings(given.columns)


def row_settings(columns: Mapping[str, str]) -> dict[str, Any]:
    """Those of every kind of result. Only a command knows of a test file."""
    return {role: columns.get(role) for role in ("split", "weight", "group", "time")} | {"test": None}
