"""How the prover counts its work and its memory, and lets itself be stopped."""

from collections.abc import Callable

from minotaurus.work.control import MemoryBudget
from minotaurus_compiler.marks import COMPILED

_TICKS_BETWEEN_POLLS = 256
"""In machine code, where that is about a millisecond."""


class Meter:
    """Counts one prover's positions and memory, and now and then calls back to Python to ask whether to stop."""

    positions: int
    position_limit: int
    _ticks: int
    _poll: Callable[[int], None]
    """It is told the positions so far, and raises whatever ends the search."""

    def __init__(self, poll: Callable[[int], None], memory: MemoryBudget) -> None:
        self._poll = poll
        self.memory = memory
        self.positions = 0
        self.position_limit = 0
        self._ticks = 0

    def count_position(self) -> None:
        """Count a position whose moves are searched."""
        self.positions += 1
        self.tick()

    def tick(self) -> None:
        """Note a little work. Machine code polls at the first tick and then seldom, since a call to Python is slow."""
        self._ticks += 1
        if not COMPILED or self.positions > self.position_limit or self._ticks % _TICKS_BETWEEN_POLLS == 1:
            self.poll()

    def poll(self) -> None:
        """Report the positions so far. This raises if the search is to stop."""
        self._poll(self.positions)

    def take_memory(self, size: int) -> None:
        """Count about so many bytes against the memory limit. Machine code counts its own as it allocates."""
        if not COMPILED:
            self.memory.take(size)
