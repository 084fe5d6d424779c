"""The library's values are immutable, and text in the file's notation means what it means in a file."""

import copy
import pickle
from dataclasses import replace

import pytest

import minotaurus
from minotaurus import InputError, InvalidPositionError, Move, Puzzle, Question, Setup, Space, Wall

CLASSIC = minotaurus.load("classic")
OPENING = CLASSIC.position(players=["red", "yellow"])
B9, C9 = Space.parse("B9"), Space.parse("C9")


@pytest.mark.parametrize(
    "mapping",
    [
        OPENING.heroes,
        OPENING.play(3, "start-AE6").heroes,
        Question(OPENING, "red", "6").rolls,
        Setup(heroes={"red": "start B9 start"}).heroes,
        Puzzle(rolls={"red": "6"}).rolls,
    ],
)
def test_no_mapping_can_be_changed_in_place(mapping):
    for same in mapping, pickle.loads(pickle.dumps(mapping)), copy.deepcopy(mapping):
        with pytest.raises(TypeError, match="immutable"):
            same["red"] = ()
        with pytest.raises(TypeError, match="immutable"):
            del same["red"]
        assert same == dict(mapping)


def test_a_position_keeps_its_own_copy_of_the_heroes():
    heroes = dict(OPENING.heroes)
    position = replace(OPENING, heroes=heroes)
    heroes["red"] = (B9, C9, "start")
    assert position == OPENING


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (
            {"heroes": {**OPENING.heroes, "red": ["Start", "b9", C9]}},
            {"heroes": {**OPENING.heroes, "red": ("start", B9, C9)}},
        ),
        ({"minotaurs": "B9"}, {"minotaurs": (B9,)}),
        ({"walls": OPENING.walls | {"c9/b9"}}, {"walls": OPENING.walls | {Wall(B9, C9)}}),
        ({"walls": ["B9/C9"]}, {"walls": frozenset([Wall(B9, C9)])}),
        ({"players": ["Yellow", "red"]}, {"players": ("yellow", "red")}),
    ],
)
@pytest.mark.parametrize("value", [OPENING, Setup()], ids=["position", "setup"])
def test_places_may_be_text(value, text, values):
    changed = replace(value, **text)
    assert {name: getattr(changed, name) for name in values} == values


@pytest.mark.parametrize("text", [{"minotaurs": "start"}, {"heroes": {"red": ["home"] * 3}}, {"walls": ["B9"]}])
def test_text_that_is_no_place_is_refused(text):
    with pytest.raises(InputError):
        replace(OPENING, **text)


def test_a_debt_of_walls_cannot_be_played():
    with pytest.raises(InvalidPositionError, match="spare walls"):
        replace(OPENING, spare_walls=-1).legal_moves("wall")


def test_a_project_made_from_text_is_saved_as_it_was_meant(tmp_path):
    project = replace(
        CLASSIC,
        layout=CLASSIC.layout.painted({"b9": "#"}),
        setup=Setup(players="red yellow", to_move="Red", heroes={"Yellow": "start C9 start"}),
        moves=["red 3 start-AE6"],
        puzzle=Puzzle(team="RED", rolls={"red": "12", "yellow": [6, "grey"]}),
    )
    minotaurus.save(project, tmp_path / "mine.toml")
    again = minotaurus.load(tmp_path / "mine.toml")
    assert again == project
    assert again.question().rolls == {"red": ("12",), "yellow": ("6", "wall")}
    assert (again.layout[B9], again.position().heroes["yellow"][1], again.position().to_move) == ("#", C9, "yellow")


def test_a_list_of_moves_shows_their_notation():
    assert repr([Move.parse("start-b9"), Move()]) == "[Move.parse('start-B9'), Move.parse('pass')]"


@pytest.mark.parametrize(
    ("first", "rolls", "said"),
    [
        ("red", "3 3", "Yellow defends as well as possible."),
        ("red", "3", "Yellow defends as well as possible, and stands still after turn 1."),
        ("yellow", "3 3 3", "Yellow defends as well as possible."),
        ("yellow", "3 3", "Yellow defends as well as possible, and stands still after turn 2."),
        ("yellow", "skip skip", "Yellow does not move."),
    ],
)
def test_a_question_says_who_stands_still(first, rolls, said):
    assert Question(replace(OPENING, to_move=first), "red", {"red": "6 6 6", "yellow": rolls}).assumptions[-1] == said
