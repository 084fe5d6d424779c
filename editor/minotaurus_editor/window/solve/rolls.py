"""Rolls drawn as dice: a list of them, and the faces to choose from."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from minotaurus.game.rolls import UNKNOWN
from minotaurus.game.rules import STANDARD_DIE
from minotaurus_editor.drawing.figures import paint_die
from minotaurus_editor.drawing.shapes import pen
from minotaurus_editor.window import icons, theme
from minotaurus_editor.window.widgets import STRETCH, fill, row

_DIE, _PITCH, _FACE = 22, 24, 26


class RollStrip(QWidget):
    """It wraps to as many rows as it needs."""

    removed = Signal(int)
    """The die with this index was clicked."""
    clicked = Signal()
    """Beside the dice."""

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
            self.clicked.emit()

    def _die_at(self, point: QPointF) -> int | None:
        return next((index for index in range(len(self.rolls)) if self.die_rect(index).contains(point)), None)


class Faces(QWidget):
    """A button for each different face."""

    chosen = Signal(str)

    def __init__(self, name: str) -> None:
        """`name` is that of each button, with {} for its face."""
        super().__init__()
        self._name, self._marked = name, ""
        self._rolls: list[str] = []
        self._buttons = [QToolButton() for _ in (*STANDARD_DIE, UNKNOWN)]
        for index, face in enumerate(self._buttons):
            face.setIconSize(QSize(_FACE, _FACE))
            face.setCheckable(True)
            face.clicked.connect(partial(self._choose, index))
        fill(self, row(*self._buttons, STRETCH, spacing=0), margin=0)

    def show_faces(self, rolls: Sequence[str], marked: str = "") -> None:
        self._rolls, self._marked = list(dict.fromkeys(rolls)), marked
        for index, face in enumerate(self._buttons):
            face.setVisible(index < len(self._rolls))
        for face, roll in zip(self._buttons, self._rolls, strict=False):
            face.setIcon(icons.die_icon(roll))
            face.setChecked(roll == marked)
            face.setAccessibleName(self._name.format(roll))
            face.setToolTip("Not rolled yet: the answer is then a chance" if roll == UNKNOWN else roll.capitalize())

    def _choose(self, index: int, *_: object) -> None:
        self._buttons[index].setChecked(self._rolls[index] == self._marked)
        self.chosen.emit(self._rolls[index])
