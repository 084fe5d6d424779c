"""Running many seeded jobs on many cores, with results that do not depend on how many there are."""

import multiprocessing
import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from itertools import islice
from typing import TypeVar

from minotaurus.errors import InputError, MinotaurusError, check_count
from minotaurus.work.control import Control
from minotaurus.work.pool import WorkerLostError, WorkerPool

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 4096
"""Enough for a cluster behind a caller's own executor. A larger number is taken for a slip."""

_MOST_PROCESSES_PER_CORE = 4
"""More would only use up this computer's memory."""
_JOBS_AHEAD_PER_WORKER = 4
_SECONDS_BETWEEN_LOOKS = 0.05


def core_count() -> int:
    """The number of cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def worker_count(workers: int | None) -> int:
    """Check a caller's number of workers. None gives one for each core."""
    if workers is None:
        return core_count()
    check_count("the number of workers", workers, MAX_WORKERS)
    return workers


def map_in_order(
    function: Callable[[Job], Result],
    jobs: Iterable[Job],
    control: Control,
    executor: Executor | None = None,
    workers: int | None = None,
) -> Generator[Result, None, None]:
    """Yield `function(job)` for each job, in the jobs' order, until they end or `control` says stop.

    `jobs` may be endless. Without an executor there is a process for each of `workers` (by default, for each core),
    and one worker means this process. Close the generator to abandon what is still running. A caller's executor is
    left open.
    """
    workers = worker_count(workers)
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise InputError(f"executor must be a concurrent.futures.Executor, such as a process pool, not {executor!r}")
    ahead = workers * _JOBS_AHEAD_PER_WORKER
    try:
        if executor is not None:
            yield from _results_in_order(executor, function, iter(jobs), control, at_once=ahead, ahead=ahead)
        elif workers == 1 or multiprocessing.current_process().daemon:  # A daemon may not start processes.
            for job in jobs:
                if control.should_stop():
                    return
                yield function(job)
        else:
            processes = min(workers, _MOST_PROCESSES_PER_CORE * core_count())
            with WorkerPool() as pool:
                yield from _results_in_order(pool, function, iter(jobs), control, at_once=processes, ahead=ahead)
    except (BrokenExecutor, WorkerLostError):
        # Ctrl-C also ends workers that are still starting, and then their loss is no fault.
        if not (control.cancelled and control.should_stop()):
            raise WorkerLostError from None


def _results_in_order(
    executor: Executor | WorkerPool,
    function: Callable[[Job], Result],
    jobs: Iterator[Job],
    control: Control,
    at_once: int,
    ahead: int,
) -> Iterator[Result]:
    """Keep up to `at_once` jobs running, but begin none that is more than `ahead` beyond the next result."""
    pending: deque[Future[Result]] = deque()
    try:
        while True:
            running = [future for future in pending if not future.done()]
            room = min(at_once - len(running), ahead - len(pending))
            for job in islice(jobs, room):
                pending.append(executor.submit(function, job))
                running.append(pending[-1])
            if not pending or control.should_stop():
                return
            if pending[0].done():
                yield _result_of(pending.popleft())
            else:
                wait(running, _SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED)
    finally:
        for future in pending:
            future.cancel()


def _result_of(future: Future[Result]) -> Result:
    try:
        return future.result()
    except CancelledError:
        raise MinotaurusError("the executor was shut down before its work was done") from None
