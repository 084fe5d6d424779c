"""How far each team is from winning: the one measure by which bots judge a move."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random

from minotaurus.game.engine import Engine, State
from minotaurus.search.distances import UNREACHABLE, Distances

RESERVE_WEIGHTS = (0.25, 0.05)
"""What the heroes beyond those needed to win count for: they take over when the first is captured or walled in."""


class Race:
    """Distances in one game. They go round walls and round heroes that are home, and ignore pieces that can move."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self.board = engine, engine.board
        self.weights = ((1.0,) * max(engine.heroes_needed) + RESERVE_WEIGHTS)[: len(engine.heroes[0])]
        self.field = lru_cache(maxsize=64)(self._field)
        open_ways = [self.field(seat, self.board.walkable).rings for seat in range(len(engine.players))]
        self.shut_in = max(map(len, open_ways)) * 3
        """The distance that stands for "no way home"."""

    def _field(self, seat: int, ground: int) -> Distances:
        first = self.engine.heroes[seat][0]
        return Distances(self.board, self.engine.home[first] & ground, ground, entry=self.engine.entry[first])

    def ground(self, state: State) -> int:
        ground = self.board.walkable & ~self.board.covered(state.walls)
        for cell, home in zip(state.pieces, self.engine.home, strict=True):
            if home >> cell & 1:
                ground ^= 1 << cell
        return ground

    def distance(self, seat: int, ground: int, cells: int) -> int:
        """From the nearest of the cells."""
        steps = self.field(seat, ground).nearest(cells)[0]
        return self.shut_in if steps == UNREACHABLE else steps

    def distances(self, state: State, seat: int, ground: int) -> list[int]:
        """For each hero of the seat."""
        home, found = self.engine.home[self.engine.heroes[seat][0]], []
        for hero in self.engine.heroes[seat]:
            cell = 1 << state.pieces[hero]
            found.append(0 if cell & home else self.distance(seat, ground, cell))
        return found

    def cost(self, distances: Iterable[float]) -> float:
        """The steps that a team has still to go, given its heroes' distances."""
        return sum(weight * steps for weight, steps in zip(self.weights, sorted(distances), strict=True))

    def team_cost(self, state: State, seat: int, ground: int) -> float:
        return self.cost(self.distances(state, seat, ground))

    def interests(self, state: State, seat: int) -> list[float]:
        """What a step more for each team is worth to this seat: -1 for its own, and most for the leader's."""
        ground, seats = self.ground(state), range(len(self.engine.players))
        dangers = [0.0 if other == seat else self.team_cost(state, other, ground) ** -3 for other in seats]
        total = sum(sorted(dangers))
        return [-1.0 if other == seat else dangers[other] / total for other in seats]


def best_first(scores: Sequence[float], random: Random) -> list[int]:
    """The scores' indexes, highest first. Ties go by chance, or bots would favour a corner of a symmetric board."""
    return sorted(range(len(scores)), key=lambda index: (-round(scores[index], 6), random.random()))
