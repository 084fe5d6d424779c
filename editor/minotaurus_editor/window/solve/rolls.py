"""A list of rolls, drawn as dice."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from minotaurus_editor.drawing.dice import paint_die
from minotaurus_editor.drawing.shapes import pen
from minotaurus_editor.window import theme

_DIE, _PITCH = 22, 24


class RollStrip(QWidget):
    """It wraps to as many rows as it needs."""

    removed = Signal(int)
    """The die with this index was clicked."""

    def __init__(self, empty_text: str = "", removable: bool = False) -> None:
        super().__init__()
        self.empty_text, self.removable = empty_text, removable
        self.rolls: tuple[str, ...] = ()
        self._lit = range(0)
        self._hovered: int | None = None
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setMouseTracking(True)

    def show_rolls(self, rolls: Sequence[str], lit: range | None = None) -> None:
        """Dice outside `lit` are faded."""
        self.rolls, self._lit = tuple(rolls), range(len(rolls)) if lit is None else lit
        self.setAccessibleDescription(" ".join(rolls) or self.empty_text)
        self.updateGeometry()
        self.update()

    def die_rect(self, index: int) -> QRectF:
        down, across = divmod(index, max(1, self.width() // _PITCH))
        return QRectF(across * _PITCH + 1, down * _PITCH + 1, _DIE, _DIE)

    def heightForWidth(self, width: int) -> int:
        return _PITCH * max(1, -(-len(self.rolls) // max(1, width // _PITCH)))

    def sizeHint(self) -> QSize:
        return QSize(8 * _PITCH, _PITCH)

    def minimumSizeHint(self) -> QSize:
        return QSize(4 * _PITCH, _PITCH)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.rolls:
                painter.setPen(QColor(theme.current().muted))
                painter.drawText(QRectF(2, 0, self.width(), _PITCH), Qt.AlignmentFlag.AlignVCenter, self.empty_text)
            for index, roll in enumerate(self.rolls):
                rect, doomed = self.die_rect(index), self.removable and index == self._hovered
                painter.setOpacity(1 if index in self._lit and not doomed else 0.3)
                paint_die(painter, rect, roll)
                if doomed:
                    cross = rect.adjusted(6, 6, -6, -6)
                    painter.setOpacity(1)
                    painter.setPen(pen(theme.current().error, 2))
                    painter.drawLine(cross.topLeft(), cross.bottomRight())
                    painter.drawLine(cross.topRight(), cross.bottomLeft())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = self._die_at(event.position())
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index, self._hovered = self._die_at(event.position()), None
        if self.removable and index is not None:
            self.removed.emit(index)
        else:
            event.ignore()

    def _die_at(self, point: QPointF) -> int | None:
        return next((index for index in range(len(self.rolls)) if self.die_rect(index).contains(point)), None)
