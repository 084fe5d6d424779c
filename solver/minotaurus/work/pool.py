"""The one pool of worker processes, which the library and the editor's window both use.

Pebble starts each process, passes calls and results, and notices a death. This module adds what Pebble has no notion
of: reports of progress from a running call, and asking a call to stop and return what it has found. Both travel on one
more pipe, whose closing also tells a worker that its parent has gone.
"""

import inspect
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.context import SpawnProcess
from types import ModuleType
from typing import TYPE_CHECKING, Any, Self

from minotaurus.errors import MinotaurusError

if TYPE_CHECKING:
    from pebble import ProcessPool

ProgressCallback = Callable[[Any], object]

_END_OF_REPORTS = None
_starting_a_process = threading.Lock()


class WorkerLostError(MinotaurusError):
    """A worker process died, or was killed, before its call had returned."""

    def __init__(self, message: str = "a worker process ended unexpectedly; the computer may be out of memory") -> None:
        super().__init__(message)


class Worker:
    """One process, which runs one call at a time and keeps its imports and caches from call to call."""

    def __init__(self, prepare: Callable[[], object] | None = None) -> None:
        """The process starts with the first call, or with `start`. It runs `prepare` first."""
        self.alive = True
        self._prepare = prepare
        self._outcome: Future[Any] | None = None
        self._pipe, self._workers_end = multiprocessing.Pipe()
        self._context = _OneProcessContext()
        self._pebble: ProcessPool | None = None
        self._scheduled: Future[Any] | None = None
        self._calls = 0
        self._lock = threading.Lock()

    def start(self) -> None:
        """Start the process in the background, ahead of the first call."""

        def start_quietly() -> None:
            with self._lock, suppress(WorkerLostError):  # The first call will meet the error again.
                self._started_pebble()

        threading.Thread(target=start_quietly, daemon=True).start()

    def submit(self, call: Callable[..., Any], progress: ProgressCallback | None = None) -> Future[Any]:
        """Run `call`, which must be picklable: a module's function, or a `functools.partial` of one.

        If `progress` is given, a function with parameters named `progress` or `cancel` is passed them. Its reports
        reach `progress` on another thread, in order and before the result. The future fails with the call's own
        exception, or with `WorkerLostError`.
        """
        pickled = pickle.dumps(call)
        self._calls += 1
        future: Future[Any] = Future()
        future.set_running_or_notify_cancel()
        self._outcome = future
        threading.Thread(target=self._see_through, args=(self._calls, pickled, progress, future), daemon=True).start()
        return future

    def ask_to_stop(self) -> None:
        """Set the `cancel` event of the latest call, so that it returns what it has found."""
        with suppress(OSError):  # A worker that has died needs no telling.
            self._pipe.send(self._calls)

    def kill(self) -> None:
        """End the process at once, whatever it is doing."""
        with self._lock:
            if not self.alive:
                return
            self.alive = False
            if self._scheduled is not None:
                self._scheduled.cancel()
            if self._pebble is not None:
                self._pebble.stop()  # type: ignore[no-untyped-call]
                self._context.kill_process()
                # Pebble's threads take a tenth of a second to notice, which nobody need wait for.
                threading.Thread(target=self._pebble.join, daemon=True).start()

    @property
    def busy(self) -> bool:
        """Whether a call is running."""
        return self._outcome is not None and not self._outcome.done()

    @property
    def usable(self) -> bool:
        """Whether it can take a call now: it is idle, and its process has not died meanwhile."""
        return self.alive and not self.busy and not self._context.process_has_ended

    def _see_through(self, number: int, pickled: bytes, progress: ProgressCallback | None, future: Future[Any]) -> None:
        try:
            result = self._call(number, pickled, progress)
        except BaseException as error:
            if isinstance(error, WorkerLostError):
                self.kill()
            future.set_exception(error)
        else:
            future.set_result(result)

    def _call(self, number: int, pickled: bytes, progress: ProgressCallback | None) -> Any:
        from pebble import ProcessExpired

        try:
            with self._lock:
                scheduled = self._started_pebble().schedule(_run_call, (number, pickled, progress is not None))
                self._scheduled = scheduled
            while (report := self._next_report()) is not _END_OF_REPORTS:
                if progress is not None:
                    progress(report)
        except (EOFError, OSError, RuntimeError) as error:
            raise WorkerLostError from error
        except Exception:
            self.kill()  # The rest of this call's reports would be taken for the next call's.
            raise
        try:
            return scheduled.result()
        except (ProcessExpired, BrokenExecutor, CancelledError) as error:
            raise WorkerLostError from error

    def _next_report(self) -> object:
        # On Windows the pipe never closes if the process ends before it has taken up its end.
        if self._pipe not in wait([self._pipe, self._context.sentinel]):
            raise WorkerLostError
        return self._pipe.recv()

    def _started_pebble(self) -> "ProcessPool":
        # Imported here because it brings asyncio with it, and most commands start no worker.
        from pebble import ProcessPool

        if self.alive and self._pebble is None:
            context: Any = self._context
            arguments = (self._workers_end, self._prepare)
            pebble = ProcessPool(max_workers=1, initializer=_set_up_worker, initargs=arguments, context=context)
            try:
                self.alive = pebble.active  # Asking is what starts the process.
                self._pebble = pebble
            except BrokenExecutor:
                self.alive = False
            finally:
                self._workers_end.close()
        if not self.alive or self._pebble is None:
            raise WorkerLostError
        return self._pebble


class WorkerPool:
    """Lends out workers. It has as many as have ever been busy at once, and ends them all when it is closed."""

    def __init__(self, prepare: Callable[[], object] | None = None) -> None:
        """Each new worker runs `prepare` before its first call."""
        self.workers: list[Worker] = []
        self._prepare = prepare

    def idle_worker(self, favourite: Worker | None = None) -> Worker:
        """A worker that can take a call: `favourite` if that is free, and a new one if none is."""
        for worker in self.workers:
            if not worker.busy and not worker.usable:
                worker.kill()
        self.workers = [worker for worker in self.workers if worker.alive]
        for candidate in [favourite, *self.workers]:
            if candidate is not None and candidate.usable:
                return candidate
        self.workers.append(Worker(self._prepare))
        return self.workers[-1]

    def submit(self, function: Callable[..., Any], /, *arguments: object) -> Future[Any]:
        """Start `function(*arguments)` at once. Unlike an executor, the pool has no queue."""
        return self.idle_worker().submit(partial(function, *arguments))

    def close(self) -> None:
        """End every worker, with any call that it is running."""
        for worker in self.workers:
            worker.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _OneProcessContext:
    """The multiprocessing context that Pebble is given, for a pool of exactly one process."""

    Pipe = staticmethod(multiprocessing.Pipe)

    def __init__(self) -> None:
        self._process: SpawnProcess | None = None

    def Process(self, **arguments: Any) -> SpawnProcess:
        if self._process is not None:
            raise OSError("a worker that has died is replaced by the pool, not by Pebble")
        self._process = _CleanProcess(**arguments)
        return self._process

    def RLock(self) -> "_NoLock":
        return _NoLock()

    @property
    def sentinel(self) -> int:
        """What `wait` finds ready once the process has ended."""
        assert self._process is not None
        return self._process.sentinel

    @property
    def process_has_ended(self) -> bool:
        return self._process is not None and self._process.exitcode is not None

    def kill_process(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.join()


class _NoLock:
    """Pebble's locks keep several workers off one pipe, so one worker needs none.

    Real ones are named semaphores, about which Python prints a warning whenever the program is killed.
    """

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        return True

    def release(self) -> None:
        pass


class _CleanProcess(SpawnProcess):
    """A process that runs neither the caller's script nor any Python file that lies in the current folder."""

    def start(self) -> None:
        with _starting_a_process, _script_hidden(), _current_folder_off_the_path():
            super().start()


@contextmanager
def _script_hidden() -> Iterator[None]:
    """A spawned process would run the caller's script again, which breaks one that has no `__main__` guard."""
    script = sys.modules["__main__"]
    stand_in = ModuleType("__main__")
    vars(stand_in).update(vars(script), __file__=None, __spec__=None)
    sys.modules["__main__"] = stand_in
    try:
        yield
    finally:
        sys.modules["__main__"] = script


@contextmanager
def _current_folder_off_the_path() -> Iterator[None]:
    """A user's own random.py there would otherwise take the place of Python's."""
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ["PYTHONSAFEPATH"]
        else:
            os.environ["PYTHONSAFEPATH"] = before


# The rest runs in the worker process.


class _LinkToParent:
    """The worker's end of the pipe: reports go up it, and the numbers of the calls to stop come down."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._sending = threading.Lock()
        self.cancel_events: dict[int, threading.Event] = {}
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, report: object) -> None:
        with self._sending:
            self._pipe.send(report)

    def cancel_event(self, number: int) -> threading.Event:
        # The request to stop may arrive before the call does, so either of them makes the event.
        return self.cancel_events.setdefault(number, threading.Event())

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self.cancel_event(self._pipe.recv()).set()
        os._exit(0)  # The parent has gone, however that happened.


_parent: _LinkToParent


def _set_up_worker(pipe: Connection, prepare: Callable[[], object] | None) -> None:
    global _parent
    # Pebble's handler would wait for the running call's machine code, and then for this worker's own workers.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _parent = _LinkToParent(pipe)
    if prepare is not None:
        prepare()


def _run_call(number: int, pickled: bytes, watched: bool) -> Any:
    try:
        call = pickle.loads(pickled)
        offered = {"progress": _parent.send, "cancel": _parent.cancel_event(number)}
        parameters = inspect.signature(call).parameters if watched else {}
        return call(**{name: value for name, value in offered.items() if name in parameters})
    finally:
        _parent.cancel_events.pop(number, None)
        _parent.send(_END_OF_REPORTS)
