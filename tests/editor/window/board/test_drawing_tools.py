import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import minotaurus
from minotaurus import Project, Space
from minotaurus.design.reshaping import empty_board
from tests.editor.user import RIGHT


@pytest.fixture
def empty(window):
    window.document.open(Project(layout=empty_board()))


def test_a_family_makes_and_saves_a_labyrinth(user, window, tmp_path):
    user.will_answer("Empty baseplate")
    user.keys("Ctrl+N")
    user.drag("E5", "H5")
    assert len(window.document.project.layout.spaces("#")) == 124 + 4
    user.keys("Ctrl+Z")
    user.push("Copy them for every team")
    user.drag("E5", "H5", "H8")
    user.push("Walls")
    user.click("J10")
    user.wait_for("Ready to play")
    user.will_answer(tmp_path / "ours")
    user.keys("Ctrl+S")
    saved = minotaurus.load(tmp_path / "ours.toml")
    assert len(saved.layout.spaces("#")) == 124 + 4 * 7
    assert (len(saved.layout.walls), saved.layout.spare_walls) == (4, 12)
    assert minotaurus.check(saved).problems == ()
    assert not window.isWindowModified()


def test_a_fast_drag_leaves_no_gaps_and_is_one_step(user, window):
    before = window.document.project
    user.drag("B11", "E11", "H11")
    assert user.sees("B11", "H11") == "#######"
    user.keys("Ctrl+Z")
    assert window.document.project == before
    user.keys("Ctrl+Y")
    user.drag("C11", "D11", button=RIGHT)
    assert user.sees("B11", "H11") == "#..####"


def test_escape_breaks_off_a_stroke(user, window):
    user.hold("B11")
    user.hover("E11")
    assert user.sees("B11", "E11") == "####"
    user.keys("Escape")
    user.let_go("F11")
    assert user.sees("B11", "F11") == "....."
    assert not window.document.modified


def test_line_rectangle_fill_and_eraser(user, empty):
    user.push("Line")
    user.drag("E4", "E9", "I5")
    assert user.sees("E4", "I5") == "##### ....."
    user.push("Box")
    user.drag("E7", "I10")
    user.push("Temple")
    user.push("Fill")
    user.click("F8")
    user.push("Eraser")
    user.drag("G7", "G8")
    assert user.sees("E7", "I10") == "##.## #T.T# #TTT# #####"
    user.push("Box")
    user.drag("E7", "H10", button=RIGHT)
    assert user.sees("E7", "I8") == "....# ....#"


def test_every_kind_of_space_can_be_painted(user, empty):
    teams = ["Red's", "Blue's", "Yellow's", "White's"]
    names = ["Hedge", "Temple", "Off the board", *(f"{team} starting block" for team in teams)]
    for column, name in enumerate([*names, *(f"{team} area" for team in teams), "Green"], 4):
        user.push(name)
        user.drag(Space(5, column), Space(5, column + 1))
    assert user.sees("E6", "Q6") == "#T~rbywRBYW.."


def test_a_mirrored_block_takes_the_colour_of_its_corner(user):
    user.push("Both mirrors")
    user.push("Red's starting block")
    user.click("AD3")
    assert [user.sees(space) for space in ("AD3", "C3", "C30", "AD30")] == ["r", "b", "y", "w"]


def test_a_quarter_turn_is_offered_only_on_a_square_board(user, window):
    user.push("Quarter turn")
    window.document.open(Project(layout=empty_board(20, 14)))
    assert not window.action("symmetry_quarter-turn").isEnabled()
    user.click("E4")
    assert user.sees("P11") == "#"


def test_the_keyboard_alone_draws_erases_and_places_a_wall(user, window, empty):
    user.keys("Ctrl+Right", "Ctrl+Down", "Space", "Right", "Right")
    QTest.keyPress(window.canvas, Qt.Key.Key_Shift)
    for _ in range(3):
        QTest.keyPress(window.canvas, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    QTest.keyRelease(window.canvas, Qt.Key.Key_Shift)
    user.keys("Left", "Del", "Down", "W", "R", "Return", "6", "Left", "Space", "6", "Left", "Space")
    assert user.sees("F6", "K8") == "#.##.# ..BR|. ....|."
    assert window.document.undo_stack.count() == 6


def test_a_problem_shows_during_the_stroke_and_the_work_can_be_saved(user, window, tmp_path):
    problems = window.mode.problems
    user.hold("B4")
    for space in "D4", "D2":
        user.hover(space)
    assert problems.list.item(0).text() == "Blue has no route to its area."
    user.let_go("D2")
    user.wait_until(lambda: "would reopen one" in problems.list.item(0).text())
    plain = user.colour_at("B4")
    QTest.mouseClick(
        problems.list.viewport(),
        Qt.MouseButton.LeftButton,
        pos=problems.list.visualItemRect(problems.list.item(0)).center(),
    )
    assert user.colour_at("B4").green() < plain.green() - 40
    user.will_answer(tmp_path / "sealed.toml")
    user.keys("Ctrl+S")
    assert minotaurus.load(tmp_path / "sealed.toml") == window.document.project
