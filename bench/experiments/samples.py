"""A study's sample.py: a standalone script, cut into cells by lines `# %% English title / 日本語の題`."""

import re
from dataclasses import dataclass
from pathlib import Path

from bench.errors import LabError
from bench.files import digest
from bench.fitting.running.script import Script
from bench.presentation.language import Language, Text

_CELL_START = re.compile(r"^# %% (.+?) / (.+)\n", re.MULTILINE)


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
