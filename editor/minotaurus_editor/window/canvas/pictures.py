"""Walls and figures, kept as pictures. The painter given to these is in units of one space."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter

from minotaurus.board.spaces import Space, Wall
from minotaurus_editor.drawing.board import Figure, paint_figure
from minotaurus_editor.drawing.figures import paint_wall
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.window.canvas.view import View


def draw_wall(painter: QPainter, view: View, wall: Wall, shift: QPointF | None = None) -> None:
    corner = QPointF(wall.first.column - 1, wall.first.row - 1)
    place(painter, view, corner + shift if shift else corner, _wall(wall.across, view.pixels))


def draw_figure(painter: QPainter, view: View, figure: Figure) -> None:
    picture = _figure(figure.team, figure.size, view.pixels)
    place(painter, view, figure.at - QPointF(1, 1) * picture.width() / view.pixels / 2, picture)


def place(painter: QPainter, view: View, corner: QPointF, picture: QImage) -> None:
    at = painter.worldTransform().map(corner) * view.density
    painter.save()
    painter.resetTransform()
    painter.scale(1 / view.density, 1 / view.density)
    painter.drawImage(at.toPoint(), picture)
    painter.restore()


@lru_cache(maxsize=8)
def _wall(across: bool, pixels: int) -> QImage:
    picture = _clear(4 * pixels)
    with QPainter(picture) as painter, saved(painter, scale=pixels):
        paint_wall(painter, Wall(Space(1, 1), Space(2 - across, 1 + across)))
    return picture


@lru_cache(maxsize=64)
def _figure(team: str | None, size: float, pixels: int) -> QImage:
    reach = math.ceil(size * pixels)
    picture = _clear(2 * reach)
    with QPainter(picture) as painter, saved(painter, QPointF(reach, reach), pixels):
        paint_figure(painter, Figure(team, 0, QPointF(), size))
    return picture


def _clear(side: int) -> QImage:
    picture = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    picture.fill(Qt.GlobalColor.transparent)
    return picture
