"""Noticing, from the probabilities themselves, that columns stand under the wrong classes, or none."""

from typing import Any, NamedTuple

import numpy as np

from bench.decision.inputs import Floats, Ints
from bench.decision.multiclass.classes import listed
from bench.decision.multiclass.probabilities import normalised
from bench.decision.multiclass.rows import LabelledRows
from bench.decision.numerics.solvers import best_assignment
from bench.errors import InputError

_ROWS_A_CLASS = 200
# Chance passes this for under one pair in a million, and a hundred classes make thousands of pairs.
_STANDARD_ERRORS = 5
_SIGNAL = 2.5


class Misplaced(NamedTuple):
    """The column taken for one class marks the rows of another. `likely` names the columns as they read."""

    taken_for: Any
    marks: Any
    likely: list[Any]


def check_order(rows: LabelledRows) -> None:
    if wrong := misplaced(rows):
        raise InputError(
            "The columns seem to be in another order than the classes: the column taken for "
            f"{wrong.taken_for!r} marks the rows labelled {wrong.marks!r}. "
            f"They read as {listed(wrong.likely)}. "
            "Name the columns in their order with `classes`, such as `model.classes_`."
        )


def misplaced(rows: LabelledRows) -> Misplaced | None:
    """Columns that tell two classes apart the wrong way round, beyond doubt."""
    samples = _samples(rows, rows.groups)
    column_of = _likeliest_columns(samples)
    moved = ((own, int(other)) for own, other in enumerate(column_of) if own != other)
    backwards = next((pair for pair in moved if _are_backwards(samples, *pair)), None)
    if backwards is None:
        return None
    own, other = (rows.classes[place] for place in backwards)
    return Misplaced(other, own, [rows.classes[place] for place in np.argsort(column_of)])


def shows_signal(rows: LabelledRows) -> bool:
    """Whether the columns mark their own classes' rows, by Mann-Whitney's tests taken together."""
    # Whatever the groups: one row from each of a few hospitals could never show it.
    samples, deviations = _samples(rows, None), []
    for own, sample in enumerate(samples):
        if len(sample):
            others = np.sort(np.concatenate([each[:, own] for each in samples if each is not sample]))
            below = sum(np.searchsorted(others, sample[:, own], side).sum() for side in ("left", "right")) / 2
            deviations.append((below - len(sample) * others.size / 2) / _spread(len(sample), others.size))
    return bool(sum(deviations) > _SIGNAL * np.sqrt(len(deviations)))


def _samples(rows: LabelledRows, groups: Ints | None) -> list[Floats]:
    kept = np.random.default_rng(0).permutation(rows.kept)
    if groups is not None:  # one row of a class from each group, so that the rows are independent
        pairs = groups[kept] * len(rows.classes) + rows.labels[kept]
        kept = kept[np.sort(np.unique(pairs, return_index=True)[1])]
    return [normalised(rows.table[members[:_ROWS_A_CLASS]]) for members in rows.by_class(kept)]


def _likeliest_columns(samples: list[Floats]) -> Ints:
    means = np.array([np.sqrt(sample).sum(axis=0) / max(1, len(sample)) for sample in samples])
    lift = means / np.maximum(means.sum(axis=0), np.finfo(float).tiny)
    return best_assignment(lift)


def _are_backwards(samples: list[Floats], own: int, other: int) -> bool:
    """Mann-Whitney's test that the rows of `own` lean to the column of `other` more than its own rows do."""
    first, second = (np.arctan2(samples[place][:, other], samples[place][:, own]) for place in (own, other))
    if not (first.size and second.size):
        return False
    wins = np.sign(first[:, None] - second).sum() / 2
    return bool(wins > _STANDARD_ERRORS * _spread(first.size, second.size))


def _spread(first: int, second: int) -> float:
    return float(np.sqrt(first * second * (first + second + 1) / 12))
