"""The lines of `key: value` at the top of a rendered page."""

from functools import lru_cache
from typing import Any

import yaml

from bench.errors import LabError

FENCE = "---\n"


class FrontMatterError(LabError):
    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line
        """Counted from the opening fence, which is 0."""


def front_matter(page: str) -> dict[str, Any]:
    return _parsed(page.split(FENCE)[1]) if page.startswith(FENCE) else {}


@lru_cache(maxsize=256)
def _parsed(text: str) -> dict[str, Any]:
    def line_of(key: str) -> int:
        return next((at for at, line in enumerate(text.splitlines(), 1) if line.startswith(f"{key}:")), 0)

    try:
        stated = yaml.safe_load(text) or {}
    except yaml.MarkedYAMLError as error:
        message = (
            f"{type(error).__name__} in the front matter: {error.problem}. Quote a value that has a colon."
        )
        raise FrontMatterError(message, error.problem_mark.line + 1 if error.problem_mark else 0) from error
    if not isinstance(stated, dict) or not isinstance(stated.get("order", 0), int | float):
        message = "The front matter must be lines of `key: value`, with a number for `order`."
        raise FrontMatterError(message, line_of("order"))
    if stated.get("wording", "strict") != "strict":
        raise FrontMatterError("`wording` can only be `strict`.", line_of("wording"))
    return stated
