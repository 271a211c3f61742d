"""A file's contents as named columns, whatever its format."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bench.messages import Message, RefusalError
from bench.reading.column import Column
from bench.reading.conventions import LIMITS


@dataclass(frozen=True)
class Sheet:
    """Entry `i` of a column is row `first_row + i` as a spreadsheet counts them, empty rows included.

    `encoding` is None for what never was text. `source` is the file's path, and `checksum()` its SHA-256.
    """

    columns: list[Column]
    first_row: int = 1
    empty_rows: int = 0
    titles: int = 0
    comma_is_decimal: bool = False
    encoding: str | None = None
    warnings: tuple[Message, ...] = ()
    source: str | None = None
    checksum: Callable[[], str] = str


def unique_names(headings: Iterable[str | None]) -> list[str]:
    names: dict[str, None] = {}
    for position, heading in enumerate(headings, 1):
        name = heading or f"column{position}"
        while name in names:
            name = f"{name}#{position}"
        names[name] = None
    return list(names)


def check_bytes(size: int, *, unpacked: bool = False) -> None:
    if size > LIMITS["bytes"]:
        raise RefusalError("too_large_unpacked" if unpacked else "too_large", limit=LIMITS["bytes"] // 10**6)


def check_shape(rows: int, columns: int) -> None:
    if columns > LIMITS["columns"]:
        raise RefusalError("too_wide", limit=LIMITS["columns"])
    if rows * columns > LIMITS["cells"]:
        raise RefusalError("too_many_cells", limit=LIMITS["cells"])
