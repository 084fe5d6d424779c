"""Words on the canvas, which keep their size at any zoom. These draw in the widget's units."""

import math
from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from minotaurus.board import Space, column_name
from minotaurus_editor.drawing.shapes import saved
from minotaurus_editor.drawing.style import OUTLINE, faded
from minotaurus_editor.window.canvas.turning import Turning
from minotaurus_editor.window.canvas.view import HEADROOM, View
from minotaurus_editor.window.toolkit import theme

_RULER_WIDTH = 22
_RULER_HEIGHT = 16
_CENTRED = int(Qt.AlignmentFlag.AlignCenter) | Qt.TextFlag.TextDontClip
_BUBBLE_WIDTH = 300
_PADDING = 7


def paint_rulers(painter: QPainter, view: View, room: QRectF, pointed: Space | None) -> None:
    """Draw the coordinates, with those of the `pointed` space lit. They stay in sight when the board is panned."""
    colours = theme.current()
    scale = view.scale
    origin = view.origin
    top = max(origin.y() - _RULER_HEIGHT - HEADROOM * scale, 0)
    left = max(origin.x() - _RULER_WIDTH - 1, 0)
    seen = view.visible.adjusted(1, 1, -1, -1)
    turning = view.turning
    hidden_columns = (left + _RULER_WIDTH - origin.x()) / scale - 0.5
    hidden_rows = (top + _RULER_HEIGHT - origin.y()) / scale - 0.5
    font = painter.font()
    font.setPixelSize(10 if scale < 24 else 12)

    def column_place(column: int) -> QRectF:
        return QRectF(origin.x() + (column + 0.5) * scale - _RULER_WIDTH / 2, top, _RULER_WIDTH, _RULER_HEIGHT)

    def row_place(row: int) -> QRectF:
        return QRectF(left, origin.y() + (row + 0.5) * scale - _RULER_HEIGHT / 2, _RULER_WIDTH, _RULER_HEIGHT)

    def write(columns: Iterable[int], rows: Iterable[int]) -> None:
        """The corner where the two rulers cross stays empty."""
        for column in columns:
            if column > hidden_columns:
                painter.drawText(column_place(column), _CENTRED, _names_of(turning, 0, column)[0])
        for row in rows:
            if row > hidden_rows:
                painter.drawText(row_place(row), _CENTRED, _names_of(turning, row, 0)[1])

    with saved(painter):
        painter.setFont(font)
        painter.fillRect(QRectF(0, top, room.width(), _RULER_HEIGHT), QColor(colours.table))
        painter.fillRect(QRectF(left, 0, _RULER_WIDTH, room.height()), QColor(colours.table))
        painter.setPen(QColor(colours.muted))
        # Where the spaces are small, only every so many get a name.
        name_width = 16 if view.whole.width() <= 40 else 24
        column_step = math.ceil(name_width / scale)
        row_step = math.ceil(14 / scale)
        columns = range(0, seen.right() + 1, column_step)
        rows = range(0, seen.bottom() + 1, row_step)
        pointed = pointed and turning.space(pointed)
        if not (pointed and seen.contains(pointed.column, pointed.row)):
            write(columns, rows)
        else:
            # A name that the lit one would half cover is left out.
            write(
                (column for column in columns if abs(column - pointed.column) >= column_step),
                (row for row in rows if abs(row - pointed.row) >= row_step),
            )
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.accent))
            painter.drawRoundedRect(column_place(pointed.column), 4, 4)
            painter.drawRoundedRect(row_place(pointed.row), 4, 4)
            painter.setPen(QColor(colours.on_accent))
            write([pointed.column], [pointed.row])


@lru_cache(maxsize=1024)
def _names_of(turning: Turning, row: int, column: int) -> tuple[str, str]:
    """The names above and beside the space that appears here."""
    space = turning.back.space(Space(row, column))
    letters = column_name(space.column)
    number = str(space.row + 1)
    return (number, letters) if turning.is_sideways else (letters, number)


def paint_bubble(painter: QPainter, text: str, near: QPointF, gap: float, room: QRectF) -> None:
    """Draw a remark in a bubble below a point, or above it where there is no room."""
    words = painter.boundingRect(QRectF(0, 0, _BUBBLE_WIDTH, room.height()), Qt.TextFlag.TextWordWrap, text)
    box = words.adjusted(-_PADDING, -_PADDING, _PADDING, _PADDING)
    box.moveLeft(max(4, min(near.x() - box.width() / 2, room.width() - box.width() - 4)))
    box.moveTop(near.y() + gap if near.y() + gap + box.height() < room.height() else near.y() - gap - box.height())
    with saved(painter):
        painter.setBrush(faded(OUTLINE, 0.92))
        painter.drawRoundedRect(box, 6, 6)
        painter.setPen(QColor("#ffffff"))
        painter.drawText(box.adjusted(_PADDING, _PADDING, 1 - _PADDING, 0), Qt.TextFlag.TextWordWrap, text)
