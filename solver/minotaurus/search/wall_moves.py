"""The wall moves at one node, and the zones that follow from their results.

One zone settles every landing that keeps off its clear cells, for every wall that it does not pin. So only moves that
touch every proof found so far are tried, which is dozens out of ten thousand.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, bits, top_bit
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, State
from minotaurus.game.rolls import WALL
from minotaurus.search.horizon import Horizon
from minotaurus.search.ordering import MoveOrdering
from minotaurus.search.zones import Probe, Zone, only

_UNPINNED = 1
"""Stands for the lift of any wall that a zone does not pin. No wall can lie in this slot."""


class _Cover(NamedTuple):
    zone: Zone
    landings: int
    must_lift: int
    """The slot, as a mask, of the wall that lies on the zone's clear cells, if one does."""
    for_spare: bool
    for_walls: bool

    def landings_after(self, lift: int) -> int:
        # Guard "wall on the zone": a wall that lies on the zone's clear cells must be the one that is lifted.
        if self.must_lift not in (0, 1 << lift):
            return 0
        # Guard "pinned wall": a wall that the zone needs may not be the one that is lifted.
        fits = self.for_spare if lift == FROM_SPARES else self.for_walls and not self.zone.pinned >> lift & 1
        return self.landings if fits else 0


class WallMoves:
    """Iterating gives each legal move that no zone has covered yet."""

    def __init__(self, horizon: Horizon, ordering: MoveOrdering, ply: int, state: State) -> None:
        self._horizon, self._ordering, self._ply, self._state = horizon, ordering, ply, state
        self._engine, self._board = horizon.engine, horizon.board
        self._covers: list[_Cover] = []
        self._detours: dict[Action, Zone | None] = {}

    def __iter__(self) -> Iterator[Action]:
        engine, state = self._engine, self._state
        for lift, wanted in self._ordering.wall_moves(self._ply, state):
            left, seen = wanted & self._uncovered(lift), len(self._covers)
            left = left and left & engine.free_slots(state, lift)
            while left:
                slot = self._ordering.landing(self._ply, state, left)
                left ^= 1 << slot
                if self._detour(lift, slot) or not self._cut_route(lift, slot):
                    yield lift, slot
                    for cover in self._covers[seen:]:
                        self._horizon.fired["wall zone"] += bool(left & cover.landings_after(lift))
                        left &= ~cover.landings_after(lift)
                    seen = len(self._covers)

    def covered_by(self, action: Action, zone: Zone) -> dict[int, int]:
        """For each lift, the landings that lead into the zone that was found for `action`."""
        cover = self._cover_of(zone)
        return {lift: cover.landings_after(lift) for lift in self._engine.lifts(self._state)}

    def cover(self, action: Action, zone: Zone) -> None:
        self._covers.append(self._cover_of(zone))

    def zone_for_one(self, action: Action, zone: Zone) -> Zone:
        """States in which the mover has a move into the zone that was found for `action`."""
        # A proof that does not depend on walls holds after any wall move.
        if zone[1:] == self._horizon.anything[1:]:
            self._horizon.fired["any move"] += 1
            return zone
        return self._zone_for_this(action, zone)

    def _zone_for_this(self, action: Action, zone: Zone) -> Zone:
        """The states in which this very move is legal and leads into the zone."""
        (lift, slot), board = action, self._board
        # Guard "legal landing": the move must obey the route rule wherever the other walls are.
        legal = self._detour(lift, slot) or self._whole_routes(lift, slot)
        if legal is None:
            return only(self._state, board)
        zone, landing = zone.meet(legal), board.covered(1 << slot)
        # Guard "no piece on the landing".
        places = tuple([cells & (board.everywhere ^ landing) for cells in zone.places])
        # Guard "no wall on the landing".
        pinned, clear = zone.pinned & ~(1 << slot), zone.clear | landing
        # Guard "spare to place": there is one more before the move than after it.
        if lift == FROM_SPARES:
            return Zone(places, pinned, clear, zone.fewest_spares + 1, zone.most_spares + 1)
        # Guard "wall to lift": it must be there.
        return Zone(places, pinned | 1 << lift, clear & ~board.covered(1 << lift), zone.fewest_spares, zone.most_spares)

    def zone_for_all(self, probe: Probe) -> Zone:
        """The states in which every legal move leads into a zone that has been found."""
        state, board = self._state, self._board
        # Guard "no spares": placing one was not tried if there is none.
        zone = self._horizon.anything if state.spares else self._horizon.anything._replace(most_spares=0)
        open_cells = board.green & ~board.covered(state.walls)
        for (places, pinned, clear, fewest, most), _, must_lift, for_spare, for_walls in self._covers:
            # Guard "spares after": a move that places a spare must leave enough of them.
            fewest += bool(for_spare and fewest)
            most += not for_walls
            zone = zone.meet(Zone(places, pinned & state.walls | must_lift, clear & open_cells, fewest, most))
        # Guard "forced wall move": elsewhere in the zone no wall might be able to move, and the mover pass.
        if not any(cover.zone.holds(state, board) for cover in self._covers):
            zone = zone.meet(probe(state) or self._zone_for_some_move())
        # Guard "other walls": elsewhere there may be walls to lift that are not here.
        zone = self._rule_out(zone, _UNPINNED) or zone._replace(pinned=state.walls, clear=open_cells)
        # Guard "illegal landings": a move that was not tried because it is illegal here must be so throughout.
        explained = 0 if state.spares else 1 << FROM_SPARES
        while lifts := (zone.pinned | 1 << FROM_SPARES) & ~explained:
            explained |= lifts
            for lift in bits(lifts):
                zone = self._rule_out(zone, lift) or only(state, board)
        return zone

    def _zone_for_some_move(self) -> Zone:
        action = next(self._engine.actions(self._state, self._horizon.plies[self._ply].seat, WALL))
        if action == NO_ACTION:
            return only(self._state, self._board)
        return self._zone_for_this(action, self._horizon.anything)

    def _cover_of(self, zone: Zone) -> _Cover:
        walls, spares, touching = self._state.walls, self._state.spares, self._board.slots_touching(zone.clear)
        return _Cover(
            zone,
            landings=zone.pinned & ~walls or self._board.slots ^ touching,
            must_lift=walls & touching,
            for_spare=zone.fewest_spares <= spares - 1 <= zone.most_spares,
            for_walls=zone.fewest_spares <= spares <= zone.most_spares,
        )

    def _uncovered(self, lift: int) -> int:
        covered = 1 << lift
        for cover in self._covers:
            covered |= cover.landings_after(lift)
        return self._board.slots & ~covered

    def _rule_out(self, zone: Zone, lift: int) -> Zone | None:
        """Pin what makes the lift's uncovered landings illegal. None if one of them is not illegal."""
        board, state = self._board, self._state
        others = state.walls & ~(1 << lift)
        left = self._uncovered(lift)
        if not (left := left and left & ~board.slots_touching(board.covered(zone.pinned & others))):
            return zone
        # Guard "landing on a wall": that wall must stay.
        in_the_way = others & board.slots_touching(board.covered(left))
        left &= ~board.slots_touching(board.covered(in_the_way))
        places = list(zone.places)
        # Guard "landing on a piece": that piece must stay.
        for piece, cell in enumerate(state.pieces):
            if cell != OFF_GRID and (under := left & board.slots_touching(1 << cell)):
                left ^= under
                places[piece] = 1 << cell
        zone = Zone(tuple(places), zone.pinned | in_the_way, *zone[2:])
        for slot in bits(left):
            if not (route := self._cut_route(lift, slot)):
                return None
            zone = self._fence(zone, route, others, slot)
        return zone

    def _fence(self, zone: Zone, route: tuple[int, int], others: int, slot: int) -> Zone:
        """Pin the walls that, with one more in `slot`, cut a route."""
        self._horizon.fired["fence"] += 1
        board, (source, target) = self._board, route
        ground = board.walkable & ~board.covered(others | 1 << slot)
        sides = [board.spread(board.flood(end & ground, ground)) | end for end in route]
        fence = min((others & board.slots_touching(side) for side in sides), key=int.bit_count)
        # Guard "fence": a landing that the route rule forbids stays forbidden only while the rest of the cut stays.
        zone = zone._replace(pinned=zone.pinned | fence)
        if route in self._routes[: len(self._engine.players)]:
            return zone
        # Guard "protected hero": a hero is protected only where it stands, and only if it had a way home before.
        way = board.shortest_way(source, target, board.walkable & ~board.covered(self._state.walls))
        for piece, cell in enumerate(self._state.pieces):
            zone = zone.with_places(piece, source) if 1 << cell == source else zone
        return zone._replace(clear=zone.clear | way & board.green)

    @cached_property
    def _routes(self) -> list[tuple[int, int]]:
        return self._engine.protected_routes(self._state)

    def _cut_route(self, lift: int, slot: int) -> tuple[int, int] | None:
        return self._engine.cut_route(self._routes, self._state.walls & ~(1 << lift) | 1 << slot)

    def _detour(self, lift: int, slot: int) -> Zone | None:
        """A wall that can be walked round cuts nothing. This gives the states in which the same way round is open."""
        if (lift, slot) not in self._detours:
            self._detours[lift, slot] = self._find_detour(lift, slot)
        return self._detours[lift, slot]

    def _find_detour(self, lift: int, slot: int) -> Zone | None:
        board, others = self._board, self._state.walls & ~(1 << lift)
        cells = board.covered(1 << slot)
        # Guard "routes hold": cutting nothing is not enough where a team has no route to begin with.
        if not self._horizon.routes_hold:
            return None
        # Guard "doorstep": a route that begins under the wall cannot be led round it.
        if any(cells & doorstep for doorstep, _ in self._engine.tables.routes):
            return None
        ground = board.walkable & ~(board.covered(others) | cells)
        beside = board.spread(cells) & ground
        joined = top_bit(beside)
        corners = (beside << 1 | beside >> 1) & (beside << board.stride | beside >> board.stride) & ground
        if not beside & ~(ring := board.flood(joined, beside | corners)):
            joined = ring
        while apart := beside & ~joined:
            if not (way := board.shortest_way(joined, apart, ground)):
                return None
            joined |= way
        self._horizon.fired["detour"] += 1
        # Guard "detour's neighbours": without a wall that lies next to it, there would be one more side to join.
        neighbours = others & board.slots_touching(board.spread(cells))
        return Zone(self._horizon.anything.places, neighbours, joined & board.green)

    def _whole_routes(self, lift: int, slot: int) -> Zone | None:
        """The states in which every route keeps the way that it has here. None if a hero is shut in already."""
        engine, board, state = self._engine, self._board, self._state
        ground = board.walkable & ~board.covered(state.walls & ~(1 << lift) | 1 << slot)
        clear, places = 0, list(self._horizon.anything.places)
        for source, target in self._routes[: len(engine.players)]:
            clear |= board.shortest_way(source, target, ground)
        # Guard "heroes' ways": where the rules protect heroes, each must keep its way home too.
        for hero in range(engine.minotaur if engine.tables.protects_heroes else 0):
            way = board.shortest_way(1 << state.pieces[hero], engine.home[hero], ground)
            clear |= way
            places[hero] = way | engine.home[hero] | 1 << OFF_GRID
            if not places[hero] >> state.pieces[hero] & 1:
                return None
        return Zone(tuple(places), 0, clear & board.green)
