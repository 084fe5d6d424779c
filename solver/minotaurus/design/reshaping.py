"""Rectangles copied and pasted, and whole boards: empty, resized, turned or flipped, with their position and game."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from minotaurus.board.layout import (
    AREA,
    BLOCK,
    DEFAULT_SPARE_WALLS,
    GREEN,
    HEDGE,
    MAX_SIDE,
    MIN_SIDE,
    TEMPLE,
    TERRAIN,
    WALL_ACROSS,
    WALL_DOWN,
    Layout,
    pair_walls,
)
from minotaurus.board.spaces import Passage, Space, Wall, parse_all
from minotaurus.design.features import add_passage
from minotaurus.design.strokes import Box, covered, with_walls
from minotaurus.design.symmetry import CORNERS, LEFT_RIGHT, TOP_BOTTOM, Mirror, mirrors
from minotaurus.errors import IllegalMoveError, InputError
from minotaurus.files.project import Project
from minotaurus.files.storage import loads
from minotaurus.files.text import tidy
from minotaurus.files.toml_reader import is_toml
from minotaurus.game.moves import IN_TEMPLE, START, Move, Turn

_TURNED_WALLS = str.maketrans(WALL_ACROSS + WALL_DOWN, WALL_DOWN + WALL_ACROSS)
_WITHOUT_WALLS = str.maketrans(WALL_ACROSS + WALL_DOWN, GREEN * 2)
_WITH_FEATURES = '[board]\npassages = [{}]\nshelters = [{}]\ngrid = """\n{}"""\n'
"""The grid has no signs for them, so such a clip is written as a file is, though it may be too small for a board."""
_AS_WRITTEN = re.compile(r'\s*\[board]\s+passages = \[(.*?)]\s+shelters = \[(.*?)]\s+grid = """(.*)"""\s*', re.DOTALL)


@dataclass(frozen=True)
class Clip:
    rows: tuple[str, ...]
    """As in a grid, with whole walls only."""
    passages: frozenset[Passage] = frozenset()
    shelters: frozenset[Space] = frozenset()
    """These spaces count from the clip's own corner."""
    leading_out: frozenset[tuple[Space, Space]] = frozenset()
    """Passages with one mouth in the clip and the other on the board that it came from. They are not in its text."""

    @classmethod
    def of(cls, layout: Layout, box: Box) -> Self:
        """A wall that lies partly outside the box is left behind."""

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
        """A grid as it comes back from a message, or the board of a whole file."""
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
        grid = "".join(f"{row}\n" for row in self.rows)
        lists = [", ".join(f'"{it}"' for it in sorted(them)) for them in (self.passages, self.shelters)]
        return _WITH_FEATURES.format(*lists, grid) if any(lists) else grid

    def as_layout(self, spare_walls: int = DEFAULT_SPARE_WALLS) -> Layout:
        """A board of its own."""
        layout = Layout.from_grid("\n".join(self.rows), spare_walls)
        return replace(layout, passages=self.passages, shelters=self.shelters)

    def box_at(self, corner: Space) -> Box:
        return Box(corner.row, corner.column, len(self.rows), len(self.rows[0]))

    def rotated(self) -> Self:
        """A quarter turn clockwise."""
        columns = zip(*reversed(self.rows), strict=True)
        bottom = len(self.rows) - 1
        rows = tuple("".join(column).translate(_TURNED_WALLS) for column in columns)
        return self._carried(rows, lambda at: Space(at.column, bottom - at.row))

    def flipped_across(self) -> Self:
        right = len(self.rows[0]) - 1
        return self._carried(tuple(row[::-1] for row in self.rows), lambda at: Space(at.row, right - at.column))

    def flipped_down(self) -> Self:
        return self._carried(self.rows[::-1], lambda at: Space(len(self.rows) - 1 - at.row, at.column))

    def pasted(self, layout: Layout, corner: Space) -> Layout:
        """What falls beyond the grid is left out. Walls come from the spares, and covered ones go there."""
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
        return self._carried(self.rows, lambda at: Space(at.row + box.top, at.column + box.left))._marking(layout, box)

    def _carried(self, rows: tuple[str, ...], carry: Mirror) -> Self:
        return type(self)(
            rows,
            frozenset(Passage.between(*map(carry, passage)) for passage in self.passages),
            frozenset(map(carry, self.shelters)),
            frozenset((carry(near), far) for near, far in self.leading_out),
        )

    def _marking(self, layout: Layout, box: Box) -> Layout:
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
    """With bare green in the box. A wall that lies partly outside it stays."""
    straddling = {wall for wall in layout.walls if sum(map(box.holds, wall)) == 1}
    bare = Clip((GREEN * box.width,) * box.height).pasted(layout, Space(box.top, box.left))
    return with_walls(bare, bare.walls | straddling)


WALLS_IN_THE_BOX = 16
_SMALLEST_WITH_BORDER = 12
_SMALLEST_WITH_CORNER_PIECES = 8


def empty_board(width: int = 32, height: int = 32, teams: int = 4) -> Layout:
    """The border, the temple, and each team's block and area, as far as there is room for their usual shapes."""
    layout = Layout((GREEN * width,) * height, spare_walls=WALLS_IN_THE_BOX)
    side = min(width, height)
    whole = Box.of(layout)
    if side >= _SMALLEST_WITH_CORNER_PIECES:
        temple = Box((height - 2) // 2, (width - 2) // 2, 2 + height % 2, 2 + width % 2)
        court = _grown(temple, 1)
        areas = {team: _corner_piece(court, team) for team in CORNERS}
        blocks = {team: _corner_piece(_grown(whole, -(side >= _SMALLEST_WITH_BORDER)), team) for team in CORNERS}
    else:
        temple = Box((height - 1) // 2, (width - 1) // 2, 1, 1)
        # Too small for a court: each team crosses the board to a strip of the far edge.
        blocks = {team: _corner_piece(whole, team)[:1] for team in CORNERS}
        areas = {team: _far_strip(whole, team)[: 1 if side == MIN_SIDE and teams > 2 else 2] for team in CORNERS}
    signs = dict.fromkeys(whole.rim(), HEDGE) if side >= _SMALLEST_WITH_BORDER else {}
    signs |= dict.fromkeys(temple.spaces(), TEMPLE)
    for team in list(CORNERS)[:teams]:
        signs |= dict.fromkeys(areas[team], AREA[team]) | dict.fromkeys(blocks[team], BLOCK[team])
    return layout.painted(signs)


def resized(project: Project, width: int, height: int, anchor: tuple[int, int] = (1, 1)) -> Project:
    """`anchor` says where the old board stays, down and across: 0 at the start, 1 in the middle, 2 at the end.

    A border of hedge all round moves to the new edge.
    """
    old = project.layout
    if (width, height) == (old.width, old.height):
        return project
    top = int((height - old.height) * anchor[0] / 2)
    left = int((width - old.width) * anchor[1] / 2)
    bordered = all(old[space] == HEDGE for space in Box.of(old).rim())
    inset = int(bordered)
    blank = Layout((GREEN * width,) * height, spare_walls=old.spare_walls + len(old.walls))
    inner = replace(Clip.of(old, _grown(Box.of(old), -inset)), leading_out=frozenset())
    layout = inner.pasted(blank, Space(top + inset, left + inset))
    if bordered:
        layout = covered(layout, dict.fromkeys(Box.of(layout).rim(), HEDGE))
    return _carried(project, layout, lambda at: Space(at.row + top, at.column + left))


def rotated(project: Project) -> Project:
    """A quarter turn clockwise."""
    bottom = project.layout.height - 1
    return _rearranged(project, _whole(project).rotated(), lambda at: Space(at.column, bottom - at.row))


def flipped_across(project: Project) -> Project:
    return _rearranged(project, _whole(project).flipped_across(), mirrors(project.layout, LEFT_RIGHT)[1])


def flipped_down(project: Project) -> Project:
    return _rearranged(project, _whole(project).flipped_down(), mirrors(project.layout, TOP_BOTTOM)[1])


def _whole(project: Project) -> Clip:
    return Clip.of(project.layout, Box.of(project.layout))


def _rearranged(project: Project, board: Clip, carry: Mirror) -> Project:
    return _carried(project, board.as_layout(project.layout.spare_walls), carry)


def _carried(project: Project, layout: Layout, carry: Mirror) -> Project:
    """Pieces that fall off go back to where they start, and the game ends before the first turn that does."""
    setup = project.setup

    def place(at: object) -> Space | None:
        return carry(at) if isinstance(at, Space) and carry(at) in layout else None

    def wall(old: object) -> Wall | None:
        if isinstance(old, Wall) and (first := place(old.first)) and (second := place(old.second)):
            return Wall.between(first, second)
        return None

    turns = []
    for turn in project.moves:
        origin = turn.move.origin
        destination = turn.move.destination
        move = Move(
            origin if isinstance(origin, str) else place(origin) or wall(origin),
            place(destination) or wall(destination),
        )
        if destination and not (move.origin and move.destination):
            break
        turns.append(Turn(turn.team, turn.roll, move))
    # The order of play goes clockwise by default, and a game or a puzzle must keep the one that it had.
    reordered = layout.teams != project.layout.teams and set(layout.teams) == set(project.layout.teams)
    pinned = project.layout.teams if reordered and (turns or project.puzzle.rolls) and len(layout.teams) > 1 else None
    setup = replace(
        setup,
        players=setup.players or pinned,
        heroes={team: tuple(place(at) or START for at in places) for team, places in setup.heroes.items()},
        minotaurs=tuple(place(at) or IN_TEMPLE for at in setup.minotaurs),
        walls=None if setup.walls is None else frozenset(filter(None, map(wall, setup.walls))),
    )
    return replace(project, layout=layout, setup=setup, moves=tuple(turns))


def _grown(box: Box, by: int) -> Box:
    return Box(box.top - by, box.left - by, box.height + 2 * by, box.width + 2 * by)


def _corner_piece(box: Box, team: str) -> list[Space]:
    """The team's corner of the box, then its neighbours up or down and to the side."""
    down, across = CORNERS[team]
    row = box.top + (box.height - 1) * (down > 0)
    column = box.left + (box.width - 1) * (across > 0)
    return [Space(row, column), Space(row - down, column), Space(row, column - across)]


def _far_strip(box: Box, team: str) -> list[Space]:
    down, across = CORNERS[team]
    corner, upright, level = _corner_piece(box, team)
    near = level if down == across else upright
    arm = [near, Space(2 * near.row - corner.row, 2 * near.column - corner.column)]
    return [Space(box.height - 1 - row, box.width - 1 - column) for row, column in arm]
