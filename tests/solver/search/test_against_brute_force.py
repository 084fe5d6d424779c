"""Seeded property tests: pruning changes no answer, and every rule of it was put to the test."""

from collections import Counter
from contextlib import suppress

import pytest

import minotaurus
from minotaurus.game.distances import steps_lost
from minotaurus.questions.solving import answer_to
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.work.control import Control
from tests.solver.search.brute_force import BruteForce, Greedy, TooBig, fewest_turns
from tests.solver.search.trials import BOARDS, compare_chances, compare_turns, question_for

RULES = [
    *("distance", "table", "piece zone", "wall zone", "stand-in", "any move"),
    *("forced move", "obstacle", "out of reach", "detour", "fence"),
    *("heroes alike", "to and fro", "lasting walls", "wide capture"),
]


@pytest.mark.parametrize("board", BOARDS)
def test_duels(board):
    seen = sum((compare_turns(seed, "best", board) for seed in range(120)), Counter())
    assert seen["compared"] > 80 and seen["yes"] > 10 and seen["no"] > 10 and seen["zones"] > 200
    assert [rule for rule in RULES if not seen[rule]] == []
    assert (seen["any lift"] and seen["limit"]) or board == "crowded"


@pytest.mark.parametrize("kind", ["alone", "helping"])
def test_plans(kind):
    seen = sum((compare_turns(seed, kind, board) for seed in range(40) for board in BOARDS), Counter())
    assert seen["compared"] > 40 and seen["yes"] > 10 and seen["no"] > 10
    assert seen["cp-sat"] > 30


@pytest.mark.parametrize("kind", ["best", "alone", "helping"])
def test_chances_and_their_bounds(kind):
    seen = sum((compare_chances(seed, kind, board) for seed in range(20) for board in BOARDS), Counter())
    assert seen["compared"] > 15 and seen["fractional"] > 3


def questions(kind, count, unknown_share=0.0):
    return (question_for(seed, kind, board, unknown_share) for seed in range(300, 300 + count) for board in BOARDS)


def value_after(question, move, turns=None):
    position, roll = question.next_position, question.schedule[0][1]
    brute = BruteForce(question, turns, 3000)
    return brute.after(0, position.state, roll, position.action_of(roll, move))


@pytest.fixture
def hasty_advice(monkeypatch):
    """The advice only breaks ties, so a glance will do."""
    monkeypatch.setattr("minotaurus.questions.advice._TURNS_OF_WORK", 10)


@pytest.mark.parametrize("kind", ["best", "helping"])
def test_every_move_is_ranked_by_its_true_outcome(kind, hasty_advice):
    outcomes = Counter()
    for question in questions(kind, 20):
        ranking = minotaurus.analyse(question)
        listed = [move for ranked in ranking.moves for move in ranked.moves]
        assert Counter(listed) == Counter(question.next_position.legal_moves(question.schedule[0][1]))
        with suppress(TooBig):
            for ranked in ranking.moves:
                for move in ranked.moves[:: len(ranked.moves) // 3 + 1]:
                    horizons = range(1, question.turns + 1)
                    assert ranked.turns == next((n for n in horizons if value_after(question, move, n)), None)
                    outcomes[ranked.turns] += 1
        order = [ranked.turns or 99 for ranked in ranking.moves]
        defending = question.schedule[0][0] != question.team and kind == "best"
        assert order == sorted(order, reverse=defending)
    assert len(outcomes) >= 3


def test_every_move_is_ranked_by_its_true_chance(hasty_advice):
    fractions = 0
    for question in questions("best", 30, unknown_share=0.5):
        if question.has_unknown_rolls and question.schedule[0][1] != "?":
            with suppress(TooBig):
                for ranked in minotaurus.analyse(question).moves:
                    assert ranked.chance.exact == value_after(question, ranked.moves[-1])
                    fractions += 0 < ranked.chance.exact < 1
    assert fractions > 5


def test_the_main_line_holds_out_longest_and_every_attempt_is_refuted():
    checked = Counter()
    for question in questions("best", 60):
        answer = minotaurus.solve(question)
        played = []
        for turn in (answer.line or answer.refutation)[:-1]:
            played.append(turn.move)
            rest = question
            for move in played:
                rest = rest.after(move)
            used = sum(team == question.team for team, _ in question.schedule[: len(played)])
            with suppress(TooBig):
                if answer.turns or turn.team != question.team:
                    assert fewest_turns(rest, 5000) == (answer.turns and answer.turns - used)
                    checked[answer.verdict] += 1
    assert checked["yes"] > 10 and checked["no"] > 10


@pytest.mark.parametrize("kind", ["alone", "best"])
def test_of_equally_quick_captures_the_costliest_is_taken(kind):
    checked = 0
    for question in questions(kind, 90):
        if question.goal == "capture" and (answer := minotaurus.solve(question)).turns:
            engine, position = question.position.engine, question.position
            victim = engine.heroes[position.players.index(answer.capture.team)][0]
            loss = steps_lost(engine, position.state.walls, victim, engine.board.cell(answer.capture.space))
            with suppress(TooBig):
                assert not Greedy(question, answer.turns, loss + 1).chance()
                checked += 1
    assert checked > 10


def test_at_the_memory_cap_the_answers_stay_the_same():
    emptied = 0
    for question in questions("best", 25):
        cramped = IterativeDeepening(question, Control(), memory_limit=0.02)
        answer = answer_to(cramped)
        assert (answer.turns, answer.optimal) == (minotaurus.solve(question).turns, True)
        emptied += cramped.memory.times_emptied
    assert emptied > 10
