"""The shapes of bricks, and the places where they fit."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, Self

from minotaurus.board.spaces import Space

CORNER, SQUARE = "corner", "2x2"
STRAIGHT = {f"1x{length}": length for length in (1, 2, 3, 4, 6, 8, 10)}
STUDS = STRAIGHT | {CORNER: 3, SQUARE: 4}

_SQUARE = ((0, 0), (0, 1), (1, 0), (1, 1))
# Each way to lay a shape, as steps from its first space in reading order.
_TURNS: dict[str, list[tuple[tuple[int, int], ...]]] = {
    shape: list(dict.fromkeys([tuple((0, step) for step in range(length)), tuple((step, 0) for step in range(length))]))
    for shape, length in STRAIGHT.items()
} | {
    CORNER: [((0, 0), (0, 1), (1, 0)), ((0, 0), (0, 1), (1, 1)), ((0, 0), (1, 0), (1, 1)), ((0, 0), (1, -1), (1, 0))],
    SQUARE: [_SQUARE],
}


class Brick(NamedTuple):
    """A brick where it stands. Its spaces are in reading order, and so are sorted bricks."""

    spaces: tuple[Space, ...]
    shape: str

    def moved(self, by: Space) -> Self:
        return self._replace(spaces=tuple(Space(row + by.row, column + by.column) for row, column in self.spaces))

    def turned(self, far_corner: Space) -> Self:
        return self._replace(spaces=tuple(half_turn(space, far_corner) for space in reversed(self.spaces)))

    def __str__(self) -> str:
        if self.shape == CORNER:
            return " ".join(map(str, self.spaces))
        return ":".join(map(str, dict.fromkeys([self.spaces[0], self.spaces[-1]])))


def printed_shape(shape: str) -> str:
    return shape.replace("x", "\N{MULTIPLICATION SIGN}")


def half_turn(space: Space, far_corner: Space) -> Space:
    """Where a space lands after a half turn of the rectangle from A1 to the far corner."""
    return Space(far_corner.row - space.row, far_corner.column - space.column)


def bricks_from(first: Space, spaces: Collection[Space], shapes: Iterable[str]) -> Iterator[Brick]:
    """Every brick that lies within the spaces and begins on `first`."""
    row, column = first
    for shape in shapes:
        for steps in _TURNS[shape]:
            covered: list[Space] = []
            for down, across in steps:
                if (space := Space(row + down, column + across)) not in spaces:
                    break
                covered.append(space)
            else:
                yield Brick(tuple(covered), shape)


def connected_groups(spaces: Iterable[Space]) -> list[list[Space]]:
    """The groups of spaces that share sides, all in reading order. Touching corners do not connect."""
    unseen = set(spaces)
    groups = []
    for first in sorted(unseen):
        if first in unseen:
            unseen.remove(first)
            group = [first]
            for space in group:
                found = unseen.intersection(space.neighbours())
                unseen -= found
                group.extend(found)
            groups.append(sorted(group))
    return groups
