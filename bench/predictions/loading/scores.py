"""From a column to the positive class's scores. The first file settles how, for test rows too."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np

from bench.decision.inputs import Floats, Mask
from bench.decision.rows.labels import number_text
from bench.messages import Message, RefusalError
from bench.predictions.loading.pairs import Pair, class_named_in
from bench.predictions.loading.truth import Truth
from bench.reading import Column
from bench.reading.conventions import spelled_as, to_points

_WIDEST_LOGIT = 30
_LOWEST_LOG = -746  # below the logarithm of any float


@dataclass(frozen=True)
class Conversion:
    """`partner` is the negative class's logit, or the predicted class.

    There `verdict` is the key that says "positive", and `denials` are those that say otherwise.
    Ratings such as 7/10 are points `out_of` 10.
    """

    kind: Literal["none", "hard", "complement", "softmax", "difference", "confidence", "points"] = "none"
    partner: Column | None = None
    verdict: str = ""
    note: Message | None = None
    denials: Collection[str] = ()
    out_of: float = 1


def find_conversion(
    column: Column, others: list[Column], pair: Pair | None, truth: Truth, direction: str = "high"
) -> Conversion:
    score, positive = [column.name], truth.names[:1]
    if not column.is_numeric:
        keys = set(column.classes.keys)
        if keys <= truth.keys or keys <= {"0", "1"}:
            return Conversion("hard", verdict=truth.positive if keys <= truth.keys else "1")
        return Conversion()
    if len(scales := {each[1] for each in _points(column) if each}) == 1:
        out_of = scales.pop()
        note = Message("note_points", score=score, most=number_text(out_of))
        return Conversion("points", note=note, out_of=out_of)
    if pair and pair.are_logits:
        with np.errstate(all="ignore"):
            gaps = np.abs(column.numbers - pair.negative.numbers)
        # Past this the softmax is 1 in a float, and different rows would tie.
        saturates = (gaps[np.isfinite(gaps)] > _WIDEST_LOGIT).any()
        kind: Literal["difference", "softmax"] = "difference" if saturates else "softmax"
        note = Message(f"note_{kind}", score=score, other=[pair.negative.name])
        return Conversion(kind, pair.negative, note=note)
    if pair or not column.within_unit:
        return Conversion()
    for verdicts in others:
        if (verdict := _positive_verdict(verdicts, truth)) and _is_confidence(
            column, verdicts, verdict, truth
        ):
            said = [verdicts.classes.name(verdict)] if verdict in verdicts.classes.keys else positive
            note = Message("note_confidence", score=score, predicted=[verdicts.name], verdict=said)
            denials = truth.negatives if verdict in truth.keys else []
            denials = [key for key in (*denials, *_main_classes(verdicts)) if key != verdict]
            return Conversion("confidence", verdicts, verdict, note, denials)
    named_so = class_named_in(column, truth) in truth.negatives or column.named_as("negative")
    if named_so and direction == "high" and len(truth.negatives) == 1 and truth.lead(column.numbers) < 0:
        return Conversion("complement", note=Message("note_complement", score=score, positive=positive))
    return Conversion()


def converted_scores(
    conversion: Conversion, rows: Mask, column: Column, partner: Column | None = None
) -> tuple[Floats, list[Message]]:
    """A score for each row, NaN where there is none, and notes on how the cells were read."""
    if conversion.kind == "hard":
        return np.where(column.classes.codes < 0, np.nan, column.classes.holds(conversion.verdict)), []
    scores, notes = plain_scores(column, rows)
    if conversion.kind == "none":
        # A threshold is exact in the type that the scores came in.
        return scores.astype(column.dtype, copy=False) if column.dtype.kind == "f" else scores, notes
    if conversion.kind == "points":
        is_rating = column.spread(list(map(bool, _points(column))), False) if column.is_text else False
        return np.where(is_rating, np.round(scores * conversion.out_of, 12), scores), notes
    # Rounding undoes the subtraction's error, so that 1 - 0.974 still ties with 0.026.
    with np.errstate(all="ignore"):
        complement = np.round(1 - scores, 15)
        if partner is None:
            return complement, notes
        if conversion.kind == "confidence":
            complement[~partner.classes.holds(*conversion.denials)] = np.nan
            return np.where(partner.classes.holds(conversion.verdict), scores, complement), notes
        gap = np.nan_to_num(np.round(scores - plain_scores(partner, rows)[0], 12), nan=np.nan)
        return gap if conversion.kind == "difference" else 1 / (1 + np.exp(-gap)), []


def _points(column: Column) -> list[tuple[float, float] | None]:
    return list(map(to_points, column.texts)) if column.is_text else []


def plain_scores(column: Column, rows: Mask) -> tuple[Floats, list[Message]]:
    scores, notes = column.numbers, []
    if (infinite := np.isinf(scores) & rows).any():
        # The logarithm of a probability of 0 is -inf. Among scores that are never negative, it is a fault.
        column.refuse_any("not_a_number", infinite & ((scores > 0) | (column.span[0] >= 0)))
        lowest = min(_LOWEST_LOG, max(2 * column.span[0], -np.finfo(float).max))
        scores = np.where(scores == -math.inf, lowest, scores)
        notes.append(Message("note_minus_infinity", lowest=number_text(lowest)))
    if column.is_text:
        grouping = "." if column.decimal_comma else ","
        if all(spelled_as("thousands", text) for text in column.texts if grouping in text):
            is_marked = column.spread([grouping in text for text in column.texts], False)
            column.refuse_any("mark_unclear", is_marked & rows)
        percent = column.spread([text.endswith("%") for text in column.texts], False)
        if (percent & rows).any():
            column.refuse_any("percent_unclear", ~percent & (np.abs(scores) > 1) & rows)
            notes.append(Message("note_percent"))
        if len({each[1] for each in _points(column) if each}) > 1:
            notes.append(Message("note_ratios"))
    return scores, notes


def _positive_verdict(column: Column, truth: Truth) -> str | None:
    """If a column holds the predicted classes, the key by which it says "positive"."""
    named = column.named_as("prediction", "label_or_verdict", "loose_label")
    if (
        column.has_fractions
        or not (named or column.is_text)
        or (len(truth.keys) == 2 and not column.is_binary)
    ):
        return None
    keys = _main_classes(column) if len(truth.keys) == 2 else column.classes.keys
    if keys and set(keys) <= truth.keys:
        return truth.positive if named or not truth.keys <= {"0", "1"} else None
    if len(keys) == 2 and (named or all(spelled_as("verdict", key) for key in keys)):
        # Spelled in the model's own way, such as LABEL_1: it is the one that the positives get more often.
        return keys[truth.lead(column.classes.holds(keys[1]).astype(float)) > 0]
    return None


def _main_classes(column: Column) -> list[str]:
    """The two largest, which leaves out a typing error or a line of totals."""
    sizes = column.classes.sizes()
    return sorted(sizes, key=lambda key: -sizes[key])[:2]


def _is_confidence(column: Column, verdicts: Column, verdict: str, truth: Truth) -> bool:
    """Whether the scores are the predicted class's probability, as from text classifiers and PyCaret."""
    known, says_positive = np.isfinite(column.numbers), verdicts.classes.holds(verdict)
    passed = column.numbers[known & ~says_positive & verdicts.classes.holds(*_main_classes(verdicts))]
    flagged = column.numbers[known & says_positive]
    if not passed.size:
        return False
    if len(truth.keys) > 2:
        # No class can have over half of the probability while another is predicted.
        if np.median(passed) > 0.5 and class_named_in(column, truth) != truth.positive:
            raise RefusalError("confidence_of_many", score=[column.name], predicted=[verdicts.name])
        return False
    follows_a_threshold = passed.max() <= flagged.min(initial=np.inf)
    if column.span[0] >= 0.5:
        says_so = column.named_as("confidence") or verdicts.named_as("label_or_verdict")
        return says_so or not follows_a_threshold
    return column.named_as("confidence") and not follows_a_threshold
