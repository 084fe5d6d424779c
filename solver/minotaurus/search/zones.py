"""Proof zones (partition search): every result comes with a set of states of which it is just as true."""

from collections.abc import Callable
from operator import and_
from typing import NamedTuple

from minotaurus.board.bitboard import Bitboard
from minotaurus.game.engine import State

ANYWHERE = -1
ANY_NUMBER = 1 << 29


class Zone(NamedTuple):
    places: tuple[int, ...]
    """For each piece, the cells where it may be."""
    pinned: int = 0
    """The slots that must hold a wall."""
    clear: int = 0
    """The cells that no wall may cover."""
    fewest_spares: int = 0
    most_spares: int = ANY_NUMBER

    def holds(self, state: State, board: Bitboard) -> bool:
        for cells, cell in zip(self.places, state.pieces, strict=True):
            if not cells >> cell & 1:
                return False
        return self.holds_walls(state, board)

    def holds_walls(self, state: State, board: Bitboard) -> bool:
        return (
            self.pinned & state.walls == self.pinned
            and not self.clear & board.covered(state.walls)
            and self.fewest_spares <= state.spares <= self.most_spares
        )

    def meet(self, other: "Zone") -> "Zone":
        """The states that are in both."""
        return Zone(
            tuple(map(and_, self.places, other.places)),
            self.pinned | other.pinned,
            self.clear | other.clear,
            max(self.fewest_spares, other.fewest_spares),
            min(self.most_spares, other.most_spares),
        )

    def with_places(self, piece: int, cells: int) -> "Zone":
        places = list(self.places)
        places[piece] = cells
        return Zone(tuple(places), *self[1:])

    def with_swapped(self, piece: int, twin: int) -> "Zone":
        """Heroes of one team are alike, and so are Minotaurs, so this zone proves the same."""
        return self.with_places(piece, self.places[twin]).with_places(twin, self.places[piece])


class Bound(NamedTuple):
    """Asked whether a state is worth `goal`, the search gives a lower bound at or above it, or an upper one below."""

    value: int
    zone: Zone


Probe = Callable[[State], Zone | None]
"""Searches a state that no legal move leads to here; gives its zone if it comes out as the real moves did."""


def only(state: State, board: Bitboard) -> Zone:
    places = tuple(1 << cell for cell in state.pieces)
    return Zone(places, state.walls, board.green & ~board.covered(state.walls), state.spares, state.spares)
