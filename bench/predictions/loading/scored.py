"""Two classes: each row's side and its score."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import NamedTuple

import numpy as np

from bench.decision.inputs import Mask
from bench.decision.rows.labels import BLANK
from bench.messages import Message, RefusalError
from bench.predictions.loading.context import read_amounts
from bench.predictions.loading.lookalikes import doubts, lookalikes, other_scores
from bench.predictions.loading.pairs import class_pairs
from bench.predictions.loading.parts import Namesakes, about_test_rows, read_parts
from bench.predictions.loading.picks import Picked, Picks
from bench.predictions.loading.predictions import Context, Predictions, ScoredRows
from bench.predictions.loading.roles import find_label, only, score_candidates
from bench.predictions.loading.scores import Conversion, converted_scores, find_conversion
from bench.predictions.loading.truth import Truth, find_truth
from bench.reading import Column, Sheet
from bench.reading.sheet import names_of


class Scored(NamedTuple):
    """A whole sheet's rows. `known` marks those that have a label and a score."""

    labels: Column
    rows: ScoredRows
    known: Mask
    notes: list[Message]


class Candidates:
    """A sheet's labels, and the columns that could hold their scores."""

    def __init__(self, picked: Picked) -> None:
        self.picked, self.offered = picked, picked.offered
        labels = picked.labels or find_label(picked.free, self.offered)
        self.free = [column for column in picked.free if column is not labels]
        numeric = {*self.offered, *(column for column in self.free if column.is_numeric)}
        self.numeric = [column for column in picked.sheet.columns if column in numeric]
        self.truth = self._truth(labels.as_labels(picked.picks.positive))

    def _truth(self, labels: Column) -> Truth:
        """The score may depend on the positive class, which goes by the rows with any number for a score."""
        split, picks, scores = self.picked.split, self.picked.picks, self.offered or self.numeric
        rows, weights = split.choosing, None
        if scores:
            rows = rows & reduce(or_, (column.is_filled for column in scores))
        if column := self.picked.roles.get("weight"):
            weights = read_amounts(column, ~split.training, "weight")
            if not (split.choosing & (weights > 0)).any():
                raise RefusalError("no_weight", column=[column.name])
            rows = rows & (weights > 0)
        return find_truth(labels, scores, rows, weights, picks.positive, picks.needs_both)

    def scores(self) -> list[Column]:
        """Those with the best claim, one for each model."""
        if len(self.offered) == 1:
            return self.offered
        return score_candidates(self.offered or self.free, self.truth)

    def scoring(self) -> "Scoring":
        """With the one column of scores. If there are more, the reader is asked."""
        score, picks = only(self.scores(), self.offered or self.free, "score"), self.picked.picks
        pair = next((each for each in class_pairs(self.numeric, self.truth) if each.positive is score), None)
        used = (score, pair and pair.negative)
        unused = [column for column in self.free + self.offered if column not in used]
        conversion = find_conversion(score, unused, pair, self.truth, picks.direction)
        return Scoring(self.truth, picks.positive, score, conversion, unused)


@dataclass(frozen=True)
class Scoring:
    """How the first sheet's labels and scores are read, which holds for the test rows too."""

    truth: Truth
    named_positive: str | None
    score: Column
    conversion: Conversion
    unused: list[Column]

    @property
    def columns(self) -> list[Column]:
        return list(filter(None, (self.truth.labels, self.score, self.conversion.partner)))

    @property
    def rivals(self) -> list[Column]:
        return other_scores(self.score, self.unused, self.truth) if len(self.truth.negatives) == 1 else []

    def read(self, own: Namesakes, rows: Mask) -> Scored:
        labels, score, *partner = (own[column] for column in self.columns)
        if labels is not self.truth.labels:
            labels = labels.as_labels(self.named_positive, self.truth.labels.classes)
        labelled = rows & (labels.classes.codes >= 0)
        scores, notes = converted_scores(self.conversion, labelled, score, *partner)
        is_positive = labels.classes.holds(self.truth.positive)
        return Scored(labels, ScoredRows(is_positive, scores), labelled & ~np.isnan(scores), notes)


def read_scored(sheet: Sheet, picks: Picks, test: Sheet | None = None) -> Predictions:
    """Takes the columns and the class that are named, and works out the label, the score and the class."""
    picked = picks.of(sheet)
    scoring = Candidates(picked).scoring()
    labels, score = scoring.truth.labels, scoring.score
    warnings = list(lookalikes(scoring.unused, picked.roles, labels))
    if scoring.conversion.kind == "none" and picks.label is None:
        warnings += doubts(labels, score)
    if not picks.scores and (rivals := scoring.rivals):
        warnings.append(Message("other_scores", score=[score.name], column=names_of(rivals)))
    return read_scorings(picked, [scoring], test, warnings)[0]


def read_scorings(
    picked: Picked, scorings: list[Scoring], test: Sheet | None, warnings: list[Message]
) -> list[Predictions]:
    """On the rows that are complete for all. `warnings` are about the columns."""

    def read(own: Namesakes, rows: Mask) -> tuple[list[Scored], Mask, list[Mask]]:
        scored = [scoring.read(own, rows) for scoring in scorings]
        known = reduce(and_, (each.known for each in scored))
        return scored, known, [each.rows.is_positive for each in scored]

    parts = read_parts(picked, [column for scoring in scorings for column in scoring.columns], test, read)
    first, second, picks = parts.selection, parts.test, picked.picks

    def predictions(place: int, scoring: Scoring) -> Predictions:
        labels, note = scoring.truth.labels, scoring.conversion.note
        truth = find_truth(
            labels, [scoring.score], first.rows, None, scoring.truth.names[0], picks.needs_both
        )
        if second:
            with about_test_rows():
                _check_classes(second.values[place].labels, scoring.score, second.rows, truth)
        notes = [*_notes(truth, scoring.named_positive), *parts.notes, *first.values[place].notes]
        return Predictions(
            label_column=labels.name,
            score_column=scoring.score.name,
            positive=truth.names[0],
            selection=first.values[place].rows.take(first.places),
            test=second.values[place].rows.take(second.places) if second else None,
            left_out=parts.left_out,
            notes=[*notes, note] if note else notes,
            warnings=[*parts.warnings, *warnings],
            context=first.context.take(first.places),
            test_context=second.context.take(second.places) if second else Context(),
            columns={role: column.name for role, column in picked.roles.items()},
            conversion=note,
            positive_was_named=picks.positive is not None,
            encoding=picked.sheet.encoding,
            taken=(first.rows, second.rows) if second and test is None else (first.rows,),
        )

    return [predictions(place, scoring) for place, scoring in enumerate(scorings)]


def _check_classes(labels: Column, score: Column, rows: Mask, truth: Truth) -> None:
    if not rows.any():
        raise RefusalError("no_rows", label=[labels.name], score=[score.name])
    sizes = labels.classes.sizes(rows)
    foreign = [key for key in sizes if key not in truth.keys]
    # Against the rest, a new class is one more of the rest, unless the positives may hide behind it.
    if foreign and (len(truth.negatives) == 1 or truth.positive not in sizes):
        raise RefusalError("foreign_class", value=[labels.classes.name(foreign[0])], candidates=truth.names)


def _notes(truth: Truth, positive: str | None) -> Iterator[Message]:
    if len(truth.negatives) > 1:
        yield Message("note_rest", positive=truth.names[:1], rest=truth.names[1:])
    elif truth.negatives == [BLANK]:
        yield Message("note_blank", column=[truth.labels.name], positive=truth.names[:1])
    elif positive is None and truth.keys not in ({"0", "1"}, {"-1", "1"}):
        yield Message("note_rarer")
