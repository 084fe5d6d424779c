"""The natural move is one choice, whoever asks for it."""

import pytest

import minotaurus
from minotaurus import Question
from minotaurus.explain.natural import Situation, natural_move, natural_order
from minotaurus.game.engine import MoveSet
from minotaurus.puzzles.by_hand import hint_for
from tests.solver.puzzles.examples import on_classic
from tests.solver.search.trials import BOARDS, question_for


@pytest.mark.parametrize("board", BOARDS)
def test_the_natural_order_begins_with_the_natural_move_and_leaves_nothing_out(board):
    for seed in range(60):
        question = question_for(seed, "best", board)
        position = question.next_position
        _, roll = question.schedule[0]
        legal = position.engine.legal(position.state, position.seat, roll)
        order = natural_order(Situation(question, 0, roll, position.state), legal)
        assert order[0] == natural_move(Situation(question, 0, roll, position.state), legal)
        assert all(legal & MoveSet.of(action) for action in order)
        assert len(set(order)) == (len(legal.masks) if roll == "wall" else len(legal))


@pytest.mark.parametrize("roll", ["wall", "minotaur"])
def test_an_answer_a_ranking_and_a_hint_choose_alike(roll):
    position = on_classic(red="R15 S15:", yellow="B24:").position()
    question = Question(position, "red", f"{roll} 5")
    played = minotaurus.solve(question).line[0].move
    assert minotaurus.analyse(question).best.move == played
    assert hint_for(question).move == played
