"""A requirement on a rate, such as `recall>=0.8`."""

import math
import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from bench.decision.constants import ROUNDING
from bench.decision.uncertainty.rates import RATES
from bench.errors import InputError

_FORM = re.compile(r"(.*?)\s*(>=|<=|≥|≤|≧|≦)\s*([+-]?[0-9]*\.?[0-9]+(?:e[+-]?[0-9]+)?)\s*(%?)")
_OTHER_NAMES = {
    "sensitivity": "recall",
    "share": "flagged",
    "share flagged": "flagged",
    "flagged share": "flagged",
    "cost per row": "cost",
    "cost a row": "cost",
}


@dataclass(frozen=True)
class Requirement:
    """`metric` is one of `RATES`."""

    metric: str
    at_least: bool
    limit: float

    @classmethod
    def parse(cls, text: "str | Requirement") -> "Requirement":
        """From a rate's name, `>=` or `<=`, and a number or a percentage.

        >>> Requirement.parse("Share flagged ≤ 5%")
        Requirement(metric='flagged', at_least=False, limit=0.05)
        """
        if isinstance(text, Requirement):
            return text
        found = _FORM.fullmatch(unicodedata.normalize("NFKC", str(text)).strip().lower()[:200])
        if not found:
            raise InputError(
                f"The requirement {text!r} cannot be read. Write a rate, >= or <=, and a number, in quotes "
                'on a command line: "recall>=0.8".'
            )
        name = " ".join(re.split(r"[\s_-]+", found[1]))
        metric, limit = _OTHER_NAMES.get(name, name), float(found[3]) / (100 if found[4] else 1)
        if metric not in RATES:
            raise InputError(f"The requirement {text!r} names no rate. Use one of {', '.join(RATES)}.")
        if not 0 < limit < (math.inf if metric == "cost" else 1):
            usable = "above 0" if metric == "cost" else "between 0 and 1, such as 0.8 or 80%"
            raise InputError(f"No rows can confirm the requirement {text!r}. Give a limit {usable}.")
        return cls(metric, found[2] in (">=", "≥", "≧"), limit)

    def __str__(self) -> str:
        return f"{self.metric}{'>=' if self.at_least else '<='}{self.limit:.15g}"

    def room(self, values: Any) -> Any:
        """How far each value is on the right side. It is negative on the wrong one."""
        return (values - self.limit) * (1 if self.at_least else -1)

    def admits(self, values: Any) -> Any:
        return self.room(values) >= -ROUNDING * self.limit
