"""Columns that were not named, yet look as if they should change the answer. None is ever used unasked."""

from collections.abc import Callable, Collection, Iterator

import numpy as np

from bench.messages import Message
from bench.predictions.loading.evidence import FEWEST_ROWS, MOST_MODELS
from bench.predictions.loading.roles import could_be_confidence, is_bookkeeping
from bench.predictions.loading.splits import is_split
from bench.predictions.loading.truth import Truth
from bench.reading import Column
from bench.reading.conventions import named_as
from bench.reading.kinds import holds_dates, holds_ids, mostly
from bench.reading.sheet import names_of

_DEVIATIONS = 3
_GROUP_ROWS = 200_000  # the start of a long file is enough to see ids repeat
_FEWEST_GROUPS = 5
_REPEATED_SHARE = 0.005


def lookalikes(unused: list[Column], named: Collection[str], labels: Column) -> Iterator[Message]:
    """`named` are the roles that already have their column."""
    splits = [column for column in unused if is_split(column)]
    if "split" not in named:
        marking = [column for column in splits if len(column.classes.keys) > 1]
        yield from (Message("unused_split", column=[column.name]) for column in marking)
    unused = [column for column in unused if column not in splits]
    if stacked := [column for column in unused if is_model_name(column, labels)]:
        yield Message("stacked_models", column=names_of(stacked))
    tests: dict[str, Callable[[Column], bool]] = {"weight": _is_weight, "time": _is_time, "group": _is_group}
    for role, looks_so in tests.items():
        found = [column for column in unused if column not in stacked and looks_so(column)]
        unused = [column for column in unused if column not in found]
        # Stacked models repeat every id.
        if found and role not in named and not (role == "group" and stacked):
            yield Message(f"unused_{role}", column=names_of(found))


def doubts(labels: Column, score: Column) -> Iterator[Message]:
    """A classifier's own output, with no truth beside it, has a label and the confidence in that label."""
    enough = labels.size >= FEWEST_ROWS
    if enough and labels.named_as("label_or_verdict") and score.has_fractions and could_be_confidence(score):
        yield Message("label_may_be_verdict", label=[labels.name], score=[score.name])


def other_scores(score: Column, unused: list[Column], truth: Truth) -> list[Column]:
    """Whatever their names, columns on the score's scale that tell the classes apart may be other models'."""
    return [
        column
        for column in unused
        if column.has_fractions
        and not (is_bookkeeping(column) or column.named_as("weight", "raw"))
        and (column.within_unit or score.named_as("model"))
        and truth.lead(column.numbers) > _DEVIATIONS
    ]


def is_model_name(column: Column, labels: Column) -> bool:
    """It has a few values, and is named so, or holds models' names, or repeats the same cases for each."""
    if column.named_as("fold") or not 1 < len(column.glance.factors[1]) <= MOST_MODELS + 1:
        return False
    models = column.classes
    if not 1 < len(models.keys) <= MOST_MODELS:
        return False
    if column.named_as("model_name") or all(named_as("model", name) for name in models.names):
        return True
    sizes = set(models.sizes().values())
    if len(sizes) > 1 or min(sizes) < FEWEST_ROWS:
        return False
    first, *rest = (labels.classes.codes[models.holds(key)] for key in models.keys)
    changes = int(np.count_nonzero(first[1:] != first[:-1]))  # equal strata, each sorted by label, agree too
    return changes > 1 and all(np.array_equal(first, each) for each in rest)


def _is_weight(column: Column) -> bool:
    return column.named_as("weight") and column.is_numeric and 0 <= column.span[0] < column.span[1]


def _is_time(column: Column) -> bool:
    if column.named_as("not_time") or len(column.glance.factors[1]) < 2:
        return False
    return column.named_as("time") or holds_dates(column)


def _is_group(column: Column) -> bool:
    """Ids, by their name or their form, of which some come more than once."""
    if column.has_fractions or column.named_as("not_group") or mostly("resample", column):
        return False
    if not (column.named_as("group") or mostly("code", column) or holds_ids(column.first(_GROUP_ROWS))):
        return False
    codes, distinct = column.first(_GROUP_ROWS).factors
    repeats = np.count_nonzero(codes >= 0) - len(distinct)
    return bool(len(distinct) >= _FEWEST_GROUPS and repeats > _REPEATED_SHARE * codes.size)
