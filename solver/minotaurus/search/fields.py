"""Distances from every cell to a target, kept as rings of cells."""

from functools import cached_property, lru_cache
from itertools import accumulate
from operator import or_

from minotaurus.board.bitboard import OFF_GRID, Bitboard
from minotaurus.game.engine import Engine

UNREACHABLE = 1 << 20


class Field:
    """`entry` is where a piece comes onto the grid, which gives `OFF_GRID` a distance too."""

    def __init__(self, board: Bitboard, target: int, ground: int, hedges: int = 0, entry: int = 0) -> None:
        self._board, self._entry = board, entry
        self.rings = [*board.rings(target, ground, hedges), 0]
        self._known: dict[int, int] = {}
        if (doorstep := self.nearest(entry)[0]) < UNREACHABLE:
            self.rings[doorstep + 1] |= 1 << OFF_GRID

    def at(self, cell: int) -> int:
        if (distance := self._known.get(cell)) is None:
            distance = self._known[cell] = self.nearest(1 << cell)[0]
        return distance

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

    @cached_property
    def _within(self) -> list[int]:
        return list(accumulate(self.rings, or_))


@lru_cache(maxsize=256)
def field(board: Bitboard, target: int, ground: int, hedges: int = 0, entry: int = 0) -> Field:
    return Field(board, target, ground, hedges, entry)


def home_field(engine: Engine, hero: int, obstacles: int = 0, jumping: bool = False) -> Field:
    """The steps that a hero needs to get home."""
    board = engine.board
    ground = board.walkable & ~obstacles
    return field(board, engine.home[hero], ground, board.hedges if jumping else 0, engine.entry[hero])


def steps_lost(engine: Engine, walls: int, hero: int, cell: int) -> int:
    """How much farther from home a capture on the cell puts the hero. Far below zero if the hero was shut in."""
    home = home_field(engine, hero, engine.board.covered(walls))
    return home.at(OFF_GRID) - home.at(cell)
