"""From a sheet's class columns to the rows that choose the rule, and the rows that test it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bench.decision.inputs import Floats, Ints, Mask
from bench.decision.multiclass.order import misplaced
from bench.decision.multiclass.probabilities import Probabilities, blocks, rows_not_summing_to_one, softmax
from bench.decision.multiclass.rows import LabelledRows
from bench.decision.rows.labels import class_key
from bench.decision.rows.sample import group_codes
from bench.messages import Message, RefusalError
from bench.predictions.loading.classes.columns import ClassColumns
from bench.predictions.loading.lookalikes import lookalikes
from bench.predictions.loading.parts import Namesakes, Part, about_test_rows, read_parts
from bench.predictions.loading.picks import Picked
from bench.predictions.loading.predictions import ClassPredictions
from bench.predictions.loading.scores import plain_scores
from bench.reading import Column, Sheet
from bench.reading.sheet import names_of


class _Values(NamedTuple):
    """A whole sheet's."""

    table: Probabilities
    sums: Floats
    labels: Ints


def read_class_rows(picked: Picked, found: ClassColumns, test: Sheet | None) -> ClassPredictions:
    _check_columns(found)
    are_logits = found.kind == "logits"

    def read(own: Namesakes, rows: Mask) -> tuple[_Values, Mask, list[Mask]]:
        namesakes = replace(found, labels=own[found.labels], columns=[own[each] for each in found.columns])
        return *_read(namesakes, rows, are_logits), []

    parts = read_parts(picked, [found.labels, *found.columns], test, read)
    selection = _labelled(parts.selection, found)
    if (present := np.flatnonzero(selection.sizes(selection.kept))).size < 2:
        raise RefusalError("one_class", column=[found.labels.name], value=[found.classes[present[0]]])
    with about_test_rows():
        test_rows = _labelled(parts.test, found) if parts.test else None
    return ClassPredictions(
        selection,
        test_rows,
        {role: column.name for role, column in (picked.roles | {"label": found.labels}).items()},
        parts.left_out,
        [Message("note_logits")] * are_logits + parts.notes,
        [*parts.warnings, *_doubts(picked, found)],
        times=parts.selection.context.take(parts.selection.rows).time,
        test_times=parts.test.context.take(parts.test.rows).time if parts.test else None,
    )


def _labelled(part: Part[_Values], found: ClassColumns) -> LabelledRows:
    """The other rows stay in the table with weight 0, which spares it a copy."""
    (table, sums, labels), context = part.values, part.context
    kept, columns = np.flatnonzero(part.rows), tuple(names_of(found.columns))
    if not kept.size:
        raise RefusalError("no_class_rows", label=[found.labels.name], score=list(columns))
    weights = np.where(part.rows, 1.0 if context.weight is None else context.weight, 0.0)
    groups = None if context.group is None or group_codes(context.group[kept]) is None else context.group
    off = rows_not_summing_to_one(sums[kept], len(columns))
    rows = LabelledRows(_typed(found.classes), columns, table, labels, weights, groups, kept, off)
    _check_order(rows)
    return rows


def _check_columns(found: ClassColumns) -> None:
    columns = names_of(found.columns)
    if len(found.classes) != len(columns):
        key = "unnamed_columns" if found.assumed else "classes_miscounted"
        raise RefusalError(
            key, columns=len(columns), score=columns, count=len(found.classes), classes=found.classes
        )
    if twice := [name for name in dict.fromkeys(found.classes) if found.classes.count(name) > 1]:
        raise RefusalError("class_twice", value=twice)
    if found.kind == "other":
        raise RefusalError("not_class_probabilities", score=columns)


def _check_order(rows: LabelledRows) -> None:
    if wrong := misplaced(rows):
        raise RefusalError(
            "columns_out_of_order",
            column=[(rows.columns or ())[rows.classes.index(wrong.taken_for)]],
            taken=[str(wrong.taken_for)],
            marks=[str(wrong.marks)],
            classes=list(map(str, wrong.likely)),
        )


def _read(found: ClassColumns, rows: Mask, are_logits: bool) -> tuple[_Values, Mask]:
    """With those of `rows` that have a label and every probability."""
    labels = _label_codes(found)
    table = _table(found.columns, rows & (labels != -1), are_logits)
    sums = table.sum(axis=1, dtype=np.float64)
    known = rows & (labels != -1) & ~np.isnan(sums)
    if (strangers := known & (labels < 0)).any():
        codes, cells = found.labels.as_labels().spellings  # which refuses cells with several labels as such
        names = [cells[code] for code in np.unique(codes[strangers])]
        row = found.labels.row(int(strangers.argmax()))
        raise RefusalError("label_without_column", value=names, row=str(row), classes=found.classes)
    found.labels.refuse_any("no_probability", known & ((sums == 0) | np.isinf(sums)))
    return _Values(table, sums, np.maximum(labels, 0)), known


def _label_codes(found: ClassColumns) -> Ints:
    """Each row's place among the classes: -1 for a gap, and -2 for a label that has no column.

    A label such as NA is a class when a column bears its name.
    """
    exact = {name: place for place, name in enumerate(found.classes)}
    by_key = {class_key(name): place for place, name in enumerate(found.classes)}
    real = set(found.labels.classes.keys)

    def place_of(cell: str) -> int:
        key = class_key(cell)
        return exact.get(cell.strip(), by_key.get(key, -2 if key in real else -1))

    return found.labels.spread(list(map(place_of, found.labels.spellings[1])), -1).astype(np.int64)


def _table(columns: list[Column], rows: Mask, are_logits: bool) -> Probabilities:
    """Filled a column at a time, in the file's own float type, so that it is the only copy."""
    is_narrow = all(column.dtype in (np.float32, np.float16) for column in columns)
    table = np.empty((rows.size, len(columns)), np.float32 if is_narrow else np.float64)
    for place, column in enumerate(columns):
        fresh = replace(column)  # the sheet's own would keep its numbers
        table[:, place] = values = plain_scores(fresh, rows)[0]
        if not are_logits:
            fresh.refuse_any("negative_probability", (values < 0) & rows)
    table[~rows] = np.nan
    for block in blocks(*table.shape) if are_logits else ():
        table[block] = softmax(table[block].astype(np.float64))
    return table


def _doubts(picked: Picked, found: ClassColumns) -> Iterator[Message]:
    if found.assumed:
        yield Message("order_assumed", score=names_of(found.columns), classes=found.classes)
    used = {found.labels, *found.columns}
    yield from lookalikes([each for each in picked.free if each not in used], picked.roles, found.labels)


def _typed(classes: Sequence[str]) -> tuple[int | str, ...]:
    """Whole numbers become numbers, so that the rule's predictions equal the reader's labels."""
    are_whole = all(re.fullmatch("0|-?[1-9][0-9]{0,14}", name) for name in classes)
    return tuple(map(int, classes)) if are_whole else tuple(classes)
