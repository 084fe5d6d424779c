"""Following a game on the real board: one gesture a turn, miscounts, corrections, and the view from one's own seat."""

import re
from dataclasses import replace
from itertools import product

import pytest
from PySide6.QtCore import QEvent, QObject, QPointF, QRect, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel

import minotaurus
from minotaurus import Layout, Passage, Project, Rules, Setup, Space, Turn, Wall
from minotaurus.design import rotated
from minotaurus_editor.window import settings
from minotaurus_editor.window.play.aside import Aside
from minotaurus_editor.window.tools.move_picker import spaces_of
from tests.editor.user import LEFT, RIGHT

AT_TABLE = "We are playing on the real board"
COORDINATE = re.compile(r"\b[A-Z]{1,2}\d+\b")
TWENTY_TURNS = """
    blue 4 start-C6, red wall spare-B7/C7, white 3 start-AB30, yellow 5 start-E28,
    blue 3 start-D4, red 6 start-AD8, white 6 AB30-Y27, yellow 6 E28-I26,
    blue minotaur temple-K22, red 6 AD8-AB12, white 4 Y27-W25, yellow 3 I26-K25,
    blue 6 D4-G7, red 3 AB12-Y12, white 6 W25-T22, yellow 6 K25-N22,
    blue wall D5/D6-N21/O21, red 3 Y12-V12, white minotaur K22-N22, yellow 6 start-E27
"""
"""The start of a game of four normal bots on the classic board."""
YARD = Project(
    layout=Layout.from_grid("r..........R\n............\n..#..T..|...\n........|...\nb..........B", spare_walls=1),
    setup=Setup(players=["red", "blue"]),
    rules=Rules(minotaur_steps=4, heroes_to_win=1),
)


def open_game(user, project, at_table=True):
    settings.write("play_chances", False)
    user.window.document.open(project)
    user.push("Play")
    if at_table:
        user.push(AT_TABLE)
    user.window.canvas.setFocus()
    assert not user.window.mode.game.fault
    return user.window.mode.game


def sit(user, side):
    """Two clicks: one opens the list, and one chooses."""
    (box,) = [each for each in user.window.findChildren(QComboBox) if each.accessibleName() == "My seat"]
    QTest.mouseClick(box, LEFT)
    row = box.view().visualRect(box.model().index(box.findText(side), 0)).center()
    # Qt takes no click on a list that has just opened, until the mouse has moved.
    buttons = Qt.MouseButton.NoButton, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    move = QMouseEvent(QEvent.Type.MouseMove, row, box.view().viewport().mapToGlobal(row), *buttons)
    QApplication.sendEvent(box.view().viewport(), move)
    QTest.mouseClick(box.view().viewport(), LEFT, pos=row)
    assert box.currentText() == side
    user.window.activateWindow()
    user.window.canvas.setFocus()


def turns(user):
    return [str(turn) for turn in user.window.document.project.moves]


def said(user):
    return " ".join(user.reads(each) for each in user.window.findChildren(Aside) if not each.isHidden())


def evening():
    """Each of the twenty turns, with the position before it."""
    position = minotaurus.load("classic").position()
    for turn in map(Turn.parse, TWENTY_TURNS.split(",")):
        yield position, turn
        position = position.play(turn.roll, turn.move)


class ClickCounter(QObject):
    """A drag counts as one."""

    def __init__(self):
        super().__init__()
        self.presses = set()

    def eventFilter(self, _, event):
        if event.type() == QEvent.Type.MouseButtonPress:
            self.presses.add(event.timestamp())
        return False


def copy_move(user, position, turn):
    """Do on the screen what a hand did on the table."""
    origin, end = turn.move.origin, turn.move.destination
    if isinstance(end, Wall) and isinstance(origin, Wall) and origin.across == end.across:
        user.drag(origin.first, end.first)
    elif isinstance(end, Wall):
        if isinstance(origin, Wall):
            user.click(origin.first)
        user.drag(*end)
    else:
        user.drag(spaces_of(position, origin)[0], end)


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("size", [(1366, 768), (1024, 600)])
def test_twenty_turns_at_the_table_take_about_a_click_each(user, window, size, theme):
    window.resize(*size)
    user.choose(f"theme_{theme}")
    counter = ClickCounter()
    game = open_game(user, minotaurus.load("classic"), at_table=False)
    QApplication.instance().installEventFilter(counter)
    try:
        user.push(AT_TABLE)
        assert len(counter.presses) == 1 and {game.seat(team) for team in game.position.players} == {"person"}
        sit(user, "Between red and blue")
        counter.presses.clear()
        for position, turn in evening():
            copy_move(user, position, turn)
            assert str(game.record[-1].turn) == str(turn)
    finally:
        QApplication.instance().removeEventFilter(counter)
    assert len(counter.presses) == 21, "one for each turn, and one more for the wall that is turned"
    assert window.canvas.view.scale >= 13
    assert window.size().toTuple() == size and not COORDINATE.search(user.reads(window.mode.panel))
    assert not window.mode.panel.parent().parent().parent().verticalScrollBar().isVisible()


def test_a_wall_in_hand_is_refused_without_coordinates(user):
    open_game(user, YARD)
    user.drag("A1", "F1")
    user.keys("W")
    user.hover("F1")
    assert user.window.canvas.remark == "That space is taken by a red hero."


@pytest.mark.parametrize(("start", "end"), [("B5", "B12"), ("B12", "B5")])
def test_a_question_leaves_the_move_that_it_is_about_in_sight(user, start, end):
    setup = Setup(heroes={"blue": [start, "start", "start"]})
    open_game(user, replace(minotaurus.load("classic"), setup=setup))
    user.drag(start, end)
    bubble = user.window.mode.tool.scribe.question.geometry()
    assert not bubble.intersects(QRect.span(user.point(start), user.point(end)))


def test_solve_faces_the_same_way_as_a_game_at_the_table_and_starts_with_its_roll(user, window):
    open_game(user, YARD)
    user.drag("A1", "F1")
    window.mode.game.seating.set_quarters(2)
    user.keys("5")
    user.push("Solve")
    assert (window.canvas.view.quarters, window.mode.form.roll.currentText()) == (2, "a roll of 5")
    user.push("Show the best move")
    user.wait_until(lambda: window.mode.answer.headline.text())
    assert window.canvas.view.quarters == 2
    window.document.open(YARD)
    assert window.canvas.view.quarters == 0


def test_leaving_the_table_brings_back_the_bots_and_the_usual_view(user):
    game = open_game(user, minotaurus.load("quick"), at_table=False)
    game.set_seat("red", "strong")
    before = [game.seat(team) for team in game.position.players]
    user.push(AT_TABLE)
    sit(user, "Between white and red")
    user.choose("mode_design")
    assert user.window.canvas.view.quarters == 0
    user.choose("mode_play")
    assert user.window.canvas.view.quarters == 1
    user.push(AT_TABLE)
    assert [game.seat(team) for team in game.position.players] == before and user.window.canvas.view.quarters == 0


def test_the_roll_is_asked_for_only_where_the_move_does_not_tell_it(user):
    game = open_game(user, YARD)
    user.drag("A1", "F1")
    user.drag("A5", "C5")
    assert said(user) == "What did the die show?" and len(game.record) == 1
    user.keys("6")
    user.drag("F3", "F1")
    user.drag("D4", "D3")
    user.drag("I3", "K2")
    user.click("D3")
    user.drag("E4", "F4")
    assert turns(user) == [
        "red 5 start-F1",
        "blue 6 start-C5",
        "red minotaur temple-F1",
        "blue wall spare-D3/D4",
        "red wall I3/I4-K2/K3",
        "blue wall D3/D4-E4/F4",
    ]


def test_a_turn_can_be_made_by_keyboard_alone(user):
    open_game(user, YARD)
    user.keys("P", "Return", "Right", "Right", "Return")
    assert said(user) == "What did the die show?"
    user.keys("Return", "Tab", "Space")
    assert turns(user) == ["red 6 start-C1"] and user.window.canvas.hasFocus()


def test_a_slip_of_the_hand_is_taken_back_with_no_roll_left_over(user):
    open_game(user, YARD)
    user.drag("A1", "F1")
    user.push("Take back")
    user.drag("A1", "G1")
    assert turns(user) == ["red 6 start-G1"]


def test_a_miscount_is_allowed_only_when_the_players_say_so(user):
    game = open_game(user, YARD)
    user.drag("A1", "H1")
    assert said(user) == "That is 7 steps, not 6."
    user.push("Never mind")
    assert not game.record and not said(user)
    user.drag("A1", "H1")
    user.keys("Return", "4")
    user.drag("A5", "F5")
    assert said(user) == "That is 5 steps, not 4. Was it another roll?"
    user.push("Allow the miscount")
    user.keys("4")
    user.drag("H1", "K1")
    user.push("It was a 3")
    assert turns(user) == ["red 6 start-H1 miscounted", "blue 4 start-F5 miscounted", "red 3 H1-K1"]


def test_on_the_screen_the_programs_roll_allows_no_miscount(user):
    game = open_game(user, replace(YARD, rules=Rules(die=[4] * 6, heroes_to_win=1)), at_table=False)
    user.push("Roll")
    user.drag("A1", "D1")
    assert "must take exactly 4 steps" in said(user) and not game.record
    assert not user.window.mode.tool.scribe.question


def test_the_pieces_are_put_right_and_the_game_keeps_its_turns_and_its_recap(user, tmp_path):
    game = open_game(user, YARD)
    user.drag("A1", "F1")
    user.drag("A5", "E5")
    user.push("Put right")
    user.drag("F1", "G2")
    user.drag("G2", "C3")
    assert said(user) == "A red hero cannot stand on that space, which is a hedge."
    user.click("I3", RIGHT)
    user.drag("J2", "K2")
    user.drag("F3", "B3")
    user.drag("E5", "A5")
    user.push("Blue plays next")
    user.push("Done")
    user.drag("A5", "D5")
    assert turns(user) == [
        "red 5 start-F1",
        "blue 4 start-E5; red F1-G2; blue E5-start; minotaur temple-B3; wall I3/I4-J2/K2; blue next",
        "blue 3 start-D5",
    ]
    user.will_answer(tmp_path / "sunday.toml")
    user.choose("save")
    assert minotaurus.load(tmp_path / "sunday.toml").position() == game.position
    user.push("Hint")
    assert "For a hint, roll" in user.reads()
    user.push("I rolled 3")
    user.wait_for("Hint: take the marked hero to ")
    assert not COORDINATE.search(user.reads(user.window.mode.panel))
    user.push("Recap")
    user.wait_until(lambda: user.window.mode.recap.result)
    assert len(user.window.mode.recap.result.turns) == 3
    assert not COORDINATE.search(user.reads(user.window.mode.recap)) and "playout" not in user.reads()


def test_another_team_may_go_out_of_turn(user):
    open_game(user, YARD)
    user.drag("A5", "E5")
    assert said(user) == "It is red's turn, and that is a blue hero."
    user.push("Let blue go now")
    assert turns(user) == ["blue 4 start-E5"]


def test_no_drag_does_nothing_silently_or_moves_another_piece(user, window):
    project = replace(YARD, moves=["red 6 start-G1", "blue 4 start-E5"])
    game = open_game(user, project)
    off_the_board = Space(-1, 3)
    for roll in "", "4", "wall", "minotaur":
        for start, end in product(["G1", "E5", "A1", "F3", "I3", "D2"], ["D1", "C3", off_the_board]):
            game.enter_roll(roll)
            user.drag(start, end)
            if len(game.record) == 2:
                (aside,) = [each for each in window.findChildren(Aside) if each.isVisible()]
                assert end != off_the_board or start in ("I3", "D2") or "That is off" in aside.findChild(QLabel).text()
                continue
            assert start == "D2" or Space.parse(start) in spaces_of(project.position(), game.record[2].turn.move.origin)
            window.document.open(project)
    game.review(0)
    user.drag("G1", "D1")
    assert "earlier turn" in said(user)
    game.set_seat("red", "normal")
    user.drag("G1", "D1")
    assert "bot's turn" in said(user)
    window.document.open(replace(project, moves=[*project.moves, "red 5 G1-L1"]))
    user.drag("E5", "H5")
    assert said(user) == "The game is over."


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_turned_view_looks_like_the_turned_labyrinth_and_the_keys_follow_the_screen(user, window, quarters):
    layout = replace(YARD.layout, passages=[Passage.parse("B2/K4")], shelters=["D4"])
    project = replace(YARD, layout=layout, moves=["red 5 start-F1", "blue wall spare-G4/H4"])
    game = open_game(user, project)
    canvas = window.canvas
    user.choose("show_coordinates")
    turned = project
    for _ in range(quarters):
        turned = rotated(turned)
    window.document.open(turned)
    canvas.set_layer("turns", None)
    expected = canvas.grab().toImage()
    window.document.open(project)
    game.seating.set_quarters(quarters)
    game.changed.emit()
    assert canvas.grab().toImage() == expected

    user.hover("E2")
    for key, way in {"Up": (0, -1), "Right": (1, 0), "Down": (0, 1), "Left": (-1, 0)}.items():
        before = QPointF(user.point(canvas.controls.pointer.space))
        user.keys(key)
        assert QPointF(user.point(canvas.controls.pointer.space)) - before == QPointF(*way) * canvas.view.scale
    assert canvas.controls.pointer.space == Space.parse("E2")
