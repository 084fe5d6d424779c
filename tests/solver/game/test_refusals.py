from dataclasses import replace

import pytest

from minotaurus import IllegalMoveError, MalformedMoveError, Move, Rules
from minotaurus.files.storage import loads

POSITION = loads('''
[board]
spare_walls = 1
grid = """
r....#....
.....#.==.
.RTB.#....
.RTB...###
.RTB.#....
.....#..#b
"""
[position]
to_move = "red"
heroes.red = ["start", "H1", "B3"]
heroes.blue = ["start", "start", "C2"]
minotaur = "A5"
''').position()


@pytest.mark.parametrize(
    ("roll", "move", "reason"),
    [
        ("3", "pass", "red has a legal move, and only a player with none may pass"),
        ("3", "C2-D2", "red has no hero on C2"),
        ("3", "B3-B6", "the hero on B3 is home and never moves again"),
        ("3", "start-C1", "the hero must take exactly 3 steps, and no such path ends on C1"),
        ("3", "start-E6", "the hero has no free path from start to E6 within 3 steps"),
        ("3", "start-C2", "C2 is taken by a blue hero"),
        ("4", "start-A5", "A5 is taken by the Minotaur"),
        ("3", "H1-H2", "H2 is taken by the wall H2/I2"),
        ("jump", "H1-F2", "the hero cannot stop on F2, which is a hedge"),
        ("3", "H1-ZZ99", "the hero cannot stop on ZZ99, which is off the board"),
        ("3", "spare-A6/B6", "a wall moves only on the wall roll, and the roll is 3"),
        ("skip", "start-B1", "the only move for 'skip' is 'pass'"),
        ("minotaur", "temple-C1", "the roll moves the Minotaur, which is on A5"),
        ("minotaur", "A5-B4", "the Minotaur cannot stop on B4, which is red's area"),
        ("wall", "start-B1", "the wall roll moves a wall, written as spare-K12/L12 or D5/D6-K12/K13"),
        ("wall", "spare-F4/G4", "that wall would cut blue off from the temple"),
        ("wall", "spare-E1/F1", "a wall stands on green, and F1 is a hedge"),
        ("wall", "spare-G1/H1", "H1 is taken by a red hero"),
        ("wall", "A6/B6-C6/D6", "there is no wall on A6/B6"),
        ("wall", "H2/I2-I2/H2", "the wall must move to a different position"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(roll, move, reason):
    with pytest.raises(IllegalMoveError) as refusal:
        POSITION.play(roll, move)
    assert str(refusal.value) == reason


@pytest.mark.parametrize(
    ("change", "roll", "move", "reason"),
    [
        ({"spare_walls": 0}, "wall", "spare-A6/B6", "no spare wall left"),
        ({"rules": Rules(retrace=False)}, "4", "H1-H1", "may not retrace"),
        ({"rules": Rules(trap_heroes=False)}, "wall", "spare-G2/G3", "would shut in the red hero on H1"),
    ],
)
def test_a_move_that_only_a_change_makes_illegal(change, roll, move, reason):
    assert Move.parse(move) in POSITION.legal_moves(roll)
    with pytest.raises(IllegalMoveError, match=reason):
        replace(POSITION, **change).play(roll, move)


@pytest.mark.parametrize(
    ("rules", "roll", "move", "reason"),
    [
        ({"leave_on": "8 jump"}, "3", "start-D1", "a hero leaves its starting block only on an 8 or a jump"),
        ({"pass_heroes": True}, "3", "start-C2", "C2 is taken by a blue hero"),
        ({"pass_heroes": True}, "3", "start-A6", "the hero has no free path from start to A6 within 3 steps"),
        ({"exact_steps": False}, "1", "H1-H1", "the hero has no free path from H1 to H1 within 1 step"),
        ({"home_blocks": False}, "3", "B3-B6", "the hero on B3 is home and never moves again"),
        ({"minotaurs": 2}, "minotaur", "B1-C1", "the roll moves a Minotaur, and they are on A5 and in the temple"),
        ({"minotaurs": 2}, "minotaur", "temple-A5", "A5 is taken by a Minotaur"),
        ({}, "minotaur", "A5-A4", "the Minotaur cannot stop on A4, which is a shelter"),
        ({}, "minotaur", "A5-J1", "the Minotaur never goes through a secret passage"),
        ({}, "wall", "spare-A3/A4", "no wall may cover a shelter, and A4 is one"),
    ],
)
def test_a_refusal_under_a_family_rule(rules, roll, move, reason):
    layout = replace(POSITION.layout, passages="B6/J1", shelters="A4")
    with pytest.raises(IllegalMoveError) as refusal:
        replace(POSITION, layout=layout, rules=Rules(**rules)).play(roll, move)
    assert str(refusal.value) == reason


def test_a_wall_on_a_mouth_can_cut_the_only_route():
    position = replace(POSITION, layout=replace(POSITION.layout.painted({"F4": "#"}), passages="E1/G1"))
    with pytest.raises(IllegalMoveError, match="that wall would cut blue off"):
        position.play("wall", "spare-D1/E1")


def test_nobody_moves_after_a_win():
    won = POSITION.play("4", "start-B4")
    assert (won.winner, won.legal_moves("3")) == ("red", [])
    with pytest.raises(IllegalMoveError, match="the game is over: red has won"):
        won.play("3", "C2-C1")


@pytest.mark.parametrize(
    "text", ["", "A1", "A1-A2-A3", "start-A0", "spare-A1", "start-A1/A2", "spare-A1/C1", "A1-start"]
)
def test_a_malformed_move_is_another_error(text):
    with pytest.raises(MalformedMoveError):
        POSITION.play("3", text)
