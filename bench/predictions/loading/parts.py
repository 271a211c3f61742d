"""The rows that choose and the rows that test, from a split column or a second file."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Generic, TypeAlias, TypeVar

import numpy as np

from bench.decision.inputs import Mask
from bench.messages import Message, RefusalError
from bench.predictions.loading.context import read_amounts, read_context
from bench.predictions.loading.predictions import Context
from bench.predictions.loading.splits import Split
from bench.reading import Column, Sheet, ids

Values = TypeVar("Values")
Roles: TypeAlias = Mapping[str, Column]
Read: TypeAlias = Callable[[Roles, Mask], tuple[Values, Mask, Mask]]
"""From columns and the rows to read: their labels and scores, the rows that have both, and the positives."""

_OPTIONAL_IN_TEST = ("weight", "group", "time")  # test rows may well be the whole of a later month


@dataclass(frozen=True)
class Part(Generic[Values]):
    """`values` and `context` are a whole sheet's, and `rows` marks the part."""

    values: Values
    context: Context
    roles: Roles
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
    sheet: Sheet, roles: Roles, split: Split, test: Sheet | None, read: Read[Values]
) -> Parts[Values]:
    """Rows that lack a value are left out and counted."""
    if test is not None and "split" in roles:
        raise RefusalError("split_and_test")
    whole, left_out, warnings = _usable(sheet, roles, ~split.training, split.choosing | split.held_out, read)
    warnings += split.warnings
    selection, held_out = replace(whole, rows=whole.rows & split.choosing), None
    if split.held_out.any():
        held_out = replace(whole, rows=whole.rows & split.held_out)
    elif test is not None:
        with about_test_rows():
            everyone = np.ones(test.size, dtype=bool)
            held_out, lacking, own = _usable(test, _namesakes(test, roles), everyone, everyone, read)
        left_out += lacking
        warnings += [each for each in own if each not in warnings]
        warnings += [
            Message("test_lacks_context", {"column": [column.name], "option": role})
            for role, column in roles.items()
            if role not in held_out.roles
        ]
    if held_out and "group" in held_out.roles and (shared := _groups(selection) & _groups(held_out)):
        warnings.append(Message("shared_groups", {"column": [roles["group"].name], "groups": len(shared)}))
    if left_out:
        warnings.insert(0, Message("left_out", {"rows": left_out}))
    notes = [Message("note_skipped", {"lines": sheet.titles})] if sheet.titles else []
    return Parts(selection, held_out, left_out, notes, warnings)


@contextmanager
def about_test_rows() -> Iterator[None]:
    """Makes a refusal say that it is about the test rows."""
    try:
        yield
    except RefusalError as error:
        raise RefusalError("in_test_rows", problem=error.message) from None


def _usable(
    sheet: Sheet, roles: Roles, due: Mask, placed: Mask, read: Read[Values]
) -> tuple[Part[Values], int, list[Message]]:
    """`due` are the rows that should be of use, and `placed` those whose split is known."""
    if "weight" in roles:  # a row of weight 0 is no row, whatever its other cells hold
        due = due & (read_amounts(roles["weight"], due, "weight") != 0)
    values, scored, is_positive = read(roles, due & placed)
    context, usable, warnings = read_context(roles, scored, is_positive)
    left_out = int(np.count_nonzero(due)) - int(np.count_nonzero(usable)) + sheet.skipped
    return Part(values, context, roles, usable), left_out, [*sheet.warnings, *warnings]


def _namesakes(sheet: Sheet, roles: Roles) -> Roles:
    found = {role: sheet.find(column.name, by_position=False) for role, column in roles.items()}
    own = {role: columns[0] for role, columns in found.items() if len(columns) == 1}
    if lacking := [column.name for role, column in roles.items() if role not in (*own, *_OPTIONAL_IN_TEST)]:
        raise RefusalError("test_lacks_column", name=lacking)
    return own


def _groups(part: Part[Values]) -> set[str]:
    codes, names = ids(part.roles["group"])
    return {names[code] for code in np.unique(codes[part.rows]) if code >= 0}
