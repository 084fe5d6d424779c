"""Distances from every cell to a target, kept as rings of cells."""

from functools import cached_property

from minotaurus.board.bitboard import OFF_GRID, Bitboard, Cells, SharedCells, Slots, bits, union
from minotaurus.game.engine import Engine
from minotaurus_compiler.marks import COMPILED

UNREACHABLE = 1_048_576
_MOST_CACHED_BYTES = 24 * 2**20
_RECENT_DISTANCES = 8


def ring_with(rings: list[Cells], cell: int, at_least: int = 0) -> int:
    """The index of the first ring that holds the cell, known to be `at_least` so much; or `UNREACHABLE`."""
    for distance in range(at_least, len(rings)):
        if rings[distance] >> cell & 1:
            return distance
    return UNREACHABLE


class _ByCell(dict[int, int]):
    """Distances are looked up more often than anything else, and a dictionary does that without a call."""

    def __init__(self, rings: list[Cells]) -> None:
        self._rings = rings

    def __missing__(self, cell: int) -> int:
        return self.setdefault(cell, ring_with(self._rings, cell))


class Distances:
    """The steps from each cell to the nearest cell of a target, over the ground and over hedges one at a time.

    `entry` is where a piece comes onto the grid, which gives `OFF_GRID` a distance too.
    """

    _board: Bitboard
    _entry: Cells
    rings: list[Cells]
    _beyond: list[SharedCells]

    def __init__(self, board: Bitboard, target: Cells, ground: Cells, hedges: Cells = 0, entry: Cells = 0) -> None:
        self._board = board
        self._beyond = []
        self.rings = []
        self._measure(target, ground, hedges, entry)
        if not COMPILED:
            vars(self)["at"] = _ByCell(self.rings).__getitem__

    def _measure(self, target: Cells, ground: Cells, hedges: Cells, entry: Cells) -> None:
        self._entry = entry
        rings = self.rings
        rings.clear()
        rings.extend(self._board.rings(target, ground, hedges))
        rings.append(0)
        if entry and (doorstep := self.nearest(entry)[0]) < UNREACHABLE:
            rings[doorstep + 1] |= 1 << OFF_GRID

    def at(self, cell: int) -> int:
        """The distance of one cell, or `UNREACHABLE`."""
        return ring_with(self.rings, cell)

    def often_at(self, cell: int) -> int:
        """As `at`, from a table by cell, which pays for distances that a whole search shares."""
        return self._by_cell[cell] if COMPILED else self.at(cell)

    def nearest(self, cells: Cells) -> tuple[int, Cells]:
        """The least distance among the cells, and those that have it."""
        for distance, ring in enumerate(self.rings):
            if ring & cells:
                return distance, ring & cells
        return UNREACHABLE, cells

    def farthest(self, cells: Cells) -> tuple[int, Cells]:
        """The greatest distance among the cells, and those that have it."""
        for distance, ring in enumerate(self.rings):
            if not cells & ~ring:
                return distance, cells
            cells &= ~ring
        return UNREACHABLE, cells

    def within(self, distance: int) -> Cells:
        """The cells that are at most so many steps away."""
        return self._board.everywhere ^ self.beyond(distance) if distance >= 0 else 0

    def beyond(self, distance: int) -> SharedCells:
        """The cells that are more than so many steps away, or have no way at all."""
        while len(self._beyond) <= (ring := min(distance, len(self.rings) - 1)):
            nearer = self._beyond[-1] if self._beyond else self._board.everywhere
            self._beyond.append(nearer & ~self.rings[len(self._beyond)])
        return self._beyond[ring]

    def layers(self, cell: int) -> list[Cells]:
        """For each step from the cell, where the shortest ways to the target can be."""
        layers: list[Cells] = []
        front: Cells = 1 << cell
        distance = self.at(cell)
        if distance == UNREACHABLE:
            return layers
        for nearer in reversed(range(distance)):
            onward = self._entry if front == 1 << OFF_GRID else self._board.spread(front)
            front = onward & self.rings[nearer] & ~(1 << OFF_GRID)
            layers.append(front)
        return layers

    def ways(self, cell: int) -> Cells:
        """The cells of all shortest ways from the cell."""
        return union(self.layers(cell))

    @cached_property
    def _by_cell(self) -> list[int]:
        steps = [UNREACHABLE for _ in range(self._board.size)]
        for distance, ring in enumerate(self.rings):
            for cell in bits(ring):
                steps[cell] = distance
        return steps


class _DistanceCache:
    """Limited by size, not by count: on a large board one entry can take megabytes."""

    def __init__(self) -> None:
        self._known: dict[tuple[Bitboard, int, int, int, int], Distances] = {}
        self._bytes = 0

    def get(self, key: tuple[Bitboard, int, int, int, int]) -> Distances:
        if (distances := self._known.get(key)) is None:
            if self._bytes > _MOST_CACHED_BYTES:
                self._known = {}
                self._bytes = 0
            distances = self._known[key] = Distances(*key)
            self._bytes += (2 * len(distances.rings) + 10) * (key[0].size // 7 + 40)
        return distances


_cache = _DistanceCache()


def distances_to(board: Bitboard, target: Cells, ground: Cells, hedges: Cells = 0, entry: Cells = 0) -> Distances:
    """The `Distances` to a target. Python keeps the recent ones; machine code does so only in `RecentDistances`."""
    key = board, target, ground, hedges, entry
    return Distances(*key) if COMPILED else _cache.get(key)


class _Measured:
    """Some `Distances`, and what they were measured for."""

    target: Cells
    ground: Cells
    hedges: Cells
    entry: Cells
    distances: Distances

    def __init__(self, board: Bitboard, target: Cells, ground: Cells, hedges: Cells, entry: Cells) -> None:
        self.target = target
        self.ground = ground
        self.hedges = hedges
        self.entry = entry
        self.distances = Distances(board, target, ground, hedges, entry)

    def is_for(self, target: Cells, ground: Cells, hedges: Cells, entry: Cells) -> bool:
        return self.ground == ground and self.target == target and self.hedges == hedges and self.entry == entry

    def measure_for(self, target: Cells, ground: Cells, hedges: Cells, entry: Cells) -> None:
        # If the measuring is interrupted, they are for no target.
        self.target = -1
        self.distances._measure(target, ground, hedges, entry)
        self.target = target
        self.ground = ground
        self.hedges = hedges
        self.entry = entry


class RecentDistances:
    """The last few `Distances` that a search has asked for. Walls move seldom, so it mostly asks for those again.

    Machine code frees nothing that it has kept, so it measures anew in the memory of the oldest. Use what this gives
    at once, and not through `often_at`, `beyond` or `within`, which remember.
    """

    _board: Bitboard
    _latest_first: list[_Measured]

    def __init__(self, board: Bitboard) -> None:
        self._board = board
        self._latest_first = []

    def to(self, target: Cells, ground: Cells, hedges: Cells = 0, entry: Cells = 0) -> Distances:
        """As `distances_to`."""
        if not COMPILED:
            return distances_to(self._board, target, ground, hedges, entry)
        recent = self._latest_first
        found = next((at for at, it in enumerate(recent) if it.is_for(target, ground, hedges, entry)), len(recent))
        if found == _RECENT_DISTANCES:
            found -= 1
            recent[found].measure_for(target, ground, hedges, entry)
        elif found == len(recent):
            recent.append(_Measured(self._board, target, ground, hedges, entry))
        for at in reversed(range(found)):
            recent[at], recent[at + 1] = recent[at + 1], recent[at]
        return recent[0].distances

    def home(self, engine: Engine, hero: int, obstacles: Cells, jumping: bool) -> Distances:
        """As `distances_home`."""
        board = self._board
        hedges = board.hedges if jumping else 0
        return self.to(engine.home[hero], board.walkable & ~obstacles, hedges, engine.entry[hero])


def distances_home(engine: Engine, hero: int, obstacles: Cells = 0, jumping: bool = False) -> Distances:
    """The steps that a hero needs to get home."""
    board = engine.board
    ground = board.walkable & ~obstacles
    return distances_to(board, engine.home[hero], ground, board.hedges if jumping else 0, engine.entry[hero])


def steps_lost(engine: Engine, walls: Slots, hero: int, cell: int) -> int:
    """How much farther from home a capture on the cell puts the hero. Far below zero if the hero was shut in."""
    home = distances_home(engine, hero, engine.board.covered(walls))
    return home.at(OFF_GRID) - home.at(cell)
