"""Two classes: each row's side and its score."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bench.decision.inputs import Mask
from bench.decision.rows.labels import BLANK
from bench.messages import Message, RefusalError
from bench.predictions.loading.context import read_amounts
from bench.predictions.loading.lookalikes import doubts, lookalikes, other_scores
from bench.predictions.loading.pairs import class_pairs
from bench.predictions.loading.parts import Part, Parts, Roles, about_test_rows, read_parts
from bench.predictions.loading.picks import Picks
from bench.predictions.loading.predictions import CONTEXT_ROLES, Context, Predictions, ScoredRows
from bench.predictions.loading.roles import find_label, only, score_candidates
from bench.predictions.loading.scores import Conversion, converted_scores, find_conversion
from bench.predictions.loading.splits import split_rows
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

    def __init__(self, sheet: Sheet, picks: Picks) -> None:
        self.sheet, self.picks = sheet, picks
        _, self.roles, self.offered, free = picks.of(sheet)
        labels = self.roles.get("label") or find_label(free, self.offered)
        self.roles["label"] = labels.as_labels(picks.positive)
        self.free = [column for column in free if column is not labels]
        self.split = split_rows(self.roles.get("split"), sheet.size)
        numeric = {*self.offered, *(column for column in self.free if column.is_numeric)}
        self.numeric = [column for column in sheet.columns if column in numeric]
        self.truth = self._truth()

    def _truth(self) -> Truth:
        """The score may depend on the positive class, which goes by the rows with any number for a score."""
        scores, weights = self.offered or self.numeric, None
        scored = np.full(self.sheet.size, not scores)
        for column in scores:
            scored |= column.is_filled
        if "weight" in self.roles:
            weights = read_amounts(self.roles["weight"], ~self.split.training, "weight")
            if not (self.split.choosing & (weights > 0)).any():
                raise RefusalError("no_weight", column=[self.roles["weight"].name])
            scored &= weights > 0
        rows, picks = self.split.choosing & scored, self.picks
        return find_truth(self.roles["label"], scores, rows, weights, picks.positive, picks.needs_both)

    def scores(self) -> list[Column]:
        """Those with the best claim, one for each model."""
        if len(self.offered) == 1:
            return self.offered
        return score_candidates(self.offered or self.free, self.truth)

    def scoring(self, score: Column) -> "Scoring":
        pair = next((each for each in class_pairs(self.numeric, self.truth) if each.positive is score), None)
        used = (score, pair and pair.negative)
        unused = [column for column in self.free + self.offered if column not in used]
        conversion = find_conversion(score, unused, pair, self.truth, self.picks.direction)
        return Scoring(self.truth, self.picks.positive, score, conversion, unused)


@dataclass(frozen=True)
class Scoring:
    """How the first sheet's labels and scores are read, which holds for the test rows too."""

    truth: Truth
    named_positive: str | None
    score: Column
    conversion: Conversion
    unused: list[Column]

    @property
    def roles(self) -> dict[str, Column]:
        partner = self.conversion.partner
        return {"label": self.truth.labels, "score": self.score} | ({"partner": partner} if partner else {})

    @property
    def rivals(self) -> list[Column]:
        return other_scores(self.score, self.unused, self.truth) if len(self.truth.negatives) == 1 else []

    def read(self, roles: Roles, rows: Mask) -> Scored:
        if (labels := roles["label"]) is not self.truth.labels:
            labels = labels.as_labels(self.named_positive, self.truth.labels.classes)
        labelled = rows & (labels.classes.codes >= 0)
        scores, notes = converted_scores(roles["score"], roles.get("partner"), self.conversion, labelled)
        is_positive = labels.classes.holds(self.truth.positive)
        return Scored(labels, ScoredRows(is_positive, scores), labelled & ~np.isnan(scores), notes)


def read_scored(sheet: Sheet, picks: Picks, test: Sheet | None = None) -> Predictions:
    """Takes the columns and the class that are named, and works out the label, the score and the class."""
    found = Candidates(sheet, picks)
    scoring = found.scoring(only(found.scores(), found.offered or found.free, "score"))

    def read(roles: Roles, rows: Mask) -> tuple[Scored, Mask, Mask]:
        scored = scoring.read(roles, rows)
        return scored, scored.known, scored.rows.is_positive

    roles = found.roles | scoring.roles
    parts = read_parts(sheet, roles, found.split, test, read)
    parts.warnings.extend(lookalikes(scoring.unused, roles, roles["label"]))
    if scoring.conversion.kind == "none" and picks.label is None:
        parts.warnings.extend(doubts(roles["label"], scoring.score))
    if not picks.scores and (rivals := scoring.rivals):
        parts.warnings.append(
            Message("other_scores", {"score": [scoring.score.name], "column": names_of(rivals)})
        )
    return predictions_of(parts, scoring, picks, sheet)


def predictions_of(parts: Parts[Scored], scoring: Scoring, picks: Picks, sheet: Sheet) -> Predictions:
    first, second = parts.selection, parts.test
    labels, scores = scoring.truth.labels, [scoring.score]
    truth = find_truth(labels, scores, first.rows, None, scoring.truth.names[0], picks.needs_both)
    if second:
        with about_test_rows():
            _check_classes(second, truth)
    note = scoring.conversion.note
    return Predictions(
        label_column=labels.name,
        score_column=scoring.score.name,
        positive=truth.names[0],
        selection=_rows(first),
        test=_rows(second) if second else None,
        left_out=parts.left_out,
        notes=[
            *_notes(truth, scoring.named_positive),
            *parts.notes,
            *first.values.notes,
            *filter(None, [note]),
        ],
        warnings=parts.warnings,
        context=first.context.take(first.places),
        test_context=second.context.take(second.places) if second else Context(),
        columns={role: first.roles[role].name for role in ("split", *CONTEXT_ROLES) if role in first.roles},
        conversion=note,
        positive_was_named=picks.positive is not None,
        encoding=sheet.encoding,
        taken=(first.rows, second.rows) if second and "split" in first.roles else (first.rows,),
    )


def _rows(part: Part[Scored]) -> ScoredRows:
    is_positive, scores = part.values.rows
    return ScoredRows(is_positive[part.places], scores[part.places])


def _check_classes(part: Part[Scored], truth: Truth) -> None:
    labels = part.values.labels
    if not part.rows.any():
        raise RefusalError("no_rows", label=[labels.name], score=[part.roles["score"].name])
    sizes = labels.classes.sizes(part.rows)
    foreign = [key for key in sizes if key not in truth.keys]
    # Against the rest, a new class is one more of the rest, unless the positives may hide behind it.
    if foreign and (len(truth.negatives) == 1 or truth.positive not in sizes):
        raise RefusalError("foreign_class", value=[labels.classes.name(foreign[0])], candidates=truth.names)


def _notes(truth: Truth, positive: str | None) -> Iterator[Message]:
    if len(truth.negatives) > 1:
        yield Message("note_rest", {"positive": truth.names[:1], "rest": truth.names[1:]})
    elif truth.negatives == [BLANK]:
        yield Message("note_blank", {"column": [truth.labels.name], "positive": truth.names[:1]})
    elif positive is None and truth.keys not in ({"0", "1"}, {"-1", "1"}):
        yield Message("note_rarer")
