"""The shapes of bricks and the places where they fit, on plain sets of spaces."""

from collections.abc import Collection, Iterable, Iterator
from itertools import product
from typing import NamedTuple, Self

from minotaurus.board.spaces import Space

CORNER = "corner"
SQUARE = "2x2"
WIDE = "2x4"
STRAIGHT = {f"1x{length}": length for length in (1, 2, 3, 4, 6, 8, 10)}
"""The length of each straight shape."""
STUDS = STRAIGHT | {CORNER: 3, SQUARE: 4, WIDE: 8}
"""The number of spaces that each shape covers."""

Footprint = tuple[tuple[int, int], ...]
"""One way to lay a shape: the steps down and across from its first space to each of its spaces, in reading order."""


def _rectangles(breadth: int, length: int) -> list[Footprint]:
    sizes = dict.fromkeys([(breadth, length), (length, breadth)])
    return [tuple(product(range(height), range(width))) for height, width in sizes]


_FOOTPRINTS: dict[str, list[Footprint]] = {
    **{shape: _rectangles(1, length) for shape, length in STRAIGHT.items()},
    CORNER: [((0, 0), (0, 1), (1, 0)), ((0, 0), (0, 1), (1, 1)), ((0, 0), (1, 0), (1, 1)), ((0, 0), (1, -1), (1, 0))],
    SQUARE: _rectangles(2, 2),
    WIDE: _rectangles(2, 4),
}


class Brick(NamedTuple):
    """A brick where it stands. Its spaces are in reading order, so bricks sort in reading order too."""

    spaces: tuple[Space, ...]
    shape: str

    def moved(self, by: Space) -> Self:
        """The brick shifted down by `by.row` and across by `by.column`."""
        return self._replace(spaces=tuple(Space(row + by.row, column + by.column) for row, column in self.spaces))

    def turned(self, far_corner: Space) -> Self:
        """The brick after a `half_turn` of the board."""
        return self._replace(spaces=tuple(half_turn(space, far_corner) for space in reversed(self.spaces)))

    def quarter_turned(self) -> Self:
        """The brick after the board is turned clockwise about the middle of A1."""
        return self._replace(spaces=tuple(sorted(Space(column, -row) for row, column in self.spaces)))

    def __str__(self) -> str:
        if self.shape == CORNER:
            return " ".join(map(str, self.spaces))
        return ":".join(map(str, dict.fromkeys([self.spaces[0], self.spaces[-1]])))


def printed_shape(shape: str) -> str:
    """A shape's name for print, with a multiplication sign for the x."""
    return shape.replace("x", "\N{MULTIPLICATION SIGN}")


def half_turn(space: Space, far_corner: Space) -> Space:
    """Where a space lands after a half turn of the rectangle from A1 to the far corner."""
    return Space(far_corner.row - space.row, far_corner.column - space.column)


def footprints(shape: str) -> list[Footprint]:
    """Each way to lay a shape."""
    return _FOOTPRINTS[shape]


def bricks_from(first: Space, spaces: Collection[Space], shapes: Iterable[str]) -> Iterator[Brick]:
    """Every brick that lies within the spaces and begins on `first`."""
    row, column = first
    for shape in shapes:
        for steps in _FOOTPRINTS[shape]:
            for down, across in steps:
                if (row + down, column + across) not in spaces:
                    break
            else:
                yield Brick(tuple([Space(row + down, column + across) for down, across in steps]), shape)


def connected_groups(spaces: Iterable[Space]) -> list[list[Space]]:
    """The groups of spaces that share sides, all in reading order. Touching corners do not connect.

    This is the flood fill for plain sets of spaces. The game itself floods masks, with `Bitboard.flood`.
    """
    # A plain pair finds its `Space`, and is made ten times as fast.
    unseen: dict[tuple[int, int], Space] = {space: space for space in spaces}
    groups = []
    for first in sorted(unseen):
        if first in unseen:
            group = [unseen.pop(first)]
            for row, column in group:
                for beside in (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column):
                    if beside in unseen:
                        group.append(unseen.pop(beside))
            groups.append(sorted(group))
    return groups
