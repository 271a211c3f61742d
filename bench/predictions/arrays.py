"""The Python functions' arrays as a sheet and options, so that they are read as a file's columns are."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bench.decision.inputs import check_length, one_column, warn_if_misaligned
from bench.decision.multilabel.columns import LabelColumns
from bench.errors import InputError
from bench.messages import RefusalError
from bench.predictions.goal import USUAL_COSTS, Goal
from bench.predictions.loading import Picks, Predictions, read_many_labels, read_scored
from bench.predictions.loading.models.pairing import Entry, Naming, Paired, about, check_count, pair
from bench.predictions.options import Options
from bench.reading import Column, Sheet
from bench.reading.cells import text_of

# The argument that holds a column, where its name is not that of the column's option.
_ARGUMENTS = {
    "label": "labels",
    "score": "scores",
    "weight": "sample_weight",
    "group": "groups",
    "time": "times",
}

_ROLES = (*_ARGUMENTS, "split", "by", *USUAL_COSTS)

Arguments = Mapping[str, Any]
"""A function's, by their names. Those of a second set of rows have a prefix, such as "test_"."""
Columns = dict[str, ArrayLike]
Named = dict[str, tuple[str, ArrayLike]]
"""For each argument, the name of its column in the sheet, and its values."""


def read_arrays(arguments: Arguments, *, needs_both: bool = True) -> tuple[Predictions, Goal]:
    """The rows, with any test rows, and what is wanted of their threshold."""
    given, held_out = _columns(arguments), _columns(arguments, "test_")
    if not {"label", "score"} <= given.keys():
        raise InputError("The labels or the scores are None. Give one of each for each row.")
    _check_counterparts(given, held_out, arguments["objective"])
    options = _options(given, arguments)
    picks = replace(options.picks(), needs_both=needs_both)
    test = _sheet(_named(held_out, picks, "test_")) if held_out else None
    return read_scored(_sheet(_named(given, picks)), picks, test), options.goal()


def read_reference_arrays(arguments: Arguments, positive: str) -> Predictions | None:
    """The rows that an audit compares with, if there are any."""
    given = _columns(arguments, "reference_")
    if "label" not in given:
        return None
    picks = _options(given, {"positive": positive, "direction": arguments["direction"]}).picks()
    return read_scored(_sheet(_named(given, picks, "reference_")), picks)


def read_label_arrays(arguments: Arguments) -> tuple[list[Predictions], Goal]:
    """The labels and the scores are tables, with a column for each label."""
    table = LabelColumns.of(arguments["labels"], arguments["scores"])
    context = _columns({**arguments, "labels": None, "scores": None})
    options = _options(context, arguments)
    own: Named = {}
    for place, columns in enumerate(table):
        for name, values in zip((f"label {place}", f"score {place}"), columns, strict=True):
            own[name] = name, values
    labels, picks = list(own)[::2], replace(options.picks(), scores=list(own)[1::2])
    rows = read_many_labels(_sheet(own | _named(context, picks)), labels, picks)
    named = zip(rows, map(str, table.names), strict=True)
    return [replace(each, label_column=name, score_column=name) for each, name in named], options.goal()


def read_model_arrays(arguments: Arguments) -> tuple[Paired, Goal]:
    """Each of the `models` has scores for the same rows."""
    models = list(arguments["models"].items()) if hasattr(arguments["models"], "items") else []
    if len(scores := {str(name): each for name, each in models}) < max(len(models), 2):
        raise InputError('Give two or more models, each under its own name: {"old": scores, "new": scores}.')
    if "label" not in (given := _columns(arguments)):
        raise InputError("The labels are None. Give one value for each row.")
    check_count(len(scores))
    options, entries = _options(given, arguments), []
    shared = _named(given, picks := options.picks())
    own = {f"scores of {name!r}": (f"scores of {name}", each) for name, each in scores.items()}
    columns = _sheet(shared | own).columns
    for name, column in zip(scores, columns[len(shared) :], strict=True):
        with about(name):
            rows = read_scored(Sheet([*columns[: len(shared)], column]), replace(picks, scores=[column.name]))
        entries.append(Entry(name, rows, np.arange(column.size)))
    paired = pair(entries, Naming("rows", columns[0].size, str))
    return replace(paired, settings={"label": None}), options.goal()


def _argument(role: str) -> str:
    return _ARGUMENTS.get(role, role)


def _columns(arguments: Arguments, prefix: str = "") -> Columns:
    """By their options, those that were given. A cost is among them only if it is each row's own."""
    given = {role: arguments.get(prefix + _argument(role)) for role in _ROLES}
    if prefix and (given["label"] is None) != (given["score"] is None):
        raise InputError(f"Only one of {prefix}labels and {prefix}scores is given. Give both, or neither.")
    return {
        role: values
        for role, values in given.items()
        if values is not None
        and (role not in USUAL_COSTS or (np.iterable(values) and not isinstance(values, str)))
    }


def _options(columns: Columns, arguments: Arguments) -> Options:
    """They name the columns. A cost that was left at its default counts as not given."""
    names: dict[str, Any] = _names(columns)
    stated: dict[str, Any] = dict(USUAL_COSTS)
    stated |= {each.name: arguments[each.name] for each in fields(Goal) if each.name in arguments}
    positive = arguments.get("positive")
    for role in USUAL_COSTS.keys() - columns.keys():
        if isinstance(stated[role], str) or stated[role] is None:
            raise RefusalError(f"bad_{role}")
        cost = np.asarray(stated[role]).item()
        stated[role] = None if cost == USUAL_COSTS[role] else cost
    names |= {role: [names[role]] for role in ("label", "score") if role in names}
    return Options(**stated | names, positive=None if positive is None else text_of(positive))


def _named(columns: Columns, picks: Picks, prefix: str = "") -> Named:
    """The columns that are picked. `prefix` is that of their arguments."""
    names = {"label": picks.label or "", "score": "".join(picks.scores), **picks.columns}
    return {prefix + _argument(role): (names[role], each) for role, each in columns.items() if role in names}


def _sheet(named: Named) -> Sheet:
    """All columns must be as long as the first."""
    warn_if_misaligned(**{argument: values for argument, (_, values) in named.items()})
    arrays = {argument: one_column(values, argument) for argument, (_, values) in named.items()}
    for argument, values in arrays.items():
        check_length(next(iter(arrays.values())).size, values.size, argument)
    return Sheet([Column.of(name, arrays[argument]) for argument, (name, _) in named.items()])


def _check_counterparts(given: Columns, held_out: Columns, objective: str) -> None:
    for role in held_out:
        if role not in given or "label" not in held_out:
            argument = _argument(role)
            raise InputError(f"test_{argument} needs test_labels, and {argument} with a value for each row.")
    for role in USUAL_COSTS:
        if held_out and objective == "cost" and role in given and role not in held_out:
            raise InputError(f"The rows have their own {role}. Give the test rows theirs in test_{role}.")


def _names(columns: Columns) -> dict[str, str]:
    """The pandas columns' own names where those tell them apart, and else the arguments'."""
    own = {role: getattr(values, "name", None) for role, values in columns.items()}
    names = {role: name if isinstance(name, str) else _argument(role) for role, name in own.items()}
    return names if len(set(names.values())) == len(names) else {role: _argument(role) for role in names}
