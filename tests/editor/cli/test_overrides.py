from pathlib import Path

import pytest

import minotaurus
from minotaurus import InputError
from minotaurus_editor.cli.options import QuestionOptions

CLASSIC = minotaurus.load("classic")
GAME = minotaurus.load(Path(__file__).parents[2] / "format-1/every-key.toml")


def test_a_question_needs_no_file_of_its_own():
    options = QuestionOptions(players="Red,yellow", team="yellow", rolls=["6, 5 grey", "red: minotaur"], turns=2)
    question = options.question(CLASSIC)
    assert (question.position.players, question.position.to_move) == (("red", "yellow"), "yellow")
    assert question.rolls == {"red": ("minotaur",), "yellow": ("6", "5")}


def test_bare_rolls_are_those_of_the_team_to_move():
    assert QuestionOptions(to_move="white", rolls=["3 red: 4 blue=5"]).question(CLASSIC).rolls == {
        "white": ("3",),
        "red": ("4",),
        "blue": ("5",),
    }


def test_new_rolls_replace_one_teams_and_are_not_cut_to_the_files_turns():
    assert QuestionOptions(rolls=["3 4 5 6"]).question(GAME).rolls == {
        "red": ("3", "4", "5", "6"),
        "blue": ("skip", "?"),
    }
    assert QuestionOptions(rolls=["blue:"]).question(GAME).rolls == {"red": ("minotaur", "wall")}


def test_options_apply_after_a_saved_game():
    position = QuestionOptions(to_move="red", rule=["exact-steps=TRUE", "die=[1,2,3,4,5,'wall']"]).position(GAME)
    assert (position.heroes, position.walls) == (GAME.position().heroes, GAME.position().walls)
    assert (position.to_move, position.rules.exact_steps, position.rules.die[0]) == ("red", True, "1")


def test_a_target_means_a_capture():
    assert QuestionOptions(team="red", target="blue", rolls=["minotaur"]).question(CLASSIC).goal == "capture"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rule": ["retrase=false"]}, "did you mean 'retrace'"),
        ({"rule": ["retrace"]}, "write retrace=VALUE"),
        ({"rule": ["minotaur_steps=17"]}, "from 1 to 16"),
        ({"players": "red"}, "two to four"),
        ({"players": "red,blue", "to_move": "white"}, "not among the players"),
        ({"team": "pink"}, "not a team"),
        ({"rolls": ["red: 6", "red: 5"]}, "twice"),
        ({"team": "red", "rolls": ["6", "red: 5"]}, "twice"),
        ({"rolls": ["13"]}, "no face"),
        ({"turns": 0}, "from 1 to 200"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        QuestionOptions(**options).question(CLASSIC)
