"""What `new` does about leaks. It takes the cautious way and says so or, where it cannot tell, stops."""

import re
import shlex
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from bench.errors import InputError
from bench.own.features import columns_behind
from bench.own.leaks.entities import FEWEST_ENTITIES, agreement, repeated_share, without_stand_in
from bench.own.leaks.giveaways import Giveaways
from bench.own.leaks.interpolated import INTERPOLATED, interpolated_classes
from bench.own.measuring.fits import Folds
from bench.own.rows import MOST_UNDATED, read_rows, shared_by_copies
from bench.own.settings import Goal, Source
from bench.reading import Guess, Sheet, categories, times
from bench.reading.kinds import MOST_CATEGORIES
from bench.splitting.near_copies import MOST_ROWS, near_copies
from bench.splitting.together import copies, merged

Codes = NDArray[np.intp]

_PERSON = re.compile(
    r"^(id|uid|pid|mrn)$|cust|client|user|patient|subject|participant|person|member|account|household|顧客|会員|患者|被験者|利用者",
    re.I,
)
_SPLITS_BY_TIME, _FEWEST_SPLITS_BY_TIME = 5, 3
_LARGEST_GROUP = 0.2
_FEWEST_PERIODS = 20
_FEWEST_REPEATS = 0.02
_AGREEMENT = {(True, True): 0.1, (True, False): 0.25, (False, True): 0.5, (False, False): 0.8}
"""What makes a column an entity, by whether it looks like an id and whether it has many values.

With few it may well be a category, such as a shop, that new cases will have too.
"""
_AGREEMENT_IN_A_PERIOD = 0.15
_SUSPECTS = 3
_NOTES = {
    "entity": "{} repeats, so its rows stay on one side of each split.",
    "together": "Rows that share a {} share their label, so they stay together.",
    "tangled": "{} would let a model learn labels by heart, and is left out.",
    "leak": "{} gives the label away, since it is filled in for one class only. It is left out.",
    "dated": "{} holds dates, so each model is tested on later rows.",
}


class Precautions:
    """Each step amends `source`, and says why: in `found` by a key for each column, and in `notes`."""

    def __init__(
        self, sheet: Sheet, source: Source, goal: Goal, guesses: dict[str, Guess], settled: Collection[str]
    ) -> None:
        """`settled` are the columns of which the flags have spoken."""
        self.sheet, self.goal, self.guesses, self.settled = sheet, goal, guesses, settled
        self.source = source
        self.found: dict[str, str] = {}
        self.notes: list[str] = []
        self._categories = cache(lambda name: categories(sheet.column(name))[0])
        self._amend()

    def take(self) -> None:
        self._choose_the_group()
        self._find_copies()
        self._keep_together([name for name in self._open_columns() if not self._is_date(name)])
        self._leave_out_giveaways()
        self._choose_the_time()
        self._keep_together([name for name in self._open_columns() if self._is_date(name)])
        self._refuse_interpolations()
        self._find_near_copies()

    def most_splits(self, wanted: int) -> int:
        """By time, fewer splits have longer stretches, each more likely to hold both classes."""
        try:
            for folds in Folds.rounds(wanted, by_time=bool(self.source.time)):
                folds.of(self.rows)
        except InputError:
            if wanted == 2 or not self.source.time:
                raise
            return self.most_splits(wanted - 1)
        return wanted

    def _amend(self, **changes: Any) -> None:
        self.source = replace(self.source, **changes)
        self.reading = read_rows(self.sheet, self.source, self.goal.cost_columns)
        self.rows, self.features = self.reading.rows, pd.DataFrame(self.reading.rows.features)

    def _leave_out(self, names: Collection[str], **changes: Any) -> None:
        columns = tuple((name, "ignore" if name in names else kind) for name, kind in self.source.columns)
        self._amend(columns=columns, **changes)

    def _tell(self, name: str, reason: str) -> None:
        self.found[name] = reason
        undo = f"To take it as any other column, add --keep {shlex.quote(name)}."
        self.notes.append(f"{_NOTES[reason].format(repr(name))} {undo}")

    def _open_columns(self) -> list[str]:
        taken = (*self.settled, *self.source.roles, *self.source.together)
        return [name for name, _ in self.source.columns if name not in taken and name not in self.found]

    def _is_date(self, name: str) -> bool:
        return self.guesses[name].kind.startswith("date")

    def _find_copies(self) -> None:
        """Those that a ticket's number or the time of entry hides. Plain ones are found at each reading."""
        behind = columns_behind(self.features, self.source)
        distinct = pd.Series(
            {name: self.features[parts[0]].nunique() for name, parts in behind.items() if parts}
        )
        unique = [str(name) for name in distinct.index[distinct > 0.98 * len(self.features)]]
        fine = distinct[(distinct > len(self.features) / 2) & ~distinct.index.isin(unique)].nlargest(
            _SUSPECTS
        )
        for names in [unique, *([*unique, str(name)] for name in fine.index)]:
            rest = self.features.drop(columns=[part for name in names for part in behind[name]])
            if not names or rest.columns.empty:
                continue
            if self._joins_rows(copies(rest, self.rows.labels)):
                self._amend(copies_differ_in=tuple(names))
                return

    def _find_near_copies(self) -> None:
        alike = shared_by_copies(self.features, self.source)
        if len(alike) <= MOST_ROWS and self._joins_rows(near_copies(alike, self.rows.labels)):
            self._amend(near_copies=True)

    def _joins_rows(self, sets: Codes | None) -> bool:
        """Whether the sets join notably more rows than the groups do already."""
        size, groupings = self.rows.labels.size, (self.rows.groups, merged(self.rows.groups, sets))
        before, after = (size if groups is None else groups.max() + 1 for groups in groupings)
        return bool(before - after > _FEWEST_REPEATS * size)

    def _choose_the_group(self) -> None:
        """The entity that repeats: an id, or text whose rows have much the same label."""
        if self.source.group:
            return
        ranked = []
        for name in filter(self._may_name_entities, self._open_columns()):
            guess, codes = self.guesses[name], self._codes(name)
            is_id, entities = guess.is_id or self._is_named_as_group(name), np.unique(codes[codes >= 0]).size
            is_many = entities > MOST_CATEGORIES
            is_person = bool(is_id and _PERSON.search(name)) and (is_many or guess.kind != "number")
            if entities < FEWEST_ENTITIES or repeated_share(codes) < _FEWEST_REPEATS:
                if is_person and guess.kind == "ignore":  # next month's rows may repeat it
                    self._amend(together=(*self.source.together, name))
                continue
            agreed = agreement(codes, self.rows.labels, ordered=False)
            if is_person or (is_many and guess.is_id) or agreed >= _AGREEMENT[is_id, is_many]:
                ranked.append((round(agreed, 1), is_person, -entities if agreed else entities, name))
        if ranked:
            name = max(ranked)[-1]
            self._leave_out([name], group=name)
            self._tell(name, "entity")

    def _may_name_entities(self, name: str) -> bool:
        if self.guesses[name].kind.startswith("number"):
            return self._is_named_as_group(name) and not self.sheet.column(name).has_fractions
        return not self._is_date(name)

    def _is_named_as_group(self, name: str) -> bool:
        return self.sheet.column(name).named_as("group") and not self.sheet.column(name).named_as("not_group")

    def _keep_together(self, names: list[str]) -> None:
        """Any further column whose rows share their label, as a second id or a customer's height does."""
        for name in names:
            groups, codes = self.rows.groups, self._codes(name)
            one_each = slice(None) if groups is None else ~pd.Index(groups).duplicated()
            is_ordered = self.guesses[name].kind not in ("category", "ignore")
            agreed = agreement(codes[one_each], self.rows.labels[one_each], ordered=is_ordered)
            is_period = self._is_date(name) or self.sheet.column(name).named_as("time")
            is_many = bool(codes.max() >= MOST_CATEGORIES)
            # A measurement's neighbouring values agree too, so a number that jumps about may count days.
            if (is_period and codes.max() + 1 >= _FEWEST_PERIODS) or (is_ordered and is_many):
                needed = _AGREEMENT_IN_A_PERIOD
            else:
                needed = _AGREEMENT[False, is_many]
            if agreed < needed:
                continue
            if np.bincount(merged(groups, codes)).max() <= _LARGEST_GROUP * codes.size:  # type: ignore[arg-type]
                self._amend(together=(*self.source.together, name))
                self._tell(name, "together")
            elif name in self.source.features:
                self._leave_out([name])
                self._tell(name, "tangled")

    def _codes(self, name: str) -> Codes:
        """Of a number or a date, in the order of the values."""
        if self.guesses[name].kind.startswith(("category", "ignore")):
            return without_stand_in(self._categories(name)[self.reading.positions])
        values = self.features[name] if name in self.features else self._times(name)
        return without_stand_in(pd.factorize(values, sort=True)[0])

    def _times(self, name: str) -> NDArray[Any]:
        return times(self.sheet.column(name), self.guesses[name].kind)[self.reading.positions]

    def _leave_out_giveaways(self) -> None:
        judge = Giveaways(self.rows.labels, self.rows.groups)
        behind = columns_behind(self.features, self.source)
        signs = {
            name: judge.sign(self.features[parts[0]])
            for name, parts in behind.items()
            if parts and name not in self.settled
        }
        if doubtful := [name for name, sign in signs.items() if sign == "values"]:
            drop, keep = (" ".join(_flags(flag, doubtful)) for flag in ("--drop", "--keep"))
            raise InputError(
                f"{', '.join(map(repr, doubtful))}: one column alone all but gives the label away. "
                f"If it is only known after the outcome, it is a leak: add {drop}. "
                f"If it is known beforehand, add {keep}."
            )
        if leaks := [name for name, sign in signs.items() if sign]:
            self._leave_out(leaks)
            for name in leaks:
                self._tell(name, "leak")

    def _choose_the_time(self) -> None:
        """Of several dates, the latest: a customer signs up before the order that is to be judged."""
        if self.source.time:
            return
        dated = {
            name: moments
            for name in filter(self._is_date, self._open_columns())
            if not self.sheet.column(name).named_as("not_time")
            and pd.isna(moments := self._times(name)).mean() <= MOST_UNDATED
        }
        if not dated:
            return
        name, untimed = max(dated, key=lambda each: pd.Series(dated[each]).median()), self.source
        self._amend(time=name, time_of_week=_varies_within_weeks(dated[name]))
        if self._can_be_split():
            self._tell(name, "dated")
        else:
            self.source = untimed
            self._leave_out([name])
            self._keep_together([name])
            self.found.setdefault(name, "too few dates")
            self.notes.append(f"{name!r} is left out: it has too few dates, or positives, to split by.")

    def _can_be_split(self) -> bool:
        try:
            return self.most_splits(_SPLITS_BY_TIME) >= _FEWEST_SPLITS_BY_TIME
        except InputError:
            return False

    def _refuse_interpolations(self) -> None:
        if self.source.interpolated is None and interpolated_classes(self.features, self.rows.labels):
            raise InputError(
                f"{INTERPOLATED} Or add --interpolated drop to leave such rows out. If they are real cases, "
                "add --interpolated keep."
            )


def _varies_within_weeks(moments: NDArray[Any]) -> bool:
    index = pd.DatetimeIndex(moments)
    return max(index.day_of_week.nunique(), index.hour.nunique()) > 1


def _flags(flag: str, names: list[str]) -> Iterator[str]:
    return (f"{flag} {shlex.quote(name)}" for name in names)
