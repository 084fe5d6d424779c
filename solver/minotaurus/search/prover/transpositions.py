"""The transposition table: the bounds that are proved, each for a zone of states."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated

from minotaurus.board.bitboard import OFF_GRID, SharedCells, Slots, bits, top_bit
from minotaurus.game.engine import State
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.zone import Bound
from minotaurus_compiler.marks import Width

_BYTES_OF_AN_OBJECT = 120
_ENTRIES_WORTH_AN_INDEX = 24
_FEW_CANDIDATES = 4
_IN_A_BLOCK = 255
_Block = Annotated[int, Width(_IN_A_BLOCK + 1)]

Section = tuple[int, str, int]
"""A part of the table: a ply, a roll, and `PROVED` or the number of a restricted game's guesses."""
PROVED = 0
Finding = tuple[Section, Bound, bool]
"""An entry of the table: its section, the bound, and whether that is a lower one."""


class _Column:
    """Which of a branch's entries allow one feature. It is brought up to date when it is asked for."""

    seen: int
    blocks: list[_Block]

    def __init__(self) -> None:
        self.seen = 0
        self.blocks = []


class _Branch:
    """The entries that pin just the features by which it is reached."""

    number: int
    onward: _Block
    """A bit for each feature, modulo `_IN_A_BLOCK`, by which a narrower branch is reached."""
    entries: list[tuple[int, bool, Bound]]
    """Each bound's value, whether it is a lower one, and the bound."""
    places: list[SharedCells]
    """Those of all the entries' zones, end to end, where they are quicker to get at."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.onward = 0
        self.entries = []
        self.places = []

    def holds(self, index: int, state: State) -> bool:
        """Whether the state is in that entry's zone."""
        for piece, cell in enumerate(state.pieces):
            if not self.places[index * len(state.pieces) + piece] >> cell & 1:
                return False
        return self.entries[index][2].zone.holds_walls(state)


class Transpositions:
    """Finds a stored bound whose zone holds a given state.

    A hash cannot do that, so each section is a tree. A *feature* is a wall that has come to a slot or left it, or a
    piece on a cell. An entry lies in the branch that is reached by the features which its zone pins, so a look-up
    visits only branches whose features the state has.
    """

    newest: Bound | None
    """The bound that was last added."""
    own_findings: list[Finding]
    """Without those that it has learnt from another table."""
    _horizon: Horizon
    _meter: Meter
    _roots: dict[Section, _Branch]
    _branches: dict[tuple[int, int], _Branch]
    _columns: dict[tuple[int, int], _Column]
    """Both by the number of a branch, and a feature."""

    def __init__(self, horizon: Horizon, meter: Meter) -> None:
        self._horizon = horizon
        self._meter = meter
        self.newest = None
        self._roots = {}
        self._branches = {}
        self._columns = {}
        self.own_findings = []
        meter.memory.emptiers += [self.own_findings.clear, self._roots.clear, self._branches.clear, self._columns.clear]

    def add(self, section: Section, bound: Bound, is_lower: bool) -> None:
        """Store a bound that this prover has found."""
        self.learn(section, bound, is_lower)
        self.newest = bound
        self.own_findings.append((section, bound, is_lower))

    def learn(self, section: Section, bound: Bound, is_lower: bool) -> None:
        """Store a bound without counting it as one's own."""
        zone = bound.zone
        root = self._horizon.root
        self._meter.take_memory((len(zone.places) + 16) * (self._horizon.board.size // 4 + _BYTES_OF_AN_OBJECT))
        if section not in self._roots:
            self._roots[section] = _Branch(len(self._roots) + len(self._branches))
        branch = self._roots[section]
        # Most zones pin the pieces that have not moved, and a branch for each set of those would be visited every time.
        pinned = (cells.bit_length() - 1 if cells == top_bit(cells) else OFF_GRID for cells in zone.places)
        cells = [-1 if cell in (OFF_GRID, root.pieces[piece]) else cell for piece, cell in enumerate(pinned)]
        for feature in self._features(cells, zone.pinned & ~root.walls):
            if (key := (branch.number, feature)) not in self._branches:
                branch.onward |= 1 << feature % _IN_A_BLOCK
                self._branches[key] = _Branch(len(self._roots) + len(self._branches))
            branch = self._branches[key]
        branch.entries.append((bound.value, is_lower, bound))
        branch.places.extend(zone.places)

    def find(self, section: Section, state: State, goal: int) -> Bound | None:
        """A stored bound that tells whether the state is worth `goal`, if there is one."""
        for branch, index in self._candidates(section, state):
            value, is_lower, bound = branch.entries[index]
            if (value >= goal) == is_lower and branch.holds(index, state):
                return bound
        return None

    def tightest(self, section: Section, state: State, low: Bound, high: Bound) -> tuple[Bound, Bound]:
        """The best lower and upper bounds for the state, of those stored and these two."""
        for branch, index in self._candidates(section, state):
            value, is_lower, bound = branch.entries[index]
            is_tighter = value > low.value if is_lower else value < high.value
            if is_tighter and branch.holds(index, state):
                if is_lower:
                    low = bound
                else:
                    high = bound
                if low.value == high.value:
                    break
        return low, high

    def first_findings(self, most: int) -> list[Finding]:
        """Up to so many of its own findings: those of the earliest plies, which took the most work."""
        plies = range(self._horizon.end)
        return list(islice((found for ply in plies for found in self.own_findings if found[0][0] == ply), most))

    def _candidates(self, section: Section, state: State) -> Iterator[tuple[_Branch, int]]:
        """Every entry that may hold the state: those that pin least first, and then the newest."""
        if not (root := self._roots.get(section)):
            return
        features = self._features(state.pieces, state.walls ^ self._horizon.root.walls)
        branches = [(root, 0)]
        for branch, first in branches:
            if len(branch.entries) < _ENTRIES_WORTH_AN_INDEX:
                yield from ((branch, index) for index in reversed(range(len(branch.entries))))
            else:
                blocks = self._allowing(branch, features)
                for block in reversed(range(len(blocks))):
                    yield from ((branch, block * _IN_A_BLOCK + index) for index in bits(blocks[block]))
            for index in range(first, len(features)):
                may_exist = branch.onward >> features[index] % _IN_A_BLOCK & 1
                if may_exist and (narrower := self._branches.get((branch.number, features[index]))):
                    branches.append((narrower, index + 1))

    def _allowing(self, branch: _Branch, features: list[int]) -> list[_Block]:
        """A bit for each of the branch's entries that may allow all the features. It stops once few are left."""
        blocks = list(self._column(branch, features[-1]))
        for feature in reversed(range(len(features) - 1)):
            left = 0
            for block, allowing in enumerate(self._column(branch, features[feature])):
                blocks[block] &= allowing
                left += blocks[block].bit_count()
            if left <= _FEW_CANDIDATES:
                break
        return blocks

    def _column(self, branch: _Branch, feature: int) -> list[_Block]:
        key = branch.number, feature
        column = self._columns.get(key)
        if not column:
            column = _Column()
            self._columns[key] = column
        for index in range(column.seen, len(branch.entries)):
            if index % _IN_A_BLOCK == 0:
                column.blocks.append(0)
            if self._allows(branch, index, feature):
                column.blocks[-1] |= 1 << index % _IN_A_BLOCK
        column.seen = len(branch.entries)
        return column.blocks

    def _allows(self, branch: _Branch, index: int, feature: int) -> int:
        root = self._horizon.root
        size = self._horizon.board.size
        if feature >= 2 * size:
            piece = feature // size - 2
            cell = feature % size
            return branch.places[index * len(root.pieces) + piece] >> cell & 1
        zone = branch.entries[index][2].zone
        wall_has_left = root.walls >> feature & 1
        if wall_has_left:
            return not zone.pinned >> feature & 1
        return not zone.banned >> feature & 1

    def _features(self, cells: Sequence[int], slots: Slots) -> list[int]:
        """As numbers: the slots first, and then a range of cells for each piece. A cell of -1 is left out."""
        size = self._horizon.board.size
        features = list(bits(slots))
        features.extend((piece + 2) * size + cell for piece, cell in enumerate(cells) if cell >= 0)
        return features
