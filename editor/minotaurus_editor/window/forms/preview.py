"""What the forms about a board's size share."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from minotaurus.board.layout import MAX_SIDE, MIN_SIDE, Layout
from minotaurus_editor.drawing.board import fitted, paint_board
from minotaurus_editor.window.widgets import configured


class Preview(QWidget):
    def __init__(self, side: int) -> None:
        super().__init__()
        self._layout: Layout | None = None
        self.setFixedSize(side, side)

    def show_layout(self, layout: Layout) -> None:
        self._layout = layout
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._layout:
            with QPainter(self) as painter, fitted(painter, self._layout, QRectF(self.rect())):
                paint_board(painter, self._layout)


def side_field(name: str, value: int) -> QSpinBox:
    return configured(QSpinBox(), minimum=MIN_SIDE, maximum=MAX_SIDE, value=value, accessibleName=name)
