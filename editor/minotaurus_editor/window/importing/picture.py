"""A maze's picture with its reading laid over it. The user moves the corners, and flips single spaces."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QWidget

from minotaurus.importing import Framing, Point
from minotaurus_editor.window.toolkit import theme

_RIM = 12
_HANDLE = 6
_HEDGE = QColor(120, 190, 20, 150)
_FLIPPED = QColor("#e0661a")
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
        self._hedges: Sequence[Sequence[bool]] = ()
        self._flips: set[tuple[int, int]] = set()
        self._edges: list[list[float]] = [[], []]
        self._held: int | None = None
        self._cursor: tuple[int, int] | None = None

    def show_picture(self, picture: QImage, size: tuple[int, int]) -> None:
        """Show a picture with no reading yet. `size` is that of its file, in whose pixels the corners are."""
        self._picture = picture
        self._size = QSizeF(*size)
        self._hedges = ()
        self.corners = [(0, 0), (size[0], 0), size, (0, size[1])]
        self.update()

    def show_reading(
        self, hedges: Sequence[Sequence[bool]], flips: set[tuple[int, int]], framing: Framing | None
    ) -> None:
        """Lay the hedges over the picture where `framing` says, or show them alone if there is none."""
        if framing:
            self.corners = list(framing.corners)
            self._edges = [_easy_to_hit(edges) for edges in framing.edges]
        else:
            size = len(hedges[0]), len(hedges)
            self.show_picture(QImage(), size)
            self._edges = [[edge / count for edge in range(count + 1)] for count in size]
        self._hedges = hedges
        self._flips = flips
        if not flips:
            self._cursor = None
        self.update()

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
            if self._hedges:
                self._paint_reading(painter)
            if not self._picture.isNull():
                painter.setPen(QPen(QColor(colours.accent), 1.5))
                painter.drawPolygon(QPolygonF(self._handles()))
                painter.setBrush(QColor(colours.field))
                for handle in self._handles():
                    painter.drawEllipse(handle, _HANDLE, _HANDLE)

    def _paint_reading(self, painter: QPainter) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setTransform(self._to_view(), combine=True)
        for row, hedges in enumerate(self._hedges):
            for column, is_hedge in enumerate(hedges):
                if is_hedge:
                    painter.fillRect(self._box(row, column), _HEDGE)
        under_cursor = {self._cursor} if self._cursor else set()
        for colour, spaces in (_FLIPPED, self._flips), (QColor(theme.current().accent), under_cursor):
            pen = QPen(colour, 2)
            pen.setCosmetic(True)
            painter.setPen(pen)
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
            self.corners[self._held] = min(max(at.x(), 0), self._size.width()), min(max(at.y(), 0), self._size.height())
        on_handle = self._handle_at(event.position()) is not None
        self._cursor = None if on_handle or self._held is not None else self._space_at(event.position())
        self.setCursor(Qt.CursorShape.SizeAllCursor if on_handle else Qt.CursorShape.ArrowCursor)
        self.update()

    def mouseReleaseEvent(self, _: QMouseEvent) -> None:
        if self._held is not None:
            self._held = None
            self.corners_moved.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._hedges and (step := _STEPS.get(Qt.Key(event.key()))):
            row, column = self._cursor or (-step[0], -step[1])
            self._cursor = (row + step[0]) % len(self._hedges), (column + step[1]) % len(self._hedges[0])
            self.update()
        elif self._cursor and event.key() == Qt.Key.Key_Space:
            self.flipped.emit(*self._cursor)
        else:
            super().keyPressEvent(event)

    def _placing(self) -> QTransform:
        """The transform from the picture's pixels to the widget's."""
        width = self._size.width()
        height = self._size.height()
        scale = min((self.width() - 2 * _RIM) / width, (self.height() - 2 * _RIM) / height)
        return QTransform(scale, 0, 0, scale, (self.width() - scale * width) / 2, (self.height() - scale * height) / 2)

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
        return (row, column) if 0 <= row < len(self._hedges) and 0 <= column < len(self._hedges[0]) else None


def _easy_to_hit(edges: Sequence[float]) -> list[float]:
    """A thin wall is shown at least half as wide as the way beside it."""
    wall, way = (after - before for before, after in pairwise(edges[:3]))
    more = max(0, (wall + way) / 3 - wall) / 2
    return [edge + (more if index % 2 else -more) for index, edge in enumerate(edges)]
