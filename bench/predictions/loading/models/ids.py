"""Which column says that two rows are the same case, and the key that it gives each row."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bench.decision.inputs import Ints
from bench.messages import RefusalError
from bench.predictions.loading.models.pairing import Naming, about
from bench.reading import Column, Sheet, ids, parse
from bench.reading.sheet import names_of

_FEWEST_RUNS = 3


def id_candidates(sheets: Sequence[Sheet], taken: Sequence[str], *, labelled: bool) -> list[str]:
    """The columns of every sheet that could name the cases, the likeliest first.

    An index may only count the rows of its own file. So it serves only if every sheet is `labelled`: labels
    that disagree then show up a false pairing.
    """
    ranks = {}
    for column in sheets[0].columns:
        found = [each for sheet in sheets for each in sheet.find(column.name, by_position=False)[:1]]
        if column.name in taken or len(found) < len(sheets) or column.has_fractions:
            continue
        if column.named_as("group", "case", "id", "numbered") and not column.named_as("not_group", "index"):
            ranks[column.name] = int(all(each.counts_rows for each in found))
        elif labelled and (column.heading == "" or column.named_as("index")):
            ranks[column.name] = 2
    return sorted(ranks, key=ranks.__getitem__)


def read_keys(sheets: Mapping[str, Sheet], names: Sequence[str]) -> tuple[dict[str, Ints], Naming]:
    """Each sheet's keys, from the columns of those names together. An id that repeats in one is refused."""
    places: dict[tuple[str, ...], int] = {}
    keys = {}
    for name, sheet in sheets.items():
        with about(name):
            parts = [ids(sheet.column(each, "id")) for each in names]
        cells = [np.array([*texts, ""], dtype=object)[codes] for codes, texts in parts]
        rows = zip(*cells, strict=True)
        keys[name] = np.array([places.setdefault(each, len(places)) if all(each) else -1 for each in rows])
    spelled = list(places)
    naming = Naming("ids", len(spelled), lambda key: " / ".join(spelled[key]))
    for name, own in keys.items():
        if (repeated := np.flatnonzero(np.bincount(own[own >= 0]) > 1)).size:
            which = naming.message(repeated)
            raise RefusalError("cmp_repeated_ids", name=[name], column=list(names), which=which)
    return keys, naming


def find_keys(
    sheets: Mapping[str, Sheet], named: Sequence[str], labels: Sequence[Column], ignored: Sequence[str]
) -> tuple[list[str], dict[str, Ints], Naming]:
    """The id columns, and the keys by them: the `named` ones, or else the likeliest that never repeats.

    Failing that rows are paired by order, but only where all sheets' `labels` and ids run the same mixed way.
    """
    if named:
        return list(named), *read_keys(sheets, named)
    first, *_ = parts = list(sheets.values())
    labelled = len(labels) == len(parts)
    candidates = id_candidates(parts, [*names_of(labels), *ignored], labelled=labelled)
    refusals = []
    for name in candidates:
        try:
            return [name], *read_keys(sheets, [name])
        except RefusalError as error:
            refusals.append(error)
    alike = [labels, *([part.column(name) for part in parts] for name in candidates)]
    if labelled and is_irregular(labels[0].classes.codes) and all(map(_run_alike, alike)):
        in_order = dict.fromkeys(sheets, np.arange(first.size))
        return [], in_order, Naming("rows", first.size, lambda row: str(row + 1))
    raise refusals[0] if refusals else RefusalError("cmp_no_id", choices=names_of(first.columns))


def is_irregular(labels: NDArray[Any]) -> bool:
    """Whether other rows could hardly have labels in this order, as they could if sorted or taken in turn."""
    changes = np.flatnonzero(labels[1:] != labels[:-1])
    return changes.size >= 2 * _FEWEST_RUNS and np.unique(np.diff(changes)).size >= _FEWEST_RUNS


def _run_alike(columns: Sequence[Column]) -> bool:
    first, *others = (parse(column, "category") for column in columns)
    return all(np.array_equal(first, each) for each in others)
