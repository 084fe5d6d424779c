"""The transposition table. It holds boxes, so that one entry answers for many states."""

from collections.abc import Iterator

from minotaurus.board.bitboard import Bitboard, bits
from minotaurus.errors import InputError
from minotaurus.game.engine import State
from minotaurus.search.duel.boxes import Bound

_BYTES_OF_AN_OBJECT = 120
_ENTRIES_WORTH_AN_INDEX = 16


class Memory:
    """The cap that the tables of one question share. At the cap they are emptied, which costs time and nothing else."""

    def __init__(self, megabytes: float) -> None:
        if not megabytes > 0:
            raise InputError(f"the memory limit must be more than 0 MB, not {megabytes}")
        self._cap = megabytes * 2**20
        self._used = 0.0
        self.tables: list[Table] = []
        self.times_emptied = 0

    def take(self, size: float) -> None:
        self._used += size
        if self._used > self._cap:
            self._used = 0
            self.times_emptied += 1
            for table in self.tables:
                table.empty()


class _Column:
    """One mask of each entry, with an index that is brought up to date only for the cells that are asked about."""

    def __init__(self) -> None:
        self.masks: list[int] = []
        self._index: dict[int, tuple[int, int]] = {}

    def meeting(self, probe: int) -> int:
        """A bit for each entry whose mask meets the probe."""
        seen, entries = self._index.get(probe, (0, 0))
        if seen < len(self.masks):
            fresh = 0
            for mask in reversed(self.masks[seen:]):
                fresh += fresh + 1 if mask & probe else fresh
            entries |= fresh << seen
            self._index[probe] = len(self.masks), entries
        return entries


class Table:
    """The bounds proved for one ply and roll. Its index suits states whose walls are mostly those of `root`."""

    def __init__(self, board: Bitboard, root: State, memory: Memory) -> None:
        self._board, self._root, self._memory = board, root, memory
        self._bytes_of_an_entry = (len(root.pieces) + 8) * (board.size / 7 + _BYTES_OF_AN_OBJECT)
        self.empty()
        memory.tables.append(self)

    def empty(self) -> None:
        self.entries: list[tuple[Bound, bool]] = []
        """Each bound, and whether it is a lower one."""
        self._lanes = [_Column() for _ in self._root.pieces]
        self._clear, self._pinned = _Column(), _Column()
        self._pinning: dict[int, int] = {}
        """The entries by the walls that they pin besides the root's."""

    def add(self, bound: Bound, is_lower: bool) -> None:
        box, new_walls = bound.box, bound.box.pinned & ~self._root.walls
        self._pinning[new_walls] = self._pinning.get(new_walls, 0) | 1 << len(self.entries)
        self.entries.append((bound, is_lower))
        for column, mask in zip(
            [*self._lanes, self._clear, self._pinned], [*box.lanes, box.clear, box.pinned], strict=True
        ):
            column.masks.append(mask)
        self._memory.take(self._bytes_of_an_entry + len(self.entries) / 8)

    def find(self, state: State, goal: int) -> Bound | None:
        for bound, is_lower in self.bounds(state):
            if (bound.value >= goal) == is_lower:
                return bound
        return None

    def bounds(self, state: State) -> Iterator[tuple[Bound, bool]]:
        """Each entry that holds the state, the newest first."""
        entries, fitting = self.entries, self._with_walls_of(state)
        for column, cell in zip(self._lanes, state.pieces, strict=True):
            if not fitting:
                return
            fitting &= column.meeting(1 << cell)
        for index in bits(fitting):
            if entries[index][0].box.holds_walls(state, self._board):
                yield entries[index]

    def _with_walls_of(self, state: State) -> int:
        """The entries that the state's walls may fit: all that do, and in a large table few others."""
        if len(self.entries) < _ENTRIES_WORTH_AN_INDEX:
            return (1 << len(self.entries)) - 1
        new_walls = state.walls & ~self._root.walls
        fitting, some = self._pinning.get(0, 0), new_walls
        if 1 << new_walls.bit_count() > len(self._pinning):
            some, fitting = 0, sum(entries for pinned, entries in self._pinning.items() if pinned & new_walls == pinned)
        while some:
            fitting |= self._pinning.get(some, 0)
            some = some - 1 & new_walls
        for slot in bits(new_walls):
            fitting &= ~self._clear.meeting(self._board.covered(1 << slot))
        for slot in bits(self._root.walls & ~state.walls):
            fitting &= ~self._pinned.meeting(1 << slot)
        return fitting
