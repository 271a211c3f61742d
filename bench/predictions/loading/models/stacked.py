"""Models whose rows lie one under another, with a column that names each row's model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from bench.decision.inputs import Ints
from bench.messages import Message, RefusalError
from bench.predictions.loading.context import groups_in
from bench.predictions.loading.lookalikes import is_model_name
from bench.predictions.loading.models.ids import (
    find_keys,
    id_candidates,
    id_notes,
    keyless,
    own_column,
    read_keys,
    rows_of,
)
from bench.predictions.loading.models.pairing import Entry, Naming, Paired, about, check_count, pair
from bench.predictions.loading.models.picks import Picks, find_labels
from bench.predictions.loading.roles import column_named, names_of
from bench.reading.column import Column
from bench.reading.sheet import Sheet

_FEWEST_LABEL_CHANGES = 6  # with fewer, rows that are each sorted by score could agree by luck


def model_column(sheet: Sheet, picks: Picks) -> Column | None:
    if picks.model is not None:
        return column_named(sheet.columns, picks.model, "model")
    if len(picks.scores) > 1:
        return None
    labels = find_labels(sheet, picks)
    named = [labels, *(own_column(sheet, name) for name in (*picks.ids, *picks.columns.values()))]
    found = [each for each in sheet.columns if each not in named and is_model_name(each, labels)]
    found = [each for each in found if each.named_as("model_name")] or found
    if len(found) > 1:
        raise RefusalError("cmp_which_model", candidates=names_of(found))
    return found[0] if found else None


def read_stacked(sheet: Sheet, models: Column, picks: Picks) -> Paired:
    if len(picks.scores) > 1:
        raise RefusalError("cmp_one_score")
    codes, names = groups_in(models)
    check_count(len(names))
    if len(names) < 2:
        raise RefusalError("cmp_one_model", name=names, candidates=names_of(sheet.columns))
    label = find_labels(sheet, picks).name
    # Read whole first, so that a bad cell is refused by its row in the file.
    whole = replace(picks, label=label).read(sheet, picks.scores[0] if picks.scores else None)
    rest = replace(sheet, columns=[each for each in sheet.columns if each is not models])
    parts = {name: rows_of(rest, np.flatnonzero(codes == code)) for code, name in enumerate(names)}
    picks = replace(picks, label=label, columns={role: whole.columns[role] for role in picks.columns})

    ids = [column_named(sheet.columns, name, "id").name for name in picks.ids]
    candidates = id_candidates(list(parts.values()), [label, whole.score_column], labelled=True)
    if ids:
        keys, naming = read_keys(parts, ids)
    else:
        ids, keys, naming = _stacked_keys(parts, candidates, label)
    entries = []
    for (name, part), own in zip(parts.items(), keys, strict=True):
        with about(name):
            predictions = picks.read(part, whole.score_column)
        entries.append(Entry(name, predictions, own))
    paired = pair(entries, naming)
    nameless = sum(int(np.count_nonzero(rows & (codes < 0))) for rows in whole.taken)
    warnings = [Message("incomplete_rows", {"column": [models.name], "rows": nameless})] * bool(nameless)
    return replace(
        paired,
        notes=[Message("cmp_note_stacked", {"column": [models.name]}), *id_notes(ids)],
        warnings=[
            *warnings,
            *keyless(entries, ids),
            *[Message("paired_by_order")] * (not ids),
            *paired.warnings,
        ],
        settings={"score": [whole.score_column], "model": models.name, "id": ids},
    )


def _stacked_keys(
    parts: Mapping[str, Sheet], candidates: Sequence[str], label: str
) -> tuple[list[str], list[Ints], Naming]:
    """By an id. Failing that by order, but only where all models' labels and ids run the same mixed way."""
    first, *others = parts.values()

    def run(part: Sheet, name: str) -> list[str]:
        codes, names = groups_in(column_named(part.columns, name, "id"))
        return [names[code] if code >= 0 else "" for code in codes.tolist()]

    try:
        if not candidates:
            raise RefusalError("cmp_no_id", candidates=names_of(first.columns))
        return find_keys(parts, candidates)
    except RefusalError:
        labels = run(first, label)
        mixed = sum(one != other for one, other in pairwise(labels)) >= _FEWEST_LABEL_CHANGES
        if not mixed or any(
            run(first, name) != run(part, name) for part in others for name in (label, *candidates)
        ):
            raise
    return [], [np.arange(len(labels))] * len(parts), Naming("rows", len(labels), lambda row: str(row + 1))
