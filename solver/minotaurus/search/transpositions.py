"""The transposition table: the bounds that are proved, each for a zone of states."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from minotaurus.board.bitboard import Cells, Slots, bits, top_bit
from minotaurus.game.engine import State
from minotaurus.native.marks import COMPILED, Width
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.zones import Bound, Zone

_BYTES_OF_AN_OBJECT = 120
_ENTRIES_WORTH_AN_INDEX = 10
_IN_A_BLOCK = 255
_Block = Annotated[int, Width(_IN_A_BLOCK + 1)]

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


class _Column:
    """Which of a branch's entries allow one feature. It is brought up to date when it is asked for."""

    seen: int
    blocks: list[_Block]

    def __init__(self) -> None:
        self.seen, self.blocks = 0, []


class _Branch:
    """The entries that pin just the features by which it is reached."""

    number: int
    onward: _Block
    """A bit for each feature, modulo `_IN_A_BLOCK`, by which a narrower branch is reached."""
    entries: list[Entry]

    def __init__(self, number: int) -> None:
        self.number, self.onward, self.entries = number, 0, []


class Transpositions:
    """A tree for each shelf. A *feature* is a wall that has moved to one slot, or a piece on one cell."""

    newest: Entry | None
    _horizon: Horizon
    _meter: Meter
    _roots: dict[Shelf, _Branch]
    _branches: dict[tuple[int, int], _Branch]
    _columns: dict[tuple[int, int], _Column]
    """Both by the number of a branch, and a feature."""
    _cells: dict[int, _SharedCells]
    _slots: dict[int, _SharedSlots]
    """Both by their hashes."""

    def __init__(self, horizon: Horizon, meter: Meter) -> None:
        self._horizon, self._meter, self.newest = horizon, meter, None
        self._roots, self._branches, self._columns, self._cells, self._slots = {}, {}, {}, {}, {}
        meter.memory.emptiers += [self._roots.clear, self._branches.clear, self._columns.clear]

    def add(self, shelf: Shelf, bound: Bound, is_lower: bool) -> None:
        zone = bound.zone
        self._meter.take_memory((len(zone.places) + 16) * (self._horizon.board.size // 4 + _BYTES_OF_AN_OBJECT))
        if shelf not in self._roots:
            self._roots[shelf] = _Branch(len(self._roots) + len(self._branches))
        branch = self._roots[shelf]
        cells = [it.bit_length() - 1 if it == top_bit(it) else -1 for it in zone.places]
        for feature in self._features(cells, zone.pinned):
            if (key := (branch.number, feature)) not in self._branches:
                branch.onward |= 1 << feature % _IN_A_BLOCK
                self._branches[key] = _Branch(len(self._roots) + len(self._branches))
            branch = self._branches[key]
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
        """All that hold for the state, and a few more: the ones that pin least first, and then the newest."""
        if not (root := self._roots.get(shelf)):
            return
        features, branches = self._features(state.pieces, state.walls), [(root, 0)]
        for branch, first in branches:
            if len(entries := branch.entries) < _ENTRIES_WORTH_AN_INDEX:
                yield from reversed(entries)
            else:
                blocks = self._allowing(branch, features)
                for block in reversed(range(len(blocks))):
                    yield from (entries[block * _IN_A_BLOCK + index] for index in bits(blocks[block]))
            for index in range(first, len(features)):
                may_exist = branch.onward >> features[index] % _IN_A_BLOCK & 1
                if may_exist and (narrower := self._branches.get((branch.number, features[index]))):
                    branches.append((narrower, index + 1))

    def _allowing(self, branch: _Branch, features: list[int]) -> list[_Block]:
        blocks = list(self._column(branch, features[0]))
        for feature in features[1:]:
            if not any(blocks):
                break
            for block, allowing in enumerate(self._column(branch, feature)):
                blocks[block] &= allowing
        return blocks

    def _column(self, branch: _Branch, feature: int) -> list[_Block]:
        if not (column := self._columns.get(key := (branch.number, feature))):
            self._columns[key] = _Column()
            column = self._columns[key]
        size, blocks = self._horizon.board.size, column.blocks
        piece, cell = feature // size - 2, feature % size
        for index in range(column.seen, len(branch.entries)):
            entry = branch.entries[index]
            if not index % _IN_A_BLOCK:
                blocks.append(0)
            if entry.places[piece].mask >> cell & 1 if piece >= 0 else not entry.banned.mask >> feature & 1:
                blocks[-1] |= 1 << index % _IN_A_BLOCK
        column.seen = len(branch.entries)
        return blocks

    def first_entries(self, most: int) -> list[tuple[Shelf, Bound, bool]]:
        """Those of the earliest plies, which took the most work."""
        found: list[tuple[Shelf, Bound, bool]] = []
        for shelf in sorted(self._roots, key=lambda shelf: shelf[0]):
            root = self._roots[shelf]
            tree: dict[int, _Branch] = {root.number: root}
            for key, branch in self._branches.items():
                if key[0] in tree:
                    tree[branch.number] = branch
            for branch in tree.values():
                found.extend((shelf, entry.bound(), entry.is_lower) for entry in branch.entries[: most - len(found)])
            if len(found) == most:
                break
        return found

    def _features(self, cells: Sequence[int], walls: Slots) -> list[int]:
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
