"""Noticing that another program has changed the open file. Polling also sees network drives and replaced files."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from minotaurus.errors import FileError
from minotaurus.files import storage
from minotaurus_editor.window import dialogs
from minotaurus_editor.window.document import OnDisk

if TYPE_CHECKING:
    from minotaurus_editor.window.main_window import MainWindow

_INTERVAL_MS = 1000
_TOPIC = "file"


class FileWatch(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._document = window, window.document
        self._told: OnDisk | None = None
        self._timer = QTimer(self, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self.look)
        self._timer.start()
        self._document.file_changed.connect(self.look)

    def look(self) -> None:
        known = self._document.on_disk
        found = known and OnDisk.now(known.path)
        if found is None or found == known:
            self._told = None
            self._window.notices.withdraw(_TOPIC)
        elif found != self._told:
            self._told = found
            self._document.undo_stack.resetClean()  # What is in the window is now on no disk.
            if found.digest:
                choices = {"Reload": self._reload, "Keep mine": lambda: self._document.belong_to(found)}
                self._window.notices.post(f"Another program has changed “{found.path.name}”.", choices, _TOPIC)
            else:
                choices = {"Save it again": self._window.action("save").trigger}
                self._window.notices.post(f"“{found.path.name}” has been moved or deleted.", choices, _TOPIC)

    def _reload(self) -> None:
        if path := self._document.path:
            try:
                self._document.reload(storage.load(path))
            except FileError as error:
                dialogs.show_error(self._window, str(error))
