"""Simulated annealing over whole hedges, and then the walls that the labyrinth starts with."""

import math
from collections.abc import Iterable
from itertools import islice
from random import Random
from typing import NamedTuple

from minotaurus.board.bitboard import bits, union
from minotaurus.board.spaces import Wall
from minotaurus.design.generator.motifs import Budget, Motif, Pattern
from minotaurus.design.generator.plot import Plot
from minotaurus.work.control import Control

_ROUTE_STEP_COST = 160
_FIRST_TEMPERATURE = 14.0
_LAST_TEMPERATURE = 1.5
_TRIES_FOR_A_CHANGE = 5
_WORTH_OF_CHARM = 3
_WORTH_OF_A_FRAME = 0.8
_PLANTINGS_KEPT = 4


class Planting(NamedTuple):
    """A set of hedges, and what it costs in wrong routes and plain looks."""

    motifs: tuple[Motif, ...]
    mask: int
    miss: int
    """By how many steps, in all, the teams' routes differ from the wanted one."""
    cost: float


def plant(
    pattern: Pattern, budget: Budget, route: int | None, tries: int, random: Random, control: Control
) -> list[Planting]:
    """The few best plantings that so many tries find, the best first.

    Their routes are as near to `route` steps as they could be brought; with None, any length will do.
    """
    plot = pattern.plot
    hottest = _FIRST_TEMPERATURE * (10 if pattern.winding else 1)
    current = _with_routes(plot, _by_its_looks(plot, ()), route)
    met = {current.mask: current}
    for done in range(tries):
        control.check()
        motifs = _changed(pattern, current.motifs, budget, random)
        if motifs is None:
            continue
        temperature = hottest * (_LAST_TEMPERATURE / hottest) ** (done / tries)
        acceptable = current.cost - temperature * math.log(1 - random.random())
        candidate = _by_its_looks(plot, motifs)
        # Routes take far longer to measure than looks, and can only add to the cost.
        if candidate.cost > acceptable:
            continue
        candidate = met.get(candidate.mask) or _with_routes(plot, candidate, route)
        if candidate.cost > acceptable:
            continue
        # Figures that stand free seldom close a way, so only the best of those plantings are tested.
        may_be_closed = candidate.mask not in met and (pattern.winding or route is not None)
        if not may_be_closed or plot.is_open(candidate.mask):
            current = candidate._replace(motifs=motifs)
            met[current.mask] = current
    ranked = sorted(met.values(), key=lambda planting: (planting.miss, planting.cost))
    return list(islice((planting for planting in ranked if plot.is_open(planting.mask)), _PLANTINGS_KEPT))


def _changed(pattern: Pattern, motifs: tuple[Motif, ...], budget: Budget, random: Random) -> tuple[Motif, ...] | None:
    """The hedges with a few pulled up, reworked or added; None if that came to nothing."""
    plot = pattern.plot
    kept = list(motifs)
    near = plot.board.everywhere
    to_pull = min(random.choice((0, 1, 1, 2)), len(kept))
    pulled = [kept.pop(random.randrange(len(kept))) for _ in range(to_pull)]
    if pulled and random.random() < 0.7:
        near = plot.widened(union(motif.halo for motif in pulled), 1)
    reworked = pulled.pop() if pulled and random.random() < pattern.reworking else None
    # One hedge more or fewer may come back, but something has to change.
    fewest_new = 0 if pulled or reworked else 1
    new = max(len(pulled) + random.choice((-1, 0, 0, 0, 1)), fewest_new)
    wanted = len(kept) + new + (1 if reworked else 0)
    room = plot.free & ~union([one.halo for one in kept])
    left = budget.without(bricks_of(kept))
    for _ in range(_TRIES_FOR_A_CHANGE):
        if len(kept) == wanted:
            break
        motif = pattern.rework(reworked, room) if reworked else pattern.sketch(room, near, left)
        if motif and left.covers(motif.bricks):
            kept.append(motif)
            reworked = None
            room &= ~motif.halo
            left = left.without(motif.bricks)
    return tuple(kept) if len(kept) == wanted else None


def bricks_of(motifs: Iterable[Motif]) -> Budget:
    """The bricks that these hedges take in all."""
    return Budget(*map(sum, zip(Budget(0, 0, 0), *[motif.bricks for motif in motifs], strict=True)))


def _by_its_looks(plot: Plot, motifs: tuple[Motif, ...]) -> Planting:
    mask = union([motif.mask for motif in motifs])
    return Planting(motifs, mask, 0, _plainness(plot, mask) - _WORTH_OF_CHARM * sum([motif.charm for motif in motifs]))


def _with_routes(plot: Plot, planting: Planting, route: int | None) -> Planting:
    """The planting with the cost of its wrong routes added."""
    if route is None:
        return planting
    routes = plot.routes(planting.mask)
    miss = sum(abs(steps - route) for steps, _ in routes)
    # A route that is too short lengthens only when the last of its ways is closed, so fewer ways are progress too.
    too_short = sum(ways.bit_count() / steps for steps, ways in routes if 0 < steps < route)
    return planting._replace(miss=miss, cost=planting.cost + _ROUTE_STEP_COST * (miss + too_short / 2) / len(routes))


def _plainness(plot: Plot, mask: int) -> float:
    """How dull a planting looks. Empty fields count against it, and corridors and a frame round the court for it."""
    hedges = mask | plot.hedges
    green = plot.green & ~mask
    stride = plot.board.stride
    beside = plot.widened(hedges | plot.court | plot.rim, 1)
    empty = (green & ~beside).bit_count() / 2 + 2 * (green & ~plot.widened(beside, 1)).bit_count()
    corridors = 0
    solid = hedges | plot.rim
    for step in 1, stride:
        between = green & solid << step & solid >> plot.gap * step
        corridors += (between & (green >> step if plot.gap > 1 else green)).bit_count()
    return empty - corridors / 2 - _WORTH_OF_A_FRAME * (hedges & plot.frame).bit_count()


def place_walls(pattern: Pattern, hedges: int, count: int, random: Random, control: Control) -> frozenset[Wall]:
    """Up to `count` walls, in symmetric sets. They leave the routes as long as they are, and the labyrinth open."""
    plot = pattern.plot
    board = pattern.plot.board
    steps = [steps for steps, _ in plot.routes(hedges)]
    walls: set[Wall] = set()
    taken = 0
    for slot in _places(pattern, hedges, random):
        control.check()
        copies = set(plot.copies(board.covered(1 << slot)))
        cells = union(copies)
        if len(walls) + len(copies) > count or cells & plot.widened(taken, 3):
            continue
        copies_overlap = cells.bit_count() != 2 * len(copies)
        if copies_overlap or board.slots_within(cells).bit_count() > len(copies):
            continue  # Copies that overlap or touch would look like one long wall.
        solid = hedges | taken | cells
        if [steps for steps, _ in plot.routes(solid)] == steps and plot.is_open(solid):
            walls.update(Wall(*board.spaces(copy)) for copy in copies)
            taken |= cells
    return frozenset(walls)


def _places(pattern: Pattern, planted: int, random: Random) -> list[int]:
    """The slots for walls along the guide lines, shuffled: gates between hedges and screens in the open come first."""
    plot = pattern.plot
    board = pattern.plot.board
    hedges = planted | plot.hedges
    free = plot.free & ~planted & ~plot.verge
    across = free & pattern.on_rows
    down = free & pattern.on_columns
    slots = board.slots_within(across) & board.everywhere | board.slots_within(down) & ~board.everywhere
    gates_across = hedges << 1 & hedges >> 2 & board.everywhere
    gates_down = hedges << board.stride & hedges >> 2 * board.stride
    gates = gates_across | gates_down << board.size
    screens = board.slots_within(free & ~plot.widened(hedges, 1))
    roomy = board.slots_within(free & ~plot.widened(hedges, 2))
    ranked = [(random.random(), slot) for slot in bits(slots & (gates | roomy))]
    ranked += [(1 + random.random(), slot) for slot in bits(slots & screens & ~roomy)]
    return [slot for _, slot in sorted(ranked)]
