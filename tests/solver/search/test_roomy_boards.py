"""Idle walls need more room than the brute force can search, so their premise and their answers are tested apart."""

import random
from collections import Counter
from dataclasses import replace

from minotaurus import Question
from minotaurus.board.bitboard import bits
from minotaurus.game.distances import distances_home
from minotaurus.game.engine import State
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.portfolio import Portfolio, Restriction
from minotaurus.search.horizon import Horizon
from minotaurus.search.shortcuts import Shortcut
from minotaurus.search.zones import distance_bound as bounds, waiting
from minotaurus.work.control import Control
from tests.solver.random_boards import random_position, some_family_rules
from tests.solver.search.trials import restricted_first
from tests.solver.search.zone_checks import running


def roomy_position(rng):
    return random_position(rng, 16, 14, 2, rng.choice([0.05, 0.12]), variations=some_family_rules(rng))


def test_a_safe_landing_is_legal_unless_a_moved_wall_or_a_piece_spoils_it():
    tried = 0
    for rng in map(random.Random, range(60)):
        position = roomy_position(rng)
        engine, board, root = position.engine, position.engine.board, position.state
        safe = waiting.WaitingMoves(Horizon(Question(position, rolls="3"), 1))._safe_landings
        state = engine.after(root, "wall", rng.choice(list(engine.actions(root, 0, "wall"))))
        legal = engine.wall_landings(State(state.pieces, state.walls, 1), 0)
        spoilt = safe & ~legal & ~board.slots_touching(engine.occupied(state))
        assert spoilt.bit_count() <= waiting._LANDINGS_SPOILT_BY_A_WALL
        moved = board.covered(state.walls & ~root.walls)
        sideways = moved | moved << 1 | moved >> 1
        assert not spoilt & ~board.slots_touching(sideways | sideways << board.stride | sideways >> board.stride)
        tried += len(list(bits(safe)))
    assert tried > 3000


def roomy_duel(seed):
    rng = random.Random(seed)
    position = roomy_position(rng)
    position = replace(position, rules=replace(position.rules, heroes_to_win=1, heroes_to_win_for={}))
    team, other = position.players
    own = rng.choices(["2", "3", "3", "wall", "minotaur"], k=2) + rng.choices("345", k=2)
    engine, board = position.engine, position.engine.board
    home = distances_home(engine, 0)
    near = home.within(sum(int(roll) for roll in own if roll.isdigit())) & ~home.within(6) & board.green
    free = board.spaces(near & ~(engine.occupied(position.state) | board.covered(position.state.walls)))
    position = replace(
        position, heroes={**position.heroes, team: (*rng.sample(free, len(free))[:1], *["start"] * 3)[:3]}
    )
    return Question(position, team, {team: own, other: rng.choices(["wall", "wall", "minotaur", "3"], k=4)})


@running(compiled=False)  # Machine code neither counts the rules that fire, nor sees one taken out.
def test_idle_walls_lasting_walls_and_restricted_games_change_no_answer(monkeypatch):
    questions = [question for question in map(roomy_duel, range(110)) if not question.position.winner]
    searches = [restricted_first(IterativeDeepening(it, Control()), random.Random(n)) for n, it in enumerate(questions)]
    answers = [search.fewest_turns() for search in searches]
    fired = sum((search.fired for search in searches), Counter())
    assert fired["idle wall"] > 5 and fired["lasting walls"] > 5 and 5 < answers.count(None) < len(answers) - 5

    monkeypatch.setattr(Portfolio, "attempts", lambda self: iter([(Restriction(), float("inf"))]))
    for module in (bounds, waiting):
        monkeypatch.setattr(module, "LASTING_WALLS", Shortcut(frozenset()))
    assert [IterativeDeepening(question, Control()).fewest_turns() for question in questions] == answers
