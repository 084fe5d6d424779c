"""Whole boards: empty ones, and designs that are resized, turned or flipped with their position and game."""

from dataclasses import replace

from minotaurus.board.layout import (
    AREA,
    BLOCK,
    GREEN,
    HEDGE,
    MIN_SIDE,
    TEMPLE,
    Layout,
)
from minotaurus.board.spaces import Space, Wall
from minotaurus.design.clips import Clip
from minotaurus.design.strokes import Box, covered
from minotaurus.design.symmetry import CORNERS, LEFT_RIGHT, TOP_BOTTOM, Mirror, mirrors
from minotaurus.files.project import Project
from minotaurus.game.moves import IN_TEMPLE, START, Correction, Move, Origin

WALLS_IN_THE_BOX = 16
_SMALLEST_WITH_BORDER = 12
_SMALLEST_WITH_CORNER_PIECES = 8


def empty_board(width: int = 32, height: int = 32, teams: int = 4) -> Layout:
    """A board without hedges: the border, the temple, and each team's block and area, as far as there is room."""
    layout = Layout((GREEN * width,) * height, spare_walls=WALLS_IN_THE_BOX)
    side = min(width, height)
    whole = Box.of(layout)
    bordered = side >= _SMALLEST_WITH_BORDER
    if side >= _SMALLEST_WITH_CORNER_PIECES:
        temple = Box((height - 2) // 2, (width - 2) // 2, 2 + height % 2, 2 + width % 2)
        court = _grown(temple, 1)
        areas = {team: _corner_piece(court, team) for team in CORNERS}
        field = _grown(whole, -1) if bordered else whole
        blocks = {team: _corner_piece(field, team) for team in CORNERS}
    else:
        temple = Box((height - 1) // 2, (width - 1) // 2, 1, 1)
        # Too small for a court: each team crosses the board to a strip of the far edge.
        blocks = {team: _corner_piece(whole, team)[:1] for team in CORNERS}
        area_size = 1 if side == MIN_SIDE and teams > 2 else 2
        areas = {team: _far_strip(whole, team)[:area_size] for team in CORNERS}
    signs = dict.fromkeys(whole.rim(), HEDGE) if bordered else {}
    signs |= dict.fromkeys(temple.spaces(), TEMPLE)
    for team in list(CORNERS)[:teams]:
        signs |= dict.fromkeys(areas[team], AREA[team]) | dict.fromkeys(blocks[team], BLOCK[team])
    return layout.painted(signs)


def resized(project: Project, width: int, height: int, anchor: tuple[int, int] = (1, 1)) -> Project:
    """The project on a board of another size. A border of hedge all round moves to the new edge.

    `anchor` says where the old board stays, down and across: 0 at the start, 1 in the middle, 2 at the end.
    """
    old = project.layout
    if (width, height) == (old.width, old.height):
        return project
    top = int((height - old.height) * anchor[0] / 2)
    left = int((width - old.width) * anchor[1] / 2)
    bordered = all(old[space] == HEDGE for space in Box.of(old).rim())
    inset = 1 if bordered else 0
    blank = Layout((GREEN * width,) * height, spare_walls=old.spare_walls + len(old.walls))
    inner = replace(Clip.of(old, _grown(Box.of(old), -inset)), leading_out=frozenset())
    layout = inner.pasted(blank, Space(top + inset, left + inset))
    if bordered:
        layout = covered(layout, dict.fromkeys(Box.of(layout).rim(), HEDGE))
    return _carried(project, layout, lambda at: Space(at.row + top, at.column + left))


def rotated(project: Project) -> Project:
    """The project after a quarter turn clockwise."""
    bottom = project.layout.height - 1
    return _rearranged(project, _whole(project).rotated(), lambda at: Space(at.column, bottom - at.row))


def flipped_across(project: Project) -> Project:
    """The project with left and right exchanged."""
    return _rearranged(project, _whole(project).flipped_across(), mirrors(project.layout, LEFT_RIGHT)[1])


def flipped_down(project: Project) -> Project:
    """The project with top and bottom exchanged."""
    return _rearranged(project, _whole(project).flipped_down(), mirrors(project.layout, TOP_BOTTOM)[1])


def _whole(project: Project) -> Clip:
    return Clip.of(project.layout, Box.of(project.layout))


def _rearranged(project: Project, board: Clip, carry: Mirror) -> Project:
    return _carried(project, board.as_layout(project.layout.spare_walls), carry)


def _carried(project: Project, layout: Layout, carry: Mirror) -> Project:
    """The project on a new layout, with its pieces and its game where `carry` takes them.

    Pieces that fall off go back to where they start, and the game ends before the first turn that falls off.
    """
    setup = project.setup

    def place(at: object) -> Space | None:
        return carry(at) if isinstance(at, Space) and carry(at) in layout else None

    def wall(old: object) -> Wall | None:
        if not isinstance(old, Wall):
            return None
        first = place(old.first)
        second = place(old.second)
        return Wall.between(first, second) if first and second else None

    def end(old: Origin | None) -> Origin | None:
        return old if isinstance(old, str) else place(old) or wall(old)

    def correction(old: Correction) -> Correction | None:
        origin = end(old.origin)
        destination = end(old.destination)
        return Correction(old.piece, origin, destination) if origin and destination else None

    turns = []
    for turn in project.moves:
        destination = turn.move.destination
        move = Move(end(turn.move.origin), place(destination) or wall(destination))
        if destination and not (move.origin and move.destination):
            break
        corrections = [correction(old) for old in turn.corrections]
        if None in corrections:
            break
        turns.append(replace(turn, move=move, path=(), corrections=tuple(filter(None, corrections))))
    # The order of play goes clockwise by default, and a game or a puzzle must keep the one that it had.
    reordered = layout.teams != project.layout.teams and set(layout.teams) == set(project.layout.teams)
    order_matters = bool(turns or project.puzzle.rolls)
    pinned = project.layout.teams if reordered and order_matters else None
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
    row = box.top + box.height - 1 if down > 0 else box.top
    column = box.left + box.width - 1 if across > 0 else box.left
    return [Space(row, column), Space(row - down, column), Space(row, column - across)]


def _far_strip(box: Box, team: str) -> list[Space]:
    """Two spaces along the edge of the box, beside the corner that is opposite the team's own."""
    down, across = CORNERS[team]
    corner, upright, level = _corner_piece(box, team)
    near = level if down == across else upright
    arm = [near, Space(2 * near.row - corner.row, 2 * near.column - corner.column)]
    return [Space(box.height - 1 - row, box.width - 1 - column) for row, column in arm]
