"""A study's sample.py: a standalone script, cut into cells by lines `# %% English title / 日本語の題`."""

import ast
import json
import re
from dataclasses import dataclass, field
from functools import partial
from io import StringIO
from pathlib import Path

from bench.errors import LabError
from bench.files import digest
from bench.fitting.models import import_lightgbm
from bench.presentation.language import Language, Text
from bench.sources.reach import Reference, imported_by

_CELL_START = re.compile(r"^# %% (.+?) / (.+)\n", re.MULTILINE)


@dataclass(frozen=True)
class Script:
    """A sample's code, run like a fit: in a worker, with its output cached."""

    name: str
    checksum: str
    cells: tuple[str, ...] = field(repr=False)
    packages: tuple[str, ...] = ()

    @property
    def imports(self) -> frozenset[Reference]:
        return frozenset(imported_by(ast.parse("\n".join(self.cells), self.name), "sample"))

    def compute(self) -> bytes:
        import_lightgbm()  # for its message about OpenMP
        namespace: dict[str, object] = {"__name__": "__main__"}
        outputs = []
        for code in self.cells:
            # Not redirect_stdout, which would catch the other threads of a Dask worker too.
            namespace["print"] = partial(print, file=(printed := StringIO()))
            exec(compile(code, self.name, "exec"), namespace)
            outputs.append(printed.getvalue())
        return json.dumps(outputs).encode()

    def decode(self, content: bytes) -> list[str]:
        """What each cell printed."""
        return list(json.loads(content))


@dataclass(frozen=True)
class Cell:
    title: Text
    code: str


@dataclass(frozen=True)
class Sample:
    name: str
    cells: tuple[Cell, ...]

    @classmethod
    def read(cls, path: Path) -> "Sample":
        before, *pieces = _CELL_START.split(path.read_text(encoding="utf-8-sig"))
        if before.strip() or not pieces:
            raise LabError("It must begin with a line like `# %% English title / 日本語の題`.")
        cells = zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True)
        name = f"{path.parent.name}/{path.name}"
        return cls(name, tuple(Cell(Text(en, ja), code.strip("\n")) for en, ja, code in cells))

    @property
    def script(self) -> Script:
        codes = tuple(cell.code for cell in self.cells)
        return Script(self.name, digest(*codes), codes)

    def source(self, language: Language) -> str:
        return "\n\n".join(f"# {cell.title.to(language)}\n{cell.code}" for cell in self.cells) + "\n"
