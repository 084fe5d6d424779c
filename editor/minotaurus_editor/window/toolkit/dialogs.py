"""Questions, errors and file choosers. Every modal dialog goes through `run`."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QBuffer, QEventLoop, QMetaObject, QMimeData, QSize, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication, QImage, QImageWriter
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QToolButton,
    QWidget,
)

from minotaurus_editor.window import settings
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.widgets import set_role

APPLICATION_NAME = "Minotaurus Workshop"
Result = TypeVar("Result")

CANCEL = "Cancel"

_FRAME = QSize(8, 36)
"""Left for the title bar and the edges, whose size is not known before a window shows."""
_CHOOSER_ICONS = {"backButton": "previous", "forwardButton": "next", "toParentButton": "up"}
"""Qt's own file chooser has black arrows, whatever the theme."""


def run(dialog: QDialog) -> bool:
    """Show a modal dialog, and return whether it was accepted.

    It can be read until control returns to the event loop.
    """
    _select_first_field(dialog)
    if dialog.testAttribute(Qt.WidgetAttribute.WA_Resized):
        dialog.resize(dialog.size().boundedTo(room_on_screen(dialog)))
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return accepted


def room_on_screen(window: QWidget) -> QSize:
    """The largest size that a window can have on its screen."""
    return window.screen().availableSize() - _FRAME


def wait_for(parent: QWidget, work: Callable[[], Result]) -> Result:
    """For work that cannot go to another process, such as a printer's. The window takes no input, but is painted."""
    loop = QEventLoop(parent)
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    with ThreadPoolExecutor(1) as thread:
        done = thread.submit(work)
        done.add_done_callback(lambda _: QMetaObject.invokeMethod(loop, "quit", Qt.ConnectionType.QueuedConnection))
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    QGuiApplication.restoreOverrideCursor()
    return done.result()


def ask(parent: QWidget, text: str, *choices: str) -> str:
    """Ask a question, and return the choice that was clicked. The first is the default, and Escape gives the last."""
    box = _message(parent, text, QMessageBox.Icon.NoIcon)
    roles = [QMessageBox.ButtonRole.AcceptRole] + [QMessageBox.ButtonRole.DestructiveRole] * (len(choices) - 2)
    roles.append(QMessageBox.ButtonRole.RejectRole)
    buttons = [box.addButton(choice, role) for choice, role in zip(choices, roles, strict=False)]
    set_role(buttons[0], "primary")
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    run(box)
    return next(
        (choice for choice, each in zip(choices, buttons, strict=True) if each is box.clickedButton()), choices[-1]
    )


def show_error(parent: QWidget, text: str, details: str = "") -> None:
    """Show a message, with any `details` behind a button."""
    box = _message(parent, text, QMessageBox.Icon.Warning)
    box.setDetailedText(details)
    box.addButton(QMessageBox.StandardButton.Ok)
    run(box)


def ok_cancel(dialog: QDialog, ok: str = "OK") -> QDialogButtonBox:
    """The buttons at the foot of a form."""
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    accept = buttons.addButton(ok, QDialogButtonBox.ButtonRole.AcceptRole)
    accept.setProperty("role", "primary")
    accept.setDefault(True)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def ok_button(buttons: QDialogButtonBox) -> QAbstractButton:
    """The accepting button among those that `ok_cancel` made."""
    return next(each for each in buttons.buttons() if buttons.buttonRole(each) == buttons.ButtonRole.AcceptRole)


def choose_file_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    """Ask for a file that exists. `kinds` is a filter such as "Grids (*.txt *.csv);;All files (*)"."""
    dialog = QFileDialog(parent, title, settings.read("folder", ""), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def choose_file_to_save(parent: QWidget, title: str, kinds: str, suggestion: str) -> Path | None:
    """Ask for a path to write. A name that is typed without a suffix gets the suggestion's."""
    dialog = QFileDialog(parent, title, settings.read("folder", ""), kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(suggestion).suffix)
    dialog.selectFile(suggestion)
    return _chosen(dialog)


def can_bring(data: QMimeData) -> bool:
    """Whether what is dragged or pasted could be a maze: a picture, a text or a local file."""
    return data.hasImage() or data.hasText() or any(url.isLocalFile() for url in data.urls())


def accept_copy(event: QDropEvent) -> None:
    """Accept a drag as a copy. After a move, the other program would delete what it gave."""
    if can_bring(event.mimeData()):
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()


def brought(data: QMimeData | None) -> Path | bytes | str:
    """What was dropped or pasted: a file, a picture as PNG, or text.

    A spreadsheet offers its cells as a picture too. Their text is taken, unless they are only filled with colours.
    """
    if data is None:
        return ""
    if files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
        return Path(files[0])
    if not data.hasImage() or len(data.text().split()) > 8:
        return data.text()
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(QImage(data.imageData()))
    return bytes(buffer.data().data())


def _select_first_field(dialog: QDialog) -> None:
    """Select the first field's value, so that what is typed at once replaces it."""
    widget = dialog.nextInFocusChain()
    while widget and widget is not dialog:
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.isVisibleTo(dialog):
            if isinstance(widget, QLineEdit | QAbstractSpinBox):
                widget.selectAll()
            return
        widget = widget.nextInFocusChain()


def _chosen(dialog: QFileDialog) -> Path | None:
    for each in dialog.findChildren(QToolButton):
        if icon := _CHOOSER_ICONS.get(each.objectName()):
            icons.set_icon(each, icon)
    if not run(dialog) or not dialog.selectedFiles():
        return None
    path = Path(dialog.selectedFiles()[0])
    settings.write("folder", str(path.parent))
    return path


def _message(parent: QWidget, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle(APPLICATION_NAME)
    box.setIcon(icon)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box
