"""Figures, tables and verdicts are most of a build's time, so each is cached under its records and code."""

from collections.abc import Callable
from dataclasses import astuple
from functools import lru_cache
from pathlib import Path
from typing import Any

from bench.cache import Cache
from bench.experiments.catalog import Study
from bench.experiments.faults import study_code
from bench.experiments.lab_file import LAB_FILE
from bench.files import digest
from bench.presentation.svg import Drawing
from bench.presentation.tables import table_csv, table_html
from bench.reporting.claims import Check, Verdict
from bench.reporting.exhibits import as_rows
from bench.reporting.report import Report
from bench.sources.libraries import library_versions
from bench.sources.reach import Reference, code_reached
from bench.sources.reads import Watch, checksum

_MAKERS = (__name__, "bench.reporting.conditions", "bench.reporting.loading")


def study_figure(report: Report, what: str, cache_folder: Path, make: Callable[[], Drawing]) -> Drawing:
    """`what` tells it from the study's other figures."""
    return Drawing(*_cached(report, f"figure {what}", cache_folder, lambda: astuple(make())))


def study_table(report: Report, what: str, cache_folder: Path, make: Callable[[], Any]) -> tuple[str, str]:
    html, csv = _cached(report, f"table {what}", cache_folder, lambda: table_forms(make()))
    return html, csv


def table_forms(table: Any) -> tuple[str, str]:
    """Rows or a DataFrame, as HTML and as CSV."""
    rows = as_rows(table)
    if not rows:
        raise ValueError("a table has no rows")
    return table_html(rows), table_csv(rows).decode()


def judged_claims(report: Report, cache_folder: Path) -> dict[str, Verdict]:
    stored = _cached(report, "verdicts", cache_folder, lambda: list(map(astuple, report.verdicts.values())))
    return {
        name: Verdict(study, name, statement, tuple(files), tuple(Check(*check) for check in checks))
        for study, name, statement, files, checks in stored
    }


def _cached(report: Report, what: str, cache_folder: Path, make: Callable[[], Any]) -> Any:
    key, watch = _report_key(report), _report_code(report.study)[1]
    return Cache(cache_folder / "derived").remember(digest(what, key), make, watch)


@lru_cache(maxsize=32)
def _report_key(report: Report) -> str:
    study = report.study
    return digest(
        repr(report.catalogue), study.fingerprint, _report_code(study)[0], *report.records.files.values()
    )


@lru_cache(maxsize=32)
def _report_code(study: Study) -> tuple[str, Watch]:
    """A digest of the code that its report reaches, the engine's too, and a watch over what that reads."""
    modules = (f"{study.package}.experiment", f"{study.package}.report", *_MAKERS)
    with study_code(study.folder):
        code = code_reached(map(Reference, modules), "bench")
    watch = study.watch(code)
    drawn_with = library_versions(("matplotlib",))
    named = sorted(path.name for path in watch.named)  # one that was absent may be there now
    return digest(code.fingerprint, repr([drawn_with, named, checksum(study.root / LAB_FILE)])), watch
