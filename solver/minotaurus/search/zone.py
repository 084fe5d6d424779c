"""Proof zones (partition search): every result comes with a set of states of which it is just as true."""

from collections.abc import Callable
from typing import NamedTuple

from minotaurus.board.bitboard import Bitboard, SharedCells, SharedSlots, Slots
from minotaurus.game.engine import State

ANYWHERE = -1
ANY_NUMBER = 1 << 29

Limit = tuple[SharedSlots, int]
"""Some slots, and the most walls that may lie in them: at least one."""


class Zone(NamedTuple):
    places: tuple[SharedCells, ...]
    """For each piece, the cells where it may be."""
    pinned: SharedSlots = 0
    """The slots that must hold a wall."""
    banned: SharedSlots = 0
    """The slots that may hold none."""
    limits: tuple[Limit, ...] = ()
    """For a proof that survives a wall or two, wherever they lie: it lifts them again, or has a second way."""
    fewest_spares: int = 0
    most_spares: int = ANY_NUMBER

    def holds(self, state: State) -> bool:
        for cells, cell in zip(self.places, state.pieces, strict=True):
            if not cells >> cell & 1:
                return False
        return self.holds_walls(state)

    def holds_walls(self, state: State) -> bool:
        walls = state.walls
        if self.pinned & walls != self.pinned or self.banned & walls:
            return False
        for slots, most in self.limits:
            if (slots & walls).bit_count() > most:
                return False
        return self.fewest_spares <= state.spares <= self.most_spares

    def meet(self, other: "Zone") -> "Zone":
        """The states that are in both."""
        return Zone(
            tuple([mine & theirs for mine, theirs in zip(self.places, other.places, strict=True)]),
            self.pinned | other.pinned,
            self.banned | other.banned,
            self.limits + tuple([it for it in other.limits if it not in self.limits]) if other.limits else self.limits,
            max(self.fewest_spares, other.fewest_spares),
            min(self.most_spares, other.most_spares),
        )

    def with_places(self, piece: int, cells: SharedCells) -> "Zone":
        places = list(self.places)
        places[piece] = cells
        return Zone(tuple(places), *self[1:])

    def with_swapped(self, piece: int, twin: int) -> "Zone":
        """Heroes of one team are alike, and so are Minotaurs, so this zone proves the same."""
        return self.with_places(piece, self.places[twin]).with_places(twin, self.places[piece])

    def with_limits(self, limits: list[Limit]) -> "Zone":
        """A limit of no walls is a ban."""
        banned: SharedSlots = self.banned
        for slots, most in limits:
            if not most:
                banned |= slots
        return Zone(self.places, self.pinned, banned, tuple([limit for limit in limits if limit[1]]), *self[4:])

    def limits_besides(self, walls: Slots) -> list[Limit]:
        """For the other walls, once these are sure to be in place."""
        limits: list[Limit] = []
        for slots, most in self.limits:
            # Guard "walls in a limit": they have taken some of its places.
            limits.append((slots & ~walls, most - (slots & walls).bit_count()))
        return limits

    def with_fewer_limits(self, walls: Slots, root_walls: Slots, moved: int) -> "Zone":
        """A part of the zone that still holds these walls, for states with no more than so many walls `moved`."""
        joined: list[Limit] = []
        loose = moved - (self.pinned & ~root_walls).bit_count()
        for slots, room in self.limits_besides(self.pinned):
            open_slots = slots & ~self.banned
            # Guard "roomy limit": it says nothing only if it has room for every wall that could be in it.
            if not open_slots or room >= loose + (open_slots & root_walls).bit_count():
                continue
            for index, (others, as_much) in enumerate(joined):
                if room == as_much and open_slots & walls == others & walls:
                    joined[index] = others | open_slots, room
                    break
            else:
                joined.append((open_slots, room))
        return self.with_limits([limit for limit in joined if not any(_implies(it, limit) for it in joined)])


def _implies(one: Limit, other: Limit) -> bool:
    return one[1] < other[1] and not other[0] & ~one[0]


class Bound(NamedTuple):
    """Asked whether a state is worth `goal`, the search gives a lower bound at or above it, or an upper one below."""

    value: int
    zone: Zone


Probe = Callable[[State], Zone | None]
"""Searches a state that no legal move leads to here; gives its zone if it comes out as the real moves did."""


def only(state: State, board: Bitboard) -> Zone:
    places: tuple[SharedCells, ...] = tuple([1 << cell for cell in state.pieces])
    return Zone(places, state.walls, board.slots & ~state.walls, (), state.spares, state.spares)
