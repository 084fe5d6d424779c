"""The painter's work, kept as pictures. A tile is known by what is on it, so an edit redraws only what it touches."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage, QPainter

from minotaurus.board.layout import OFF_BOARD, Layout
from minotaurus.board.spaces import Space, Wall
from minotaurus_editor.drawing.board import Figure, paint_figure
from minotaurus_editor.drawing.figures import paint_wall
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.drawing.terrain import paint_terrain
from minotaurus_editor.window.canvas.view import View


def draw_terrain(painter: QPainter, view: View, layout: Layout) -> None:
    """Like the others here, this takes a painter in units of one space."""
    side, seen = 16 if view.pixels < 7 else 6 if view.pixels < 64 else 3, view.visible
    # Tiles begin a space outside the grid, where the tops and shadows of its outer bricks fall.
    blank = [OFF_BOARD * (layout.width + side + 4)]
    rows = blank * 2 + [OFF_BOARD * 2 + row + OFF_BOARD * (side + 2) for row in layout.rows] + blank * (side + 2)
    for top in range((seen.top() + 1) // side * side, seen.bottom() + 2, side):
        for left in range((seen.left() + 1) // side * side, seen.right() + 2, side):
            signs = tuple(row[left : left + side + 2] for row in rows[top : top + side + 2])
            _place(painter, view, QPointF(left - 1, top - 1), _tile(signs, view.pixels))


def draw_wall(painter: QPainter, view: View, wall: Wall, shift: QPointF | None = None) -> None:
    corner = QPointF(wall.first.column - 1, wall.first.row - 1)
    _place(painter, view, corner + shift if shift else corner, _wall(wall.across, view.pixels))


def draw_figure(painter: QPainter, view: View, figure: Figure) -> None:
    picture = _figure(figure.team, figure.size, view.pixels)
    _place(painter, view, figure.at - QPointF(1, 1) * picture.width() / view.pixels / 2, picture)


def _place(painter: QPainter, view: View, corner: QPointF, picture: QImage) -> None:
    at = painter.worldTransform().map(corner) * view.density
    painter.save()
    painter.resetTransform()
    painter.scale(1 / view.density, 1 / view.density)
    painter.drawImage(at.toPoint(), picture)
    painter.restore()


@lru_cache(maxsize=600)
def _tile(signs: tuple[str, ...], pixels: int) -> QImage:
    picture = _clear((len(signs) - 2) * pixels)
    with QPainter(picture) as painter, saved(painter, QPointF(-pixels, -pixels), pixels):
        paint_terrain(painter, Layout(signs))
    return picture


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
