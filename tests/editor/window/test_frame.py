"""The menus and the toolbar."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolBar, QToolButton

import minotaurus


def entries(menu):
    return [action for action in menu.actions() if action.isVisible() and not action.isSeparator()]


def test_the_menus_stay_short(window):
    listed = [entry for title in window.menuBar().actions() for entry in entries(title.menu())]
    within = [inner for entry in listed if entry.menu() for inner in entries(entry.menu())]
    assert len(listed) <= 40
    assert len(listed) + len(within) <= 55


def test_the_keys_of_modes_and_tools_work_without_a_menu_entry(user, window):
    user.keys("L", "3")
    assert window.action("tool_line").isChecked() and window.modes.design.paints.sign == "T"
    user.keys("Ctrl+3")
    assert window.action("mode_play").isChecked()


@pytest.mark.parametrize("width", [1024, 1366])
def test_the_toolbar_shows_when_house_rules_are_on(user, window, width):
    window.resize(width, 600)
    toolbar = window.findChild(QToolBar)
    button = toolbar.widgetForAction(window.action("rules"))
    user.reads()
    plain = button.grab().toImage()
    window.document.edit(replace(window.document.project, rules=minotaurus.Rules(minotaur_steps=5)), "Rules")
    user.reads()
    assert button.text().endswith("ules on") and button.grab().toImage() != plain
    assert button.toolButtonStyle() == Qt.ToolButtonStyle.ToolButtonTextBesideIcon
    assert all(each.isVisible() for each in toolbar.findChildren(QToolButton) if each.defaultAction())
    user.choose("undo")
    user.reads()
    assert button.text().endswith("ules") and button.grab().toImage() == plain


def test_the_status_bar_has_the_size_of_a_labyrinth_as_soon_as_it_opens(user, window):
    window.set_mode("playtest")
    window.document.open(minotaurus.load("quick"))
    assert "16 \N{MULTIPLICATION SIGN} 16" in user.reads(window.statusBar())
