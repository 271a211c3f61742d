"""Which rows of a sheet choose the threshold, and which are held out."""

from typing import NamedTuple

import numpy as np

from bench.messages import Message, RefusalError
from bench.reading.column import Column, Mask
from bench.reading.conventions import spelled_as


class Split(NamedTuple):
    """`training` are the rows that neither choose nor test."""

    choosing: Mask
    held_out: Mask
    training: Mask
    warnings: list[Message]


def split_rows(split: Column | None, rows: int) -> Split:
    nobody = np.zeros(rows, dtype=bool)
    if split is None:
        return Split(~nobody, nobody, nobody, [])
    parts = split.classes
    test, choosing, train = (
        [key for key in parts.keys if spelled_as(part, key)] for part in ("test", "selection", "train")
    )
    unknown = [key for key in parts.keys if key not in test + choosing + train]
    if sorted(parts.keys) == ["0", "1"] and split.named_as("test_flag"):
        test, choosing, unknown = ["1"], ["0"], []
    elif sorted(parts.keys) == ["0", "1"] and split.named_as("train_flag"):
        test, train, unknown = ["0"], ["1"], []
    if len(unknown) == 1 and test and not choosing:
        choosing, unknown = unknown, []
    if unknown or not test or not choosing + train:
        raise RefusalError("unclear_split", column=[split.name], candidates=parts.names or [""])
    if not choosing:
        return Split(parts.holds(*train), parts.holds(*test), nobody, [Message("chosen_on_train")])
    training = parts.holds(*train)
    warnings = [Message("train_left_out", {"rows": int(training.sum())})] if train else []
    return Split(parts.holds(*choosing), parts.holds(*test), training, warnings)
