"""Seeded jobs on many cores, with results that do not depend on how many."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any, TypeVar

from minotaurus.errors import InputError, MinotaurusError
from minotaurus.search.control import Control

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 61
"""The most that a process pool takes on Windows."""

_JOBS_AHEAD_PER_WORKER = 4
_SECONDS_BETWEEN_LOOKS = 0.05


def core_count() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_WORKERS)


def map_in_order(
    function: Callable[[Job], Result],
    jobs: Iterable[Job],
    control: Control,
    executor: Executor | None = None,
    workers: int | None = None,
) -> Generator[Result, None, None]:
    """`function` of each job, in the jobs' order, until they end or `control` says stop. `jobs` may be endless.

    Without an executor there is a process for each of `workers` (by default, each core), and one worker means this
    process. Close the generator to abandon what is still running. A caller's executor is left open.
    """
    if workers is not None and not 1 <= workers <= MAX_WORKERS:
        raise InputError(f"the number of workers must be from 1 to {MAX_WORKERS}, not {workers}")
    workers = workers or core_count()
    pending: deque[Future[Result]] = deque()
    if executor is not None:
        try:
            yield from _collect(executor, function, iter(jobs), control, pending, workers)
        finally:
            for future in pending:
                future.cancel()
    elif workers == 1 or multiprocessing.current_process().daemon:
        for job in jobs:
            if control.should_stop():
                return
            yield function(job)
    else:
        with _process_pool(workers) as pool:
            yield from _collect(pool, function, iter(jobs), control, pending, workers)


def _collect(
    executor: Executor,
    function: Callable[[Job], Result],
    jobs: Iterator[Job],
    control: Control,
    pending: deque[Future[Result]],
    workers: int,
) -> Iterator[Result]:
    try:
        while not control.should_stop():
            room = workers * _JOBS_AHEAD_PER_WORKER - len(pending)
            pending.extend(executor.submit(function, job) for job in islice(jobs, room))
            if not pending:
                return
            if wait([pending[0]], _SECONDS_BETWEEN_LOOKS).done:
                yield pending.popleft().result()
    except BrokenExecutor:
        # Ctrl-C also reaches workers that are still starting, and then the break is no fault.
        if not control.cancelled:
            raise MinotaurusError("a worker process ended unexpectedly; the machine may be out of memory") from None


class _Worker(SpawnProcess):
    def start(self) -> None:
        # A spawned process first runs the caller's script again. Jobs need only the library, so the script is hidden,
        # and one with no `if __name__ == "__main__"` works too.
        script = sys.modules["__main__"]
        sys.modules["__main__"] = ModuleType("__main__")
        try:
            super().start()
        finally:
            sys.modules["__main__"] = script


class _Workforce(SpawnContext):
    """Remembers its processes, as a pool cannot interrupt a job that has begun."""

    def __init__(self) -> None:
        self.workers: list[_Worker] = []

    def Process(self, *args: Any, **kwargs: Any) -> _Worker:  # type: ignore[override]
        self.workers.append(_Worker(*args, **kwargs))
        return self.workers[-1]


@contextmanager
def _process_pool(workers: int) -> Iterator[Executor]:
    workforce = _Workforce()
    with ProcessPoolExecutor(workers, workforce, initializer=_follow_parent) as pool:
        try:
            yield pool
        finally:
            for worker in workforce.workers:
                if worker.is_alive():
                    worker.terminate()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it ends, however that happens."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
