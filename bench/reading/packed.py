"""Cells that hold a list, a tensor or a record, taken apart into columns of single values.

[0.048]   tensor(0.048, device='cpu')        ->  score
[0.952, 0.048]   DenseVector([0.952, 0.048]) ->  score[0], score[1]
{'label': 'ham', 'score': 0.952}             ->  score.label, score.score
[{'label': 'ham', 'score': 0.952}, ...]      ->  score.ham, score.spam

A list of words stays one cell: ['bug', 'legal'] is bug|legal.
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from bench.reading.cells import cells_of
from bench.reading.column import Column
from bench.reading.conventions import (
    CONVENTIONS,
    OUTPUT_NAMES,
    is_blank,
    named_as,
    normalised,
    spelled_as,
    to_number,
)
from bench.reading.sheet import check_shape, unique_names

_RULES = CONVENTIONS["packed"]
_TOKEN, _KEYWORDS = re.compile(_RULES["token"]), re.compile(_RULES["keywords"], re.DOTALL)


def unpack(columns: list[Column]) -> list[Column]:
    parts = [part for column in columns for part in (_parts(column) if _is_packed(column) else [column])]
    for part, name in zip(parts, unique_names([part.name for part in parts]), strict=True):
        part.name = name
    return parts


def columns_of_records(records: Iterable[Mapping[str, Any]]) -> list[Column]:
    """A column for each single value in the records, however deep. Its `origin` is its outermost key."""
    values: dict[tuple[str, str], list[object]] = {}
    rows = 0
    for record in records:
        for origin, whole in record.items():
            for name, value in (
                _leaves(origin, whole) if isinstance(whole, list | dict) else [(origin, whole)]
            ):
                if (cells := values.get((origin, name))) is None:
                    check_shape(rows, len(values) + 1)
                    cells = values[origin, name] = []
                cells[rows:] = [*[None] * (rows - len(cells)), value]
        rows += 1
    check_shape(rows, len(values))
    # Where a list or a record is missing, its absence is no column of its own.
    wholes = {origin for origin, name in values if name != origin}
    return [
        Column(name, name, cells_of(np.fromiter(cells + [None] * (rows - len(cells)), object)), origin)
        for (origin, name), cells in values.items()
        if name not in wholes or any(cell is not None for cell in cells)
    ]


def _is_packed(column: Column) -> bool:
    """Most of its first cells are. A long list is worth taking apart only if it is a model's output."""
    if not column.is_text:
        return False
    texts = [text for text in column.first(_RULES["glance"]).texts if not is_blank(text)]
    packed = [text for text in texts if spelled_as("packed", text)]
    if 2 * len(packed) <= len(texts):
        return False
    return any(0 < len(list(_leaves(column.name, _parse(text)))) <= _RULES["most_parts"] for text in packed)


def _parts(column: Column) -> list[Column]:
    codes, spellings = column.spellings
    parts = columns_of_records(
        {column.name: _parse(cell) if spelled_as("packed", text) else None if is_blank(text) else cell}
        for cell, text in zip(spellings, column.texts, strict=True)
    )
    for position, part in enumerate(parts):
        heading = column.heading if part.name == column.name else part.name
        cells = part.take(codes.astype(np.int64)).cells
        parts[position] = replace(column, name=part.name, heading=heading, cells=cells, origin=column.name)
    return parts or [column]


def _parse(cell: str) -> Any:
    """Nested lists and dictionaries of text, from what Python, NumPy, R, Scala or JSON print."""
    open_lists: list[list[Any]] = [[]]
    for token in _TOKEN.findall(_KEYWORDS.sub(")", cell)):
        if token[-1] in "[({":
            if len(open_lists) > _RULES["deepest"]:
                return None
            open_lists.append([])
        elif token in "])}" and len(open_lists) > 1:
            items = open_lists.pop()
            pairs = zip(map(str, items[::2]), items[1::2], strict=False)
            open_lists[-1].append(dict(pairs) if token == "}" else items)
        else:
            open_lists[-1].append(token[1:-1] if token[0] in "'\"" else token)
    return open_lists[0]


def _leaves(name: str, value: Any, depth: int = 0) -> Iterator[tuple[str, object]]:
    if depth > _RULES["deepest"]:
        return
    if isinstance(value, dict):
        if "values" in value and "type" in value:  # Spark's vector, which is dense when its type is 1
            yield from _leaves(name, value["values"] if str(value["type"]) == "1" else None, depth + 1)
            return
        for key, each in value.items():
            yield from _leaves(f"{name}.{key}", each, depth + 1)
    elif not isinstance(value, list | tuple):
        yield name, value
    elif len(value) == 1:
        yield from _leaves(name, value[0], depth + 1)
    elif value and all(isinstance(each, str) and math.isnan(to_number(normalised(each))) for each in value):
        yield name, "|".join(value)
    elif all(scores := [_class_and_score(each) for each in value]):
        yield from ((f"{name}.{each[0]}", each[1]) for each in scores if each)
    elif len(value) == 2 or any(named_as(kind, name) for kind in (*OUTPUT_NAMES, "loose_score", "raw")):
        for position, each in enumerate(value):
            yield from _leaves(f"{name}[{position}]", each, depth + 1)


def _class_and_score(value: Any) -> tuple[object, object] | None:
    """One entry of a ranking of the classes, or of a Parquet map."""
    if isinstance(value, dict) and len(value) == 2:
        value = tuple(value[key] for key in sorted(value, key=lambda key: not named_as("label", key)))
    is_entry = isinstance(value, tuple) and len(value) == 2
    return value if is_entry and not math.isnan(to_number(normalised(str(value[1])))) else None
