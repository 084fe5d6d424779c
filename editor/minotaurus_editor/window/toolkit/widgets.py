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

from minotaurus.board import Layout
from minotaurus.game import Position
from minotaurus_editor.drawing.board.position import board_image
from minotaurus_editor.window.toolkit import icons

STRETCH = None
Widget = TypeVar("Widget", bound=QWidget)
Part = QWidget | QLayout | None


class BoardPreview(QLabel):
    """A square picture of a board."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self.setFixedSize(side, side)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def show_layout(self, layout: Layout | Position) -> None:
        """Show a design, or a position with its pieces."""
        self.setPixmap(board_pixmap(self, layout, self.width()))


class Fold(QWidget):
    """A heading that shows or hides the part under it when it is clicked. It starts closed."""

    def __init__(self, heading: str, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self.heading = configured(QToolButton(), text=heading, accessibleName=heading, iconSize=QSize(12, 12))
        self.heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.heading.setProperty("role", "fold")
        self.heading.clicked.connect(lambda: self.set_open(content.isHidden()))
        fill(self, self.heading, content, margin=0, spacing=2)
        self.set_open(False)

    def set_open(self, is_open: bool) -> None:
        """Show or hide the part."""
        self._content.setVisible(is_open)
        icons.set_icon(self.heading, "arrow-down" if is_open else "next")


def board_pixmap(widget: QWidget, layout: Layout | Position, side: int) -> QPixmap:
    """A picture of a board that is sharp on the widget's screen."""
    picture = QPixmap.fromImage(board_image(layout, round(side * widget.devicePixelRatioF())))
    picture.setDevicePixelRatio(widget.devicePixelRatioF())
    return picture


def configured(widget: Widget, /, **properties: object) -> Widget:
    """Set a widget's Qt properties, and return it.

    Qt's constructors take any property as a keyword, but their type stubs know only a few.
    """
    for name, value in properties.items():
        getattr(widget, f"set{name[0].upper()}{name[1:]}")(value)
    return widget


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label of plain text. The style sheet's roles are title, heading, muted, good, changed, warning and error."""
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setWordWrap(wrap)
    result.setProperty("role", role)
    return result


def set_role(widget: QWidget, role: str) -> None:
    """Change how the style sheet draws a widget."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def set_text(target: QLabel, text: str, role: str = "") -> None:
    """Change a label's text and its role."""
    target.setText(text)
    set_role(target, role)


def button(text: str, clicked: Callable[[], object], icon: str = "", primary: bool = False) -> QPushButton:
    """A push button that calls `clicked`. A `primary` one stands out."""
    result = QPushButton(text)
    result.clicked.connect(lambda: clicked())
    if icon:
        icons.set_icon(result, icon)
    if primary:
        result.setProperty("role", "primary")
    return result


def then_focus(target: QWidget, action: Callable[[], object]) -> Callable[[], object]:
    """Wrap a button's action, so that the keyboard goes back to `target`, which is usually the board."""

    def focus_and_act() -> None:
        target.setFocus()
        action()

    return focus_and_act


def icon_button(icon: str, tip: str, clicked: Callable[[], object]) -> QToolButton:
    """A small button with only an icon. `tip` is its tooltip, and its name for screen readers."""
    result = QToolButton()
    icons.set_icon(result, icon)
    result.setIconSize(QSize(icons.SIZE, icons.SIZE))
    result.setToolTip(tip)
    result.setAccessibleName(tip)
    result.clicked.connect(lambda: clicked())
    return result


def action_button(action: QAction, under: bool = False) -> QToolButton:
    """A button for a menu's action. With `under`, the action's name stands under its icon."""
    result = configured(QToolButton(), iconSize=QSize(icons.SIZE, icons.SIZE))
    result.setDefaultAction(action)
    if under:
        result.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        result.setProperty("role", "tool")
    return result


def player_button(team: str) -> QToolButton:
    """A team's button, which is down while that team plays."""
    result = configured(
        QToolButton(), checkable=True, toolTip=f"Whether {team} plays", accessibleName=f"{team.capitalize()} plays"
    )
    result.setIcon(icons.team_icon(team))
    result.setProperty("role", "swatch")
    return result


def row(*parts: Part, spacing: int = 6) -> QBoxLayout:
    """Lay widgets and layouts out from left to right. `STRETCH` takes up the spare room."""
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: Part, spacing: int = 6) -> QBoxLayout:
    """Lay widgets and layouts out from top to bottom. `STRETCH` takes up the spare room."""
    return _filled(QVBoxLayout(), parts, spacing)


def fill(widget: QWidget, *parts: Part, margin: int = 10, spacing: int = 6) -> None:
    """Lay a panel or a dialog out from top to bottom."""
    layout = column(*parts, spacing=spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    widget.setLayout(layout)


def scrolling(content: QWidget) -> QScrollArea:
    """Put a widget that may not fit on a small screen in a scroll area. The keys still go to the widget."""
    area = configured(QScrollArea(), widgetResizable=True, frameShape=QFrame.Shape.NoFrame, widget=content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def plain_tip(text: str) -> str:
    """Escape a text for `setToolTip`, which has no plain mode."""
    return f"<qt>{html.escape(text)}</qt>"


def plain_caption(text: str) -> str:
    """Escape a text for a menu or a button, where & marks a shortcut."""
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
