"""What every tool has. The canvas sends the same calls for the mouse and for the keyboard."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from minotaurus.board.spaces import Space

if TYPE_CHECKING:
    from minotaurus_editor.window.main_window import MainWindow


@dataclass(frozen=True)
class Pointer:
    space: Space
    """It may lie beyond the grid."""
    at: QPointF
    """In units of one space."""
    erasing: bool = False
    """The right button, or the Delete key."""


class Tool:
    """By itself it does nothing, and lets a drag pan the board."""

    hint = "Drag to move the board, and scroll to zoom."
    cursor = Qt.CursorShape.ArrowCursor
    uses_keys = False
    """Whether pointing at the board takes the keyboard back from a panel."""

    def __init__(self, window: "MainWindow") -> None:
        self.window, self.document, self.canvas = window, window.document, window.canvas

    def activate(self) -> None:
        pass

    def deactivate(self) -> None:
        pass

    def hover(self, pointer: Pointer | None) -> None:
        """None when the pointer leaves the canvas."""

    def press(self, pointer: Pointer) -> None:
        pass

    def drag(self, pointer: Pointer) -> None:
        pass

    def release(self, pointer: Pointer) -> None:
        pass

    def cancel(self) -> None:
        """Escape was pressed, or a drag was broken off."""

    def key(self, event: QKeyEvent) -> bool:
        """Whether the tool used the key."""
        return False

    def paint(self, painter: QPainter) -> None:
        """Over everything else, in units of one space. The canvas repaints after each of the calls above."""
