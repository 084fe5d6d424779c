from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import minotaurus
from minotaurus import InputError, Rules, Setup
from minotaurus.files.rule_settings import settings_of
from minotaurus_editor.cli.options import QuestionOptions
from tests.solver.random_boards import random_rules, some_family_rules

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


def under(*rules, project=CLASSIC):
    return QuestionOptions(rule=list(rules)).apply(project)


def test_family_rules_combine_and_the_later_counts():
    changed = under(
        "leave_on=6", "Minotaurs = 3", "rules.leave-on=[6, 5, 'jump']", "passages=b16/ae16", "shelters=K12,L12"
    )
    assert changed.rules == Rules(leave_on="5 6 jump", minotaurs=3)
    assert changed.layout == replace(CLASSIC.layout, passages="B16/AE16", shelters="K12 L12")
    assert (
        under("leave_on=default", "minotaurs=DEFAULT", "board.passages=", "shelters=default", project=changed)
        == CLASSIC
    )


def test_a_handicap_leaves_the_other_teams_theirs():
    project = under("heroes_to_win_for={red = 1, white = 2}", "heroes_to_win_for.Blue=3")
    assert under("heroes_to_win_for.red=2", "heroes_to_win_for.white=default", project=project).rules == Rules(
        heroes_to_win_for={"red": 2, "blue": 3}
    )
    assert under("heroes_to_win_for=default", project=project) == CLASSIC


def test_fewer_minotaurs_cost_only_those_in_the_temple():
    three = replace(CLASSIC, rules=Rules(minotaurs=3), setup=Setup(minotaurs="K12 temple L12"))
    assert list(map(str, under("minotaurs=2", project=three).position().minotaurs)) == ["K12", "L12"]
    assert not minotaurus.check(under("minotaurs=1", project=three)).valid


def test_any_rules_can_be_written_as_settings():
    for rng in map(Random, range(30)):
        rules = random_rules(rng, some_family_rules(rng))
        assert under(*settings_of(rules)).rules == rules


def test_a_target_means_a_capture():
    assert QuestionOptions(team="red", target="blue", rolls=["minotaur"]).question(CLASSIC).goal == "capture"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rule": ["retrase=false"]}, "did you mean 'retrace'"),
        ({"rule": ["retrace"]}, "write retrace=VALUE"),
        ({"rule": ["minotaur_steps=17"]}, "from 1 to 16"),
        ({"rule": ["leave_on="]}, "at least one face"),
        ({"rule": ["leave_on=wall"]}, "moves no hero"),
        ({"rule": ["minotaurs=5"]}, "from 1 to 4"),
        ({"rule": ["pass_heroes=maybe"]}, "true or false"),
        ({"rule": ["heroes_to_win_for=1"]}, "write heroes_to_win_for.red=1"),
        ({"rule": ["heroes_to_win_for.pink=1"]}, "not a team"),
        ({"rule": ["heroes_to_win_for.red=4"]}, "heroes_to_win_for.red: a whole number from 1 to 3"),
        ({"rule": ["heroes_to_win.red=1"]}, "a handicap is heroes_to_win_for.red"),
        ({"rule": ["passages=B16"]}, "not a passage"),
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
