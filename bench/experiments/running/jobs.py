"""What one worker does at a time: make one spec's result, and measure every run that names it."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, reduce
from operator import or_

from bench.cache import Entry
from bench.experiments.catalog import Spec
from bench.experiments.design import Row
from bench.experiments.faults import explain
from bench.experiments.running.plan import Run
from bench.fitting import Fit
from bench.sources.reads import Checksums, Watch, watching


@dataclass(frozen=True)
class Job:
    spec: Spec | None
    """A simulation has none."""
    runs: list[Run]
    watch: Watch


@dataclass
class Outcome:
    rows: list[list[Row]] = field(default_factory=list)
    """Of each of the job's runs."""
    new_content: bytes | None = None
    """The spec's result, unless it came from the cache."""
    failure: str = ""
    read: Checksums = field(default_factory=dict)
    """The data files that the rows rest on."""


def jobs_of(runs: Iterable[Run]) -> list[Job]:
    """A fit that several runs name is made once."""
    sharing: dict[object, list[Run]] = defaultdict(list)
    for run in runs:
        sharing[run.spec or run].append(run)
    return [Job(each[0].spec, each, reduce(or_, (run.watch for run in each))) for each in sharing.values()]


def work(job: Job, cached: Entry | None) -> Outcome:
    """A failure comes back as text, since not every exception survives the journey from a worker."""
    _use_one_thread(os.getpid())
    outcome, result = Outcome(), None
    step: Spec | Run | None = job.spec
    try:
        with watching(job.watch):
            if job.spec:
                content = cached.content if cached else job.spec.compute()
                result = job.spec.decode(content)
                outcome.new_content = None if cached else content
            for step in job.runs:
                outcome.rows.append(step.rows(result))
    except (Exception, SystemExit) as error:
        what = "fit" if isinstance(step, Fit) else "run"
        outcome.failure = f"{explain(error)}\nThe {what} that failed: {step}"
    outcome.read = {**(cached.read if cached else {}), **job.watch.checksums()}
    return outcome


@cache
def _use_one_thread(_process: int) -> None:
    """Sums then run in one order whatever --jobs is, and workers do not fight over cores.

    It runs once in each process. A forked one that used its parent's OpenMP threads would hang.
    """
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)
    # For libraries that load later. LightGBM counts cores through joblib, which reads the last of these.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "LOKY_MAX_CPU_COUNT"):
        os.environ[name] = "1"
