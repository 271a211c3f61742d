"""Runs jobs on workers. Only this process touches the cache, and it holds few scores at a time."""

import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from typing import Any

from bench.cache import Entry
from bench.errors import LabError
from bench.fitting.fit import Fit
from bench.fitting.running.cache import ScoreCache, Spec
from bench.fitting.running.cluster import cluster_workers, installation, packed, why_different
from bench.fitting.running.pool import Workers, local_workers, usable_cores
from bench.sources.reads import Checksums, Watch, watching

_QUEUED_PER_WORKER = 3
_PATIENCE_SECONDS = 10


@dataclass(frozen=True)
class Job:
    """One fit, and everything that is to be measured on it. A simulation has no spec."""

    spec: Spec | None
    measures: tuple[Callable[[Any], Any], ...]
    watch: Watch = field(default_factory=Watch)


@dataclass(frozen=True)
class Outcome:
    results: list[Any]
    new_content: bytes | None
    """The scores, unless they came from the cache."""
    failure: str = ""
    read: Checksums = field(default_factory=dict)
    """The data files that the results rest on."""


@dataclass(frozen=True)
class Runner:
    cache: ScoreCache | None = None
    fresh: bool = False
    """Fit even what is cached."""
    jobs: int | None = None
    scheduler: str | None = None

    def run(self, jobs: Iterable[Job]) -> Iterator[tuple[Job, Outcome]]:
        """Yields jobs as they end, in any order. The first failure stops the run."""
        waiting = iter(jobs)
        running: dict[Future[Outcome], Job] = {}
        with self._workers() as workers:
            while True:
                for job in islice(waiting, workers.count * _QUEUED_PER_WORKER - len(running)):
                    running[self._submit(job, workers)] = job
                if not running:
                    return
                ended, _ = wait(running, timeout=_PATIENCE_SECONDS, return_when=FIRST_COMPLETED)
                if not ended:
                    workers.check_alive()
                for future in ended:
                    job = running.pop(future)
                    yield job, self._accept(job, future)

    def _workers(self) -> AbstractContextManager[Workers]:
        return (
            cluster_workers(self.scheduler) if self.scheduler else local_workers(self.jobs or usable_cores())
        )

    def _cached(self, job: Job) -> Entry | None:
        return (
            self.cache.load(job.spec, job.watch.root) if self.cache and job.spec and not self.fresh else None
        )

    def _submit(self, job: Job, workers: Workers) -> Future[Outcome]:
        if not self.scheduler:
            return workers.executor.submit(work, job, self._cached(job))
        wanted = installation(job.spec.packages if job.spec else ())
        return workers.executor.submit(work_elsewhere, packed(job), self._cached(job), wanted)

    def _accept(self, job: Job, future: Future[Outcome]) -> Outcome:
        if self.scheduler and (future.cancelled() or future.exception()):
            cause = "the scheduler is gone" if future.cancelled() else future.exception()
            raise LabError(f"The cluster lost {job.spec or job.measures[0]}: {cause}. Run again to go on.")
        outcome = future.result()
        # A worker that was not forked has not seen what the study read on import.
        outcome = replace(outcome, read={**job.watch.checksums(), **outcome.read})
        if self.cache and job.spec and outcome.new_content:
            self.cache.store(job.spec, Entry(outcome.new_content, outcome.read))
        if outcome.failure:
            raise LabError(outcome.failure)
        return outcome


def work_elsewhere(job: bytes, cached: Entry | None, wanted: dict[str, str | None]) -> Outcome:
    """Runs in a cluster's worker, if that has what this machine has."""
    difference = why_different(wanted)
    return Outcome([], None, difference) if difference else work(pickle.loads(job), cached)


def work(job: Job, cached: Entry | None) -> Outcome:
    """Runs in a worker. A failure comes back as text, since not every exception survives the journey."""
    _use_one_thread(os.getpid())
    with watching(job.watch):
        outcome = _measured(job, cached.content if cached else None)
    return replace(outcome, read={**(cached.read if cached else {}), **job.watch.checksums()})


def _measured(job: Job, cached: bytes | None) -> Outcome:
    new_content = scores = None
    if job.spec:
        try:
            new_content = None if cached else job.spec.compute()
            scores = job.spec.decode(cached or new_content or b"")
        except Exception as error:
            what = "fit" if isinstance(job.spec, Fit) else "run"
            return Outcome([], None, f"{_explain(error)}\nThe {what} that failed: {job.spec}")
    results = []
    for measure in job.measures:
        try:
            results.append(measure(scores))
        except Exception as error:
            return Outcome([], new_content, f"{_explain(error)}\nThe run that failed: {measure}")
    return Outcome(results, new_content)


def _explain(error: Exception) -> str:
    return str(error) if isinstance(error, LabError) else f"{type(error).__name__}: {error}"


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
