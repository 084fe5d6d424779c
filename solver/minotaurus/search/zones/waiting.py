"""Waiting moves. Passing is not legal, but there is often sure to be a move that changes nothing that matters."""

from functools import cached_property

from minotaurus.board.bitboard import OFF_GRID, Bitboard, Cells, Slots, top_bit, union
from minotaurus.game.engine import Engine, State
from minotaurus.game.rolls import MINOTAUR, UNKNOWN, WALL
from minotaurus.search.horizon import Horizon
from minotaurus.search.shortcuts import LASTING_WALLS, WAITING_MOVES
from minotaurus.search.zone import ANY_NUMBER, Zone

_LANDINGS_SPOILT_BY_A_WALL = 31
_LANDINGS_SPOILT_BY_A_PIECE = 4
"""The most slots that have one of a wall's cells in or round them; and that have a piece's cell in them."""


class WaitingMoves:
    """Knows when a mover can as good as pass: by stepping to and fro, or by moving a wall that nobody needs."""

    _horizon: Horizon
    _engine: Engine
    _pieces_can_wait: bool
    _walls_may_last: bool

    def __init__(self, horizon: Horizon) -> None:
        self._horizon = horizon
        self._engine = horizon.engine
        self._pieces_can_wait = WAITING_MOVES.holds_for(horizon.engine.tables)
        self._walls_may_last = LASTING_WALLS.holds_for(horizon.engine.tables)

    def zone_for(self, ply: int, roll: str, state: State, zone: Zone) -> Zone | None:
        """The states from which the mover can get into the zone by a waiting move, if this state is one of them."""
        if roll == WALL:
            found = self._with_idle_wall(ply, state, zone)
        else:
            found = self._to_and_fro(ply, roll, zone) if self._pieces_can_wait and roll != UNKNOWN else None
        if not (found and found.holds(state)):
            return None
        self._horizon.note("idle wall" if roll == WALL else "to and fro")
        return found

    def _to_and_fro(self, ply: int, roll: str, zone: Zone) -> Zone | None:
        """Whichever of the mover's pieces can move at all has a space beside it to step to, and back from."""
        engine = self._engine
        places = list(zone.places)
        seat = self._horizon.plies[ply].seat
        if roll == MINOTAUR:
            gait = engine.tables.minotaur_gait
            hunts = self._horizon.hunting and seat == self._horizon.seat
            may_return = not hunts and all(cells >> OFF_GRID & 1 for cells in places[engine.minotaur :])
            needed = union(cells for cells in places[: engine.minotaur] if not (may_return and cells >> OFF_GRID & 1))
            # Guard "waiting captures": a Minotaur with only heroes beside it must capture one, which may do harm.
            for minotaur in engine.minotaurs:
                places[minotaur] &= ~((needed | gait.board.spread(needed & gait.ground)) & gait.ground)
        for piece in engine.pieces_for(seat, roll):
            gait = engine.tables.gaits[piece][roll]
            # Guard "waiting jumps": the only move of a piece that may jump can be over a hedge.
            if gait.hedges:
                return None
            if outside := gait.ground & ~places[piece]:
                near = gait.board.spread(outside) & gait.ground
                # Guard "odd steps": an odd roll ends one step from where it began.
                if gait.steps % 2:
                    places[piece] &= ~near | engine.home[piece]
                # Guard "coming out": a piece that waits off the grid ends on its first step, or one step from it.
                if gait.entry & (outside | near) and not (gait.captures and self._has_safe_exit(ply, outside)):
                    places[piece] &= ~(1 << OFF_GRID)
        return Zone(tuple(places), *zone[1:])

    def _has_safe_exit(self, ply: int, outside: Cells) -> bool:
        """Whether a Minotaur has more places to wait at, next to the temple, than the walls moved so far can close."""
        horizon = self._horizon
        gait = self._engine.tables.minotaur_gait
        ground = gait.ground & ~(outside | horizon.board.covered(horizon.root.walls))
        # Guard "safe exits": each moved wall may close one of them, and each other Minotaur too.
        for _ in range(horizon.walls_before[ply] + len(self._engine.minotaurs)):
            if not (first := top_bit(gait.entry & ground & gait.board.spread(ground))):
                return False
            around = gait.board.spread(first) & ground
            place = first | top_bit(around & ~gait.board.spread(gait.entry ^ first) or around & ~gait.entry or around)
            ground &= ~(place | gait.board.spread(place))
        return True

    def _with_idle_wall(self, ply: int, state: State, zone: Zone) -> Zone | None:
        # Guard "harmless landing": the wall must land where the zone does not mind it.
        if not self.has_room_for_a_wall(ply, zone.banned | union(slots for slots, _ in zone.limits)):
            return None
        # Guard "wall to spare": the mover must have a wall that the zone does not need.
        if zone.fewest_spares or zone.most_spares < ANY_NUMBER or not (state.spares or state.walls & ~zone.pinned):
            return zone._replace(fewest_spares=zone.fewest_spares + 1)
        return zone

    def has_room_for_a_wall(self, ply: int, shunned: Slots = 0) -> bool:
        """Whether more landings can be walked round than all the pieces, and the walls moved by then, could spoil."""
        spoilt = _LANDINGS_SPOILT_BY_A_WALL * self._horizon.walls_before[ply]
        spoilt += _LANDINGS_SPOILT_BY_A_PIECE * len(self._horizon.root.pieces)
        return (self._safe_landings & ~shunned).bit_count() > spoilt

    @cached_property
    def _safe_landings(self) -> Slots:
        """Those that can be walked round, with the walls as they are at the root."""
        horizon = self._horizon
        board = self._horizon.board
        tables = self._engine.tables
        # Guard "safe landings": as for any detour, every team must have a route, and none may begin under the wall.
        if not (horizon.routes_hold and self._walls_may_last):
            return 0
        doorsteps = union(doorstep for doorstep, _ in tables.routes)
        ground = board.walkable & ~board.covered(horizon.root.walls)
        slots = board.slots_within(tables.wall_ground & ground & ~(doorsteps | board.mouths))
        return slots & _with_a_way_round(board, ground)


def _with_a_way_round(board: Bitboard, ground: Cells) -> Slots:
    """The slots with open ground along one side and past both corners, and the same or no board along the other."""
    slots = 0
    for along, across, first in [(1, board.stride, 0), (board.stride, 1, board.size)]:
        runs = ground & ground >> along & ground << along & ground >> 2 * along
        shut = board.everywhere & ~(board.walkable | board.walkable >> along)
        one_side = runs << across & shut >> across | runs >> across & shut << across
        both_sides = runs << across & runs >> across & (ground << along | ground >> 2 * along)
        found: Slots = (one_side | both_sides) & board.everywhere
        slots |= found << first
    return slots
