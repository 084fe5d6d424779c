"""A maze's picture with its reading laid over it. The user moves the corners, and corrects single spaces."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QBuffer, QLineF, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QImageWriter,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from minotaurus.board import Space
from minotaurus.importing import Drawing, Point, figures_of
from minotaurus_editor.drawing.style import MINOTAUR_COLOUR, TEAM_COLOURS
from minotaurus_editor.window.toolkit import theme

_RIM = 12
_HANDLE = 7
_HEDGE = QColor(120, 190, 20, 150)
_WALL = QColor(110, 115, 125, 150)
_UNSURE = QColor("#ff7a00")
_CORRECTED = QColor("#b02fd0")
_ROOM_ROUND_THE_MAZE = 0.12
"""How much of the picture is shown beyond the corners, as a share of the maze's size."""
_STRAIGHTENED_SIDE = 1000
_STEPS = {Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0), Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1)}
_UNIT_SQUARE = [QPointF(0, 0), QPointF(1, 0), QPointF(1, 1), QPointF(0, 1)]


class ReadingView(QWidget):
    """Shows the hedges that were read, over the picture if there is one, with a handle on each corner."""

    flipped = Signal(int, int)
    """The user has clicked the space in this row and column."""
    corners_moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The reading, over its picture")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.corners: list[Point] = []
        self._picture = QImage()
        self._size = QSizeF(1, 1)
        self._shown = QRectF(0, 0, 1, 1)
        """The part of the picture that is in sight."""
        self._drawing: Drawing | None = None
        self._corrected: Sequence[Space] = ()
        self._edges: list[list[float]] = [[], []]
        self._held: int | None = None
        self._cursor: tuple[int, int] | None = None

    def show_picture(self, picture: QImage, size: tuple[int, int]) -> None:
        """Show a picture with no reading yet. `size` is that of its file, in whose pixels the corners are."""
        self._picture = picture
        self._size = QSizeF(*size)
        self._shown = QRectF(QPointF(), self._size)
        self._drawing = None
        self.corners = [(0, 0), (size[0], 0), size, (0, size[1])]
        self.update()

    def show_reading(self, drawing: Drawing, corrected: Sequence[Space]) -> None:
        """Lay a reading over its picture and come closer to it, or show it alone if it has no picture."""
        if framing := drawing.framing:
            self.corners = list(framing.corners)
            self._edges = [_easy_to_hit(edges) for edges in framing.edges]
            # A corner may lie beyond the picture's edge, and its handle must still be in sight.
            maze = QPolygonF([QPointF(*corner) for corner in self.corners]).boundingRect()
            room = _ROOM_ROUND_THE_MAZE * max(maze.width(), maze.height())
            self._shown = (
                maze.adjusted(-room, -room, room, room).intersected(QRectF(QPointF(), self._size)).united(maze)
            )
        else:
            size = drawing.width, drawing.height
            self.show_picture(QImage(), size)
            self._edges = [[edge / count for edge in range(count + 1)] for count in size]
        self._drawing = drawing
        self._corrected = corrected
        if not corrected:
            self._cursor = None
        self.update()

    def straightened_picture(self) -> bytes:
        """The part of the picture that lies between the corners, as a square JPEG."""
        scale = self._picture.width() / self._size.width()
        transform = QTransform()
        QTransform.quadToQuad(
            QPolygonF([QPointF(*corner) * scale for corner in self.corners]),
            QPolygonF([corner * _STRAIGHTENED_SIDE for corner in _UNIT_SQUARE]),
            transform,
        )
        square = QImage(_STRAIGHTENED_SIDE, _STRAIGHTENED_SIDE, QImage.Format.Format_RGB32)
        square.fill(Qt.GlobalColor.white)
        with QPainter(square) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setTransform(transform)
            painter.drawImage(0, 0, self._picture)
        file = QBuffer()
        QImageWriter(file, b"jpeg").write(square)
        return bytes(file.data().data())

    def point_of(self, row: int, column: int) -> QPointF:
        """The middle of a space, in the widget's pixels."""
        return self._to_view().map(self._box(row, column).center())

    def paintEvent(self, _: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(colours.table))
            place = self._placing().mapRect(QRectF(QPointF(), self._size))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._picture.width() > place.width() / 3)
            painter.fillRect(place, QColor(colours.field))
            painter.drawImage(place, self._picture)
            if self._drawing:
                self._paint_reading(painter, self._drawing)
            if not self._picture.isNull():
                painter.setPen(QPen(QColor(colours.accent), 1.5))
                painter.drawPolygon(QPolygonF(self._handles()))
                painter.setBrush(QColor(colours.field))
                for handle in self._handles():
                    painter.drawEllipse(handle, _HANDLE, _HANDLE)

    def _paint_reading(self, painter: QPainter, drawing: Drawing) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setTransform(self._to_view(), combine=True)
        fills = {"hedge": _HEDGE, "wall-across": _WALL, "wall-down": _WALL}
        for row, signs in enumerate(drawing.cells):
            for column, sign in enumerate(signs):
                if drawing.meanings[sign] in fills:
                    painter.fillRect(self._box(row, column), fills[drawing.meanings[sign]])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for place, name in figures_of(drawing.setup).items():
            painter.setPen(_line(QColor(TEAM_COLOURS.get(name, MINOTAUR_COLOUR))))
            painter.drawEllipse(self._box(*place))
        under_cursor = [self._cursor] if self._cursor else []
        outlines = (
            (_UNSURE, drawing.unsure),
            (_CORRECTED, self._corrected),
            (QColor(theme.current().accent), under_cursor),
        )
        for colour, spaces in outlines:
            painter.setPen(_line(colour))
            for space in spaces:
                painter.drawRect(self._box(*space))
        painter.restore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self._handle_at(event.position())
        if self._held is None and (space := self._space_at(event.position())):
            self.flipped.emit(*space)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None:
            at = self._placing().inverted()[0].map(event.position())
            in_sight = self._placing().inverted()[0].mapRect(QRectF(self.rect()).adjusted(_RIM, _RIM, -_RIM, -_RIM))
            x = min(max(at.x(), in_sight.left()), in_sight.right())
            self.corners[self._held] = x, min(max(at.y(), in_sight.top()), in_sight.bottom())
        on_handle = self._handle_at(event.position()) is not None
        self._cursor = None if on_handle or self._held is not None else self._space_at(event.position())
        self.setCursor(Qt.CursorShape.SizeAllCursor if on_handle else Qt.CursorShape.ArrowCursor)
        self.update()

    def mouseReleaseEvent(self, _: QMouseEvent) -> None:
        if self._held is not None:
            self._held = None
            self.corners_moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._drawing and (step := _STEPS.get(Qt.Key(event.key()))):
            row, column = self._cursor or (-step[0], -step[1])
            self._cursor = (row + step[0]) % self._drawing.height, (column + step[1]) % self._drawing.width
            self.update()
        elif self._cursor and event.key() == Qt.Key.Key_Space:
            self.flipped.emit(*self._cursor)
        else:
            super().keyPressEvent(event)

    def _placing(self) -> QTransform:
        """The transform from the picture's pixels to the widget's."""
        shown = self._shown
        scale = min((self.width() - 2 * _RIM) / shown.width(), (self.height() - 2 * _RIM) / shown.height())
        shift = QRectF(self.rect()).center() - shown.center() * scale
        return QTransform(scale, 0, 0, scale, shift.x(), shift.y())

    def _handles(self) -> list[QPointF]:
        return [self._placing().map(QPointF(*corner)) for corner in self.corners]

    def _to_view(self) -> QTransform:
        """The transform from shares of the way between the corners to the widget's pixels."""
        transform = QTransform()
        QTransform.quadToQuad(QPolygonF(_UNIT_SQUARE), QPolygonF(self._handles()), transform)
        return transform

    def _box(self, row: int, column: int) -> QRectF:
        columns, rows = self._edges
        return QRectF(QPointF(columns[column], rows[row]), QPointF(columns[column + 1], rows[row + 1]))

    def _handle_at(self, point: QPointF) -> int | None:
        handles = [] if self._picture.isNull() else self._handles()
        return next((index for index, at in enumerate(handles) if QLineF(at, point).length() < 1.5 * _HANDLE), None)

    def _space_at(self, point: QPointF) -> tuple[int, int] | None:
        at = self._to_view().inverted()[0].map(point)
        row = bisect(self._edges[1], at.y()) - 1
        column = bisect(self._edges[0], at.x()) - 1
        if self._drawing and 0 <= row < self._drawing.height and 0 <= column < self._drawing.width:
            return row, column
        return None


def _line(colour: QColor) -> QPen:
    """A pen that is as wide on the screen however the picture is scaled."""
    pen = QPen(colour, 2)
    pen.setCosmetic(True)
    return pen


def _easy_to_hit(edges: Sequence[float]) -> list[float]:
    """A thin wall is shown at least half as wide as the way beside it."""
    wall, way = (after - before for before, after in pairwise(edges[:3]))
    more = max(0, (wall + way) / 3 - wall) / 2
    return [edge + (more if index % 2 else -more) for index, edge in enumerate(edges)]
