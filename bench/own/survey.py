"""From a file and the flags of `new` to a lab's first settings, with what its owner should be told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from bench.decision import positive_class
from bench.decision.labels import class_key
from bench.errors import InputError, LabError
from bench.fitting.data import Rows
from bench.own.cautions import GIVES_AWAY, copies, telling_power
from bench.own.rows import rows_of
from bench.own.settings import Goal, Settings, Source
from bench.own.splits import check_splits
from bench.reading import Column, Guess, Sheet, categories, guess_kind

MOST_CLASSES = 100
FEWEST_ROWS = 5
"""Of a class: three to learn from, one to choose on and one to test on."""
LARGE = 100_000
"""From so many rows on, the first study has fewer splits and no random forest."""

_SPLITS, _FEWER_SPLITS = 10, 5


@dataclass(frozen=True)
class Survey:
    settings: Settings
    guesses: dict[str, Guess]
    rows: int
    notes: list[str]
    warnings: list[str]


def survey(sheet: Sheet, goal: Goal, *, drop: Sequence[str], positive: str | None, **named: Any) -> Survey:
    """`named` are the fields of `Source` that the flags give."""
    roles = {role: sheet.column(named[role]) for role in ("label", "group", "time", "weight") if named[role]}
    if len(set(roles.values())) < len(roles):
        raise InputError("One column is named for two roles.")
    dropped = [sheet.column(name) for name in drop]
    guesses = {
        column.name: Guess("ignore", "dropped") if column in dropped else guess_kind(column)
        for column in sheet.columns
        if column not in roles.values() or column is roles.get("weight")  # its kind says how to read it
    }
    names: dict[str, Any] = named | {role: column.name for role, column in roles.items()}
    source = Source(
        **names,
        **_classes(roles["label"], positive),
        columns=tuple((name, guess.kind) for name, guess in guesses.items()),
    )
    rows = rows_of(sheet, source, goal.cost_columns)
    notes = list(_label_notes(sheet, source, rows))
    if repeats := copies(rows):
        notes.append(f"{repeats:,} rows repeat another. Copies stay on one side of each split.")
        source = replace(source, identical_rows="together")
        rows = rows_of(sheet, source, goal.cost_columns)
    _require_rows(rows, source)
    warnings = [f"{name!r}: {guess.doubt}" for name, guess in guesses.items() if guess.doubt]
    warnings += _leaks(rows, source)
    warnings += _unnamed_roles(sheet, source, guesses)
    return Survey(_usable_settings(source, goal, rows), guesses, rows.labels.size, notes, warnings)


def _classes(labels: Column, positive: str | None) -> dict[str, Any]:
    found = labels.as_labels(positive).classes
    sizes = {found.name(key): size for key, size in found.sizes().items()}
    if len(sizes) > MOST_CLASSES:
        raise InputError(
            f"The column {labels.name!r} holds more than {MOST_CLASSES} values. Is it the label?"
        )
    if positive is None and len(sizes) > 2:
        return {"classes": tuple(sorted(sizes, key=lambda name: (-sizes[name], class_key(name))))}
    if len(sizes) < 2:
        raise InputError(
            f"The column {labels.name!r} holds {len(sizes) or 'no'} class. It needs two or more."
        )
    return {"positive": positive_class(sizes, positive)}


def _label_notes(sheet: Sheet, source: Source, rows: Rows) -> Iterator[str]:
    sizes, labels = (
        np.bincount(rows.labels, minlength=2),
        sheet.column(source.label).as_labels(source.positive).classes,
    )
    if source.classes:
        yield f"{rows.labels.size:,} rows in {len(source.classes)} classes."
    else:
        rest = ", ".join([repr(name) for name in labels.names if name != source.positive][:8])
        yield f"{sizes[1]:,} rows are positive ({source.positive!r}), and {sizes[0]:,} are negative ({rest})."
    if left := labels.codes.size - rows.labels.size:
        why = "no label, or a weight of 0" if source.weight else "no label"
        yield f"{left:,} rows have {why}, and are left out."


def _require_rows(rows: Rows, source: Source) -> None:
    for number, name in enumerate(source.classes or ("the negative one", source.positive)):
        own = rows.labels == number
        size = np.count_nonzero(own) if rows.groups is None else np.unique(rows.groups[own]).size
        if size < FEWEST_ROWS:
            unit = "groups" if source.group else "distinct rows"
            raise InputError(
                f"The class {name!r} has {size} {unit}, and a study needs {FEWEST_ROWS} or more. "
                + ("Merge or remove it, or name one class with --positive." * bool(source.classes))
            )


def _usable_settings(source: Source, goal: Goal, rows: Rows) -> Settings:
    """With times, fewer splits have longer stretches, each more likely to hold both classes."""
    splits = _FEWER_SPLITS if source.time or rows.labels.size >= LARGE else _SPLITS
    while True:
        settings = Settings(source, goal, splits)
        try:
            check_splits(settings, rows)
        except LabError:
            if splits == 2 or not source.time:
                raise
            splits -= 1
        else:
            return settings


def _leaks(rows: Rows, source: Source) -> Iterator[str]:
    features = pd.DataFrame(rows.features)
    for name in source.features:
        if (power := telling_power(features[name], rows.labels)) >= GIVES_AWAY:
            yield (
                f"{name!r} gives the label away: alone, it tells the class with a balanced accuracy of "
                f'{power:.2f}. If it is only known afterwards, it is a leak: set it to "ignore" in lab.toml.'
            )


def _unnamed_roles(sheet: Sheet, source: Source, guesses: dict[str, Guess]) -> Iterator[str]:
    for name, guess in guesses.items():
        column = sheet.column(name)
        if guess.why == "dropped":
            continue
        if not source.time and guess.kind.startswith("date") and not column.named_as("not_time"):
            yield f"{name!r} holds dates. If the model is to predict later rows, split by them: --time."
        if not source.weight and guess.kind != "ignore" and column.named_as("weight") and column.is_numeric:
            yield f"{name!r} is taken as a feature. If it holds sampling weights, name it with --weight."
        if not source.group and column.named_as("group") and not column.has_fractions:
            codes = categories(column)[0]
            if FEWEST_ROWS <= codes.max() + 1 < np.count_nonzero(codes >= 0):
                yield f"{name!r} repeats. If its rows belong together, keep them so with --group."
