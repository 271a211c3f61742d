"""The small YAML files in which a lab names its words, terms and menu sections."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from bench.errors import LabError


def read_entries(path: Path) -> dict[str, Any]:
    """Empty if the file is absent. Every value is text as typed, so that `no: nein` holds no boolean."""
    return _parsed(path, path.read_bytes()) if path.is_file() else {}


@lru_cache(maxsize=64)
def _parsed(path: Path, content: bytes) -> dict[str, Any]:
    try:
        entries = yaml.load(content, yaml.BaseLoader) or {}
    except yaml.YAMLError as error:
        raise LabError(f"{path} is not YAML in UTF-8: {' '.join(str(error).split())}") from error
    if not isinstance(entries, dict):
        raise LabError(f"{path} must be lines of `key: value`.")
    return entries
