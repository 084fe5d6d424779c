"""News that needs no answer at once. It floats over the top of the board, which therefore never jumps."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from minotaurus_editor.window.widgets import button, fill, icon_button, label, row

_SHOWN_MS = 7000

Choices = Mapping[str, Callable[[], object]]


class Notice(QFrame):
    def __init__(self, text: str, choices: Choices) -> None:
        super().__init__()
        self.text = text
        self.setProperty("role", "notice")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        words = label(text, wrap=True)
        words.setMinimumWidth(min(words.fontMetrics().horizontalAdvance(text) + 4, 320))
        buttons = [button(name, partial(self._choose, action)) for name, action in choices.items()]
        fill(self, row(words, *buttons, icon_button("close", "Dismiss", self.dismiss)), margin=8)
        if not choices:
            QTimer.singleShot(_SHOWN_MS, self, self.dismiss)

    def dismiss(self) -> None:
        self.hide()
        self.deleteLater()

    def _choose(self, action: Callable[[], object]) -> None:
        self.hide()
        action()
        self.deleteLater()


class Notices:
    def __init__(self, board: QWidget) -> None:
        self._board = board
        self._stack = QVBoxLayout(board)
        self._stack.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self._stack.addStretch(1)

    @property
    def shown(self) -> list[Notice]:
        return [notice for notice in self._board.findChildren(Notice) if not notice.isHidden()]

    def post(self, text: str, choices: Choices | None = None, topic: str = "") -> None:
        """It takes the place of the last on its topic. One with choices stays until it is answered."""
        self.withdraw(topic)
        notice = Notice(text, choices or {})
        notice.setObjectName(topic)
        self._stack.insertWidget(0, notice, alignment=Qt.AlignmentFlag.AlignHCenter)
        notice.show()

    def withdraw(self, topic: str) -> None:
        for notice in self.shown:
            if notice.objectName() == topic:
                notice.dismiss()
