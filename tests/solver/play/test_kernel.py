"""The compiled game loop against the rules engine."""

import os
import random
from dataclasses import replace

import pytest
from minotaurus.bots.kernel import loop

import minotaurus
from minotaurus import Layout, Position, Question, Rules
from minotaurus.board.bitboard import bits
from minotaurus.bots import bridge
from minotaurus.bots.bots import shortlist
from minotaurus.bots.players import BOTS
from minotaurus.bots.playouts import Series, bot_game
from minotaurus.game.engine import NO_ACTION
from minotaurus.game.rolls import FACES, WALL
from tests.solver.random_boards import random_position, some_family_rules

POSITIONS = int(os.environ.get("KERNEL_POSITIONS", "300"))


def some_position(seed):
    rng = random.Random(seed)
    size = rng.choice([{}, {}, {"width": 9, "height": 8, "players": rng.choice([2, 3, 4])}])
    return random_position(rng, variations=some_family_rules(rng), **size)


def kernels_actions(engine, state, seat, roll):
    actions = set()
    with bridge.loaded(engine, state) as game:
        for source in engine.lifts(state) if roll == WALL else engine.movers(state, seat, roll):
            game.move.roll, game.move.source = bridge.ROLLS.index(roll), source
            ends = game.ends[: bridge.run(game, loop.LIST_ENDS)]
            assert len(ends) == len(set(ends))
            actions |= {(source, end) for end in ends}
    return actions or {NO_ACTION}


def replay(position, bots, seed, turns):
    """Checks each turn of a game, and the state in which the kernel ends."""
    engine, state = position.engine, position.state
    series = Series(position, seed, tuple(bots), max_turns=turns)
    for turn in series.turns(0):
        assert not any(engine.has_won(state, seat) for seat in range(len(position.players)))
        legal = set(engine.actions(state, turn.seat, turn.roll))
        assert turn.action in legal
        assert kernels_actions(engine, state, turn.seat, turn.roll) == legal
        state = engine.after(state, turn.roll, turn.action)
    winners = series.play(range(1)).winners
    assert winners == [turn.seat if engine.has_won(state, turn.seat) else -1]
    with bridge.loaded(engine, position.state, seed) as game:
        series._describe(game, range(1))
        bridge.run(game, loop.PLAY_GAMES)
        assert tuple(game.now.pieces[: game.pieces]) == state.pieces
        assert sorted(game.now.walls[: game.now.wall_count]) == sorted(bits(state.walls))
        assert game.now.spares == state.spares
        mended = [field[: game.size] for field in game.now.fields[: game.seats]]
        bridge.run(game, loop.READ_STATE)
        assert winners != [-1] or mended == [field[: game.size] for field in game.now.fields[: game.seats]]


@pytest.mark.parametrize("part", range(4))
def test_games_under_random_rules_have_the_engines_legal_moves(part, monkeypatch):
    monkeypatch.setattr(bridge, "STRONG_EFFORT", 100)
    for seed in range(part, POSITIONS, 4):
        position = some_position(seed)
        replay(position, random.Random(seed).choices(BOTS, k=len(position.players)), seed, 30)


def test_hunts_under_random_rules_have_only_legal_moves():
    for seed in range(POSITIONS // 3):
        position, rng = some_position(seed), random.Random(seed)
        rolls = dict.fromkeys(position.players, "? wall minotaur ? ? minotaur")
        hunt = Question(position, position.players[0], rolls, goal="capture", opponents=rng.choice(["best", "helping"]))
        for turn in Series(position, seed, question=hunt).turns(0):
            assert turn.action in set(position.engine.actions(turn.before, turn.seat, turn.roll))


def test_every_face_has_the_engines_legal_moves_and_a_legal_shortlist():
    for seed in range(POSITIONS // 3):
        position = some_position(-seed)
        engine, state, seat = position.engine, position.state, position.seat
        for roll in FACES:
            legal = set(engine.actions(state, seat, roll))
            assert kernels_actions(engine, state, seat, roll) == legal, (seed, roll)
            listed = shortlist(engine, state, seat, roll, 20)
            assert len(listed) == len(set(listed))
            assert set(listed or [NO_ACTION]) <= legal


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(retrace=False, minotaur_steps=12, minotaur_jumps=True, trap_heroes=False, minotaurs=2)]
)
def test_games_on_the_classic_board(rules):
    replay(Position.opening(minotaurus.load("classic").layout, rules), ["normal"], 1, 40)


def test_the_largest_board():
    rows = ["r" + "." * 127, *["." * 128] * 125, "." * 120 + "RRTTBB..", "." * 127 + "b"]
    position = Position.opening(Layout(tuple(rows)), Rules(die=(12, 12, 11, 6, "wall", "minotaur"), heroes_to_win=1))
    turns = bot_game(position, ["normal"], 1)
    assert all(position.engine.is_legal(*turn) for turn in turns)
    assert position.engine.has_won(position.engine.after(turns[-1].before, *turns[-1][2:]), turns[-1].seat)


def test_the_source_plays_the_same_games_as_the_machine_code(monkeypatch):
    series = [
        Series(some_position(seed), seed, ("normal", "racer"), max_turns=25, keeps_heat=True) for seed in range(25)
    ]
    series.append(replace(series[0], position=minotaurus.load("quick").position()))
    compiled = [one.play(range(2)) for one in series]
    monkeypatch.setattr(bridge.GAME_LOOP, "call", lambda function, *arguments: function(*arguments))
    assert [one.play(range(2)) for one in series] == compiled
