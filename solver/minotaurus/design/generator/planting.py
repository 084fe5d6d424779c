"""Simulated annealing over whole hedges: pull one up, sketch others, and keep what makes a better labyrinth."""

import math
from random import Random
from typing import NamedTuple

from minotaurus.board.bitboard import union
from minotaurus.design.generator.motifs import Motif, Pattern
from minotaurus.design.generator.plot import Plot
from minotaurus.search.control import Control

_ROUTE_STEP_COST = 160
_FIRST_TEMPERATURE, _LAST_TEMPERATURE = 14.0, 1.5


class Budget(NamedTuple):
    studs: int
    odd_bricks: int


class Planting(NamedTuple):
    motifs: tuple[Motif, ...]
    mask: int
    steps: list[int]
    """Of each team's shortest route."""
    cost: float


def plant(pattern: Pattern, budget: Budget, route: int, tries: int, random: Random, control: Control) -> Planting:
    """The best planting seen. Its routes come as near to `route` steps as they could be brought."""
    plot = pattern.plot
    hottest = _FIRST_TEMPERATURE * (10 if pattern.winding else 1)
    best = current = _weigh(plot, (), route)
    for done in range(tries):
        control.check()
        if (motifs := _changed(pattern, current.motifs, budget, random)) is None:
            continue
        temperature = hottest * (_LAST_TEMPERATURE / hottest) ** (done / tries)
        candidate = _weigh(plot, motifs, route)
        if candidate.cost <= current.cost - temperature * math.log(1 - random.random()) and plot.is_open(
            candidate.mask
        ):
            current = candidate
            best = min(best, current, key=lambda planting: (miss(planting.steps, route), planting.cost))
    return best


def miss(steps: list[int], route: int) -> int:
    return sum(abs(found - route) for found in steps)


def _changed(pattern: Pattern, motifs: tuple[Motif, ...], budget: Budget, random: Random) -> tuple[Motif, ...] | None:
    plot, kept, near = pattern.plot, list(motifs), -1
    pulled = [kept.pop(random.randrange(len(kept))) for _ in range(min(random.choice((0, 1, 1, 2)), len(kept)))]
    if pulled and random.random() < 0.7:
        near = plot.widened(union(motif.mask for motif in pulled), plot.gap + 1)
    reworked = pulled.pop() if pulled and random.random() < 0.5 else None
    wanted = len(kept) + bool(reworked) + max(len(pulled) + random.choice((-1, 0, 0, 0, 1)), not (pulled or reworked))
    for _ in range(6):
        if len(kept) == wanted:
            return tuple(kept)
        room = plot.free & ~union(motif.halo for motif in kept)
        if motif := pattern.rework(reworked, room) if reworked else pattern.sketch(room, near):
            grown = [*kept, motif]
            studs, odd_bricks = sum(one.mask.bit_count() for one in grown), sum(one.odd_bricks for one in grown)
            if studs <= budget.studs and odd_bricks <= budget.odd_bricks:
                kept, reworked = grown, None
    return None


def _weigh(plot: Plot, motifs: tuple[Motif, ...], route: int) -> Planting:
    mask = union(motif.mask for motif in motifs)
    routes = plot.routes(mask)
    steps = [steps for steps, _ in routes]
    # A route that is too short lengthens only when the last of its ways is closed, so fewer ways are progress too.
    too_short = sum(ways.bit_count() / found for found, ways in routes if 0 < found < route)
    cost = _ROUTE_STEP_COST * (miss(steps, route) + too_short / 2) / len(steps)
    return Planting(motifs, mask, steps, cost + _plainness(plot, mask) - 2 * sum(motif.charm for motif in motifs))


def _plainness(plot: Plot, mask: int) -> float:
    """Empty fields count against a planting, and corridors for it."""
    hedges, green, stride = mask | plot.hedges, plot.green & ~mask, plot.board.stride
    beside = plot.widened(hedges | plot.court, 1) | plot.widened(plot.rim, 1)
    empty = (green & ~beside).bit_count() / 2 + 2 * (green & ~plot.widened(beside, 1)).bit_count()
    corridors, solid = 0, hedges | plot.rim
    for step in 1, stride:
        between = green & solid << step & solid >> plot.gap * step
        corridors += (between & (green >> step if plot.gap > 1 else green)).bit_count()
    return empty - corridors / 2
