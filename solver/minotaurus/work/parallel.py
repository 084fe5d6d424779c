"""Seeded jobs on many cores, with results that do not depend on how many."""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from itertools import islice
from multiprocessing.connection import wait
from types import ModuleType
from typing import Any, TypeVar

from minotaurus.errors import InputError, MinotaurusError, check_count
from minotaurus.work.control import Control

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 61
"""The most processes that Windows can wait for at once."""

_JOBS_AHEAD_PER_WORKER = 4
_SECONDS_BETWEEN_LOOKS = 0.05


def core_count() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_WORKERS)


def worker_count(workers: int | None) -> int:
    """By default, one for each core."""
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
    """`function` of each job, in the jobs' order, until they end or `control` says stop. `jobs` may be endless.

    Without an executor there is a process for each of `workers` (by default, each core), and one worker means this
    process. Close the generator to abandon what is still running. A caller's executor is left open.
    """
    workers = worker_count(workers)
    try:
        if executor is not None:
            yield from _on_executor(executor, function, iter(jobs), control, workers)
        elif workers == 1 or multiprocessing.current_process().daemon:
            for job in jobs:
                if control.should_stop():
                    return
                yield function(job)
        else:
            yield from _in_processes(function, iter(jobs), control, workers)
    except BrokenExecutor:
        # Ctrl-C also reaches workers that are still starting, and then the break is no fault.
        if not (control.cancelled and control.should_stop()):
            raise MinotaurusError("a worker process ended unexpectedly; the machine may be out of memory") from None


def _on_executor(
    executor: Executor, function: Callable[[Job], Result], jobs: Iterator[Job], control: Control, workers: int
) -> Iterator[Result]:
    if not callable(getattr(executor, "submit", None)):
        raise InputError(f"executor must be a concurrent.futures.Executor, such as a process pool, not {executor!r}")
    pending: deque[Future[Result]] = deque()
    try:
        while True:
            room = workers * _JOBS_AHEAD_PER_WORKER - len(pending)
            pending.extend(executor.submit(function, job) for job in islice(jobs, room))
            if not pending or control.should_stop():
                return
            try:
                pending[0].exception(_SECONDS_BETWEEN_LOOKS)
            except TimeoutError:
                continue
            except CancelledError:
                raise MinotaurusError("the executor was shut down before its work was done") from None
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _in_processes(
    function: Callable[[Job], Result], jobs: Iterator[Job], control: Control, workers: int
) -> Iterator[Result]:
    """The standard pool cannot interrupt a job, and leaks its semaphores if this process is killed. Pipes need none."""
    processes: dict[Any, Any] = {}
    running: dict[Any, int] = {}
    outcomes: dict[int, tuple[Result, Exception | None]] = {}
    sent = delivered = 0
    try:
        while True:
            room = min(workers - len(running), delivered + workers * _JOBS_AHEAD_PER_WORKER - sent)
            for job in islice(jobs, room):
                pipe = next((pipe for pipe in processes if pipe not in running), None) or _start_worker(processes)
                pipe.send((function, job))
                running[pipe] = sent
                sent = sent + 1
            if delivered == sent or control.should_stop():
                return
            ready: list[Any] = wait(list(running), 0 if delivered in outcomes else _SECONDS_BETWEEN_LOOKS)
            for pipe in ready:
                outcomes[running.pop(pipe)] = pipe.recv()
            if delivered in outcomes:
                result, error = outcomes.pop(delivered)
                delivered += 1
                if error:
                    raise error
                yield result
    except (EOFError, ConnectionError):
        raise BrokenExecutor from None
    finally:
        for process in processes.values():
            process.terminate()
        for pipe, process in processes.items():
            process.join()
            pipe.close()


def _start_worker(processes: dict[Any, Any]) -> Any:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(theirs,), daemon=True)
    # A spawned process first runs the caller's script again. Jobs need only the library, so the script is hidden,
    # and one with no `if __name__ == "__main__"` works too.
    script = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        process.start()
    finally:
        sys.modules["__main__"] = script
        theirs.close()
    processes[ours] = process
    return ours


def _serve(pipe: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and ends when that ends, however it happens."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
    try:
        while True:
            function, job = pipe.recv()
            try:
                outcome: tuple[object, Exception | None] = function(job), None
            except Exception as error:
                error.add_note(traceback.format_exc())
                outcome = None, error
            pipe.send(outcome)
    except (EOFError, ConnectionError):
        return
