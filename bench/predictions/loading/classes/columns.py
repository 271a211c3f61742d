"""Which column holds the labels, and which each class's probabilities. In doubt, the reader is asked."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from bench.decision.inputs import Floats
from bench.decision.multiclass.probabilities import rows_not_summing_to_one
from bench.decision.rows.labels import class_key
from bench.messages import RefusalError
from bench.predictions.loading.headings import Pattern, patterns
from bench.predictions.loading.picks import Picked
from bench.predictions.loading.roles import find_label, is_bookkeeping
from bench.predictions.loading.splits import is_split
from bench.reading import Column
from bench.reading.conventions import OUTPUT_NAMES, to_number
from bench.reading.labels import MOST_CLASSES
from bench.reading.sheet import names_of

SEVERAL = 3
Kind = Literal["probabilities", "logits", "shares", "other"]
_BEST_FIRST: tuple[Kind, ...] = ("probabilities", "logits", "shares", "other")


@dataclass(frozen=True)
class ClassColumns:
    """`classes` names `columns`. They are `assumed` when nothing but their order says which is which."""

    labels: Column
    columns: list[Column]
    classes: list[str]
    assumed: bool = False

    @property
    def kind(self) -> Kind:
        return kind_of(self.columns)


def find_class_columns(picked: Picked) -> ClassColumns | None:
    """None for a file of two classes, or one without a column a class."""
    offered, free, classes = picked.offered, picked.free, picked.picks.classes
    numeric = offered or [each for each in free if each.glance.is_numeric]
    if len(numeric) < 2:
        return None
    candidates = [picked.labels] if picked.labels else _label_candidates(free, offered)
    found = [
        each
        for labels in candidates
        for each in _readings(labels, [one for one in numeric if one is not labels], bool(offered), classes)
        if classes or _is_of_several(each, numeric)
    ]
    if not found:
        return None
    best = min(map(_rank, found))
    found = [each for each in found if _rank(each) == best]
    if len(labels := list(dict.fromkeys(each.labels for each in found))) > 1:
        raise RefusalError("which_label", choices=names_of(labels))
    if len(found) > 1:
        raise RefusalError("which_class_columns", candidates=[each.columns[0].name for each in found])
    return found[0]


def kind_of(columns: list[Column]) -> Kind:
    """By a glance. `shares` are not negative, but do not sum to 1."""
    values = _glance(columns)
    with np.errstate(over="ignore"):
        if (values >= 0).all() and _sum_to_one(values):
            return "probabilities"
        are_negative = 2 * np.count_nonzero((values < 0).any(axis=1)) > len(values) / len(columns)
        if are_negative and (all(each.named_as("raw") for each in columns) or _sum_to_one(np.exp(values))):
            return "logits"
    if _sum_to_one(values):  # but for a few rows, which are refused by name
        return "probabilities"
    is_named = all(each.named_as(*OUTPUT_NAMES, "loose_score") for each in columns)
    is_scaled = (values <= 1).all() or _sum_to_one(values / 100)
    return "shares" if (values >= 0).all() and (is_named or is_scaled) else "other"


def _glance(columns: list[Column]) -> Floats:
    values = np.column_stack([each.glance.numbers for each in columns])
    return values[(values < np.inf).all(axis=1)]


def _sum_to_one(values: Floats) -> bool:
    """Most rows do."""
    return 2 * rows_not_summing_to_one(values.sum(axis=1), values.shape[1]) < len(values)


def _label_candidates(free: list[Column], offered: list[Column]) -> list[Column]:
    possible = [
        each
        for each in free
        if not (each.named_as(*OUTPUT_NAMES) or is_bookkeeping(each) or each.glance.has_fractions)
        and not is_split(each)
    ]
    named = [each for each in possible if each.named_as("label")]
    if any(each.is_binary for each in named):
        try:
            return [find_label(free, offered)]
        except RefusalError:
            return []
    # A column called "label" may be the model's own answer, beside the truth in "true_class".
    if all(each.named_as("label_or_verdict") for each in named):
        named += [each for each in possible if each.named_as("loose_label") and each not in named]
    return named or [each for each in possible if not _are_ids(each.glance)]


def _are_ids(column: Column) -> bool:
    return 2 * len(column.factors[1]) > column.size + 2 * SEVERAL


def _readings(
    labels: Column, numeric: list[Column], were_offered: bool, classes: Sequence[str] | None
) -> Iterator[ClassColumns]:
    if labels.has_fractions or not 1 < len(labels.classes.keys) < MOST_CLASSES:
        return
    names = list(classes or labels.classes.names)
    named = [_by_name(labels, each, numeric, were_offered) for each in patterns(numeric, names)]
    if classes:  # headings that spell them out cannot be wrong, but numbers may be mere positions
        named = [each for each in named if set(each.classes) == set(classes) and not _numbered(classes)]
    named = [each for each in named if not _are_positions(each)]
    yield from named
    if all(each.kind == "other" for each in named):
        for columns in [numeric] if were_offered else _unnamed_sets(numeric):
            yield _by_position(labels, columns, classes)


def _by_name(labels: Column, pattern: Pattern, numeric: list[Column], were_offered: bool) -> ClassColumns:
    """A column that fits the pattern but names no label is no class, unless the rest need it to sum to 1.

    Such a one is a class with no rows. A model's verdict, as H2O's `predict` beside `p0` and `p1`, never is.
    """

    def reading(*extra: Column) -> ClassColumns:
        columns = [each for each in numeric if each in pattern.matched or each in extra]
        return ClassColumns(labels, columns, [(pattern.matched | pattern.others)[each] for each in columns])

    are_numbered = _numbered(list(pattern.matched.values()))
    fitting = [
        column
        for column, name in pattern.others.items()
        if (column.has_fractions or not column.span[1]) and (_numbered([name]) or not are_numbered)
    ]
    if were_offered:
        return reading(*fitting)
    fitting = [each for each in fitting if not pattern.is_bare or each.glance.within_unit]
    runs = (run for run in _runs(numeric) if set(pattern.matched) <= set(run))
    for extra in (fitting, [], *([each for each in run if each in fitting] for run in runs)):
        if (found := reading(*extra)).kind == "probabilities":
            return found
    whole = reading(*fitting)
    is_whole = are_numbered or whole.kind == "logits" or _sum_to_one(_glance(whole.columns) / 100)
    return whole if is_whole and not pattern.is_bare else reading()


def _are_positions(found: ClassColumns) -> bool:
    """`p0, p1, p2` beside the labels 1, 2 and 3 count the columns, and so do `p1, p2, p3` beside 0, 1, 2."""
    labels = found.labels.classes.names
    if len(labels) != len(found.classes) or not _numbered([*labels, *found.classes]):
        return False
    gaps = np.sort(list(map(to_number, labels))) - np.array(list(map(to_number, found.classes)))
    return set(gaps) in ({1}, {-1})


def _numbered(names: Sequence[str]) -> bool:
    return all(np.isfinite(to_number(name)) for name in names)


def _unnamed_sets(numeric: list[Column]) -> list[list[Column]]:
    """Neighbours that sum to 1, or else a model's outputs that differ only by a number."""
    if runs := [run for run in _runs(numeric) if len(run) >= SEVERAL]:
        return runs
    stems: dict[str, list[Column]] = defaultdict(list)
    for column in numeric:
        if column.named_as("score", "loose_score", "raw"):
            stems[re.sub("[0-9]+", "", column.name)].append(column)
    return [columns for columns in stems.values() if len(columns) >= SEVERAL]


def _runs(numeric: list[Column]) -> Iterator[list[Column]]:
    """The stretches of neighbouring columns that sum to 1, each as long as it can be."""
    means = np.array(
        [np.nanmean(each.glance.numbers) if each.glance.within_unit else np.inf for each in numeric]
    )
    start = 0
    while start < len(numeric):
        ends = start + 1 + np.flatnonzero(np.abs(np.cumsum(means[start:]) - 1) < 0.02 + 1e-3 * len(numeric))
        stretches = (numeric[start:end] for end in ends[::-1])
        run = next((each for each in stretches if _sum_to_one(_glance(each))), [])
        if any(each.glance.has_fractions for each in run):
            yield run
        start += len(run) or 1


def _by_position(labels: Column, columns: list[Column], classes: Sequence[str] | None) -> ClassColumns:
    """scikit-learn's order is the sorted labels. Whether the numbers agree is seen to when rows are read."""
    if classes:
        return ClassColumns(labels, columns, list(classes))
    names, positions = labels.classes.names, [str(each) for each in range(len(columns))]
    if {"0"} <= set(map(class_key, names)) <= set(positions):
        return ClassColumns(labels, columns, positions, assumed=True)
    return ClassColumns(labels, columns, sorted(names, key=to_number if _numbered(names) else str), True)


def _is_of_several(found: ClassColumns, numeric: list[Column]) -> bool:
    kind = found.kind
    if not found.labels.is_binary:
        is_output = all(each.named_as(*OUTPUT_NAMES, "loose_score") for each in found.columns)
        return kind != "other" or is_output or not _numbered(found.classes)
    # With two classes, features such as a text's topics may sum to 1 beside the real score.
    rivals = [each for each in numeric if each not in found.columns and each.glance.has_fractions]
    is_scored = any(each.named_as(*OUTPUT_NAMES, "loose_score") for each in rivals)
    has_strays = len(found.labels.classes.keys) > 2
    is_plain = kind in ("probabilities", "logits") and not (found.assumed or is_scored)
    return len(found.columns) >= SEVERAL and (is_plain or (has_strays and kind != "other"))


def _rank(found: ClassColumns) -> tuple[object, ...]:
    """Probabilities go before a one-hot truth, and a label that fills every column before a feature."""
    known = set(found.labels.classes.keys)
    unmatched = len(known.symmetric_difference(map(class_key, found.classes)))
    is_hard = not any(each.glance.has_fractions for each in found.columns)
    return (
        is_hard,
        _BEST_FIRST.index(found.kind),
        abs(len(found.classes) - len(found.columns)),
        unmatched,
        found.assumed,
    )
