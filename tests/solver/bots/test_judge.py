"""The evaluation, and the ways of judging that stand on it."""

import statistics
from dataclasses import replace

import pytest

import minotaurus
from minotaurus import Space
from minotaurus.bots import training
from minotaurus.bots.features import FEATURES
from minotaurus.bots.hosting import new_table, table_for
from minotaurus.bots.playouts import bot_game, play_games
from minotaurus.bots.table import table_in_source
from minotaurus.bots.weights import CONDITIONS, shipped_weights
from minotaurus.game.engine import NO_ACTION
from tests.solver.bots.test_table import some_position

DUEL = minotaurus.load("classic").position(["red", "yellow"])


def chances(position, plies=0):
    with table_for(position.engine) as table:
        return table.chances(position.state, position.seat, plies, 0)


def with_red_on(*spaces):
    return replace(DUEL, heroes={**DUEL.heroes, "red": (*map(Space.parse, spaces), "start", "start")[:3]})


def test_chances_add_up_under_any_rules_and_are_the_same_in_source():
    for seed in range(40):
        position = some_position(seed)
        source = table_in_source(position.engine, shipped_weights())
        assert sum(chances(position)) == pytest.approx(1)
        assert chances(position, 1) == source.chances(position.state, position.seat, 1, 0)


def test_a_lead_counts_and_a_win_is_certain():
    red = [
        chances(position)[0] for position in (DUEL, with_red_on("W11"), with_red_on("R15"), with_red_on("R15", "R12"))
    ]
    assert 0.48 < red[0] < 0.56
    assert red == sorted(red)
    assert red[-1] > 0.85
    assert chances(with_red_on("R15", "Q15")) == (1, 0, 0, 0)


@pytest.mark.parametrize(("board", "seats"), [("classic", 2), ("classic", 3), ("meadow", 4)])
def test_the_evaluation_is_near_the_result_of_many_games(board, seats):
    project = minotaurus.load(board)
    opening, errors = project.position(project.layout.teams[:seats]), []
    for seed in range(12):
        turns = bot_game(opening, ["normal"], seed)
        turn = turns[len(turns) * (seed + 1) // 14]
        position = opening.with_state(turn.before, opening.players[turn.seat])
        played = play_games(position, 300, seed, rotate=False, workers=1).shares.values()
        errors += [abs(share.rate - chance) for share, chance in zip(played, chances(position), strict=False)]
    assert statistics.mean(errors) < 0.06


def test_playing_on_keeps_the_mean_of_plain_games_with_a_part_of_their_spread():
    position = with_red_on("W11")
    with table_for(position.engine) as table:
        played_on = [red for red, *_ in table.play_on(position.state, position.seat, 2000, 1, range(108))]
    plain = play_games(position, 4000, rotate=False, workers=1).shares["red"]
    assert statistics.stdev(played_on) < 0.2
    assert statistics.mean(played_on) == pytest.approx(plain.rate, abs=0.045)


def test_the_best_wall_move_is_the_best_of_all_legal_ones():
    for seed in range(25):
        position = some_position(seed)
        engine, state, seat = position.engine, position.state, position.seat
        legal = [action for action in engine.actions(state, seat, "wall") if action != NO_ACTION]
        every = {action: chances(position.after("wall", action))[seat] for action in legal}
        with table_for(engine) as table:
            best = table.judged_wall_moves(state, seat, 5, 10_000, 0)
            hurried = table.judged_wall_moves(state, seat, 5, 6, 0)
        assert [move.chance for move in best] == sorted(every.values(), reverse=True)[:5]
        assert all(every[move.action] == move.chance for move in best + hurried)


def test_training_from_nothing_learns_that_a_lead_counts(monkeypatch):
    monkeypatch.setattr(training, "BOARDS", {"quick": 1})
    learner = training.Learner()
    learner.fit(training.play_round(learner.weights(), 1, 36_000))
    weights = learner.weights()
    assert [(len(it.features), len(it.conditions)) for it in weights + shipped_weights()] == [
        (FEATURES, CONDITIONS)
    ] * 6
    opening = minotaurus.load("quick").position()
    table, right = new_table(opening.engine, weights), 0
    for seed in range(40):
        last = bot_game(opening, ["normal"], seed)[-1]
        foreseen = table.chances(last.before, last.seat, 0, 0)
        right += foreseen[last.seat] == max(foreseen)
    assert right > 20
