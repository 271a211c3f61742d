"""A study's detailed conditions, read from its specs so that they cannot disagree with what ran."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any

from bench.fitting import Fit
from bench.presentation.names import SPEC_NAMES
from bench.presentation.numbers import count, plain
from bench.presentation.tables import TableRow
from bench.reporting.report import Report


def conditions_table(report: Report, table: str) -> list[TableRow]:
    layout = report.study.experiment.tables[table]

    def name(key: str) -> str:
        is_ours = key in SPEC_NAMES and key not in report.own_words
        return SPEC_NAMES[key].to(report.language) if is_ours else report.name(key)

    def shown(levels: list[Any]) -> str:
        if len(levels) > 3 and type(levels[0]) is int and levels == list(range(levels[0], levels[-1] + 1)):
            return report.say(f"{levels[0]} to {levels[-1]}", f"{levels[0]}〜{levels[-1]}")
        return report.say("; ", "、").join(map(word, levels))

    def word(level: Any) -> str:
        if isinstance(level, tuple) and [isinstance(each, str) for each in level] == [True, False]:
            return f"{level[0]}={level[1]}"  # a parameter and its value
        if isinstance(level, tuple | list | range):
            return shown(list(level))
        if isinstance(level, bool) and report.study.is_short:
            return str(level)
        if isinstance(level, bool) or level is None:
            return report.say("yes", "あり") if level else report.say("no", "なし")
        return plain(level) if isinstance(level, int | float) else name(str(level))

    varied = {name(factor): layout.levels(factor) for factor in layout.factors}
    in_specs = _spec_levels(report.study.fits.get(table, []))
    fixed = {name(key): levels for key, levels in in_specs.items() if levels not in varied.values()}
    settings = {name(key): [value] for key, value in layout.settings.items()}
    entries = {label: shown(levels) for label, levels in (fixed | varied | settings).items()}
    entries[report.say("runs", "実行回数")] = count(len(layout.points))
    item, value = report.say("item", "項目"), report.say("levels", "値")
    # As plain text, or one number among the levels would align the whole column as numbers.
    return [{item: label, value: str(text)} for label, text in entries.items()]


def _spec_levels(fits: list[Fit]) -> dict[str, list[Any]]:
    levels: dict[str, dict[Any, None]] = defaultdict(dict)
    for fit in fits:
        for key, value in _flatten(fit, ""):
            levels[key][value] = None
    return {key: list(values) for key, values in levels.items()}


def _flatten(spec: Any, prefix: str) -> Iterator[tuple[str, Any]]:
    if prefix == "data.":
        yield "data", type(spec).__name__
    for field in fields(spec):
        value = getattr(spec, field.name)
        if field.repr and is_dataclass(value):
            yield from _flatten(value, prefix or f"{field.name}.")
        elif field.repr:
            yield prefix + field.name, value
