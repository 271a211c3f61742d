"""Applying a lab's model to a file, a batch at a time, so that memory does not grow with the rows."""

from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import compute, csv

from bench.decision.inputs import Floats
from bench.files import whole_file
from bench.messages import Voice
from bench.own.deployment.model import LabModel
from bench.presentation.tables import FORMULA_STARTS, inert
from bench.reading import Batch, read_batches
from bench.reading.conventions import normalised
from bench.reading.sheet import unique_names

_ROWS_COUNTED = 5000
"""Of each batch, about so many tell how its columns are spread."""
_SIGNED_NUMBER = r"^[-+]\p{Sc}?[\d.,]*([eE][-+]?\d+)?%?$"


@dataclass(frozen=True)
class Outcome:
    decisions: NDArray[np.int64]
    """The rows given to each class, by its number in the lab."""
    notes: list[str]


def predict_file(model: LabModel, path: Path, out: Path, encoding: str | None = None) -> Outcome:
    """`out` is replaced only once every row is written."""
    kinds, classes = model.source.features, model.source.classes
    as_text = [name for name, kind in kinds.items() if kind == "number-comma"]
    decisions = np.zeros(len(classes) or 2, np.int64)
    counts: dict[str, Floats] = {}
    with whole_file(out) as file:
        for place, batch in enumerate(read_batches(path, encoding, next(iter(kinds)), as_text)):
            features = model.features(batch.sheet)
            scores = model.scores(features)
            said = model.decide(scores)
            added = {"prediction": model.named(said)} if classes else {"score": scores, "flag": said}
            _write(file, batch, added, is_first=not place)
            decisions += np.bincount(said, minlength=decisions.size)
            counted = model.profile.count(features.iloc[:: 1 + len(features) // _ROWS_COUNTED])
            counts = {name: counts.get(name, 0) + each for name, each in counted.items()}
    names: list[str | None] = [f"predicted as {name!r}" for name in classes] or [None, "flagged"]
    far = [*model.profile.far_columns(counts), *model.profile.far_decisions(decisions, names)]
    return Outcome(decisions, [*map(Voice("en", "shell").say, batch.sheet.warnings), *far])


def _write(file: IO[bytes], batch: Batch, added: dict[str, NDArray[Any]], *, is_first: bool) -> None:
    """A column of the file that has the name of an added one is kept, as `input_score` or the like."""
    own = dict(zip(batch.cells.column_names, batch.cells.columns, strict=True))
    numbers = {column.name for column in batch.sheet.columns if not column.is_text}
    names = [f"input_{name}" if normalised(name) in added else inert(name) for name in own]
    columns = [cells if name in numbers else _inert(cells) for name, cells in own.items()]
    columns += [_inert(pa.array(values)) for values in added.values()]
    table = pa.table(columns, unique_names([*names, *added]))
    if is_first and not "".join(names).isascii():
        file.write("\N{BYTE ORDER MARK}".encode())  # without it, Excel takes the file for another encoding
    csv.write_csv(table, file, csv.WriteOptions(include_header=is_first))


def _inert(cells: Any) -> Any:
    """`inert` for a whole column. A signed number is no formula, and stays a number."""
    if not pa.types.is_string(cells.type):
        return cells
    risky = compute.is_in(compute.utf8_slice_codeunits(cells, 0, 1), pa.array(FORMULA_STARTS))
    if compute.all(compute.match_substring_regex(cells.filter(risky), _SIGNED_NUMBER), min_count=0).as_py():
        return cells
    is_formula = compute.and_not(risky, compute.match_substring_regex(cells, _SIGNED_NUMBER))
    return compute.if_else(is_formula, compute.binary_join_element_wise("'", cells, ""), cells)
