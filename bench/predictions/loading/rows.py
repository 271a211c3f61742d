"""From a sheet to the rows that choose the threshold, and the rows that test it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from bench.messages import Message, RefusalError
from bench.predictions.loading.context import groups_in, read_amounts, read_context
from bench.predictions.loading.lookalikes import doubts, lookalikes, other_scores
from bench.predictions.loading.pairs import class_pairs
from bench.predictions.loading.predictions import CONTEXT_ROLES, Context, Predictions, ScoredRows
from bench.predictions.loading.roles import column_named, columns_named, find_label, find_score, names_of
from bench.predictions.loading.scores import Conversion, converted_scores, find_conversion, has_score
from bench.predictions.loading.splits import split_rows
from bench.predictions.loading.truth import Truth, find_truth
from bench.reading.column import Column, Mask
from bench.reading.conventions import normalised
from bench.reading.sheet import Sheet

Roles = Mapping[str, Column]


@dataclass(frozen=True)
class _Read:
    """A whole sheet's values. `usable` rows lack none, and `left_out` counts those that do."""

    roles: Roles
    rows: ScoredRows
    context: Context
    usable: Mask
    left_out: int
    notes: list[Message]
    warnings: list[Message]

    def take(self, rows: Mask) -> tuple[ScoredRows, Context]:
        chosen = slice(None) if rows.all() else rows  # a slice copies nothing
        return ScoredRows(self.rows.is_positive[chosen], self.rows.scores[chosen]), self.context.take(chosen)


def select_rows(
    table: Sheet,
    *,
    label: str | None = None,
    score: str | None = None,
    positive: str | None = None,
    split: str | None = None,
    test: Sheet | None = None,
    direction: str = "high",
    **context: str | None,
) -> Predictions:
    """Takes the columns and the class that are named, and works out the label, the score and the class.

    `context` names the columns for `weight`, `group`, `time`, `miss_cost` and `false_alarm_cost`.
    """
    if split is not None and test is not None:
        raise RefusalError("split_and_test")
    roles, offered, free = _named_columns(table, score, {"label": label, "split": split, **context})
    roles["label"] = labels = roles["label"].with_class(positive)
    parts = split_rows(roles.get("split"), labels.size)

    # The score column may depend on the positive class, and a line of totals must not count as a class.
    numeric = [each for each in table.columns if each in offered or (each in free and each.is_numeric)]
    scored = _any_score(offered or numeric, labels.size)
    weights = None
    if "weight" in roles:
        weights = read_amounts(table, roles["weight"], ~parts.training, "weight")
        if not (parts.choosing & (weights > 0)).any():
            raise RefusalError("no_weight", column=[roles["weight"].name])
        scored &= weights > 0
    truth = find_truth(labels, offered or numeric, parts.choosing & scored, weights, positive)
    roles["score"] = scores = offered[0] if len(offered) == 1 else find_score(offered or free, truth)
    pair = next((each for each in class_pairs(numeric, truth) if each.positive is scores), None)
    unused = [each for each in free + offered if each is not scores and not (pair and each is pair.negative)]
    conversion = find_conversion(scores, unused, pair, truth, direction)
    if conversion.partner is not None:
        roles["partner"] = column_named(table.columns, conversion.partner, "score")

    first = _read(table, roles, conversion, truth, ~parts.training, parts.choosing | parts.held_out)
    choosing = parts.choosing & first.usable
    truth = find_truth(labels, [scores], choosing, None, truth.positive)
    warnings = [*first.warnings, *parts.warnings, *lookalikes(unused, roles, truth)]
    if conversion.kind == "none" and label is None:
        warnings += doubts(labels, scores)
    if score is None and len(truth.negatives) == 1 and (rivals := other_scores(scores, unused, truth)):
        warnings.append(Message("other_scores", {"score": [scores.name], "column": names_of(rivals)}))

    left_out, test_rows, test_context = first.left_out, None, Context()
    if split is not None or test is not None:
        with about_test_rows():
            second = first if test is None else _read_test(test, roles, conversion, truth, positive)
            held_out = second.usable & parts.held_out if test is None else second.usable
            _check_classes(second.roles, held_out, truth)
        test_rows, test_context = second.take(held_out)
        warnings += _shared_groups(first, choosing, second, held_out)
        if second is not first:
            left_out += second.left_out
            warnings += [each for each in second.warnings if each not in warnings]
    selection, selection_context = first.take(choosing)
    return Predictions(
        label_column=labels.name,
        score_column=scores.name,
        positive=truth.names[0],
        selection=selection,
        test=test_rows,
        left_out=left_out,
        notes=[*_notes(table, truth, positive), *first.notes, *filter(None, [conversion.note])],
        warnings=[Message("left_out", {"rows": left_out})] * bool(left_out) + warnings,
        context=selection_context,
        test_context=test_context,
        columns={role: roles[role].name for role in ("split", *CONTEXT_ROLES) if role in roles},
        conversion=conversion.note,
        positive_was_named=positive is not None,
        encoding=table.encoding,
        test_source=test.source if test else None,
        checksum=table.checksum,
        taken=(choosing, held_out) if split is not None else (choosing,),
    )


@contextmanager
def about_test_rows() -> Iterator[None]:
    """Makes a refusal say that it is about the test rows."""
    try:
        yield
    except RefusalError as error:
        raise RefusalError("in_test_rows", problem=error.message) from None


def _named_columns(
    sheet: Sheet, score: str | None, names: Mapping[str, str | None]
) -> tuple[dict[str, Column], list[Column], list[Column]]:
    """The columns by role, the label among them; those that `score` names; and the rest."""
    if unknown := names.keys() - {"label", "split", *CONTEXT_ROLES}:
        raise TypeError(f"select_rows() got an unexpected keyword argument {unknown.pop()!r}")
    roles = {
        role: column_named(sheet.columns, name, role) for role, name in names.items() if name is not None
    }
    offered = [] if score is None else columns_named(sheet.columns, score, "score")
    taken = [*roles.values(), *offered]
    # An amount may be both the score and the cost, and a date both the time and the group.
    for column in (roles[role] for role in ("label", "split") if role in roles):
        if taken.count(column) > 1:
            raise RefusalError("same_column", name=[column.name])
    free = [column for column in sheet.columns if column not in taken]
    if "label" not in roles:
        roles["label"] = find_label(free, offered)
        free.remove(roles["label"])
    return roles, offered, free


def _any_score(columns: list[Column], rows: int) -> Mask:
    scored = np.full(rows, not columns)
    for column in columns:
        scored |= has_score(column)
    return scored


def _read(sheet: Sheet, roles: Roles, conversion: Conversion, truth: Truth, due: Mask, placed: Mask) -> _Read:
    """`due` are the rows that should be of use, and `placed` those whose split is known."""
    if "weight" in roles:  # a row of weight 0 is no row, whatever its other cells hold
        due = due & (read_amounts(sheet, roles["weight"], due, "weight") != 0)
    classes = roles["label"].classes
    wanted = due & placed & (classes.codes >= 0)
    scores, notes = converted_scores(sheet, roles["score"], roles.get("partner"), conversion, wanted)
    rows = ScoredRows(classes.holds(truth.positive), scores)
    context, usable, warnings = read_context(sheet, roles, wanted & ~np.isnan(scores), rows.is_positive)
    left_out = int(np.count_nonzero(due)) - int(np.count_nonzero(usable)) - sheet.empty_rows
    return _Read(roles, rows, context, usable, left_out, notes, [*sheet.warnings, *warnings])


def _read_test(
    sheet: Sheet, first: Roles, conversion: Conversion, truth: Truth, positive: str | None
) -> _Read:
    """Test rows need no weights, groups or times: they may well be the whole of a later month."""
    by_name = {spell(each.name): each for spell in (normalised, str) for each in sheet.columns}
    roles, warnings = {}, []
    for role, column in first.items():
        if found := by_name.get(column.name) or by_name.get(normalised(column.name)):
            roles[role] = found.with_class(positive) if role == "label" else found
        elif role in ("weight", "group", "time"):
            warnings.append(Message("test_lacks_context", {"column": [column.name], "option": role}))
        else:
            raise RefusalError("test_lacks_column", name=[column.name])
    everyone = np.ones(roles["label"].size, dtype=bool)
    read = _read(sheet, roles, conversion, truth, everyone, everyone)
    read.warnings.extend(warnings)
    return read


def _check_classes(roles: Roles, rows: Mask, truth: Truth) -> None:
    labels = roles["label"]
    if not rows.any():
        raise RefusalError("no_rows", label=[labels.name], score=[roles["score"].name])
    sizes = labels.classes.sizes(rows)
    foreign = [key for key in sizes if key not in truth.keys]
    # Against the rest, a new class is one more of the rest, unless the positives may hide behind it.
    if foreign and (len(truth.negatives) == 1 or truth.positive not in sizes):
        raise RefusalError("foreign_class", value=[labels.classes.name(foreign[0])], candidates=truth.names)


def _shared_groups(first: _Read, choosing: Mask, second: _Read, held_out: Mask) -> Iterator[Message]:
    def names(read: _Read, rows: Mask) -> set[str]:
        codes, spelled = groups_in(read.roles["group"])
        return {spelled[code] for code in np.unique(codes[rows]) if code >= 0}

    if "group" in second.roles and (shared := names(first, choosing) & names(second, held_out)):
        yield Message("shared_groups", {"column": [first.roles["group"].name], "groups": len(shared)})


def _notes(sheet: Sheet, truth: Truth, positive: str | None) -> Iterator[Message]:
    if len(truth.negatives) > 1:
        yield Message("note_rest", {"positive": truth.names[:1], "rest": truth.names[1:]})
    elif positive is None and truth.keys not in ({"0", "1"}, {"-1", "1"}):
        yield Message("note_rarer")
    if sheet.titles:
        yield Message("note_skipped", {"lines": sheet.titles})
