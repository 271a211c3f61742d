"""The code that a module or a definition can reach, found by reading it and never by running it."""

import ast
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.util import resolve_name
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from bench.files import digest
from bench.sources.libraries import imported_versions
from bench.sources.syntax import (
    computes_names,
    is_engine,
    is_library,
    source_file,
    syntax_digest,
    syntax_tree,
)

WHOLE = "*"
_RESOURCES = ("*.json", "*.yml", "catalogues/*.yml")


class Reference(NamedTuple):
    module: str
    name: str = WHOLE


@dataclass(frozen=True)
class Code:
    """Modules that can run, and what they import from elsewhere."""

    trees: Mapping[str, ast.Module]

    @cached_property
    def files(self) -> dict[str, Path]:
        return {module: file for module in sorted(self.trees) if (file := source_file(module))}

    @property
    def own_files(self) -> dict[str, Path]:
        """Of the modules outside the engine."""
        return {module: file for module, file in self.files.items() if not is_engine(file)}

    @cached_property
    def libraries(self) -> set[str]:
        """Whatever those modules import and is not among these, by its top name."""
        imported = (each.module for own in self.own_files for each in imported_by(self.trees[own], own))
        return {each.partition(".")[0] for each in imported} - {each.partition(".")[0] for each in self.trees}

    @property
    def versions(self) -> dict[str, str]:
        return imported_versions(self.libraries)

    @property
    def digests(self) -> dict[str, str]:
        """By each file's path from the folder that it is imported from."""
        return {
            module.replace(".", "/") + "/__init__" * _is_package(module) + ".py": syntax_digest(tree)
            for module, tree in sorted(self.trees.items())
        }

    @property
    def fingerprint(self) -> str:
        """Changes with the code, its libraries, Python, and the engine's words and settings beside it."""
        folders = {file.parent for file in self.files.values() if is_engine(file)}
        installed = repr([self.versions, sys.version_info[:2]])
        return digest(repr(self.digests), installed, *sorted(map(_resources, folders)))


def code_reached(
    starts: Iterable[Reference], home: str, parts: Mapping[str, ast.Module] | None = None
) -> Code:
    """Each module that these import, directly or not, and the `__init__.py` of each package above it.

    The modules of the package `home` count, and those of the user's own. A module counts whole, unless
    `parts` gives the part of it that does.
    """
    trees: dict[str, ast.Module] = {}

    def visit(reference: Reference) -> Iterator[Reference]:
        module = reference.module
        part = (parts or {}).get(module)
        trees[module] = part or module_tree(module)
        yield from imported_by(part, module) if part else _whole_module(reference)[1]
        for package in filter(_is_package, accumulate(module.split("."), "{}.{}".format)):
            trees[package] = module_tree(package)
            yield from _run_by_package(package)

    _reached(starts, home, visit)
    return Code(trees)


def modules_digest(starts: Iterable[Reference], home: str) -> str:
    """As a manifest of format 2 has it: one digest of those modules, without the packages above them."""
    return _digest(starts, home, _whole_module)


@cache
def definitions_digest(starts: frozenset[Reference]) -> str:
    """Of these classes and functions, and of just the top-level names that they use, directly or not."""
    return _digest(starts, "bench", _definition)


def imported_by(code: ast.AST, module: str) -> Iterator[Reference]:
    for statement in ast.walk(code):
        for local, reference in _imports(statement, module):
            yield from _narrowed(reference, local, code)


def is_own(module: str) -> bool:
    """The user's, as against a library or this package."""
    return module.partition(".")[0] != "bench" and not is_library(module)


def forget_references() -> None:
    for each in (
        definitions_digest,
        _located,
        _whole_module,
        _run_by_package,
        _definition,
        _statements,
        _imported_names,
    ):
        each.cache_clear()


_Step = tuple[list[ast.AST], list[Reference]]
"""The code that a reference stands for, and the references in that code."""


def _reached(
    starts: Iterable[Reference], home: str, further: Callable[[Reference], Iterable[Reference]]
) -> set[Reference]:
    waiting, seen = list(starts), set()
    while waiting:
        reference = _located(waiting.pop(), home)
        if reference and reference not in seen:
            seen.add(reference)
            waiting += further(reference)
    return seen


def _digest(starts: Iterable[Reference], home: str, step: Callable[[Reference], _Step]) -> str:
    reached = _reached(starts, home, lambda reference: step(reference)[1])
    found = {f"{each.module} {syntax_digest(node)}" for each in reached for node in step(each)[0]}
    return digest(*sorted(found))


@cache
def _resources(folder: Path) -> str:
    return digest(*(path.read_bytes() for kind in _RESOURCES for path in sorted(folder.glob(kind))))


@cache
def _located(reference: Reference, home: str) -> Reference | None:
    """Where it is defined, unless that is in a library."""
    if reference.module.partition(".")[0] != home and not is_own(reference.module):
        return None
    for module, name in ((".".join(reference), WHOLE), reference):  # `from a import b` may name a module
        if source_file(module):
            return Reference(module, name)
    return None


def module_tree(module: str) -> ast.Module:
    file = source_file(module)
    assert file is not None
    return syntax_tree(file)


def _is_package(module: str) -> bool:
    file = source_file(module)
    return file is not None and file.stem == "__init__"


@cache
def _whole_module(reference: Reference) -> _Step:
    """A name that a package merely passes on leads to the module that defines it, and to no other."""
    module, name = reference
    if _is_package(module) and (passed_on := _imported_names(module).get(name)):
        return [], passed_on
    return [module_tree(module)], list(imported_by(module_tree(module), module))


@cache
def _run_by_package(package: str) -> list[Reference]:
    """What an `__init__.py` imports. Of ours, which pass many names on, only what may act on import."""
    tree = module_tree(package)
    if is_own(package):
        return list(imported_by(tree, package))
    names = (node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
    used = [each for name in names for each in _imported_names(package).get(name, [])]
    imported = (each for statement in tree.body for _, each in _imports(statement, package))
    return used + [each for each in imported if each.name == WHOLE or source_file(".".join(each))]


@cache
def _definition(reference: Reference) -> _Step:
    module, name = reference
    if name == WHOLE:
        return _whole_module(reference)
    imported = _imported_names(module)
    code = _statements(module).get(name, [])
    further = [*imported.get(name, []), *(Reference(star.module, name) for star in imported.get(WHOLE, []))]
    for statement in code:
        further += [Reference(module, each.id) for each in ast.walk(statement) if isinstance(each, ast.Name)]
        further += imported_by(statement, module)
        if is_own(module) and computes_names(statement):
            further.append(Reference(module))
    return code, further


@cache
def _statements(module: str) -> dict[str, list[ast.AST]]:
    """For each top-level name, the statements that define it or may change it."""
    by_name: dict[str, list[ast.AST]] = defaultdict(list)
    for statement in module_tree(module).body:
        for name in _affected(statement):
            by_name[name].append(statement)
    return by_name


def _affected(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Assign(targets=targets):
            parts: list[ast.AST] = [*targets]
        case ast.AnnAssign(target=target) | ast.AugAssign(target=target):
            parts = [target]
        case _:  # a call, a loop or a branch may change whatever it mentions
            parts = [statement]
    nodes = [node for part in parts for node in ast.walk(part)]
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    return defined | {node.id for node in nodes if isinstance(node, ast.Name)}


@cache
def _imported_names(module: str) -> dict[str, list[Reference]]:
    by_name: dict[str, list[Reference]] = defaultdict(list)
    for statement in ast.walk(module_tree(module)):
        for local, reference in _imports(statement, module):
            by_name[local.partition(".")[0]] += _narrowed(reference, local, module_tree(module))
    return by_name


def _imports(node: ast.AST, module: str) -> Iterator[tuple[str, Reference]]:
    """What an import statement brings in, each with the name that it gets."""
    if isinstance(node, ast.Import):
        yield from ((alias.asname or alias.name, Reference(alias.name)) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        package = module if _is_package(module) else module.rpartition(".")[0]
        origin = resolve_name("." * node.level + (node.module or ""), package)
        yield from ((alias.asname or alias.name, Reference(origin, alias.name)) for alias in node.names)


def _narrowed(reference: Reference, local: str, code: ast.AST) -> list[Reference]:
    """`import bench` with `bench.sweep(...)` is as good as `from bench import sweep`."""
    if reference.name != WHOLE or (is_library(reference.module) and reference.module != "bench"):
        return [reference]
    nodes = list(ast.walk(code))
    uses = sum(isinstance(node, ast.Name) and node.id == local for node in nodes)
    names = [
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", 0) == local
    ]
    return [Reference(reference.module, name) for name in names] if 0 < uses == len(names) else [reference]
