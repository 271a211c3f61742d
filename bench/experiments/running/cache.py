"""Where a spec's result is cached. Its key covers the spec, its source and the libraries' versions."""

import sys
import uuid
from functools import cache
from pathlib import Path
from typing import Any

from bench.cache import Cache
from bench.experiments.catalog import Spec
from bench.experiments.samples import Script
from bench.files import digest
from bench.fitting.fit import Fit
from bench.sources.input_file import InputFile
from bench.sources.libraries import library_versions
from bench.sources.reach import WHOLE, Reference, definitions_digest
from bench.sources.syntax import is_library, source_file
from bench.sources.values import Opaque, spelled

_THIS_PROCESS = uuid.uuid4().hex


def shelf(folder: Path, spec: Spec) -> Cache:
    if isinstance(spec, Fit):
        return Cache(folder / "scores", ".npz")
    return Cache(folder / ("samples" if isinstance(spec, Script) else "calls"))


def cache_key(spec: Spec) -> str:
    met: list[Any] = []
    parts: list[str | bytes] = [spelled(spec, met.append), repr(library_versions(spec.packages))]
    parts += [each.pickled(met.append) for each in met if isinstance(each, Opaque)]
    parts += dict.fromkeys(_code_of(each) for each in met if not isinstance(each, Opaque))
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
    is_lambda = not name.isidentifier()
    return definitions_digest(frozenset([Reference(module, WHOLE if is_lambda else name)]))
