"""Many labels a row: a column of truth and a column of scores for each."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bench.decision.inputs import Mask
from bench.decision.rows.labels import OPPOSITES
from bench.messages import RefusalError
from bench.predictions.loading.lookalikes import lookalikes
from bench.predictions.loading.parts import Part, Parts, Roles, read_parts
from bench.predictions.loading.picks import Picks
from bench.predictions.loading.predictions import Predictions
from bench.predictions.loading.roles import only
from bench.predictions.loading.scored import Candidates, Scored, Scoring, predictions_of
from bench.predictions.loading.splits import split_rows
from bench.reading import Sheet


def read_many_labels(
    sheet: Sheet, labels: Sequence[str], picks: Picks, test: Sheet | None = None
) -> list[Predictions]:
    """One for each of `labels` and its partner in `picks.scores`, on the rows that are complete for all.

    A label may have no positives.
    """
    if len(labels) != len(picks.scores):
        raise RefusalError("unpaired_labels", labels=len(labels), scores=len(picks.scores))
    picks = replace(picks, label=None, needs_both=False)
    _, roles, _, free = picks.of(sheet)
    scorings = [_scoring(sheet, *pair, picks) for pair in zip(labels, picks.scores, strict=True)]
    own = {f"{role} {place}": each for place, one in enumerate(scorings) for role, each in one.roles.items()}
    names = [column.name for column in own.values()]
    if len(set(names)) < len(names):
        raise RefusalError("same_column", name=[max(names, key=names.count)])

    def read(columns: Roles, rows: Mask) -> tuple[list[Scored], Mask, Mask]:
        scored = [
            scoring.read({role: columns[f"{role} {place}"] for role in scoring.roles}, rows)
            for place, scoring in enumerate(scorings)
        ]
        known = np.logical_and.reduce([each.known for each in scored])
        return scored, known, np.logical_or.reduce([each.rows.is_positive for each in scored])

    parts = read_parts(sheet, roles | own, split_rows(roles.get("split"), sheet.size), test, read)
    unused = [column for column in free if column.name not in names]
    parts.warnings.extend(lookalikes(unused, roles, scorings[0].truth.labels))
    return [
        predictions_of(_of_label(parts, place), each, picks, sheet) for place, each in enumerate(scorings)
    ]


def _scoring(sheet: Sheet, label: str, score: str, picks: Picks) -> Scoring:
    """The positive class of each label is its yes, however common that is."""
    labels, scores = sheet.column(label, "label"), sheet.find(score) or [sheet.column(score, "score")]
    yes = next((labels.classes.name(key) for key in labels.classes.keys if key in OPPOSITES), None)
    roles = {role: sheet.column(name, role) for role, name in picks.columns.items()}
    own = Picks(
        labels.name,
        [scores[0].origin or score if len(scores) > 1 else scores[0].name],
        picks.positive or yes,
        picks.direction,
        columns={role: column.name for role, column in roles.items()},
        needs_both=False,
    )
    found = Candidates(Sheet(list(dict.fromkeys([labels, *scores, *roles.values()]))), own)
    return found.scoring(only(found.scores(), scores, "score"))


def _of_label(parts: Parts[list[Scored]], place: int) -> Parts[Scored]:
    def own(part: Part[list[Scored]]) -> Part[Scored]:
        return Part(
            part.values[place], part.context, {**part.roles, "score": part.roles[f"score {place}"]}, part.rows
        )

    test = own(parts.test) if parts.test else None
    return Parts(own(parts.selection), test, parts.left_out, parts.notes, parts.warnings)
