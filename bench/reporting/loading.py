"""A study's report: its subclass of `Report`, or one made of the functions in its files."""

import inspect
from collections.abc import Mapping
from typing import Any

import pandas as pd

from bench.errors import LabError
from bench.experiments.calls import is_experiment
from bench.experiments.catalog import Study
from bench.experiments.design import MAIN_TABLE
from bench.experiments.records import Records
from bench.presentation.language import Language, Text
from bench.reporting.report import Report
from bench.reporting.results import Mean, at_levels


class ShortReport(Report):
    """The `r` of a study in the short form. It takes a level as the experiment has it, or a list of them."""

    def mean(self, column: str, /, **levels: object) -> Mean:
        """The mean over the seeds, with its 95% interval. Every factor that varies must be named."""
        return self.results(column, *levels).at(levels).mean()

    def gain(self, column: str, factor: str, level: object, baseline: object, /, **levels: object) -> Mean:
        """The mean at `level` of the factor less that at `baseline`, paired seed by seed."""
        return self.results(column, factor, *levels).at(levels).gain(factor, level, baseline)

    def rows(self, table: str = MAIN_TABLE, /, **levels: object) -> pd.DataFrame:
        return at_levels(super().rows(table), levels)


def load_report(study: Study, records: Records, language: Language) -> Report:
    path = study.folder / "report.py"
    stated = [vars(study.module("report"))] if path.exists() else []
    classes: list[type[Report]] = [
        each
        for module in stated
        for each in module.values()
        if isinstance(each, type) and issubclass(each, Report) and each.__module__ == module["__name__"]
    ]
    if classes and not study.is_short:
        return classes[0](study, records, language)
    if not (study.is_short or stated):
        raise LabError(f"The study {study.name} has no report. Write {path}.")
    bases: tuple[type[Report], ...] = (*classes[:1], ShortReport)
    members: dict[str, Any] = {"names": dict(bases[0].names)}
    for module in (vars(study.module("experiment")), *stated):
        members["names"] |= {key: Text.of(name) for key, name in module.get("NAMES", {}).items()}
        members |= _methods(module)
    report: Report = type("Report", bases, members)(study, records, language)
    return report


def _methods(module: Mapping[str, Any]) -> dict[str, Any]:
    """Its claims, and its other functions of `r`."""
    taken = {*dir(ShortReport), "study", "records", "language", "catalogue"}
    methods = {}
    for name, each in module.items():
        if not inspect.isfunction(each) or is_experiment(each):
            continue
        if hasattr(each, "claim") and name in taken:
            raise LabError(
                f"{module['__file__']}: r.{name} exists, so a claim cannot be named {name}. Rename it."
            )
        if hasattr(each, "claim") or (
            name not in taken and [*inspect.signature(each).parameters][:1] == ["r"]
        ):
            methods[name] = each
    return methods
