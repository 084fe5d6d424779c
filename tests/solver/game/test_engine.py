"""The engine against the naive rules and against networkx, on seeded random positions under every house rule."""

import random
from dataclasses import replace
from itertools import product

import pytest

from minotaurus import IllegalMoveError, Move, Project, Setup, Space, Wall, check
from minotaurus.board.graph import RouteGraph
from minotaurus.files.storage import dumps, loads
from tests.solver.game import reference
from tests.solver.random_boards import random_position, some_family_rules

SWITCHES = "minotaur_jumps", "retrace", "exact_steps", "trap_heroes"
EVERY_SETTING = [dict(zip(SWITCHES, values, strict=True)) for values in product((False, True), repeat=len(SWITCHES))]
under_every_house_rule = pytest.mark.parametrize("seed", range(len(EVERY_SETTING)))
ROLLS = "1", "2", "3", "4", "6", "jump", "minotaur", "wall"


def positions(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        position = random_position(rng, variations=some_family_rules(rng))
        rules = replace(position.rules, minotaur_steps=rng.randint(1, 6), heroes_to_win=3, **EVERY_SETTING[seed])
        yield rng, replace(position, rules=rules)


@under_every_house_rule
def test_moves_and_their_paths_are_those_of_the_naive_rules(seed):
    for _, position in positions(seed, 10):
        for roll in ROLLS:
            moves = position.legal_moves(roll)
            assert sorted(map(str, moves)) == sorted(reference.legal_moves(position, roll)), (roll, position)
            if roll != "wall" and moves != [Move()]:
                paths = set(reference.paths(position, roll))
                assert all((move.origin, position.turn(roll, move).path) in paths for move in moves), (roll, position)


@under_every_house_rule
def test_a_move_is_played_exactly_if_it_is_listed(seed):
    for rng, position in positions(seed, 2):
        layout = position.layout
        spaces = [Space(row, column) for row in range(layout.height + 1) for column in range(layout.width + 1)]
        walls = [Wall(at, near) for at in spaces for near in at.neighbours() if near > at]
        origins = ["start", "temple", *position.minotaurs, *position.heroes[position.to_move], rng.choice(spaces)]
        tries = {Move(), *(Move(*ends) for ends in product(origins, spaces))}
        tries |= {Move(*ends) for ends in product(["spare", *position.walls], walls)}
        for roll in ("3", "jump", "minotaur", "wall"):
            assert {move for move in tries if is_played(position, roll, move)} == set(position.legal_moves(roll))


def is_played(position, roll, move):
    try:
        position.play(roll, move)
    except IllegalMoveError:
        return False
    return True


@pytest.mark.parametrize("seed", range(4))
def test_the_bitboards_route_test_is_that_of_the_space_graph(seed):
    outcomes = set()
    for rng, position in positions(seed, 15):
        engine, board = position.engine, position.engine.board
        places = [Wall(at, near) for at in board.spaces(board.green) for near in at.neighbours()[2:]]
        places = [wall for wall in places if position.layout[wall.second] == "."]
        for count in range(min(len(places), 5)):
            walls = rng.sample(places, count)
            graph = RouteGraph(position.layout, walls)
            for team, line in zip(position.players, engine.protected_routes(position.state), strict=False):
                cut = engine.cut_route([line], sum(1 << board.slot(wall) for wall in walls)) is not None
                assert cut == (graph.steps(team) is None), (team, walls, position)
                outcomes.add(cut)
    assert outcomes == {False, True}


@under_every_house_rule
def test_random_games_keep_every_invariant(seed):
    for rng, position in positions(seed, 2):
        start, turns = position, []
        while len(turns) < 40 and not position.winner:
            roll = rng.choice(ROLLS)
            move = rng.choice(position.legal_moves(roll))
            assert Move.parse(str(move).swapcase()) == move
            turns.append(position.turn(roll, move))
            before, position = position, position.play(roll, str(move))
            assert_sound(before, roll, move, position)
        tables = {name: getattr(start, name) for name in Setup.__dataclass_fields__}
        game = Project(layout=start.layout, rules=start.rules, setup=Setup(**tables), moves=tuple(turns))
        assert loads(dumps(game)).position() == position
        assert loads(dumps(game.played_out())).position() == position
        assert all(found.route for found in check(game).teams.values())


def assert_sound(before, roll, move, after):
    players, mover = before.players, before.to_move
    afresh = replace(after)
    assert (afresh.faults, afresh.state) == ((), after.state)
    assert (after.layout, after.to_move) == (before.layout, players[(players.index(mover) + 1) % len(players)])
    assert len(after.walls) + after.spare_walls == len(before.walls) + before.spare_walls
    assert (after.walls != before.walls) == isinstance(move.destination, Wall)
    assert after.winner in (None, mover)
    changes = [
        (team, old, new)
        for team in players
        for old, new in zip(before.heroes[team], after.heroes[team], strict=True)
        if old != new
    ]
    assert not any(old in before.layout.area(team) for team, old, _ in changes)
    if roll == "minotaur":
        assert [change[1:] for change in changes] in ([], [(move.destination, "start")])
        expected = list(before.minotaurs)
        if move.destination:
            expected[expected.index(move.origin)] = "temple" if changes else move.destination
        assert list(after.minotaurs) == expected
    else:
        moved = roll != "wall" and move.origin != move.destination
        assert (changes, after.minotaurs) == ([(mover, move.origin, move.destination)] * moved, before.minotaurs)
