"""The labels and each model's scores within one sheet."""

from dataclasses import replace

from bench.messages import RefusalError
from bench.predictions.loading.models.pairing import check_count
from bench.predictions.loading.picks import Picks
from bench.predictions.loading.predictions import Predictions
from bench.predictions.loading.roles import find_label, looks_scored
from bench.predictions.loading.scored import Candidates, read_scored
from bench.reading import Column, Sheet
from bench.reading.sheet import names_of


def scored_columns(sheet: Sheet, picks: Picks) -> dict[str, Predictions]:
    """By column: those that are named, or else all that `check` would offer as the score."""
    names = list(picks.scores) or names_of(_models(Candidates(picks.of(sheet))))
    check_count(len(names))
    scored: dict[str, Predictions] = {}
    for name in names:
        predictions = read_scored(sheet, replace(picks, scores=[name]))
        if predictions.score_column in scored:
            raise RefusalError("same_column", name=[predictions.score_column])
        scored[predictions.score_column] = predictions
        picks = replace(picks, label=predictions.label_column)
    return scored


def _models(found: Candidates) -> list[Column]:
    scores = found.scores()
    if len(scores) < 2:
        rivals = found.scoring().rivals
        return [column for column in found.free if column in scores or column in rivals]
    # An amount or an age is offered when no name says what the scores are, but is no model.
    likely = list(filter(looks_scored, scores))
    if len(likely) < 2 and len(scores) > 2:
        raise RefusalError("cmp_which_scores", choices=names_of(scores))
    return likely if len(likely) > 1 else scores


def find_labels(sheet: Sheet, picks: Picks) -> Column:
    """In a sheet that may lack some of the columns that were named."""
    if picks.label is not None:
        return sheet.column(picks.label, "label")
    return find_label([column for column in unnamed(sheet, picks) if not column.named_as("model_name")])


def unnamed(sheet: Sheet, picks: Picks) -> list[Column]:
    names = (*picks.scores, *picks.ids, *picks.columns.values(), *picks.ignored)
    named = {column for name in names for column in sheet.find(name)}
    return [column for column in sheet.columns if column not in named]
