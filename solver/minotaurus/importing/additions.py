"""What a plain maze lacks to be a board for the game, fitted in with as little change to it as may be."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from minotaurus.board.bitboard import bitboard, top_bit
from minotaurus.board.layout import AREA, BLOCK, GREEN, HEDGE, MAX_SIDE, OFF_BOARD, TEMPLE, TERRAIN, Layout
from minotaurus.board.spaces import Passage, Space, Wall
from minotaurus.design.strokes import Box
from minotaurus.errors import InputError
from minotaurus.game.rules import HEROES_PER_TEAM

_CORNERS = {"blue": (0, 0), "red": (0, 1), "white": (1, 1), "yellow": (1, 0)}
"""Each team's corner on the classic board, in shares of its height and its width."""

_PLACES_TRIED = 40
_COST_OF_A_GAP = 5
"""In steps: a gap is cut in a hedge only where it saves as many."""


class Marks(NamedTuple):
    """Where a maze's own letters would have blocks and the temple."""

    starts: list[Space]
    goal: list[Space]
    in_corners: bool = False
    """The blocks are the box's corner pieces, as on the classic board."""

    def moved(self, by: int) -> "Marks":
        """The marks so many spaces further down and to the right, as they are after a border is added."""
        return self._replace(starts=_moved(self.starts, by), goal=_moved(self.goal, by))


class Addition(NamedTuple):
    """One part that a maze may lack."""

    offer: str
    """The words with which it is offered to the user."""
    done: str
    """The note when it has been added."""
    is_needed: Callable[[Layout], object]
    make: Callable[[Layout, Marks], Layout]


def _outside(layout: Layout) -> list[Space]:
    """The green round an outline of hedge. It does not run in through a gap of one space."""
    board = bitboard(layout.rows)
    hedges = board.hedges
    stride = board.stride
    gaps = hedges << 1 & hedges >> 1 | hedges << stride & hedges >> stride
    rim = board.mask(_rim(layout)) & board.green
    outside = board.flood(rim & ~gaps, board.green & ~gaps)
    inside = board.green & ~outside
    encloses = bool(inside & ~gaps) and 4 * inside.bit_count() > outside.bit_count()
    touches_play = board.spread(outside) & board.areas or any(outside & step for step in board.doorstep.values())
    return board.spaces(outside) if encloses and not touches_play else []


def _without_outside(layout: Layout, _: Marks) -> Layout:
    return layout.painted(dict.fromkeys(_outside(layout), OFF_BOARD))


_ALL_TO_GREEN = str.maketrans(dict.fromkeys(TERRAIN - {OFF_BOARD}, GREEN))


def _rim(layout: Layout) -> list[Space]:
    """The spaces of the board that lie next to its outside."""
    board = bitboard(layout.rows)
    on_board = bitboard(tuple(row.translate(_ALL_TO_GREEN) for row in layout.rows)).green
    return board.spaces(on_board & board.spread(board.everywhere & ~on_board))


def _open_rim(layout: Layout) -> list[Space]:
    return [space for space in _rim(layout) if layout[space] != HEDGE]


def _with_border(layout: Layout, _: Marks) -> Layout:
    """A way in and a way out are closed where they are; any more open edge gets a new hedge round it."""
    gaps = _open_rim(layout)
    if 4 * len(gaps) <= len(_rim(layout)) and all(layout[space] == GREEN for space in gaps):
        return layout.painted(dict.fromkeys(gaps, HEDGE))
    if max(layout.width, layout.height) + 2 > MAX_SIDE:
        raise InputError(f"there is no room for a border; boards go up to {MAX_SIDE} x {MAX_SIDE}")
    blank = OFF_BOARD * (layout.width + 2)
    wider = replace(
        layout,
        rows=(blank, *(OFF_BOARD + row + OFF_BOARD for row in layout.rows), blank),
        walls=frozenset(Wall(*_moved(wall, 1)) for wall in layout.walls),
        passages=frozenset(Passage(*_moved(passage, 1)) for passage in layout.passages),
        shelters=frozenset(_moved(layout.shelters, 1)),
    )
    around = {near for space in _open_rim(wider) for near in _square(space.row - 1, space.column - 1, 3)}
    return wider.painted({space: HEDGE for space in around if wider[space] == OFF_BOARD})


def _teams(layout: Layout) -> list[str]:
    """The teams that the drawing has some sign of, if they are enough for a game; else all four."""
    drawn = [team for team in _CORNERS if layout.block(team) or layout.area(team)]
    return drawn if len(drawn) > 1 else list(_CORNERS)


def _without_block(layout: Layout) -> list[str]:
    return [team for team in _teams(layout) if not layout.block(team)]


def _without_area(layout: Layout) -> list[str]:
    return [team for team in _teams(layout) if not layout.area(team)]


def _with_temple(layout: Layout, marks: Marks) -> Layout:
    """Each area that is missing goes beside the temple, on the side towards its team's block or corner."""
    if not layout.spaces(TEMPLE):
        layout = layout.painted(_new_temple(layout, marks))
    temple = layout.spaces(TEMPLE)
    around = {near for space in temple for near in _square(space.row - 1, space.column - 1, 3)}
    middle = [sum(axis) / len(temple) for axis in zip(*temple, strict=True)]
    inner = around - set(_rim(layout))
    for team in _without_area(layout):
        is_low, is_right = _CORNERS[team]
        towards_corner = middle[0] + (9 if is_low else -9), middle[1] + (9 if is_right else -9)
        towards = next(iter(layout.block(team)), towards_corner)
        free = [space for space in around if layout[space] == GREEN or (layout[space] == HEDGE and space in inner)]
        if len(free) < HEROES_PER_TEAM:
            raise InputError(f"there is no room beside the temple for {team}'s area")
        layout = layout.painted(dict.fromkeys(_nearest(free, *towards)[:HEROES_PER_TEAM], AREA[team]))
    return layout


def _new_temple(layout: Layout, marks: Marks) -> dict[Space, str]:
    """The signs to paint for a temple in a clearing of 4 x 4 or 6 x 6, so that no way is cut."""
    rim = set(_rim(layout))
    if marks.goal:
        middle = [sum(axis) / len(axis) + 0.5 for axis in zip(*marks.goal, strict=True)]
    else:
        middle = [layout.height / 2, layout.width / 2]

    def can_be_cleared(space: Space) -> bool:
        if space in marks.starts:
            return False
        return layout[space] in (GREEN, *AREA.values()) or (layout[space] == HEDGE and space not in rim)

    room = min(*middle, layout.height - middle[0], layout.width - middle[1])
    sides = [6, 4] if room >= 7 else [4]
    for side in sides:
        corners = Box(0, 0, layout.height - side + 1, layout.width - side + 1).spaces()
        for row, column in _nearest(corners, middle[0] - side / 2, middle[1] - side / 2):
            clearing = _square(row, column, side)
            if all(can_be_cleared(space) for space in clearing):
                temple = _square(row + side // 2 - 1, column + side // 2 - 1, 2)
                return {at: GREEN for at in clearing if layout[at] == HEDGE} | dict.fromkeys(temple, TEMPLE)
    raise InputError("there is no room for a temple, which takes 4 x 4 spaces with the areas round it")


def _with_blocks(layout: Layout, marks: Marks) -> Layout:
    """Blocks go on the maze's own starts, then in the box's corners if that is wanted, then wherever there is room."""
    board = bitboard(layout.rows)
    starts = board.mask(marks.starts)
    for start in sorted(board.spaces(region)[0] for region in board.regions(starts, starts)):
        teams = _without_block(layout)
        if teams and layout[start] in (GREEN, HEDGE):
            share = start.row / layout.height, start.column / layout.width
            nearest = min(teams, key=lambda team: math.dist(_CORNERS[team], share))
            layout = layout.painted({start: BLOCK[nearest]})
    if marks.in_corners:
        for team in _without_block(layout):
            piece = _corner_piece(layout, team)
            if all(layout[space] in (GREEN, HEDGE) for space in piece):
                layout = layout.painted(dict.fromkeys(piece, BLOCK[team]))
    for team in _without_block(layout):
        block = next(_block_places(layout, team), None)
        if block is None:
            raise InputError(f"there is no room for {team}'s starting block")
        layout = layout.painted(dict.fromkeys(block, BLOCK[team]))
    return layout


def _corner_piece(layout: Layout, team: str) -> list[Space]:
    """The three spaces just inside the border, in the team's corner."""
    is_low, is_right = _CORNERS[team]
    row, next_row = (layout.height - 2, layout.height - 3) if is_low else (1, 2)
    column, next_column = (layout.width - 2, layout.width - 3) if is_right else (1, 2)
    return [Space(row, column), Space(next_row, column), Space(row, next_column)]


def _block_places(layout: Layout, team: str) -> Iterator[list[Space]]:
    """Places near the team's corner, first those that close no corridor. In a tight maze that is a dead end."""
    board = bitboard(layout.rows)
    ground = board.walkable & ~board.mask(space for wall in layout.walls for space in wall)
    ground = board.flood(board.areas, ground) or ground
    free = board.green & ground & ~board.spread(board.areas)
    for other in layout.teams:
        free &= ~board.doorstep[other]
    row, column = _CORNERS[team]
    corner = row * (layout.height - 1), column * (layout.width - 1)
    for space in islice(_nearest(board.spaces(free), *corner), _PLACES_TRIED):
        beside = _nearest(board.spaces(board.spread(board.mask([space])) & free), *corner)
        for block in [space, *beside[:2]], [space]:
            rest = ground & ~board.mask(block)
            doorstep = board.spread(board.mask(block)) & rest
            if doorstep and not doorstep & ~board.flood(top_bit(doorstep), rest):
                yield block
    yield from ([space] for space in _nearest(board.spaces(free), *corner))


def has_frame(layout: Layout) -> bool:
    """Whether a hedge runs round the grid's edge, but for a way in and a way out."""
    corners = [layout.rows[row][column] for row in (0, -1) for column in (0, -1)]
    return set(corners) == {HEDGE} and len(_open_rim(layout)) < 0.15 * len(_rim(layout))


def with_two_ways(layout: Layout) -> Layout:
    """Cut gaps in the hedges until each team has two separate ways to its area, and nearly straight ones.

    A maze has one winding way, on which no wall could ever land.
    """
    import networkx as nx

    kept = {*_rim(layout), *(space for wall in layout.walls for space in wall)}
    ground = {*layout.spaces(GREEN), *layout.spaces(HEDGE)} - kept
    for team in layout.teams:
        block = layout.block(team)
        area = layout.area(team)
        opened: list[Space] = []
        spaces = ground | {*block, *area}
        graph: nx.DiGraph[Space] = nx.DiGraph()
        graph.add_nodes_from(sorted(spaces))
        for space in sorted(ground | {*block}):
            for near in spaces.intersection(space.neighbours()):
                graph.add_edge(space, near, weight=_COST_OF_A_GAP if layout[near] == HEDGE else 1)
        for _ in range(2):
            ways = nx.multi_source_dijkstra_path(graph, set(block))
            if reached := [ways[space] for space in area if space in ways]:
                cheapest = min(reached, key=lambda way: nx.path_weight(graph, way, "weight"))
                between_ends = cheapest[1:-1]
                opened += between_ends
                graph.remove_nodes_from(between_ends)
        layout = layout.painted({space: GREEN for space in opened if layout[space] == HEDGE})
    return layout


def _moved(spaces: Iterable[Space], by: int) -> list[Space]:
    return [Space(row + by, column + by) for row, column in spaces]


def _square(row: int, column: int, side: int) -> list[Space]:
    return Box(row, column, side, side).spaces()


def _nearest(spaces: Iterable[Space], row: float, column: float) -> list[Space]:
    return sorted(spaces, key=lambda space: ((space.row - row) ** 2 + (space.column - column) ** 2, space))


ADDITIONS = {
    "outline": Addition(
        "Take the green outside the outline off the board",
        "The outside was taken off the board.",
        _outside,
        _without_outside,
    ),
    "border": Addition("Add a border of hedge", "The border was added.", _open_rim, _with_border),
    "temple": Addition(
        "Add the temple and the coloured areas",
        "The temple or areas that were missing were added, in place of any hedges there.",
        lambda layout: not layout.spaces(TEMPLE) or _without_area(layout),
        _with_temple,
    ),
    "blocks": Addition("Add the starting blocks", "The missing blocks were added.", _without_block, _with_blocks),
}
"""The additions by their names, in the order in which they are made."""
