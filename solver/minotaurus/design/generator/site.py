"""From what is asked of a labyrinth, and perhaps a draft, to a board with all but its hedges; or to the conflict."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from minotaurus.board.layout import (
    AREA,
    DEFAULT_SPARE_WALLS,
    GREEN,
    HEDGE,
    Layout,
)
from minotaurus.board.spaces import TEAMS
from minotaurus.bricks.parts import list_parts_within
from minotaurus.bricks.shapes import STUDS
from minotaurus.bricks.stock import BASEPLATES, BORDER, HEDGES, WALLS, Part
from minotaurus.design.features import with_images
from minotaurus.design.generator.furnishing import furnished, is_one_half, mirrored, with_border
from minotaurus.design.generator.motifs import UNLIMITED, Budget
from minotaurus.design.generator.plot import Plot
from minotaurus.design.generator.requirements import Requirements
from minotaurus.design.routes import route_graph, shortest_routes
from minotaurus.design.strokes import Box
from minotaurus.design.symmetry import (
    BOTH,
    HALF_TURN,
    LEFT_RIGHT,
    NO_SYMMETRY,
    QUARTER_TURN,
    TOP_BOTTOM,
)
from minotaurus.design.validation import first_error
from minotaurus.errors import ConflictError
from minotaurus.files.project import Project
from minotaurus.game.position import Position
from minotaurus.work.control import Control

_SMALLEST_WITH_BORDER = 16
_SPACES_PER_WALL = 128
"""As on the classic board."""


class Site(NamedTuple):
    """A board that is ready for its hedges."""

    layout: Layout
    symmetry: str
    steps: list[int]
    """The length of each team's shortest route as it stands. Hedges can only add to them."""
    budget: Budget
    """The hedge bricks that are left."""
    walls: int
    """How many walls to add."""
    is_blank: bool = False
    """Nothing on it was drawn by the user."""


def choose_site(wanted: Requirements, control: Control) -> Site:
    """Prepare a blank board or a draft, in the symmetry that suits it. Raises `ConflictError` if none can."""
    draft = wanted.draft
    if draft is None:
        return _site(_blank(wanted, control), wanted.symmetry or BOTH, wanted, control)._replace(is_blank=True)
    rim = Box.of(draft).rim()
    if 4 * sum(draft[space] == HEDGE for space in rim) >= len(rim):
        draft = with_border(draft)
    if wanted.teams is None and is_one_half(draft):
        wanted = replace(wanted, teams=len(TEAMS))
    symmetries = [wanted.symmetry] if wanted.symmetry else _fitting_symmetries(draft, control)
    for symmetry in symmetries:
        try:
            # Passages and shelters change the game, so they are repeated only where that is plainly meant.
            marked = with_images(draft, symmetry) if wanted.symmetry or is_one_half(draft) else draft
            return _site(mirrored(marked, symmetry), symmetry, wanted, control)
        except ConflictError as conflict:
            if symmetry == wanted.symmetry != NO_SYMMETRY and mirrored(draft, symmetry) != draft:
                raise ConflictError(f"with what is drawn repeated in {symmetry} symmetry, {conflict}") from None
    return _site(draft, wanted.symmetry or NO_SYMMETRY, wanted, control)


def _blank(wanted: Requirements, control: Control) -> Layout:
    """A board of bare green. It has a border unless the boxes' long bricks do not fit this size."""
    spares = min(max(wanted.width * wanted.height // _SPACES_PER_WALL, 2), 2 * DEFAULT_SPARE_WALLS)
    spares = min(spares, wanted.stock.counts.get(Part(WALLS), 0) // 2) if wanted.stock else spares
    bare = Layout((GREEN * wanted.width,) * wanted.height, spare_walls=spares)
    if min(bare.width, bare.height) < _SMALLEST_WITH_BORDER:
        return bare
    bordered = with_border(bare)
    missing = list_parts_within(control, bordered, wanted.stock).missing if wanted.stock else {}
    return bare if any(part.use == BORDER for part in missing) else bordered


def _fitting_symmetries(draft: Layout, control: Control) -> list[str]:
    """The symmetries under which the copies of what is drawn do not run into it, the most regular first."""

    def blemishes(layout: Layout) -> int:
        control.check()
        return plot.blemishes(plot.board.mask(layout.spaces(HEDGE)) & ~plot.rim)

    plot = Plot(draft, NO_SYMMETRY, 2)
    orders = {BOTH: 4, QUARTER_TURN: 4, LEFT_RIGHT: 2, TOP_BOTTOM: 2, HALF_TURN: 2}
    if draft.width != draft.height:
        del orders[QUARTER_TURN]
    return [name for name, order in orders.items() if blemishes(mirrored(draft, name)) <= order * blemishes(draft)]


def _site(draft: Layout, symmetry: str, wanted: Requirements, control: Control) -> Site:
    control.check()
    layout = furnished(draft, wanted.teams, symmetry)
    if wanted.route and all((wanted.route - steps) % 2 for steps in route_steps(layout)):
        # A detour adds an even number of steps, so the odd one is made up at the start.
        layout = furnished(draft, wanted.teams, symmetry, step_ahead=True)
    _refuse_closed(layout, control)
    steps = route_steps(layout)
    _refuse_impossible_route(layout, steps, wanted)
    budget, walls = _parts_left(layout, wanted, control)
    return Site(layout, symmetry, steps, budget, walls)


def _refuse_closed(layout: Layout, control: Control) -> None:
    """Hedges only take ground away. So what is drawn must be valid and open already."""
    control.check()
    if error := first_error(Project(layout=layout)):
        raise ConflictError(f"the design cannot be completed by adding to it: {error}")
    plot = Plot(layout, NO_SYMMETRY, 1)
    if lost := plot.out_of_reach(0):
        raise ConflictError(f"all green must be within reach, but what is drawn shuts in {lost[0]}")
    if plot.is_open(0):
        return
    for team in layout.teams:
        control.check()
        if chokepoints := route_graph(layout, layout.walls).chokepoints(team):
            raise ConflictError(
                f"each team needs two separate routes, but all of {team}'s pass through {chokepoints[0]}"
            )


def _refuse_impossible_route(layout: Layout, steps: list[int], wanted: Requirements) -> None:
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


def _parts_left(layout: Layout, wanted: Requirements, control: Control) -> tuple[Budget, int]:
    """The hedge bricks that are left once the layout is built, and the number of walls to add."""
    walls = round(layout.width * layout.height / _SPACES_PER_WALL / 4) * 4
    stock = wanted.stock
    if not stock:
        return Budget(UNLIMITED, UNLIMITED, UNLIMITED), walls - len(layout.walls)
    parts = list_parts_within(control, layout, stock)
    if missing := parts.missing:
        if Part(BASEPLATES) in missing:
            lack = f"a {layout.width} x {layout.height} board takes {parts.needed[Part(BASEPLATES)]} baseplates"
        else:
            lack = f"what is drawn lacks {', '.join(f'{count} of {part}' for part, count in missing.items())}"
        raise ConflictError(f"it cannot be built from {wanted.supply}: {lack}; allow more boxes, or any bricks")
    at_hand = Counter(stock.shapes(HEDGES))
    left = at_hand - parts.tilings[HEDGES].used
    studs = sum(STUDS[shape] * count for shape, count in left.items())
    walls = min(walls, stock.counts.get(Part(WALLS), 0) - layout.spare_walls) - len(layout.walls)
    return Budget(studs, at_hand["1x3"] + at_hand["1x1"], studs - STUDS["1x4"] * left["1x4"]), walls


def route_steps(layout: Layout) -> list[int]:
    """The length of each team's shortest route; 0 for a team that has none."""
    return [len(route) for route in shortest_routes(Position.opening(layout)).values()]
