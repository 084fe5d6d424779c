"""How the prover counts its work and its memory, and lets itself be stopped."""

from collections.abc import Callable

from minotaurus.work.control import MemoryBudget
from minotaurus_compiler.marks import COMPILED

_TICKS_BETWEEN_LOOKS = 256
"""In machine code, where that is about a millisecond."""


class Meter:
    positions: int
    last_position: int
    _ticks: int
    _look: Callable[[int], None]
    """It is told the positions so far, and raises whatever ends the search."""

    def __init__(self, look: Callable[[int], None], memory: MemoryBudget) -> None:
        self._look = look
        self.memory = memory
        self.positions = self.last_position = self._ticks = 0

    def count_position(self) -> None:
        self.positions += 1
        self.tick()

    def tick(self) -> None:
        self._ticks += 1
        if not COMPILED or self.positions > self.last_position or not self._ticks % _TICKS_BETWEEN_LOOKS:
            self.look()

    def look(self) -> None:
        self._look(self.positions)

    def take_memory(self, size: int) -> None:
        """An estimate, in bytes. What machine code takes is counted as it asks for it."""
        if not COMPILED:
            self.memory.take(size)
