"""The Edit menu."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from minotaurus_editor.window.main_window import MainWindow


def undo(window: "MainWindow") -> None:
    window.notices.withdraw_fleeting()
    window.document.undo_stack.undo()


def redo(window: "MainWindow") -> None:
    window.document.undo_stack.redo()
