"""The rows that choose and the rows that test, from a split column or a second file."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Generic, TypeAlias, TypeVar

import numpy as np

from bench.decision.inputs import Mask
from bench.messages import Message, RefusalError
from bench.predictions.loading.context import read_amounts, read_context
from bench.predictions.loading.picks import Picked
from bench.predictions.loading.predictions import Context
from bench.predictions.loading.splits import Split, split_rows
from bench.reading import Column, Sheet, ids
from bench.reading.sheet import names_of

Values = TypeVar("Values")
Namesakes: TypeAlias = Mapping[Column, Column]
"""For a column of the first sheet, that of the sheet that is being read."""
Read: TypeAlias = Callable[[Namesakes, Mask], tuple[Values, Mask, list[Mask]]]
"""For the rows to read: their labels and scores, the rows that have them all, and each label's positives."""

_OPTIONAL_IN_TEST = ("weight", "group", "time")  # test rows may well be the whole of a later month


@dataclass(frozen=True)
class Part(Generic[Values]):
    """`values` and `context` are a whole sheet's, and `rows` marks the part."""

    values: Values
    context: Context
    roles: Mapping[str, Column]
    rows: Mask

    @property
    def places(self) -> Mask | slice:
        return slice(None) if self.rows.all() else self.rows  # a slice copies nothing


@dataclass(frozen=True)
class Parts(Generic[Values]):
    selection: Part[Values]
    test: Part[Values] | None
    left_out: int
    notes: list[Message]
    warnings: list[Message]


def read_parts(
    picked: Picked, columns: list[Column], test: Sheet | None, read: Read[Values]
) -> Parts[Values]:
    """`columns` are those that `read` needs. Rows that lack a value are left out and counted."""
    sheet, roles, split = picked.sheet, picked.roles, picked.split
    if test is not None and "split" in roles:
        raise RefusalError("split_and_test")

    def usable(sheet: Sheet, own: Namesakes, split: Split) -> tuple[Part[Values], int, list[Message]]:
        present = {role: own[column] for role, column in roles.items() if column in own}
        due = ~split.training
        if "weight" in present:  # a row of weight 0 is no row, whatever its other cells hold
            due &= read_amounts(present["weight"], due, "weight") != 0
        values, scored, positives = read(own, due & (split.choosing | split.held_out))
        context, rows, warnings = read_context(present, scored, positives)
        lacking = int(np.count_nonzero(due)) - int(np.count_nonzero(rows)) + sheet.skipped
        return Part(values, context, present, rows), lacking, [*sheet.warnings, *warnings, *split.warnings]

    whole, left_out, warnings = usable(sheet, {each: each for each in (*columns, *roles.values())}, split)
    selection, held_out = replace(whole, rows=whole.rows & split.choosing), None
    if split.held_out.any():
        held_out = replace(whole, rows=whole.rows & split.held_out)
    elif test is not None:
        with about_test_rows():
            held_out, lacking, own = usable(
                test, _namesakes(test, columns, roles), split_rows(None, test.size)
            )
        left_out += lacking
        warnings += [each for each in own if each not in warnings]
        warnings += [
            Message("test_lacks_context", column=[column.name], option=role)
            for role, column in roles.items()
            if role not in held_out.roles
        ]
    if held_out and "group" in held_out.roles and (shared := _groups(selection) & _groups(held_out)):
        warnings.append(Message("shared_groups", column=[roles["group"].name], groups=len(shared)))
    if left_out:
        warnings.insert(0, Message("left_out", rows=left_out))
    notes = [Message("note_skipped", lines=sheet.titles)] if sheet.titles else []
    return Parts(selection, held_out, left_out, notes, warnings)


@contextmanager
def about_test_rows() -> Iterator[None]:
    """Makes a refusal say that it is about the test rows."""
    try:
        yield
    except RefusalError as error:
        raise RefusalError("in_test_rows", problem=error.message) from None


def _namesakes(test: Sheet, columns: list[Column], roles: Mapping[str, Column]) -> Namesakes:
    found = {column: test.find(column.name, by_position=False) for column in (*columns, *roles.values())}
    own = {column: named[0] for column, named in found.items() if len(named) == 1}
    needed = [*columns, *(column for role, column in roles.items() if role not in _OPTIONAL_IN_TEST)]
    if lacking := [column for column in needed if column not in own]:
        raise RefusalError("test_lacks_column", name=names_of(lacking))
    return own


def _groups(part: Part[Values]) -> set[str]:
    codes, names = ids(part.roles["group"])
    return {names[code] for code in np.unique(codes[part.rows]) if code >= 0}
