"""The dice of numbered games, and the bots' random choices. Both are the same in Python and in machine code."""

from minotaurus.board.bitboard import nth_bit
from minotaurus_compiler.marks import Mask

SEEDS = 2**62
"""Seeds are taken modulo this, so that they fit a machine word."""

_LOW_BITS = SEEDS - 1


def mix(key: int, number: int) -> int:
    """A random number that depends on nothing but the two."""
    value = (key ^ number * 0x1E3779B97F4A7C15) & _LOW_BITS
    value = (value ^ value >> 29) * 0x3F58476D1CE4E5B9 & _LOW_BITS
    value = (value ^ value >> 27) * 0x14D049BB133111EB & _LOW_BITS
    return value ^ value >> 31


class Luck:
    """A seeded stream of random choices. Ties go by luck, or the bots would favour a corner of a symmetric board."""

    _state: int

    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, limit: int) -> int:
        """A whole number from 0 up to, but not including, the limit."""
        self._state = (self._state * 0x1851F42D4C957F2D + 0x14057B7EF767814F) & _LOW_BITS
        return (self._state >> 31) * limit >> 31

    def one_of(self, mask: Mask) -> int:
        """The number of one of the bits that are set."""
        return nth_bit(mask, self.below(mask.bit_count()))

    def tie_break(self) -> float:
        """An amount too small to matter, to add to a score."""
        return self.below(1 << 20) * 1e-12
