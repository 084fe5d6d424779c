"""What answers say, on positions small enough to check by eye."""

from dataclasses import replace
from fractions import Fraction

import pytest

import minotaurus
from minotaurus import IllegalMoveError, Layout, Position, Question, Rules, Space, Wall
from tests.solver.questions.test_cases import question_of

CLASSIC = minotaurus.load("classic").position(players=["red", "yellow"])
LANES = Layout(("r........R", "#.#######R", "#......T##", "b........B"), spare_walls=0)
"""Red's way home is a corridor along the top, which the Minotaur enters at B1."""


def lanes(red="start", blue="start", minotaur="temple", **rules):
    def place(text):
        return text if text in ("start", "temple") else Space.parse(text)

    return replace(
        Position.opening(LANES, Rules(heroes_to_win=1, **rules), ["red", "blue"]),
        heroes={"red": (place(red), "start", "start"), "blue": (place(blue), "start", "start")},
        minotaurs=[place(minotaur)],
    )


def test_the_manual_s_race_takes_eleven_turns():
    answer = minotaurus.solve(Question(CLASSIC, "red", "6 5 wall 4 6 6 3 5 6 6 5 4 6"))
    assert (answer.summary, answer.engine, answer.lower_bound) == ("Yes, red wins in 11 turns.", "cp-sat", 11)


@pytest.mark.parametrize(
    ("rolls", "goal", "reason"),
    [
        ("6 6 6 6 6 6 5", "win", "red needs at least 50 steps; these rolls give 41"),
        ("6 6 6", "win", "red needs at least 50 steps; these rolls give 18"),
        ("wall minotaur", "win", "it has no roll that moves a hero"),
        ("6 6", "capture", "it has no Minotaur roll"),
        ("minotaur", "capture", "no hero that it could catch is within the Minotaur's reach"),
        ("10 10 10 10 10", "win", "however they are shared out, one of the 2 heroes falls short"),
    ],
)
def test_a_no_has_its_reason(rolls, goal, reason):
    answer = minotaurus.solve(Question(CLASSIC, "red", rolls, goal=goal))
    assert (answer.verdict, answer.optimal) == ("no", True)
    assert reason in answer.summary


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        (Question(CLASSIC, "red", {"red": "3 3", "yellow": "3"}), "red needs at least 50 steps; these rolls give 6"),
        (
            Question(lanes(red="C1", minotaur="B3", minotaur_steps=2), "blue", "minotaur", goal="capture"),
            "the Minotaur needs at least 3 steps; these rolls give 2",
        ),
        (
            Question(CLASSIC, "yellow", {"red": "3", "yellow": "minotaur"}, goal="capture"),
            "the Minotaur and its prey are at least 24 steps apart; all their rolls give 11",
        ),
        (Question(replace(lanes(), walls=frozenset([Wall.parse("D1/E1")])), "red", "6 6"), "the way is closed"),
    ],
)
def test_too_far_is_told_from_closed(question, reason):
    assert reason in minotaurus.solve(question).summary


def test_every_defence_gets_a_winning_reply():
    question = question_of("classic-duel-walls-01.toml")
    answer = minotaurus.solve(question)
    first = answer.line[0].move
    rest = question.after(first)
    defences = rest.next_position.legal_moves(rest.schedule[0][1])
    assert len(defences) > 5000
    for defence in defences[::400]:
        assert answer.after(first, defence, answer.reply(first, defence).move).turns == 0
    with pytest.raises(IllegalMoveError):
        answer.reply("A1-A2")


def test_every_attempt_gets_its_refutation():
    question = Question(lanes(red="D1", minotaur="B3"), "red", {"red": "3 3", "blue": "minotaur"})
    answer = minotaurus.solve(question)
    assert [str(turn.move) for turn in answer.refutation[:2]] == ["D1-G1", "B3-G1"]
    for attempt in question.position.legal_moves(3):
        assert answer.after(attempt, answer.reply(attempt).move).verdict == "no"


def test_a_capture_names_its_victim_and_its_cost():
    answer = minotaurus.solve(Question(lanes(blue="F4"), "red", "minotaur", goal="capture"))
    assert answer.summary == "Yes, red makes a capture in 1 turn: the blue hero on F4, which loses 5 steps."
    assert answer.line[0].path[-1] == answer.capture.space


def test_a_block_can_beat_a_capture():
    position = lanes(red="B2", minotaur="F1", minotaur_steps=5)
    ranking = minotaurus.rank_interceptions(Question(position, "blue", "minotaur", goal="capture", target="red"))
    assert len(ranking.moves) == len(replace(position, to_move="blue").legal_moves("minotaur"))
    assert (ranking.moves[0].outcome, ranking.moves[0].capture) == ("cut off", None)
    assert (ranking.moves[-1].outcome, str(ranking.moves[-1].move)) == ("needs 9 steps", "F1-B2")
    assert "This block beats the best capture" in ranking.summary


def test_interceptions_rank_by_the_target_s_turns():
    position = lanes(red="E1", minotaur="B3", minotaur_steps=5)
    rolls = {"blue": "minotaur", "red": "5 4"}
    ranking = minotaurus.rank_interceptions(Question(position, "blue", rolls, goal="capture", target="red"))
    assert (str(ranking.moves[0].move), ranking.moves[0].outcome) == ("B3-E1", "wins in 2")
    assert {ranked.outcome for ranked in ranking.moves[1:]} == {"wins in 1"}


def test_nobody_acts_on_a_roll_before_it_is_made():
    odds = minotaurus.odds(Question(lanes(red="E1", minotaur="B4", minotaur_steps=2), "red", "? ?"))
    # Five steps: a 5 or a 6 at once; or a 3 or a 4 and then any number; or no step, and then a 5 or a 6.
    assert [chance.exact for chance in odds.by_turns] == [Fraction(1, 3), Fraction(2, 3)]


@pytest.mark.parametrize(
    ("rolls", "summary"),
    [
        ("? ? ?", "No, red cannot win in 3 turns, not with any rolls. With luck it takes 10: "),
        ("3 ? ?", "No, red cannot win in 3 turns, whatever else it rolls."),
        ("3 3", "No, red cannot win in 2 turns, not with these rolls."),
    ],
)
def test_odds_of_nothing(rolls, summary):
    odds = minotaurus.odds(Question(CLASSIC, "red", rolls))
    assert odds.chance == 0 and odds.summary.startswith(summary)
    assert odds.luckiest.optimal
    assert minotaurus.solve(Question(CLASSIC, "red", odds.lucky_rolls)).turns == odds.luckiest.turns


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [
        ("0", "0", "0%"),
        ("2/27", "2/27", "7.4%"),
        ("1/100000", "1/100000", "1 in 100,000"),
        ("99999/100000", "99999/100000", "over 99.9%"),
        ("2/3", "2/3", "66.7%"),
        ("2/3", "5/6", "66.6% to 83.4%"),
    ],
)
def test_a_chance_is_never_rounded_into_a_false_claim(low, high, words):
    assert str(minotaurus.Chance(Fraction(low), Fraction(high))) == words
