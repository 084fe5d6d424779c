"""The transposition table. It holds boxes, so that one entry answers for many states."""

from collections.abc import Iterator

from minotaurus.board.bitboard import Bitboard
from minotaurus.game.engine import State
from minotaurus.search.duel.boxes import Bound

_BYTES_OF_AN_OBJECT = 120


class Memory:
    """The cap that the tables of one question share. At the cap they are emptied, which costs time and nothing else."""

    def __init__(self, megabytes: float) -> None:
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


class Table:
    """The bounds proved for one ply and roll."""

    def __init__(self, board: Bitboard, pieces: int, memory: Memory) -> None:
        self._board, self._memory = board, memory
        self._bytes_of_an_entry = (pieces + 6) * (board.size / 7 + _BYTES_OF_AN_OBJECT)
        self._entries: list[tuple[Bound, bool]] = []
        self._allowing: list[dict[int, tuple[int, int]]] = [{} for _ in range(pieces)]
        """For a piece and a cell: how many entries have been looked at, and a mask of those that allow it there."""
        memory.tables.append(self)

    def empty(self) -> None:
        self._entries.clear()
        for index in self._allowing:
            index.clear()

    def add(self, bound: Bound, is_lower: bool) -> None:
        self._entries.append((bound, is_lower))
        self._memory.take(self._bytes_of_an_entry)

    def find(self, state: State, goal: int) -> Bound | None:
        for bound, is_lower in self.bounds(state):
            if (bound.value >= goal) == is_lower:
                return bound
        return None

    def bounds(self, state: State) -> Iterator[tuple[Bound, bool]]:
        """Each bound known for the state and whether it is a lower one, the newest first."""
        entries = self._entries
        count = len(entries)
        fitting = (1 << count) - 1
        for piece, cell in enumerate(state.pieces):
            if not fitting:
                return
            seen, allowing = self._allowing[piece].get(cell, (0, 0))
            if seen < count:
                fresh, here = 0, 1 << cell
                for entry in reversed(entries[seen:]):
                    fresh += fresh + 1 if entry[0].box.lanes[piece] & here else fresh
                allowing |= fresh << seen
                self._allowing[piece][cell] = count, allowing
            fitting &= allowing
        walls, spares, covered = state.walls, state.spares, self._board.covered(state.walls)
        while fitting:
            newest = fitting.bit_length() - 1
            fitting ^= 1 << newest
            _, pinned, clear, fewest, most = entries[newest][0].box
            if not clear & covered and pinned & walls == pinned and fewest <= spares <= most:
                yield entries[newest]
