import random

import minotaurus
from minotaurus import Move, Position, Turn
from minotaurus.files.replay import replay

START = minotaurus.load("classic").position()


def played(seed, turns, position=START):
    rng, game = random.Random(seed), []
    for _ in range(turns):
        roll = rng.choice(["3", "6", "minotaur"])
        game.append(position.turn(roll, rng.choice(position.legal_moves(roll))))
        position = position.play(roll, game[-1].move)
    return game, position


def test_what_was_replayed_before_changes_no_result():
    trunk, fork = played(1, 5)
    branch, end = played(2, 6, fork)
    cases = [played(1, 9), played(1, 3), (trunk + branch, end), played(1, 12), played(3, 4), (trunk, fork)]
    for game, position in cases:
        assert replay(START, game) == (position, len(game), "")
    stopped = replay(START, [*trunk, Turn(fork.to_move, "3", Move()), *branch])
    assert (stopped.position, stopped.legal_turns, stopped.refusal[:7]) == (fork, 5, "turn 6 ")


def test_one_more_turn_costs_one_turn(monkeypatch):
    game, _ = played(4, 30)
    replay(START, game[:-1])
    replay(START, game[:10])
    calls, play = [], Position.play
    monkeypatch.setattr(Position, "play", lambda *arguments: calls.append(arguments) or play(*arguments))
    replay(START, game)
    assert len(calls) == 1
