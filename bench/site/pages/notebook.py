"""A sample as a notebook, holding the outputs that `run` recorded."""

import re
from collections.abc import Sequence

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from bench.experiments.samples import Sample
from bench.presentation.language import Language, Text

_IMPORTS_BENCH = re.compile(r"^\s*(?:from|import) bench\b", re.MULTILINE)
_NEEDS = Text("This needs Imbalance Lab:", "実行にはImbalance Labが必要です。")
_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def notebook(sample: Sample, outputs: Sequence[str], language: Language, install_line: str = "") -> str:
    cells = []
    if install_line:
        cells.append(new_markdown_cell(f"{_NEEDS.to(language)}\n\n```\n{install_line}\n```", id="install"))
    for number, (cell, output) in enumerate(zip(sample.cells, outputs, strict=True), start=1):
        printed = [new_output("stream", text=output)] if output else []
        cells += [
            new_markdown_cell(f"## {cell.title.to(language)}", id=f"title-{number}"),
            new_code_cell(cell.code, id=f"code-{number}", execution_count=number, outputs=printed),
        ]
    return f"{nbformat.writes(new_notebook(cells=cells, metadata=_METADATA))}\n"


def needs_bench(sample: Sample) -> bool:
    return any(_IMPORTS_BENCH.search(cell.code) for cell in sample.cells)
