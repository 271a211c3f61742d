"""A lab of one's own, with the default settings: the three commands on 10,000 rows, and a million."""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from threadpoolctl import threadpool_limits

from bench.experiments.lab import Lab
from bench.experiments.running.pool import usable_cores
from tests.benchmarks.timing import Result, timed
from tests.own.visits import as_typed, visits


def new_lab(folder: Path, rows: int) -> tuple[Path, float]:
    file, lab = folder / f"{rows}.csv", folder / f"shop{rows}"
    as_typed(visits(rows)).drop(columns=["day", "customer_id"]).to_csv(file, index=False)
    return lab, timed("bench", "new", lab, "--from", file, "--label", "bought", "--lang", "en")[0]


def seconds_of_fits(lab: Path) -> float:
    """On one thread, with the libraries and the data already loaded."""
    (study,) = Lab.find(start=lab).studies.values()
    fits = list(dict.fromkeys(fit for table in study.fits.values() for fit in table))
    with threadpool_limits(1):
        for first in {fit.model: fit for fit in fits}.values():
            first.run()
        started = time.process_time()
        for fit in fits:
            fit.run()
        return time.process_time() - started


def time_and_memory(lab: Path) -> tuple[float, float]:
    """Of `run`, with the peak megabytes of its largest process."""
    started = time.perf_counter()
    command = f"cd {lab} && exec {sys.executable} -m bench run --fresh >/dev/null 2>&1"
    _, status, usage = os.wait4(os.spawnlp(os.P_NOWAIT, "sh", "sh", "-c", command), 0)
    if status:
        sys.exit(f"The run in {lab} failed.")
    return time.perf_counter() - started, usage.ru_maxrss / 2**10


def measure() -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        lab, making = new_lab(Path(folder), 10_000)
        running, building = (timed("bench", command, cwd=lab)[0] for command in ("run", "build"))
        limit = seconds_of_fits(lab) / usable_cores()
        yield "An own lab's `run` against its fits over the cores, s", running, limit, "1.2 or less"
        yield "The same, from file to site, s", making + running + building, limit, "about 120 s"
        few, many = (time_and_memory(new_lab(Path(folder), rows)[0]) for rows in (100_000, 1_000_000))
        yield "A million rows against 100,000, s", many[0], few[0], "about 10"
        yield "The same, peak memory of a process, MB", many[1], few[1], "10 or less"
