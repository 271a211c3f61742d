"""The code that a module or a definition can reach, found by reading it and never by running it."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.util import resolve_name
from typing import NamedTuple

from bench.files import digest
from bench.sources.syntax import is_library, source_file, syntax_digest, syntax_tree

WHOLE = "*"


class Reference(NamedTuple):
    module: str
    name: str = WHOLE


def modules_digest(starts: Iterable[Reference], home: str) -> str:
    """Of the whole of each module that these import, directly or not.

    The modules of the package `home` count, and those of the user's own. A name that a package merely
    passes on leads to the module that defines it, and not to the package's other modules.
    """
    return _digest(starts, home, _whole_module)


@cache
def definitions_digest(starts: frozenset[Reference]) -> str:
    """Of these classes and functions, and of just the top-level names that they use, directly or not."""
    return _digest(starts, "bench", _definition)


def imported_by(code: ast.AST, module: str) -> Iterator[Reference]:
    for statement in ast.walk(code):
        for local, reference in _imports(statement, module):
            yield from _narrowed(reference, local, code)


_Step = tuple[list[ast.AST], list[Reference]]
"""The code that a reference stands for, and the references in that code."""


def _digest(starts: Iterable[Reference], home: str, step: Callable[[Reference], _Step]) -> str:
    waiting, seen, found = list(starts), set(), set()
    while waiting:
        reference = _located(waiting.pop(), home)
        if reference and reference not in seen:
            seen.add(reference)
            code, further = step(reference)
            found |= {f"{reference.module} {syntax_digest(node)}" for node in code}
            waiting += further
    return digest(*sorted(found))


@cache
def _located(reference: Reference, home: str) -> Reference | None:
    """Where it is defined, unless that is in a library."""
    top = reference.module.partition(".")[0]
    if top != home and (top == "bench" or is_library(top)):
        return None
    for module, name in ((".".join(reference), WHOLE), reference):  # `from a import b` may name a module
        if source_file(module):
            return Reference(module, name)
    return None


def _tree(module: str) -> ast.Module:
    file = source_file(module)
    assert file is not None
    return syntax_tree(file)


def _is_package(module: str) -> bool:
    file = source_file(module)
    return file is not None and file.stem == "__init__"


@cache
def _whole_module(reference: Reference) -> _Step:
    module, name = reference
    if _is_package(module) and (passed_on := _imported_names(module).get(name)):
        return [], passed_on
    return [_tree(module)], list(imported_by(_tree(module), module))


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
    return code, further


@cache
def _statements(module: str) -> dict[str, list[ast.AST]]:
    """For each top-level name, the statements that define it or may change it."""
    by_name: dict[str, list[ast.AST]] = defaultdict(list)
    for statement in _tree(module).body:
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
    for statement in ast.walk(_tree(module)):
        for local, reference in _imports(statement, module):
            by_name[local.partition(".")[0]] += _narrowed(reference, local, _tree(module))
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
