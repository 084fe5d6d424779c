"""The transposition table: the bounds that are proved, each for a zone of states."""

from collections.abc import Iterator
from typing import NamedTuple

from minotaurus.board.bitboard import Cells, Slots, bits, top_bit
from minotaurus.game.engine import State
from minotaurus.native.marks import COMPILED
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.zones import Bound, Zone

_BYTES_OF_AN_OBJECT = 120

Shelf = tuple[int, str, int]
"""A ply, a roll, and `PROVED` or the number of a kind of guess."""
PROVED = 0


class _SharedCells(NamedTuple):
    """Most masks are in many zones, and are kept once."""

    mask: Cells


class _SharedSlots(NamedTuple):
    mask: Slots


class Entry(NamedTuple):
    value: int
    is_lower: bool
    places: tuple[_SharedCells, ...]
    pinned: _SharedSlots
    banned: _SharedSlots
    limits: tuple[tuple[_SharedSlots, int], ...]
    fewest_spares: int
    most_spares: int

    def bound(self) -> Bound:
        places, limits = tuple([it.mask for it in self.places]), tuple([(it.mask, most) for it, most in self.limits])
        return Bound(self.value, Zone(places, self.pinned.mask, self.banned.mask, limits, *self[6:]))

    def holds(self, state: State) -> bool:
        for piece, cell in enumerate(state.pieces):
            if not self.places[piece].mask >> cell & 1:
                return False
        walls = state.walls
        if self.banned.mask & walls or self.pinned.mask & ~walls:
            return False
        for slots, most in self.limits:
            if (slots.mask & walls).bit_count() > most:
                return False
        return self.fewest_spares <= state.spares <= self.most_spares


class _Branch:
    """The entries that pin just the features by which it is reached, and the branches for those that pin more."""

    entries: list[Entry]
    branches: dict[int, "_Branch"]

    def __init__(self) -> None:
        self.entries = []
        self.branches = {}


class Transpositions:
    """A *feature* is a piece on one cell, or a wall that has moved to one slot."""

    newest: Entry | None
    _horizon: Horizon
    _meter: Meter
    _shelves: dict[Shelf, _Branch]
    _cells: dict[int, _SharedCells]
    _slots: dict[int, _SharedSlots]
    """By their hashes."""

    def __init__(self, horizon: Horizon, meter: Meter) -> None:
        self._horizon, self._meter, self.newest = horizon, meter, None
        self._shelves, self._cells, self._slots = {}, {}, {}
        meter.memory.emptiers.append(self._shelves.clear)

    def add(self, shelf: Shelf, bound: Bound, is_lower: bool) -> None:
        horizon, zone = self._horizon, bound.zone
        board = horizon.board
        self._meter.take_memory((len(zone.places) + 12) * (board.size // 4 + _BYTES_OF_AN_OBJECT))
        if shelf not in self._shelves:
            self._shelves[shelf] = _Branch()
        branch = self._shelves[shelf]
        cells = [it.bit_length() - 1 if it == top_bit(it) else -1 for it in zone.places]
        for feature in self._features(cells, zone.pinned):
            if feature not in branch.branches:
                branch.branches[feature] = _Branch()
            branch = branch.branches[feature]
        places = tuple([self._shared_cells(it) for it in zone.places])
        limits = tuple([(self._shared_slots(slots), most) for slots, most in zone.limits])
        pinned, banned = self._shared_slots(zone.pinned), self._shared_slots(zone.banned)
        branch.entries.append(Entry(bound.value, is_lower, places, pinned, banned, limits, *zone[4:]))
        self.newest = branch.entries[-1]

    def find(self, shelf: Shelf, state: State, goal: int) -> Bound | None:
        for entry in self.entries_near(shelf, state):
            if (entry.value >= goal) == entry.is_lower and entry.holds(state):
                return entry.bound()
        return None

    def entries_near(self, shelf: Shelf, state: State) -> Iterator[Entry]:
        """Those that pin no feature which the state lacks: the ones that pin least first, and then the newest."""
        if not (root := self._shelves.get(shelf)):
            return
        features, branches = self._features(list(state.pieces), state.walls), [(root, 0)]
        for branch, first in branches:
            yield from reversed(branch.entries)
            for index in range(first, len(features) if branch.branches else 0):
                if narrower := branch.branches.get(features[index]):
                    branches.append((narrower, index + 1))

    def first_entries(self, most: int) -> list[tuple[Shelf, Bound, bool]]:
        """Those of the earliest plies, which took the most work."""
        found: list[tuple[Shelf, Bound, bool]] = []
        for shelf in sorted(self._shelves, key=lambda shelf: shelf[0]):
            branches = [self._shelves[shelf]]
            for branch in branches:
                branches.extend(branch.branches.values())
                found.extend((shelf, entry.bound(), entry.is_lower) for entry in branch.entries[: most - len(found)])
                if len(found) == most:
                    return found
        return found

    def _features(self, cells: list[int], walls: Slots) -> list[int]:
        size = self._horizon.board.size
        features = list(bits(walls & ~self._horizon.root.walls))
        features.extend((piece + 2) * size + cell for piece, cell in enumerate(cells) if cell >= 0)
        return features

    def _shared_cells(self, mask: Cells) -> _SharedCells:
        if not COMPILED:
            return _SharedCells(mask)
        if not ((shared := self._cells.get(code := hash(mask))) and shared.mask == mask):
            self._cells[code] = _SharedCells(mask)
            return self._cells[code]
        return shared

    def _shared_slots(self, mask: Slots) -> _SharedSlots:
        if not COMPILED:
            return _SharedSlots(mask)
        if not ((shared := self._slots.get(code := hash(mask))) and shared.mask == mask):
            self._slots[code] = _SharedSlots(mask)
            return self._slots[code]
        return shared
