"""In the playouts of a capture question, each side plays with a purpose."""

from dataclasses import replace

import pytest

import minotaurus
from minotaurus import Question
from minotaurus.bots.playouts import Series
from minotaurus.game.steps_left import steps_needed

OPENING = minotaurus.load("classic").position(players=["red", "yellow"])
GAMES = range(20)


def endings(position, red, yellow="skip"):
    """Of the playouts in which red hunts."""
    series = Series(position, question=Question(position, "red", {"red": red, "yellow": yellow}, goal="capture"))
    for number in GAMES:
        last = series.turns(number)[-1]
        yield position.with_state(position.engine.after(last.before, last.roll, last.action), "red")


def standing(red=(), yellow=(), **changes):
    heroes = {team: (*spaces, "start", "start", "start")[:3] for team, spaces in {"red": red, "yellow": yellow}.items()}
    return replace(OPENING, heroes=heroes, **changes)


@pytest.mark.parametrize("team", ["red", "yellow"])
def test_both_sides_go_forward_while_no_capture_threatens(team):
    for end in endings(OPENING, "5 4 6 skip", "5 4 6"):
        assert steps_needed(end, team) <= steps_needed(OPENING, team) - 12


def test_the_hunter_does_not_end_the_game_by_winning():
    assert not any(end.winner for end in endings(standing(red=["R16", "R12"]), "3 4 5 6 3 4 minotaur"))


def test_the_hunter_s_wall_lengthens_the_way_of_its_prey_and_not_its_own():
    start = standing(yellow=["C26"], minotaurs=["X12"])
    for end in endings(start, "wall"):
        assert steps_needed(end, "yellow") > steps_needed(start, "yellow")
        assert steps_needed(end, "red") <= steps_needed(start, "red")


def test_the_hunter_lifts_the_wall_that_keeps_the_minotaur_from_its_prey():
    start = standing(yellow=["J21"], minotaurs=["P21"], walls=["M21/M22", "J23/K23"])
    assert all(end.heroes["yellow"] == OPENING.heroes["yellow"] for end in endings(start, "wall minotaur"))


def test_the_hunter_spares_its_own_hero_on_its_last_roll():
    start = standing(red=["X12"], yellow=["J21"], minotaurs=["AD12"])
    assert all(end.heroes == start.heroes for end in endings(start, "minotaur"))
