"""An exception that nothing caught is shown in a dialog, and the document lives on."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QTimer

from minotaurus.errors import MinotaurusError
from minotaurus_editor.window import dialogs
from minotaurus_editor.window.main_window import MainWindow
from minotaurus_editor.window.widgets import sentence

_APOLOGY = (
    "Something went wrong in the program. Your labyrinth is unharmed, and you can go on or save it.\n\n"
    "The details will help whoever mends this."
)


class MishapReporter:
    """For `sys.excepthook`. A fault in painting comes again with each repaint, so only one dialog tells of it."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._told: set[str] = set()
        self._telling = False

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        if not self._telling and details not in self._told:
            self._telling = True
            # No dialog can open in the middle of a paint event.
            QTimer.singleShot(0, self._window, lambda: self._tell(error, details))

    def _tell(self, error: BaseException, details: str) -> None:
        try:
            self._window.recovery.save_now(wait=True)
            if isinstance(error, MinotaurusError):
                dialogs.show_error(self._window, sentence(str(error)))
            else:
                self._told.add(details)
                print(details, file=sys.stderr)
                dialogs.show_error(self._window, _APOLOGY, details)
            self._window.canvas.controls.interrupt()
            self._window.document.abandon_preview()
        finally:
            self._telling = False
