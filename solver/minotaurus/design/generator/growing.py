"""One labyrinth with equal routes that the bricks build. No games are played here."""

import math
from dataclasses import replace
from random import Random

from minotaurus.board.layout import HEDGE, Layout
from minotaurus.bricks.parts import list_parts_within
from minotaurus.design.generator.furnishing import mirrored
from minotaurus.design.generator.motifs import Budget, Pattern
from minotaurus.design.generator.planting import Planting, bricks_of, place_walls, plant
from minotaurus.design.generator.plot import Plot
from minotaurus.design.generator.requirements import MAZE_DENSITY, Requirements
from minotaurus.design.generator.site import Site, choose_site, route_steps
from minotaurus.design.symmetry import BOTH, NO_SYMMETRY, QUARTER_TURN
from minotaurus.design.validation import first_error
from minotaurus.errors import ConflictError
from minotaurus.files.project import Project
from minotaurus.wording import listed
from minotaurus.work.control import Control

_CORRIDOR_WIDTHS = (2, 2, 1, 1)
"""For each attempt. Narrow corridors are less pleasant to play in, but make room for longer routes."""
_TRIES_PER_SIDE = 45
_WINDING_TRIES_PER_SIDE = 100
_SMALLEST_WITH_A_HEART = 24
_RADIUS_OF_THE_HEART = 5
_SHARE_OF_KALEIDOSCOPES = 0.35


def grow(wanted: Requirements, random: Random, control: Control) -> Layout:
    """A new labyrinth, or the draft completed. Raises `ConflictError` if none is found."""
    draft = wanted.draft
    # Where planting fails, the draft with its border, its images and its teams may do, or else the draft itself.
    as_they_stand = [draft] if draft else []
    try:
        site = choose_site(wanted, control)
        if draft:
            as_they_stand.insert(0, site.layout)
        return _search(site, wanted, random, control)
    except ConflictError:
        for layout in as_they_stand:
            if _is_finished(layout, wanted, control):
                return layout
        raise


def _search(site: Site, wanted: Requirements, random: Random, control: Control) -> Layout:
    """Plant the site a few times, with ever narrower corridors, until a planting has all that is wanted."""
    if site.is_blank and not wanted.route and len(set(site.steps)) == 1:
        site = _with_even_heart(site, wanted, random, control)
    layout = site.layout
    side = min((layout.width + layout.height) // 2, 80)
    least = max(site.steps)
    lengthening = wanted.route is not None or len(set(site.steps)) > 1
    nearest: tuple[int, list[int]] | None = None
    short_of_bricks = False
    for attempt, usual_gap in enumerate(_CORRIDOR_WIDTHS):
        control.report("planting hedges" if not attempt else f"planting hedges, attempt {attempt + 1}")
        gap = wanted.corridor or (usual_gap if min(layout.width, layout.height) >= 16 else 1)
        plot = _plot(site, wanted, gap, random)
        route = wanted.route or least
        winding = route > least * 1.25 or (attempt > 0 and lengthening) or wanted.corridor == 1
        pattern = Pattern(plot, random, winding, freehand=lengthening and attempt == len(_CORRIDOR_WIDTHS) - 1)
        tries = side * (_WINDING_TRIES_PER_SIDE if winding else _TRIES_PER_SIDE)
        # Where the symmetry makes all teams alike, their routes are equal whatever is planted.
        any_route = wanted.route is None and len(plot.ends) == 1
        plantings = plant(pattern, site.budget, None if any_route else route, tries, random, control)
        steps = [steps for steps, _ in plot.routes(plantings[0].mask)]
        if nearest is None or plantings[0].miss < nearest[0]:
            nearest = plantings[0].miss, steps
        if len(set(steps)) > 1:
            # Symmetric hedges lengthen all routes alike, and so may never even them out.
            site = site._replace(symmetry=wanted.symmetry or NO_SYMMETRY)
            continue
        if wanted.route not in (None, steps[0]):
            continue
        if wanted.corridor and not plantings[0].mask | plot.hedges:
            raise ConflictError(
                f"corridors {gap} wide leave no room for a hedge on this {layout.width} x {layout.height} board; "
                "ask for narrower ones or a larger board"
            )
        for planting in plantings:
            result = _with_walls(site, pattern, planting, random, control)
            if _is_open(result, control) and _has_equal_routes_and_bricks(result, wanted, control):
                return result
        studs, odd_bricks, short_studs = site.budget
        site = site._replace(budget=Budget(studs * 9 // 10, odd_bricks * 2 // 3, short_studs))
        short_of_bricks = True
    raise ConflictError(_failure(wanted, [] if short_of_bricks or not nearest else nearest[1]))


def _with_even_heart(site: Site, wanted: Requirements, random: Random, control: Control) -> Site:
    """Where the symmetry does not make all teams alike, the site with hedges round the temple that do.

    Games are decided near home, so far more of these labyrinths are fair.
    """
    layout = site.layout
    side = min(layout.width, layout.height)
    if site.symmetry in (BOTH, QUARTER_TURN) or side < _SMALLEST_WITH_A_HEART or wanted.corridor == 1:
        return site
    plot = Plot(layout, BOTH, wanted.corridor or 2)
    plot.free &= plot.widened(plot.court, _RADIUS_OF_THE_HEART)
    heart = plant(Pattern(plot, random), site.budget, None, 5 * side, random, control)[0]
    hedged = layout.painted(dict.fromkeys(plot.board.spaces(heart.mask), HEDGE))
    return site._replace(layout=hedged, steps=route_steps(hedged), budget=site.budget.without(bricks_of(heart.motifs)))


def _plot(site: Site, wanted: Requirements, gap: int, random: Random) -> Plot:
    layout = site.layout
    may_mirror_diagonals = site.is_blank and site.symmetry == BOTH and layout.width == layout.height
    kaleidoscope = may_mirror_diagonals and not wanted.route and random.random() < _SHARE_OF_KALEIDOSCOPES
    plot = Plot(layout, site.symmetry, gap, wanted.any_bricks, kaleidoscope)
    if wanted.corridor == 1 and site.is_blank and not wanted.route:
        # Bricks that are too few for the whole board make a close maze round the temple, and not a field of scraps.
        share = min(math.sqrt(site.budget.studs / MAZE_DENSITY / (layout.width * layout.height)), 1)
        plot.free &= plot.within(round(min(layout.width, layout.height) * (1 - share) / 2))
    return plot


def _with_walls(site: Site, pattern: Pattern, planting: Planting, random: Random, control: Control) -> Layout:
    walls = place_walls(pattern, planting.mask, site.walls, random, control)
    hedged = site.layout.painted(dict.fromkeys(pattern.plot.board.spaces(planting.mask), HEDGE))
    return replace(hedged, walls=hedged.walls | walls)


def _is_open(layout: Layout, control: Control) -> bool:
    """Whether all green is within reach and each team has two routes, in the finished layout and with no symmetry."""
    control.check()
    return Plot(layout, NO_SYMMETRY, 1).is_open(0)


def _has_equal_routes_and_bricks(layout: Layout, wanted: Requirements, control: Control) -> bool:
    control.check()
    steps = set(route_steps(layout))
    if first_error(Project(layout=layout)) or len(steps) > 1 or wanted.route not in (None, *steps):
        return False
    return not wanted.stock or bool(list_parts_within(control, layout, wanted.stock).buildable)


def _is_finished(draft: Layout, wanted: Requirements, control: Control) -> bool:
    return (
        wanted.teams in (None, len(draft.teams))
        and mirrored(draft, wanted.symmetry or NO_SYMMETRY) == draft
        and _has_equal_routes_and_bricks(draft, wanted, control)
    )


def _failure(wanted: Requirements, nearest: list[int]) -> str:
    """Why nothing was found, in words that claim no proof. With no `nearest` routes, the bricks fell short."""
    route = wanted.route
    goal = f"routes of {route} steps" if route else "equal routes"
    means = f" with the bricks of {wanted.supply}" if wanted.stock else ""
    found = f"found no labyrinth with {goal} on this {wanted.width} x {wanted.height} board{means}"
    if not nearest:
        return f"{found}; those that had them took more bricks. Try more boxes, any bricks or another seed"
    came = f"{min(nearest)} to {max(nearest)}" if len(set(nearest)) > 1 else nearest[0]
    cures = []
    if route:
        cures += ["a shorter route", "a larger board"]
    if not route and wanted.symmetry:
        cures.append("no symmetry")
    if not route and wanted.stock:
        cures.append("any bricks")
    return f"{found}; the nearest had {came} steps. Try {listed([*cures, 'another seed'], 'or')}"
