"""`make readme` also writes the manual's Python reference, from the docstrings."""

import doctest
import inspect
import textwrap
from collections.abc import Iterator
from importlib import import_module
from typing import Any

import bench
from bench.experiments.lab import Lab

PAGE = "docs/manual/reference.md"
NAMES = (
    *(f"bench.{name}" for name in sorted(bench.__all__, key=str.casefold)),
    "bench.decision.Objective",
    "bench.decision.safe_threshold",
    "bench.decision.threshold_interval",
    "bench.decision.outlook",
    "bench.decision.average_precision_interval",
    "bench.decision.money",
    "bench.decision.fit_sigmoid",
    "bench.decision.fit_isotonic",
    "bench.decision.shift_prevalence",
    "bench.fitting.Model",
)
_OPENING = """\
---
title: Python reference
description: Each function and class, with its arguments and a tested example.
order: 50
---
<!-- Written by `make readme`. Edit the docstrings. -->

# Python reference

Input that cannot be used raises a `ValueError` that names the cause.
[Installing](commands.md#outside-a-checkout) says how to get the package.
"""
_WIDTH = 100


def reference_page() -> str:
    return "\n".join([_OPENING, *(part for name in NAMES for part in _entry(name))])


def _entry(name: str) -> Iterator[str]:
    home, _, own = name.rpartition(".")
    value = getattr(import_module(home), own)
    yield f"## `{name}`\n"
    yield f"```text\n{_call(own, value)}\n```\n"
    text, mark, examples = (inspect.getdoc(value) or "").partition(">>> ")
    yield f"{text.strip()}\n"
    if mark:
        parsed = doctest.DocTestParser().get_examples(mark + examples)
        namespace = vars(import_module(value.__module__))
        used = {word for each in parsed for word in compile(each.source, name, "exec").co_names}
        public = [each for each in vars(import_module(home))["__all__"] if each in used & namespace.keys()]
        imports = f"from {home} import {', '.join(sorted({own, *public}))}"
        yield f"```pycon\n{mark}{imports}\n{mark}{examples}\n\n```\n"


def _call(name: str, value: Any) -> str:
    """Without the annotations, in which NumPy's `ArrayLike` would fill a screen."""
    signature = inspect.signature(value)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    call = f"{name}{signature.replace(parameters=bare, return_annotation=signature.empty)}"
    return textwrap.fill(call, _WIDTH, subsequent_indent="    ", break_on_hyphens=False)


if __name__ == "__main__":
    (Lab.find().root / PAGE).write_text(reference_page(), encoding="utf-8")
