"""Columns that were not named, but that no honest result can overlook. Each is used, or asked about.

Weights are the exception: a column called "weight" may be a measurement, and would change every count.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from bench.decision import ENOUGH
from bench.decision.constants import FEWEST_GROUPS
from bench.decision.inputs import Ints
from bench.messages import Message, RefusalError
from bench.predictions.loading import ClassPredictions, Picks, Predictions
from bench.predictions.loading.models.pairing import Paired
from bench.reading.conventions import named_as

Loaded = TypeVar("Loaded", bound=Predictions | ClassPredictions | Paired | list[Predictions])

_LEAST_DATED = 0.99  # of each class, since one class alone may have a date, such as that of a refund


class Reading(NamedTuple, Generic[Loaded]):
    """`picks` name the columns that were assumed too, and `assumed` tells the user of each."""

    rows: Loaded
    picks: Picks
    assumed: list[Message]


def read_fully(
    read: Callable[[Picks], Loaded], picks: Picks, roles: Sequence[str] = ("split", "group", "time")
) -> Reading[Loaded]:
    """Reads again with each column that looks like one of the `roles`."""
    reading = Reading(read(picks), picks, [])
    if not isinstance(reading.rows, Paired) and (models := _looking_like("stacked_models", reading.rows)):
        raise RefusalError("models_are_stacked", column=models, choices=models)
    for role in roles:
        tried = list(_with_each_candidate(read, reading, role))
        if tried:
            reading = min(tried, key=_fineness) if role == "group" else tried[0]
    return reading


def _with_each_candidate(
    read: Callable[[Picks], Loaded], reading: Reading[Loaded], role: str
) -> Iterator[Reading[Loaded]]:
    for name in _looking_like(f"unused_{role}", reading.rows):
        picks = replace(reading.picks, columns={**reading.picks.columns, role: name})
        try:
            rows = read(picks)
        except RefusalError as error:
            if role == "split":
                raise RefusalError(
                    "unusable_split", column=[name], choices=[name], reason=error.message
                ) from None
            continue
        if _is_convincing(role, name, _first(rows), _first(reading.rows)):
            yield Reading(rows, picks, [*reading.assumed, Message(f"assumed_{role}", column=[name])])


def _is_convincing(
    role: str, name: str, now: Predictions | ClassPredictions, before: Predictions | ClassPredictions
) -> bool:
    """A few codes may be categories, and a number called "month" a feature."""
    if role == "group":
        return named_as("group", name) or _count_groups(now) >= FEWEST_GROUPS
    if role == "time":
        times = now.context.time if isinstance(now, Predictions) else now.times
        keeps_the_rows = all(_class_sizes(now) >= np.floor(_LEAST_DATED * _class_sizes(before)))
        return times is not None and times.dtype.kind == "M" and keeps_the_rows
    return role == "split"


def _fineness(reading: Reading[Loaded]) -> tuple[bool, int]:
    """The coarsest groups are the most cautious, as long as there are enough of them to learn from."""
    groups = _count_groups(_first(reading.rows))
    return (False, groups) if groups >= ENOUGH["groups"] else (True, -groups)


def _count_groups(rows: Predictions | ClassPredictions) -> int:
    groups = rows.context.group if isinstance(rows, Predictions) else rows.selection.groups
    return 0 if groups is None else np.unique(groups).size


def _class_sizes(rows: Predictions | ClassPredictions) -> Ints:
    if isinstance(rows, Predictions):
        sizes = [np.bincount(each.is_positive, minlength=2) for each in (rows.selection, rows.test) if each]
    else:
        sizes = [each.sizes(each.kept) for each in (rows.selection, rows.test) if each]
    return np.asarray(np.sum(sizes, axis=0))


def _looking_like(sign: str, rows: Loaded) -> list[str]:
    listed = (each.values["column"] for each in _first(rows).warnings if each.key == sign)
    return [name for names in listed if isinstance(names, list) for name in names]


def _first(
    rows: Predictions | ClassPredictions | Paired | list[Predictions],
) -> Predictions | ClassPredictions:
    if isinstance(rows, Paired):
        return next(iter(rows.models.values()))
    return rows[0] if isinstance(rows, list) else rows
