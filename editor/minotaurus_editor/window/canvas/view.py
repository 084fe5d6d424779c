"""Which part of the board is in sight. A space is a whole number of the screen's pixels, which keeps it sharp."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRect, QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from minotaurus.board import Space
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.window.canvas.turning import Turning

HEADROOM = 0.45
"""How far, in spaces, a figure on the top row stands out above the board."""

_MARGIN = 24
_SMALLEST = 2
_LARGEST = 96
_LARGEST_FITTED = 64
_KEPT_IN_SIGHT = 60


class View:
    """The zoom, pan and turn, and the conversions between the widget's units and the board's, which are spaces."""

    def __init__(self, widget: QWidget) -> None:
        self._widget = widget
        self.board = QSize(1, 1)
        self.fitted = True
        """Whether it follows the size of the window, as it does until the user zooms or pans."""
        self.scene: QRect | None = None
        """The spaces that a fitted view shows, if not the whole board."""
        self.quarters = 0
        """The quarter turns, clockwise, by which the board is shown."""
        self._zoom = 16.0
        self._origin = QPointF()

    @property
    def turning(self) -> Turning:
        """Where the board's spaces appear."""
        return Turning(self.quarters, self.board.width(), self.board.height())

    @property
    def whole(self) -> QRect:
        """The board's spaces, as they appear."""
        return QRect(0, 0, self.turning.back.width, self.turning.back.height)

    @property
    def density(self) -> float:
        """The screen's pixels to one of the widget's units."""
        return self._widget.devicePixelRatioF()

    @property
    def pixels(self) -> int:
        """The side of a space on the screen."""
        return max(1, round(self._zoom * self.density))

    @property
    def scale(self) -> float:
        """The side of a space in the widget's units."""
        return self.pixels / self.density

    @property
    def origin(self) -> QPointF:
        """Where the corner that appears at the top left is in the widget, on a whole pixel."""
        return QPointF((self._origin * self.density).toPoint()) / self.density

    @property
    def visible(self) -> QRect:
        """The spaces in sight, as they appear, with one to spare on each side."""
        seen = QRectF(-self.origin / self.scale, self._widget.size().toSizeF() / self.scale).toAlignedRect()
        return (seen & self.whole).adjusted(-1, -1, 1, 1)

    @contextmanager
    def on_board(self, painter: QPainter) -> Iterator[None]:
        """Let the block draw in the board's own units, wherever the board appears and however it is turned."""
        with saved(painter, self.origin, self.scale):
            painter.setTransform(self.turning.transform, combine=True)
            yield

    def to_board(self, point: QPointF) -> QPointF:
        """A point of the widget, in units of one space."""
        return self.turning.back.transform.map((point - self.origin) / self.scale)

    def to_widget(self, point: QPointF) -> QPointF:
        """A point of the board, in the widget's units."""
        return self.turning.transform.map(point) * self.scale + self.origin

    def space_at(self, point: QPointF) -> Space:
        """The space under a point of the widget. It may lie beyond the grid."""
        at = self.to_board(point)
        return Space(math.floor(at.y()), math.floor(at.x()))

    def fit(self) -> None:
        """Show the scene or else the whole board, and go on doing so when the window is resized."""
        room = self._widget.size()
        board = self.turning.transform.mapRect(self.scene) if self.scene else self.whole
        rows = board.height() + HEADROOM
        side = min((room.width() - 2 * _MARGIN) / board.width(), (room.height() - 2 * _MARGIN) / rows)
        self._zoom = max(1, int(min(side, _LARGEST_FITTED) * self.density)) / self.density
        middle = QRectF(board).center() - QPointF(0, HEADROOM / 2)
        self._origin = QPointF(room.width(), room.height()) / 2 - middle * self.scale
        self.fitted = True

    def zoom(self, factor: float, about: QPointF) -> None:
        """Zoom by a factor, keeping the point `about` of the widget in its place."""
        anchor = (about - self._origin) / self.scale
        self._zoom = min(max(self._zoom * factor, _SMALLEST), _LARGEST)
        self._origin = about - anchor * self.scale
        self.pan(QPointF())

    def pan(self, by: QPointF) -> None:
        """Move the board, but never wholly out of sight."""
        room = self._widget.size()
        board = self.whole.size().toSizeF() * self.scale
        moved = self._origin + by
        self._origin = QPointF(
            min(max(moved.x(), _KEPT_IN_SIGHT - board.width()), room.width() - _KEPT_IN_SIGHT),
            min(max(moved.y(), _KEPT_IN_SIGHT - board.height()), room.height() - _KEPT_IN_SIGHT),
        )
        self.fitted = False

    def reveal(self, point: QPointF) -> None:
        """Pan as little as brings a point of the board into sight. A scene grows instead, and so loses nothing."""
        if self.fitted and self.scene:
            self.scene |= QRect(math.floor(point.x()), math.floor(point.y()), 1, 1)
            self.fit()
        elif not self.fitted:
            at = self.to_widget(point)
            room = self._widget.size()
            rim = _MARGIN + self.scale
            inside = QPointF(min(max(at.x(), rim), room.width() - rim), min(max(at.y(), rim), room.height() - rim))
            self.pan(inside - at)
