"""A file's contents as named columns, whatever its format."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bench.decision.inputs import Ints
from bench.messages import Message, RefusalError
from bench.reading.column import Column
from bench.reading.conventions import LIMITS, normalised


@dataclass(frozen=True)
class Sheet:
    """`titles` counts the lines above the table, and `skipped` its repeated headers and lines of totals.

    `encoding` is None for what never was text. `source` is the file's path.
    """

    columns: list[Column]
    titles: int = 0
    skipped: int = 0
    encoding: str | None = None
    warnings: tuple[Message, ...] = ()
    source: str | None = None

    @property
    def size(self) -> int:
        return self.columns[0].size if self.columns else 0

    def take(self, places: Ints) -> "Sheet":
        return replace(self, columns=[column.take(places) for column in self.columns], skipped=0)

    def find(self, name: str, *, by_position: bool = True) -> list[Column]:
        """By its name, however that is cased or padded, or else by its position from 1.

        It gives several for a column of lists or records that was taken apart, and none if there is no such.
        """
        wholes: dict[str, list[Column]] = {}
        for column in self.columns:
            wholes.setdefault(column.origin or column.name, []).append(column)
        by_name = wholes | {column.name: [column] for column in self.columns}
        if name in by_name:
            return by_name[name]
        matches = [found for each, found in by_name.items() if normalised(each) == normalised(name)]
        if not matches and by_position:
            matches = [found for position, found in enumerate(wholes.values(), 1) if str(position) == name]
        return matches[0] if len(matches) == 1 else []

    def column(self, name: str, option: str | None = None) -> Column:
        """The one column that `find` gives. A refusal says that `option` named it."""
        if len(found := self.find(name)) == 1:
            return found[0]
        candidates = names_of(found or self.columns)
        if option is None:
            raise RefusalError("unknown_column", name=[name], candidates=candidates)
        raise RefusalError("no_such_column", name=[name], option=option, choices=candidates)


def names_of(columns: Iterable[Column]) -> list[str]:
    return [column.name for column in columns]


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
