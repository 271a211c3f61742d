"""What the reader means by the form's values and the files that they gave."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from typing import Any, NamedTuple

from bench.messages import RefusalError, Voice
from bench.predictions import File, Options, Result, run
from bench.predictions.commands import Command
from bench.predictions.loading import same_cases
from bench.predictions.loading.roles import looks_scored
from bench.reading.conventions import named_as

_SEVERAL = ("label", "score", "id", "ignore")
_NUMBERS = (
    *("target", "confidence", "beta", "prevalence", "baseline", "threshold"),
    *("miss_cost", "false_alarm_cost", "review_cost", "review_limit"),
)
_BETWEEN_REQUIREMENTS = re.compile(r"[;、]|,(?!\d)")  # not a decimal comma


class Outcome(NamedTuple):
    command: Command
    answer: Result | RefusalError


def read_options(values: Mapping[str, Sequence[str]]) -> Options:
    """From each field's values, as the form's `readOptions` gives them.

    >>> read_options({"task": ["audit"], "threshold": ["0.3"], "require": ["recall>=0.8, f1>=0,5"]}).given
    {'threshold': 0.3, 'require': ['recall>=0.8', 'f1>=0,5']}
    """
    options: dict[str, Any] = {}
    for name, texts in values.items():
        if name in _SEVERAL:
            options[name] = texts
        elif name == "require":
            stated = _BETWEEN_REQUIREMENTS.split(unicodedata.normalize("NFKC", texts[0]))
            options[name] = [each.strip() for each in stated if each.strip()]
        elif name != "task":
            options[name.removesuffix("_column")] = float(texts[0]) if name in _NUMBERS else texts[0]
    if options.get("metric") == "objective":
        del options["metric"]
    elif options.get("objective") == "f1":  # where the list starts, so it asks for nothing
        del options["objective"]
    return Options(**options)


def arranged(roles: dict[File, str], task: Command | None, options: Options) -> dict[File, str] | None:
    """Two files are two models' if they hold the same cases, and otherwise one of them holds the test rows.

    None if only the reader can tell which.
    """
    pair = [file for file, role in roles.items() if role in ("rows", "test")]
    if len(pair) != 2:
        return roles
    if task in (None, "compare") and _are_two_models(pair, options):
        return roles | dict.fromkeys(pair, "rows")
    if task == "compare" or "test" in roles.values():
        return roles
    named = [file for file in pair if named_as("test_flag", file.name)]
    return roles | {named[0]: "test"} if len(named) == 1 else None


def _are_two_models(pair: list[File], options: Options) -> bool:
    for first, second in permutations(pair):  # only one of them may hold the labels
        with suppress(RefusalError):
            return same_cases(first.sheet(options.encoding), second.sheet(options.encoding), options.picks())
    return False


def work_out(roles: dict[File, str], task: Command | None, options: Options, say: Voice) -> Outcome:
    """Without a `task`, several models are compared, and one is checked."""
    files = [file for file, role in roles.items() if role == "rows"]
    further: dict[str, Any] = {role: file for file, role in roles.items() if role != "rows"}

    def attempt(command: Command) -> Outcome:
        try:
            return Outcome(command, run(command, files, replace(options, **further), say))
        except RefusalError as refusal:
            return Outcome(command, refusal)

    if task or len(files) > 1:
        return attempt(task or "compare")
    check = attempt("check")
    if not isinstance(check.answer, RefusalError):
        return check
    if check.answer.command == "compare":
        return attempt("compare")
    if check.answer.options[:1] == ["score"] and _may_be_models(check.answer.choices, files[0], options):
        comparison = attempt("compare")
        return comparison if isinstance(comparison.answer, Result) else check
    return check


def _may_be_models(candidates: list[str], file: File, options: Options) -> bool:
    """Whether the columns that could be the score were named as scores, or all look like a model's."""
    if options.score:
        return len(options.score) > 1 >= len(options.label)
    columns = [column for column in file.sheet(options.encoding).columns if column.name in candidates]
    return len(columns) > 1 and all(map(looks_scored, columns))
