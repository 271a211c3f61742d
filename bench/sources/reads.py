"""The data files that a lab's code reads, noticed as Python opens them.

A read counts for every module of the lab that is on the stack, and goes on counting for as long as the
process lives: code that keeps what it has read opens the file once, and depends on it ever after.
"""

import hashlib
import os
import sys
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from bench.files import digest
from bench.sources.syntax import is_labs

Checksums: TypeAlias = Mapping[str, str]
"""By each file's path from the lab's root."""
_Stamp: TypeAlias = tuple[int, int]

UNSETTLED = "changed while it was in use"
"""Stands in for the checksum of such a file."""

_EVENTS = frozenset({"open", "os.listdir", "os.scandir", "sqlite3.connect"})
_WRITING = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
_SYSTEM = ("/dev", "/etc", "/lib", "/proc", "/run", "/sys", "/usr", "/Library", "/System")
_PYTHON = (sys.prefix, sys.base_prefix)
_SETTINGS = "lab.toml"  # what a study takes from it is part of its design

_watchers: list[Hashable] = []
_read: dict[Hashable, dict[Path, _Stamp]] = defaultdict(dict)
"""By watcher, and by source file."""
_written: set[Path] = set()


@dataclass(frozen=True)
class Watch:
    """Over what some of a lab's modules read."""

    root: Path = Path()
    sources: frozenset[Path] = frozenset()
    named: frozenset[Path] = frozenset()
    """Files that the code names. A library written in C or Rust opens them unnoticed."""

    @classmethod
    def over(cls, root: Path, sources: Iterable[Path], named: Iterable[Path]) -> "Watch":
        """Whatever is `named` and is no data file is left out."""
        files = (
            _absolute(path) for path in named if _stamp(path) and path.is_file() and path.suffix != ".py"
        )
        return cls(root, frozenset(sources), frozenset(path for path in files if _is_labs(str(path))))

    def __or__(self, other: "Watch") -> "Watch":
        return Watch(other.root, self.sources | other.sources, self.named | other.named)

    def checksums(self) -> dict[str, str]:
        """Of what has been read so far. Files that the code itself wrote are not its inputs."""
        found = {}
        for reader in (self, *self.sources) if self.sources else ():
            for path, stamp in list(_read[reader].items()):
                if path not in _written and (now := _stamp(path)) and (name := _data_name(path, self.root)):
                    found[name] = _checksum(path, now) if now == stamp or path.is_dir() else UNSETTLED
        return found


@contextmanager
def watching(watch: Watch) -> Iterator[None]:
    _listen()
    for path in watch.named:
        _note(path, watch)
    _watchers.append(watch)
    try:
        yield
    finally:
        _watchers.remove(watch)


def checksum(path: Path) -> str | None:
    """Of a file's bytes, or of the names in a folder. None if it is absent."""
    stamp = _stamp(path)
    return _checksum(path, stamp) if stamp else None


def files_read() -> set[Path]:
    """By any of the lab's modules."""
    return {path for reader, paths in _read.items() if isinstance(reader, Path) for path in paths}


def forget_reads() -> None:
    _read.clear()
    _written.clear()


@cache
def _listen() -> None:
    sys.addaudithook(_hear)


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    """Does little, since the code that it interrupts may be timing itself."""
    if event not in _EVENTS or not _watchers or not isinstance(arguments[0], str | bytes | os.PathLike):
        return
    name, frame = os.fsdecode(arguments[0]), sys._getframe().f_back
    if frame is None or frame.f_code.co_filename.startswith("<frozen importlib") or name.endswith(".py"):
        return
    path = _absolute(name)
    if event == "open" and arguments[2] & _WRITING:
        _written.add(path)
    elif _is_labs(str(path)) and name not in sys.path:
        callers = set()
        while frame:
            callers.add(frame.f_code.co_filename)
            frame = frame.f_back
        _note(path, *_watchers, *(Path(each) for each in callers if _is_labs(each)))


def _absolute(name: str | Path) -> Path:
    return Path(os.path.abspath(name))  # noqa: PTH100  (a link stays the link that the code named)


def _note(path: Path, *readers: Hashable) -> None:
    if stamp := _stamp(path):
        for reader in readers:
            _read[reader].setdefault(path, stamp)


@cache
def _is_labs(name: str) -> bool:
    return is_labs(Path(name))


@cache
def _data_name(path: Path, root: Path) -> str | None:
    """None unless it is data. Hidden folders hold caches, and the system's files are like a library."""
    name = Path(os.path.relpath(path, root))
    is_hidden = any(_is_hidden(part) for part in name.parts if part != "..")
    is_system = any(path.is_relative_to(each) and not root.is_relative_to(each) for each in _SYSTEM + _PYTHON)
    is_the_lab = path == root / _SETTINGS or root.is_relative_to(path)
    return (
        None
        if is_hidden or is_system or is_the_lab or not (path.is_file() or path.is_dir())
        else name.as_posix()
    )


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__pycache__"


def _stamp(path: Path) -> _Stamp | None:
    try:
        state = path.stat()
    except (OSError, ValueError):
        return None
    return state.st_size, state.st_ctime_ns


@cache
def _checksum(path: Path, _: _Stamp) -> str:
    if path.is_dir():
        names = (each.name for each in path.iterdir() if each.suffix != ".py")
        return digest(*sorted(name for name in names if not _is_hidden(name)))
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
