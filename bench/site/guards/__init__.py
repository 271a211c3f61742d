"""What a template may not type. docs/manual/guards.md says what is guarded and what is not."""

from collections.abc import Mapping, Set
from functools import lru_cache

from jinja2 import Environment

from bench.site.guards.amounts import typed_amounts
from bench.site.guards.bare_words import bare_directions
from bench.site.guards.literals import printed_literals
from bench.site.guards.objection import Objection
from bench.site.guards.prose import Prose

__all__ = ["Objection", "objections"]


def objections(
    source: str, jinja: Environment, shares: Set[float], statements: Mapping[str, str]
) -> list[Objection]:
    """`shares` are the levels of the page's design, and `statements` those of the claims that it cites."""
    prose, typed = _read(source, jinja, frozenset(shares))
    return sorted({*typed, *bare_directions(prose, statements)})


@lru_cache(maxsize=256)  # under `mkdocs serve`, only the edited template is parsed again
def _read(source: str, jinja: Environment, shares: frozenset[float]) -> tuple[Prose, list[Objection]]:
    template = jinja.parse(source)
    prose = Prose(template)
    return prose, [*typed_amounts(prose, shares), *printed_literals(template, shares)]
