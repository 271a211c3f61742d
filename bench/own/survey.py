"""From a file and the flags of `new` to a lab's first settings, with what its owner should be told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bench.decision import positive_class
from bench.decision.rows.labels import class_key
from bench.errors import InputError
from bench.fitting.data import Rows
from bench.messages import Voice
from bench.own.precautions import Precautions
from bench.own.rows import Reading
from bench.own.settings import ROLES, Goal, Settings, Source
from bench.reading import Column, Guess, Sheet, guess_kind

MOST_CLASSES = 100
FEWEST_ROWS = 5
"""Of a class: one for each fold."""
LARGE = 100_000
"""From so many rows on, the first study has fewer splits and no random forest."""

_SPLITS, _FEWER_SPLITS = 10, 5


@dataclass(frozen=True)
class Survey:
    settings: Settings
    remarks: dict[str, str]
    """By column, a few words on how it is taken."""
    rows: int
    notes: list[str]
    warnings: list[str]


def survey(
    sheet: Sheet, goal: Goal, *, drop: Sequence[str], keep: Sequence[str], positive: str | None, **named: Any
) -> Survey:
    """`named` are the fields of `Source` that the flags give."""
    roles = {role: sheet.column(named[role]) for role in ROLES if named[role]}
    if len(set(roles.values())) < len(roles):
        raise InputError("One column is named for two roles.")
    dropped, kept = ({sheet.column(name).name for name in names} for names in (drop, keep))
    if both := kept & {*dropped, *(column.name for column in roles.values())}:
        raise InputError(f"--keep makes {both.pop()!r} a plain feature, but another flag names it too.")
    guesses = {
        column.name: Guess("ignore", "dropped")
        if column.name in dropped
        else _guess(column, column.name in kept)
        for column in sheet.columns
        if column not in (roles["label"], roles.get("group"))
    }
    names: dict[str, Any] = named | {role: column.name for role, column in roles.items()}
    columns = tuple((name, guess.kind) for name, guess in guesses.items())
    first = Source(
        **names,
        **_classes(roles["label"], positive),
        keep=tuple(sorted(kept)),
        identical_rows="together",
        columns=columns,
    )

    taken = Precautions(sheet, first, goal, guesses, dropped | kept)
    _require_rows(taken.rows, taken.source)
    taken.take()
    source, rows = taken.source, taken.rows
    _require_rows(rows, source)
    splits = _FEWER_SPLITS if source.time or rows.labels.size >= LARGE else _SPLITS
    ignored = {
        name: guess.why
        for name, guess in guesses.items()
        if guess.kind == "ignore" and name not in source.roles
    }
    return Survey(
        Settings(source, goal, taken.most_splits(splits), ignored | taken.found),
        {name: guess.why for name, guess in guesses.items()} | taken.found,
        rows.labels.size,
        [*_row_notes(sheet, source, taken.reading), *taken.notes],
        list(_doubts(sheet, source, guesses)),
    )


def _guess(column: Column, is_kept: bool) -> Guess:
    guess = guess_kind(column)
    may_be_amounts = guess.kind == "date" and column.is_numeric and not column.named_as("date")
    if is_kept and (guess.kind == "ignore" or may_be_amounts):
        return Guess("number" if column.is_numeric else "category")
    return guess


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
    chosen = positive_class(sizes, positive)
    others = [name for name in sizes if name != chosen]
    return {"positive": chosen, "negative": others[0] if len(others) == 1 else None}


def _row_notes(sheet: Sheet, source: Source, reading: Reading) -> Iterator[str]:
    rows, _, census = reading
    sizes = np.bincount(rows.labels, minlength=2)
    labels = sheet.column(source.label).as_labels(source.positive).classes
    if source.classes:
        yield f"{rows.labels.size:,} rows in {len(source.classes)} classes."
    else:
        rest = ", ".join([repr(name) for name in labels.names if name != source.positive][:8])
        yield f"{sizes[1]:,} rows are positive ({source.positive!r}), and {sizes[0]:,} are negative ({rest})."
    why = "no label, or a weight of 0" if source.weight else "no label"
    facts = {
        f"have {why}, and are left out": census.unlabelled,
        "lie between two others of their class, and are left out": census.interpolated,
        "are copies that only a rare class has, as after oversampling, and are left out": census.oversampled,
        "repeat another. Copies stay on one side of each split": census.copies,
        "have no time, and count as the earliest": census.undated,
    }
    yield from (f"{size:,} rows {fact}." for fact, size in facts.items() if size)


def _require_rows(rows: Rows, source: Source) -> None:
    for number, name in enumerate(source.classes or ("the negative one", source.positive)):
        own = rows.labels == number
        size = np.count_nonzero(own) if rows.groups is None else np.unique(rows.groups[own]).size
        if size < FEWEST_ROWS:
            unit = f"groups by {source.group!r}" if source.group else "distinct rows"
            raise InputError(
                f"The class {name!r} has {size} {unit}, and a study needs {FEWEST_ROWS} or more. "
                + ("Merge or remove it, or name one class with --positive." * bool(source.classes))
            )


def _doubts(sheet: Sheet, source: Source, guesses: dict[str, Guess]) -> Iterator[str]:
    yield from map(Voice("en", "shell").say, sheet.warnings)
    yield from (f"{name!r}: {guess.doubt}" for name, guess in guesses.items() if guess.doubt)
    for column in map(sheet.column, () if source.weight else source.features):
        if column.named_as("weight") and column.is_numeric:
            yield f"{column.name!r} is a feature. If it holds sampling weights, name it with --weight."
