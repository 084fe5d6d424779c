"""Rankings look beyond their question's turns, and agree with the advice."""

from dataclasses import replace
from pathlib import Path

import pytest

import minotaurus
from minotaurus import Layout, Position, Question, Rules, advise, analyse, rank_interceptions
from minotaurus.questions import advice
from tests.solver.questions.test_advice import lanes

LATE = minotaurus.load(Path(__file__).parents[2] / "games" / "late-game.toml").position()


@pytest.fixture(autouse=True)
def less_work(monkeypatch):
    monkeypatch.setattr(advice, "_TURNS_OF_WORK", 1600)


def test_walls_that_tie_within_the_question_are_in_the_order_of_the_advice():
    advised = advise(LATE, "wall")
    ranking = analyse(Question(LATE, "red", "wall 3"))
    assert [row.move for row in ranking.moves[:5]] == [move.move for move in advised.moves[:5]]
    assert (ranking.best.game_chance, ranking.best.reason) == (advised.moves[0].chance, advised.moves[0].reason)
    assert ranking.proved and not ranking.best.game_chance.proved and not ranking.best_for_game
    assert "as good" not in ranking.summary and "tie within 2 turns" in ranking.summary
    assert ranking.moves[-1].rank > 1
    listed = [move for row in ranking.moves for move in row.moves]
    assert len(listed) == len(set(listed)) and set(listed) == set(LATE.legal_moves("wall"))


@pytest.mark.parametrize("rolls", [{}, {"yellow": "6 6"}])
def test_the_best_interception_is_the_advised_move_where_the_question_cannot_tell(rolls):
    ranking = rank_interceptions(Question(LATE, "red", rolls, goal="capture"))
    assert ranking.best.move == advise(LATE, "minotaur").moves[0].move


def test_where_the_question_asks_for_another_move_than_the_game_both_are_shown():
    # Blue is known to roll the 6 that it needs, but with a real die yellow is the danger.
    layout = Layout.from_grid("b.........BB\n######T#####\ny.........YY\n############\nr.........RR", spare_walls=0)
    opening = Position.opening(layout, Rules(heroes_to_win=1, minotaur_steps=4, die=(3, 3, 3, 3, 3, "minotaur")))
    heroes = {team: [space, "start", "start"] for team, space in {"blue": "E1", "yellow": "J3", "red": "H5"}.items()}
    position = replace(opening, players=["red", "blue", "yellow"], to_move="red", heroes=heroes)
    ranking = rank_interceptions(Question(position, "red", {"blue": "6"}, goal="capture", target="blue"))
    assert ranking.best.turns is None and ranking.best_for_game.turns == 1
    assert str(ranking.best_for_game.move) == str(advise(position, "minotaur").moves[0].move) == "temple-J3"
    assert str(ranking.best.move) in ranking.summary and "temple-J3 is better. It captures yellow" in ranking.summary
    assert ranking.summary.endswith("in which after temple-J3 blue wins in 1.")
    assert ranking.to_json()["best_for_game"] == "temple-J3"


def test_a_named_target_without_rolls_is_held_back_by_steps():
    ranking = rank_interceptions(Question(LATE, "red", goal="capture", target="yellow"))
    assert ranking.best.steps == max(move.steps for move in ranking.moves) and ranking.ranks_by_steps


def test_a_win_within_the_question_needs_no_estimate():
    ranking = analyse(Question(lanes("H1", "J3"), "red", "4"))
    assert ranking.best.turns == 1 and not ranking.best.game_chance and not ranking.game_summary
