"""Adds to a draft all but new hedges: its border, its mirror images, the temple, and the teams' blocks and areas."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from minotaurus.board.layout import (
    AREA,
    BLOCK,
    GREEN,
    HEDGE,
    TEMPLE,
    Layout,
    terrain_name,
)
from minotaurus.board.spaces import Space, Wall
from minotaurus.design.strokes import Box
from minotaurus.design.symmetry import (
    BOTH,
    CORNERS,
    LEFT_RIGHT,
    QUARTER_TURN,
    TOP_BOTTOM,
    images,
    mirrors,
)
from minotaurus.errors import ConflictError

Corner = tuple[int, int]
"""Up or down, then left or right, as in `CORNERS`."""


def is_one_half(layout: Layout) -> bool:
    """Whether all its inner hedges and starting blocks lie to one side of a middle line."""
    hedges = set(layout.spaces(HEDGE)) - set(Box.of(layout).rim())
    drawn = hedges.union(*map(layout.block, CORNERS))
    sides = (0, 1), (0, -1), (1, 0), (-1, 0)
    return bool(hedges) and any(all(_leaning(layout, space, side) >= 0 for space in drawn) for side in sides)


def with_border(layout: Layout) -> Layout:
    """The layout with a hedge on every bare space of its rim."""
    return layout.painted({space: HEDGE for space in Box.of(layout).rim() if _is_bare(layout, space)})


def mirrored(layout: Layout, symmetry: str) -> Layout:
    """The layout with the images of its hedges, temple and walls, wherever there is bare green for them."""
    for sign in HEDGE, TEMPLE:
        copies = {image for space in layout.spaces(sign) for image in images(space, layout, symmetry)}
        layout = layout.painted({space: sign for space in copies if _is_bare(layout, space)})
    for wall in sorted(layout.walls):
        for ends in zip(*(images(space, layout, symmetry) for space in wall), strict=True):
            if all(_is_bare(layout, space) for space in ends):
                layout = replace(layout, walls=layout.walls | {Wall.between(*ends)})
    return layout


def furnished(layout: Layout, count: int | None, symmetry: str, step_ahead: bool = False) -> Layout:
    """The layout with whatever it lacks of the temple and of `count` teams' blocks and areas.

    `step_ahead` turns new blocks so that they lie one step nearer to the temple.
    """
    if not layout.spaces(TEMPLE):
        square = [Space(layout.height // 2 - down, layout.width // 2 - across) for down in (0, 1) for across in (0, 1)]
        layout = _placed(layout, square, TEMPLE)
    temple = layout.spaces(TEMPLE)
    # On a side of odd length the temple is off centre; the areas still go round the board's middle.
    middle = all(abs(2 * at.row + 1 - layout.height) < 3 and abs(2 * at.column + 1 - layout.width) < 3 for at in temple)
    court = list(temple)
    if middle:
        court += [Space(layout.height - 1 - row, layout.width - 1 - column) for row, column in temple]
    field = [space for space in Box.of(layout).spaces() if layout[space] != HEDGE]
    corners = _team_corners(layout, count, symmetry)
    turns = mirrors(layout, symmetry if symmetry == QUARTER_TURN else BOTH)
    for team, corner in corners.items():
        block = _corner_piece(field, corner, 0)
        if step_ahead:
            block[1] = Space(block[1].row, block[2].column)
        for signs, usual in (AREA, _corner_piece(court, corner, 1)), (BLOCK, block):
            if not layout.spaces(signs[team]):
                # What is missing is modelled on what is there, so that the teams start out alike.
                model = max((layout.spaces(signs[other]) for other in corners), key=len)
                copies = [[turn(space) for space in model] for turn in turns] if model else [usual]
                shape = max(copies, key=lambda copy: _leaning(layout, copy[0], corner))
                layout = _placed(layout, shape, signs[team])
    return layout


def _leaning(layout: Layout, space: Space, corner: Corner) -> int:
    """How far a space lies towards a corner."""
    return corner[0] * (2 * space.row + 1 - layout.height) + corner[1] * (2 * space.column + 1 - layout.width)


def _team_corners(layout: Layout, count: int | None, symmetry: str) -> dict[str, Corner]:
    """A corner for each team: the nearest for those that are drawn, and the usual one, if free, for the others."""
    drawn = {team: part[0] for team in CORNERS if (part := layout.block(team) or layout.area(team))}

    def agreement(choice: Sequence[Corner]) -> int:
        return sum(_leaning(layout, *pair) for pair in zip(drawn.values(), choice, strict=True))

    corners = dict(zip(drawn, max(permutations(CORNERS.values(), len(drawn)), key=agreement), strict=True))
    if count is not None and len(corners) > count:
        raise ConflictError(f"{count} teams are wished for, but the design already has {len(corners)}")
    # Two teams take corners that the symmetry makes alike.
    second = {LEFT_RIGHT: "blue", TOP_BOTTOM: "white"}.get(symmetry, "yellow")
    missing = [team for team in dict.fromkeys(["red", second, *CORNERS]) if team not in corners]
    if count is None:
        count = len(corners) if len(corners) > 1 else len(CORNERS)
    for team in missing[: count - len(corners)]:
        corners[team] = next(corner for corner in (CORNERS[team], *CORNERS.values()) if corner not in corners.values())
    return corners


def _corner_piece(around: Sequence[Space], corner: Corner, outset: int) -> list[Space]:
    """Three spaces that fit the corner of the rectangle round some spaces, or of a larger one."""
    down, across = corner
    row = down * (max(down * space.row for space in around) + outset)
    column = across * (max(across * space.column for space in around) + outset)
    return [Space(row, column), Space(row - down, column), Space(row, column - across)]


def _placed(layout: Layout, shape: Sequence[Space], sign: str) -> Layout:
    """The layout with a shape where it is wanted, or else as near as there is room."""
    row, column = shape[0]
    for to in sorted(Box.of(layout).spaces(), key=lambda space: abs(space.row - row) + abs(space.column - column)):
        spaces = [Space(at.row + to.row - row, at.column + to.column - column) for at in shape]
        if all(_is_bare(layout, space) for space in spaces):
            return layout.painted(dict.fromkeys(spaces, sign))
    raise ConflictError(f"what is drawn leaves no room for {terrain_name(sign)}")


def _is_bare(layout: Layout, space: Space) -> bool:
    return layout[space] == GREEN and space not in layout.marked and not any(space in wall for wall in layout.walls)
