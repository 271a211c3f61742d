"""A module's source file, and a digest of its syntax that every supported Python agrees on."""

import ast
import sys
import sysconfig
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from bench.files import digest

_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib"))
_PACKAGE = Path(__file__).parents[1]
_NOT_BEHAVIOUR = ("kind", "type_comment", "type_ignores")

_trees: dict[Path, ast.Module] = {}


@cache
def source_file(module: str) -> Path | None:
    """Found without running any of it."""
    top, *inner = module.split(".")
    for place in _places(top):
        path = place.joinpath(*inner)
        for file in (path / "__init__.py", path.with_name(f"{path.name}.py")):
            if file.is_file():
                return file
    return None


@cache
def is_library(module: str) -> bool:
    """Installed or built in, as against a file of the user's own."""
    return all(map(is_installed, _places(module.partition(".")[0])))


def is_installed(path: Path) -> bool:
    return path.is_relative_to(_STANDARD_LIBRARY) or bool(
        {"site-packages", "dist-packages"} & set(path.parts)
    )


def is_engine(path: Path) -> bool:
    """Of this package, and not of one of its studies."""
    return path.is_relative_to(_PACKAGE) and not path.is_relative_to(_PACKAGE / "studies")


def is_labs(path: Path) -> bool:
    """Neither a library's nor the engine's."""
    return not (is_installed(path) or is_engine(path))


def _places(top: str) -> list[Path]:
    """A package's folders, or a module's file without its suffix."""
    if loaded := sys.modules.get(top):
        folders, file = getattr(loaded, "__path__", None), getattr(loaded, "__file__", None)
    elif spec := find_spec(top):
        folders, file = spec.submodule_search_locations, spec.origin if spec.has_location else None
    else:
        return []
    return [Path(folder) for folder in folders] if folders else [Path(file).with_suffix("")] if file else []


def syntax_tree(file: Path) -> ast.Module:
    if file not in _trees:
        _trees[file] = ast.parse(file.read_bytes(), str(file))
    return _trees[file]


def computes_names(code: ast.AST) -> bool:
    """Whether it may reach a name of its module that it does not spell, as `globals()[name]` does."""
    return any(
        getattr(node, "id", "") in ("globals", "eval", "exec")
        or getattr(node, "attr", "") in ("modules", "__subclasses__")
        for node in ast.walk(code)
    )


def forget_sources() -> None:
    """But for the engine's, which is not imported again."""
    source_file.cache_clear()
    is_library.cache_clear()
    for file in [file for file in _trees if not is_engine(file)]:
        del _trees[file]


@cache
def syntax_digest(node: ast.AST) -> str:
    """Comments, docstrings and layout do not count. `ast.dump` would differ from one Python to the next."""
    return digest(_spelled(node))


def _spelled(node: object) -> str:
    if isinstance(node, list):
        return f"[{','.join(_spelled(each) for each in node if not _is_docstring(each))}]"
    if not isinstance(node, ast.AST):
        return ascii(node)
    if isinstance(node, ast.JoinedStr):
        return f"f{_spelled(_pieces(node))}"
    # A field that a later Python adds is empty in code that an earlier one can read.
    fields = sorted(
        (name, _spelled(value)) for name, value in ast.iter_fields(node) if name not in _NOT_BEHAVIOUR
    )
    filled = ",".join(f"{name}={text}" for name, text in fields if text not in ("None", "[]"))
    return f"{type(node).__name__}({filled})"


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str)


def _pieces(text: ast.JoinedStr) -> list[object]:
    """Pythons cut an f-string's literal text in different places."""
    pieces: list[object] = []
    for literal, run in groupby(text.values, key=lambda value: isinstance(value, ast.Constant)):
        values = list(run)
        pieces += ["".join(vars(each)["value"] for each in values)] if literal else values
    return [piece for piece in pieces if piece != ""]
