"""The transposition table: the bounds that are proved, each for a zone of states."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Annotated

from minotaurus.board.bitboard import OFF_GRID, SharedCells, SharedSlots, Slots, bits
from minotaurus.game.engine import State
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.zone import Bound
from minotaurus_compiler.marks import Width

_BYTES_OF_AN_OBJECT = 120
_ENTRIES_WORTH_AN_INDEX = 24
_FEW_CANDIDATES = 2
_IN_A_BLOCK = 56
"""A branch's entries are indexed in blocks, so that a word has a bit for each, and room above those for a count."""
_WHOLE_BLOCK = (1 << _IN_A_BLOCK) - 1
_SIGNPOSTS = 255
_Signposts = Annotated[int, Width(_SIGNPOSTS + 1)]

Section = tuple[int, str, int]
"""A part of the table: a ply, a roll, and `PROVED` or the number of a restricted game's guesses."""
PROVED = 0
Finding = tuple[Section, Bound, bool]
"""An entry of the table: its section, the bound, and whether that is a lower one."""

_Column = list[int]
"""For each block of a branch: which entries allow one feature, and above those bits, how many have been looked at."""


class _Branch:
    """The entries that pin just the features by which it is reached.

    A look-up waits mostly for memory, so what it reads of each zone is repeated here, side by side.
    """

    number: int
    onward: _Signposts
    """A bit for each feature, modulo `_SIGNPOSTS`, by which a narrower branch is reached."""
    entries: list[tuple[int, bool, Bound, SharedSlots]]
    """Each bound's value, whether it is a lower one, the bound, and the slots that it bans."""
    places: list[SharedCells]
    """Those of all the entries' zones, end to end."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.onward = 0
        self.entries = []
        self.places = []


class Transpositions:
    """Finds a stored bound whose zone holds a given state.

    A hash cannot do that, so each section is a tree. A *feature* is a wall that has come to a slot or left it, or a
    piece that has moved to a cell. An entry lies in the branch that is reached by the features which its zone pins, so
    a look-up visits only branches whose features the state has. In a long branch, a *column* for each feature rules
    out most entries unread.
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
    _pieces: list[int]
    """The asking team's heroes come first, as they rule out the most entries."""
    _walls: Slots
    _changed_slots: list[int]
    """The walls of the latest look-up, which the next mostly has too, and where they differ from the root's."""

    def __init__(self, horizon: Horizon, meter: Meter) -> None:
        self._horizon = horizon
        self._meter = meter
        self.newest = None
        self._roots = {}
        self._branches = {}
        self._columns = {}
        self.own_findings = []
        team = horizon.engine.heroes[horizon.seat]
        self._pieces = sorted(range(len(horizon.root.pieces)), key=lambda piece: piece not in team)
        self._walls = horizon.root.walls
        self._changed_slots = []
        meter.memory.emptiers += [self.own_findings.clear, self._roots.clear, self._branches.clear, self._columns.clear]

    def add(self, section: Section, bound: Bound, is_lower: bool) -> None:
        """Store a bound that this prover has found."""
        bound = Bound(bound.value, bound.zone.compacted())
        self.learn(section, bound, is_lower)
        self.newest = bound
        self.own_findings.append((section, bound, is_lower))

    def learn(self, section: Section, bound: Bound, is_lower: bool) -> None:
        """Store a bound without counting it as one's own."""
        zone = bound.zone
        self._meter.take_memory((len(zone.places) + 16) * (self._horizon.board.size // 4 + _BYTES_OF_AN_OBJECT))
        if section not in self._roots:
            self._roots[section] = _Branch(len(self._roots) + len(self._branches))
        branch = self._roots[section]
        unmoved = self._horizon.root.pieces
        pinned = [
            cells.bit_length() - 1 if cells.bit_count() == 1 and cells != 1 << OFF_GRID else unmoved[piece]
            for piece, cells in enumerate(zone.places)
        ]
        for feature in [*bits(zone.pinned & ~self._horizon.root.walls), *self._piece_features(pinned)]:
            if (key := (branch.number, feature)) not in self._branches:
                branch.onward |= 1 << feature % _SIGNPOSTS
                self._branches[key] = _Branch(len(self._roots) + len(self._branches))
            branch = self._branches[key]
        branch.entries.append((bound.value, is_lower, bound, zone.banned))
        branch.places.extend(zone.places)

    def find(self, section: Section, state: State, goal: int) -> Bound | None:
        """A stored bound that tells whether the state is worth `goal`, if there is one."""
        for branch, index in self._candidates(section, state):
            value, is_lower, bound, _ = branch.entries[index]
            if (value >= goal) == is_lower and self._holds(branch, index, state):
                return bound
        return None

    def tightest(self, section: Section, state: State, low: Bound, high: Bound) -> tuple[Bound, Bound]:
        """The best lower and upper bounds for the state, of those stored and these two."""
        for branch, index in self._candidates(section, state):
            value, is_lower, bound, _ = branch.entries[index]
            is_tighter = value > low.value if is_lower else value < high.value
            if is_tighter and self._holds(branch, index, state):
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

    def _holds(self, branch: _Branch, index: int, state: State) -> bool:
        """Whether the state is in that entry's zone. Most that it is not in show that by a single bit."""
        places = branch.places
        first = index * len(state.pieces)
        for piece, cell in enumerate(state.pieces):
            if not places[first + piece] >> cell & 1:
                return False
        _, _, bound, banned = branch.entries[index]
        for slot in self._changed_slots:
            if banned >> slot & 1 and state.walls >> slot & 1:
                return False
        return bound.zone.holds_walls(state)

    def _candidates(self, section: Section, state: State) -> Iterator[tuple[_Branch, int]]:
        """Every entry that may hold the state: those that pin least first, and then the newest."""
        if not (root := self._roots.get(section)):
            return
        if state.walls != self._walls:
            self._walls = state.walls
            self._changed_slots.clear()
            self._changed_slots.extend(bits(state.walls ^ self._horizon.root.walls))
        of_pieces = list(self._piece_features(state.pieces))
        features = self._changed_slots + of_pieces
        branches = [(root, 0)]
        for branch, first in branches:
            if len(branch.entries) < _ENTRIES_WORTH_AN_INDEX:
                yield from ((branch, index) for index in reversed(range(len(branch.entries))))
            else:
                yield from ((branch, index) for index in self._allowing(branch, of_pieces + self._changed_slots))
            for index in range(first, len(features)):
                may_exist = branch.onward >> features[index] % _SIGNPOSTS & 1
                if may_exist and (narrower := self._branches.get((branch.number, features[index]))):
                    branches.append((narrower, index + 1))

    def _allowing(self, branch: _Branch, features: list[int]) -> Iterator[int]:
        """The branch's entries that may allow all the features, the newest first.

        A column is fetched, and a block of it brought up to date, only while many of that block's entries are left.
        """
        columns: list[_Column] = []
        for block in reversed(range((len(branch.entries) - 1) // _IN_A_BLOCK + 1)):
            start = block * _IN_A_BLOCK
            entries = min(len(branch.entries) - start, _IN_A_BLOCK)
            left = _power_of_two(entries) - 1
            for number, feature in enumerate(features):
                if left.bit_count() <= _FEW_CANDIDATES:
                    break
                if number == len(columns):
                    columns.append(self._column(branch, feature))
                column = columns[number]
                if (seen := column[block] >> _IN_A_BLOCK) < entries:
                    new = self._which_allow(branch, range(start + seen, start + entries), feature)
                    column[block] = entries << _IN_A_BLOCK | new * _power_of_two(seen) | column[block] & _WHOLE_BLOCK
                left &= column[block]
            while left:
                top = left.bit_length() - 1
                yield start + top
                left ^= _power_of_two(top)

    def _column(self, branch: _Branch, feature: int) -> _Column:
        column = self._columns.get((branch.number, feature))
        if column is None:
            self._columns[branch.number, feature] = []
            column = self._columns[branch.number, feature]
        while len(column) * _IN_A_BLOCK < len(branch.entries):
            column.append(0)
        return column

    def _which_allow(self, branch: _Branch, indexes: range, feature: int) -> int:
        """A bit for each of these entries, the first lowest, that is set if it allows the feature."""
        root = self._horizon.root
        size = self._horizon.board.size
        allowing = 0
        if feature >= 2 * size:
            piece = feature // size - 2
            cell = feature % size
            places = branch.places
            pieces = len(root.pieces)
            for index in reversed(indexes):
                allowing = 2 * allowing + (places[index * pieces + piece] >> cell & 1)
        elif root.walls >> feature & 1:
            for index in reversed(indexes):
                allowing = 2 * allowing + 1 - (branch.entries[index][2].zone.pinned >> feature & 1)
        else:
            for index in reversed(indexes):
                allowing = 2 * allowing + 1 - (branch.entries[index][3] >> feature & 1)
        return allowing

    def _piece_features(self, cells: Sequence[int]) -> Iterator[int]:
        """As numbers: above those of the slots, a range of cells for each piece.

        Most zones pin the pieces that have not moved, and a branch for each set of those would be visited every time.
        """
        size = self._horizon.board.size
        unmoved = self._horizon.root.pieces
        for piece in self._pieces:
            if cells[piece] != unmoved[piece]:
                yield (piece + 2) * size + cells[piece]


def _power_of_two(exponent: int) -> int:
    """Within a block. Machine code would make a whole mask of `1 << exponent`."""
    return (1 << _IN_A_BLOCK) >> (_IN_A_BLOCK - exponent)
