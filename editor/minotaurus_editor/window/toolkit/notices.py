"""News that needs no answer at once. It floats over the top of the board, which therefore never jumps."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QMargins, Qt, QTimer
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from minotaurus_editor.window.toolkit.widgets import button, fill, icon_button, label, row

_SHOWN_MS = 7000
_MARGINS = 60

Choices = Mapping[str, Callable[[], object]]


class Notice(QFrame):
    """One banner. If it offers no choices, it lets clicks through to the board and goes by itself."""

    def __init__(self, text: str, choices: Choices, room: int) -> None:
        super().__init__()
        self.text = text
        self.fleeting = not choices
        self.lasting = False
        self.setProperty("role", "notice")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        words = label(text, wrap=True)
        buttons = [button(name, partial(self._choose, action)) for name, action in choices.items()]
        close = [icon_button("close", "Dismiss", self.dismiss)] if choices else []
        parts = row(words, *buttons, *close)
        fill(self, parts, margin=0)
        parts.setContentsMargins(QMargins(10, 3, 4, 3) if choices else QMargins(10, 6, 10, 6))
        # On one line where it fits, so that it hides little but the border.
        room -= sum(each.sizeHint().width() for each in [*buttons, *close]) + _MARGINS
        words.setMinimumWidth(max(0, min(words.fontMetrics().horizontalAdvance(text) + 4, room)))
        if not choices:
            self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            QTimer.singleShot(_SHOWN_MS, self, self.dismiss)

    def dismiss(self) -> None:
        """Take the banner away."""
        self.hide()
        self.deleteLater()

    def _choose(self, action: Callable[[], object]) -> None:
        self.hide()
        action()
        self.deleteLater()


class Notices:
    """The stack of banners over the board."""

    def __init__(self, board: QWidget) -> None:
        self._board = board
        self._stack = QVBoxLayout(board)
        self._stack.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self._stack.setContentsMargins(8, 3, 8, 3)
        self._stack.addStretch(1)

    @property
    def shown(self) -> list[Notice]:
        """The banners in sight."""
        return [notice for notice in self._board.findChildren(Notice) if not notice.isHidden()]

    def post(self, text: str, choices: Choices | None = None, topic: str = "", lasting: bool = False) -> None:
        """Show a banner, with a button for each choice.

        It replaces the last one on its topic, and leaves with the mode or the file unless it is `lasting`.
        """
        self.withdraw(topic)
        notice = Notice(text, choices or {}, self._board.width())
        notice.setObjectName(topic)
        notice.lasting = lasting
        self._stack.insertWidget(0, notice, alignment=Qt.AlignmentFlag.AlignHCenter)
        notice.show()

    def withdraw(self, topic: str) -> None:
        """Take away the banner on a topic."""
        self._dismiss(lambda notice: notice.objectName() == topic)

    def withdraw_fleeting(self) -> None:
        """Take away the banners without choices. They tell of the last edit, and are untrue once it is undone."""
        self._dismiss(lambda notice: notice.fleeting)

    def withdraw_passing(self) -> None:
        """Take away all banners but the lasting ones."""
        self._dismiss(lambda notice: not notice.lasting)

    def _dismiss(self, chosen: Callable[[Notice], bool]) -> None:
        for notice in filter(chosen, self.shown):
            notice.dismiss()
