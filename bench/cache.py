"""The one cache, for scores, figures, tables and notebooks. Deleting its folder is always safe."""

import contextlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from bench.files import digest, write_whole
from bench.sources.reads import Checksums, Watch, checksum, watching

_SEAL_LENGTH = len(digest())
_LIST_SUFFIX = ".read"
_NO_WATCH = Watch()


class Entry(NamedTuple):
    content: bytes
    read: Checksums
    """The data files that it was made from."""


@dataclass(frozen=True)
class Cache:
    """An entry is its content followed by a seal over key and content, so that any damage is a miss."""

    folder: Path
    suffix: str = ".json"

    def load(self, key: str, root: Path) -> Entry | None:
        """Only while the files that it was made from, in the lab at `root`, are as they were."""
        names = json.loads(self._unsealed(key, _LIST_SUFFIX) or "[]")
        read = {name: checksum(root / name) or "" for name in names}
        content = self._unsealed(_joined(key, read), self.suffix)
        return None if content is None else Entry(content, read)

    def store(self, key: str, entry: Entry) -> None:
        if entry.read:
            self._seal(key, _LIST_SUFFIX, json.dumps(list(entry.read)).encode())
        self._seal(_joined(key, entry.read), self.suffix, entry.content)

    def remember(self, key: str, make: Callable[[], object], watch: Watch = _NO_WATCH) -> Any:
        """What `make` gives, through JSON. A folder that cannot be written only costs time."""
        entry = self.load(key, watch.root)
        if entry is None:
            with watching(watch):
                content = json.dumps(make(), default=lambda scalar: scalar.item())  # NumPy's scalars
            entry = Entry(content.encode(), watch.checksums())
            with contextlib.suppress(OSError):
                self.store(key, entry)
        return json.loads(entry.content)

    def _unsealed(self, key: str, suffix: str) -> bytes | None:
        try:
            stored = (self.folder / f"{key}{suffix}").read_bytes()
        except OSError:
            return None
        content, seal = stored[:-_SEAL_LENGTH], stored[-_SEAL_LENGTH:]
        return content if seal == digest(key, content).encode() else None

    def _seal(self, key: str, suffix: str, content: bytes) -> None:
        write_whole(self.folder / f"{key}{suffix}", content + digest(key, content).encode())


def _joined(key: str, read: Checksums) -> str:
    return digest(key, json.dumps(sorted(read.items()))) if read else key
