"""Columns that belong to a class: a probability or a logit for each, or one class's alone."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bench.predictions.loading.headings import patterns
from bench.predictions.loading.truth import Truth
from bench.reading.column import Column
from bench.reading.conventions import words_of

_SUM_TOLERANCE = 0.02


@dataclass(frozen=True)
class Pair:
    """`by_name` is false when only the values show which of the two is the positive class's."""

    positive: Column
    negative: Column
    are_logits: bool
    by_name: bool


def class_pairs(columns: list[Column], truth: Truth) -> list[Pair]:
    """Among numeric columns: those whose names differ by the class, and then neighbours."""
    if len(truth.negatives) > 1:
        return []
    pairs: dict[Column, Pair] = {}
    for spelled in truth.spellings:
        for pattern in patterns(columns, spelled):
            by_class = {name: column for column, name in pattern.matched.items()}
            if len(by_class) < 2:
                continue
            positive, negative = (by_class[name] for name in spelled)
            are_shares, are_worded = _sum_to_one(positive, negative), not spelled[0][-1].isdigit()
            if are_shares or _are_logits(positive, negative, named_after_classes=are_worded):
                pairs[positive] = Pair(positive, negative, are_logits=not are_shares, by_name=True)
    taken = {column for pair in pairs.values() for column in (pair.positive, pair.negative)}
    for first, second in pairwise(columns):
        if first in taken or second in taken or not (first.has_fractions or second.has_fractions):
            continue
        stems = {re.sub("[0-9]+", "", words_of(column.name)) for column in (first, second)}
        if (are_shares := _sum_to_one(first, second)) or (len(stems) == 1 and _are_logits(first, second)):
            with np.errstate(all="ignore"):
                first_leads = truth.lead(first.numbers - second.numbers) > 0
            positive, negative = (first, second) if first_leads else (second, first)
            pairs[positive] = Pair(positive, negative, are_logits=not are_shares, by_name=False)
            taken |= {first, second}
    return list(pairs.values())


def class_named_in(column: Column, truth: Truth) -> str | None:
    """The key of the class that a column is named after. Of "fraud" and "not fraud", the longer counts."""
    name = words_of(re.sub(r"\.0$", "", re.sub("^p(?=[0-9])", "p_", column.heading or "")))
    spellings = zip([truth.positive, *truth.negatives], truth.names, strict=True)
    found = [
        (len(words), key)
        for key, spelled in spellings
        if (words := words_of(spelled)) != "_" and (words if spelled.isascii() else words.strip("_")) in name
    ]
    longest = [key for length, key in found if length == max(found)[0]]
    return longest[0] if len(longest) == 1 else None


def _sum_to_one(first: Column, second: Column) -> bool:
    for one, other in ((first.glance, second.glance), (first, second)):
        if not (one.within_unit and other.within_unit):
            return False
        with np.errstate(invalid="ignore"):
            gaps = np.abs(one.numbers + other.numbers - 1)
        if not (gaps[np.isfinite(gaps)] < _SUM_TOLERANCE).all():
            return False
    return True


def _are_logits(first: Column, second: Column, *, named_after_classes: bool = False) -> bool:
    """Two models may be numbered 0 and 1 too, so something else must say that these are one model's."""
    one_output = first.origin is not None and first.origin == second.origin
    says_so = named_after_classes or (first.named_as("raw") and second.named_as("raw"))
    scored = one_output and first.named_as("score", "prediction", "loose_score")
    return (says_so or scored) and min(first.span[0], second.span[0]) < 0
