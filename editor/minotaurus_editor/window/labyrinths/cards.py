"""A labyrinth's card, which is a button with its picture, and a grid of such cards."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from minotaurus.board import Layout
from minotaurus.game import Position
from minotaurus_editor.drawing.lettering import one_line
from minotaurus_editor.window.toolkit import icons, theme
from minotaurus_editor.window.toolkit.widgets import board_pixmap, plain_caption, plain_tip

THUMBNAIL = 116
COLUMNS = 6

_WIDTH = THUMBNAIL + 28
_LONGEST_TIP = 400


class LabyrinthCard(QToolButton):
    """A picture with a line or two under it. A board is drawn only once it comes into sight."""

    def __init__(self, chosen: Callable[[], object]) -> None:
        super().__init__()
        self._undrawn: Layout | Position | None = None
        self.setIconSize(QSize(THUMBNAIL, THUMBNAIL))
        self.setIcon(icons.line_icon("open", theme.current().line, THUMBNAIL))  # Until there is a picture.
        self.setFixedWidth(_WIDTH)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self.setProperty("role", "card")
        self.clicked.connect(lambda: chosen())

    def show_words(self, *lines: str, tip: str) -> None:
        """Set the lines under the picture, which are cut to its width, and the tooltip."""
        whole = [one_line(line) for line in lines]
        cut = [self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideMiddle, THUMBNAIL) for line in whole]
        self.setText("\n".join(map(plain_caption, cut)))
        self.setAccessibleName(", ".join(filter(None, whole)))
        self.setToolTip(plain_tip(tip[:_LONGEST_TIP]))

    def show_picture(self, picture: Layout | Position | QIcon) -> None:
        """Show a board or an icon."""
        if isinstance(picture, QIcon):
            self.setIcon(picture)
        else:
            self._undrawn = picture
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._undrawn:
            self.setIcon(QIcon(board_pixmap(self, self._undrawn, THUMBNAIL)))
            self._undrawn = None
        super().paintEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class CardGrid(QWidget):
    """Cards in rows."""

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[LabyrinthCard] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(COLUMNS, 1)

    def add(self, card: LabyrinthCard) -> None:
        """Put a card after the others."""
        self._grid.addWidget(card, *divmod(len(self.cards), COLUMNS))
        self.cards.append(card)

    def remove(self, card: LabyrinthCard) -> None:
        """Take a card away, and close the gap."""
        for each in self.cards:
            self._grid.removeWidget(each)
        self.cards.remove(card)
        card.hide()
        card.deleteLater()
        for number, each in enumerate(self.cards):
            self._grid.addWidget(each, *divmod(number, COLUMNS))
