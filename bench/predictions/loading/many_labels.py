"""Many labels a row: a column of truth and a column of scores for each."""

from collections.abc import Sequence
from dataclasses import replace

from bench.decision.rows.labels import OPPOSITES
from bench.messages import RefusalError
from bench.predictions.loading.lookalikes import lookalikes
from bench.predictions.loading.picks import Picks
from bench.predictions.loading.predictions import Predictions
from bench.predictions.loading.scored import Candidates, Scoring, read_scorings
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
    picked = picks.of(sheet)
    scorings = [_scoring(sheet, *pair, picks) for pair in zip(labels, picks.scores, strict=True)]
    names = [column.name for scoring in scorings for column in scoring.columns]
    if len(set(names)) < len(names):
        raise RefusalError("same_column", name=[max(names, key=names.count)])
    unused = [column for column in picked.free if column.name not in names]
    warnings = list(lookalikes(unused, picked.roles, scorings[0].truth.labels))
    return read_scorings(picked, scorings, test, warnings)


def _scoring(sheet: Sheet, label: str, score: str, picks: Picks) -> Scoring:
    """The positive class of each label is its yes, however common that is. No other column bears on it."""
    classes = sheet.column(label, "label").classes
    yes = next((classes.name(key) for key in classes.keys if key in OPPOSITES), None)
    own = replace(picks, label=label, scores=[score], positive=picks.positive or yes)
    return Candidates(own.of(sheet)._replace(free=[])).scoring()
