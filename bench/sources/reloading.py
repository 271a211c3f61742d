"""Importing a lab's own modules, and importing them afresh after an edit, as `mkdocs serve` must."""

import sys
import time
from contextlib import suppress
from importlib import import_module, invalidate_caches
from pathlib import Path
from types import ModuleType

from bench.sources import reach, syntax
from bench.sources.reads import Watch, forget_reads, watching

_BYTECODE_SECONDS = 2


def import_own(module: str, root: Path) -> ModuleType:
    """Notes the files that it reads meanwhile."""
    try:
        with watching(Watch()):
            return import_module(module)
    finally:
        # Python trusts bytecode by its source's size and second, and so would miss a quick second edit.
        for name, file in own_modules(root).items():
            with suppress(OSError):
                if time.time() - file.stat().st_mtime < _BYTECODE_SECONDS:
                    Path(getattr(sys.modules[name].__spec__, "cached", None) or "").unlink()


def own_modules(root: Path) -> dict[str, Path]:
    """Those that are loaded from the lab's folder, which may hold the engine and an environment too."""
    files = {name: getattr(each, "__dict__", {}).get("__file__") for name, each in list(sys.modules.items())}
    inside = {name: Path(str(file)) for name, file in files.items() if str(file).startswith(f"{root}/")}
    inside.pop("__main__", None)
    return {name: file for name, file in inside.items() if syntax.is_labs(file)}


def forget_own_code(root: Path) -> None:
    own = tuple(f"{name}." for name in own_modules(root))
    for name in [name for name in sys.modules if f"{name}.".startswith(own)]:  # folders have no file
        parent, _, last = name.rpartition(".")
        del sys.modules[name]
        # Or `from . import x` finds it there.
        getattr(sys.modules.get(parent), "__dict__", {}).pop(last, None)
    invalidate_caches()
    syntax.forget_sources()
    reach.forget_references()
    forget_reads()
