"""The columns that the user named. Two classes, several classes and comparisons all start from these."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bench.messages import RefusalError
from bench.predictions.loading.splits import Split, split_rows
from bench.reading import Column, Sheet
from bench.reading.conventions import normalised


class Picked(NamedTuple):
    """A sheet's columns: the `labels`, those `offered` as scores, those with `roles`, and the `free` rest."""

    sheet: Sheet
    picks: "Picks"
    labels: Column | None
    offered: list[Column]
    roles: dict[str, Column]
    free: list[Column]
    split: Split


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
        labels = None if self.label is None else sheet.column(self.label, "label")
        roles = {role: sheet.column(name, role) for role, name in self.columns.items()}
        offered = [column for score in self.scores for column in _score_columns(sheet, score)]
        taken = [labels, *roles.values(), *offered]
        # An amount may be both the score and the cost, and a date both the time and the group.
        for column in filter(None, (labels, roles.get("split"))):
            if taken.count(column) > 1:
                raise RefusalError("same_column", name=[column.name])
        spoken_for = {*taken, *(column for name in self.ignored for column in sheet.find(name))}
        free = [column for column in sheet.columns if column not in spoken_for]
        return Picked(sheet, self, labels, offered, roles, free, split_rows(roles.get("split"), sheet.size))


def _score_columns(sheet: Sheet, score: str) -> list[Column]:
    """One column, a column of lists, a pattern with `*`, or several names with commas."""
    if found := sheet.find(score):
        return found
    fits = re.compile(".*".join(map(re.escape, normalised(score).split("*", 2))), re.DOTALL).fullmatch
    if found := [column for column in sheet.columns if fits(normalised(column.name))]:
        return found
    named = (sheet.find(name) or [sheet.column(name, "score")] for name in score.split(","))
    return list(dict.fromkeys(column for columns in named for column in columns))
