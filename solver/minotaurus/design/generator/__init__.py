"""New labyrinths from a seed, and the completion of half-drawn ones."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from minotaurus.board.layout import HEDGE, Layout
from minotaurus.design.bricks import Stock
from minotaurus.design.generator.motifs import Pattern, Plot
from minotaurus.design.generator.planting import miss, place_walls, plant
from minotaurus.design.generator.site import ConflictError, Requirements, Site, choose_site
from minotaurus.design.parts import BASEPLATE_SIDE, list_parts
from minotaurus.design.symmetry import NONE
from minotaurus.errors import InputError, MinotaurusError
from minotaurus.files.project import Project, Puzzle, Setup
from minotaurus.search.control import Cancel, Control, OutOfTime, Progress

MOST_SEEDS = 1_000_000
"""A seed that is left to chance is below this, so that it is easy to note."""

_CORRIDOR_WIDTHS = (2, 2, 1, 1)
"""For each attempt. Narrow corridors are less pleasant to play in, but make room for longer routes."""
_TRIES_PER_SIDE = 120


class StoppedError(MinotaurusError):
    """The time limit or a cancel came before there was a result."""


def generate(
    seed: int = 0,
    *,
    size: int | tuple[int, int] | None = None,
    teams: int | None = None,
    symmetry: str | None = None,
    route: int | None = None,
    boxes: int | None = None,
    any_bricks: bool = False,
    draft: Layout | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Layout:
    """A labyrinth in which all green is within reach and each team has two separate routes, the shortest all equal.

    `size` is a side, or a width and a height; `route` the steps of the shortest routes. It can be built from `boxes`
    (by default, one for each baseplate) unless `any_bricks` will do. A `draft` is completed: only its green changes.
    Requirements that cannot be met raise `ConflictError`.
    """
    own_size = (draft.width, draft.height) if draft else None
    width, height = (size, size) if isinstance(size, int) else size or own_size or (BASEPLATE_SIDE, BASEPLATE_SIDE)
    if own_size and own_size != (width, height):
        raise InputError(f"the design to complete is {own_size[0]} x {own_size[1]}, not {width} x {height}")
    wanted = Requirements(
        width=width, height=height, teams=teams, symmetry=symmetry, route=route, boxes=boxes, any_bricks=any_bricks
    )
    random, control = Random(f"labyrinth {seed}"), Control(time_limit, progress, cancel)
    try:
        return _search(choose_site(wanted, draft, random), wanted, random, control)
    except OutOfTime:
        raise StoppedError("stopped before a labyrinth was found") from None


def _search(site: Site, wanted: Requirements, random: Random, control: Control) -> Layout:
    layout, symmetry, budget, wanted_route = site.layout, site.symmetry, site.budget(), wanted.route
    side, least = (layout.width + layout.height) // 2, max(site.steps)
    route = wanted_route or least + random.randint(side // 16, side // 5)
    lengthening = wanted_route is not None or len(set(site.steps)) > 1
    nearest: list[int] = []
    for attempt, gap in enumerate(_CORRIDOR_WIDTHS):
        control.report("planting hedges" if not attempt else f"planting hedges, attempt {attempt + 1}")
        plot = Plot(layout, symmetry, gap if min(layout.width, layout.height) >= 16 else 1, any_bricks=not site.boxes)
        winding = route > least * 1.25 or (attempt > 0 and lengthening)
        pattern = Pattern(plot, random, winding, freehand=lengthening and attempt == len(_CORRIDOR_WIDTHS) - 1)
        planting = plant(pattern, budget, route, _TRIES_PER_SIDE * min(side, 80), random, control)
        if not nearest or miss(planting.steps, route) < miss(nearest, route):
            nearest = planting.steps
        if miss(planting.steps, wanted_route or planting.steps[0]):
            route = wanted_route or least
            if len(set(planting.steps)) > 1:
                # Symmetric hedges lengthen all routes alike, and so may never even them out.
                symmetry = wanted.symmetry or NONE
            continue
        walls = place_walls(pattern, planting.mask, site.walls_wanted(), random)
        hedged = layout.painted(dict.fromkeys(plot.board.spaces(planting.mask), HEDGE))
        result = replace(hedged, walls=layout.walls | walls)
        if not site.boxes or list_parts(result, Stock.of(site.boxes)).buildable:
            return result
        budget = budget._replace(studs=budget.studs * 9 // 10, odd_bricks=budget.odd_bricks * 2 // 3)
    raise ConflictError(_failure(site, wanted, nearest))


def _failure(site: Site, wanted: Requirements, nearest: list[int]) -> str:
    """The search proves nothing, and the words say so."""
    route = wanted.route
    wish = f"routes of {route} steps" if route else "equal routes"
    means = f" with the bricks of {site.supply}" if site.boxes else ""
    came = f"{min(nearest)} to {max(nearest)}" if len(set(nearest)) > 1 else nearest[0]
    cures = ["a shorter route", "a larger board"] if route else ["no symmetry"] * bool(wanted.symmetry)
    cures += ["any bricks"] * bool(site.boxes and not route)
    return (
        f"found no labyrinth with {wish} on this {site.layout.width} x {site.layout.height} board{means}; the nearest "
        f"had {came} steps. Try {', '.join(cures)}{' or ' * bool(cures)}another seed"
    )


def redesigned(project: Project, layout: Layout) -> Project:
    """The project on its completed layout. A position, game or puzzle would not fit that, and is left out."""
    return replace(project, layout=layout, setup=Setup(), moves=(), puzzle=Puzzle())
