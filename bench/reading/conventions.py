"""How people and tools spell cells and name columns. The patterns are in conventions.json."""

import json
import math
import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from bench.decision.rows.labels import is_spelled

CONVENTIONS: dict[str, Any] = json.loads(files(__package__).joinpath("conventions.json").read_bytes())
LIMITS: dict[str, int] = CONVENTIONS["limits"]
OUTPUT_NAMES = ("score", "prediction", "model")

_LONGEST_NUMBER = 400  # a float written out in full; it also keeps the pattern's backtracking short


def normalised(cell: str) -> str:
    """A cell without the differences that mean nothing: width, letter case and padding."""
    return unicodedata.normalize("NFKC", cell).replace("−", "-").strip(" \t\n'\u200b\ufeff").lower()


def spelled_as(kind: str, text: str) -> bool:
    """Whether a `normalised` cell is of a kind that conventions.json lists under "cells"."""
    return _pattern("cells", kind).match(text) is not None


def is_blank(text: str) -> bool:
    """Whether a `normalised` cell holds no value. Among labels and categories, some such words are one."""
    return is_spelled("any_gap", text)


def to_number(text: str) -> float:
    """The value of a `normalised` cell, or NaN. It reads decimal commas, percentages, -inf and 7/10."""
    if len(text) > _LONGEST_NUMBER or not spelled_as("number", text):
        if points := to_points(text):
            return points[0] / points[1]
        return -math.inf if spelled_as("minus_infinity", text) else math.nan
    if not text.endswith("%"):
        return float(text.replace(",", "."))
    # Moving the exponent makes 33.6% the very float that 0.336 is; a division would not.
    digits, _, exponent = text.rstrip(" %").replace(",", ".").partition("e")
    return float(f"{digits}e{int(exponent or 0) - 2}")


def to_points(text: str) -> tuple[float, float] | None:
    """The two numbers of a rating such as 7/10."""
    if not (match := _pattern("cells", "points").match(text)):
        return None
    points, most = float(match[1].replace(",", ".")), float(match[2])
    return (points, most) if points <= most else None


@lru_cache(maxsize=2 * LIMITS["columns"])
def words_of(name: str) -> str:
    """A name's words in lower case, each between underscores: "isFraud?" gives "_is_fraud_"."""
    spaced = re.sub("([a-z])([A-Z])", r"\1_\2", unicodedata.normalize("NFKC", name))
    return re.sub(r"[\0-/:-`{-\x7f]+", "_", f"_{spaced.lower()}_")


def named_as(kind: str, name: str) -> bool:
    """Whether a column's name is of a kind that conventions.json lists under "names"."""
    return _pattern("names", kind).search(words_of(name)) is not None


def without(kind: str, text: str) -> str:
    return _pattern("cells", kind).sub("", text)


@cache
def _pattern(group: str, kind: str) -> re.Pattern[str]:
    return re.compile(CONVENTIONS[group][kind])
