"""From what is asked of a labyrinth, and perhaps a draft, to a board with all but its hedges; or to the conflict."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations
from random import Random
from typing import NamedTuple

from minotaurus.board.layout import (
    AREA,
    BASEPLATE_SIDE,
    BLOCK,
    DEFAULT_SPARE_WALLS,
    GREEN,
    HEDGE,
    MAX_SIDE,
    TEMPLE,
    Layout,
    terrain_name,
)
from minotaurus.board.spaces import TEAMS, Space, Wall
from minotaurus.bricks.parts import list_parts_within
from minotaurus.bricks.shapes import STUDS
from minotaurus.bricks.stock import BASEPLATES, BORDER, HEDGES, MAX_BOXES, WALLS, Part, Stock, describe_stock
from minotaurus.design.features import with_images
from minotaurus.design.generator.motifs import UNLIMITED, Plot
from minotaurus.design.generator.planting import Budget
from minotaurus.design.routes import route_graph
from minotaurus.design.strokes import Box
from minotaurus.design.symmetry import (
    BOTH,
    CORNERS,
    HALF_TURN,
    LEFT_RIGHT,
    NONE,
    QUARTER_TURN,
    SYMMETRIES,
    TOP_BOTTOM,
    images,
    mirrors,
)
from minotaurus.design.validation import Report, check
from minotaurus.errors import ConflictError, InputError, check_count
from minotaurus.work.control import Control

SMALLEST_SIDE = 12
WIDEST_CORRIDOR = 4


@dataclass(frozen=True)
class Requirements:
    """None leaves the choice to the generator."""

    width: int
    height: int
    teams: int | None
    symmetry: str | None
    route: int | None
    corridor: int | None
    boxes: int | None
    bricks: str | Mapping[str, int]
    any_bricks: bool

    def __post_init__(self) -> None:
        for side in self.width, self.height:
            _check_range("each side of a generated board", side, SMALLEST_SIDE, MAX_SIDE)
        _check_range("the number of teams", self.teams, 2, len(TEAMS))
        _check_range("the route's length", self.route, 1, MAX_SIDE * MAX_SIDE)
        _check_range("the corridors' width", self.corridor, 1, WIDEST_CORRIDOR)
        _check_range("the number of boxes", self.boxes, 0 if self.bricks else 1, MAX_BOXES)
        if self.symmetry not in (None, *SYMMETRIES):
            raise InputError(f"{self.symmetry!r} is not a symmetry; choose from {', '.join(SYMMETRIES)}")
        if (self.boxes or self.bricks) and self.any_bricks:
            raise InputError("give a number of boxes or loose bricks, or allow any bricks, not both")
        if self.symmetry == QUARTER_TURN and self.width != self.height:
            raise ConflictError(f"quarter-turn symmetry needs a square board, not {self.width} x {self.height}")

    @property
    def plates(self) -> int:
        return math.ceil(self.width / BASEPLATE_SIDE) * math.ceil(self.height / BASEPLATE_SIDE)

    @property
    def box_count(self) -> int:
        return self.plates if self.boxes is None else self.boxes

    @cached_property
    def stock(self) -> Stock | None:
        """None if any bricks will do."""
        return None if self.any_bricks else Stock.of(self.box_count, self.bricks)

    @property
    def supply(self) -> str:
        return describe_stock(self.box_count, bool(self.bricks))


def _check_range(name: str, value: int | None, least: int, most: int) -> None:
    if value is not None:
        check_count(name, value, most, least)


_SMALLEST_WITH_BORDER = 16
_SPACES_PER_WALL = 128
"""As on the classic board."""


class Site(NamedTuple):
    layout: Layout
    symmetry: str
    steps: list[int]
    """Of each team's shortest route as it stands. Hedges can only add to them."""
    budget: Budget
    """The hedge bricks that are left."""
    walls: int
    """How many to add."""


def choose_site(wanted: Requirements, draft: Layout | None, random: Random, control: Control) -> Site:
    if draft is None:
        square = wanted.width == wanted.height and wanted.plates == 1
        symmetry = wanted.symmetry or random.choice([BOTH, BOTH, QUARTER_TURN if square else BOTH])
        return _site(_blank(wanted, control), symmetry, wanted, control)
    rim = Box.of(draft).rim()
    if 4 * sum(draft[space] == HEDGE for space in rim) >= len(rim):
        draft = with_border(draft)
    if wanted.teams is None and is_one_half(draft):
        wanted = replace(wanted, teams=len(TEAMS))
    for symmetry in [wanted.symmetry] if wanted.symmetry else _fitting_symmetries(draft, control):
        try:
            # Passages and shelters change the game, so they are repeated only where that is plainly meant.
            marked = with_images(draft, symmetry) if wanted.symmetry or is_one_half(draft) else draft
            return _site(mirrored(marked, symmetry), symmetry, wanted, control)
        except ConflictError as conflict:
            if symmetry == wanted.symmetry != NONE and mirrored(draft, symmetry) != draft:
                raise ConflictError(f"with what is drawn repeated in {symmetry} symmetry, {conflict}") from None
    return _site(draft, wanted.symmetry or NONE, wanted, control)


def _blank(wanted: Requirements, control: Control) -> Layout:
    """It has a border unless the boxes' long bricks do not fit this size."""
    spares = min(max(wanted.width * wanted.height // _SPACES_PER_WALL, 2), 2 * DEFAULT_SPARE_WALLS)
    spares = min(spares, wanted.stock.counts.get(Part(WALLS), 0) // 2) if wanted.stock else spares
    bare = Layout((GREEN * wanted.width,) * wanted.height, spare_walls=spares)
    if min(bare.width, bare.height) < _SMALLEST_WITH_BORDER:
        return bare
    bordered = with_border(bare)
    missing = list_parts_within(control, bordered, wanted.stock).missing if wanted.stock else {}
    return bare if any(part.use == BORDER for part in missing) else bordered


def _fitting_symmetries(draft: Layout, control: Control) -> list[str]:
    """Those under which the copies of what is drawn do not run into it, the most regular first."""

    def blemishes(layout: Layout) -> int:
        control.check()
        return plot.blemishes(plot.board.mask(layout.spaces(HEDGE)) & ~plot.rim)

    plot = Plot(draft, NONE, 2)
    orders = {BOTH: 4, QUARTER_TURN: 4, LEFT_RIGHT: 2, TOP_BOTTOM: 2, HALF_TURN: 2}
    if draft.width != draft.height:
        del orders[QUARTER_TURN]
    return [name for name, order in orders.items() if blemishes(mirrored(draft, name)) <= order * blemishes(draft)]


def _site(draft: Layout, symmetry: str, wanted: Requirements, control: Control) -> Site:
    layout = furnished(draft, wanted.teams, symmetry)
    report = checked(layout, control)
    if wanted.route and all((wanted.route - len(found.route)) % 2 for found in report.teams.values()):
        # A detour adds an even number of steps, so the odd one is made up at the start.
        layout = furnished(draft, wanted.teams, symmetry, step_ahead=True)
        report = checked(layout, control)
    if not report.valid:
        raise ConflictError(f"the design cannot be completed by adding to it: {report.problems[0].message}")
    plot = Plot(layout, NONE, 1)
    if lost := plot.out_of_reach(0):
        raise ConflictError(f"all green must be within reach, but what is drawn shuts in {lost[0]}")
    for team in () if plot.is_open(0) else report.teams:
        control.check()
        if chokepoints := route_graph(layout, layout.walls).chokepoints(team):
            raise ConflictError(
                f"each team needs two separate routes, but all of {team}'s pass through {chokepoints[0]}"
            )
    steps = [len(found.route) for found in report.teams.values()]
    if wanted.route and wanted.route < max(steps):
        raise ConflictError(
            f"a route of {wanted.route} steps is too short for this {layout.width} x {layout.height} board, where it "
            f"takes {max(steps)} before any hedge is added; ask for a longer route or a smaller board"
        )
    # A shortest route enters no space twice, and a second one has to fit beside it.
    room = sum(len(layout.spaces(sign)) for sign in (GREEN, *AREA.values())) // 2
    if wanted.route and wanted.route > room:
        raise ConflictError(
            f"a route of {wanted.route} steps is too long for this {layout.width} x {layout.height} board, which has "
            f"no room for two separate routes of over {room}; ask for a shorter route or a larger board"
        )
    walls = round(layout.width * layout.height / _SPACES_PER_WALL / 4) * 4
    if not (stock := wanted.stock):
        return Site(layout, symmetry, steps, Budget(UNLIMITED, UNLIMITED), walls - len(layout.walls))
    parts = list_parts_within(control, layout, stock)
    if missing := parts.missing:
        if Part(BASEPLATES) in missing:
            lack = f"a {layout.width} x {layout.height} board takes {parts.needed[Part(BASEPLATES)]} baseplates"
        else:
            lack = f"what is drawn lacks {', '.join(f'{count} of {part}' for part, count in missing.items())}"
        raise ConflictError(f"it cannot be built from {wanted.supply}: {lack}; allow more boxes, or any bricks")
    at_hand = Counter(stock.shapes(HEDGES))
    studs = sum(STUDS[shape] * count for shape, count in (at_hand - parts.tilings[HEDGES].used).items())
    walls = min(walls, stock.counts.get(Part(WALLS), 0) - layout.spare_walls) - len(layout.walls)
    return Site(layout, symmetry, steps, Budget(studs, at_hand["1x3"] + at_hand["1x1"]), walls)


def checked(layout: Layout, control: Control) -> Report:
    control.check()
    report = check(layout)
    control.check()
    return report


Corner = tuple[int, int]


def is_one_half(layout: Layout) -> bool:
    """Whether all its inner hedges and starting blocks lie to one side of a middle line."""
    hedges = set(layout.spaces(HEDGE)) - set(Box.of(layout).rim())
    drawn = hedges.union(*map(layout.block, CORNERS))
    sides = (0, 1), (0, -1), (1, 0), (-1, 0)
    return bool(hedges) and any(all(_leaning(layout, space, side) >= 0 for space in drawn) for side in sides)


def with_border(layout: Layout) -> Layout:
    return layout.painted({space: HEDGE for space in Box.of(layout).rim() if _is_bare(layout, space)})


def mirrored(layout: Layout, symmetry: str) -> Layout:
    """With the images of its hedges, temple and walls, wherever there is bare green for them."""
    for sign in HEDGE, TEMPLE:
        copies = {image for space in layout.spaces(sign) for image in images(space, layout, symmetry)}
        layout = layout.painted({space: sign for space in copies if _is_bare(layout, space)})
    for wall in sorted(layout.walls):
        for ends in zip(*(images(space, layout, symmetry) for space in wall), strict=True):
            if all(_is_bare(layout, space) for space in ends):
                layout = replace(layout, walls=layout.walls | {Wall.between(*ends)})
    return layout


def furnished(layout: Layout, count: int | None, symmetry: str, step_ahead: bool = False) -> Layout:
    """With whatever it lacks of the temple and of `count` teams' blocks and areas.

    `step_ahead` turns new blocks so that they lie one step nearer to the temple.
    """
    if not layout.spaces(TEMPLE):
        square = [Space(layout.height // 2 - down, layout.width // 2 - across) for down in (0, 1) for across in (0, 1)]
        layout = _placed(layout, square, TEMPLE)
    temple = layout.spaces(TEMPLE)
    # On a side of odd length the temple is off centre; the areas still go round the board's middle.
    middle = all(abs(2 * at.row + 1 - layout.height) < 3 and abs(2 * at.column + 1 - layout.width) < 3 for at in temple)
    court = [*temple, *(Space(layout.height - 1 - row, layout.width - 1 - column) for row, column in temple * middle)]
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
    drawn = {team: part[0] for team in CORNERS if (part := layout.block(team) or layout.area(team))}

    def agreement(choice: Sequence[Corner]) -> int:
        return sum(_leaning(layout, *pair) for pair in zip(drawn.values(), choice, strict=True))

    corners = dict(zip(drawn, max(permutations(CORNERS.values(), len(drawn)), key=agreement), strict=True))
    if count is not None and len(corners) > count:
        raise ConflictError(f"{count} teams are wished for, but the design already has {len(corners)}")
    # Two teams take corners that the symmetry makes alike.
    second = {LEFT_RIGHT: "blue", TOP_BOTTOM: "white"}.get(symmetry, "yellow")
    missing = [team for team in dict.fromkeys(["red", second, *CORNERS]) if team not in corners]
    for team in missing[: (count or (len(corners) if len(corners) > 1 else len(CORNERS))) - len(corners)]:
        corners[team] = next(corner for corner in (CORNERS[team], *CORNERS.values()) if corner not in corners.values())
    return corners


def _corner_piece(around: Sequence[Space], corner: Corner, outset: int) -> list[Space]:
    """Three spaces that fit the corner of the rectangle round some spaces, or of a larger one."""
    down, across = corner
    row = down * (max(down * space.row for space in around) + outset)
    column = across * (max(across * space.column for space in around) + outset)
    return [Space(row, column), Space(row - down, column), Space(row, column - across)]


def _placed(layout: Layout, shape: Sequence[Space], sign: str) -> Layout:
    """The shape where it is wanted, or else as near as there is room."""
    row, column = shape[0]
    for to in sorted(Box.of(layout).spaces(), key=lambda space: abs(space.row - row) + abs(space.column - column)):
        spaces = [Space(at.row + to.row - row, at.column + to.column - column) for at in shape]
        if all(_is_bare(layout, space) for space in spaces):
            return layout.painted(dict.fromkeys(spaces, sign))
    raise ConflictError(f"what is drawn leaves no room for {terrain_name(sign)}")


def _is_bare(layout: Layout, space: Space) -> bool:
    marked = space in layout.marked or any(space in wall for wall in layout.walls)
    return layout[space] == GREEN and not marked
