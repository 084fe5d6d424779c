import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from minotaurus import Space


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
