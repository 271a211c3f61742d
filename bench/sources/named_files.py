"""The data files that code names. A library written in C or Rust opens them where Python cannot notice."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from bench.sources.reach import Code

_FILE_NAME = re.compile(r"[\w./-]*\.\w+")
_NATIVE_FORMATS = ("parquet", "feather", "arrow", "orc", "hdf5", "h5", "nc", "duckdb")
_NATIVE_READERS = {
    "cv2",
    "duckdb",
    "polars",
    "pyarrow",
    "soundfile",
    "subprocess",
    "tensorflow",
    "torchvision",
}


def named_files(code: Code, root: Path, folder: Path) -> Iterator[Path]:
    """Among those at the lab's top, under its `data`, and under the study's `folder`.

    Where code computes a name that such a library opens, every file of that format counts.
    """
    nodes = [node for module in code.own_files for node in ast.walk(code.trees[module])]
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    paths = {path for text in texts for path in (text, *_FILE_NAME.findall(text)) if "." in path}
    yield from (place / path for path in paths for place in (root, folder))

    files = [*root.glob("*.*"), *root.glob("data/**/*.*"), *folder.rglob("*.*")]
    names = {PurePosixPath(path).name for path in paths}
    calls = " ".join(node.attr for node in nodes if isinstance(node, ast.Attribute))
    computed = {name.rpartition(".")[2] for name in names - {file.name for file in files}}
    unnamed = {
        kind for kind in _NATIVE_FORMATS if f"_{kind}" in calls and not any(kind in each for each in names)
    }
    formats = unnamed | (computed if code.libraries & _NATIVE_READERS else computed & set(_NATIVE_FORMATS))
    yield from (file for file in files if file.name in names or file.suffix[1:] in formats)
