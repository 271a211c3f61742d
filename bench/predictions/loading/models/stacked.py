"""Models whose rows lie one under another, with a column that names each row's model."""

from dataclasses import replace

import numpy as np

from bench.messages import Message, RefusalError
from bench.predictions.loading.lookalikes import is_model_name
from bench.predictions.loading.models.columns import find_labels, unnamed
from bench.predictions.loading.models.joined import read_joined
from bench.predictions.loading.models.pairing import Paired, check_count
from bench.predictions.loading.picks import Picks
from bench.predictions.loading.scored import read_scored
from bench.reading import Column, Sheet
from bench.reading.sheet import names_of


def model_column(sheet: Sheet, picks: Picks) -> Column | None:
    if picks.model is not None:
        return sheet.column(picks.model, "model")
    if len(picks.scores) > 1:
        return None
    labels = find_labels(sheet, picks)
    found = [each for each in unnamed(sheet, picks) if each is not labels and is_model_name(each, labels)]
    found = [each for each in found if each.named_as("model_name")] or found
    if len(found) > 1:
        raise RefusalError("cmp_which_model", choices=names_of(found))
    return found[0] if found else None


def read_stacked(sheet: Sheet, models: Column, picks: Picks) -> Paired:
    if len(picks.scores) > 1:
        raise RefusalError("cmp_one_score")
    names = models.classes.names
    check_count(len(names))
    if len(names) < 2:
        raise RefusalError("cmp_one_model", name=names, candidates=names_of(sheet.columns))
    # Read whole first, so that every model has the same score column.
    picks = replace(picks, label=find_labels(sheet, picks).name, ignored=[*picks.ignored, models.name])
    whole, codes = read_scored(sheet, picks), models.classes.codes
    parts = {name: sheet.take(np.flatnonzero(codes == code)) for code, name in enumerate(names)}
    paired = read_joined(parts, replace(picks, scores=[whole.score_column]))
    nameless = sum(int(np.count_nonzero(rows & (codes < 0))) for rows in whole.taken)
    warnings = [Message("incomplete_rows", column=[models.name], rows=nameless)] if nameless else []
    return replace(
        paired,
        notes=[Message("cmp_note_stacked", column=[models.name]), *paired.notes],
        warnings=[*warnings, *paired.warnings],
        settings={"score": [whole.score_column], "model": models.name, "id": paired.settings["id"]},
    )
