"""From wishes, and perhaps a half-drawn design, to a site on which they can be met; or to the conflict among them."""

import math
from collections import Counter
from dataclasses import replace
from random import Random
from typing import NamedTuple

from minotaurus.board.layout import AREA, DEFAULT_SPARE_WALLS, GREEN, HEDGE, Layout
from minotaurus.board.spaces import TEAMS
from minotaurus.design.bricks import Part, Stock, list_parts
from minotaurus.design.bricks.parts import BASEPLATE_SIDE
from minotaurus.design.bricks.shapes import STUDS
from minotaurus.design.bricks.stock import BASEPLATES, BORDER, HEDGES, WALLS
from minotaurus.design.generator.groundwork import furnished, is_one_half, mirrored, with_border
from minotaurus.design.generator.planting import Budget
from minotaurus.design.generator.plot import Plot
from minotaurus.design.generator.wishes import UNLIMITED, ConflictError, Wishes
from minotaurus.design.strokes import Box
from minotaurus.design.symmetry import BOTH, HALF_TURN, LEFT_RIGHT, NONE, QUARTER_TURN, TOP_BOTTOM
from minotaurus.design.validation import check
from minotaurus.files.project import Project

_SMALLEST_WITH_BORDER = 16
_SPACES_PER_WALL = 128
"""As on the classic board."""


class Site(NamedTuple):
    layout: Layout
    symmetry: str
    boxes: int | None
    """None if any bricks will do."""
    steps: list[int]
    """Of each team's shortest route as it stands. Hedges can only add to them."""

    @property
    def supply(self) -> str:
        return "one box" if self.boxes == 1 else f"{self.boxes} boxes"

    def budget(self) -> Budget:
        if not self.boxes:
            return Budget(UNLIMITED, UNLIMITED)
        stock = Stock.of(self.boxes)
        left = Counter(stock.shapes(HEDGES)) - Counter(list_parts(self.layout, stock).tilings[HEDGES].used)
        return Budget(sum(STUDS[shape] * count for shape, count in left.items()), stock.shapes(HEDGES)["1x3"])

    def walls_wanted(self) -> int:
        wanted = round(self.layout.width * self.layout.height / _SPACES_PER_WALL / 4) * 4
        at_hand = Stock.of(self.boxes).counts[Part(WALLS)] - self.layout.spare_walls if self.boxes else wanted
        return min(wanted, at_hand) - len(self.layout.walls)


def choose_site(wishes: Wishes, draft: Layout | None, random: Random) -> Site:
    plates = math.ceil(wishes.width / BASEPLATE_SIDE) * math.ceil(wishes.height / BASEPLATE_SIDE)
    boxes = None if wishes.any_bricks else wishes.boxes or plates
    if draft is None:
        square = wishes.width == wishes.height and plates == 1
        symmetry = wishes.symmetry or random.choice([BOTH, BOTH, QUARTER_TURN if square else BOTH])
        return _site(_blank(wishes, boxes), symmetry, wishes, boxes)
    rim = Box.of(draft).rim()
    if 4 * sum(draft[space] == HEDGE for space in rim) >= len(rim):
        draft = with_border(draft)
    if wishes.teams is None and is_one_half(draft):
        wishes = replace(wishes, teams=len(TEAMS))
    for symmetry in [wishes.symmetry] if wishes.symmetry else _fitting_symmetries(draft):
        try:
            return _site(mirrored(draft, symmetry), symmetry, wishes, boxes)
        except ConflictError as conflict:
            if symmetry == wishes.symmetry != NONE and mirrored(draft, symmetry) != draft:
                raise ConflictError(f"with what is drawn repeated in {symmetry} symmetry, {conflict}") from None
    return _site(draft, wishes.symmetry or NONE, wishes, boxes)


def _blank(wishes: Wishes, boxes: int | None) -> Layout:
    """It has a border unless the boxes' long bricks do not fit this size."""
    spares = min(max(wishes.width * wishes.height // _SPACES_PER_WALL, 2), 2 * DEFAULT_SPARE_WALLS)
    spares = min(spares, DEFAULT_SPARE_WALLS * boxes) if boxes else spares
    bare = Layout((GREEN * wishes.width,) * wishes.height, spare_walls=spares)
    if min(bare.width, bare.height) < _SMALLEST_WITH_BORDER:
        return bare
    bordered = with_border(bare)
    missing = list_parts(bordered, Stock.of(boxes)).missing if boxes else {}
    return bare if any(part.use == BORDER for part in missing) else bordered


def _fitting_symmetries(draft: Layout) -> list[str]:
    """Those under which the copies of what is drawn do not run into it, the most regular first."""

    def blemishes(layout: Layout) -> int:
        return plot.blemishes(plot.board.mask(layout.spaces(HEDGE)) & ~plot.rim)

    plot = Plot(draft, NONE, 2)
    orders = {BOTH: 4, QUARTER_TURN: 4, LEFT_RIGHT: 2, TOP_BOTTOM: 2, HALF_TURN: 2}
    if draft.width != draft.height:
        del orders[QUARTER_TURN]
    return [name for name, order in orders.items() if blemishes(mirrored(draft, name)) <= order * blemishes(draft)]


def _site(draft: Layout, symmetry: str, wishes: Wishes, boxes: int | None) -> Site:
    layout = furnished(draft, wishes.teams, symmetry)
    report = check(Project(layout=layout))
    if wishes.route and all((wishes.route - len(found.route)) % 2 for found in report.teams.values()):
        # A detour adds an even number of steps, so the odd one is made up at the start.
        layout = furnished(draft, wishes.teams, symmetry, step_ahead=True)
        report = check(Project(layout=layout))
    if not report.valid:
        raise ConflictError(f"the design cannot be completed by adding to it: {report.problems[0].message}")
    plot = Plot(layout, NONE, 1)
    if lost := plot.out_of_reach(0):
        raise ConflictError(f"all green must be within reach, but what is drawn shuts in {lost[0]}")
    for team, found in () if plot.is_open(0) else report.teams.items():
        if found.chokepoints:
            raise ConflictError(
                f"each team needs two separate routes, but all of {team}'s pass through {found.chokepoints[0]}"
            )
    site = Site(layout, symmetry, boxes, [len(found.route) for found in report.teams.values()])
    if wishes.route and wishes.route < max(site.steps):
        raise ConflictError(
            f"a route of {wishes.route} steps is too short for this {layout.width} x {layout.height} board, where it "
            f"takes {max(site.steps)} before any hedge is added; ask for a longer route or a smaller board"
        )
    # A shortest route enters no space twice, and a second one has to fit beside it.
    room = sum(len(layout.spaces(sign)) for sign in (GREEN, *AREA.values())) // 2
    if wishes.route and wishes.route > room:
        raise ConflictError(
            f"a route of {wishes.route} steps is too long for this {layout.width} x {layout.height} board, which has "
            f"no room for two separate routes of over {room}; ask for a shorter route or a larger board"
        )
    if boxes and (missing := list_parts(layout, Stock.of(boxes)).missing):
        if Part(BASEPLATES) in missing:
            lack = f"a {layout.width} x {layout.height} board takes {boxes + missing[Part(BASEPLATES)]} baseplates"
        else:
            lack = f"what is drawn lacks {', '.join(f'{count} of {part}' for part, count in missing.items())}"
        raise ConflictError(f"it cannot be built from {site.supply}: {lack}; allow more boxes, or any bricks")
    return site
