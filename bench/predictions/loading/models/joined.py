"""Models in sheets of their own, joined by an id. Labels, weights and the like need be in only one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os.path import commonpath
from pathlib import PurePath

import numpy as np

from bench.messages import Message, RefusalError
from bench.predictions.loading.models.columns import find_labels, scored_columns
from bench.predictions.loading.models.ids import find_keys
from bench.predictions.loading.models.pairing import Entry, Paired, about, check_count, pair
from bench.predictions.loading.picks import Picks
from bench.predictions.loading.predictions import Predictions
from bench.predictions.loading.roles import looks_scored
from bench.reading import Column, Sheet


def read_joined(sheets: Mapping[str, Sheet], picks: Picks) -> Paired:
    labels = _labels_by_file(sheets, picks)
    ids, keyed, naming = find_keys(sheets, picks.ids, list(labels.values()), [*picks.ignored, *picks.scores])
    for score in picks.scores:
        if not any(sheet.find(score) for sheet in sheets.values()):
            next(iter(sheets.values())).column(score, "score")  # refuses it, and lists what there is

    def borrowed(name: str, holders: Mapping[str, Column]) -> Column:
        """A column that only other files have, in this one's order."""
        lender, column = next(iter(holders.items()))
        rows = np.full(naming.size + 1, -1)
        rows[keyed[lender]] = np.arange(column.size)
        rows[-1] = -1
        return column.take(rows[keyed[name]])

    found: list[tuple[str, Predictions]] = []
    labelled = {}
    for name, sheet in sheets.items():
        scores = [each for each in picks.scores if sheet.find(each)]
        gives_none = not scores if picks.scores else not any(map(looks_scored, sheet.columns))
        if name in labels and len(labels) < len(sheets) and gives_none:
            labelled[name] = np.isin(np.arange(naming.size), keyed[name])
            continue
        label = labels.get(name) or borrowed(name, labels)
        if name not in labels and sheet.find(label.name):  # a submission heads its scores as the labels
            label = replace(label, name=f"{next(iter(labels))}: {label.name}", origin=None)
        extra = [label] * (name not in labels)
        for column in picks.columns.values():
            holders = {file: own for file, each in sheets.items() for own in each.find(column)[:1]}
            extra += [borrowed(name, holders)] if holders and name not in holders else []
        own_picks = replace(picks, label=label.name, scores=scores)
        with about(name):
            scored = scored_columns(replace(sheet, columns=[*sheet.columns, *extra]), own_picks)
        found += [(name, predictions) for predictions in scored.values()]
    check_count(len(found))
    entries = [
        Entry(model, predictions, keyed[name])
        for model, (name, predictions) in zip(_model_names(found), found, strict=True)
    ]
    if len(entries) < 2:
        raise RefusalError("cmp_one_model", name=[each.name for each in entries], candidates=list(sheets))
    paired = pair(entries, naming, labelled)
    notes = [Message("cmp_note_labels", name=[name]) for name in labelled]
    warnings = []
    if ids:
        notes.append(Message("cmp_note_id", column=ids))
    else:
        warnings.append(Message("paired_by_order"))
    if keyless := sum(each.keyless_rows for each in entries):
        warnings.append(Message("incomplete_rows", column=ids, rows=keyless))
    # A model's own file is in its name, but a row without a label is lost to every model.
    for name, has in labelled.items():
        if not has.all():
            warnings.append(naming.warning("unlabelled_rows", [name], np.flatnonzero(~has)))
    settings = {"label": picks.label, "positive": picks.positive, "score": list(picks.scores), "id": ids}
    return replace(paired, notes=notes, warnings=[*warnings, *paired.warnings], settings=settings)


def _labels_by_file(sheets: Mapping[str, Sheet], picks: Picks) -> dict[str, Column]:
    """For the files that have them. Where some column is named as labels, no other counts as them."""
    found, refusals = {}, []
    for name, sheet in sheets.items():
        try:
            with about(name):
                found[name] = find_labels(sheet, picks)
        except RefusalError as error:
            refusals.append(error)
    if not found:
        raise refusals[0]
    named = {name: column for name, column in found.items() if column.named_as("label", "loose_label")}
    return named if named and picks.label is None else found


def by_file_name(sheets: Sequence[Sheet]) -> dict[str, Sheet]:
    """As short as tells them apart: without suffixes, else with them, else with their folders."""
    paths = [PurePath(sheet.source or "") for sheet in sheets]
    stems = [PurePath(path.name.removesuffix(".gz")).stem for path in paths]
    shared = len(PurePath(commonpath(paths)).parts) if len({each.anchor for each in paths}) == 1 else 0
    for names in (stems, [path.name for path in paths], ["/".join(path.parts[shared:]) for path in paths]):
        if len(set(names)) == len(names):
            return dict(zip(names, sheets, strict=True))
    raise RefusalError("cmp_same_file", file=[str(Counter(paths).most_common(1)[0][0])])


def _model_names(found: Sequence[tuple[str, Predictions]]) -> list[str]:
    """A file's name, with the column's where the file holds several."""
    counts = Counter(file for file, _ in found)
    return [file if counts[file] == 1 else f"{file}: {each.score_column}" for file, each in found]
