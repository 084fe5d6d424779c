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

    def with_fewer_limits(self, walls: Slots) -> "Zone":
        """A part of the zone that still holds these walls, with limits joined so that they stay few."""
        joined: list[Limit] = []
        for slots, most in self.limits:
            for index, (others, as_many) in enumerate(joined):
                if most == as_many and slots & walls == others & walls:
                    joined[index] = slots | others, most
                    break
            else:
                joined.append((slots, most))
        return self._replace(limits=tuple(joined))


class Bound(NamedTuple):
    """Asked whether a state is worth `goal`, the search gives a lower bound at or above it, or an upper one below."""

    value: int
    zone: Zone


Probe = Callable[[State], Zone | None]
"""Searches a state that no legal move leads to here; gives its zone if it comes out as the real moves did."""


def only(state: State, board: Bitboard) -> Zone:
    places: tuple[SharedCells, ...] = tuple([1 << cell for cell in state.pieces])
    return Zone(places, state.walls, board.slots & ~state.walls, (), state.spares, state.spares)
