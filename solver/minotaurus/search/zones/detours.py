"""Why a wall may land: one that can be walked round cuts no route, wherever the other walls are."""

from minotaurus.board.bitboard import Bitboard, Cells, Slots, top_bit
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.zone import Zone

_MOST_TOLERATED = 2
_DETOURS_KEPT = 12
_CELLS_OF_A_RING = 10
"""A way round of at most so many cells hugs the wall, and is not worth a second one."""


class Detours:
    """Finds ways round landed walls, and remembers them. They show a wall move legal for a whole zone."""

    _horizon: Horizon
    _meter: Meter
    _known: dict[tuple[int, int], list[tuple[Slots, Zone]]]
    """By the slot and the tolerance: all slots that touch the ways, and the zone."""

    def __init__(self, horizon: Horizon, meter: Meter) -> None:
        self._horizon = horizon
        self._meter = meter
        self._known = {}
        meter.memory.emptiers.append(self._known.clear)

    def around(self, slot: int, walls: Slots, tolerance: int) -> Zone | None:
        """The states in which a wall in the slot can be walked round, or None if it cannot among these `walls`.

        With a `tolerance`, it looks for several ways, so that the zone allows up to so many more walls on them.
        """
        horizon = self._horizon
        tolerance = min(tolerance, _MOST_TOLERATED)
        if (slot, tolerance) not in self._known:
            self._known[slot, tolerance] = []
        known = self._known[slot, tolerance]
        for touching, zone in known:
            # Guard "known detour": it must be open here too, between the same neighbours.
            if not touching & walls and zone.pinned & walls == zone.pinned:
                break
        else:
            if not (found := self._find(slot, walls, tolerance)):
                return None
            if len(known) < _DETOURS_KEPT:
                known.append(found)
                self._meter.take_memory(horizon.board.size + 500)
            zone = found[1]
        horizon.note("detour")
        return zone

    def _find(self, slot: int, walls: Slots, tolerance: int) -> tuple[Slots, Zone] | None:
        board = self._horizon.board
        cells = board.covered(1 << slot)
        # Guard "routes hold": cutting nothing is not enough where a team has no route to begin with.
        if not self._horizon.routes_hold:
            return None
        # Guard "doorstep": a route that begins under the wall cannot be led round it.
        if any(cells & doorstep for doorstep, _ in self._horizon.engine.tables.routes):
            return None
        ground = board.walkable & ~(board.covered(walls) | cells)
        beside = board.spread(cells) & ground
        touching = 0
        shared = 0
        ways = 0
        while ways <= tolerance:
            if (joined := _joining(board, beside, ground, board.covered(touching))) is None:
                return None
            slots = board.slots_touching(joined)
            if ways and not slots & ~touching:
                break
            # Guard "shared way": one wall where two ways meet would close both.
            shared |= touching & slots
            touching |= slots
            ways += 1
            if joined.bit_count() <= _CELLS_OF_A_RING:
                break
        # Guard "detour's neighbours": without a wall that lies next to it, there would be one more side to join.
        neighbours = walls & board.slots_touching(board.spread(cells))
        zone = Zone(self._horizon.anything.places, neighbours, shared)
        # Guard "one way left": each wall on the ways may close one of them.
        return touching, zone.with_limits([(touching & ~shared, ways - 1)])


def _joining(board: Bitboard, ends: Cells, ground: Cells, costly: Cells) -> Cells | None:
    """Cells of the ground that connect all the ends, few of them costly."""
    joined = top_bit(ends)
    corners = (ends << 1 | ends >> 1) & (ends << board.stride | ends >> board.stride) & ground
    ring = board.flood(joined, ends | corners)
    if not ends & ~ring:
        return ring
    while apart := ends & ~joined:
        if not (way := board.cheapest_way(joined, apart, ground, costly & ~joined)):
            return None
        joined |= way
    return joined
