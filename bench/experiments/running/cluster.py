"""Workers behind a Dask scheduler. Specs go out and scores come back, so no disk is shared."""

import io
import logging
import pickle
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from bench.cache import Entry
from bench.errors import LabError
from bench.experiments.running.jobs import Job, Outcome, work
from bench.experiments.running.pool import Workers
from bench.files import digest
from bench.fitting.data import Data
from bench.sources.libraries import LIBRARIES, installed_version
from bench.sources.reach import is_own

_CONNECT_SECONDS = 4
_WORKER_SECONDS = 30
_NOT_RUN_BY_WORKERS = ("cli", "packaged", "site")


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    client = _connect(address)

    def check_alive() -> None:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except Exception as error:
            raise LabError(
                f"The scheduler at {address} has no workers, or is gone. Start one with "
                f"`dask worker {address}` and run the command again: the finished fits are cached."
            ) from error

    with client:
        check_alive()
        _require_package(client)
        yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()), check_alive)


def send(job: Job, cached: Entry | None, workers: Workers) -> Future[Outcome]:
    wanted = installation(job.spec.packages if job.spec else ())
    return workers.executor.submit(_work_there, packed(job), cached, wanted)


def _work_there(job: bytes, cached: Entry | None, wanted: Mapping[str, str | None]) -> Outcome:
    """Runs in a worker, if that has what this machine has."""
    difference = why_different(wanted)
    return Outcome(failure=difference) if difference else work(pickle.loads(job), cached)


def packed(job: object) -> bytes:
    """For a worker that has neither the user's modules nor their data file: both travel with the job."""
    import cloudpickle

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
            if (module := sys.modules.get(name or "")) and is_own(module.__name__):
                cloudpickle.register_pickle_by_value(module)
            return value.with_its_rows() if isinstance(value, Data) else super().reducer_override(value)

    Packer(buffer := io.BytesIO()).dump(job)
    return buffer.getvalue()


@cache
def installation(packages: tuple[str, ...] = ()) -> dict[str, str | None]:
    """What must agree between machines for their results to share a cache and a manifest."""
    versions = {name: installed_version(name) for name in (*LIBRARIES, *packages)}
    # A user's code travels as bytecode, which differs from one minor version to the next.
    return versions | {"Python": "{}.{}".format(*sys.version_info), "imbalance-lab": _engine_digest()}


def why_different(wanted: Mapping[str, str | None]) -> str:
    """Runs in a worker, before each job: a worker may join at any time."""
    from distributed import get_worker

    here = installation(tuple(wanted))
    differing = [
        f"{name} {here[name] or 'missing'}, not {version}"
        for name, version in wanted.items()
        if here[name] != version
    ]
    if not differing:
        return ""
    return f"The worker {get_worker().address} has {'; '.join(differing)}. Install the same versions there."


@cache
def _engine_digest() -> str:
    package = Path(__file__).parents[2]
    sources = sorted(
        path
        for path in package.rglob("*.py")
        if path.relative_to(package).parts[0] not in _NOT_RUN_BY_WORKERS
    )
    return digest(*(path.read_bytes() for path in sources))[:12]


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise LabError(
            "--scheduler needs Dask's package `distributed`. It comes with the extra `cluster`: "
            "run `pip install '.[cluster]'` in a clone of the repository."
        ) from error
    # They log tracebacks for what we report. Dask gives the last a level of its own.
    for logger in ("distributed", "tornado", "tornado.application"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise LabError(
            f"Cannot reach a Dask scheduler at {address} ({error}). Check the address and that "
            "`dask scheduler` is running, or leave out --scheduler to fit on this machine."
        ) from error


def _require_package(client: Any) -> None:
    try:
        client.run(_engine_digest)
    except ImportError as error:
        raise LabError(f"A worker cannot load this package ({error}). Install it on every worker.") from error
