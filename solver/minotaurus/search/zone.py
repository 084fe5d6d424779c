"""Proof zones (partition search): every result comes with a set of states of which it is just as true."""

from collections.abc import Callable
from typing import NamedTuple

from minotaurus.board.bitboard import Bitboard, SharedCells, SharedSlots, Slots
from minotaurus.game.engine import State

ANYWHERE = -1
"""As a mask of cells: all of them."""
ANY_NUMBER = 1 << 29

Limit = tuple[SharedSlots, int]
"""Some slots, and the most walls that may lie in them: at least one."""


class Zone(NamedTuple):
    """A set of states: where each piece may be, which walls must be there, and where walls may not be.

    A zone speaks only of states with as many walls in all as the question has.
    """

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
        """Whether the state is in the zone."""
        for cells, cell in zip(self.places, state.pieces, strict=True):
            if not cells >> cell & 1:
                return False
        return self.holds_walls(state)

    def holds_walls(self, state: State) -> bool:
        """Whether the state's walls and spares fit the zone, wherever its pieces are."""
        walls = state.walls
        if self.pinned & walls != self.pinned or self.banned & walls:
            return False
        for slots, most in self.limits:
            if (slots & walls).bit_count() > most:
                return False
        return self.fewest_spares <= state.spares <= self.most_spares

    def meet(self, other: "Zone") -> "Zone":
        """The states that are in both."""
        limits = self.limits
        if other.limits:
            limits = limits + tuple([limit for limit in other.limits if limit not in self.limits])
        return Zone(
            tuple([mine & theirs for mine, theirs in zip(self.places, other.places, strict=True)]),
            self.pinned | other.pinned,
            self.banned | other.banned,
            limits,
            max(self.fewest_spares, other.fewest_spares),
            min(self.most_spares, other.most_spares),
        )

    def compacted(self) -> "Zone":
        """The same zone in less memory: neighbouring pieces that have the same places share one mask."""
        places: list[SharedCells] = list(self.places)
        for piece in range(1, len(places)):
            if places[piece] == places[piece - 1]:
                places[piece] = places[piece - 1]
        return Zone(tuple(places), *self[1:])

    def with_places(self, piece: int, cells: SharedCells) -> "Zone":
        """The zone with other cells allowed for one piece."""
        places = list(self.places)
        places[piece] = cells
        return Zone(tuple(places), *self[1:])

    def with_swapped(self, piece: int, other: int) -> "Zone":
        """The zone with two pieces' places exchanged. It proves the same if they are of one team, or Minotaurs."""
        return self.with_places(piece, self.places[other]).with_places(other, self.places[piece])

    def with_limits(self, limits: list[Limit]) -> "Zone":
        """The zone with these limits in place of its own. A limit of no walls becomes a ban."""
        banned: SharedSlots = self.banned
        for slots, most in limits:
            if not most:
                banned |= slots
        return Zone(self.places, self.pinned, banned, tuple([limit for limit in limits if limit[1]]), *self[4:])

    def limits_besides(self, walls: Slots) -> list[Limit]:
        """The limits that are left for other walls, once these are sure to be in place."""
        limits: list[Limit] = []
        for slots, most in self.limits:
            # Guard "walls in a limit": they have taken some of its places.
            limits.append((slots & ~walls, most - (slots & walls).bit_count()))
        return limits

    def with_fewer_limits(self, walls: Slots, root_walls: Slots, moved: int) -> "Zone":
        """The zone with idle limits dropped and like ones joined, so that it is quicker to test.

        The result still holds `walls`. It is meant for states in which at most `moved` walls have left `root_walls`.
        """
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
    """Whether keeping to one limit means keeping to the other."""
    return one[1] < other[1] and not other[0] & ~one[0]


class Bound(NamedTuple):
    """A bound on the value of every state in a zone.

    Asked whether a state is worth `goal`, the search gives a lower bound at or above it, or an upper one below it.
    """

    value: int
    zone: Zone


Probe = Callable[[State], Zone | None]
"""Searches a state that no legal move leads to here; gives its zone if it comes out as the real moves did."""


def only(state: State, board: Bitboard) -> Zone:
    """The zone that holds this state and no other."""
    places: tuple[SharedCells, ...] = tuple([1 << cell for cell in state.pieces])
    return Zone(places, state.walls, board.slots & ~state.walls, (), state.spares, state.spares)
