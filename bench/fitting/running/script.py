"""An article's sample, run like a fit: in a worker, with its output cached."""

import ast
import json
from dataclasses import dataclass, field
from functools import partial
from io import StringIO

from bench.fitting.models import import_lightgbm
from bench.sources.reach import Reference, imported_by


@dataclass(frozen=True)
class Script:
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
