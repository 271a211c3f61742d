"""The columns that the user named. Two classes, several classes and comparisons all start from these."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bench.messages import RefusalError
from bench.reading import Column, Sheet
from bench.reading.conventions import normalised


class Picked(NamedTuple):
    """A sheet's columns: those with a role, those `offered` as scores, and the `free` rest."""

    sheet: Sheet
    roles: dict[str, Column]
    offered: list[Column]
    free: list[Column]


@dataclass(frozen=True)
class Picks:
    """Each column is a name, or a position from 1.

    `columns` names them by role: split, weight, group, time, miss_cost, false_alarm_cost and by. `ignored`
    ones are never taken or pointed out. Without `needs_both`, the rows may all be of one class.
    """

    label: str | None = None
    scores: Sequence[str] = ()
    positive: str | None = None
    direction: str = "high"
    classes: Sequence[str] | None = None
    model: str | None = None
    ids: Sequence[str] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    ignored: Sequence[str] = ()
    needs_both: bool = True

    def of(self, sheet: Sheet) -> Picked:
        names = {"label": self.label, **self.columns}
        roles = {role: sheet.column(name, role) for role, name in names.items() if name is not None}
        offered = [column for score in self.scores for column in score_columns(sheet, score)]
        taken = [*roles.values(), *offered]
        # An amount may be both the score and the cost, and a date both the time and the group.
        for column in (roles[role] for role in ("label", "split") if role in roles):
            if taken.count(column) > 1:
                raise RefusalError("same_column", name=[column.name])
        spoken_for = {*taken, *(column for name in self.ignored for column in sheet.find(name))}
        return Picked(sheet, roles, offered, [column for column in sheet.columns if column not in spoken_for])


def score_columns(sheet: Sheet, score: str) -> list[Column]:
    """One column, a column of lists, a pattern with `*`, or several names with commas."""
    if found := sheet.find(score):
        return found
    fits = re.compile(".*".join(map(re.escape, normalised(score).split("*", 2))), re.DOTALL).fullmatch
    if found := [column for column in sheet.columns if fits(normalised(column.name))]:
        return found
    named = (sheet.find(name) or [sheet.column(name, "score")] for name in score.split(","))
    return list(dict.fromkeys(column for columns in named for column in columns))
