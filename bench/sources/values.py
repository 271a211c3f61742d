"""A declared value as text that is the same in every process, and the code that it is made of."""

import inspect
import io
import pickle
from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache, partial
from typing import Any

import numpy as np

from bench.files import digest
from bench.sources.input_file import InputFile

Noting = Callable[[Any], None]


@dataclass(frozen=True)
class Opaque:
    """An object that declares no settings. Its text may hide some of it, such as a seed or a function."""

    value: object

    def pickled(self, note: Noting) -> bytes:
        """All of it. These bytes can differ between equal objects, so they suit a cache and no manifest."""

        class NotingPickler(pickle.Pickler):
            def reducer_override(self, part: Any) -> Any:
                if inspect.isclass(part) or inspect.isfunction(part):
                    note(part)
                return NotImplemented

        NotingPickler(buffer := io.BytesIO()).dump(self.value)
        return buffer.getvalue()


def spelled(value: Any, note: Noting = lambda _: None) -> str:
    """Fields and parameters at their default are left out, so that a new option changes no text.

    `note` is called with every class, function, input file and `Opaque` that is met.
    """
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or type(value) in (str, int, float, bool, bytes):
        return ascii(value)
    if isinstance(value, np.ndarray):
        return digest(spelled(value.tolist(), note))
    if isinstance(value, Mapping):
        return "{" + ",".join(spelled(pair, note) for pair in value.items()) + "}"
    if isinstance(value, set | frozenset):
        return "{" + ",".join(sorted(spelled(each, note) for each in value)) + "}"
    if isinstance(value, list | tuple | range):
        return "[" + ",".join(spelled(each, note) for each in value) + "]"
    if isinstance(value, InputFile):
        note(value)
        return ascii(value.name)
    if inspect.ismethod(value):
        return f"{spelled(value.__self__, note)}.{value.__name__}"
    if callable(value) and hasattr(value, "__name__"):
        note(value)
        return str(value.__name__)
    note(type(value))
    settings = ",".join(f"{name}={spelled(each, note)}" for name, each in _settings(value, note))
    return f"{type(value).__name__}({settings})"


def _settings(value: Any, note: Noting) -> Iterator[tuple[str, object]]:
    if isinstance(value, partial):
        yield from {"func": value.func, "args": value.args, "keywords": value.keywords}.items()
    elif is_dataclass(value):
        for field in fields(value):
            if (field.compare or field.repr) and not _same(getattr(value, field.name), field.default):
                yield field.name, getattr(value, field.name)
    elif hasattr(value, "get_params"):  # scikit-learn's repr is cut short when it is long
        defaults = _defaults(type(value))  # type: ignore[arg-type]
        for name, each in sorted(value.get_params(deep=False).items()):
            if not _same(each, defaults.get(name)):
                yield name, each
    elif hasattr(value, "rvs") and hasattr(value, "dist"):  # a distribution of SciPy's, as a search takes
        yield from {"name": value.dist.name, "args": value.args, "keywords": value.kwds}.items()
    else:
        note(Opaque(value))
        has_address = " at 0x" in repr(value)
        yield from sorted(getattr(value, "__dict__", {}).items()) if has_address else [("repr", repr(value))]


@cache
def _defaults(estimator: Any) -> dict[str, object]:
    return {name: each.default for name, each in inspect.signature(estimator).parameters.items()}


def _same(value: object, default: object) -> bool:
    return default is not MISSING and type(value) is type(default) and repr(value) == repr(default)
