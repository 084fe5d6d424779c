"""Small parts that panels are made of. Text is always plain, so that a user's words are never read as markup."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QPixmap
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from minotaurus.board.layout import Layout
from minotaurus.game.position import Position
from minotaurus_editor.drawing.board.position import board_image
from minotaurus_editor.window.toolkit import icons

STRETCH = None
Widget = TypeVar("Widget", bound=QWidget)
Part = QWidget | QLayout | None


class BoardPreview(QLabel):
    def __init__(self, side: int) -> None:
        super().__init__()
        self.setFixedSize(side, side)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def show_layout(self, layout: Layout | Position) -> None:
        self.setPixmap(board_pixmap(self, layout, self.width()))


def board_pixmap(widget: QWidget, layout: Layout | Position, side: int) -> QPixmap:
    """Sharp on the widget's screen."""
    picture = QPixmap.fromImage(board_image(layout, round(side * widget.devicePixelRatioF())))
    picture.setDevicePixelRatio(widget.devicePixelRatioF())
    return picture


def configured(widget: Widget, /, **properties: object) -> Widget:
    """Qt's constructors take any property as a keyword, but their type stubs know only a few."""
    for name, value in properties.items():
        getattr(widget, f"set{name[0].upper()}{name[1:]}")(value)
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """The roles are title, heading, muted, good, changed, warning and error."""
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setWordWrap(wrap)
    result.setProperty("role", role)
    return result


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def set_text(target: QLabel, text: str, role: str = "") -> None:
    target.setText(text)
    set_role(target, role)


def button(text: str, clicked: Callable[[], object], icon: str = "", primary: bool = False) -> QPushButton:
    result = QPushButton(text)
    result.clicked.connect(lambda: clicked())
    if icon:
        icons.set_icon(result, icon)
    if primary:
        result.setProperty("role", "primary")
    return result


def then_focus(target: QWidget, deed: Callable[[], object]) -> Callable[[], object]:
    """For a button, after whose work the keys belong to the board again."""
    return lambda: (target.setFocus(), deed())


def icon_button(icon: str, tip: str, clicked: Callable[[], object]) -> QToolButton:
    result = QToolButton()
    icons.set_icon(result, icon)
    result.setIconSize(QSize(icons.SIZE, icons.SIZE))
    result.setToolTip(tip)
    result.setAccessibleName(tip)
    result.clicked.connect(lambda: clicked())
    return result


def action_button(action: QAction, under: bool = False) -> QToolButton:
    """With `under`, the action's name stands under its icon."""
    result = configured(QToolButton(), iconSize=QSize(icons.SIZE, icons.SIZE))
    result.setDefaultAction(action)
    if under:
        result.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        result.setProperty("role", "tool")
    return result


def player_button(team: str) -> QToolButton:
    """Down while the team plays."""
    result = configured(
        QToolButton(), checkable=True, toolTip=f"Whether {team} plays", accessibleName=f"{team.capitalize()} plays"
    )
    result.setIcon(icons.team_icon(team))
    result.setProperty("role", "swatch")
    return result


def row(*parts: Part, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def fill(widget: QWidget, *parts: Part, margin: int = 10, spacing: int = 6) -> None:
    """Lay a panel or a dialog out from top to bottom."""
    layout = column(*parts, spacing=spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    widget.setLayout(layout)


def scrolling(content: QWidget) -> QScrollArea:
    """For what may not fit on a small screen. The keys go to what is in it."""
    area = configured(QScrollArea(), widgetResizable=True, frameShape=QFrame.Shape.NoFrame, widget=content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def plain_tip(text: str) -> str:
    """For `setToolTip`, which has no plain mode."""
    return f"<qt>{html.escape(text)}</qt>"


def plain_caption(text: str) -> str:
    """For menus and buttons, where & marks a shortcut."""
    return " ".join(text.split()).replace("&", "&&")


def sentence(message: str) -> str:
    """One of the library's messages, begun with a capital and ended with a stop."""
    return message[:1].upper() + message[1:] + ("" if message.endswith((".", "?", "!")) else ".")


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if isinstance(part, QWidget):
            layout.addWidget(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addStretch(1)
    return layout
