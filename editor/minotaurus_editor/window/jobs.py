"""Long work for the window. It runs in the library's pool of processes, where a search cannot hold up the painting."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from minotaurus.errors import MinotaurusError
from minotaurus.work import Progress, Worker, WorkerPool
from minotaurus_editor.window.toolkit.widgets import button, column, fill, label, row, sentence
from minotaurus_editor.window.worker import prepare

_PATIENCE_MS = 3000
"""How long work that was told to stop may take to end, before its process is killed."""
_PROGRESS_STEPS = 1000


class _Run(QObject):
    """One call in a worker. It brings the call's news from the pool's thread to the window's."""

    progressed = Signal(object)
    ended = Signal(object)
    """With the call's `Future`."""
    _reported = Signal(object)
    _returned = Signal()

    def __init__(self, runner: QObject, worker: Worker, call: Callable[..., object], must_finish: bool) -> None:
        super().__init__(runner)
        self.worker = worker
        self.must_finish = must_finish
        self.killed = False
        self._listening = True
        self._emitting = threading.Lock()
        """Qt crashes if this object is deleted while the pool's thread is emitting one of its signals."""
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self.kill)
        self._reported.connect(self.progressed, Qt.ConnectionType.QueuedConnection)
        self._returned.connect(self._end, Qt.ConnectionType.QueuedConnection)
        self.future = worker.submit(call, self._report)
        self.future.add_done_callback(self._report_the_end)

    def ask_to_stop(self) -> None:
        # Once the call has returned, its worker may be running another job's.
        if not self.future.done() and not self._patience.isActive():
            self._patience.start()
            self.worker.ask_to_stop()

    def kill(self) -> None:
        if not self.future.done():
            self.killed = True
            self.worker.kill()

    def stop_listening(self) -> None:
        """Once this returns, the pool's thread leaves this object alone, so it may be deleted."""
        with self._emitting:
            self._listening = False

    def _report(self, progress: object) -> None:
        with self._emitting:
            if self._listening:
                self._reported.emit(progress)

    def _report_the_end(self, _: Future[object]) -> None:
        with self._emitting:
            if self._listening:
                self._returned.emit()

    def _end(self) -> None:
        self.stop_listening()
        self._patience.stop()
        self.ended.emit(self.future)
        self.deleteLater()


class JobRunner(QObject):
    """The window's pool of workers, which all its jobs share."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pool = WorkerPool(prepare)
        self._runs: list[_Run] = []
        self._closed = False

    @property
    def busy(self) -> bool:
        """Whether any work is running, or has a result that the window has yet to hear."""
        return bool(self._runs)

    @property
    def crowded(self) -> bool:
        """Whether several workers are busy and none is idle. Work that can wait should then not add one more."""
        workers = [worker for worker in self._pool.workers if worker.alive]
        return len(workers) > 1 and all(worker.busy for worker in workers)

    def warm_up(self) -> None:
        """Have a process ready ahead of a job."""
        if not self._closed:
            self._pool.idle_worker().start()

    def run(self, call: Callable[..., object], favourite: Worker | None, must_finish: bool) -> _Run | None:
        """Start a `Job`'s call, if possible in the worker that has run its others. Gives None once closed."""
        if self._closed:
            return None
        run = _Run(self, self._pool.idle_worker(favourite), call, must_finish)
        self._runs.append(run)
        run.ended.connect(self._forget_ended_run)
        return run

    def close(self) -> None:
        """Wait for the files that are being written, and end all other work unheard."""
        self._closed = True
        for run in self._runs:
            run.stop_listening()
            run.blockSignals(True)  # For news that is already on its way.
        wait([run.future for run in self._runs if run.must_finish])
        self._pool.close()
        self._runs.clear()

    def _forget_ended_run(self, future: Future[object]) -> None:
        self._runs = [run for run in self._runs if run.future is not future]


class Job(QObject):
    """One piece of work at a time, for one part of the window.

    Only the newest work is ever heard from, and a dialog's work is dropped when the dialog closes.
    """

    progressed = Signal(object)
    finished = Signal(object)
    """With the function's result."""
    failed = Signal(str)
    """With a reason that is fit to show."""
    busy_changed = Signal(bool)

    def __init__(self, runner: JobRunner, owner: QObject, must_finish: bool = False) -> None:
        """`must_finish` is for the writing of a file, which quitting waits for."""
        super().__init__(owner)
        self.busy = False
        self._runner = runner
        self._must_finish = must_finish
        self._run: _Run | None = None
        self._last_worker: Worker | None = None
        self._next_call: Callable[..., object] | None = None
        if isinstance(owner, QDialog):
            owner.finished.connect(self.drop)

    def start(self, function: Callable[..., object], /, *arguments: object, **keywords: object) -> None:
        """Call a module's function, with `progress` and `cancel` if it takes them. Earlier work is dropped."""
        self._next_call = partial(function, *arguments, **keywords)
        self._set_busy(True)
        if self._run:
            # The dropped work is waited for, or else each step of a stroke would start a process.
            self._run.ask_to_stop()
        else:
            self._start_next_call()

    def stop(self) -> None:
        """Ask for the best result so far. `finished` or `failed` follows."""
        if self._run and self._next_call is not None:
            # The work to stop has not begun. Make way for it, so that it can give its first, rough result.
            self._run.kill()
            self._abandon_run()
            self._start_next_call()
        if self._run:
            self._run.ask_to_stop()

    def drop(self) -> None:
        """Stop, and hear no more of the work, because its question has changed."""
        self._next_call = None
        self._set_busy(False)
        if self._run:
            self._run.ask_to_stop()

    @property
    def _run_is_wanted(self) -> bool:
        return self.busy and self._next_call is None

    def _start_next_call(self) -> None:
        call = self._next_call
        if call is None:
            return
        self._next_call = None
        self._run = self._runner.run(call, self._last_worker, self._must_finish)
        if self._run:
            self._last_worker = self._run.worker
            self._run.progressed.connect(self._hear_progress)
            self._run.ended.connect(self._hear_the_end)

    def _abandon_run(self) -> None:
        if self._run:
            self._run.progressed.disconnect(self._hear_progress)
            self._run.ended.disconnect(self._hear_the_end)
            self._run = None

    def _hear_progress(self, progress: object) -> None:
        if self._run_is_wanted:
            self.progressed.emit(progress)

    def _hear_the_end(self, future: Future[object]) -> None:
        killed = self._run is not None and self._run.killed
        self._run = None
        if not self._run_is_wanted:
            self._start_next_call()
            return
        self._set_busy(False)
        error = future.exception()
        if error is None:
            self.finished.emit(future.result())
        elif killed:
            self.failed.emit("stopped before there was a result")
        elif isinstance(error, MinotaurusError):
            self.failed.emit(str(error))
        elif isinstance(error, MemoryError):
            self.failed.emit("the computer ran out of memory")
        else:
            self.failed.emit("something went wrong in the program")
            # The window's error reporter logs it, with the worker's traceback as its cause.
            raise error

    def _set_busy(self, busy: bool) -> None:
        if busy != self.busy:
            self.busy = busy
            self.busy_changed.emit(busy)


class JobStrip(QWidget):
    """A job with its progress bar and a button that stops it. It is in sight only while the job runs."""

    def __init__(self, runner: JobRunner) -> None:
        super().__init__()
        self.job = Job(runner, self)
        self._status = label(role="muted", wrap=True)
        self._bar = QProgressBar(textVisible=False)
        fill(self, row(column(self._status, self._bar, spacing=3), button("Stop", self.job.stop)), margin=0)
        self.hide()
        self.job.busy_changed.connect(self.setVisible)
        self.job.progressed.connect(self._show_progress)

    def start(self, function: Callable[..., object], /, *arguments: object, **keywords: object) -> None:
        """Start the job, as `Job.start` does, and show the strip."""
        self._show_progress(Progress(message="starting", seconds=0))
        self.job.start(function, *arguments, **keywords)

    def _show_progress(self, progress: Progress) -> None:
        self._status.setText(sentence(progress.message))
        # A bar whose maximum is 0 only shows that something is going on.
        self._bar.setMaximum(_PROGRESS_STEPS if progress.fraction else 0)
        self._bar.setValue(round((progress.fraction or 0) * _PROGRESS_STEPS))
