"""Which column holds the labels and which the scores. Where two could, the reader is asked."""

import numpy as np

from bench.messages import RefusalError
from bench.predictions.loading.evidence import FEWEST_ROWS
from bench.predictions.loading.pairs import class_named_in, class_pairs
from bench.predictions.loading.splits import is_split
from bench.predictions.loading.truth import Truth
from bench.reading import Column
from bench.reading.conventions import OUTPUT_NAMES
from bench.reading.kinds import holds_ids
from bench.reading.sheet import names_of


def find_label(columns: list[Column], scores: list[Column] | None = None) -> Column:
    """`scores` are columns that are known to hold scores, and so are not among `columns`."""
    free = [column for column in columns if not _is_output(column) and not is_bookkeeping(column)]
    named = [column for column in free if column.named_as("label")]
    candidates = [column for column in named if column.is_binary]
    if all(column.named_as("label_or_verdict") for column in candidates):
        loose = [column for column in free if column.named_as("loose_label") and column.is_binary]
        candidates = [column for column in free if column in candidates or column in loose]
    # A column that says it is the label is not passed over for a feature that happens to have two values.
    candidates = candidates or [column for column in named if not column.has_fractions]
    if not candidates:
        binary = [column for column in free if column.is_binary and not is_split(column)]
        return only(two_class_columns(free) or binary, columns, "label")
    doubtful = [column for column in candidates if column.named_as("label_or_verdict")]
    if doubtful and len(rivals := two_class_columns(free)) > 1:
        graded = [each for each in scores or columns if each.has_fractions and not is_bookkeeping(each)]
        cuts = [column for column in doubtful if any(_is_cut_of(score, column) for score in graded)]
        verdicts = doubtful if any(map(could_be_confidence, graded)) else cuts
        candidates = [column for column in candidates if column not in verdicts]
        if not candidates and (others := [column for column in rivals if column not in cuts]) and cuts:
            raise RefusalError("own_verdict", column=names_of(cuts), choices=names_of(others))
        candidates = candidates or rivals
    return only(candidates, columns, "label")


def two_class_columns(columns: list[Column]) -> list[Column]:
    """Those that could hold the true labels."""
    free = [column for column in columns if not _is_output(column) and not is_bookkeeping(column)]
    return [each for each in free if each.is_binary and len(each.classes.keys) > 1 and not is_split(each)]


def could_be_confidence(column: Column) -> bool:
    """The probability of whichever of two classes is predicted is never under a half."""
    return (
        column.named_as("score", "loose_score", "confidence") and 0.5 <= column.span[0] <= column.span[1] <= 1
    )


def is_bookkeeping(column: Column) -> bool:
    """An index, an id, a weight or the like. The values tell a sample_index from a risk_index."""
    if column.heading == "":
        return True
    if column.named_as("bookkeeping"):
        return not (column.named_as("index") and column.has_fractions)
    if column.named_as("score", "model", "loose_score"):
        return False
    may_be_ids = column.named_as("index", "numbered", "group") and column.glance.is_numeric
    return column.counts_rows or (may_be_ids and holds_ids(column.glance))


def looks_scored(column: Column) -> bool:
    if is_bookkeeping(column) or not column.is_numeric:
        return False
    named = column.named_as(*OUTPUT_NAMES, "loose_score", "raw")
    return named or (column.has_fractions and column.within_unit)


def score_candidates(columns: list[Column], truth: Truth) -> list[Column]:
    """The columns with the best claim to hold the positive class's scores, one for each model."""
    numeric = [column for column in columns if not is_bookkeeping(column) and column.is_numeric]
    if len(truth.negatives) > 1:
        graded = [column for column in numeric if column.has_fractions]
        return [column for column in graded if class_named_in(column, truth) == truth.positive]
    pairs = class_pairs(numeric, truth)
    spare = {pair.negative for pair in pairs}
    if any(not pair.are_logits for pair in pairs):  # a model's raw output adds nothing to its probabilities
        shares = {pair.positive for pair in pairs if not pair.are_logits}
        spare |= {column for column in numeric if column.named_as("raw") and column not in shares}
    paired = {pair.positive for pair in pairs if pair.by_name or pair.positive.named_as("loose_score", "raw")}
    others = [column for column in numeric if column not in spare]
    graded = [column for column in others if column in paired or not column.is_binary]
    named = [column for column in graded if column in paired or column.named_as("score", "prediction")]
    models = [column for column in graded if column.named_as("model")]
    # "credit_score" may be a feature: beside a clear name, it competes only if it could be a probability.
    loose = [column for column in graded if column.named_as("loose_score")]
    if named:
        candidates = named + models + [column for column in loose if column.within_unit]
    elif loose or models:
        rivals = [column for column in loose if column.within_unit] if models else loose
        candidates = models + rivals + [column for column in graded if column.within_unit]
    else:
        hard = [column for column in columns if _is_output(column) and is_hard(column, truth.keys)]
        candidates = graded if any(column.within_unit for column in graded) else graded + hard
        candidates = candidates or others or [column for column in columns if is_hard(column, truth.keys)]
        # One that is named as a score but holds no numbers gets a refusal that quotes a cell.
        candidates = candidates or [column for column in columns if _is_output(column)]
    return [column for column in columns if column in candidates]


def _is_output(column: Column) -> bool:
    return column.named_as(*OUTPUT_NAMES)


def is_hard(column: Column, classes: set[str]) -> bool:
    return column.is_binary and any(set(column.classes.keys) <= keys for keys in (classes, {"0", "1"}))


def _is_cut_of(scores: Column, column: Column) -> bool:
    """Whether a threshold on the scores gives just these two classes, in too many rows for chance."""
    if len(column.classes.keys) != 2 or column.size < FEWEST_ROWS:
        return False
    known = np.isfinite(scores.numbers)
    one, other = (scores.numbers[column.classes.holds(key) & known] for key in column.classes.keys)
    varies = scores.span[0] < scores.span[1]
    return bool(varies and one.size and other.size and (one.max() <= other.min() or other.max() <= one.min()))


def only(candidates: list[Column], columns: list[Column], role: str) -> Column:
    if len(candidates) == 1:
        return candidates[0]
    if not columns:
        raise RefusalError("no_table")
    raise RefusalError(
        f"which_{role}" if candidates else f"no_{role}", choices=names_of(candidates or columns)
    )
