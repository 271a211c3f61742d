"""Reruns of the two base studies: cold, unchanged, and from cached scores."""

import re
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.experiments.catalog import find_studies
from bench.experiments.running.jobs import Job, work
from bench.experiments.running.plan import runs_of
from bench.experiments.running.pool import usable_cores
from bench.sources.reads import Watch
from tests.benchmarks.timing import Result, timed

STUDIES = ("accuracy-trap", "threshold-tuning")


def measure() -> Iterator[Result]:
    plain, _ = timed("tests.benchmarks.plain")
    with TemporaryDirectory() as folder:
        data = Path(folder, "data")

        def rerun() -> tuple[float, int]:
            seconds, output = timed(
                "bench", "run", *STUDIES, "--data", data, "--cache", Path(folder, "cache")
            )
            return seconds, int(re.findall(r"(\d+) fitted", output)[0])

        (cold, fits), (unchanged, unchanged_fits) = rerun(), rerun()
        shutil.rmtree(data)  # like a new revision, this has every run measured again
        remeasured, remeasured_fits = rerun()
    limit = float(timed("tests.benchmarks.rerun")[1]) / usable_cores()
    yield f"Cold rerun ({fits} fits) against a plain script, s", cold, plain, "0.5 or less"
    yield "The same against the limit, s", cold, limit, "1.15 or less"
    yield (
        f"Nothing changed ({unchanged_fits} fits) against the cold rerun, s",
        unchanged,
        cold,
        "under 0.1, no fit",
    )
    yield f"New rule or metric ({remeasured_fits} fits) against the cold rerun, s", remeasured, cold, "no fit"


def fitting_seconds() -> float:
    """Data, fits and predictions on one thread of an otherwise idle machine, with the libraries loaded."""
    specs = dict.fromkeys(run.spec for study in find_studies(STUDIES) for run in runs_of(study))
    jobs = [Job(spec, [], Watch()) for spec in specs]
    for job in jobs[:4]:
        work(job, None)
    started = time.perf_counter()
    for job in jobs:
        work(job, None)
    return time.perf_counter() - started


if __name__ == "__main__":
    print(fitting_seconds())
