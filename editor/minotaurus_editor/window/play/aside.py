"""A few words beside the place where a piece was put down: why it cannot go there, or a simple question."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QFrame, QToolButton

from minotaurus.board import Space
from minotaurus.explain import without_coordinates
from minotaurus.game import a_face
from minotaurus_editor.drawing.shapes import centre
from minotaurus_editor.window.canvas.canvas import Canvas
from minotaurus_editor.window.players import named
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.widgets import (
    STRETCH,
    button,
    configured,
    fill,
    icon_button,
    label,
    plain_caption,
    row,
    sentence,
)

Answers = Mapping[str, Callable[[], object]]

_SHOWN_MS = 7000
_WIDEST = 300
_FACE = 36
_MARGIN = 4


class Aside(QFrame):
    """One such bubble. With no answers to choose from, it lets clicks through to the board and goes by itself."""

    def __init__(self, canvas: Canvas, words: str, about: Sequence[Space], faces: Answers, others: Answers) -> None:
        """It stands by the first space that it is `about`, and covers none of them.

        `faces` are answers by the die's face, and `others` by the text of their buttons.
        """
        super().__init__(canvas)
        self._canvas = canvas
        self.faces = faces
        self.answers = [*faces.values(), *others.values()]
        self.setProperty("role", "notice")
        self.setCursor(Qt.CursorShape.ArrowCursor)
        text = label(named(sentence(without_coordinates(words))), wrap=True)
        text.setMinimumWidth(min(text.fontMetrics().horizontalAdvance(text.text()) + _MARGIN, _WIDEST))
        if self.answers:
            buttons = [self._face_button(face, answer) for face, answer in faces.items()]
            buttons += [button(plain_caption(named(name)), partial(self.take, it)) for name, it in others.items()]
            fill(self, text, row(*buttons, STRETCH, icon_button("close", "Never mind", self.dismiss)), margin=8)
            self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        else:
            fill(self, text, margin=8)
            self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            QTimer.singleShot(_SHOWN_MS, self, self.hide)
        self.adjustSize()
        self._stand_by(about)
        self.show()

    def dismiss(self) -> None:
        """Take the bubble away, and give the keys back to the board."""
        if self.isAncestorOf(self.window().focusWidget()):
            self._canvas.setFocus()
        self.hide()
        self._canvas.update()

    def take(self, answer: Callable[[], object]) -> None:
        """Go away, and act on one of the answers."""
        self.dismiss()
        answer()

    def enter(self) -> None:
        """Take the only answer. Among several, give the keys to the first."""
        if len(self.answers) == 1:
            self.take(self.answers[0])
        else:
            self.findChildren(QAbstractButton)[0].setFocus()

    def _face_button(self, face: str, answer: Callable[[], object]) -> QAbstractButton:
        name = f"It was {a_face(face)}"
        result = configured(QToolButton(), accessibleName=name, toolTip=name, iconSize=QSize(_FACE, _FACE))
        result.setIcon(icons.die_icon(face))
        result.clicked.connect(lambda: self.take(answer))
        return result

    def _stand_by(self, spaces: Sequence[Space]) -> None:
        """Below the spaces or above them, whichever has room and is nearer to the first. Always within the canvas."""
        view = self._canvas.view
        points = [view.to_widget(centre(space)).toPoint() for space in spaces]
        at = points[0]
        gap = round(1.6 * view.scale) + _MARGIN
        room = self._canvas.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        below = max(point.y() for point in points) + gap
        above = min(point.y() for point in points) - gap - self.height()
        lowest = room.bottom() - self.height()

        def drawback(top: int) -> tuple[bool, int]:
            return not room.top() <= top <= lowest, abs(top + self.height() // 2 - at.y())

        left = min(at.x() - self.width() // 2, room.right() - self.width())
        self.move(max(room.left(), left), max(room.top(), min(min(below, above, key=drawback), lowest)))
