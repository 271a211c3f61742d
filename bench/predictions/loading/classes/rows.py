"""From a sheet's class columns to the rows that choose the rule, and the rows that test it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bench.decision.inputs import Floats, Ints
from bench.decision.multiclass.order import misplaced
from bench.decision.multiclass.probabilities import Probabilities, blocks, rows_not_summing_to_one, softmax
from bench.decision.multiclass.rows import LabelledRows
from bench.decision.sample import group_codes
from bench.messages import Message, RefusalError
from bench.predictions.loading.classes.columns import ClassColumns
from bench.predictions.loading.context import groups_in, read_amounts, read_context
from bench.predictions.loading.lookalikes import lookalikes
from bench.predictions.loading.predictions import ClassPredictions, Context
from bench.predictions.loading.roles import names_of
from bench.predictions.loading.rows import about_test_rows
from bench.predictions.loading.scores import Conversion, converted_scores, refuse_any
from bench.predictions.loading.splits import split_rows
from bench.predictions.loading.truth import Truth
from bench.reading.column import Column, Mask
from bench.reading.conventions import class_key, normalised
from bench.reading.sheet import Sheet

Roles = Mapping[str, Column]


@dataclass(frozen=True)
class _Read:
    """A whole sheet's values. `usable` rows lack none, and `left_out` counts those that do."""

    found: ClassColumns
    roles: Roles
    table: Probabilities
    sums: Floats
    labels: Ints
    context: Context
    usable: Mask
    left_out: int
    warnings: list[Message]

    def take(self, rows: Mask) -> LabelledRows:
        """The others stay in the table with weight 0, which spares it a copy."""
        kept, columns = np.flatnonzero(rows), tuple(names_of(self.found.columns))
        if not kept.size:
            raise RefusalError("no_class_rows", label=[self.found.labels.name], score=list(columns))
        weights = np.where(rows, 1.0 if self.context.weight is None else self.context.weight, 0.0)
        groups = self.context.group
        if groups is not None and group_codes(groups[kept]) is None:
            groups = None
        off = rows_not_summing_to_one(self.sums[kept], len(columns))
        classes = _typed(self.found.classes)
        return LabelledRows(classes, columns, self.table, self.labels, weights, groups, kept, off)

    def groups(self, rows: Mask) -> set[str]:
        codes, names = groups_in(self.roles["group"])
        return {names[code] for code in np.unique(codes[rows]) if code >= 0}


def read_class_rows(sheet: Sheet, found: ClassColumns, roles: Roles, test: Sheet | None) -> ClassPredictions:
    """`roles` are the columns that were named for `split`, `weight` and `group`."""
    _check_columns(found)
    parts, are_logits = split_rows(roles.get("split"), found.labels.size), found.kind == "logits"
    first = _read(sheet, found, roles, ~parts.training, parts.choosing | parts.held_out, are_logits)
    choosing = parts.choosing & first.usable
    selection = first.take(choosing)
    if (present := np.flatnonzero(selection.sizes(selection.kept))).size < 2:
        raise RefusalError("one_class", column=[found.labels.name], value=[found.classes[present[0]]])
    _check_order(selection)
    warnings = [*first.warnings, *parts.warnings, *_doubts(sheet, found, roles)]

    left_out, test_rows = first.left_out, None
    if test is not None or "split" in roles:
        with about_test_rows():
            second = first if test is None else _read_test(test, found, roles, are_logits)
            held_out = second.usable & parts.held_out if test is None else second.usable
            _check_order(test_rows := second.take(held_out))
        if "group" in second.roles and (shared := first.groups(choosing) & second.groups(held_out)):
            warnings.append(
                Message("shared_groups", {"column": [roles["group"].name], "groups": len(shared)})
            )
        if second is not first:
            left_out += second.left_out
            warnings += [each for each in second.warnings if each not in warnings]
    return ClassPredictions(
        selection,
        test_rows,
        {role: column.name for role, column in {"label": found.labels, **roles}.items()},
        left_out,
        [Message("note_logits")] * are_logits
        + [Message("note_skipped", {"lines": sheet.titles})] * bool(sheet.titles),
        [Message("left_out", {"rows": left_out})] * bool(left_out) + warnings,
    )


def _check_columns(found: ClassColumns) -> None:
    columns = names_of(found.columns)
    if len(found.classes) != len(columns):
        key = "unnamed_columns" if found.assumed else "classes_miscounted"
        raise RefusalError(
            key, columns=len(columns), score=columns, count=len(found.classes), classes=found.classes
        )
    if twice := [name for name in dict.fromkeys(found.classes) if found.classes.count(name) > 1]:
        raise RefusalError("class_twice", value=twice)
    if found.kind == "other":
        raise RefusalError("not_class_probabilities", score=columns)


def _check_order(rows: LabelledRows) -> None:
    if wrong := misplaced(rows):
        raise RefusalError(
            "columns_out_of_order",
            column=[(rows.columns or ())[rows.classes.index(wrong.taken_for)]],
            taken=[str(wrong.taken_for)],
            marks=[str(wrong.marks)],
            classes=list(map(str, wrong.likely)),
        )


def _read(
    sheet: Sheet, found: ClassColumns, roles: Roles, due: Mask, placed: Mask, are_logits: bool
) -> _Read:
    """`due` are the rows that should be of use, and `placed` those whose split is known."""
    if "weight" in roles:  # a row of weight 0 is no row, whatever its other cells hold
        due = due & (read_amounts(sheet, roles["weight"], due, "weight") != 0)
    labels = _label_codes(found)
    table = _table(sheet, found.columns, due & placed & (labels != -1), are_logits)
    sums = table.sum(axis=1, dtype=np.float64)
    wanted = due & placed & (labels != -1) & ~np.isnan(sums)
    if (strangers := wanted & (labels < 0)).any():
        row = int(strangers.argmax())
        names = np.array(found.labels.spellings[1])[np.unique(found.labels.spellings[0][strangers])].tolist()
        place = str(sheet.first_row + row)
        raise RefusalError("label_without_column", value=names, row=place, classes=found.classes)
    if (empty := wanted & ((sums == 0) | np.isinf(sums))).any():
        raise RefusalError("no_probability", row=str(sheet.first_row + int(empty.argmax())))
    context, usable, warnings = read_context(sheet, roles, wanted, wanted)
    left_out = int(np.count_nonzero(due)) - int(np.count_nonzero(usable)) - sheet.empty_rows
    known = np.maximum(labels, 0)
    return _Read(found, roles, table, sums, known, context, usable, left_out, [*sheet.warnings, *warnings])


def _label_codes(found: ClassColumns) -> Ints:
    """Each row's place among the classes: -1 for a gap, and -2 for a label that has no column.

    A label such as NA is a class when a column bears its name.
    """
    exact = {name: place for place, name in enumerate(found.classes)}
    by_key = {class_key(name): place for place, name in enumerate(found.classes)}
    real = set(found.labels.classes.keys)

    def place_of(cell: str) -> int:
        key = class_key(cell)
        return exact.get(cell.strip(), by_key.get(key, -2 if key in real else -1))

    return found.labels.spread(list(map(place_of, found.labels.spellings[1])), -1).astype(np.int64)


def _table(sheet: Sheet, columns: list[Column], rows: Mask, are_logits: bool) -> Probabilities:
    """Filled a column at a time, in the file's own float type, so that it is the only copy."""
    is_narrow = all(str(column.given.type) in ("float", "halffloat") for column in columns)
    table = np.empty((rows.size, len(columns)), np.float32 if is_narrow else np.float64)
    for place, column in enumerate(columns):
        fresh = Column(column.name, column.heading, column.given)  # the sheet's own would keep its numbers
        table[:, place] = values = converted_scores(sheet, fresh, None, Conversion(), rows)[0]
        if not are_logits:
            refuse_any("negative_probability", sheet, fresh, (values < 0) & rows)
    table[~rows] = np.nan
    for block in blocks(*table.shape) if are_logits else ():
        table[block] = softmax(table[block].astype(np.float64))
    return table


def _read_test(sheet: Sheet, found: ClassColumns, roles: Roles, are_logits: bool) -> _Read:
    by_name = {spell(each.name): each for spell in (normalised, str) for each in sheet.columns}

    def namesake(column: Column) -> Column | None:
        return by_name.get(column.name) or by_name.get(normalised(column.name))

    needed = [found.labels, *found.columns]
    if lacking := [column.name for column in needed if not namesake(column)]:
        raise RefusalError("test_lacks_column", name=lacking)
    labels, *columns = filter(None, map(namesake, needed))
    own = {role: same for role, column in roles.items() if (same := namesake(column))}
    everyone = np.ones(labels.size, dtype=bool)
    read = _read(sheet, replace(found, labels=labels, columns=columns), own, everyone, everyone, are_logits)
    read.warnings.extend(
        Message("test_lacks_context", {"column": [column.name], "option": role})
        for role, column in roles.items()
        if role not in own
    )
    return read


def _doubts(sheet: Sheet, found: ClassColumns, roles: Roles) -> Iterator[Message]:
    if found.assumed:
        yield Message("order_assumed", {"score": names_of(found.columns), "classes": found.classes})
    used = {found.labels, *found.columns, *roles.values()}
    unused = [column for column in sheet.columns if column not in used]
    first, *rest = found.labels.classes.keys
    for message in lookalikes(unused, roles, Truth(found.labels, first, rest)):
        yield replace(message, key="pooled_periods") if message.key == "unused_time" else message


def _typed(classes: Sequence[str]) -> tuple[int | str, ...]:
    """Whole numbers become numbers, so that the rule's predictions equal the reader's labels."""
    are_whole = all(re.fullmatch("0|-?[1-9][0-9]{0,14}", name) for name in classes)
    return tuple(map(int, classes)) if are_whole else tuple(classes)
