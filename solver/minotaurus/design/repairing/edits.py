"""The edits that are worth playing out: a few *strokes*, short runs of hedge added or taken out, at a time.

Most strokes make no difference, and it takes thousands of games to see that. So strokes are drawn where the heat maps
show traffic, and the guess at each team's strength picks the few that are played.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile
from operator import add
from random import Random

from minotaurus.board.bitboard import bits, union
from minotaurus.board.spaces import Space
from minotaurus.bots.playouts import Tally
from minotaurus.design.repairing.draft import Draft

Shift = Sequence[float]
"""The change in each player's strength."""

_STROKES_TRIED = 120
_STROKE_LENGTHS = 1, 2, 2, 3, 4
_MOST_STROKES_IN_AN_EDIT = 4
_LEAST_ATTENTION = 0.003
"""Even a team that has just its share gets a few strokes."""
_FURTHEST_HEDGE = 6


def parts_of(draft: Draft, edit: int) -> list[int]:
    """The strokes that take back a part of an edit: each of its connected pieces, and each single cell."""
    pieces = []
    left = edit
    while left:
        pieces.append(draft.board.flood(left & -left, left))
        left ^= pieces[-1]
    return pieces + [1 << cell for cell in bits(edit)]


def new_strokes(
    draft: Draft, hedges: int, free: int, tally: Tally, excesses: Sequence[float], random: Random
) -> Iterator[tuple[int, set[int]]]:
    """Hedges across a strong team's way and gaps beside a weak one's, each with all the cells of its kind.

    `free` are the cells that may change, and `excesses` say by how much each player should win less.
    """
    stride = draft.board.stride
    directions = 1, -1, stride, -stride
    free_green = set(bits(free & ~hedges))
    free_hedges = set(bits(free & hedges))
    attention = [abs(excess) + _LEAST_ATTENTION for excess in excesses]
    for (team, traffic), excess, share in zip(tally.traffic.items(), excesses, attention, strict=True):
        if not traffic:
            continue
        heat = _heat(draft, hedges, team, traffic)
        count = round(_STROKES_TRIED * share / sum(attention))
        for cell in random.choices(list(heat), list(heat.values()), k=count):
            # Now and then the opposite helps, since it hinders or helps another team more.
            adding = (excess > 0) == (random.random() < 0.85)
            room = free_green if adding else free_hedges
            step = random.choice(directions)
            # A gap begins at the first hedge in that direction, and runs through it or along it.
            ahead = range(cell, cell + _FURTHEST_HEDGE * step, step)
            first = next((at for at in ahead if at in room), cell)
            if not adding:
                step = random.choice(directions)
            run = range(first, first + random.choice(_STROKE_LENGTHS) * step, step)
            yield union(1 << at for at in takewhile(room.__contains__, run)), room


def with_images(draft: Draft, stroke: int, room: set[int]) -> int:
    """The stroke and its images under the drawing's symmetries, as far as they fall within `room`."""
    images = {draft.image(cell, mirror) for mirror in draft.symmetries for cell in bits(stroke)}
    return stroke | union(1 << cell for cell in images & room)


def _heat(draft: Draft, hedges: int, team: str, traffic: Mapping[Space, int]) -> dict[int, float]:
    """How much each cell matters to a team.

    Few heroes get near home, but those decide the game. So the traffic is weighed against all at that distance.
    """
    steps = draft.distances(draft.routes[team].target, hedges, 0)
    passing = {draft.board.cell(space): count for space, count in traffic.items()}
    at_distance = Counter[int]()
    for cell, count in passing.items():
        at_distance[steps.get(cell, 0)] += count
    return {
        cell: count / at_distance[steps.get(cell, 0)] / math.sqrt(2 + steps.get(cell, 0))
        for cell, count in passing.items()
    }


def combine(
    edit: int,
    shifts: Mapping[int, Shift],
    shift_of: Callable[[int], Shift],
    cost: Callable[[int, Shift], float],
    most_cells: int,
    random: Random,
) -> int:
    """The edit with a few more strokes, each being the one that is guessed to help most for its size.

    `shifts` has the guess for each stroke alone, and `shift_of` makes one for any cells that are changed together.
    `cost` weighs an edit with its shift. The guesses are shaken, so that each call may give another edit.
    """
    shaken = {}
    for stroke, shift in shifts.items():
        if random.random() < 0.7:
            factor = random.lognormvariate(0, 0.25)
            shaken[stroke] = [factor * change for change in shift]
    added = 0
    so_far = shift_of(0)
    for _ in range(random.randint(1, _MOST_STROKES_IN_AN_EDIT)):
        options = [
            (cost(edit ^ added ^ stroke, list(map(add, so_far, shift))), stroke)
            for stroke, shift in shaken.items()
            if not stroke & added and (edit ^ added ^ stroke).bit_count() <= most_cells
        ]
        if not options:
            break
        least_cost, stroke = min(options)
        if added and least_cost >= cost(edit ^ added, so_far):
            break
        added |= stroke
        so_far = shift_of(added)
        if not math.isfinite(sum(so_far)):
            break
    return edit ^ added
