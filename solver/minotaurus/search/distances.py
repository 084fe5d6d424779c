"""Distances from every cell to a target, kept as rings of cells."""

from functools import cached_property
from itertools import accumulate
from operator import or_

from minotaurus.board.bitboard import OFF_GRID, Bitboard, union
from minotaurus.game.engine import Engine

UNREACHABLE = 1 << 20
_MOST_CACHED_BYTES = 24 * 2**20


class _ByCell(dict[int, int]):
    """Distances are looked up more often than anything else, and a dictionary does that without a call."""

    def __init__(self, rings: list[int]) -> None:
        self._rings = rings

    def __missing__(self, cell: int) -> int:
        probe = 1 << cell
        for distance, ring in enumerate(self._rings):
            if ring & probe:
                return self.setdefault(cell, distance)
        return self.setdefault(cell, UNREACHABLE)


class Distances:
    """`entry` is where a piece comes onto the grid, which gives `OFF_GRID` a distance too."""

    def __init__(self, board: Bitboard, target: int, ground: int, hedges: int = 0, entry: int = 0) -> None:
        self._board, self._entry = board, entry
        self.rings = [*board.rings(target, ground, hedges), 0]
        self.at = _ByCell(self.rings).__getitem__
        """The distance of a cell."""
        if (doorstep := self.nearest(entry)[0]) < UNREACHABLE:
            self.rings[doorstep + 1] |= 1 << OFF_GRID

    def nearest(self, cells: int) -> tuple[int, int]:
        """The least distance among the cells, and those that have it."""
        for distance, ring in enumerate(self.rings):
            if ring & cells:
                return distance, ring & cells
        return UNREACHABLE, cells

    def farthest(self, cells: int) -> tuple[int, int]:
        if outside := cells & ~self._within[-1]:
            return UNREACHABLE, outside
        distance = next(far for far in reversed(range(len(self.rings))) if self.rings[far] & cells)
        return distance, self.rings[distance] & cells

    def within(self, distance: int) -> int:
        return self._within[min(distance, len(self.rings) - 1)] if distance >= 0 else 0

    def layers(self, cell: int) -> list[int]:
        """For each step from the cell, where the shortest ways to the target can be."""
        if (distance := self.at(cell)) == UNREACHABLE:
            return []
        layers, front = [], 1 << cell
        for ring in reversed(self.rings[:distance]):
            front = (self._entry if front == 1 << OFF_GRID else self._board.spread(front)) & ring & ~(1 << OFF_GRID)
            layers.append(front)
        return layers

    def ways(self, cell: int) -> int:
        """The cells of all shortest ways from the cell."""
        return union(self.layers(cell))

    @cached_property
    def _within(self) -> list[int]:
        return list(accumulate(self.rings, or_))


class _DistanceCache:
    """Limited by size, not by count: on a large board one entry can take megabytes."""

    def __init__(self) -> None:
        self._known: dict[tuple[Bitboard, int, int, int, int], Distances] = {}
        self._bytes = 0

    def __call__(self, board: Bitboard, target: int, ground: int, hedges: int = 0, entry: int = 0) -> Distances:
        if (distances := self._known.get(key := (board, target, ground, hedges, entry))) is None:
            if self._bytes > _MOST_CACHED_BYTES:
                self._known, self._bytes = {}, 0
            distances = self._known[key] = Distances(*key)
            self._bytes += (2 * len(distances.rings) + 10) * (board.size // 7 + 40)
        return distances


distances_to = _DistanceCache()


def distances_home(engine: Engine, hero: int, obstacles: int = 0, jumping: bool = False) -> Distances:
    """The steps that a hero needs to get home."""
    board = engine.board
    ground = board.walkable & ~obstacles
    return distances_to(board, engine.home[hero], ground, board.hedges if jumping else 0, engine.entry[hero])


def steps_lost(engine: Engine, walls: int, hero: int, cell: int) -> int:
    """How much farther from home a capture on the cell puts the hero. Far below zero if the hero was shut in."""
    home = distances_home(engine, hero, engine.board.covered(walls))
    return home.at(OFF_GRID) - home.at(cell)
