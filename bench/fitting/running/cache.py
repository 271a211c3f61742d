"""The score cache. A key covers the spec, the source of every class in it, and the libraries' versions."""

import sys
import uuid
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol

from bench.cache import Cache, Entry
from bench.files import digest
from bench.fitting.fit import Fit
from bench.fitting.running.script import Script
from bench.fitting.versions import library_versions
from bench.sources.input_file import InputFile
from bench.sources.reach import WHOLE, Reference, definitions_digest
from bench.sources.syntax import is_library, source_file
from bench.sources.values import spelled

_THIS_PROCESS = uuid.uuid4().hex


class Spec(Protocol):
    """Work whose result is cached: a fit, a sample, or a call of an author's function."""

    @property
    def packages(self) -> tuple[str, ...]: ...
    def compute(self) -> bytes: ...
    def decode(self, content: bytes) -> Any: ...


@dataclass(frozen=True)
class ScoreCache:
    folder: Path

    def load(self, spec: Spec, root: Path) -> Entry | None:
        return self._shelf(spec).load(cache_key(spec), root)

    def store(self, spec: Spec, entry: Entry) -> None:
        self._shelf(spec).store(cache_key(spec), entry)

    def _shelf(self, spec: Spec) -> Cache:
        if isinstance(spec, Fit):
            return Cache(self.folder / "scores", ".npz")
        return Cache(self.folder / ("samples" if isinstance(spec, Script) else "calls"))


def cache_key(spec: Spec) -> str:
    met: list[Any] = []
    parts = [spelled(spec, met.append), repr(library_versions(spec.packages))]
    parts += dict.fromkeys(map(_code_of, met))
    if isinstance(spec, Script):
        parts.append(definitions_digest(spec.imports))
    return digest(*parts)


@cache
def _code_of(definition: Any) -> str:
    """A class or function counts by its source, or by its version if it is a library's."""
    if isinstance(definition, InputFile):
        return definition.checksum
    module = getattr(definition, "__module__", None) or type(definition).__module__
    top = module.partition(".")[0]
    if top not in ("bench", "__main__") and is_library(top):
        return f"{module} {getattr(sys.modules[top], '__version__', '')}"
    if not source_file(module):  # typed at a prompt, so nothing tells one version from the next
        return _THIS_PROCESS
    name = definition.__qualname__.partition(".")[0]
    return definitions_digest(
        frozenset([Reference(module, name if name.isidentifier() else WHOLE)])
    )  # a lambda
