"""Which rows of a sheet choose the threshold, and which are held out."""

from typing import NamedTuple

import numpy as np

from bench.decision.inputs import Mask
from bench.messages import Message, RefusalError
from bench.reading import Column
from bench.reading.conventions import is_blank, spelled_as

_PARTS = ("test", "selection", "train")


class Split(NamedTuple):
    """`training` are the rows that neither choose nor test: a model's scores on them are too good."""

    choosing: Mask
    held_out: Mask
    training: Mask
    warnings: list[Message]


def is_split(column: Column) -> bool:
    if column.named_as("split_flag") and column.is_binary and set(column.classes.keys) == {"0", "1"}:
        return not column.named_as("label")
    if not column.is_text or any(len(part.factors[1]) > 10 for part in (column.glance, column)):
        return False
    texts = [text for text in column.texts if not is_blank(text)]
    return bool(texts) and all(any(spelled_as(part, text) for part in _PARTS) for text in texts)


def split_rows(split: Column | None, rows: int) -> Split:
    if split is None:
        nobody = np.zeros(rows, dtype=bool)
        return Split(np.ones(rows, dtype=bool), nobody, nobody, [])
    parts = split.classes
    test, choosing, train = ([key for key in parts.keys if spelled_as(part, key)] for part in _PARTS)
    unknown = [key for key in parts.keys if key not in test + choosing + train]
    if sorted(parts.keys) == ["0", "1"] and split.named_as("test_flag"):
        test, choosing, unknown = ["1"], ["0"], []
    elif sorted(parts.keys) == ["0", "1"] and split.named_as("train_flag"):
        test, train, unknown = ["0"], ["1"], []
    if len(unknown) == 1 and test and not choosing:
        choosing, unknown = unknown, []
    if unknown or sum(map(bool, (test, choosing, train))) < 2:
        raise RefusalError("unclear_split", column=[split.name], candidates=parts.names or [""])
    if not choosing:
        choosing, test = test, []
    training = parts.holds(*train)
    warnings = [Message("train_left_out", rows=int(training.sum()))] if train else []
    return Split(parts.holds(*choosing), parts.holds(*test), training, warnings)
