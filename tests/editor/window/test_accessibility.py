"""Every control of every mode and dialog has a name for a screen reader, and the keyboard reaches it."""

import importlib
import pkgutil
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QTabBar,
    QTextEdit,
    QWidget,
)

import minotaurus
import minotaurus_editor.window
from minotaurus_editor.window.frame.manual import Manual
from minotaurus_editor.window.frame.modes import MODES
from minotaurus_editor.window.toolkit.widgets import Fold

CONTROLS = (
    QAbstractButton
    | QAbstractItemView
    | QAbstractSlider
    | QAbstractSpinBox
    | QComboBox
    | QLineEdit
    | QPlainTextEdit
    | QTabBar
    | QTextEdit
)


def is_control(widget):
    """Qt's own parts of a control, such as a list's scroll bar or a spin box's field, are worked through it."""
    is_part = isinstance(widget, QScrollBar | QHeaderView) or isinstance(widget.parent(), CONTROLS)
    only_holds_controls = isinstance(widget, QAbstractItemView) and widget.viewport().findChild(QAbstractSpinBox)
    return not (is_part or only_holds_controls) and (isinstance(widget, CONTROLS) or widget.accessibleName() == "Board")


def name_of(control):
    face = QAccessible.queryAccessibleInterface(control)
    labels = [it.text(QAccessible.Text.Name) for it, _ in face.relations(QAccessible.RelationFlag.Label)]
    # On Unix, Qt gives a combo box's value as its name.
    own = control.accessibleName() if isinstance(control, QComboBox) else face.text(QAccessible.Text.Name)
    return "".join([own, *labels])


def reached_by_tab(window):
    """Press Tab until the focus has been all the way round."""
    reached = []
    while reached.count(window.focusWidget()) < 2:
        reached.append(window.focusWidget())
        QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_Tab)
    return reached


def is_reached(control, reached):
    """Tab comes to one of a group of choices, and the arrows go on from there."""
    group = [control]
    if isinstance(control, QAbstractButton) and control.group() and control.group().exclusive():
        group = control.group().buttons()
    elif isinstance(control, QAbstractButton) and control.autoExclusive():
        group = [each for each in control.parent().findChildren(QAbstractButton) if each.autoExclusive()]
    return any(each in reached or each.focusProxy() in reached[1:] for each in group)


def faults_of(window, place):
    for fold in window.findChildren(Fold):
        fold.set_open(True)
    window.activateWindow()
    QApplication.processEvents()
    controls = [each for each in window.findChildren(QWidget) if is_control(each) and each.window() is window]
    in_use = [each for each in controls if each.isVisible() and each.isEnabled()]
    assert in_use
    reached = reached_by_tab(window)
    # A hidden button gets its text when it is shown. Other controls can be judged at once.
    nameless = [it for it in controls if (it.isVisible() or not isinstance(it, QAbstractButton)) and not name_of(it)]
    faults = [f"{place}: {type(it).__name__} in {type(it.parent()).__name__} has no name" for it in nameless]
    return faults + [f"{place}: Tab misses {name_of(it)!r}" for it in in_use if not is_reached(it, reached)]


def dialog_classes():
    for module in pkgutil.walk_packages(minotaurus_editor.window.__path__, "minotaurus_editor.window."):
        for each in vars(importlib.import_module(module.name)).values():
            if isinstance(each, type) and issubclass(each, QDialog) and each.__module__ == module.name:
                yield each


def test_every_control_has_a_name_and_the_keyboard_reaches_it(user, window):
    faults = []
    met = set()

    def look_over(dialog):
        met.add(type(dialog))
        faults.extend(faults_of(dialog, dialog.windowTitle()))
        dialog.reject()

    def open_dialogs(how, *names):
        for name in names:
            user.will_answer(look_over)
            how(name)

    quick = minotaurus.load("quick")
    window.document.open(replace(quick, moves=[quick.position().turn("4", quick.position().legal_moves("4")[0])]))
    for mode in MODES:
        user.choose(f"mode_{mode}")
        faults += faults_of(window, mode)
    open_dialogs(user.push, "Compose…", "Print a book…")
    user.will_answer(look_over)
    window.mode.browser.share(window.mode.browser.gallery.cards[0])
    user.choose("mode_play")
    user.push("We are playing on the real board")
    user.drag(quick.layout.block("red")[0], "M1")
    assert window.mode.tool.scribe.question
    faults += faults_of(window, "a question at the table")
    user.push("Put right")
    faults += faults_of(window, "putting right")
    user.push("Recap")
    faults += faults_of(window, "recap")
    user.choose("mode_design")
    for tool in [name for name in window.named_actions if name.startswith("tool_")]:
        user.choose(tool)
        faults += faults_of(window, "design")
    window.document.open(quick)
    open_dialogs(user.choose, "new", "import", "export_stencil", "print", "build_along", "surprise", "complete")
    open_dialogs(user.choose, "name", "resize", "parts", "rules", "how_to_play", "shortcuts")
    user.choose("manual")
    look_over(window.findChild(Manual))
    assert not faults, "\n".join(dict.fromkeys(faults))
    assert not [each.__name__ for each in dialog_classes() if each not in met], "open each new dialog in this test"
