"""Wide zones for a capture: the Minotaur need not stand where it does, or the victim need not, and a wall may come."""

from itertools import islice
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, Cells, bits, union
from minotaurus.game.engine import NO_ACTION, Action, State
from minotaurus.game.rolls import MINOTAUR
from minotaurus.game.tables import Gait
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.zone import ANYWHERE, Bound, Zone
from minotaurus.search.zones.distance_bound import DistanceBound

_CAPTURES_BEFORE_WIDENING = 2
"""A wide zone costs as much as ten positions, which an easy question would not get back."""
_DELAY_IN_A_HUNT = 1000
"""There it seldom pays: it keeps the other heroes out of the Minotaur's whole range, and they are the prey."""
_MARGIN = 2
"""Steps round another piece that the Minotaur keeps off, so that the piece need not be pinned."""


class _Range(NamedTuple):
    cells: Cells
    """Those within a Minotaur's move of the centre."""
    shadows: list[tuple[int, Cells]]
    """Each slot in which a wall would put some cells out of range, and those cells."""


class Captures:
    """Widens the zone of a capture from one place of the Minotaur and its victim to the Minotaur's whole range."""

    _horizon: Horizon
    _gait: Gait
    _distance_bound: DistanceBound | None
    _meter: Meter
    _ranges: dict[tuple[int, Cells, bool], _Range]
    _seen: list[int]
    """The captures at each ply."""
    _before_widening: int

    def __init__(self, horizon: Horizon, distance_bound: DistanceBound | None, meter: Meter) -> None:
        self._horizon = horizon
        self._gait = horizon.engine.tables.minotaur_gait
        self._distance_bound = distance_bound
        self._meter = meter
        self._ranges = {}
        meter.memory.emptiers.append(self._ranges.clear)
        self._seen = [0] * len(horizon.plies)
        self._before_widening = _CAPTURES_BEFORE_WIDENING * (_DELAY_IN_A_HUNT if horizon.hunting else 1)

    def zone_for(self, ply: int, roll: str, state: State, action: Action, bound: Bound) -> Zone | None:
        """If the move is a capture: the states that have one which keeps the bound. None if widening does not pay."""
        horizon = self._horizon
        board = self._gait.board
        gait = self._gait
        pieces = state.pieces
        if roll != MINOTAUR or action == NO_ACTION:
            return None
        victim = horizon.engine.victim(state, action)
        if victim is None:
            return None
        self._seen[ply] += 1
        if self._seen[ply] <= self._before_widening:
            return None
        captor = action[0]
        zone = bound.zone
        # One of the two stays pinned. The Minotaur is left free if the other side may have moved it.
        frees_minotaur = horizon.opposing_minotaurs[ply] > 0 and pieces[captor] != OFF_GRID
        fixed = victim if frees_minotaur else captor
        loose = captor if frees_minotaur else victim
        # Guard "costly capture": where only some captures meet the goal, the victim's place matters.
        if loose == victim and horizon.least_loss is not None:
            return None
        nearby = self._range(pieces[fixed], gait.ground & ~board.covered(state.walls), False).cells
        zone = zone.with_places(fixed, 1 << pieces[fixed]).with_places(loose, ANYWHERE)
        ground = nearby
        kept_off: list[int] = []
        for other, cell in enumerate(pieces):
            if other in (captor, victim):
                continue
            # Guard "first hero met": the Minotaur takes whichever hero it meets first, and that must be as good.
            if nearby >> cell & 1 and (as_good := self._as_good(ply, state, (captor, cell), bound.value)):
                zone = zone.meet(as_good.with_places(other, ANYWHERE).with_places(captor, ANYWHERE))
            else:
                kept_off.append(other)
                ground &= ~union(islice(board.rings(1 << cell, board.walkable), _MARGIN + 1))
        # If the other side may have moved a wall, the zone allows one in the range.
        tolerant = horizon.opposing_walls[ply] > 0
        cells, shadows = self._range(pieces[fixed], ground, tolerant)
        if not cells >> pieces[loose] & 1:
            return None
        slots = board.slots_touching(cells) & ~board.slots_touching(1 << pieces[fixed])
        sure = cells
        banned = 0 if tolerant else slots
        # Guard "shadow": one wall may lie in the range, so the zone leaves out either it or all that it could hide.
        for slot, hidden in shadows:
            if hidden >> pieces[loose] & 1 or 4 * hidden.bit_count() > cells.bit_count():
                banned |= 1 << slot
            else:
                sure &= ~hidden
        places = list(zone.places)
        places[loose] &= sure
        # Guard "range clear of pieces": any other piece might stop the Minotaur.
        for other in kept_off:
            places[other] &= board.everywhere ^ cells
        # Guard "range clear of walls": and so might more walls than were reckoned with.
        limits = zone.limits + ((slots & ~banned, 1),) if tolerant else zone.limits  # noqa: RUF005
        horizon.note("wide capture")
        return Zone(tuple(places), zone.pinned, zone.banned | banned, limits, *zone[4:])

    def _as_good(self, ply: int, state: State, action: Action, value: int) -> Zone | None:
        """A zone in which a defender's other capture does as well, if distances alone show it."""
        horizon = self._horizon
        if not self._distance_bound or horizon.plies[ply].attacking or horizon.engine.victim(state, action) is None:
            return None
        child = horizon.engine.after(state, MINOTAUR, action)
        bound = self._distance_bound.below(ply + 1, horizon.plies[ply + 1].roll, child, value + 1)
        return bound.zone if bound else None

    def _range(self, centre: int, ground: Cells, with_shadows: bool) -> _Range:
        key = centre, ground, with_shadows
        known = self._ranges.get(key)
        if known is None:
            board = self._gait.board
            cells = self._within_a_move(centre, ground)
            shadows: list[tuple[int, Cells]] = []
            slots = board.slots_touching(cells) & ~board.slots_touching(1 << centre) if with_shadows else 0
            for slot in bits(slots):
                left = cells & ~board.covered(1 << slot)
                if hidden := left & ~self._within_a_move(centre, left):
                    shadows.append((slot, hidden))
            known = _Range(cells, shadows)
            self._ranges[key] = known
            self._meter.take_memory((len(shadows) + 1) * (board.size // 4 + 150))
        return known

    def _within_a_move(self, centre: int, ground: Cells) -> Cells:
        gait = self._gait
        if centre == OFF_GRID:
            return ground & union(islice(gait.board.rings(gait.entry & ground, ground, gait.hedges), gait.steps))
        reach = union(islice(gait.board.rings(1 << centre, ground, gait.hedges), gait.steps + 1))
        return ground & reach & ~(1 << centre)
