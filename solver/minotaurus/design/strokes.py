"""Painting terrain: the spaces of a line, a rectangle and a fill, and what paint does to what is there."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple, Self

from minotaurus.board.bitboard import bitboard
from minotaurus.board.layout import GREEN, Layout
from minotaurus.board.spaces import Space, Wall
from minotaurus.design.symmetry import NO_SYMMETRY, mirrored_signs

_ANY_TEAM = str.maketrans("bywBYW", "rrrRRR")
"""Makes all blocks look alike, and all areas."""


class Box(NamedTuple):
    """A rectangle of spaces."""

    top: int
    left: int
    height: int
    width: int

    @classmethod
    def between(cls, one: Space, other: Space) -> Self:
        """The rectangle that has these two spaces in opposite corners."""
        top = min(one.row, other.row)
        left = min(one.column, other.column)
        return cls(top, left, abs(one.row - other.row) + 1, abs(one.column - other.column) + 1)

    @classmethod
    def of(cls, layout: Layout) -> Self:
        """The whole grid of a layout."""
        return cls(0, 0, layout.height, layout.width)

    def holds(self, space: Space) -> bool:
        """Whether the space lies in the rectangle."""
        return 0 <= space.row - self.top < self.height and 0 <= space.column - self.left < self.width

    def spaces(self) -> list[Space]:
        """All its spaces, in reading order."""
        columns = range(self.left, self.left + self.width)
        return [Space(row, column) for row in range(self.top, self.top + self.height) for column in columns]

    def rim(self) -> list[Space]:
        """The spaces along its four sides."""
        bottom = self.top + self.height - 1
        right = self.left + self.width - 1
        level = [Space(row, column) for row in (self.top, bottom) for column in range(self.left, right + 1)]
        return level + [Space(row, column) for row in range(self.top + 1, bottom) for column in (self.left, right)]


def nearest_space(layout: Layout, space: Space) -> Space:
    """The space itself if it is on the grid, or else the nearest one that is."""
    return Space(min(max(space.row, 0), layout.height - 1), min(max(space.column, 0), layout.width - 1))


def line(start: Space, end: Space) -> list[Space]:
    """The spaces from start to end. Each shares a side with the one before, as bricks that join do."""
    down = end.row - start.row
    across = end.column - start.column
    steps = abs(down) + abs(across)
    spaces = [start]
    for step in range(1, steps + 1):
        rows = (2 * step * abs(down) + steps) // (2 * steps)
        columns = step - rows
        spaces.append(
            Space(start.row + (rows if down > 0 else -rows), start.column + (columns if across > 0 else -columns))
        )
    return spaces


def straightened(start: Space, end: Space) -> Space:
    """The end, brought into the start's row or column where the line is nearly level or upright."""
    down = abs(end.row - start.row)
    across = abs(end.column - start.column)
    if across >= 3 * down:
        return Space(start.row, end.column)
    return Space(end.row, start.column) if down >= 3 * across else end


def region(layout: Layout, start: Space) -> set[Space]:
    """The spaces that look like this one and are joined to it. Walls and features are kinds of their own."""
    if start not in layout:
        return set()
    board = bitboard(layout.rows)
    looks = layout.grid.splitlines()
    marked = layout.marked
    alike = [
        space
        for space in layout.spaces(layout[start])
        if looks[space.row][space.column] == looks[start.row][start.column] and (space in marked) == (start in marked)
    ]
    # Paint does not run through passages, so the flood is on the board without them.
    return set(board.spaces(board.flood(1 << board.cell(start), board.mask(alike))))


def stroke(layout: Layout, spaces: Iterable[Space], sign: str, symmetry: str = NO_SYMMETRY) -> Layout:
    """The layout with a sign painted on these spaces and on their images."""
    return covered(layout, mirrored_signs(layout, spaces, sign, symmetry))


def fill(layout: Layout, start: Space, sign: str, symmetry: str = NO_SYMMETRY) -> Layout:
    """The layout with the `region` round a space painted. Each image of that space fills its own, if of that kind."""
    signs: dict[Space, str] = {}
    seeds = mirrored_signs(layout, [start], sign, symmetry)
    for seed in sorted(seeds, key=lambda seed: seed != start):
        if seed not in signs and layout[seed].translate(_ANY_TEAM) == layout[start].translate(_ANY_TEAM):
            signs |= dict.fromkeys(region(layout, seed), seeds[seed])
    return covered(layout, signs)


def covered(layout: Layout, signs: Mapping[Space, str]) -> Layout:
    """The layout with other terrain on some spaces. A wall on any of them goes back to the spares.

    Green takes off the top thing only: a passage or a shelter goes if its space was bare green already.
    """
    kept = [wall for wall in layout.walls if wall.first not in signs and wall.second not in signs]
    bare = {at for at in layout.marked if at in signs and layout[at] == GREEN}.difference(*layout.walls)
    return with_walls(layout, kept).painted(signs).unmarked(bare)


def with_walls(layout: Layout, walls: Iterable[Wall]) -> Layout:
    """The layout with just these walls. The spares make up the difference, as far as they go."""
    standing = frozenset(walls)
    return replace(layout, walls=standing, spare_walls=max(0, layout.spare_walls + len(layout.walls) - len(standing)))
