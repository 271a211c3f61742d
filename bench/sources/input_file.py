"""A file that a spec reads. Its name is part of the design, and its bytes are checked apart from that."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bench.errors import LabError
from bench.sources.reads import checksum


@dataclass(frozen=True)
class InputFile:
    """Records made from it can be built into a site where the file is not, as in a public workflow."""

    root: Path
    name: str

    @property
    def path(self) -> Path:
        return self.root / self.name

    @cached_property
    def checksum(self) -> str:
        if not (found := checksum(self.path)):
            raise LabError(
                f"The data file {self.path} is missing. Put it there: nothing is fitted without it."
            )
        return found
