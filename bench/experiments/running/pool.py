"""Workers on this machine: one single-threaded process a core."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass

from bench.errors import LabError


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: int
    check_alive: Callable[[], None] = lambda: None
    """Raises if no result can come any more."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    # Forked workers start with NumPy and pandas loaded. Only Linux forks safely.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(count, context, initializer=_follow_parent) as executor:
        try:
            yield Workers(executor, count)
        except BrokenProcessPool as error:
            raise LabError(
                "A worker process died, perhaps for lack of memory. The finished fits are cached: "
                "run the command again to go on, with fewer --jobs if it happens again."
            ) from error
        except BaseException:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()
            raise


def _follow_parent() -> None:
    """Leaves Ctrl-C to the parent, and exits when the parent is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
