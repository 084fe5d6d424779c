"""New labyrinths from a seed, and the completion of half-drawn ones."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from numbers import Integral
from random import Random
from statistics import fmean
from typing import NamedTuple

from minotaurus.board.layout import BASEPLATE_SIDE, HEDGE, Layout
from minotaurus.bots.playouts import play_games
from minotaurus.bricks.parts import list_parts_within
from minotaurus.design.generator.furnishing import mirrored
from minotaurus.design.generator.motifs import Pattern
from minotaurus.design.generator.planting import Budget, miss, place_walls, plant
from minotaurus.design.generator.plot import Plot
from minotaurus.design.generator.requirements import SMALLEST_SIDE, Requirements
from minotaurus.design.generator.site import Site, choose_site, route_steps
from minotaurus.design.pace import BOX_PACE, LENGTH_MARGIN, check_pace, minutes_of, turns_in
from minotaurus.design.symmetry import NO_SYMMETRY
from minotaurus.design.validation import first_error
from minotaurus.errors import ConflictError, InputError, MinotaurusError
from minotaurus.files.project import Project, Puzzle, Setup, as_project
from minotaurus.game.position import Position
from minotaurus.game.winnable import refuse_unwinnable
from minotaurus.wording import listed
from minotaurus.work.control import Cancel, Control, OutOfTime, Progress, StoppedBy

MOST_SEEDS = 1_000_000
"""A seed that is left to chance is below this, so that it is easy to note."""

_CORRIDOR_WIDTHS = (2, 2, 1, 1)
"""For each attempt. Narrow corridors are less pleasant to play in, but make room for longer routes."""
_TRIES_PER_SIDE = 120
_TRIES_FOR_LENGTH = 14
_GAMES_FOR_LENGTH = 1000


class StoppedError(MinotaurusError):
    """The time limit or a cancel came before there was a result."""

    def __init__(self, stopped_by: StoppedBy | None) -> None:
        super().__init__(stopped_by)
        self.stopped_by = stopped_by

    def __str__(self) -> str:
        return "stopped before a labyrinth was found"


def generate(
    seed: int = 0,
    *,
    size: int | tuple[int, int] | None = None,
    teams: int | None = None,
    symmetry: str | None = None,
    route: int | None = None,
    corridor: int | None = None,
    minutes: float | None = None,
    pace: float = BOX_PACE,
    boxes: int | None = None,
    bricks: str | Mapping[str, int] = "",
    any_bricks: bool = False,
    draft: Layout | Project | None = None,
    time_limit: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    cancel: Cancel | None = None,
) -> Layout:
    """A labyrinth in which all green is within reach and each team has two separate routes, the shortest all equal.

    `size` is a side, or a width and a height; `route` the steps of the shortest routes; `corridor` the width of the
    ways; `minutes` the length of a game between bots, at `pace` seconds a turn. It can be built from `boxes` (by
    default, one for each baseplate) and the loose `bricks`, unless `any_bricks` will do. A `draft` is completed: only
    its green changes, and one that already has all that is asked comes back as it is if nothing can be added.

    Equal routes do not make it fair: `playtest` tells that. Requirements that cannot be met raise `ConflictError`.
    """
    if isinstance(seed, bool) or not isinstance(seed, Integral | str):
        raise InputError(f"the seed must be a whole number, not {seed!r}; pass a design to complete as draft=")
    project = None if draft is None else as_project(draft)
    drawn = project.layout if project else None
    width, height = _sides(size, drawn)
    wanted = Requirements(width, height, teams, symmetry, route, corridor, boxes, bricks or "", any_bricks)
    check_pace(pace)
    random = Random(f"labyrinth {seed}")
    control = Control(time_limit, progress, cancel)
    try:
        if minutes is None:
            return _labyrinth(wanted, drawn, random, control)
        return _of_length(minutes, pace, wanted, project, size is None and not project, random, control)
    except OutOfTime:
        raise StoppedError(control.stopped_by) from None


def _labyrinth(wanted: Requirements, draft: Layout | None, random: Random, control: Control) -> Layout:
    # Where planting fails, the draft with its border, its images and its teams may do, or else the draft itself.
    as_they_stand = [draft] if draft else []
    try:
        site = choose_site(wanted, draft, random, control)
        if draft:
            as_they_stand.insert(0, site.layout)
        return _search(site, wanted, random, control)
    except ConflictError:
        for layout in as_they_stand:
            if _is_finished(layout, wanted, control):
                return layout
        raise


class _Try(NamedTuple):
    """A labyrinth that was timed."""

    error: float
    """By what share its games miss the wanted length."""
    turns: int
    layout: Layout
    side: float
    route: float
    """The side, or else the route, that would have been right by this try."""


def _of_length(
    minutes: float,
    pace: float,
    wanted: Requirements,
    draft: Project | None,
    any_size: bool,
    random: Random,
    control: Control,
) -> Layout:
    """Bots play each try. The next has a board, or else routes, longer or shorter by about as much as it missed."""
    turns = turns_in(minutes, pace)
    tries: list[_Try] = []
    asked = wanted
    steps = 0
    for _ in range(_TRIES_FOR_LENGTH):
        try:
            layout = _labyrinth(asked, draft.layout if draft else None, random, control)
        except ConflictError:
            if not tries:
                raise
            asked = replace(asked, route=wanted.route or ((asked.route or steps) + steps) // 2)
            continue
        control.report("timing games between bots")
        position = Position.opening(layout, draft.rules if draft else None)
        refuse_unwinnable(position)
        median = play_games(position, _GAMES_FOR_LENGTH, random.getrandbits(31), control).median_turns
        if control.interrupted:
            raise KeyboardInterrupt
        control.check()
        steps = route_steps(layout)[0]
        scale = min(turns / median, 2) ** 0.6
        tries.append(_Try(abs(median / turns - 1), median, layout, layout.width * scale, steps * scale))
        if tries[-1].error <= LENGTH_MARGIN * 2 / 3:
            break
        # Labyrinths of one size differ widely, so the nearest few have a say.
        nearest = sorted(tries, key=lambda found: found.error)[: min(len(tries) // 2 + 1, 4)]
        side = max(round(fmean(found.side for found in nearest)), SMALLEST_SIDE)
        if any_size and not wanted.route and side < BASEPLATE_SIDE:
            asked = replace(wanted, width=side, height=side)
        else:
            asked = replace(wanted, route=wanted.route or max(round(fmean(found.route for found in nearest)), 1))
    error, median, layout, *_ = min(tries, key=lambda found: found.error)
    if error > LENGTH_MARGIN:
        cure = "a smaller board" if median > turns else "a larger board"
        if wanted.route:
            cure = f"any route, {cure}"
        raise ConflictError(
            f"found no such labyrinth with games of {minutes:g} minutes; the nearest took about "
            f"{minutes_of(median, pace):.0f}. Try {cure}, or a repair, which can suggest rules"
        )
    return layout


def _sides(size: object, draft: Layout | None) -> tuple[int, int]:
    own = (draft.width, draft.height) if draft else None
    if size is None:
        return own or (BASEPLATE_SIDE, BASEPLATE_SIDE)
    sides = tuple(size) if isinstance(size, tuple | list) else (size, size)
    if len(sides) != 2 or not all(isinstance(side, int) for side in sides):
        raise InputError(f"size is a side, or a width and a height, such as 24 or (40, 20), not {size!r}")
    if own and own != sides:
        raise InputError(f"the design to complete is {own[0]} x {own[1]}, not {sides[0]} x {sides[1]}")
    return sides


def _search(site: Site, wanted: Requirements, random: Random, control: Control) -> Layout:
    """Plant the site a few times, with ever narrower corridors, until a planting has all that is wanted."""
    layout = site.layout
    symmetry = site.symmetry
    budget = site.budget
    side = (layout.width + layout.height) // 2
    least = max(site.steps)
    route = wanted.route or least + random.randint(side // 16, side // 5)
    lengthening = wanted.route is not None or len(set(site.steps)) > 1
    nearest: list[int] = []
    short_of_bricks = False
    for attempt, usual_gap in enumerate(_CORRIDOR_WIDTHS):
        control.report("planting hedges" if not attempt else f"planting hedges, attempt {attempt + 1}")
        gap = wanted.corridor or (usual_gap if min(layout.width, layout.height) >= 16 else 1)
        plot = Plot(layout, symmetry, gap, wanted.any_bricks)
        winding = route > least * 1.25 or (attempt > 0 and lengthening)
        pattern = Pattern(plot, random, winding, freehand=lengthening and attempt == len(_CORRIDOR_WIDTHS) - 1)
        planting = plant(pattern, budget, route, _TRIES_PER_SIDE * min(side, 80), random, control)
        if not nearest or miss(planting.steps, route) < miss(nearest, route):
            nearest = planting.steps
        if miss(planting.steps, wanted.route or planting.steps[0]):
            route = wanted.route or least
            if len(set(planting.steps)) > 1:
                # Symmetric hedges lengthen all routes alike, and so may never even them out.
                symmetry = wanted.symmetry or NO_SYMMETRY
            continue
        if wanted.corridor and not planting.mask | plot.hedges:
            raise ConflictError(
                f"corridors {gap} wide leave no room for a hedge on this {layout.width} x {layout.height} board; "
                "ask for narrower ones or a larger board"
            )
        walls = place_walls(pattern, planting.mask, site.walls, random, control)
        hedged = layout.painted(dict.fromkeys(plot.board.spaces(planting.mask), HEDGE))
        result = replace(hedged, walls=layout.walls | walls)
        if _is_open(result, control) and _has_equal_routes_and_bricks(result, wanted, control):
            return result
        budget = Budget(budget.studs * 9 // 10, budget.odd_bricks * 2 // 3)
        short_of_bricks = True
    raise ConflictError(_failure(wanted, [] if short_of_bricks else nearest))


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


def redesigned(project: Project, layout: Layout) -> Project:
    """The project on its completed layout. A position, game or puzzle would not fit that, and is left out."""
    if layout == project.layout:
        return project
    return replace(project, layout=layout, setup=Setup(), moves=(), puzzle=Puzzle())
