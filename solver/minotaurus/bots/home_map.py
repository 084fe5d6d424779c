"""A team's distances from home, kept from one turn to the next."""

from collections.abc import Iterator

from minotaurus.board.bitboard import Bitboard, Cells
from minotaurus.game.distances import UNREACHABLE, ring_with


class HomeMap:
    """The rings of cells that are 0, 1, 2... steps from home.

    It is only a cache: `update` gives the same rings whatever was there before. A wall that moves changes no ring
    that is nearer home than the wall is, so those are kept.
    """

    _board: Bitboard
    _home: Cells
    _ground: Cells
    rings: list[Cells]

    def __init__(self, board: Bitboard) -> None:
        self._board = board
        self._home = 0
        self._ground = 0
        self.rings = []

    def update(self, home: Cells, ground: Cells) -> None:
        """Makes these the distances to `home` over `ground`."""
        if ground == self._ground and home == self._home:
            return
        if home != self._home:
            self._home = home
            self.rings.clear()
            self.rings.extend(self._board.rings(home, ground))
        else:
            first = self.first_ring_changed_by(ground)
            if first < len(self.rings):
                self._mend(ground, first)
        self._ground = ground

    def _mend(self, ground: Cells, first: int) -> None:
        """Floods again from that ring on. Past all changes, two rings that are as they were mean that the rest are."""
        rings = self.rings
        source, onward = self._restart(first, ground)
        changes_ahead = ground ^ self._ground
        was_same = False
        steps = first
        for ring in self._board.rings(source, onward):
            if steps == len(rings):
                rings.append(ring)
            elif ring ^ rings[steps]:
                changes_ahead &= ~(ring | rings[steps])
                rings[steps] = ring
                was_same = False
            elif was_same and not changes_ahead:
                return
            else:
                was_same = True
            steps += 1
        while len(rings) > steps:
            rings.pop()

    def at(self, cell: int, at_least: int = 0) -> int:
        """The steps from the cell to home, known to be `at_least` so many; or `UNREACHABLE`."""
        return ring_with(self.rings, cell, at_least)

    def nearest(self, cells: Cells, at_least: int = 0) -> int:
        """The steps to home from the nearest of the cells, known to be `at_least` so many; or `UNREACHABLE`."""
        rings = self.rings
        for steps in range(at_least, len(rings)):
            if rings[steps] & cells:
                return steps
        return UNREACHABLE

    def nearest_of(self, cells: Cells, at_least: int = 0) -> Cells:
        """Those of the cells that are nearest to home; all of them if none has a way."""
        steps = self.nearest(cells, at_least)
        return cells & self.rings[steps] if steps < UNREACHABLE else cells

    def first_ring_changed_by(self, ground: Cells) -> int:
        """The rings before this one would be the same over the other ground, and this one would gain no cell."""
        changed = ground ^ self._ground
        return self.nearest(changed | self._board.spread(changed))

    def rings_over(self, ground: Cells, first: int) -> Iterator[Cells]:
        """What the rings from `first_ring_changed_by(ground)` on would be over that ground. The map stays as it is."""
        source, onward = self._restart(first, ground)
        yield from self._board.rings(source, onward)

    def _restart(self, first: int, ground: Cells) -> tuple[Cells, Cells]:
        """Where a flood starts again, and the ground ahead of it. It could turn back only by the ring before."""
        if first == 0:
            return self._home, ground
        return self.rings[first] & ground, ground & ~self.rings[first - 1]
