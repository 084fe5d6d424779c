"""What a plain maze lacks to be a board for the game, fitted in with as little change to it as may be."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from minotaurus.board.bitboard import bitboard
from minotaurus.board.layout import AREA, BLOCK, GREEN, HEDGE, MAX_SIDE, OFF_BOARD, TEMPLE, Layout
from minotaurus.board.spaces import Space, Wall
from minotaurus.design.strokes import Box
from minotaurus.errors import InputError
from minotaurus.game.rules import HEROES_PER_TEAM

_CORNERS = {"blue": (0, 0), "red": (0, 1), "white": (1, 1), "yellow": (1, 0)}
"""As on the classic board, in shares of its height and width."""

_PLACES_TRIED = 40


class Addition(NamedTuple):
    offer: str
    done: str
    is_needed: Callable[[Layout], object]
    make: Callable[[Layout], Layout]


def _outside(layout: Layout) -> list[Space]:
    """The green round an outline of hedge. It does not run in through a gap of one space."""
    board = bitboard(layout.rows)
    hedges, stride = board.hedges, board.stride
    gaps = hedges << 1 & hedges >> 1 | hedges << stride & hedges >> stride
    rim = board.mask(_rim(layout)) & board.green
    outside = board.flood(rim & ~gaps, board.green & ~gaps)
    inside = board.green & ~outside
    encloses = (inside & ~gaps).bit_count() > 0 and 4 * inside.bit_count() > outside.bit_count()
    touches_play = board.spread(outside) & board.areas or any(outside & step for step in board.doorstep.values())
    return board.spaces(outside) if encloses and not touches_play else []


def _trimmed(layout: Layout) -> Layout:
    return layout.painted(dict.fromkeys(_outside(layout), OFF_BOARD))


def _rim(layout: Layout) -> list[Space]:
    """The spaces of the board that lie next to its outside."""
    board = bitboard(layout.rows)
    on_board = board.mask(Box.of(layout).spaces())
    on_board &= ~board.mask(layout.spaces(OFF_BOARD))
    return board.spaces(on_board & board.spread(board.everywhere & ~on_board))


def _open_rim(layout: Layout) -> list[Space]:
    return [space for space in _rim(layout) if layout[space] != HEDGE]


def _bordered(layout: Layout) -> Layout:
    """A way in and a way out are closed where they are; any more open edge gets a new hedge round it."""
    gaps = _open_rim(layout)
    if 4 * len(gaps) <= len(_rim(layout)) and all(layout[space] == GREEN for space in gaps):
        return layout.painted(dict.fromkeys(gaps, HEDGE))
    if max(layout.width, layout.height) + 2 > MAX_SIDE:
        raise InputError(f"there is no room for a border; boards go up to {MAX_SIDE} x {MAX_SIDE}")
    blank = OFF_BOARD * (layout.width + 2)
    rows = (blank, *(OFF_BOARD + row + OFF_BOARD for row in layout.rows), blank)
    walls = frozenset(Wall(*(Space(at.row + 1, at.column + 1) for at in wall)) for wall in layout.walls)
    wider = replace(layout, rows=rows, walls=walls)
    around = {near for space in _open_rim(wider) for near in _square(space.row - 1, space.column - 1, 3)}
    return wider.painted({space: HEDGE for space in around if wider[space] == OFF_BOARD})


def _teams(layout: Layout) -> list[str]:
    """Those that the drawing has some sign of, if they are enough for a game; else all four."""
    drawn = [team for team in _CORNERS if layout.block(team) or layout.area(team)]
    return drawn if len(drawn) > 1 else list(_CORNERS)


def _without_block(layout: Layout) -> list[str]:
    return [team for team in _teams(layout) if not layout.block(team)]


def _without_area(layout: Layout) -> list[str]:
    return [team for team in _teams(layout) if not layout.area(team)]


def _with_temple(layout: Layout) -> Layout:
    if not layout.spaces(TEMPLE):
        layout = layout.painted(_new_temple(layout))
    temple = layout.spaces(TEMPLE)
    around = {near for space in temple for near in _square(space.row - 1, space.column - 1, 3)}
    middle = [sum(axis) / len(temple) for axis in zip(*temple, strict=True)]
    inner = around - set(_rim(layout))
    for team in _without_area(layout):
        row, column = _CORNERS[team]
        towards = next(iter(layout.block(team)), (middle[0] + 9 * (2 * row - 1), middle[1] + 9 * (2 * column - 1)))
        free = [space for space in around if layout[space] == GREEN or (layout[space] == HEDGE and space in inner)]
        if len(free) < HEROES_PER_TEAM:
            raise InputError(f"there is no room beside the temple for {team}'s area")
        layout = layout.painted(dict.fromkeys(_nearest(free, *towards)[:HEROES_PER_TEAM], AREA[team]))
    return layout


def _new_temple(layout: Layout) -> dict[Space, str]:
    """In a clearing of 4 x 4, or 6 x 6 where there is room, so that every way that led through still does."""
    rim = set(_rim(layout))
    for side in (6, 4)[min(layout.width, layout.height) < 14 :]:
        corners = Box(0, 0, layout.height - side + 1, layout.width - side + 1).spaces()
        for row, column in _nearest(corners, (layout.height - side) / 2, (layout.width - side) / 2):
            clearing = _square(row, column, side)
            if all(
                layout[at] in GREEN + "".join(AREA.values()) or (layout[at] == HEDGE and at not in rim)
                for at in clearing
            ):
                temple = _square(row + side // 2 - 1, column + side // 2 - 1, 2)
                return {at: GREEN for at in clearing if layout[at] == HEDGE} | dict.fromkeys(temple, TEMPLE)
    raise InputError("there is no room for a temple, which takes 4 x 4 spaces with the areas round it")


def _with_blocks(layout: Layout) -> Layout:
    for team in _without_block(layout):
        if not (block := next(_block_places(layout, team), None)):
            raise InputError(f"there is no room for {team}'s starting block")
        layout = layout.painted(dict.fromkeys(block, BLOCK[team]))
    return layout


def _block_places(layout: Layout, team: str) -> Iterator[list[Space]]:
    """Near the team's corner, where a block closes no corridor. In a tight maze that is a dead end."""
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
            if doorstep and not doorstep & ~board.flood(doorstep & -doorstep, rest):
                yield block
    yield from ([space] for space in _nearest(board.spaces(free), *corner))


def _square(row: int, column: int, side: int) -> list[Space]:
    return Box(row, column, side, side).spaces()


def _nearest(spaces: Iterable[Space], row: float, column: float) -> list[Space]:
    return sorted(spaces, key=lambda space: ((space.row - row) ** 2 + (space.column - column) ** 2, space))


ADDITIONS = {
    "outline": Addition(
        "Take the green outside the outline off the board", "The outside was taken off the board.", _outside, _trimmed
    ),
    "border": Addition("Add a border of hedge", "The border was added.", _open_rim, _bordered),
    "temple": Addition(
        "Add the temple and the coloured areas",
        "The temple or areas that were missing were added, in place of any hedges there.",
        lambda layout: not layout.spaces(TEMPLE) or _without_area(layout),
        _with_temple,
    ),
    "blocks": Addition("Add the starting blocks", "The missing blocks were added.", _without_block, _with_blocks),
}
"""In the order in which they are made."""
