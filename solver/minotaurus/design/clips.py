"""Rectangles of a labyrinth that are cut, copied, turned and pasted, also as text that can go into a message."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from minotaurus.board.layout import (
    DEFAULT_SPARE_WALLS,
    GREEN,
    MAX_SIDE,
    TERRAIN,
    WALL_ACROSS,
    WALL_DOWN,
    Layout,
    pair_walls,
)
from minotaurus.board.spaces import Passage, Space, Wall, parse_all
from minotaurus.design.features import add_passage
from minotaurus.design.strokes import Box, with_walls
from minotaurus.design.symmetry import Mirror
from minotaurus.errors import IllegalMoveError, InputError
from minotaurus.files.storage import loads
from minotaurus.files.text import tidy
from minotaurus.files.toml_reader import is_toml

_TURNED_WALLS = str.maketrans(WALL_ACROSS + WALL_DOWN, WALL_DOWN + WALL_ACROSS)
_WITHOUT_WALLS = str.maketrans(WALL_ACROSS + WALL_DOWN, GREEN * 2)
_WITH_FEATURES = '[board]\npassages = [{}]\nshelters = [{}]\ngrid = """\n{}"""\n'
"""The grid has no signs for them, so such a clip is written as a file is, though it may be too small for a board."""
_AS_WRITTEN = re.compile(r'\s*\[board]\s+passages = \[(.*?)]\s+shelters = \[(.*?)]\s+grid = """(.*)"""\s*', re.DOTALL)


@dataclass(frozen=True)
class Clip:
    """A rectangular piece of a labyrinth, with its walls, passages and shelters."""

    rows: tuple[str, ...]
    """The signs as in a grid, with whole walls only."""
    passages: frozenset[Passage] = frozenset()
    shelters: frozenset[Space] = frozenset()
    """These spaces count from the clip's own corner."""
    leading_out: frozenset[tuple[Space, Space]] = frozenset()
    """Passages with one mouth in the clip and the other on the board that it came from. They are not in its text."""

    @classmethod
    def of(cls, layout: Layout, box: Box) -> Self:
        """Copy what is in the box. A wall that lies partly outside it is left behind."""

        def within(at: Space) -> Space:
            return Space(at.row - box.top, at.column - box.left)

        inside = frozenset(wall for wall in layout.walls if all(map(box.holds, wall)))
        rows = replace(layout, walls=inside).grid.splitlines()[box.top : box.top + box.height]
        ends = [pair for passage in layout.passages for pair in (passage, passage[::-1]) if box.holds(pair[0])]
        return cls(
            tuple(row[box.left : box.left + box.width] for row in rows),
            frozenset(Passage.between(within(near), within(far)) for near, far in ends if box.holds(far)),
            frozenset(within(at) for at in layout.shelters if box.holds(at)),
            frozenset((within(near), far) for near, far in ends if not box.holds(far)),
        )

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a grid as it comes back from a message, or the board of a whole file. Raises `InputError`."""
        if written := _AS_WRITTEN.fullmatch(tidy(text)):
            passages, shelters = (part.replace('"', "") for part in written.groups()[:2])
            clip = cls(cls.parse(written[3]).rows, parse_all(Passage, passages), parse_all(Space, shelters))
            if beyond := [at for at in clip.shelters.union(*clip.passages) if not clip.box_at(Space(0, 0)).holds(at)]:
                raise InputError(f"the text is not a piece of labyrinth: {min(beyond)} lies beyond its grid")
            return clip
        if is_toml(tidy(text)):
            layout = loads(text, "the pasted file").layout
            return replace(cls.of(layout, Box.of(layout)), leading_out=frozenset())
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
        """The text that `parse` reads."""
        grid = "".join(f"{row}\n" for row in self.rows)
        if not self.passages and not self.shelters:
            return grid
        passages = ", ".join(f'"{passage}"' for passage in sorted(self.passages))
        shelters = ", ".join(f'"{shelter}"' for shelter in sorted(self.shelters))
        return _WITH_FEATURES.format(passages, shelters, grid)

    def as_layout(self, spare_walls: int = DEFAULT_SPARE_WALLS) -> Layout:
        """The piece as a board of its own."""
        layout = Layout.from_grid("\n".join(self.rows), spare_walls)
        return replace(layout, passages=self.passages, shelters=self.shelters)

    def box_at(self, corner: Space) -> Box:
        """The rectangle that it covers with its top left corner on this space."""
        return Box(corner.row, corner.column, len(self.rows), len(self.rows[0]))

    def rotated(self) -> Self:
        """The piece after a quarter turn clockwise."""
        columns = zip(*reversed(self.rows), strict=True)
        bottom = len(self.rows) - 1
        rows = tuple("".join(column).translate(_TURNED_WALLS) for column in columns)
        return self._carried(rows, lambda at: Space(at.column, bottom - at.row))

    def flipped_across(self) -> Self:
        """The piece with left and right exchanged."""
        right = len(self.rows[0]) - 1
        return self._carried(tuple(row[::-1] for row in self.rows), lambda at: Space(at.row, right - at.column))

    def flipped_down(self) -> Self:
        """The piece with top and bottom exchanged."""
        return self._carried(self.rows[::-1], lambda at: Space(len(self.rows) - 1 - at.row, at.column))

    def pasted(self, layout: Layout, corner: Space) -> Layout:
        """The layout with the piece's top left corner on this space.

        What falls beyond the grid is left out. Its walls come from the spares, and the walls that it covers go there.
        """
        box = self.box_at(corner)
        rows = list(layout.rows)
        left = max(box.left, 0)
        right = min(box.left + box.width, layout.width)
        for row, signs in enumerate(self.rows, box.top):
            if 0 <= row < layout.height and left < right:
                part = signs[left - box.left : right - box.left].translate(_WITHOUT_WALLS)
                rows[row] = rows[row][:left] + part + rows[row][right:]
        bared = with_walls(layout, (wall for wall in layout.walls if not any(map(box.holds, wall))))
        brought = [
            Wall(*(Space(row + box.top, column + box.left) for row, column in wall)) for wall in pair_walls(self.rows)
        ]
        inside = {wall for wall in brought if wall.first in layout and wall.second in layout}
        layout = with_walls(replace(bared, rows=tuple(rows)), bared.walls | inside)
        on_the_board = self._carried(self.rows, lambda at: Space(at.row + box.top, at.column + box.left))
        return on_the_board._paste_features(layout, box)

    def _carried(self, rows: tuple[str, ...], carry: Mirror) -> Self:
        """A piece with these rows, and with its passages and shelters where `carry` takes them."""
        return type(self)(
            rows,
            frozenset(Passage.between(*map(carry, passage)) for passage in self.passages),
            frozenset(map(carry, self.shelters)),
            frozenset((carry(near), far) for near, far in self.leading_out),
        )

    def _paste_features(self, layout: Layout, box: Box) -> Layout:
        """Its passages and shelters, which now count from the board's corner, in the place of those in the box."""
        layout = layout.unmarked({at for at in layout.marked if box.holds(at)})
        passages = layout.passages | {it for it in self.passages if it.first in layout and it.second in layout}
        layout = replace(
            layout, passages=passages, shelters=layout.shelters.union(filter(layout.__contains__, self.shelters))
        )
        for near, far in sorted(self.leading_out):
            if not box.holds(far):
                with suppress(IllegalMoveError):
                    layout = add_passage(layout, near, far)
        return layout


Transform = Callable[[Clip], Clip]


def cleared(layout: Layout, box: Box) -> Layout:
    """The layout with bare green in the box. A wall that lies partly outside it stays."""
    straddling = {wall for wall in layout.walls if sum(map(box.holds, wall)) == 1}
    bare = Clip((GREEN * box.width,) * box.height).pasted(layout, Space(box.top, box.left))
    return with_walls(bare, bare.walls | straddling)
