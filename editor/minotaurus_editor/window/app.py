"""Starting the editor."""

import gc
import signal
import sys

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QApplication

from minotaurus.files import shipped, storage
from minotaurus.files.atomic import PathLike
from minotaurus_editor.drawing.figures import paint_minotaur
from minotaurus_editor.drawing.style import GAME
from minotaurus_editor.window import icons, settings
from minotaurus_editor.window.commands import files
from minotaurus_editor.window.dialogs import APPLICATION_NAME
from minotaurus_editor.window.main_window import MainWindow
from minotaurus_editor.window.mishaps import MishapReporter


def run_editor(path: PathLike | None = None) -> int:
    """Open a file or a shipped layout, by default the classic board. Raises `FileError` before any window shows."""
    window = open_window(path)
    sys.excepthook = MishapReporter(window)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would never see it; autosave has the work.
    QTimer.singleShot(0, window, lambda: greet(window))
    gc.freeze()  # Spares a stroke the collector's walk through all that Qt has defined.
    return QApplication.exec()


def open_window(path: PathLike | None = None) -> MainWindow:
    project = storage.load(path or shipped.FOLDER / "classic.toml")
    application = QApplication.instance() or QApplication(sys.argv[:1])
    application.setApplicationName(APPLICATION_NAME)
    window = MainWindow(project)
    QApplication.setWindowIcon(icons.painted_icon(_paint_emblem, 32))
    if path:
        files.show_loaded(window, project, path)
    window.show()
    return window


def greet(window: MainWindow) -> None:
    window.recovery.offer()
    if not settings.recall("welcomed", False) and not window.document.project.puzzle.by_hand:
        settings.remember("welcomed", True)
        start = {"Start my own…": window.action("new").trigger}
        window.notices.post("Drag on the board to plant hedges, and right-click to erase.", start, "welcome")
        window.document.changed.connect(
            lambda: window.notices.withdraw("welcome"), Qt.ConnectionType.SingleShotConnection
        )


def _paint_emblem(painter: QPainter) -> None:
    painter.setBrush(QColor(GAME.hedge))
    painter.drawRoundedRect(QRectF(0, 0, 1, 1), 0.2, 0.2)
    paint_minotaur(painter, QPointF(0.5, 0.58), size=0.68)
