"""Proof zones. Every result of the search comes with a *box*: a set of states of which it is just as true."""

from operator import and_
from typing import NamedTuple

from minotaurus.board.bitboard import Bitboard
from minotaurus.game.engine import State

ANYWHERE = -1
ANY_NUMBER = 1 << 29


class Box(NamedTuple):
    lanes: tuple[int, ...]
    """For each piece, the cells where it may be."""
    pinned: int = 0
    """The slots that must hold a wall."""
    clear: int = 0
    """The cells that no wall may cover."""
    fewest_spares: int = 0
    most_spares: int = ANY_NUMBER

    def holds(self, state: State, board: Bitboard) -> bool:
        pieces_fit = all(lane >> cell & 1 for lane, cell in zip(self.lanes, state.pieces, strict=True))
        return pieces_fit and self.holds_walls(state, board)

    def holds_walls(self, state: State, board: Bitboard) -> bool:
        return (
            self.pinned & state.walls == self.pinned
            and not self.clear & board.covered(state.walls)
            and self.fewest_spares <= state.spares <= self.most_spares
        )

    def meet(self, other: "Box") -> "Box":
        """The states that are in both."""
        return Box(
            tuple(map(and_, self.lanes, other.lanes)),
            self.pinned | other.pinned,
            self.clear | other.clear,
            max(self.fewest_spares, other.fewest_spares),
            min(self.most_spares, other.most_spares),
        )

    def with_lane(self, piece: int, lane: int) -> "Box":
        lanes = list(self.lanes)
        lanes[piece] = lane
        return Box(tuple(lanes), *self[1:])

    def with_swapped(self, hero: int, twin: int) -> "Box":
        """Heroes of one team are alike, so this box proves the same."""
        return self.with_lane(hero, self.lanes[twin]).with_lane(twin, self.lanes[hero])


class Bound(NamedTuple):
    """Asked whether a state is worth `goal`, the search gives a lower bound at or above it, or an upper one below."""

    value: int
    box: Box


def only(state: State, board: Bitboard) -> Box:
    lanes = tuple(1 << cell for cell in state.pieces)
    return Box(lanes, state.walls, board.green & ~board.covered(state.walls), state.spares, state.spares)
