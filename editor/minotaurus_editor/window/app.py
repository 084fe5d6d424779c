"""Starting the editor, and what becomes of an exception that nothing caught."""

import gc
import signal
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from minotaurus.errors import FileError, MinotaurusError
from minotaurus.files import SHIPPED_FOLDER, PathLike, Project, load
from minotaurus_editor.window import settings
from minotaurus_editor.window.context import Context
from minotaurus_editor.window.frame.main_window import MainWindow
from minotaurus_editor.window.saving import files
from minotaurus_editor.window.saving.recovery import Recovery
from minotaurus_editor.window.toolkit import dialogs, icons, theme
from minotaurus_editor.window.toolkit.dialogs import APPLICATION_NAME
from minotaurus_editor.window.toolkit.widgets import sentence

_APOLOGY = "Something went wrong in the program. Your labyrinth is unharmed, and you can go on or save it."
_LARGEST_LOG = 1_000_000


def run_editor(path: PathLike | None = None) -> int:
    """Show the editor on a file or a shipped layout, by default the last file, until the user quits.

    Returns the exit status. Raises `FileError`, before any window shows, if the file cannot be opened.
    """
    return _run(open_window(path))


def run_from_desktop(path: str | None = None) -> int:
    """As `run_editor`, after a double-click or a drop on the icon, where there is no terminal for an error.

    So a file is treated as File > Open treats it: a photograph goes to the Import dialog, and an error is shown.
    """
    application = _DesktopApplication(sys.argv[:1])
    application.setDesktopFileName("minotaurus-workshop")
    window = None
    if not path or Path(path).suffix.lower() == ".toml":
        with suppress(FileError):
            window = open_window(path)
            path = None
    window = window or open_window(SHIPPED_FOLDER / "classic.toml")
    context = window.context
    application.file_dropped.connect(lambda name: files.open_file(context, name), Qt.ConnectionType.QueuedConnection)
    return _run(window, then_open=path)


class _DesktopApplication(QApplication):
    """macOS does not name a file that is dropped on the icon in the arguments, but sends an event."""

    file_dropped = Signal(str)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_dropped.emit(event.file())
        return super().event(event)


def _run(window: MainWindow, then_open: str | None = None) -> int:
    def begin() -> None:
        greet(window)
        if then_open:
            files.open_file(window.context, then_open)

    sys.excepthook = ErrorReporter(window.context, window.recovery)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would never see it; autosave has the work.
    QTimer.singleShot(0, window, begin)
    gc.freeze()  # Spares a stroke the collector's walk through all that Qt has defined.
    return QApplication.exec()


def open_window(path: PathLike | None = None) -> MainWindow:
    """Make and show the main window, without running the event loop."""
    project, path = (load(path), path) if path else _last_file()
    application = QApplication.instance() or QApplication(sys.argv[:1])
    application.setApplicationName(APPLICATION_NAME)
    window = MainWindow(project)
    QApplication.setWindowIcon(_emblem())
    if path:
        files.show_loaded(window.context, project, path)
    window.show()
    return window


def greet(window: MainWindow) -> None:
    """Offer to recover unsaved work, and tell a first-time user how to begin."""
    window.recovery.offer()
    if not settings.read("welcomed", False) and not window.document.project.puzzle.by_hand:
        settings.write("welcomed", True)
        start = {"Start my own…": window.action("new").trigger}
        window.notices.post("Drag on the board to plant hedges, and right-click to erase.", start, "welcome")
        window.document.changed.connect(
            lambda: window.notices.withdraw("welcome"), Qt.ConnectionType.SingleShotConnection
        )


def _last_file() -> tuple[Project, PathLike | None]:
    """The project and the path of the last file, or the classic board if there is none or it no longer opens."""
    for name in files.recent()[:1]:
        with suppress(FileError):
            return load(name), name
    return load(SHIPPED_FOLDER / "classic.toml"), None


def _emblem() -> QIcon:
    drawing = QSvgRenderer(str(theme.RESOURCES / "emblem.svg"))
    return icons.painted_icon(lambda painter: drawing.render(painter, QRectF(0, 0, 1, 1)), 32)


class ErrorReporter:
    """The `sys.excepthook` of the window: it autosaves, logs the error and tells the user.

    A fault in painting comes again with each repaint, so each fault gets only one dialog.
    """

    def __init__(self, context: Context, recovery: Recovery) -> None:
        self._context = context
        self._recovery = recovery
        self._told: set[str] = set()
        self._telling = False

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        if not self._telling and details not in self._told:
            self._telling = True
            # No dialog can open in the middle of a paint event.
            QTimer.singleShot(0, self._context.window, lambda: self._tell(error, details))

    def _tell(self, error: BaseException, details: str) -> None:
        try:
            self._recovery.save_now(wait=True)
            if isinstance(error, MinotaurusError):
                dialogs.show_error(self._context.window, sentence(str(error)))
            else:
                self._told.add(details)
                dialogs.show_error(self._context.window, f"{_APOLOGY}\n\n{_log(details)}", details)
            self._context.canvas.controls.interrupt()
            self._context.document.abandon_preview()
        finally:
            self._telling = False


def _log(details: str) -> str:
    """Add the details to the log file, and return a sentence that says where that is."""
    path = settings.log_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(
                f"{datetime.now():%Y-%m-%d %H:%M:%S}, Python {sys.version.split()[0]} on {sys.platform}\n{details}\n"
            )
    except OSError as error:
        return f"The details below could not be written to {path}: {error.strerror}."
    return f"The details, which will help whoever mends this, are in {path}"
