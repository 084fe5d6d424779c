"""Games between bots under random rules: every move is legal, and machine code plays what the source does."""

import random
from dataclasses import replace

import pytest

import minotaurus
from minotaurus import Layout, Position, Question, Rules
from minotaurus.board.bitboard import bits
from minotaurus.bots import hosting
from minotaurus.bots.atlas import Atlas
from minotaurus.bots.players import BOTS
from minotaurus.bots.playouts import Series, bot_game
from minotaurus.bots.survey import Survey
from minotaurus.bots.table import NOBODY
from minotaurus.bots.tactics.walls import _walls_in_the_way, without_wall
from minotaurus.game.engine import FROM_SPARES, NO_ACTION
from minotaurus.game.rolls import FACES, WALL
from tests.solver.random_boards import random_position, some_family_rules


def some_position(seed):
    rng = random.Random(seed)
    size = rng.choice([{}, {}, {"width": 9, "height": 8, "players": rng.choice([2, 3, 4])}])
    return random_position(rng, variations=some_family_rules(rng), **size)


def some_hunt(seed):
    position, rng = some_position(seed), random.Random(seed)
    rolls = dict.fromkeys(position.players, "? wall minotaur ? ? minotaur")
    hunt = Question(position, position.players[0], rolls, goal="capture", opponents=rng.choice(["best", "helping"]))
    return Series(position, seed, question=hunt)


def check_game(position, bots, seed, turns):
    engine, state = position.engine, position.state
    series = Series(position, seed, tuple(bots), max_turns=turns)
    for turn in series.turns(0):
        assert (turn.before, engine.winner(state)) == (state, None)
        assert turn.action in set(engine.actions(state, turn.seat, turn.roll))
        state = engine.after(state, turn.roll, turn.action)
    assert series.play(range(1)).winners == [turn.seat if engine.has_won(state, turn.seat) else NOBODY]


@pytest.mark.parametrize("part", range(4))
def test_games_under_random_rules_have_only_legal_moves(part):
    for seed in range(part, 240, 4):
        position = some_position(seed)
        bots = random.Random(seed).choices(BOTS, weights=[4, 4, 1], k=len(position.players))
        check_game(position, bots, seed, 30)


def test_hunts_under_random_rules_have_only_legal_moves():
    for seed in range(100):
        series = some_hunt(seed)
        for turn in series.turns(0):
            assert turn.action in set(series.position.engine.actions(turn.before, turn.seat, turn.roll))


def test_every_face_has_a_legal_shortlist():
    for seed in range(100):
        position = some_position(-seed)
        engine, state, seat = position.engine, position.state, position.seat
        for roll in FACES:
            with hosting.table_for(engine) as table:
                listed = [move.action for move in table.judged_moves(state, seat, roll, 20, 0)]
            assert len(listed) == len(set(listed))
            assert set(listed or [NO_ACTION]) <= set(engine.actions(state, seat, roll))


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(retrace=False, minotaur_steps=12, minotaur_jumps=True, trap_heroes=False, minotaurs=2)]
)
def test_games_on_the_classic_board(rules):
    check_game(Position.opening(minotaurus.load("classic").layout, rules), ["normal"], 1, 40)


@pytest.mark.parametrize("name", ["catacombs", "stepping-stones", "hurdles", "crossroads"])
def test_heat_maps_follow_heroes_through_passages_and_over_hedges(name):
    tally = Series(minotaurus.load(name).position(), 1, keeps_heat=True).play(range(200))
    assert tally.unfinished == 0
    assert all(space in tally.position.layout for space in tally.all_traffic)


def test_the_largest_board():
    rows = ["r" + "." * 127, *["." * 128] * 125, "." * 120 + "RRTTBB..", "." * 127 + "b"]
    position = Position.opening(Layout(tuple(rows)), Rules(die=(12, 12, 11, 6, "wall", "minotaur"), heroes_to_win=1))
    turns = bot_game(position, ["normal"], 1)
    assert all(position.engine.is_legal(*turn) for turn in turns)
    assert position.engine.has_won(position.engine.after(turns[-1].before, *turns[-1][2:]), turns[-1].seat)


def test_the_source_plays_the_same_games_as_the_machine_code(monkeypatch):
    series = [
        Series(some_position(seed), seed, ("normal", "racer"), max_turns=25, keeps_heat=True) for seed in range(40)
    ]
    series += [some_hunt(seed) for seed in range(20)]
    series.append(replace(series[0], position=minotaurus.load("quick").position()))

    def games():
        return [(one.play(range(2)), one.turns(2)) for one in series]

    compiled = games()
    assert all(type(host.table).__name__ != "Table" for host in hosting._idle)
    monkeypatch.setattr(hosting, "is_compiled", lambda *_: False)
    assert games() == compiled


def test_a_users_bot_plays_in_the_same_loop_with_the_same_dice():
    def forward(position, roll):
        return position.legal_moves(roll)[0]

    quick = minotaurus.load("quick").position(["red", "blue"])
    own, shipped = (Series(quick, 5, (bot, "normal"), max_turns=8).turns(3) for bot in (forward, "racer"))
    assert [turn.roll for turn in own] == [turn.roll for turn in shipped]
    for turn in own[::2]:
        position = quick.with_state(turn.before, "red")
        assert position.move_of(turn.roll, turn.action) == forward(position, turn.roll)


def test_mended_distances_and_trials_equal_those_measured_afresh():
    saved = lost = 0
    for seed in range(120):
        position = some_position(seed)
        engine, kept = position.engine, Atlas(position.engine)
        seats = range(len(position.players))

        def afresh(state, engine=engine, seats=seats):
            survey = Survey(Atlas(engine), state)
            return [survey.cost(seat) for seat in seats]

        for turn in bot_game(position, ["racer"], seed, 12):
            state, survey = turn.before, Survey(kept, turn.before)
            costs = afresh(state)
            assert [survey.cost(seat) for seat in seats] == costs
            for lift in bits(state.walls):
                expected = afresh(without_wall(survey, lift).state)
                ground = survey.ground | engine.board.covered(1 << lift)
                assert [survey.cost_over(seat, ground) for seat in seats] == expected
                helped = [seat for seat in seats if expected[seat] != costs[seat]]
                assert all(_walls_in_the_way(survey, seat) >> lift & 1 for seat in helped)
                saved += len(helped)
            for slot in list(bits(engine.free_slots(state, FROM_SPARES)))[::5]:
                expected = afresh(engine.after(state, WALL, (FROM_SPARES, slot)))
                wall = engine.board.covered(1 << slot)
                assert [survey.cost_over(seat, survey.ground & ~wall) for seat in seats] == expected
                hindered = [seat for seat in seats if expected[seat] != costs[seat]]
                assert all(survey.shortest_ways(seat) & wall for seat in hindered)
                lost += len(hindered)
    assert min(saved, lost) > 100
