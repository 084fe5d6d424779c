"""Whether a goal can be met at all, the rolls that show it, and the words for a rare chance."""

from dataclasses import replace
from fractions import Fraction
from itertools import count

import pytest

import minotaurus
from minotaurus import Chance, Question
from minotaurus.bots.shares import Outlook, Share
from minotaurus.explain.captures import final_capture
from minotaurus.game.history import entries_of
from minotaurus.questions import estimates, pacing
from minotaurus.questions.estimates import share_in_words
from minotaurus.questions.exact_odds import telling_turns
from minotaurus.questions.examples import ExampleSearch
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact_chances import ANY_CHANCE, IMPOSSIBLE, OddsSearch
from minotaurus.work.control import Control
from tests.solver.questions.test_advice import lanes
from tests.solver.search.brute_force import BruteForce, TooBig
from tests.solver.search.trials import question_for

CLASSIC = minotaurus.load("classic").position(to_move="red")


def meets_goal(question, line):
    entries = entries_of(question.position, line)
    if question.goal == "capture":
        return final_capture(question, entries) is not None
    return entries[-1].after.winner == question.team


def check_example(question, example):
    assert meets_goal(question, example.line)
    for team, rolls in example.rolls.items():
        assert all(given in ("?", roll) for given, roll in zip(question.rolls[team], rolls, strict=False))
    if example.beats_every_defence:
        assert BruteForce(replace(question, rolls=example.rolls), most_moves=20_000).chance() == 1


@pytest.mark.parametrize(("opponents", "seeds"), [("best", 30), ("helping", 10)])
def test_possible_and_its_example_are_those_of_the_brute_force(opponents, seeds):
    seen = set()
    for seed in range(seeds):
        question = question_for(seed, opponents, "crowded", unknown_share=0.5)
        try:
            chances = [BruteForce(question, turns, 1500).chance() for turns in range(1, question.turns + 1)]
        except TooBig:
            continue
        odds = minotaurus.odds(question, time_limit=None)
        fewest = next((turns for turns, chance in enumerate(chances, 1) if chance), None)
        assert (odds.possible, odds.fewest_turns) == (bool(fewest), fewest)
        assert (odds.example and odds.example.turns) == fewest
        seen.add(odds.possible)

        # The guesses alone, which are all that a hard question gets, never claim more than is true.
        deepening = IterativeDeepening(question, Control())
        bounds = OddsSearch(deepening)
        guesses = ExampleSearch(deepening, bounds)
        guesses.run(())
        assert all(bound.low <= chance for bound, chance in zip(bounds.by_turns, chances, strict=True))
        for example in filter(None, [odds.example, guesses.found]):
            check_example(question, example)
    assert seen == {True, False}


def test_a_win_from_the_start_is_proved_possible_without_its_chance(patient_estimates):
    question = Question(CLASSIC, "red", turns=5)
    odds = minotaurus.odds(question)
    assert (odds.possible, odds.chance, odds.fewest_turns, odds.lower_bound) == (True, None, 5, 5)
    assert minotaurus.solve(replace(question, rolls=odds.example.rolls)).turns == 5
    assert odds.lines[0].line == odds.example.line and all(meets_goal(question, line) for _, line in odds.lines)
    assert odds.full_summary.startswith("Yes, red can win in 5 turns") and " 0%" not in odds.full_summary


@pytest.mark.parametrize(("is_paced", "shrinking", "looks"), [(True, 0, 5), (True, 5, 15), (False, 0, 100)])
def test_a_search_goes_on_only_while_its_bounds_move_or_it_is_given_time(monkeypatch, is_paced, shrinking, looks):
    gaps = (Fraction(1, 2) ** min(look, 2 * shrinking) for look in count())
    clock = count(step=0.28)
    monkeypatch.setattr(pacing.time, "process_time", lambda: next(clock))
    control = pacing.PacedControl(60, None, None, is_paced)
    control.go_on_while_closing(lambda: next(gaps))
    assert next((look for look in range(1, 100) if control.should_stop()), 100) == looks


def test_a_rare_goal_gets_more_playouts_and_a_line_that_meets_it():
    question = Question(lanes("C1"), "red", "? ?")
    exact = minotaurus.odds(question).chance
    estimate = estimates.estimate(question, Control(), playouts=8)
    assert estimate.share.wins >= 40 and estimate.share.low < exact < estimate.share.high
    assert estimate.by_turns == (Share(0, estimate.share.games), estimate.share) and estimate.turns == 2
    assert meets_goal(question, estimate.line) and estimate.line_caption == "A game between bots in which red wins"


@pytest.mark.parametrize(
    ("wins", "games", "words"),
    [
        (0, 4000, "under 1 in 1,000"),
        (0, 8, "under 33%"),
        (10, 4000, "about 1 in 400"),
        (500, 4000, "about 12%"),
        (4000, 4000, "over 99%"),
    ],
)
def test_an_estimate_never_reads_0_or_100(wins, games, words):
    assert share_in_words(Share(wins, games)) == words


def test_no_share_of_games_reads_as_if_it_were_certain():
    assert (str(Share(0, 4000)), str(Outlook(1, 0.999, 1))) == ("under 1%", "over 99%")


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [
        ("0", "0", "0%"),
        ("1/216", "1/216", "1 in 216"),
        ("3/1300", "3/1300", "about 1 in 430"),
        ("1/60466176", "1/60466176", "under 1 in a million"),
        ("0", "1/439", "at most 1 in 430"),
        ("1/99999", "2/70", "above 0, at most 2.9%"),
        ("1/3", "2/3", "33.3% to 66.7%"),
        ("1/3", "1", "at least 33.3%"),
        ("0", "1", "not known"),
    ],
)
def test_only_the_impossible_reads_0_and_bounds_stay_true(low, high, words):
    assert str(Chance(Fraction(low), Fraction(high))) == words


@pytest.mark.parametrize(
    ("too_few", "turns", "shown"),
    [(0, 3, [1, 2, 3]), (4, 10, [4, 5, 6, 7, 8, 10]), (4, 200, [4, 5, 8, 18, 56, 200]), (8, 8, [8])],
)
def test_a_long_chart_keeps_the_first_chance_and_the_last(too_few, turns, shown):
    assert telling_turns([IMPOSSIBLE] * too_few + [ANY_CHANCE] * (turns - too_few), 6) == shown
