"""What a user hands over: files, and the options of `check`, `compare` and `audit`."""

import csv
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path, PurePath
from typing import Any

from bench.messages import RefusalError
from bench.predictions.goal import Goal
from bench.predictions.loading import Picks
from bench.reading import Sheet, read_table
from bench.reading.formats.text import Contents
from bench.reading.table import map_bytes

_COLUMN_ROLES = ("split", "weight", "group", "time", "by")
_USUAL = {"direction": "high", "method": "auto"}


@dataclass(eq=False)
class File:
    """A file's name, and its bytes or where they are. One that `is_saved` can be given to a command again."""

    name: str
    content: bytes | Path
    is_saved: bool = True
    _sheets: dict[str | None, Sheet] = field(init=False, default_factory=dict, repr=False)

    @property
    def short_name(self) -> str:
        """Without its folder, which is of no use to a report's reader and may be none of their business."""
        return PurePath(self.name).name

    def checksum(self) -> str:
        return hashlib.sha256(self._data()).hexdigest()

    def sheet(self, encoding: str | None = None) -> Sheet:
        """Bytes are parsed once, since a page asks again whenever a setting changes."""
        sheet = self._sheets.get(encoding) or read_table(self._data(), encoding, self.name)
        if isinstance(self.content, bytes):
            self._sheets = {encoding: sheet}
        return replace(sheet, source=self.name)

    def _data(self) -> Contents:
        if isinstance(self.content, bytes):
            return self.content
        data = map_bytes(self.content)
        if not self.is_saved:  # a pipe can be read only once
            self.content = bytes(data)
        return data


@dataclass(frozen=True)
class Options:
    """Each is named as its flag is. None, or an empty sequence, is one that was not given."""

    label: Sequence[str] = ()
    score: Sequence[str] = ()
    positive: str | None = None
    direction: str | None = None
    classes: str | None = None
    model: str | None = None
    id: Sequence[str] = ()
    ignore: Sequence[str] = ()
    encoding: str | None = None
    split: str | None = None
    weight: str | None = None
    group: str | None = None
    time: str | None = None
    by: str | None = None
    prevalence: float | None = None
    objective: str | None = None
    method: str | None = None
    metric: str | None = None
    miss_cost: float | str | None = None
    false_alarm_cost: float | str | None = None
    review_cost: float | None = None
    review_limit: float | None = None
    target: float | None = None
    confidence: float | None = None
    beta: float | None = None
    baseline: float | None = None
    threshold: float | None = None
    require: Sequence[str] = ()
    test: File | None = None
    reference: File | None = None
    costs: File | None = None

    @property
    def given(self) -> dict[str, Any]:
        """Those that ask for something."""
        return {
            name: value
            for name, value in vars(self).items()
            if value is not None and value not in ((), [], _USUAL.get(name))
        }

    def goal(self) -> Goal:
        stated = {each.name: self.given[each.name] for each in fields(Goal) if each.name in self.given}
        has_reviews = self.review_cost is not None or self.review_limit is not None
        return Goal(**{"objective": "cost" if has_reviews else "f1", **stated})

    def picks(self) -> Picks:
        """What to take from a sheet that has one label column."""
        if self.label[1:]:
            raise RefusalError("one_label")
        columns = {role: name for role in _COLUMN_ROLES if (name := getattr(self, role)) is not None}
        return Picks(
            label=self.label[0] if self.label else None,
            scores=tuple(self.score),
            positive=self.positive,
            direction=self.direction or "high",
            classes=None if self.classes is None else _parted(self.classes),
            model=self.model,
            ids=tuple(self.id),
            columns=columns | self.goal().cost_columns,
            ignored=tuple(self.ignore),
        )


def _parted(names: str) -> list[str]:
    """As a line of CSV, so that quotes keep a comma within a name."""
    return [name.strip() for line in csv.reader(names.splitlines(), skipinitialspace=True) for name in line]
