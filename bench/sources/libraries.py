"""The installed libraries that some code imports. They count by their versions."""

import sys
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import distributions, packages_distributions, version

from bench.sources.reach import Code


def imported_versions(code: Code) -> dict[str, str]:
    """By distribution. The standard library goes by the version of Python, and this package apart."""
    imported = code.libraries - sys.stdlib_module_names - {"bench"}
    return versions_of(sorted({name for top in imported for name in _distributions(top)}))


def versions_of(names: Iterable[str]) -> dict[str, str]:
    return {name: version(name) for name in names}


@cache
def _distributions(top: str) -> list[str]:
    """Most are named as they are imported, which saves listing every installed file."""
    named = [each.name for each in distributions(name=top)]
    return named[:1] or _all_distributions().get(top, [])


@cache
def _all_distributions() -> Mapping[str, list[str]]:
    return packages_distributions()
