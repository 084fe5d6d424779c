"""Long work in other processes, so that a search that holds the GIL cannot hold up the window."""

import os
import pickle
import sys
from collections.abc import Callable

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QTimer, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from minotaurus.work.control import Progress
from minotaurus_editor.window import worker
from minotaurus_editor.window.toolkit.widgets import button, column, fill, label, row, sentence

_PATIENCE_MS = 3000
"""How long cancelled work may take to end before its process is killed."""
_PROGRESS_STEPS = 1000


class WorkerCrash(Exception):
    """A fault of the program in a worker. The text is its traceback."""


class _Process(QProcess):
    """A worker, which is lent to one job at a time."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.listener: Callable[[str, object], None] | None = None
        """None while it is idle."""
        self.alive = True
        self.must_finish = False
        self._received = bytearray()
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(lambda: self.give_up("stopped before there was a result"))
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYTHONPATH", os.pathsep.join(filter(None, sys.path)))
        self.setProcessEnvironment(environment)
        self.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self.readyReadStandardOutput.connect(self._read)
        for died in self.finished, self.errorOccurred:
            died.connect(
                lambda: self.give_up("the worker process ended unexpectedly; the computer may be out of memory")
            )
        QTimer.singleShot(0, self, self._launch)

    def send(self, message: bytes) -> None:
        self._launch()
        self.write(worker.framed(message))

    def cancel(self) -> None:
        if not self._patience.isActive():
            self._patience.start()
            self.send(worker.CANCEL)

    def give_up(self, reason: str) -> None:
        self.end()
        self._tell(worker.REFUSAL, reason)

    def end(self) -> None:
        self.alive = False
        self._patience.stop()
        self.blockSignals(True)
        self.kill()
        self.waitForFinished(1000)

    def _launch(self) -> None:
        if self.alive and self.state() == QProcess.ProcessState.NotRunning:
            self.start(sys.executable, ["-P", "-m", worker.__name__])

    def _read(self) -> None:
        self._received += self.readAllStandardOutput().data()
        while self.alive and len(self._received) >= worker.LENGTH.size:
            end = worker.LENGTH.size + worker.LENGTH.unpack_from(self._received)[0]
            if len(self._received) < end:
                return
            kind, value = pickle.loads(self._received[worker.LENGTH.size : end])
            del self._received[:end]
            self._tell(kind, value)

    def _tell(self, kind: str, value: object) -> None:
        listener = self.listener
        if kind != worker.PROGRESS:
            self.listener = None
            self._patience.stop()
        if listener:
            listener(kind, value)


class JobRunner(QObject):
    """Owns the worker processes. There are as many as have ever been busy at once."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._processes: list[_Process] = []
        self._closed = False

    @property
    def busy(self) -> bool:
        return any(process.listener for process in self._processes)

    @property
    def crowded(self) -> bool:
        """Several are at work and none is idle. Work that can wait should not add one more."""
        working = [bool(process.listener) for process in self._processes if process.alive]
        return len(working) > 1 and all(working)

    def warm_up(self) -> None:
        """Have a process ready ahead of a job."""
        self.idle_process()

    def idle_process(self, favourite: _Process | None = None) -> _Process | None:
        """The favourite has imported what the job needs. There is none once the window has closed."""
        self._processes = [process for process in self._processes if process.alive]
        idle = [process for process in self._processes if not process.listener]
        if not idle and not self._closed:
            self._processes.append(_Process(self))
            idle = self._processes[-1:]
        return favourite if favourite in idle else next(iter(idle), None)

    def close(self) -> None:
        """Files that are being written are finished; all other work is ended."""
        self._closed = True
        for process in self._processes:
            while process.alive and process.listener and process.must_finish:
                process.waitForReadyRead(100)
            process.listener = None
            process.end()


class Job(QObject):
    """One piece of work at a time. Only the newest is ever heard from, and a dialog's is dropped when it closes."""

    progressed = Signal(object)
    finished = Signal(object)
    failed = Signal(str)
    busy_changed = Signal(bool)

    def __init__(self, runner: JobRunner, owner: QObject, must_finish: bool = False) -> None:
        """`must_finish` is for the writing of a file, which quitting waits for."""
        super().__init__(owner)
        self.busy = False
        self._runner = runner
        self._must_finish = must_finish
        self._process: _Process | None = None
        self._working = False
        self._waiting: bytes | None = None
        if isinstance(owner, QDialog):
            owner.finished.connect(self.drop)

    def start(self, function: Callable[..., object], /, *arguments: object, **keywords: object) -> None:
        """Call a module's function, with `progress` and `cancel` if it takes them. Earlier work is dropped."""
        self._waiting = pickle.dumps((function, arguments, keywords))
        self._set_busy(True)
        self._cancel()
        self._send_waiting()

    def stop(self) -> None:
        """Ask for the best result so far; `finished` or `failed` follows."""
        if self._process and self._working and self._waiting is not None:
            self._process.give_up("dropped")
        self._cancel()

    def drop(self) -> None:
        """Stop, and hear no more of the work: its question has changed."""
        self._waiting = None
        self._set_busy(False)
        self._cancel()

    def _cancel(self) -> None:
        if self._process and self._working:
            self._process.cancel()

    def _send_waiting(self) -> None:
        """Dropped work is waited for, or each step of a stroke would start a process."""
        if self._waiting is not None and not self._working and (process := self._runner.idle_process(self._process)):
            message = self._waiting
            self._waiting = None
            self._working = True
            self._process = process
            process.listener = self._hear
            process.must_finish = self._must_finish
            process.send(message)

    def _hear(self, kind: str, value: object) -> None:
        self._working = kind == worker.PROGRESS
        if not self.busy or self._waiting is not None:
            self._send_waiting()
        elif kind == worker.PROGRESS:
            self.progressed.emit(value)
        else:
            self._set_busy(False)
            if kind == worker.CRASH:
                self.failed.emit("something went wrong in the program")
                raise WorkerCrash(value)
            (self.finished if kind == worker.RESULT else self.failed).emit(value)

    def _set_busy(self, busy: bool) -> None:
        if busy != self.busy:
            self.busy = busy
            self.busy_changed.emit(busy)


class JobStrip(QWidget):
    """A job with its progress and a button that stops it. It is in sight only while the job runs."""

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
        self._show_progress(Progress(message="starting", seconds=0))
        self.job.start(function, *arguments, **keywords)

    def _show_progress(self, progress: Progress) -> None:
        self._status.setText(sentence(progress.message))
        self._bar.setMaximum(_PROGRESS_STEPS if progress.fraction else 0)
        self._bar.setValue(round((progress.fraction or 0) * _PROGRESS_STEPS))
