"""Transposition tables: the bounds proved for one ply and roll."""

from collections.abc import Iterator

from minotaurus.board.bitboard import Bitboard, bits
from minotaurus.game.engine import State
from minotaurus.search.control import MemoryBudget
from minotaurus.search.zones import Bound

_BYTES_OF_AN_OBJECT = 120
_ENTRIES_WORTH_AN_INDEX = 6
_DIGIT_OF_BIT = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


class StateTable:
    """An entry answers for the state for which it was found."""

    def __init__(self, board: Bitboard, root: State, memory: MemoryBudget) -> None:
        self._size, self._root, self._memory = board.size, root, memory
        self._bytes_of_an_entry = (len(root.pieces) + 12) * (board.size / 4 + _BYTES_OF_AN_OBJECT)
        self.empty()
        memory.emptiers.append(self.empty)

    def empty(self) -> None:
        self._by_state: dict[State, list[tuple[Bound, bool]]] = {}

    def add(self, state: State, bound: Bound, is_lower: bool) -> None:
        self._by_state.setdefault(state, []).append((bound, is_lower))
        self._memory.take(self._bytes_of_an_entry)

    def bounds(self, state: State) -> Iterator[tuple[Bound, bool]]:
        """Each bound that holds for the state, the newest first, and whether it is a lower one."""
        return reversed(self._by_state.get(state, []))

    def find(self, state: State, goal: int) -> Bound | None:
        for bound, is_lower in self.bounds(state):
            if (bound.value >= goal) == is_lower:
                return bound
        return None


class _Column:
    """One mask of each entry, with an index that is brought up to date only for the bits that are asked about."""

    def __init__(self, size: int) -> None:
        self._all, self._width = (1 << size) - 1, (size + 7) // 8
        self._masks = bytearray()
        """End to end, so that one slice holds the same byte of each."""
        self._index: dict[int, tuple[int, int]] = {}

    def add(self, mask: int) -> None:
        self._masks += (mask & self._all).to_bytes(self._width, "little")

    def having(self, bit: int) -> int:
        """A bit for each entry whose mask has this one."""
        seen, entries = self._index.get(bit, (0, 0))
        if seen < len(self._masks):
            fresh = self._masks[seen + bit // 8 :: self._width].translate(_DIGIT_OF_BIT[bit % 8])
            entries |= int(fresh[::-1], 2) << seen // self._width
            self._index[bit] = len(self._masks), entries
        return entries


class ZoneTable(StateTable):
    """An entry answers for every state in its zone. The index suits states whose walls are mostly those of `root`."""

    def empty(self) -> None:
        self.entries: list[tuple[Bound, bool]] = []
        self._places = [_Column(self._size) for _ in self._root.pieces]
        self._banned, self._pinned = _Column(2 * self._size), _Column(2 * self._size)
        self._pinning: dict[int, int] = {}
        """The entries by the walls that they pin besides the root's."""

    def add(self, state: State, bound: Bound, is_lower: bool) -> None:
        zone, new_walls = bound.zone, bound.zone.pinned & ~self._root.walls
        self._pinning[new_walls] = self._pinning.get(new_walls, 0) | 1 << len(self.entries)
        self.entries.append((bound, is_lower))
        for column, mask in zip(self._places, zone.places, strict=True):
            column.add(mask)
        self._banned.add(zone.banned)
        self._pinned.add(zone.pinned)
        self._memory.take(self._bytes_of_an_entry + len(self.entries) / 8)

    def bounds(self, state: State) -> Iterator[tuple[Bound, bool]]:
        entries = self.entries
        if len(entries) < _ENTRIES_WORTH_AN_INDEX:
            return (entry for entry in reversed(entries) if entry[0].zone.holds(state))
        fitting = self._with_pins_of(state)
        for column, cell in zip(self._places, state.pieces, strict=True):
            if not (fitting := fitting and fitting & column.having(cell)):
                return iter(())
        if fitting.bit_count() > _ENTRIES_WORTH_AN_INDEX:
            for slot in bits(state.walls & ~self._root.walls):
                fitting &= ~self._banned.having(slot)
            for slot in bits(self._root.walls & ~state.walls):
                fitting &= ~self._pinned.having(slot)
        return (entries[index] for index in bits(fitting) if entries[index][0].zone.holds_walls(state))

    def _with_pins_of(self, state: State) -> int:
        """The entries that pin no moved wall which the state lacks."""
        new_walls = state.walls & ~self._root.walls
        if 1 << new_walls.bit_count() > len(self._pinning):
            return sum(entries for pinned, entries in self._pinning.items() if pinned & new_walls == pinned)
        fitting, some = self._pinning.get(0, 0), new_walls
        while some:
            fitting |= self._pinning.get(some, 0)
            some = some - 1 & new_walls
        return fitting
