"""The columns that the user named, and those that are worked out when they did not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bench.messages import Message, RefusalError
from bench.predictions.loading.models.ids import own_column
from bench.predictions.loading.models.pairing import check_count
from bench.predictions.loading.predictions import Predictions
from bench.predictions.loading.roles import column_named, find_label
from bench.predictions.loading.rows import select_rows
from bench.reading.column import Column
from bench.reading.sheet import Sheet


@dataclass(frozen=True)
class Picks:
    """What the user named. `columns` are the split, weight, group and cost columns, by their options."""

    label: str | None = None
    scores: Sequence[str] = ()
    model: str | None = None
    ids: Sequence[str] = ()
    positive: str | None = None
    direction: str = "high"
    columns: Mapping[str, str] = field(default_factory=dict)

    def read(self, sheet: Sheet, score: str | None) -> Predictions:
        return select_rows(
            sheet,
            label=self.label,
            score=score,
            positive=self.positive,
            direction=self.direction,
            test=None,
            **self.columns,
        )


def scored_columns(sheet: Sheet, picks: Picks) -> dict[str, Predictions]:
    """By column: those that are named, or else all that `check` would offer as the score."""
    names = list(picks.scores) or _score_names(sheet, picks)
    check_count(len(names))
    scored: dict[str, Predictions] = {}
    for name in names:
        predictions = picks.read(sheet, name)
        if predictions.score_column in scored:
            raise RefusalError("same_column", name=[predictions.score_column])
        scored[predictions.score_column] = predictions
        picks = replace(picks, label=predictions.label_column)
    return scored


def _score_names(sheet: Sheet, picks: Picks) -> list[str]:
    try:
        only = picks.read(sheet, None)
    except RefusalError as error:
        if error.message.key != "which_score":
            raise
        names = _listed(error.message, "candidates")
        # An amount or an age is offered when no name says what the scores are, but is no model.
        likely = [each.name for each in sheet.columns if each.name in names and looks_scored(each)]
        if len(likely) < 2 and len(names) > 2:
            raise RefusalError("cmp_which_scores", candidates=names) from None
        return likely if len(likely) > 1 else names
    rivals = [
        name for each in only.warnings if each.key == "other_scores" for name in _listed(each, "column")
    ]
    return [each.name for each in sheet.columns if each.name in (only.score_column, *rivals)]


def _listed(message: Message, slot: str) -> list[str]:
    names = message.values[slot]
    assert isinstance(names, list)
    return names


def looks_scored(column: Column) -> bool:
    if column.is_bookkeeping or not column.is_numeric:
        return False
    named = column.named_as("score", "prediction", "model", "loose_score", "raw")
    return named or (column.has_fractions and column.within_unit)


def find_labels(sheet: Sheet, picks: Picks) -> Column:
    if picks.label is not None:
        return column_named(sheet.columns, picks.label, "label")
    named = [own_column(sheet, name) for name in (*picks.scores, *picks.ids, *picks.columns.values())]
    return find_label(
        [each for each in sheet.columns if each not in named and not each.named_as("model_name")]
    )
