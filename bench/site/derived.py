"""Figures, tables and verdicts are most of a build's time, so each is cached under its records and code."""

from collections.abc import Callable, Sequence
from dataclasses import astuple
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import bench
from bench.cache import Cache
from bench.experiments.catalog import Study, all_studies
from bench.files import digest
from bench.presentation.svg import Drawing, draw
from bench.presentation.tables import TableRow, table_csv, table_html
from bench.reporting.claims import Check, Verdict
from bench.reporting.report import Report


def figure_drawing(report: Report, name: str, cache_folder: Path) -> Drawing:
    paint = getattr(report, f"{name.replace('-', '_')}_figure")
    salt = f"{report.study.name}-{name}"
    return Drawing(*_cached(report, f"figure {name}", cache_folder, lambda: astuple(draw(paint, salt))))


def table_forms(rows: Sequence[TableRow]) -> tuple[str, str]:
    """As HTML and as CSV."""
    if not rows:
        raise ValueError("a table has no rows")
    return table_html(rows), table_csv(rows).decode()


def study_table(
    report: Report, name: str, cache_folder: Path, rows: Callable[[], Sequence[TableRow]]
) -> tuple[str, str]:
    html, csv = _cached(report, f"table {name}", cache_folder, lambda: table_forms(rows()))
    return html, csv


def judged_claims(report: Report, cache_folder: Path) -> dict[str, Verdict]:
    stored = _cached(report, "verdicts", cache_folder, lambda: list(map(astuple, report.verdicts.values())))
    return {
        name: Verdict(study, name, statement, tuple(files), tuple(Check(*check) for check in checks))
        for study, name, statement, files, checks in stored
    }


def _cached(report: Report, what: str, cache_folder: Path, make: Callable[[], Any]) -> Any:
    return Cache(cache_folder / "derived").remember(digest(what, _report_key(report)), make)


@lru_cache(maxsize=32)
def _report_key(report: Report) -> str:
    study = report.study
    return digest(
        repr(report.catalogue), study.fingerprint, _report_code(study), *report.records.files.values()
    )


@cache
def _report_code(study: Study) -> str:
    """The study's folder, and each folder of the package or of another study that it leads to."""
    package = Path(bench.__file__).parent
    unread = {f"bench.{path.parent.name}": path.parent for path in sorted(package.glob("*/__init__.py"))}
    unread |= {each.package: each.folder for each in all_studies(study.folder.parent).values()}
    unread |= {"from bench import": package, "bench.studies.shared": package / "studies" / "shared"}
    del unread["bench.site"], unread["bench.cli"]  # named there, but no report may import them
    sources = [_sources(study.folder)]
    for source in sources:  # grows meanwhile
        sources += [_sources(unread.pop(name)) for name in list(unread) if name.encode() in source]
    return digest(
        *map(version, ("matplotlib", "numpy", "pandas", "scipy")), Path(__file__).read_bytes(), *sources
    )


def _sources(folder: Path) -> bytes:
    paths = (path for path in sorted(folder.iterdir()) if path.suffix in (".py", ".yml", ".json"))
    return b"\0".join(path.read_bytes() for path in paths if path.is_file() and path.name != "sample.py")
