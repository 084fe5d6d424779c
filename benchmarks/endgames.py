"""Seeded two-player endgames on the classic board, with rolls from the real die."""

from random import Random

import minotaurus
from minotaurus import Position, Question
from minotaurus.board.bitboard import OFF_GRID, bits
from minotaurus.game.distances import distances_home
from minotaurus.game.engine import FROM_SPARES, State

TEAMS = ("red", "yellow")
CLASSIC = minotaurus.load("classic").position(players=TEAMS)


def endgame(rng: Random, turns: int) -> Position:
    """Red needs between half and all of the 3 steps a turn that the die gives on average; yellow up to twice that.

    Each team has one hero home half of the time, and its third hero anywhere. Up to 8 spare walls lie within 12 steps
    of the temple, and the Minotaur is out two times in three.
    """
    engine = CLASSIC.engine
    board = CLASSIC.engine.board
    state = CLASSIC.state
    centre = distances_home(engine, 0).within(12) | distances_home(engine, 3).within(12)
    for _ in range(rng.randint(0, 8)):
        slots = engine.wall_landings(state, FROM_SPARES) & board.slots_within(centre)
        state = engine.after(state, "wall", (FROM_SPARES, rng.choice(list(bits(slots)))))
    free = board.walkable & ~board.covered(state.walls)

    def take(cells: int) -> int:
        nonlocal free
        cell = rng.choice(list(bits(cells & free)) or [OFF_GRID])
        free &= ~(1 << cell)
        return cell

    pieces = []
    for seat, most in enumerate([3 * turns, 6 * turns]):
        home = distances_home(engine, engine.heroes[seat][0], board.covered(state.walls))
        needed = rng.randint(max(2, 3 * turns // 2), most)
        first = 0 if rng.random() < 0.5 else rng.randint(1, needed // 2)
        pieces += [take(home.rings[min(steps, len(home.rings) - 1)]) for steps in (first, needed - first)]
        pieces.append(OFF_GRID if rng.random() < 0.5 else take(board.green))
    pieces.append(OFF_GRID if rng.random() < 1 / 3 else take(board.green & centre))
    return CLASSIC.with_state(State(tuple(pieces), state.walls, state.spares), "red")


def duel(seed: int, turns: int) -> Question:
    rng = Random(f"duel {turns} {seed}")
    position = endgame(rng, turns)
    return Question(position, "red", {team: rng.choices(position.rules.die, k=turns) for team in TEAMS})


def gamble(seed: int, turns: int, defended: bool) -> Question:
    position = endgame(Random(f"odds {turns} {seed}"), turns)
    return Question(position, "red", dict.fromkeys(TEAMS if defended else ["red"], "? " * turns))
