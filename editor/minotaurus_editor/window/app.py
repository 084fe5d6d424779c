"""Starting the editor."""

import signal
import sys

from PySide6.QtWidgets import QApplication

from minotaurus.files import shipped, storage
from minotaurus.files.atomic import PathLike
from minotaurus_editor.window.dialogs import APPLICATION_NAME
from minotaurus_editor.window.main_window import MainWindow


def run_editor(path: PathLike | None = None) -> int:
    """Open a file or a shipped layout, by default the classic board. Raises `FileError` before any window shows."""
    project = storage.load(path or shipped.FOLDER / "classic.toml")
    application = QApplication.instance() or QApplication(sys.argv[:1])
    application.setApplicationName(APPLICATION_NAME)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = MainWindow(project)
    if path and not shipped.is_shipped(file := shipped.resolve(path)):
        window.document.open(project, file.absolute())
    window.show()
    return application.exec()
