"""The transposition table: the bounds that are proved, each for a zone of states."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from minotaurus.board.bitboard import SharedCells, SharedSlots, Slots, bits, top_bit
from minotaurus.game.engine import State
from minotaurus.native.marks import Width
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.zones import Bound

_BYTES_OF_AN_OBJECT = 120
_ENTRIES_WORTH_AN_INDEX = 10
_IN_A_BLOCK = 255
_Block = Annotated[int, Width(_IN_A_BLOCK + 1)]

Shelf = tuple[int, str, int]
"""A ply, a roll, and `PROVED` or the number of a kind of guess."""
PROVED = 0


class Entry(NamedTuple):
    bound: Bound
    is_lower: bool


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
    places: list[SharedCells]
    banned: list[SharedSlots]
    """Those of all the entries' zones, end to end, where they are quicker to get at."""

    def __init__(self, number: int) -> None:
        self.number, self.onward, self.entries, self.places, self.banned = number, 0, [], [], []

    def has_places_for(self, index: int, pieces: tuple[int, ...]) -> bool:
        for piece, cell in enumerate(pieces):
            if not self.places[index * len(pieces) + piece] >> cell & 1:
                return False
        return True


class Transpositions:
    """A tree for each shelf. A *feature* is a wall that has moved to one slot, or a piece on one cell."""

    newest: Bound | None
    _horizon: Horizon
    _meter: Meter
    _roots: dict[Shelf, _Branch]
    _branches: dict[tuple[int, int], _Branch]
    _columns: dict[tuple[int, int], _Column]
    """Both by the number of a branch, and a feature."""

    def __init__(self, horizon: Horizon, meter: Meter) -> None:
        self._horizon, self._meter, self.newest = horizon, meter, None
        self._roots, self._branches, self._columns = {}, {}, {}
        meter.memory.emptiers += [self._roots.clear, self._branches.clear, self._columns.clear]

    def add(self, shelf: Shelf, bound: Bound, is_lower: bool) -> None:
        zone = bound.zone
        self._meter.take_memory((len(zone.places) + 16) * (self._horizon.board.size // 4 + _BYTES_OF_AN_OBJECT))
        if shelf not in self._roots:
            self._roots[shelf] = _Branch(len(self._roots) + len(self._branches))
        branch = self._roots[shelf]
        cells = [it.bit_length() - 1 if it == top_bit(it) else -1 for it in zone.places]
        if self._horizon.k[1] == 1:
            cells = [
                -1 if cell == self._horizon.root.pieces[piece] or cell == 0 else cell
                for piece, cell in enumerate(cells)
            ]
        if self._horizon.k[1] == 2:
            cells = [-1 for cell in cells]
        for feature in self._features(cells, zone.pinned):
            if (key := (branch.number, feature)) not in self._branches:
                branch.onward |= 1 << feature % _IN_A_BLOCK
                self._branches[key] = _Branch(len(self._roots) + len(self._branches))
            branch = self._branches[key]
        branch.entries.append(Entry(bound, is_lower))
        # Machine code has put a copy that lasts into the list.
        self.newest = kept = branch.entries[-1].bound
        branch.places.extend(kept.zone.places)
        branch.banned.append(kept.zone.banned)

    def find(self, shelf: Shelf, state: State, goal: int) -> Bound | None:
        for entry in self.entries_near(shelf, state):
            if (entry.bound.value >= goal) == entry.is_lower and entry.bound.zone.holds_walls(state):
                return entry.bound
        return None

    def entries_near(self, shelf: Shelf, state: State) -> Iterator[Entry]:
        """Those with places for the state's pieces, and maybe its walls: the ones that pin least first, and then the newest."""
        if not (root := self._roots.get(shelf)):
            return
        features, branches = self._features(state.pieces, state.walls), [(root, 0)]
        for branch, first in branches:
            if len(entries := branch.entries) < _ENTRIES_WORTH_AN_INDEX + self._horizon.k[0]:
                indexes = reversed(range(len(entries)))
                yield from (
                    entries[index]
                    for index in indexes
                    if branch.has_places_for(index, state.pieces) and not branch.banned[index] & state.walls
                )
            else:
                blocks = self._allowing(branch, features)
                for block in reversed(range(len(blocks))):
                    some = (block * _IN_A_BLOCK + index for index in bits(blocks[block]))
                    yield from (
                        entries[index]
                        for index in some
                        if branch.has_places_for(index, state.pieces) and not branch.banned[index] & state.walls
                    )
            for index in range(first, len(features)):
                may_exist = branch.onward >> features[index] % _IN_A_BLOCK & 1
                if may_exist and (narrower := self._branches.get((branch.number, features[index]))):
                    branches.append((narrower, index + 1))

    def _allowing(self, branch: _Branch, features: list[int]) -> list[_Block]:
        blocks = list(self._column(branch, features[-1]))
        for feature in reversed(features[:-1]):
            if sum(block.bit_count() for block in blocks) <= self._horizon.k[2]:
                break
            for block, allowing in enumerate(self._column(branch, feature)):
                blocks[block] &= allowing
        return blocks

    def _column(self, branch: _Branch, feature: int) -> list[_Block]:
        if not (column := self._columns.get(key := (branch.number, feature))):
            self._columns[key] = _Column()
            column = self._columns[key]
        size, pieces, blocks = self._horizon.board.size, len(self._horizon.root.pieces), column.blocks
        piece, cell = feature // size - 2, feature % size
        for index in range(column.seen, len(branch.entries)):
            if not index % _IN_A_BLOCK:
                blocks.append(0)
            if (
                branch.places[index * pieces + piece] >> cell & 1
                if piece >= 0
                else not branch.banned[index] >> feature & 1
            ):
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
                found.extend((shelf, *entry) for entry in branch.entries[: most - len(found)])
            if len(found) == most:
                break
        return found

    def _features(self, cells: Sequence[int], walls: Slots) -> list[int]:
        size = self._horizon.board.size
        features = list(bits(walls & ~self._horizon.root.walls))
        features.extend((piece + 2) * size + cell for piece, cell in enumerate(cells) if cell >= 0)
        return features
