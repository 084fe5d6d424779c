"""What the evaluation sees of a team: a few numbers for each hero, which mean the same on any board.

Distances count in turns at the die's pace. They are under a square root, since the luck in a race grows as the root of
its length.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from minotaurus.board.bitboard import OFF_GRID
from minotaurus.bots.atlas import OUT_OF_SIGHT
from minotaurus.bots.survey import Survey
from minotaurus.game.distances import UNREACHABLE

FEATURES = 49
"""Fourteen for each hero, and seven for the team."""

_LONGEST_DETOUR = 12.0
"""In turns. By then a wall has most likely been moved."""


class HeroView(NamedTuple):
    """One hero on one cell, as the evaluation sees it. For one on its block, the ways are not looked into."""

    cell: int
    steps: float
    """To home, round the walls."""
    open_steps: float
    """To home, were there no walls."""
    is_shut_in: bool
    minotaur_steps: int
    """From the nearest Minotaur, or `OUT_OF_SIGHT`."""
    chokepoints: int
    """The steps at which all its shortest ways pass one cell, where a wall would cost it something."""
    exposed_steps: int
    """The steps at which all its shortest ways are in a Minotaur's reach."""
    steps_to_fork: int
    """The steps for which its shortest way is also that of a board without walls. So long, a wall costs it nothing."""
    is_blocked: bool
    """Whether the pieces of others stand across all its shortest ways."""


def view_of(survey: Survey, seat: int, cell: int, ring: int) -> HeroView:
    """A hero of the seat, were it on the cell, which lies in that ring of its home map."""
    atlas = survey.atlas
    if ring == 0:
        return HeroView(cell, 0.0, 0.0, False, OUT_OF_SIGHT, 0, 0, 0, False)
    open_steps = atlas.open_steps(seat, cell)
    steps = min(survey.steps_of_ring(ring, cell == OFF_GRID), open_steps + _LONGEST_DETOUR * atlas.pace)
    minotaur_steps = survey.chase().steps_to(cell)
    if ring >= UNREACHABLE or cell == OFF_GRID:
        return HeroView(cell, steps, open_steps, ring >= UNREACHABLE, minotaur_steps, 0, 0, 0, False)

    rings = survey.home_map(seat).rings
    chase = survey.chase()
    chokepoints = 0
    exposed_steps = 0
    steps_to_fork = 0
    open_rings = atlas.open_maps[seat].rings
    open_steps_left = int(open_steps) if steps > open_steps else 0
    is_blocked = False
    # The ways are only a few cells wide, so they are followed cell by cell, which is as quick on a board of any size.
    layer = [cell]
    onward: list[int] = []
    for steps_left in reversed(range(ring)):
        onward.clear()
        for here in layer:
            for near in atlas.neighbours(here):
                if rings[steps_left] >> near & 1 and near not in onward:
                    onward.append(near)
        if open_steps_left > 0 and any(open_rings[open_steps_left - 1] >> near & 1 for near in onward):
            open_steps_left -= 1
            steps_to_fork += 1
        else:
            open_steps_left = 0
        layer.clear()
        layer.extend(near for near in onward if not survey.is_in_way(seat, near))
        if not layer:
            is_blocked = True
            layer.extend(onward)
        if len(layer) == 1:
            chokepoints += 1
        if all(chase.reach >> near & 1 for near in layer):
            exposed_steps += 1
    return HeroView(
        cell, steps, open_steps, False, minotaur_steps, chokepoints, exposed_steps, steps_to_fork, is_blocked
    )


def views_of(survey: Survey, seat: int) -> list[HeroView]:
    """The seat's three heroes where they stand."""
    views: list[HeroView] = []
    for hero in survey.engine.heroes[seat]:
        cell = survey.state.pieces[hero]
        if views and views[-1].cell == cell:
            views.append(views[-1])
        else:
            views.append(view_of(survey, seat, cell, survey.ring_of(hero)))
    return views


def features_of(survey: Survey, seat: int, movers_before: int, views: list[HeroView]) -> Iterator[float]:
    """The `FEATURES` numbers of a team with these heroes, when so many others move before it does."""
    atlas = survey.atlas
    pace = atlas.pace
    reach = atlas.minotaur.steps
    open_route = atlas.open_steps(seat, OFF_GRID)
    route = _root(min(survey.steps_from_block(seat), open_route + _LONGEST_DETOUR * pace), pace)
    # Both are about 1 under the rulebook's die, with one rival to move first.
    hunger = 6 * atlas.minotaur_chance
    danger = 6 * atlas.capture_risks[movers_before]

    for view in sorted(views, key=lambda view: view.steps):
        distance = _root(view.steps, pace)
        detour = distance - _root(view.open_steps, pace)
        stake = route - distance
        in_reach = view.minotaur_steps <= reach
        yield distance - 1.0
        yield detour
        yield detour * view.steps_to_fork / (view.steps_to_fork + 2 * pace)
        yield float(view.steps == 0)
        yield float(view.cell == OFF_GRID)
        yield float(view.is_shut_in)
        yield float(view.is_blocked)
        yield atlas.finishing_chance(view.steps)
        yield stake * hunger if in_reach else 0.0
        yield stake * danger if in_reach else 0.0
        yield stake * hunger * max(1 - view.minotaur_steps / (2 * reach + 1), 0.0)
        yield stake * hunger if atlas.temple_reach >> view.cell & 1 else 0.0
        yield math.sqrt(view.chokepoints) / 2
        yield hunger * view.exposed_steps / (2 * pace)

    cost = survey.race_cost(seat, views[0].steps, views[1].steps, views[2].steps)
    waiting = sum(1 for minotaur in survey.engine.minotaurs if survey.state.pieces[minotaur] == OFF_GRID)
    yield _root(cost, pace) - 2.0
    yield _root(cost, pace) - route * atlas.root_of_heroes_needed[seat]
    yield route - _root(open_route, pace)
    yield movers_before / (atlas.seats - 1)
    yield float(movers_before == 0)
    yield float(survey.state.spares > 0)
    yield float(waiting > 0)


def _root(steps: float, pace: float) -> float:
    return math.sqrt(steps / pace + 1) - 1
