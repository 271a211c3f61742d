"""What a template may not type. docs/manual/guards.md says what is guarded and what is not."""

from collections.abc import Mapping
from functools import lru_cache

from jinja2 import Environment

from bench.site.guards.amounts import typed_amounts
from bench.site.guards.bare_words import bare_directions
from bench.site.guards.literals import printed_literals
from bench.site.guards.objection import Design, Objection
from bench.site.guards.prose import Prose

__all__ = ["Design", "Objection", "objections"]


def objections(
    source: str, jinja: Environment, design: Design, statements: Mapping[str, str]
) -> list[Objection]:
    """`statements` are those of the claims that the page cites."""
    prose, typed = _read(source, jinja, design)
    return sorted({*typed, *bare_directions(prose, statements)})


@lru_cache(maxsize=256)  # under `mkdocs serve`, only the edited template is parsed again
def _read(source: str, jinja: Environment, design: Design) -> tuple[Prose, list[Objection]]:
    template = jinja.parse(source)
    prose = Prose(template, str(jinja.globals["lang"]))
    return prose, [*typed_amounts(prose, design), *printed_literals(template, design)]
