"""Which column says that two rows are the same case, and the key that it gives each row."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from bench.decision.inputs import Ints
from bench.messages import Message, RefusalError
from bench.predictions.loading.context import groups_in
from bench.predictions.loading.models.pairing import Entry, Naming, about
from bench.predictions.loading.roles import column_named
from bench.reading.column import Column
from bench.reading.sheet import Sheet


def own_column(sheet: Sheet, name: str) -> Column | None:
    """The column of that name or position, if the sheet has one."""
    try:
        return column_named(sheet.columns, name, "id")
    except RefusalError:
        return None


def id_candidates(sheets: Sequence[Sheet], taken: Sequence[str], *, labelled: bool) -> list[str]:
    """The columns of every sheet that could name the cases, the likeliest first.

    An index may only count the rows of its own file. So it serves only if every sheet is `labelled`: labels
    that disagree then show up a false pairing.
    """
    ranks = {}
    for column in sheets[0].columns:
        found = [each for sheet in sheets if (each := own_column(sheet, column.name))]
        if column.name in taken or len(found) < len(sheets) or column.has_fractions:
            continue
        if column.named_as("group", "case") and not column.named_as("not_group"):
            ranks[column.name] = int(all(map(_counts_rows, found)))
        elif labelled and (column.heading == "" or column.named_as("index")):
            ranks[column.name] = 2
    return sorted(ranks, key=ranks.__getitem__)


def read_keys(sheets: Mapping[str, Sheet], names: Sequence[str]) -> tuple[list[Ints], Naming]:
    """Each sheet's keys, from the columns of those names together. An id that repeats in one is refused."""
    places: dict[tuple[str, ...], int] = {}
    keys = []
    for name, sheet in sheets.items():
        with about(name):
            parts = [groups_in(column_named(sheet.columns, each, "id")) for each in names]
        cells = [np.array([*texts, ""], dtype=object)[codes] for codes, texts in parts]
        ids = zip(*cells, strict=True)
        keys.append(np.array([places.setdefault(each, len(places)) if all(each) else -1 for each in ids]))
    spelled = list(places)
    naming = Naming("ids", len(spelled), lambda key: " / ".join(spelled[key]))
    for name, own in zip(sheets, keys, strict=True):
        if (repeated := np.flatnonzero(np.bincount(own[own >= 0]) > 1)).size:
            which = naming.message(repeated)
            raise RefusalError("cmp_repeated_ids", name=[name], column=list(names), which=which)
    return keys, naming


def find_keys(sheets: Mapping[str, Sheet], candidates: Sequence[str]) -> tuple[list[str], list[Ints], Naming]:
    """By the first candidate that never repeats. If all do, the likeliest one's repeats are refused."""
    refusals = []
    for name in candidates:
        try:
            return [name], *read_keys(sheets, [name])
        except RefusalError as error:
            refusals.append(error)
    raise refusals[0]


def rows_of(sheet: Sheet, rows: Ints) -> Sheet:
    return replace(sheet, columns=[moved(column, rows) for column in sheet.columns], empty_rows=0)


def moved(column: Column, rows: Ints) -> Column:
    """The cells of those rows, and an empty one for -1."""
    cells = column.given.take(pa.array(rows, mask=rows < 0))
    return Column(column.name, column.heading, cells, origin=column.origin)


def id_notes(ids: list[str]) -> list[Message]:
    return [Message("cmp_note_id", {"column": ids})] * bool(ids)


def keyless(entries: Sequence[Entry], ids: list[str]) -> list[Message]:
    lost = sum(
        int(np.count_nonzero(rows & (each.keys < 0))) for each in entries for rows in each.predictions.taken
    )
    return [Message("incomplete_rows", {"column": ids, "rows": lost})] * bool(lost)


def _counts_rows(column: Column) -> bool:
    start = column.first(100).numbers
    return bool(start[0] in (0, 1) and (start == start[0] + np.arange(start.size)).all())
