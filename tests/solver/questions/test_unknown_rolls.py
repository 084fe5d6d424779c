"""Rolls that are not given are unknown. A "no" never only reflects that they are missing."""

import pickle
from dataclasses import replace
from fractions import Fraction

import pytest

import minotaurus
from minotaurus import InputError, Puzzle, Question
from minotaurus.files.project import as_project
from tests.solver.questions.test_advice import lanes
from tests.solver.questions.test_stopping import ENDLESS, After
from tests.solver.search.brute_force import BruteForce, TooBig
from tests.solver.search.trials import question_for

# Red is 8 steps from home.
RACE = lanes("C1")


@pytest.mark.parametrize(
    ("rolls", "turns", "expected"),
    [
        ({}, 2, {"red": ("?", "?"), "blue": ("?", "?")}),
        ({"blue": "3"}, 2, {"red": ("?", "?"), "blue": ("3",)}),
        ({"red": "4"}, 3, {"red": ("4", "?", "?")}),
        ({"red": "4 5 6", "blue": "3"}, 2, {"red": ("4", "5"), "blue": ("3",)}),
    ],
)
def test_a_number_of_turns_makes_missing_rolls_unknown(rolls, turns, expected):
    assert Question(RACE, "red", rolls, turns=turns).rolls == expected


def test_a_stored_count_of_turns_adds_no_rolls_to_those_of_its_puzzle():
    def stored(**rolls):
        return replace(as_project(RACE), puzzle=Puzzle(team="red", turns=3, rolls=rolls)).question()

    assert stored(red="4").rolls == {"red": ("4",)}
    assert stored().rolls == {"red": ("?",) * 3, "blue": ("?",) * 3}


@pytest.mark.parametrize("ask", [minotaurus.solve, minotaurus.odds, minotaurus.analyse])
def test_neither_rolls_nor_turns_is_no_question(ask):
    with pytest.raises(InputError, match="red has no rolls: give it some, or a number of turns"):
        ask(Question(RACE, "red"))


def test_a_finished_game_needs_no_rolls():
    assert minotaurus.solve(Question(lanes("K1"), "red")).turns == 0
    assert minotaurus.solve(Question(lanes("K1"), "blue", turns=2)).verdict == "no"


def test_solve_gives_the_chance_that_the_missing_rolls_will_do():
    answer = minotaurus.solve(Question(RACE, "red", "3", turns=2))
    assert (answer.verdict, answer.turns, answer.optimal, answer.line) == ("yes", 2, True, ())
    assert answer.odds.chance == Fraction(2, 6) and "the chance is 33.3%" in answer.summary
    assert pickle.loads(pickle.dumps(answer)) == answer
    with pytest.raises(InputError, match="unknown rolls"):
        answer.reply()


def test_a_win_that_needs_none_of_the_unknown_rolls_has_its_line():
    answer = minotaurus.solve(Question(RACE, "red", "4 4", turns=5))
    assert answer.summary == "Yes, red wins in 2 turns."
    assert answer.reply(answer.line[0].move) == answer.line[1]
    found = answer.to_json()
    assert [each["chance"] for each in found["by_turns"]] == [0, 1, 1, 1, 1] and found["question"]["turns"] == 5


def test_verdict_turns_and_chance_are_those_of_the_brute_force():
    seen = set()
    for seed in range(40):
        question = question_for(seed, "best", "crowded", unknown_share=0.4)
        if not question.has_unknown_rolls:
            continue
        try:
            chances = [BruteForce(question, turns, 4000).chance() for turns in range(1, question.turns + 1)]
        except TooBig:
            continue
        answer = minotaurus.solve(question)
        fewest = next((turns for turns, chance in enumerate(chances, 1) if chance), None)
        assert (answer.verdict, answer.turns, answer.optimal) == ("yes" if fewest else "no", fewest, True)
        assert [chance.exact for chance in answer.odds.by_turns] == chances
        seen.add((answer.verdict, bool(answer.line)))
    assert seen == {("yes", True), ("yes", False), ("no", False)}


@pytest.mark.parametrize(("error", "cause"), [(None, "cancel"), (KeyboardInterrupt, "interrupt")])
def test_a_stop_among_the_known_rolls_stops_the_whole_question(patient_estimates, error, cause):
    answer = minotaurus.solve(replace(ENDLESS, turns=190), cancel=After(20, error))
    assert (answer.verdict, answer.stopped_by) == ("unknown", cause) and answer.estimate


def test_an_interception_takes_an_unknown_first_roll_for_the_minotaur():
    ranking = minotaurus.rank_interceptions(Question(RACE, "blue", goal="capture", turns=2))
    assert ranking.question.rolls == {"red": ("?", "?"), "blue": ("minotaur", "?")} and ranking.best.chance


def test_a_roll_that_is_saved_and_not_yet_played_is_known():
    game = minotaurus.Project(
        layout=minotaurus.load("classic").layout,
        setup=minotaurus.Setup(players=["red", "yellow"], heroes={"red": ["R15", "R12", "start"]}),
        puzzle=minotaurus.Puzzle(team="red", turns=1),
    )
    assert minotaurus.solve(game).verdict == "yes"
    assert minotaurus.solve(replace(game, roll="wall")).verdict == "no"
    given = replace(game, roll="wall", puzzle=minotaurus.Puzzle(rolls={"red": "6"}))
    assert given.question().rolls == {"red": ("6",)}
