"""The part of a module that its experiment can run, where claims and exhibits share the file with it."""

import ast
import re
from copy import copy

from bench.sources.reach import imported_by, is_own, module_tree
from bench.sources.syntax import computes_names

_MARK = "experiment"
_REPORT = "r"
_FOR_READERS = {"NAMES", "COLUMNS"}


def experiment_part(module: str, function: str | None = None) -> ast.Module:
    """Of every function marked as an experiment, with its levels; or of the named one, without them.

    A statement is left out only when it merely defines a name that the experiment does not use.
    """
    tree = module_tree(module)
    statements = [_unmarked(each, with_levels=function is None) for each in tree.body]
    mentioned = _names(tree) | _FOR_READERS
    kept = [
        statement
        for original, statement in zip(tree.body, statements, strict=True)
        if (
            function in (None, *_defined(statement))
            if _mark(original)
            else _acts(statement, mentioned, module)
        )
    ]
    any_name = {name for each in statements if not _reads_records(each) for name in _defined(each)}
    for statement in kept:  # grows meanwhile
        used = _names(statement) | {"*"} | (any_name if computes_names(statement) else set())
        kept += [each for each in statements if each not in kept and used & _defined(each)]
    return ast.Module([each for each in statements if each in kept], [])


def _mark(statement: ast.stmt) -> ast.Call | None:
    for decorator in getattr(statement, "decorator_list", ()):
        match decorator:
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if name == _MARK:
                return decorator
    return None


def _unmarked(statement: ast.stmt, *, with_levels: bool) -> ast.stmt:
    mark = _mark(statement)
    if not (mark and isinstance(statement, ast.FunctionDef)):
        return statement
    bare = copy(statement)
    bare.decorator_list = [each for each in statement.decorator_list if each is not mark]
    bare.decorator_list += [keyword.value for keyword in mark.keywords if with_levels]
    return bare


def _acts(statement: ast.stmt, mentioned: set[str], module: str) -> bool:
    """Whether it may matter although the experiment does not name it."""
    unused = not _defined(statement) <= mentioned
    match statement:
        case ast.FunctionDef() if _reads_records(statement):
            return False
        case ast.FunctionDef(decorator_list=decorators) | ast.ClassDef(decorator_list=decorators):
            return any(not ast.unparse(each).partition("(")[0].endswith("claim") for each in decorators)
        case ast.Import() | ast.ImportFrom():
            return unused and any(is_own(each.module) for each in imported_by(statement, module))
        case ast.Assign() | ast.AnnAssign() if _defined(statement):
            return unused and any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return True


def _reads_records(statement: ast.stmt) -> bool:
    """A claim, a table or a figure."""
    match statement:
        case ast.FunctionDef(args=ast.arguments(args=[first, *_])):
            return first.arg == _REPORT
    return False


def _defined(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
            return {name}
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return {(alias.asname or alias.name).partition(".")[0] for alias in aliases}
        case ast.Assign(targets=targets) if all(isinstance(each, ast.Name) for each in targets):
            return {each.id for each in targets if isinstance(each, ast.Name)}
    return set()


def _names(code: ast.AST) -> set[str]:
    """Those that it reads, also in a query of pandas such as "x > @LIMIT"."""
    names = set()
    for node in ast.walk(code):
        match node:
            case ast.Name(id=name, ctx=ast.Load()):
                names.add(name)
            case ast.Call(func=ast.Attribute(attr="query" | "eval")):
                names |= {*re.findall(r"@(\w+)", ast.unparse(node))}
    return names
