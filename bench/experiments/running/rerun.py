"""Runs studies and writes their records."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from bench.errors import LabError
from bench.experiments.catalog import Study
from bench.experiments.design import USE_DEF, Row
from bench.experiments.faults import require_sendable, study_code
from bench.experiments.records import write_records
from bench.experiments.running.plan import Run, runs_of, tabulate
from bench.experiments.running.runner import Progress, Runner
from bench.sources.reads import Checksums, checksum


def rerun(studies: Sequence[Study], folder: Path, runner: Runner, progress: Progress) -> Iterator[Study]:
    """Yields each study once its records are written, which is only when all of its runs have ended."""
    require_runnable(studies)
    planned = {study.name: (study, runs_of(study)) for study in studies}
    waiting = Counter({name: len(runs) for name, (_, runs) in planned.items()})
    measured: dict[Run, list[Row]] = {}
    inputs: dict[str, set[tuple[str, str]]] = defaultdict(set)
    every_run = [run for _, runs in planned.values() for run in runs]
    for run, rows, read in runner.run(every_run, progress):
        measured[run] = rows
        inputs[run.study] |= read.items()
        waiting[run.study] -= 1
        if not waiting[run.study]:
            study, runs = planned[run.study]
            # In the design's order, so that the columns do not depend on which run ended first.
            tables = tabulate(study, {each: measured.pop(each) for each in runs})
            write_records(study, tables, _settled(study, inputs[study.name]), folder)
            yield study


def _settled(study: Study, read: set[tuple[str, str]]) -> Checksums:
    """Refuses records whose runs may have seen different contents of a file."""
    now = {name: checksum(study.root / name) for name, _ in read}
    for name, seen in sorted(read):
        if now[name] not in (seen, None):
            raise LabError(
                f"{name} changed while {study.name} ran. If you edited it, run the command again. "
                "If the study writes it, write to a temporary folder instead."
            )
    return {name: seen for name, seen in read if now[name]}


def require_runnable(studies: Sequence[Study]) -> None:
    """So that a fit that cannot travel, or a missing data file or package, is named before the first fit."""
    for study in studies:
        fits = [fit for table in study.fits.values() for fit in table]
        with study_code(study.folder / "experiment.py"):
            require_sendable(set(fits), "A fit", USE_DEF)
        for file in study.inputs:
            _ = file.checksum
        _ = study.code  # a mistake in it is no missing package
        try:
            _ = study.versions
        except LabError as error:
            raise LabError(f"Cannot run {study.name}. {error} Or name only the other studies.") from error
