"""A rectangle cut from a labyrinth, which can be turned, flipped, sent as text and pasted."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from minotaurus.board.layout import GREEN, MAX_SIDE, TERRAIN, WALL_ACROSS, WALL_DOWN, Layout, pair_walls
from minotaurus.board.spaces import Space, Wall
from minotaurus.design.strokes import Box, with_walls
from minotaurus.errors import InputError
from minotaurus.files.storage import loads
from minotaurus.files.text import tidy
from minotaurus.files.toml_reader import is_toml

_TURNED_WALLS = str.maketrans(WALL_ACROSS + WALL_DOWN, WALL_DOWN + WALL_ACROSS)
_WITHOUT_WALLS = str.maketrans(WALL_ACROSS + WALL_DOWN, GREEN * 2)


@dataclass(frozen=True)
class Cutting:
    rows: tuple[str, ...]
    """As in a grid, with whole walls only."""

    @classmethod
    def of(cls, layout: Layout, box: Box) -> Self:
        """A wall that lies partly outside the box is left behind."""
        inside = frozenset(wall for wall in layout.walls if all(map(box.holds, wall)))
        rows = replace(layout, walls=inside).grid.splitlines()[box.top : box.top + box.height]
        return cls(tuple(row[box.left : box.left + box.width] for row in rows))

    @classmethod
    def parse(cls, text: str) -> Self:
        """A grid as it comes back from a message, or the grid of a whole file."""
        if is_toml(tidy(text)):
            text = loads(text, "the pasted file").layout.grid
        # Chat programs make an ellipsis of three dots.
        rows = tuple(tidy(text).replace("\N{HORIZONTAL ELLIPSIS}", "...").split())
        if not rows:
            raise InputError("there is no text to paste")
        if strangers := set("".join(rows)) - TERRAIN - {WALL_ACROSS, WALL_DOWN}:
            raise InputError(f"the text is not a piece of labyrinth: {min(strangers)!r} is not a sign of the grid")
        if len(set(map(len, rows))) > 1:
            raise InputError("the text is not a piece of labyrinth: its rows differ in length")
        if max(len(rows), len(rows[0])) > MAX_SIDE:
            raise InputError(f"the piece is larger than the largest board, {MAX_SIDE} x {MAX_SIDE}")
        pair_walls(rows)
        return cls(rows)

    @property
    def text(self) -> str:
        return "".join(f"{row}\n" for row in self.rows)

    def box_at(self, corner: Space) -> Box:
        return Box(corner.row, corner.column, len(self.rows), len(self.rows[0]))

    def rotated(self) -> Self:
        """A quarter turn clockwise."""
        columns = zip(*reversed(self.rows), strict=True)
        return type(self)(tuple("".join(column).translate(_TURNED_WALLS) for column in columns))

    def flipped_across(self) -> Self:
        return type(self)(tuple(row[::-1] for row in self.rows))

    def flipped_down(self) -> Self:
        return type(self)(self.rows[::-1])

    def pasted(self, layout: Layout, corner: Space) -> Layout:
        """What falls beyond the grid is left out. Walls come from the spares, and covered ones go there."""
        box, rows = self.box_at(corner), list(layout.rows)
        left, right = max(box.left, 0), min(box.left + box.width, layout.width)
        for row, signs in enumerate(self.rows, box.top):
            if 0 <= row < layout.height and left < right:
                part = signs[left - box.left : right - box.left].translate(_WITHOUT_WALLS)
                rows[row] = rows[row][:left] + part + rows[row][right:]
        bared = with_walls(layout, (wall for wall in layout.walls if not any(map(box.holds, wall))))
        brought = [
            Wall(*(Space(row + box.top, column + box.left) for row, column in wall)) for wall in pair_walls(self.rows)
        ]
        inside = {wall for wall in brought if wall.first in layout and wall.second in layout}
        return with_walls(replace(bared, rows=tuple(rows)), bared.walls | inside)


Transform = Callable[[Cutting], Cutting]


def cleared(layout: Layout, box: Box) -> Layout:
    """With bare green in the box. A wall that lies partly outside it stays."""
    straddling = {wall for wall in layout.walls if sum(map(box.holds, wall)) == 1}
    bare = Cutting((GREEN * box.width,) * box.height).pasted(layout, Space(box.top, box.left))
    return with_walls(bare, bare.walls | straddling)
