"""The Python functions' arrays as a sheet and options, so that they are read as a file's columns are."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bench.decision.inputs import check_length, one_column, warn_if_misaligned
from bench.errors import InputError
from bench.messages import RefusalError
from bench.predictions.goal import USUAL_COSTS, Goal
from bench.predictions.loading import Predictions, read_scored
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


def argument_of(role: str) -> str:
    return _ARGUMENTS.get(role, role)


def read_arrays(arguments: Arguments, *, needs_both: bool = True) -> tuple[Predictions, Goal]:
    """The rows, with any test rows, and what is wanted of their threshold."""
    given, held_out = columns_of(arguments), columns_of(arguments, "test_")
    if not {"label", "score"} <= given.keys():
        raise InputError("The labels or the scores are None. Give one of each for each row.")
    need_both_or_neither(held_out, "test_")
    _check_counterparts(given, held_out, arguments["objective"])
    options = options_for(given, arguments)
    picks = replace(options.picks(), needs_both=needs_both)
    test = sheet_of(held_out, options, "test_") if held_out else None
    return read_scored(sheet_of(given, options), picks, test), options.goal()


def columns_of(arguments: Arguments, prefix: str = "") -> Columns:
    """By their options, those that were given. A cost is among them only if it is each row's own."""
    given = {role: arguments.get(prefix + argument_of(role)) for role in _ROLES}
    return {
        role: values
        for role, values in given.items()
        if values is not None
        and (role not in USUAL_COSTS or (np.iterable(values) and not isinstance(values, str)))
    }


def options_for(columns: Columns, arguments: Arguments) -> Options:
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


def sheet_of(columns: Columns, options: Options, prefix: str = "") -> Sheet:
    """Of the columns that those options use. `prefix` is that of their arguments."""
    picks = options.picks()
    names = {"label": options.label[0], "score": "".join(picks.scores), **picks.columns}
    used = {
        prefix + argument_of(role): (names[role], each) for role, each in columns.items() if role in names
    }
    return Sheet(aligned(used))


def aligned(by_argument: Mapping[str, tuple[str, ArrayLike]]) -> list[Column]:
    """Each argument's name for its column, and its values. All must be as long as the first."""
    warn_if_misaligned(**{argument: values for argument, (_, values) in by_argument.items()})
    arrays = {argument: one_column(values, argument) for argument, (_, values) in by_argument.items()}
    for argument, values in arrays.items():
        check_length(next(iter(arrays.values())).size, values.size, argument)
    return [Column.of(name, arrays[argument]) for argument, (name, _) in by_argument.items()]


def need_both_or_neither(columns: Columns, prefix: str) -> None:
    if ("label" in columns) != ("score" in columns):
        raise InputError(f"Only one of {prefix}labels and {prefix}scores is given. Give both, or neither.")


def _check_counterparts(given: Columns, held_out: Columns, objective: str) -> None:
    for role in held_out:
        if role not in given or "label" not in held_out:
            argument = argument_of(role)
            raise InputError(f"test_{argument} needs test_labels, and {argument} with a value for each row.")
    for role in USUAL_COSTS:
        if held_out and objective == "cost" and role in given and role not in held_out:
            raise InputError(f"The rows have their own {role}. Give the test rows theirs in test_{role}.")


def _names(columns: Columns) -> dict[str, str]:
    """The pandas columns' own names where those tell them apart, and else the arguments'."""
    own = {role: getattr(values, "name", None) for role, values in columns.items()}
    names = {role: name if isinstance(name, str) else argument_of(role) for role, name in own.items()}
    return names if len(set(names.values())) == len(names) else {role: argument_of(role) for role in names}
