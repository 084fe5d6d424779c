"""Autosave, and getting work back after a kill. Each window keeps a copy of its unsaved work under a lock."""

import base64
import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from minotaurus.errors import FileError
from minotaurus.files import Project, dumps, loads, write_atomically
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.document import OnDisk
from minotaurus_editor.window.toolkit import dialogs

_DELAY_MS = 1000
_RECOVER = "Recover"
_DISCARD = "Discard"
_LATER = "Ask me next time"


class Recovery(QObject):
    """Keeps an autosave of this window's unsaved work, and offers those of windows that were killed."""

    _failed = Signal(str)

    def __init__(self, context: Context) -> None:
        super().__init__(context.canvas)
        self._context = context
        self._document = context.document
        self.copy = settings.folder() / "recovery" / f"{uuid.uuid4().hex}.json"
        self._lock = _lock_of(self.copy)
        self._writer = ThreadPoolExecutor(1)  # A slow disk must not hold up a stroke.
        self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.save_now)
        self._failed.connect(self._warn)
        self._document.changed.connect(self._schedule)
        self._document.file_changed.connect(self._schedule)
        self._document.game_state_changed.connect(self._schedule)

    def save_now(self, wait: bool = False) -> None:
        """Write the autosave on its thread, or remove it if nothing is unsaved.

        With `wait`, return once that is done.
        """
        self._timer.stop()
        document = self._document
        written = self._writer.submit(self._write, document.to_save if document.modified else None, document.on_disk)
        if wait:
            written.result()

    def close(self) -> None:
        """Remove the autosave, because the user has saved the work or let it go."""
        self._timer.stop()
        self._timer.blockSignals(True)
        self._writer.submit(self._write, None, None).result()
        self._lock.unlock()

    def offer(self) -> None:
        """Ask about the work of windows that were killed, newest first, until one is recovered."""
        for copy in sorted(self.copy.parent.glob("*.json"), key=_modified_at, reverse=True):
            lock = _lock_of(copy)
            if copy == self.copy or not lock.tryLock(0):
                continue
            try:
                if self._offer(copy):
                    return
            finally:
                lock.unlock()

    def _offer(self, copy: Path) -> bool:
        try:
            project, on_disk = _read(copy)
        except (OSError, ValueError, LookupError, TypeError, FileError):
            return False  # Not ours to delete: a later release may have written it.
        name = on_disk.path.name if on_disk else project.name or "Untitled"
        question = f"“{name}” had unsaved changes when the editor last stopped."
        answer = dialogs.ask(self._context.window, question, _RECOVER, _DISCARD, _LATER)
        if answer == _RECOVER:
            self._document.open(project, modified=True)
            self._document.belong_to(on_disk)
            self.save_now(wait=True)
        if answer == _DISCARD or (answer == _RECOVER and self.copy.exists()):
            copy.unlink(missing_ok=True)
        return answer == _RECOVER

    def _schedule(self) -> None:
        if not self._document.modified:
            if self._lock.isLocked():
                self.save_now()
        elif not self._timer.isActive():
            self._timer.start()

    def _write(self, project: Project | None, on_disk: OnDisk | None) -> None:
        try:
            if project is None:
                self.copy.unlink(missing_ok=True)
                return
            self.copy.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            record = {
                "project": dumps(replace(project, source=b"")).decode(),
                "source": base64.b64encode(project.source).decode(),
                "file": [str(on_disk.path), on_disk.digest] if on_disk else None,
            }
            write_atomically(self.copy, json.dumps(record))
        except (OSError, FileError) as error:
            if project is not None:
                self._failed.emit(str(error))

    def _warn(self, reason: str) -> None:
        if not self._warned:
            self._warned = True
            self._context.notices.post(
                f"Autosave is not working, so save often. {reason}", {"OK": lambda: None}, "autosave", lasting=True
            )


def _read(copy: Path) -> tuple[Project, OnDisk | None]:
    record = json.loads(copy.read_bytes())
    project = replace(loads(str(record["project"])), source=base64.b64decode(record["source"]))
    if not record["file"]:
        return project, None
    path, digest = record["file"]
    return project, OnDisk(Path(path), digest)


def _lock_of(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Stale only when its process has gone, however old it is.
    return lock


def _modified_at(copy: Path) -> float:
    try:
        return copy.stat().st_mtime
    except OSError:
        return 0
