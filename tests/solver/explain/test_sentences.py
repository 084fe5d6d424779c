"""What an answer says in words is true in the corners, too."""

from dataclasses import replace

import pytest

from minotaurus import Layout, Project, Question, Rules, Setup, analyse, odds, solve

LANES = Layout.from_grid("r....R\n##.#T#\nb....B\n######", spare_walls=0)


def lanes(to_win=1, **setup):
    return Project(layout=LANES, rules=Rules(heroes_to_win=to_win), setup=Setup(**setup)).position()


@pytest.mark.parametrize("rolls", [{"red": "6 6"}, {"red": "1 1"}, {"red": "6 6", "blue": "1"}])
def test_a_small_area_is_named_as_the_reason(rolls):
    assert solve(Question(lanes(to_win=2), "red", rolls)).reason == "its area has room for 1 hero, and 2 must get home"


def test_odds_of_a_game_that_is_over():
    won = lanes(heroes={"red": "F1 start start"})
    assert odds(Question(won, "red", "?")).summary == "Yes: red has already won."
    assert odds(Question(won, "blue", "?")).summary == "No: the game is over, and red has won."


def test_luck_says_how_soon_and_that_the_others_stand_still():
    race = Question(lanes(to_move="blue"), "red", {"red": "? ?", "blue": "5"})
    assert "If the others stood still, it could win in 1, with 6." in odds(race).summary
    slow = replace(race, rolls={"red": "1", "blue": "1"})
    assert "With luck, and the others standing still, it takes 2" in odds(slow).summary
    assert "standing still the chance" in odds(replace(race, rolls={"red": "?", "blue": "skip"})).summary


@pytest.mark.parametrize(("roll", "said"), [("5", "; no other of "), ("3", "; all 3 moves tie within 1 turn")])
def test_a_ranking_says_whether_the_best_move_stands_alone(roll, said):
    assert said in analyse(Question(lanes(), "red", roll)).summary
