from dataclasses import replace

import pytest

from minotaurus import Layout, Project, Setup, Space, Wall
from minotaurus_editor.window.tools.move_picker import MovePicker

GRID = """
    r....#...
    ..#..|...
    .RTB.|#..
    .RTB.....
    .RTB==...
    ..#.....b
    """
HEROES = {"red": ("start", Space.parse("E1"), Space.parse("H2"))}


@pytest.fixture
def offer(window):
    """Offers a roll, and gives the list that the chosen moves go to."""

    def make(roll, spare_walls=1, **setup):
        moves = []
        layout = Layout.from_grid(GRID, spare_walls)
        window.document.open(Project(layout=layout, setup=replace(Setup(heroes=HEROES), **setup)))
        picker = MovePicker(window.context, lambda turn: moves.append(str(turn.move)))
        window.canvas.set_tool(picker)
        picker.offer(window.document.position, roll)
        window.canvas.setFocus()
        window.canvas.grab()
        return moves

    return make


def test_a_click_on_a_dot_moves_the_hero_that_can_get_there(user, offer):
    moves = offer("3")
    user.click("H5")
    user.click("H5")
    assert moves == ["H2-H5"]


def test_a_hero_is_chosen_by_a_click_or_dragged(user, offer):
    moves = offer("3")
    user.click("A1")
    user.click("D1")
    assert moves == ["start-D1"]
    moves = offer("3")
    user.drag("E1", "D1")
    assert moves == ["E1-D1"]


def test_walking_out_and_back_takes_a_second_click(user, offer):
    moves = offer("4")
    user.click("H2")
    assert moves == []
    user.click("H2")
    assert moves == ["H2-H2"]


def test_a_refusal_says_why(user, offer):
    moves = offer("3")
    user.click("H4")
    assert moves == []
    assert "exactly 3 steps" in user.window.canvas.remark


def test_the_keys_reach_every_destination_and_no_other_space(user, offer):
    moves = offer("minotaur")
    legal = {move.destination for move in user.window.document.position.legal_moves("minotaur")}
    visited = set()
    for _ in legal:
        user.keys("N")
        visited.add(user.window.canvas.controls.pointer.space)
    user.keys("Return")
    assert visited == legal
    assert moves == [f"temple-{user.window.canvas.controls.pointer.space}"]


def test_a_spare_wall_is_in_hand_and_r_turns_it(user, offer):
    landings = []
    for keys in [], ["R"]:
        moves = offer("wall")
        user.hover("H4")
        user.keys(*keys)
        user.window.canvas.grab()
        user.click("H4")
        landings += moves
    assert len(set(landings)) == 2
    assert all(move.startswith("spare-") and "H4" in move for move in landings)


def test_without_spares_a_wall_must_be_lifted(user, offer):
    moves = offer("wall", spare_walls=0)
    user.click("H4")
    assert "No spare wall" in user.window.canvas.remark
    user.click("F2")
    user.click("H4")
    assert moves[0].startswith("F2/F3-")


def test_a_wall_that_closes_a_route_is_refused_before_the_click(user, offer):
    moves = offer("wall", walls=frozenset([Wall.parse("H5/H6")]))
    user.hover("I4")
    user.keys("R")
    assert user.window.canvas.remark == "That wall would cut blue off from the temple."
    user.click("I4")
    assert moves == []


def test_with_no_legal_move_a_click_passes(user, offer):
    moves = offer("wall", spare_walls=0, walls=frozenset())
    assert "pass" in user.window.hint.text()
    user.click("A6")
    assert moves == ["pass"]
