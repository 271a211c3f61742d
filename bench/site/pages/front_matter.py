"""The lines of `key: value` at the top of a rendered page."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime
from functools import lru_cache
from math import inf
from typing import Any

import yaml

from bench.errors import LabError

FENCE = "---\n"
_BLOCK = re.compile(r"---[ \t]*\n(.*?)^---[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_OPENING_HEADING = re.compile(r"\s*(?:# +(?P<title>.*?)(?: *\{[^{}\n]*\})? *|<h1\b.*</h1>)(?:\n|\Z)")
_SHAPES = {"search": (dict, "{exclude: true}"), "styles": (list, "[a.css]"), "scripts": (list, "[a.js]")}


class FrontMatterError(LabError):
    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line
        """Counted from the opening fence, which is 0."""


def front_matter(page: str) -> dict[str, Any]:
    block = _BLOCK.match(page)
    return _parsed(block[1]) if block else {}


def split_page(page: str) -> tuple[dict[str, Any], str, str]:
    """Its front matter, the heading that it opens with if any, and the rest."""
    block = _BLOCK.match(page)
    body = page[block.end() :] if block else page
    heading = _OPENING_HEADING.match(body)
    end = heading.end() if heading else 0
    return front_matter(page), body[:end], body[end:]


def with_front_matter(stated: Mapping[str, Any], body: str) -> str:
    """Even if it is empty, or MkDocs would take a first line such as "Note: ..." for it."""
    lines = yaml.safe_dump(dict(stated), allow_unicode=True, sort_keys=False, width=inf)
    return f"{FENCE}{lines}{FENCE}{body}"


def title_of(page: str) -> str:
    """As the front matter states it, or else as the opening heading does."""
    stated, opening, _ = split_page(page)
    heading = _OPENING_HEADING.match(opening)
    return str(stated.get("title") or (heading and heading["title"]) or "")


def authors(stated: Mapping[str, Any]) -> list[str]:
    named = stated.get("author") or []
    return list(map(str, named if isinstance(named, list) else [named]))


def moment(day: date) -> datetime:
    """A day begins at midnight, and a time without a zone is in UTC."""
    time = day if isinstance(day, datetime) else datetime(day.year, day.month, day.day)
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def newest_first(stated: Mapping[str, Any]) -> float:
    """A key to sort by. Pages without a date come last."""
    return -moment(stated["date"]).timestamp() if "date" in stated else inf


@lru_cache(maxsize=256)
def _parsed(text: str) -> dict[str, Any]:
    def line_of(key: str) -> int:
        return next((at for at, line in enumerate(text.splitlines(), 1) if line.startswith(f"{key}:")), 0)

    def bad_date(key: str) -> FrontMatterError:
        return FrontMatterError(f"`{key}` must be a day written as 2026-01-31.", line_of(key))

    try:
        stated = yaml.safe_load(text) or {}
    except yaml.MarkedYAMLError as error:
        message = (
            f"{type(error).__name__} in the front matter: {error.problem}. Quote a value that has a colon."
        )
        raise FrontMatterError(message, error.problem_mark.line + 1 if error.problem_mark else 0) from error
    except ValueError as error:  # such as 2026-02-30
        raise bad_date("date") from error
    if not isinstance(stated, dict) or not isinstance(stated.get("order", 0), int | float):
        message = "The front matter must be lines of `key: value`, with a number for `order`."
        raise FrontMatterError(message, line_of("order"))
    stated = {key: value for key, value in stated.items() if value is not None}
    for key, (kind, example) in _SHAPES.items():
        if not isinstance(stated.get(key, kind()), kind):
            raise FrontMatterError(f"`{key}` must be written as `{key}: {example}`.", line_of(key))
    if stated.get("wording", "strict") != "strict":
        raise FrontMatterError("`wording` can only be `strict`.", line_of("wording"))
    if stated.get("draft"):
        message = (
            "Every page here is published, a `draft` too. Move it out of templates/, or remove that line."
        )
        raise FrontMatterError(message, line_of("draft"))
    for key in stated.keys() & {"date", "updated"}:
        try:
            day = str(stated[key])
            stated[key] = (date if len(day) <= len("2026-01-31") else datetime).fromisoformat(day)
        except ValueError as error:
            raise bad_date(key) from error
    return stated
