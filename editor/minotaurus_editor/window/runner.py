"""Long work in another process, so that a search that holds the GIL cannot hold up the window."""

import os
import pickle
import sys
from collections.abc import Callable

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QTimer, Signal

from minotaurus_editor.window import worker

_PATIENCE_MS = 3000
"""How long cancelled work may take to end before its process is killed."""


class WorkerCrash(Exception):
    """A fault of the program in a worker. The text is its traceback."""


class Runner(QObject):
    """One job at a time, in a process that is kept for the next. Only the newest job is ever heard from."""

    progressed = Signal(object)
    finished = Signal(object)
    failed = Signal(str)
    busy_changed = Signal(bool)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.busy = False
        self._process: QProcess | None = None
        self._received = bytearray()
        self._working = False
        self._waiting: bytes | None = None
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(lambda: self._give_up("stopped before there was a result"))

    def start(self, function: Callable[..., object], /, *arguments: object, **keywords: object) -> None:
        """Call a module's function, with `progress` and `cancel` if it takes them. An earlier job is dropped."""
        self._waiting = pickle.dumps((function, arguments, keywords))
        self._cancel()
        self._send_waiting()
        self._set_busy(True)

    def stop(self) -> None:
        """Ask for the best result so far; `finished` or `failed` follows."""
        if self._waiting is not None:
            self._end_process()
            self._send_waiting()
        self._cancel()

    def drop(self) -> None:
        """Stop, and hear no more of the job: its question has changed."""
        self._waiting = None
        self._cancel()
        self._set_busy(False)

    def warm_up(self) -> None:
        """Start the process ahead of its first job."""
        if self._process is not None:
            return
        self._process = process = QProcess(self)
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYTHONPATH", os.pathsep.join(filter(None, sys.path)))
        process.setProcessEnvironment(environment)
        process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        process.readyReadStandardOutput.connect(self._read)
        process.finished.connect(self._died)
        process.errorOccurred.connect(self._died)
        process.start(sys.executable, ["-P", "-m", worker.__name__])

    def close(self) -> None:
        """The window does this for all its runners when it closes."""
        self._waiting = None
        self._end_process()
        self.busy = False

    def _cancel(self) -> None:
        if self._process and self._working and not self._patience.isActive():
            self._process.write(worker.framed(worker.CANCEL))
            self._patience.start()

    def _send_waiting(self) -> None:
        if self._waiting is not None and not self._working:
            job, self._waiting, self._working = self._waiting, None, True
            self.warm_up()
            if self._process:
                self._process.write(worker.framed(job))

    def _read(self) -> None:
        if self._process:
            self._received += self._process.readAllStandardOutput().data()
        while len(self._received) >= worker.LENGTH.size:
            end = worker.LENGTH.size + worker.LENGTH.unpack_from(self._received)[0]
            if len(self._received) < end:
                return
            kind, value = pickle.loads(self._received[worker.LENGTH.size : end])
            del self._received[:end]
            self._deliver(kind, value)

    def _deliver(self, kind: str, value: object) -> None:
        wanted = self.busy and self._waiting is None
        if kind == worker.PROGRESS:
            if wanted:
                self.progressed.emit(value)
            return
        self._working = False
        self._patience.stop()
        if not wanted:
            self._send_waiting()
            return
        self._set_busy(False)
        if kind == worker.RESULT:
            self.finished.emit(value)
        elif kind == worker.REFUSAL:
            self.failed.emit(value)
        else:
            self.failed.emit("something went wrong in the program")
            raise WorkerCrash(value)

    def _died(self) -> None:
        self._give_up("the worker process ended unexpectedly; the computer may be out of memory")

    def _give_up(self, reason: str) -> None:
        self._end_process()
        self._deliver(worker.REFUSAL, reason)

    def _end_process(self) -> None:
        process, self._process, self._working = self._process, None, False
        self._received.clear()
        self._patience.stop()
        if process:
            process.blockSignals(True)
            process.kill()
            process.waitForFinished(1000)
            process.deleteLater()

    def _set_busy(self, busy: bool) -> None:
        if busy != self.busy:
            self.busy = busy
            self.busy_changed.emit(busy)
