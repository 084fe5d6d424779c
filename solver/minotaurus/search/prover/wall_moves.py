"""The wall moves at one node, and the zones that follow from their results.

One zone settles every landing that it does not ban, for every wall that it does not pin. So only moves that touch
every proof found so far are tried, which is dozens out of ten thousand.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID, Bitboard, SharedCells, SharedSlots, Slots, bits, top_bit
from minotaurus.game.engine import FROM_SPARES, NO_ACTION, Action, Engine, State
from minotaurus.game.rolls import WALL
from minotaurus.game.tables import Route
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.prover.ordering import MoveOrdering, MovePicker
from minotaurus.search.zone import Limit, Probe, Zone, only
from minotaurus.search.zones.detours import Detours

_UNPINNED = 1
"""Stands for the lift of any wall that a zone does not pin. No wall can lie in this slot."""


class _CoveredMoves(NamedTuple):
    """The moves that lead into a zone."""

    zone: Zone
    """With its limits as they must be before the move."""
    landings: Slots
    must_lift: SharedSlots
    """The slot, as a mask, of the wall that the zone bans, if there is one."""
    for_spare: bool
    for_walls: bool

    def landings_after(self, lift: int) -> Slots:
        """The landings that lead into the zone once this wall, or a spare, is lifted."""
        # Guard "banned wall": a wall that the zone bans must be the one that is lifted.
        if self.must_lift not in (0, 1 << lift):
            return 0
        # Guard "pinned wall": a wall that the zone needs may not be the one that is lifted.
        fits = self.for_spare if lift == FROM_SPARES else self.for_walls and not self.zone.pinned >> lift & 1
        return self.landings if fits else 0


class WallMoves:
    """The move generator for a wall roll. A move is a *lift*, of a wall or a spare, and a *landing* in a slot."""

    _horizon: Horizon
    _engine: Engine
    _board: Bitboard
    _ordering: MoveOrdering
    _detours: Detours
    _meter: Meter
    _ply: int
    _state: State
    _covers: list[_CoveredMoves]

    def __init__(self, ordering: MoveOrdering, detours: Detours, meter: Meter, ply: int, state: State) -> None:
        self._horizon = ordering.horizon
        self._ordering = ordering
        self._ply = ply
        self._state = state
        self._engine = self._horizon.engine
        self._board = self._horizon.board
        self._detours = detours
        self._meter = meter
        self._covers = []

    def untried(self, only_likeliest: bool = False) -> Iterator[Action]:
        """Each legal move that no zone has covered yet; or only one landing for each lift that makes a difference."""
        engine = self._engine
        state = self._state
        picker = MovePicker(self._ordering, self._ply, WALL, state)
        for lift, wanted in picker.wall_moves():
            if only_likeliest and any(cover.landings_after(lift) for cover in self._covers):
                continue
            left = wanted & self._uncovered(lift)
            seen = len(self._covers)
            if left:
                left &= engine.free_slots(state, lift)
            while left:
                slot = picker.landing(left)
                left ^= 1 << slot
                if self._detours.around(slot, state.walls & ~(1 << lift), 0) or not self._cut_route(lift, slot):
                    yield lift, slot
                    if only_likeliest:
                        break
                    for cover in self._covers[seen:]:
                        self._horizon.note("wall zone", bool(left & cover.landings_after(lift)))
                        left &= ~cover.landings_after(lift)
                    seen = len(self._covers)

    def covered_by(self, action: Action, zone: Zone) -> dict[int, Slots]:
        """For each lift, the landings that lead into the zone that was found for `action`."""
        cover = self._cover_of(action, zone)
        return {lift: cover.landings_after(lift) for lift in self._engine.lifts(self._state)}

    def cover(self, action: Action, zone: Zone) -> None:
        """Note that `action` fails with this zone, so that no other move into the zone is tried."""
        self._covers.append(self._cover_of(action, zone))

    def _cover_of(self, action: Action, zone: Zone) -> _CoveredMoves:
        walls = self._state.walls
        spares = self._state.spares
        landings = self._board.slots & ~zone.banned
        if zone.limits:
            zone, landings = self._within_limits(action, zone, landings)
        return _CoveredMoves(
            zone,
            landings=zone.pinned & ~walls or landings,
            must_lift=walls & zone.banned if walls & zone.banned else 0,
            for_spare=zone.fewest_spares <= spares - 1 <= zone.most_spares,
            for_walls=zone.fewest_spares <= spares <= zone.most_spares,
        )

    def _within_limits(self, action: Action, zone: Zone, landings: Slots) -> tuple[Zone, Slots]:
        """The zone with its limits as they must be before the move, and the landings that keep to them."""
        walls = self._state.walls
        horizon = self._horizon
        ply = self._ply
        lifted = 0
        landing = 0
        if action != NO_ACTION:
            lifted = walls & 1 << action[0]
            landing = 1 << action[1]
        # Room in a limit is used up where it saves many moves here, or where no earlier wall roll could use it.
        first = not landing or not any(cover.landings_after(action[0]) for cover in self._covers)
        generous = first or horizon.walls_before[ply] == horizon.opposing_walls[ply]
        banned: SharedSlots = zone.banned
        limits: list[Limit] = []
        for slots, most in zone.limits:
            # Guard "lifted from a limit": that makes room in a full one, so the cover is for this lift alone.
            if slots & lifted and (slots & walls).bit_count() >= most:
                banned = banned | lifted
                slots = slots ^ lifted
            if (slots & walls).bit_count() < most and (generous or slots & landing):
                horizon.note("limit")
                # Guard "room in a limit": a wall may land in it only if it had room before the move.
                limits.append((slots, most - 1))
            else:
                # Guard "full limit": otherwise none may land in it.
                landings &= ~slots
                limits.append((slots, most))
        return zone._replace(banned=banned).with_limits(limits), landings

    def zone_for_one(self, action: Action, zone: Zone) -> Zone:
        """States in which the mover has a move into the zone that was found for `action`."""
        # A proof that does not depend on walls holds after any wall move.
        if zone[1:] == self._horizon.anything[1:]:
            self._horizon.note("any move")
            return zone
        return self.zone_for_this(action, zone)

    def zone_as_a_guess(self, action: Action, zone: Zone) -> Zone:
        """For a restricted game: states in which a move of this kind is likely to lead into the zone."""
        walls = self._state.walls
        limits: tuple[Limit, ...] = tuple([(slots & ~walls, most) for slots, most in zone.limits])
        return Zone(zone.places, zone.pinned & walls, zone.banned & ~walls, limits)

    def zone_for_this(self, action: Action, zone: Zone) -> Zone:
        """The states in which a wall may land where this one does, and so lead into the zone."""
        lift, slot = action
        board = self._board
        # Guard "legal landing": the move must obey the route rule wherever the other walls are.
        others = self._state.walls & ~(1 << lift)
        tolerance = self._horizon.opposing_walls[self._ply]
        legal = self._detours.around(slot, others, tolerance) or self._whole_routes(lift, slot)
        if legal is None:
            return only(self._state, board)
        landing = board.covered(1 << slot)
        # Guard "no piece on the landing".
        places: tuple[SharedCells, ...] = tuple([cells & (board.everywhere ^ landing) for cells in zone.places])
        limits: list[Limit] = zone.limits_besides(1 << slot)
        needed = Zone(places, zone.pinned & ~(1 << slot), *zone[2:]).with_limits(limits)
        # Guard "no wall on the landing".
        legal = legal._replace(banned=legal.banned | board.slots_touching(landing))
        if (any_lift := self._zone_for_any_lift(needed, legal)) and any_lift.holds(self._state):
            self._horizon.note("any lift")
            return any_lift
        places, pinned, banned, limits_left, fewest, most = needed.meet(legal)
        # With a given number of walls in all, any free one would do. Naming it keeps this very move legal.
        if lift == FROM_SPARES:
            return Zone(places, pinned, banned, limits_left, fewest + 1, most + 1)
        limits = [(slots & ~(1 << lift), count) for slots, count in limits_left]
        return Zone(places, pinned | 1 << lift, banned & ~(1 << lift), tuple(limits), fewest, most)

    def _zone_for_any_lift(self, needed: Zone, legal: Zone) -> Zone | None:
        """Lift whichever wall is most in the way, or else an idle one. Each limit then has room for one more."""
        if not (needed.banned or needed.limits) or not self._horizon.opposing_walls[self._ply]:
            return None
        zone = Zone(needed.places, needed.pinned, 0, (), *needed[4:]).meet(legal)
        in_the_way = 0
        limits: list[Limit] = []
        # Guard "nested limits": each holds the stricter ones, so that the one wall lifted counts for them all.
        for slots, most in sorted([(needed.banned, 0), *needed.limits], key=lambda limit: limit[1]):
            in_the_way |= slots
            limits.append((in_the_way, most + 1))
        # A wall that the proof needs would use up the room that is gained.
        if zone.pinned & in_the_way:
            return None
        zone = zone._replace(limits=zone.limits + tuple(limits))
        # If no wall is in the way, there must still be one to move.
        if self._state.spares > zone.fewest_spares:
            return zone._replace(fewest_spares=zone.fewest_spares + 1)
        idle = self._state.walls & self._horizon.root.walls & ~(zone.pinned | in_the_way)
        return zone._replace(pinned=zone.pinned | top_bit(idle)) if idle else None

    def zone_for_all(self, probe: Probe) -> Zone:
        """The states in which every legal move leads into a zone that has been found."""
        state = self._state
        board = self._board
        # Placing a spare was not tried if there is none.
        zone = self._horizon.anything if state.spares else self._horizon.anything._replace(most_spares=0)
        for (places, pinned, banned, limits, fewest, most), _, must_lift, for_spare, for_walls in self._covers:
            # A move that places a spare must leave enough of them.
            if for_spare and fewest:
                fewest += 1
            if not for_walls:
                most += 1
            # Guard "pins of a cover": the walls that each proof needs must be there before the move too.
            zone = zone.meet(Zone(places, pinned & state.walls | must_lift, banned & ~must_lift, limits, fewest, most))
        # Guard "forced wall move": elsewhere in the zone no wall might be able to move, and the mover pass.
        if not any(cover.zone.holds(state) for cover in self._covers):
            zone = zone.meet(probe(state) or self._zone_for_some_move())
        # Guard "other walls": elsewhere there may be walls to lift that are not here.
        zone = self._rule_out(zone, _UNPINNED) or zone._replace(pinned=state.walls, banned=board.slots & ~state.walls)
        # Guard "illegal landings": a move that was not tried because it is illegal here must be so throughout.
        explained = 0 if state.spares else 1 << FROM_SPARES
        while lifts := (zone.pinned | 1 << FROM_SPARES) & ~explained:
            explained |= lifts
            for lift in bits(lifts):
                zone = self._rule_out(zone, lift) or only(state, board)
        return zone

    def _zone_for_some_move(self) -> Zone:
        """States in which the mover is sure to have a legal move."""
        fresh = WallMoves(self._ordering, self._detours, self._meter, self._ply, self._state)
        if (action := next(fresh.untried(), NO_ACTION)) == NO_ACTION:
            return only(self._state, self._board)
        return self.zone_for_this(action, self._horizon.anything)

    def _uncovered(self, lift: int) -> Slots:
        covered = 1 << lift
        for cover in self._covers:
            covered |= cover.landings_after(lift)
        return self._board.slots & ~covered

    def _rule_out(self, zone: Zone, lift: int) -> Zone | None:
        """Pin what makes the lift's uncovered landings illegal. None if one of them is not illegal."""
        board = self._board
        state = self._state
        others = state.walls & ~(1 << lift)
        left = self._uncovered(lift)
        if left:
            left &= ~board.slots_touching(board.covered(zone.pinned & others))
        if not left:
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

    def _fence(self, zone: Zone, route: Route, others: Slots, slot: int) -> Zone:
        """Pin the walls that, with one more in `slot`, cut a route."""
        self._horizon.note("fence")
        board = self._board
        source, target = route
        ground = board.walkable & ~board.covered(others | 1 << slot)
        sides = [board.spread(board.flood(end & ground, ground)) | end for end in route]
        fence = min((others & board.slots_touching(side) for side in sides), key=lambda walls: walls.bit_count())
        # Guard "fence": a landing that the route rule forbids stays forbidden only while the rest of the cut stays.
        zone = zone._replace(pinned=zone.pinned | fence)
        if route in self._routes[: len(self._engine.heroes)]:
            return zone
        # Guard "protected hero": a hero is protected only where it stands, and only if it had a way home before.
        way = board.shortest_way(source, target, board.walkable & ~board.covered(self._state.walls))
        for piece, cell in enumerate(self._state.pieces):
            if 1 << cell == source:
                zone = zone.with_places(piece, source)
        return zone._replace(banned=zone.banned | board.slots_touching(way))

    @cached_property
    def _routes(self) -> list[Route]:
        return self._engine.protected_routes(self._state)

    def _cut_route(self, lift: int, slot: int) -> Route | None:
        # In a maze, thousands of landings in a row may be illegal.
        self._meter.tick()
        return self._engine.cut_route(self._routes, self._state.walls & ~(1 << lift) | 1 << slot)

    def _whole_routes(self, lift: int, slot: int) -> Zone | None:
        """The states in which every route keeps the way that it has here. None if a hero is shut in already."""
        engine = self._engine
        board = self._board
        state = self._state
        ground = board.walkable & ~board.covered(state.walls & ~(1 << lift) | 1 << slot)
        clear = 0
        places = list(self._horizon.anything.places)
        for source, target in self._routes[: len(engine.heroes)]:
            clear |= board.shortest_way(source, target, ground)
        # Guard "heroes' ways": where the rules protect heroes, each must keep its way home too.
        protected_heroes = engine.minotaur if engine.tables.protects_heroes else 0
        for hero in range(protected_heroes):
            way = board.shortest_way(1 << state.pieces[hero], engine.home[hero], ground)
            clear |= way
            places[hero] = way | engine.home[hero] | 1 << OFF_GRID
            if not places[hero] >> state.pieces[hero] & 1:
                return None
        return Zone(tuple(places), 0, board.slots_touching(clear))
