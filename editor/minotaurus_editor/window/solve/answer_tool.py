"""The board while an answer's line is on it."""

from PySide6.QtGui import QKeyEvent, QPainter

from minotaurus_editor.window.main_window import MainWindow
from minotaurus_editor.window.solve.line_player import LinePlayer, LineTool
from minotaurus_editor.window.tools.pieces import PiecesTool
from minotaurus_editor.window.tools.tool import Pointer


class AnswerTool(LineTool):
    """Before the line's first turn the pieces stand as in the document, so they can still be dragged."""

    def __init__(self, window: MainWindow, player: LinePlayer) -> None:
        super().__init__(window, player)
        self._pieces = PiecesTool(window)
        self._carrying = False

    def key(self, event: QKeyEvent) -> bool:
        return self._pieces.key(event) if self._carrying else super().key(event)

    def press(self, pointer: Pointer) -> None:
        self._carrying = not self._player.step and self._pieces.finds_piece(pointer)
        if self._carrying:
            self.canvas.show_position(None)
            self._pieces.press(pointer)
        else:
            super().press(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self._carrying:
            self._pieces.drag(pointer)
        else:
            super().drag(pointer)

    def release(self, pointer: Pointer) -> None:
        if self._carrying:
            self._pieces.release(pointer)
        self.cancel()

    def cancel(self) -> None:
        if self._carrying:
            self._carrying = False
            self._pieces.cancel()

    def paint(self, painter: QPainter) -> None:
        if self._carrying:
            self._pieces.paint(painter)
