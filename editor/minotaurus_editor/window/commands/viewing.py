"""The View menu."""

from PySide6.QtWidgets import QMenu

from minotaurus_editor.window import settings
from minotaurus_editor.window.actions import OVERLAYS
from minotaurus_editor.window.main_window import MainWindow

_ZOOM_STEP = 1.4


def zoom_in(window: MainWindow) -> None:
    window.canvas.zoom(_ZOOM_STEP)


def zoom_out(window: MainWindow) -> None:
    window.canvas.zoom(1 / _ZOOM_STEP)


def fit(window: MainWindow) -> None:
    window.canvas.fit()


def choose_mode(window: MainWindow, name: str) -> None:
    window.set_mode(name)


def toggle_overlay(window: MainWindow, name: str) -> None:
    shown, (_, legend) = window.action(f"show_{name}").isChecked(), OVERLAYS[name]
    window.overlays.show(name, shown)
    window.notices.withdraw("legend")
    if shown and legend:
        window.notices.post(legend, topic="legend")


def choose_theme(window: MainWindow, name: str) -> None:
    settings.remember("theme", name)
    window.follow_theme()


def fill_panels_menu(window: MainWindow, menu: QMenu) -> None:
    menu.addActions([dock.toggleViewAction() for dock in window.docks.all])
    menu.addSeparator()
    menu.addAction("&Put the panels back").triggered.connect(lambda: window.docks.reset())
