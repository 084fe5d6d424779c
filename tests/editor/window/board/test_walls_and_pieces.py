from dataclasses import replace

from PySide6.QtCore import QPointF
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QApplication

from minotaurus import Space, Wall
from tests.editor.user import RIGHT


def test_a_wall_is_placed_turned_dragged_and_taken_off(user, window):
    spares = window.mode.toolbox.spares
    user.keys("W", "R")
    user.click("C11")
    assert (user.sees("C11", "C12"), spares.value()) == ("| |", 7)
    user.hold("C11")
    user.hover("H11")
    user.keys("R")
    user.let_go("H11")
    assert (user.sees("C11", "I11"), spares.value()) == (".....==", 7)
    user.click("I11", RIGHT)
    assert (user.sees("H11", "I11"), spares.value()) == ("..", 8)
    assert window.document.undo_stack.count() == 3


def test_the_ghost_says_why_before_the_click_and_shows_the_team(user, window):
    user.drag("B8", "G8")
    user.drag("H2", "H3")
    before = window.document.project
    user.keys("W", "R")
    user.hover("G6")
    assert window.canvas.remark == "That wall would cut blue off from the temple."
    assert user.colour_at("E3").blue() > user.colour_at("K2").blue() + 50
    user.click("G6")
    user.drag("D5", "G6")
    assert window.document.project == before
    user.hover("G3")
    assert window.canvas.remark == "A wall stands on green, and G4 is a hedge."


def test_with_no_spare_left_no_wall_is_added(user, window):
    user.type(window.mode.toolbox.spares, "0\t")
    user.push("Walls")
    user.click("C11")
    assert "no spare wall left" in window.canvas.remark
    assert user.sees("C11") == "."


def test_setting_up_a_position_leaves_the_design_alone(user, window):
    design = window.document.project.layout
    user.push("Pieces")
    user.drag("AE3", "W11", "O15")
    user.drag("P16", "T12")
    user.drag("J10", "J11")
    user.click("C12")
    position = window.document.position
    assert Space.parse("O15") in position.heroes["red"]
    assert position.minotaurs[0] == Space.parse("T12")
    assert position.walls ^ design.walls == set(map(Wall.parse, ["J10/K10", "J11/K11", "C12/D12"]))
    assert (window.document.project.layout, position.spare_walls) == (design, 7)
    assert window.document.undo_stack.count() == 4
    user.push("Brush")
    assert window.canvas.position.walls == design.walls
    user.push("Pieces")
    user.click("O15", RIGHT)
    assert window.document.position.heroes["red"] == ("start",) * 3
    user.push("Everything back to the start")
    assert window.document.position.walls == design.walls


def test_a_piece_cannot_be_dropped_where_it_may_not_stand(user, window):
    user.keys("P")
    for origin, goal, reason in ("B2", "G4", "a hedge"), ("P16", "O15", "blue's area"), ("B2", "J10", "both on J10"):
        user.drag(origin, "C11", goal)
        assert reason in window.canvas.remark
    assert not window.document.modified
    assert window.document.project == window.document.settled


def test_teams_leave_and_join_the_game(user, window):
    user.keys("P")
    user.drag("B2", "C11")
    for team in "Blue", "White", "Red":
        user.push(f"{team} plays")
    assert window.document.position.players == ("red", "yellow")
    user.wait_for("Ready to play")


def test_a_hedge_across_a_played_move_takes_the_move_back(user, window):
    project = window.document.project
    window.document.open(replace(project, moves=(project.position().turn("3", "start-F2"),)))
    user.click("E2")
    assert window.document.project.moves == ()
    assert "no longer legal" in user.reads()
    user.keys("Ctrl+Z")
    assert len(window.document.project.moves) == 1


def test_a_wall_still_turns_after_the_spares_were_typed(user, window):
    user.keys("W")
    user.type(window.mode.toolbox.spares, "3")
    QApplication.sendEvent(window.canvas, QEnterEvent(QPointF(), QPointF(), QPointF()))
    user.hover("C11")
    user.keys("R")
    user.click("C11")
    assert (user.sees("C11", "C12"), window.document.project.layout.spare_walls) == ("| |", 2)
