"""How `mkdocs serve` tells, without reading them, that files have changed."""

from collections.abc import Hashable, Iterable
from pathlib import Path


def signature(paths: Iterable[Path]) -> Hashable:
    """Changes when one of the files is written, added or removed."""
    states = ((path, path.stat()) for path in sorted(paths) if path.is_file())
    return tuple((path, state.st_size, state.st_mtime_ns, state.st_ctime_ns) for path, state in states)
