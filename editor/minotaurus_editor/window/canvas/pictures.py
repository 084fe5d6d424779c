"""The terrain, walls and figures, kept as pictures. An edit redraws only the spaces that it touches."""

import math
from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from minotaurus.board import Layout, Space, Wall, changed_spaces
from minotaurus_editor.drawing.board.figures import paint_wall
from minotaurus_editor.drawing.board.position import Figure, paint_figure
from minotaurus_editor.drawing.board.terrain import paint_terrain
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.window.canvas.view import View

_SLACK = 200
"""Pixels drawn beyond each edge of the window, so that a pan seldom has to wait."""
_PATCH = 8
"""Changes within a square of this many spaces are redrawn together."""
_MOST_PIXELS_KEPT = 6_000_000
"""Of pictures at other zooms."""


class TerrainPictures:
    """The terrain at the latest zooms. Each mode's panels leave the board another size, to which it comes back."""

    def __init__(self) -> None:
        self._kept: dict[object, _TerrainPicture] = {}
        """The most recently drawn comes last."""

    def draw(self, painter: QPainter, view: View, layout: Layout) -> None:
        """Draw the terrain, from a kept picture if one fits."""
        made_for = view.pixels, view.quarters, layout.width, layout.height, layout.passages, layout.shelters
        picture = self._kept.pop(made_for, None) or _TerrainPicture()
        while sum(other.area for other in self._kept.values()) > _MOST_PIXELS_KEPT:
            del self._kept[next(iter(self._kept))]
        self._kept[made_for] = picture
        picture.draw(painter, view, layout)


class _TerrainPicture:
    """The terrain in and near the window, at one zoom."""

    def __init__(self) -> None:
        self._picture = QImage()
        self._region = QRect()
        self._rows: tuple[str, ...] = ()

    @property
    def area(self) -> int:
        """In pixels."""
        return _area(self._picture.rect())

    def draw(self, painter: QPainter, view: View, layout: Layout) -> None:
        """Draw the terrain, after bringing the picture up to date with the layout and the view."""
        if not self._region.contains(view.visible):
            whole = _grown(QRect(0, 0, layout.width, layout.height), 1)
            self._region = _grown(view.visible, _SLACK // view.pixels) & whole
            self._picture = QImage(self._region.size() * view.pixels, QImage.Format.Format_ARGB32_Premultiplied)
            self._redraw(layout, [self._region], view.pixels)
        elif layout.rows != self._rows:
            boxes = self._changes(layout)
            # Many small pieces take longer than the whole.
            is_most = 3 * sum(_area(_grown(box, 1)) for box in boxes) > _area(self._region)
            self._redraw(layout, [self._region] if is_most else boxes, view.pixels)
        self._rows = layout.rows
        place(painter, view, QPointF(self._region.topLeft()), self._picture)

    def _changes(self, layout: Layout) -> list[QRect]:
        """Boxes round the spaces that have changed, and round their neighbours, on which tops and shadows fall."""
        patches: dict[tuple[int, int], list[int]] = {}
        for row, column in changed_spaces(self._rows, layout.rows):
            box = patches.setdefault((row // _PATCH, column // _PATCH), [column, row, column, row])
            # The box is left, top, right, bottom. The spaces come row by row, so its top is already right.
            box[0] = min(box[0], column)
            box[2] = max(box[2], column)
            box[3] = row
        boxes = [
            QRect(left - 1, top - 1, right - left + 3, bottom - top + 3)
            for left, top, right, bottom in patches.values()
        ]
        return [box for box in boxes if box.intersects(self._region)]

    def _redraw(self, layout: Layout, boxes: list[QRect], pixels: int) -> None:
        with QPainter(self._picture) as painter, saved(painter, QPointF(-self._region.topLeft() * pixels), pixels):
            for box in boxes:
                painter.setClipRect(box)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                painter.fillRect(QRectF(box), Qt.GlobalColor.transparent)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
                paint_terrain(painter, layout, region=_grown(box, 1))


def _area(box: QRect) -> int:
    return box.width() * box.height()


def _grown(box: QRect, by: int) -> QRect:
    return box.adjusted(-by, -by, by, by)


def draw_wall(painter: QPainter, view: View, wall: Wall, shift: QPointF | None = None) -> None:
    """Draw a wall from its cached picture, `shift` spaces away from its place."""
    corner = QPointF(wall.first.column - 1, wall.first.row - 1)
    place(painter, view, corner + shift if shift else corner, _wall(wall.across, view.pixels))


def draw_figure(painter: QPainter, view: View, figure: Figure) -> None:
    """Draw a hero or a Minotaur from its cached picture."""
    picture = _figure(figure.team, figure.size, view.pixels)
    place(painter, view, figure.at - QPointF(1, 1) * picture.width() / view.pixels / 2, picture)


def place(painter: QPainter, view: View, corner: QPointF, picture: QImage) -> None:
    """Draw a picture pixel for pixel, which keeps it sharp, with its top left at a point of the board."""
    density = view.density
    on_board = painter.worldTransform()
    painter.setWorldTransform(QTransform.fromScale(1 / density, 1 / density))
    painter.drawImage((on_board.map(corner) * density).toPoint(), picture)
    painter.setWorldTransform(on_board)


@lru_cache(maxsize=16)
def _wall(across: bool, pixels: int) -> QImage:
    picture = _clear(4 * pixels)
    with QPainter(picture) as painter, saved(painter, scale=pixels):
        paint_wall(painter, Wall(Space(1, 1), Space(1, 2) if across else Space(2, 1)))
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
