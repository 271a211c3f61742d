"""What the guards need to know of the studies that a page uses, and how they advise its author."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from bench.errors import LabError
from bench.experiments.calls import REPEAT, ROW
from bench.experiments.catalog import Study
from bench.reporting.report import Report
from bench.site.guards import Design, Objection
from bench.site.guards.settings import Factor

_MEANS_TRIED = 300


def design_of(page: str, studies: Mapping[str, Study], reports: Iterable[Report]) -> Design:
    own = [studies[page]] if page in studies else studies.values()
    factors: list[Factor] = []
    results: set[str] = set()
    for report in reports:
        for name, table in report.study.experiment.tables.items():
            factors += [
                Factor((each, report.name(each)), tuple(map(_level, table.levels(each))))
                for each in table.factors
            ]
            results |= {*report.records.tables.get(name, ())} - {*table.keys, ROW}
    return Design(frozenset(design_shares(own)), tuple(factors), frozenset(results))


def design_shares(studies: Iterable[Study]) -> set[float]:
    """Levels that may be shares of positives. An author's short form has none: its subject is unknown."""
    return {share for study in studies for share in _shares(study)}


def what_to_write(typed: Objection, report: Report | None, design: Design) -> str:
    """For a typed number: the setting that it may be, and the call that prints the mean nearest to it."""
    number, value = typed.number, typed.value
    settings = [each.names[0] for each in design.factors if each.has(value) and REPEAT not in each.names]
    advice = f" If it is a setting, name its factor beside it: {settings[0]} = {number}." if settings else ""
    means = _some_means(report) if report and report.study.is_short else {}
    if not means or value is None:
        return advice
    nearest = min(means, key=lambda call: abs(means[call] - value))
    if typed.is_whole and not math.isclose(means[nearest], value, rel_tol=0.01, abs_tol=0.5):
        return advice
    form = "pct" if number.endswith("%") else "count" if typed.is_whole else "num"
    return f"{advice} A result is printed as in {{{{ {nearest} | {form} }}}}."


@lru_cache(maxsize=8)  # a first draft may type dozens of numbers
def _some_means(report: Report) -> dict[str, float]:
    return dict(islice(_means(report), _MEANS_TRIED))


def _means(report: Report) -> Iterator[tuple[str, float]]:
    for column in (
        report.rows().select_dtypes("number").columns.difference([*report.study.experiment.runs.keys, ROW])
    ):
        with suppress(LabError):
            results = report.results(column)
            for levels, part in results.split(results.open_factors()):
                named = "".join(
                    f", {name}={json.dumps(level, ensure_ascii=False)}" for name, level in levels.items()
                )
                yield f'r.mean("{column}"{named})', part.mean()


def _level(level: object) -> object:
    return level if isinstance(level, int | float) else str(level)


@lru_cache(maxsize=128)
def _shares(study: Study) -> set[float]:
    try:
        tables = study.experiment.tables.values() if study.is_ours or not study.is_short else ()
    except LabError:  # a study that cannot be loaded is a problem of its own
        return set()
    levels = (level for table in tables for factor in table.factors for level in table.levels(factor))
    return {level for level in levels if isinstance(level, float) and 0 < level < 1}
