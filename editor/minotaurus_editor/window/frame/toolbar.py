"""The toolbar: the commonest actions, the modes, and a sign that house rules are on."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QToolBar, QToolButton, QWidget

from minotaurus.game import Rules
from minotaurus_editor.window.document import Document
from minotaurus_editor.window.frame.modes import MODES
from minotaurus_editor.window.toolkit import icons
from minotaurus_editor.window.toolkit.widgets import set_role

Style = Qt.ToolButtonStyle

_SEPARATOR = "|"
_LEFT = ["new", "open", "save", "print", _SEPARATOR, "undo", "redo"]
_MIDDLE = [f"mode_{name}" for name in MODES]
_RIGHT = ["rules", "show", _SEPARATOR, "zoom_out", "zoom_in", "fit"]


def add_toolbar(window: QMainWindow, actions: Mapping[str, QAction], document: Document) -> None:
    """Give the window its toolbar, made of the actions of these names."""
    window.addToolBar(_Toolbar(actions, document))


class _Toolbar(QToolBar):
    def __init__(self, actions: Mapping[str, QAction], document: Document) -> None:
        super().__init__("Toolbar")
        self._document = document
        self._buttons: dict[str, QToolButton] = {}
        self._rules = actions["rules"]
        self._usual_tip = self._rules.toolTip()
        self._rules_are_on = False
        self.setObjectName("toolbar")
        self.setMovable(False)
        self.setIconSize(QSize(icons.SIZE, icons.SIZE))
        self._add(_LEFT, actions)
        for names in _MIDDLE, _RIGHT:
            gap = QWidget()
            gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
            self.addWidget(gap)
            self._add(names, actions)
        for name in _MIDDLE:
            self._buttons[name].setToolButtonStyle(Style.ToolButtonTextBesideIcon)
            self._buttons[name].setProperty("role", "mode")
        document.committed.connect(self._show_rules)
        self._show_rules()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _add(self, names: list[str], actions: Mapping[str, QAction]) -> None:
        for name in names:
            if name == _SEPARATOR:
                self.addSeparator()
                continue
            self.addAction(actions[name])
            button = self.widgetForAction(actions[name])
            if isinstance(button, QToolButton):
                button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
                button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                self._buttons[name] = button

    def _show_rules(self) -> None:
        """Light the House rules button, and say so on it, while the rules are not the rulebook's."""
        are_on = self._document.settled.rules != Rules()
        if are_on == self._rules_are_on:
            return
        self._rules_are_on = are_on
        self._rules.setToolTip(
            f"The rules differ from the rulebook's. {self._usual_tip}" if are_on else self._usual_tip
        )
        set_role(self._buttons["rules"], "lit" if are_on else "")
        self._fit()

    def _fit(self) -> None:
        """In a narrow window some buttons shorten their names or give them up, so that none is pushed out of sight."""
        show = self._buttons["show"]
        rules = self._buttons["rules"]
        self._rules.setIconText("House rules on" if self._rules_are_on else "House rules")
        for button in show, rules:
            button.setToolButtonStyle(Style.ToolButtonTextBesideIcon)
        if self._is_crowded():
            show.setToolButtonStyle(Style.ToolButtonIconOnly)
        if self._is_crowded():
            self._rules.setIconText("Rules on" if self._rules_are_on else "Rules")
        if self._is_crowded():
            rules.setToolButtonStyle(Style.ToolButtonIconOnly)

    def _is_crowded(self) -> bool:
        return self.sizeHint().width() > self.width()
