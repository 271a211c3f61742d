"""Hands runs to workers. Only this process touches the cache, and it holds few results at a time."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from bench.cache import Entry
from bench.errors import LabError
from bench.experiments.design import Row
from bench.experiments.running.cache import cache_key, shelf
from bench.experiments.running.cluster import cluster_workers, send
from bench.experiments.running.jobs import Job, Outcome, jobs_of, work
from bench.experiments.running.plan import Run
from bench.experiments.running.pool import Workers, local_workers, usable_cores
from bench.sources.reads import Checksums

Progress = Callable[[int, int], None]
"""Takes the jobs done and the jobs in all."""

_QUEUED_PER_WORKER = 3
_PATIENCE_SECONDS = 10


@dataclass
class Runner:
    cache: Path | None = None
    fresh: bool = False
    """Compute even what is cached."""
    jobs: int | None = None
    scheduler: str | None = None
    computed: int = 0
    reused: int = 0
    """The specs that it has computed so far, and those that it has taken from the cache."""

    def run(
        self, runs: Sequence[Run], progress: Progress = lambda *_: None
    ) -> Iterator[tuple[Run, list[Row], Checksums]]:
        """Each run with its rows and data files, in any order. The first failure stops them all."""
        jobs = jobs_of(runs)
        progress(0, len(jobs))
        for done, (job, outcome) in enumerate(self._outcomes(iter(jobs)), start=1):
            progress(done, len(jobs))
            for run, rows in zip(job.runs, outcome.rows, strict=True):
                yield run, rows, outcome.read

    def _outcomes(self, waiting: Iterator[Job]) -> Iterator[tuple[Job, Outcome]]:
        running: dict[Future[Outcome], Job] = {}
        count = self.jobs or usable_cores()
        with cluster_workers(self.scheduler) if self.scheduler else local_workers(count) as workers:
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

    def _submit(self, job: Job, workers: Workers) -> Future[Outcome]:
        cached = None
        if self.cache and job.spec and not self.fresh:
            cached = shelf(self.cache, job.spec).load(cache_key(job.spec), job.watch.root)
        return send(job, cached, workers) if self.scheduler else workers.executor.submit(work, job, cached)

    def _accept(self, job: Job, future: Future[Outcome]) -> Outcome:
        if self.scheduler and (future.cancelled() or future.exception()):
            cause = "the scheduler is gone" if future.cancelled() else future.exception()
            raise LabError(f"The cluster lost {job.spec or job.runs[0]}: {cause}. Run again to go on.")
        outcome = future.result()
        # A worker that was not forked has not seen what the study read on import.
        outcome.read = {**job.watch.checksums(), **outcome.read}
        if job.spec and outcome.new_content:
            self.computed += 1
            if self.cache:
                entry = Entry(outcome.new_content, outcome.read)
                shelf(self.cache, job.spec).store(cache_key(job.spec), entry)
        elif job.spec:
            self.reused += 1
        if outcome.failure:
            raise LabError(outcome.failure)
        return outcome
