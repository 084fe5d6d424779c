"""Seeded random mouse and key events in every mode. pytest-qt fails a test on any exception in a slot or an event."""

from pathlib import Path
from random import Random

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QDockWidget

import minotaurus
from minotaurus import Space
from minotaurus.board.spaces import column_name
from minotaurus_editor.window.frame.modes import MODES
from minotaurus_editor.window.toolkit import dialogs
from tests.editor.boards import DUEL
from tests.editor.user import LEFT, RIGHT

KEYS = [
    *"BLOFESWWWPPUNHMRRXYJ13456",
    *["Space", "Space", "Return", "Escape", "Del", "Home", "End", "Left", "Right", "Up", "Down", "Shift+P"],
    *["Shift+Left", "Shift+Up", "Ctrl+Left", "Ctrl+Down", "Ctrl+Z", "Ctrl+Y", "Ctrl+C", "Ctrl+V", "Ctrl+R", "Ctrl+0"],
]
EVENTS = 250
FAMILY_GAME = Path(__file__).parents[2] / "format-2/every-key.toml"


def anywhere(random, position):
    """Often on a piece or a wall, on an edge, or beyond one."""
    layout = position.layout
    pieces = [at for places in position.heroes.values() for at in places if isinstance(at, Space)]
    pieces += [*sorted(layout.marked), *(at for at in position.minotaurs if isinstance(at, Space))]
    pieces += [space for wall in sorted(position.walls) for space in wall]
    if pieces and random.random() < 0.3:
        return random.choice(pieces)
    row, column = (
        random.choice([-2, -1, 0, 0, side - 1, side, *random.choices(range(side), k=6)])
        for side in (layout.height, layout.width)
    )
    return Space(row, column)


def send_random_events(user, random, count):
    window, held = user.window, False
    for _ in range(count):
        space, chance = anywhere(random, window.canvas.position), random.random()
        if chance < 0.3:
            user.hover(space)
        elif chance < 0.65:
            user.let_go(space) if held else user.hold(space, random.choice([LEFT, LEFT, LEFT, RIGHT]))
            held = not held
        elif chance < 0.9:
            window.canvas.setFocus()
            user.keys(random.choice(KEYS))
        elif chance < 0.92:
            at, turn = QPointF(user.point(space)), QPoint(0, random.choice([-120, 120]))
            rest = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
            QApplication.sendEvent(window.canvas, QWheelEvent(at, at, QPoint(), turn, *rest))
        elif not held:
            docks = [dock for dock in window.findChildren(QDockWidget) if dock.isVisible()]
            buttons = [each for dock in docks for each in dock.findChildren(QAbstractButton) if each.isVisible()]
            QTest.mouseClick(random.choice(buttons), LEFT)
        if random.random() < 0.2:
            QApplication.processEvents()
    if held:
        user.let_go(Space(0, 0))
    user.keys("Escape")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("seed", "file"), [(1, "puzzles/ariadne"), (2, DUEL), (3, FAMILY_GAME)])
def test_no_input_raises_and_undo_takes_all_of_it_back(user, window, monkeypatch, mode, seed, file):
    monkeypatch.setattr(dialogs, "run", lambda dialog: bool(dialog.reject()))
    project, random = minotaurus.load(file), Random(f"{mode} {seed}")
    window.document.open(project)
    for _ in range(5):
        user.choose(f"mode_{mode}")
        window.canvas.speed = 1000
        send_random_events(user, random, EVENTS // 5)
    user.choose("mode_design")
    assert window.document.project == window.document.settled
    window.document.undo_stack.setIndex(0)
    assert window.document.project == project


def test_a_wall_held_by_its_second_half_can_be_taken_to_every_edge(user, window):
    window.document.open(minotaurus.load("puzzles/ariadne"))
    user.choose("solve_by_hand")
    user.click("K10")
    for space in "A10", "K1", "AF10", "K32":
        for _ in range(2):
            user.hover(space)
            assert window.canvas.remark and "-" not in window.canvas.remark
            user.keys("R")


def test_a_space_off_the_board_has_a_name():
    assert [column_name(column) for column in (-27, -2, -1, 0)] == ["-AA", "-B", "-A", "A"]
