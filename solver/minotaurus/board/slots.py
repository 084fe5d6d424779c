"""From a mask of slots to its walls, in bulk. A wall roll on a large board has tens of thousands for each wall."""

from functools import lru_cache
from itertools import compress, pairwise, product

from minotaurus.board.bitboard import Bitboard
from minotaurus.board.spaces import Space, Wall

_DIGITS_AS_BYTES = bytes.maketrans(b"01", b"\0\1")


def walls_in(board: Bitboard, slots: int) -> list[Wall]:
    """The walls in these slots, lowest slot first."""
    is_set = f"{slots:b}"[::-1].encode().translate(_DIGITS_AS_BYTES)
    return list(compress(_wall_of_each_slot(board.stride, board.size), is_set))


@lru_cache(maxsize=2)
def _wall_of_each_slot(stride: int, size: int) -> list[Wall]:
    """Cell 1 begins the row above the board, so cell 0 is the last of the row above that."""
    rows = range(-2, size // stride + 1)
    spaces = list(map(Space._make, product(rows, range(stride))))[stride - 1 :]
    across = pairwise(spaces[: size + 1])
    down = zip(spaces[:size], spaces[stride:], strict=False)
    return [*map(Wall._make, across), *map(Wall._make, down)]
