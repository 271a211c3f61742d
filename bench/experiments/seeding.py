"""The random generators that outlive a call of an author's function are seeded anew for each."""

import inspect
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from bench.files import digest
from bench.sources.syntax import is_labs


def seed_shared_generators(function: Callable[..., Any], seed: int) -> None:
    """Or every worker would draw the same numbers from them, for whichever points it happened to get."""
    random.seed(seed)
    np.random.seed(seed)  # noqa: NPY002
    for name, value in _module_level_values(function).items():
        own_seed = int(digest(name, str(seed))[:8], 16)
        if isinstance(value, np.random.Generator):
            kind: Any = type(value.bit_generator)
            value.bit_generator.state = kind(own_seed).state
        elif isinstance(value, random.Random | np.random.RandomState):
            value.seed(own_seed)


def _module_level_values(function: Callable[..., Any]) -> dict[str, object]:
    """Of the lab's modules that the function's module leads to, as `module.name`, and then of its own."""
    own: dict[str, Any] = inspect.unwrap(function).__globals__
    namespaces = [own]
    values: dict[str, object] = {}
    for namespace in namespaces:  # grows meanwhile
        for other in map(_namespace_of, list(namespace.values())):
            file = other.get("__file__")
            if file and not any(other is each for each in namespaces) and is_labs(Path(file)):
                namespaces.append(other)
                values |= {f"{other['__name__']}.{name}": value for name, value in other.items()}
    return values | own


def _namespace_of(value: object) -> dict[str, Any]:
    if inspect.isfunction(value):  # on a cluster its module is in no `sys.modules`
        return getattr(inspect.unwrap(value), "__globals__", {})
    return getattr(inspect.getmodule(value), "__dict__", {})
