import re

import pytest

import minotaurus
from minotaurus import Move
from minotaurus.explain import move_to_make, place_of

CLASSIC = minotaurus.load("classic").position()


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ("start-D2", "a spot beside blue's corner"),
        ("start-B5", "the gap beside blue's corner"),
        ("start-H2", "the lane near blue's corner"),
        ("spare-P4/Q4", "the gap halfway between blue's corner and red's"),
        ("start-P9", "the lane near the temple"),
        ("start-N12", "a spot near the temple, on blue's side"),
        ("start-K11", "the gap between blue's corner and the temple"),
        ("start-O15", "blue's home"),
    ],
)
def test_a_place_is_told_by_what_stands_round_it(move, words):
    assert str(place_of(CLASSIC, Move.parse(move))) == words


def test_a_piece_is_a_landmark_unless_it_is_the_one_that_moves():
    position = CLASSIC.play("3", "start-F2")
    assert place_of(position, Move.parse("start-G2")).where == "next to a blue hero"
    assert place_of(position, Move.parse("F2-G2")).where == "near blue's corner"


@pytest.mark.parametrize("name", ["classic", "quick", "hurdles", "grand"])
def test_every_space_has_words_without_coordinates(name):
    position = minotaurus.load(name).position()
    for space in position.layout.spaces(".")[::7]:
        words = move_to_make(position, "4", Move("start", space))
        assert re.fullmatch(r"take the marked hero to (the|a) [a-z\d', ]+ (temple|corner|start|side|\w+'s)", words)
