"""The rows that every model scored, in one order. What does not match is named."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.decision.inputs import Ints, Mask
from bench.messages import Message, RefusalError
from bench.predictions.loading.evidence import MOST_MODELS
from bench.predictions.loading.predictions import Context, Predictions, ScoredRows

_SAME_AMOUNT = 1e-5  # files may round weights and costs differently


@dataclass(frozen=True)
class Entry:
    """A model. Each row of the sheet that its predictions came from has a key, or -1 for none."""

    name: str
    predictions: Predictions
    keys: Ints

    @property
    def keyless_rows(self) -> int:
        return sum(int(np.count_nonzero(rows & (self.keys < 0))) for rows in self.predictions.taken)


@dataclass(frozen=True)
class Naming:
    """How to tell the user of a key: `kind` is "ids" or "rows", and keys run from 0 to under `size`."""

    kind: str
    size: int
    spell: Callable[[int], str]

    def message(self, keys: Ints) -> Message:
        return Message(f"cmp_{self.kind}", which=[self.spell(key) for key in keys[:20].tolist()])

    def warning(self, key: str, names: list[str], keys: Ints) -> Message:
        return Message(key, name=names, rows=keys.size, which=self.message(keys))


@dataclass(frozen=True)
class Paired:
    """Each model's predictions hold the same rows in the same order.

    `unmatched` names, for a model or a file, the rows that others have and it lacks. `settings` are the
    options that would read the models again.
    """

    models: Mapping[str, Predictions]
    unmatched: Mapping[str, list[str]] = field(default_factory=dict)
    notes: Sequence[Message] = ()
    warnings: Sequence[Message] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)


@contextmanager
def about(name: str) -> Iterator[None]:
    """Makes a refusal say which model or file it is about."""
    try:
        yield
    except RefusalError as error:
        raise RefusalError("cmp_about", name=[name], problem=error.message) from None


def check_count(models: int) -> None:
    if models > MOST_MODELS:
        raise RefusalError("cmp_too_many", limit=MOST_MODELS)


def pair(entries: Sequence[Entry], naming: Naming, labelled: Mapping[str, Mask] | None = None) -> Paired:
    """`labelled` marks the keys in each file that holds labels alone."""
    parts = {entry.name: _parts(entry, naming.size) for entry in entries}
    has = {name: part > 0 for name, part in parts.items()}
    common = np.logical_and.reduce(list(has.values()))
    first, *others = entries
    for other in others:
        differs = np.flatnonzero(common & (parts[first.name] != parts[other.name]))
        _refuse_any("split", first, other, differs, naming)
    chosen, held = (np.flatnonzero(common & (parts[first.name] == part)) for part in (1, 2))
    models = {entry.name: _aligned(entry, chosen, held, naming.size) for entry in entries}
    for other in others:
        for role, keys in _disagreements(models[first.name], models[other.name], chosen, held):
            _refuse_any(role, first, other, keys, naming)

    wanted = np.logical_or.reduce([*has.values(), *(labelled or {}).values()])
    lacking = {name: keys for name, own in has.items() if (keys := np.flatnonzero(wanted & ~own)).size}
    alike: dict[bytes, list[str]] = {}
    for name, keys in lacking.items():
        alike.setdefault(keys.tobytes(), []).append(name)
    warnings = [naming.warning("unmatched_rows", names, lacking[names[0]]) for names in alike.values()]
    if np.unique(models[first.name].selection.is_positive).size < 2:
        raise RefusalError("cmp_nothing_shared", rows=chosen.size, problem=warnings[0] if warnings else "")
    unmatched = {name: [naming.spell(key) for key in keys.tolist()] for name, keys in lacking.items()}
    return Paired(models, unmatched, warnings=warnings)


def _parts(entry: Entry, size: int) -> NDArray[np.int8]:
    """For each key: 1 if its row chooses the threshold, 2 if it tests it, and 0 if there is none."""
    parts = np.zeros(size + 1, np.int8)  # the last takes the rows that have no key
    for part, rows in enumerate(entry.predictions.taken, 1):
        parts[entry.keys[rows]] = part
    return parts[:-1]


def _aligned(entry: Entry, chosen: Ints, held: Ints, size: int) -> Predictions:
    given = entry.predictions

    def take(rows: ScoredRows, context: Context, taken: Mask, keys: Ints) -> tuple[ScoredRows, Context]:
        places = np.zeros(size + 1, np.intp)
        places[entry.keys[taken]] = np.arange(rows.scores.size)
        return rows.take(places[keys]), context.take(places[keys])

    selection, context = take(given.selection, given.context, given.taken[0], chosen)
    test, test_context = None, Context()
    if given.test and held.size:
        test, test_context = take(given.test, given.test_context, given.taken[1], held)
    return replace(given, selection=selection, context=context, test=test, test_context=test_context)


def _disagreements(
    one: Predictions, other: Predictions, chosen: Ints, held: Ints
) -> Iterator[tuple[str, Ints]]:
    for keys, rows, contexts in (
        (chosen, (one.selection, other.selection), (one.context, other.context)),
        (held, (one.test, other.test), (one.test_context, other.test_context)),
    ):
        if rows[0] is None or rows[1] is None:
            continue
        yield "label", keys[rows[0].is_positive != rows[1].is_positive]
        for role, own in vars(contexts[0]).items():
            theirs = getattr(contexts[1], role)
            if own is not None and role == "group":
                yield role, keys[_first_of_its_group(own) != _first_of_its_group(theirs)]
            elif own is not None and role == "time":
                yield role, keys[own != theirs]
            elif own is not None:
                yield role, keys[~np.isclose(own, theirs, rtol=_SAME_AMOUNT, atol=0)]


def _first_of_its_group(groups: Ints) -> Ints:
    """The same for any numbering of the groups."""
    _, firsts, codes = np.unique(groups, return_index=True, return_inverse=True)
    return firsts[codes]


def _refuse_any(role: str, one: Entry, other: Entry, keys: Ints, naming: Naming) -> None:
    if keys.size:
        column = one.predictions.columns.get(role, one.predictions.label_column)
        raise RefusalError(
            "cmp_disagree",
            one=[one.name],
            other=[other.name],
            column=[column],
            rows=keys.size,
            which=naming.message(keys),
        )
