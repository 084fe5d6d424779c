import random
from dataclasses import replace

import pytest

import minotaurus
from minotaurus import Move, Position, Space, Turn
from minotaurus.files.replay import Replayer
from tests.solver.random_boards import random_position

START = minotaurus.load("classic").position()


@pytest.fixture
def replay():
    return Replayer().replay


def played(seed, turns, position=START, rolls=("3", "6", "minotaur")):
    rng, game = random.Random(seed), []
    while len(game) < turns and not position.winner:
        roll = rng.choice(rolls)
        game.append(position.turn(roll, rng.choice(position.legal_moves(roll))))
        position = position.play(roll, game[-1].move)
    return game, position


def test_what_was_replayed_before_changes_no_result(replay):
    trunk, fork = played(1, 5)
    branch, end = played(2, 6, fork)
    cases = [played(1, 9), played(1, 3), (trunk + branch, end), played(1, 12), played(3, 4), (trunk, fork)]
    for game, position in cases:
        assert replay(START, game)[:3] == (position, len(game), "")
    stopped = replay(START, [*trunk, Turn(fork.to_move, "3", Move()), *branch])
    assert (stopped.position, stopped.legal_turns, stopped.refusal[:7]) == (fork, 5, "turn 6 ")


def test_one_more_turn_costs_one_turn(replay, monkeypatch):
    game, _ = played(4, 30)
    replay(START, game[:-1])
    replay(START, game[:10])
    calls, play = [], Position.action_of
    monkeypatch.setattr(Position, "action_of", lambda *arguments: calls.append(arguments) or play(*arguments))
    replay(START, game)
    assert len(calls) == 1


def played_afresh(position, game):
    for number, turn in enumerate(game):
        try:
            position = position.play(turn.roll, turn.move)
        except minotaurus.IllegalMoveError:
            return position, number
    return position, len(game)


def redesigned(rng, start):
    layout = start.layout
    spaces = [Space(rng.randrange(layout.height), rng.randrange(layout.width)) for _ in range(rng.choice([0, 1, 1, 3]))]
    walls = frozenset(wall for wall in sorted(start.walls) if rng.random() < 0.9)
    spares = max(0, start.spare_walls + rng.choice([0, 0, 0, 1, -1]))
    if rng.random() < 0.5:
        return replace(start, layout=layout.painted({at: rng.choice("##.") for at in spaces if layout[at] in ".#"}))
    layout = layout.painted({space: rng.choice("###...~TrbRBY") for space in spaces})
    return replace(start, layout=layout, walls=walls, spare_walls=spares)


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edit_the_result_is_that_of_playing_the_game_afresh(replay, seed):
    rng, whole, cut = random.Random(seed), 0, 0
    for _ in range(25):
        first = start = random_position(rng, rng.randint(6, 14), rng.randint(6, 14))
        game, _ = played(rng.random(), 14, start, ["1", "3", "5", "jump", "wall", "wall", "minotaur", "skip"])
        replay(start, game)
        for _ in range(30):
            if not (edited := redesigned(rng, rng.choice([first, start]))).faults:
                start, (end, legal) = edited, played_afresh(edited, game)
                assert replay(start, game)[:2] == replay(start, game[:legal])[:2] == (end, legal)
                whole, cut = whole + (legal == len(game)), cut + (legal < len(game))
    assert min(whole, cut) > 100


def test_an_edit_plays_no_legal_turn_again_even_after_another_cut_the_game_short(replay, monkeypatch):
    game, _ = played(5, 40)
    replay(START, game)
    calls, play = [], Position.action_of
    monkeypatch.setattr(Position, "action_of", lambda *arguments: calls.append(arguments) or play(*arguments))
    blocked = replace(START, layout=START.layout.painted({game[0].move.destination: "#"}))
    opened = replace(START, layout=START.layout.painted({Space(0, 15): "."}))
    assert (replay(blocked, game).legal_turns, replay(opened, game).legal_turns, len(calls)) == (0, 40, 1)


def test_a_hedge_far_from_a_wall_can_make_it_shut_a_hero_in(replay):
    layout = minotaurus.Layout.from_grid(".....RR\n.#.#TBB\n.#.#...\n...#.rb\n", 1)
    opening = Position.opening(layout, minotaurus.Rules(trap_heroes=False), ["red", "blue"])
    start = replace(opening, heroes={**opening.heroes, "red": (Space.parse("C4"), "start", "start")})
    game = [start.turn("wall", "spare-C2/C3")]
    assert replay(start, game).legal_turns == 1
    hedged = replace(start, layout=layout.painted({Space.parse("A3"): "#"}))
    assert "would shut in the red hero on C4" in replay(hedged, game).refusal


def test_a_project_hands_its_memory_on_and_shares_it_with_no_other(monkeypatch):
    game, end = played(6, 20)
    project = replace(minotaurus.load("classic"), moves=game[:-1])
    project.position()
    calls, play = [], Position.action_of
    monkeypatch.setattr(Position, "action_of", lambda *arguments: calls.append(arguments) or play(*arguments))
    assert (replace(project, moves=game).position(), len(calls)) == (end, 1)
    assert (replace(minotaurus.load("classic"), moves=game).position(), len(calls)) == (end, 21)


@pytest.mark.parametrize("passage", [(), ("B4/X4",)])
def test_a_hedge_at_the_start_of_the_longest_move_spoils_it(replay, passage):
    layout = minotaurus.Layout.from_grid(f"{'#' * 26}TRBb\n{'#' * 26}....\n{'#' * 30}\nr{'.' * 29}\n", 1)
    layout = replace(layout, passages=passage)
    start = Position.opening(layout, minotaurus.Rules(), ["red", "blue"])
    farthest = max(start.legal_moves("12"), key=lambda move: abs(move.destination.column - 2 - 21 * len(passage)))
    game = [start.turn("12", farthest)]
    assert replay(start, game).legal_turns == 1
    assert replay(replace(start, layout=layout.painted({game[0].path[1]: "#"})), game).legal_turns == 0
