"""The wall that follows the pointer."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from minotaurus.board.spaces import Space, Wall
from minotaurus_editor.drawing.figures import paint_wall
from minotaurus_editor.drawing.shapes import pen, saved, wall_rect
from minotaurus_editor.drawing.style import DANGER
from minotaurus_editor.window.tools.tool import Pointer


class WallGhost:
    def __init__(self) -> None:
        self.across = True
        self.by_second_half = False
        """Whether the pointer holds its lower or right space."""

    def at(self, pointer: Pointer) -> Wall:
        step = -1 if self.by_second_half else 1
        row, column = pointer.space
        return Wall.between(pointer.space, Space(row, column + step) if self.across else Space(row + step, column))

    def grip(self, wall: Wall, pointer: Pointer) -> None:
        """Lie as a wall does that is picked up."""
        self.across, self.by_second_half = wall.across, pointer.space == wall.second

    def turn(self) -> None:
        self.across = not self.across

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_R:
            self.turn()
        return event.key() == Qt.Key.Key_R


def paint_ghost(painter: QPainter, wall: Wall, legal: bool) -> None:
    with saved(painter):
        painter.setOpacity(0.75)
        paint_wall(painter, wall, colour=None if legal else DANGER)
    paint_footprint(painter, wall, Qt.PenStyle.SolidLine)


def paint_footprint(painter: QPainter, wall: Wall, line: Qt.PenStyle = Qt.PenStyle.DotLine) -> None:
    """By default dotted: where a wall is at another time."""
    with saved(painter):
        painter.setPen(pen("#ffffff", 0.08, line))
        painter.drawRoundedRect(wall_rect(wall).adjusted(0, -0.2, 0, 0), 0.15, 0.15)
