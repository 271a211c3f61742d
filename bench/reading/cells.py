"""A column's cells as Arrow holds them: numbers or text, with gaps.

Arrow's own conversions to and from NumPy load pandas, which takes as long as reading a million rows.
"""

from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Cells: TypeAlias = pa.ChunkedArray
Codes: TypeAlias = NDArray[np.signedinteger[Any]]


def cells_of(values: NDArray[Any]) -> Cells:
    """Numbers and times stay so, anything else becomes its text, and None, NaN and NaT become gaps."""
    if values.dtype.kind == "M":
        return pa.chunked_array([pa.array(values.astype("datetime64[us]"), from_pandas=True)])
    if values.dtype.kind == "m":
        return cells_of(values / np.timedelta64(1, "s"))
    if values.dtype.kind in "fiu" and values.dtype.itemsize <= 8:
        native = values.astype(values.dtype.newbyteorder("="), copy=False)
        return pa.chunked_array([pa.array(native, from_pandas=True)])
    import pandas as pd

    try:
        codes, distinct = pd.factorize(values)
    except TypeError:  # lists and arrays cannot be hashed
        codes, distinct = pd.factorize(np.array([str(each) for each in values], dtype=object))
    texts = pa.array([text_of(each).encode(errors="replace") for each in distinct], pa.string())
    return pa.chunked_array([pa.DictionaryArray.from_arrays(codes, texts, mask=codes < 0)])


def text_of(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def as_numbers_or_text(cells: Cells) -> Cells:
    kind = cells.type
    if pa.types.is_dictionary(kind) and not pa.types.is_string(kind.value_type):
        return as_numbers_or_text(cells.cast(kind.value_type))
    if holds_numbers(cells) or pa.types.is_string(kind) or pa.types.is_dictionary(kind):
        return cells
    if pa.types.is_null(kind):
        return cells.cast(pa.float64())
    try:
        return cells.cast(pa.string())
    except pa.ArrowException:  # bytes, such as an image or a UUID
        return cells_of(np.array(cells.to_pylist(), dtype=object))


def holds_numbers(cells: Cells) -> bool:
    return bool(pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type))


def stored_type(cells: Cells) -> np.dtype[Any]:
    kind = "f" if pa.types.is_floating(cells.type) else "i" if pa.types.is_signed_integer(cells.type) else "u"
    return np.dtype(f"{kind}{cells.type.byte_width}")


def to_numpy(cells: Cells, dtype: type, gap: float) -> NDArray[Any]:
    """Numbers as one array of `dtype`, with `gap` in the empty cells."""
    values: NDArray[Any] = np.empty(len(cells), dtype)
    start = 0
    for chunk in filter(len, cells.chunks):
        part = values[start : start + len(chunk)]
        part[:] = _view(chunk)
        if chunk.null_count:
            filled = np.unpackbits(np.frombuffer(chunk.buffers()[0], np.uint8), bitorder="little")
            part[filled[chunk.offset : chunk.offset + len(chunk)] == 0] = gap
        start += len(chunk)
    return values


def _view(chunk: pa.Array) -> NDArray[Any]:
    return np.frombuffer(chunk.buffers()[1], stored_type(chunk), chunk.offset + len(chunk))[chunk.offset :]


def factorise(cells: Cells) -> tuple[Codes, pa.Array]:
    """Each row's place among the distinct cells, or -1 for a gap, and those cells as they first appear."""
    if not len(cells):
        return np.empty(0, np.int32), pa.nulls(0)
    if pa.types.is_dictionary(cells.type):  # its own order is any, and may list what no row holds
        whole = cells.combine_chunks()
        codes, used = factorise(pa.chunked_array([whole.indices]))
        return codes, whole.dictionary.take(used)
    if holds_numbers(cells) and not cells.null_count and (found := _two_numbers(cells)):
        return found
    chunks = cells.dictionary_encode().chunks
    return to_numpy(pa.chunked_array([chunk.indices for chunk in chunks]), np.int32, -1), chunks[
        -1
    ].dictionary


def _two_numbers(cells: Cells) -> tuple[Codes, pa.Array] | None:
    """Labels are mostly such, and comparing them takes a tenth of the time that hashing does."""
    chunks = [_view(chunk) for chunk in cells.chunks if len(chunk)]
    is_other = np.concatenate([chunk != chunks[0][0] for chunk in chunks])
    row = int(is_other.argmax())
    other = cells[row].as_py()
    if is_other[0] or (
        row and sum(np.count_nonzero(each == other) for each in chunks) < np.count_nonzero(is_other)
    ):
        return None
    firsts = [chunk for at in sorted({0, row}) for chunk in cells.slice(at, 1).chunks]
    return is_other.view(np.int8), pa.concat_arrays(firsts)
