import sys

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from minotaurus import Space

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="the scan codes are those of X11 and Wayland")


def test_the_wheel_zooms_at_the_pointer_and_fit_goes_back(user, window):
    view, point = window.canvas.view, QPointF(user.point("H9"))
    fitted = view.scale, view.origin
    nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(window.canvas, QWheelEvent(point, point, QPoint(), QPoint(0, 600), *nothing))
    assert view.scale > 2 * fitted[0]
    assert view.space_at(point) == Space.parse("H9")
    user.keys("Ctrl+0")
    assert (view.scale, view.origin) == fitted


def test_the_middle_button_pans_without_drawing(user, window):
    goal = user.point("L12")
    user.hold("H9", Qt.MouseButton.MiddleButton)
    user.hover("L12")
    assert user.point("H9") == goal
    assert not window.document.modified


@pytest.mark.parametrize("roll", ["6", "wall", "minotaur"])
def test_a_turn_is_animated(user, window, roll):
    before, arrived = window.document.position, []
    window.canvas.speed = 10
    window.canvas.animate(before, before.turn(roll, before.legal_moves(roll)[-1]), lambda: arrived.append(True))
    assert window.canvas.animating
    window.canvas.repaint()
    user.wait_until(lambda: arrived)
    assert not window.canvas.animating


@pytest.mark.parametrize("mode", ["design", "play"])
def test_space_and_a_drag_pan_and_do_nothing_else(user, window, mode):
    user.choose(f"mode_{mode}")
    user.keys("Down")
    goal, words = user.point("L12"), window.hint.text()
    QTest.keyPress(window.canvas, Qt.Key.Key_Space)
    user.hold("H9")
    user.hover("L12")
    assert user.point("H9") == goal
    user.let_go("H9")
    QTest.keyRelease(window.canvas, Qt.Key.Key_Space)
    assert (window.document.modified, window.hint.text()) == (False, words)


def test_a_tap_on_space_plants_nothing_under_the_mouse(user, window):
    user.hover("B11")
    user.keys("Space")
    assert not window.document.modified


@pytest.mark.parametrize("scan_codes", [False, pytest.param(True, marks=ON_LINUX)])
def test_number_keys_work_on_azerty(user, window, scan_codes):
    def press(sign, digit, modifiers=Qt.KeyboardModifier.NoModifier):
        user.press_key(ord(sign.upper()), sign, modifiers, scan_codes * (9 + digit))

    press('"', 3)
    assert window.mode.paints.sign == "T"
    user.press_key(Qt.Key.Key_1, "1", Qt.KeyboardModifier.ShiftModifier, scan_codes * 10)
    assert window.mode.paints.sign == "#"
    press("&", 1, Qt.KeyboardModifier.AltModifier)
    assert "routes" in window.overlays.shown
    press("é", 2, Qt.KeyboardModifier.ControlModifier)
    assert window.action("mode_solve").isChecked()


@pytest.mark.parametrize(("name", "key"), [("undo", "Undo"), ("redo", "Redo"), ("paste", "Paste"), ("open", "Open")])
def test_standard_actions_have_the_platforms_keys(window, name, key):
    standard = QKeySequence.keyBindings(QKeySequence.StandardKey[key])
    assert window.action(name).shortcuts()[: len(standard)] == standard
