"""The menu bar and the toolbar, built from the tables of actions and modes."""

import pkgutil
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from minotaurus_editor.window import icons
from minotaurus_editor.window.actions import (
    MENUS,
    SEPARATOR,
    TOOLBAR_LEFT,
    TOOLBAR_NAMED,
    TOOLBAR_RIGHT,
    Action,
    Entry,
    Submenu,
)
from minotaurus_editor.window.modes import MODES

if TYPE_CHECKING:
    from minotaurus_editor.window.main_window import MainWindow


def load(name: str) -> Any:
    """What "module:name" stands for, within this package."""
    return pkgutil.resolve_name(f"{__package__}.{name}")


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        self.by_menu: dict[str, list[Action]] = {}
        self._modes: dict[str, tuple[str, ...]] = {}
        self._groups: dict[str, QActionGroup] = {}
        modes = [
            Action(
                f"mode_{mode.name}",
                mode.name.capitalize(),
                "commands.viewing:choose_mode",
                keys=f"Ctrl+{number}",
                icon=mode.name,
                tip=mode.tip,
                argument=mode.name,
                group="mode",
            )
            for number, mode in enumerate(MODES, 1)
        ]
        for title, entries in MENUS.items():
            self._title = title.replace("&", "")
            self._fill(window.menuBar().addMenu(title), [*modes, SEPARATOR, *entries] if title == "&View" else entries)
        self._build_toolbar([mode.name for mode in modes])

    def enable_for(self, mode: str) -> None:
        for name, modes in self._modes.items():
            self.actions[name].setEnabled(mode in modes)

    def _fill(self, menu: QMenu, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if isinstance(entry, Action):
                menu.addAction(self._make(entry))
            elif not isinstance(entry, Submenu):
                menu.addSeparator()
            elif isinstance(entry.entries, str):
                submenu = menu.addMenu(entry.text)
                submenu.aboutToShow.connect(partial(self._refill, submenu, entry.entries))
            else:
                submenu = menu.addMenu(entry.text)
                self._fill(submenu, entry.entries)
                if entry.name:
                    self.actions[entry.name] = submenu.menuAction()
                    icons.set_icon(submenu.menuAction(), entry.name)

    def _refill(self, menu: QMenu, filler: str) -> None:
        menu.clear()
        load(filler)(self._window, menu)

    def _make(self, entry: Action) -> QAction:
        action = self.actions[entry.name] = QAction(entry.text, self._window)
        action.setShortcuts([QKeySequence(keys) for keys in entry.keys.split()])
        keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip((entry.tip or entry.caption) + (f"  ({keys})" if keys else ""))
        action.setCheckable(entry.checkable or bool(entry.group))
        action.triggered.connect(lambda: self._run(entry))
        if entry.icon:
            icons.set_icon(action, entry.icon)
            action.setIconVisibleInMenu(not action.isCheckable())  # It would hide the tick.
        if entry.modes:
            self._modes[entry.name] = entry.modes
        if entry.group:
            if entry.group not in self._groups:
                self._groups[entry.group] = QActionGroup(self._window)
            action.setActionGroup(self._groups[entry.group])
        self.by_menu.setdefault(self._title, []).append(entry)
        return action

    def _run(self, entry: Action) -> None:
        self._window.canvas.controls.interrupt()
        load(entry.run)(self._window, *([] if entry.argument is None else [entry.argument]))

    def _build_toolbar(self, modes: list[str]) -> None:
        toolbar = QToolBar("Toolbar", movable=False, iconSize=QSize(icons.SIZE, icons.SIZE))
        toolbar.setObjectName("toolbar")
        self._window.addToolBar(toolbar)
        for names in TOOLBAR_LEFT, modes, TOOLBAR_RIGHT:
            if names is not TOOLBAR_LEFT:
                gap = QWidget()
                gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
                toolbar.addWidget(gap)
            for name in names:
                if name is SEPARATOR:
                    toolbar.addSeparator()
                    continue
                toolbar.addAction(self.actions[name])
                button = toolbar.widgetForAction(self.actions[name])
                if isinstance(button, QToolButton) and name in (*modes, *TOOLBAR_NAMED):
                    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
                    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
                    button.setProperty("role", "mode" if name in modes else "")
