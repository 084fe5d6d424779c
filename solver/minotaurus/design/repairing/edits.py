"""The edits that are worth playing out: a few `strokes` at a time.

Most strokes make no difference, and it takes thousands of games to see that. So strokes are drawn where the heat maps
show traffic, and the guess at each team's strength picks the few that are played.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random

from minotaurus.board.bitboard import bits, union
from minotaurus.board.spaces import Space
from minotaurus.bots.playouts import Tally
from minotaurus.design.repairing.draft import Draft
from minotaurus.design.repairing.strengths import Guess
from minotaurus.design.repairing.strokes import Lines, Stroke
from minotaurus.design.symmetry import NO_SYMMETRY, QUARTER_TURN, SYMMETRIES, Mirror, mirrors, treats_teams_alike

_NEW_LINES_AND_DOORS = 60
_MOST_STROKES_IN_AN_EDIT = 8
_STROKES_WEIGHED_AGAIN = 3
_LEAST_ATTENTION = 0.003
"""Even a team that has just its share gets a few strokes."""
_FURTHEST_HEDGE = 6
_MOST_CHANGES_FOR_SYMMETRY = 16


class Traffic:
    """Where the heroes walked in some games on these hedges, and so where a stroke is likely to tell."""

    def __init__(self, draft: Draft, hedges: int, played: Tally) -> None:
        self._draft = draft
        self._heats = [_heat(draft, hedges, team, traffic) for team, traffic in played.traffic.items()]
        self._warmth = defaultdict[int, float](float)
        for heat in self._heats:
            for cell, warmth in heat.items():
                for near in cell, cell + 1, cell - 1, cell + draft.board.stride, cell - draft.board.stride:
                    self._warmth[near] += warmth
        self._warmest = max(self._warmth.values(), default=1)

    def warmth(self, cell: int) -> float:
        """How much the cell and its neighbours matter to all teams, from 0 to 1."""
        return self._warmth[cell] / self._warmest

    def strokes(self, hedges: int, excesses: Sequence[float], count: int, random: Random) -> list[Stroke]:
        """So many strokes, drawn by lot near the ways of the players who win too much or too little: `excesses`."""
        heat: dict[int, float] = {}
        for team_heat, excess in zip(self._heats, excesses, strict=True):
            for cell, warmth in team_heat.items():
                heat[cell] = heat.get(cell, 0) + warmth * (abs(excess) + _LEAST_ATTENTION)
        if not heat:
            return []
        board = self._draft.board
        lines = Lines(self._draft, hedges)
        least_odd = sorted([*lines.strokes(), *_new_lines_and_doors(lines, hedges, heat, random)], reverse=True)
        strokes = {stroke.cells: stroke for stroke in least_odd}.values()

        def lot(stroke: Stroke) -> float:
            near = stroke.cells | board.beside(stroke.cells)
            warmth = max(heat.get(cell, 0) for cell in bits(near)) / math.sqrt(stroke.cells.bit_count())
            return warmth / random.expovariate(1)

        return sorted(strokes, key=lot, reverse=True)[:count]


def _new_lines_and_doors(lines: Lines, hedges: int, heat: Mapping[int, float], random: Random) -> Iterator[Stroke]:
    for cell in random.choices(list(heat), list(heat.values()), k=_NEW_LINES_AND_DOORS):
        step = random.choice(lines.steps)
        ahead = range(cell, max(cell + _FURTHEST_HEDGE * step, 0), step)
        hedge = next((at for at in ahead if hedges >> at & 1), None)
        if hedge is None:
            stroke = lines.new_line(cell, step, random.choice((3, 4)))
        elif random.random() < 0.5:
            stroke = lines.new_line(hedge - step, -step, random.choice((2, 3, 4)))
        else:
            stroke = lines.door(hedge, random.choice(lines.steps), random.choice((1, 2, 2)))
        if stroke:
            yield stroke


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


def with_images(draft: Draft, hedges: int, stroke: Stroke, symmetries: Sequence[Mirror]) -> Stroke:
    """The stroke and its images, as far as those may change in the same way."""
    images = union(1 << draft.image(cell, mirror) for mirror in symmetries for cell in bits(stroke.cells))
    room = draft.changeable & (hedges if stroke.cells & hedges else ~hedges)
    return stroke._replace(cells=stroke.cells | images & room)


def to_symmetry(draft: Draft, hedges: int) -> list[int]:
    """The edits after which some symmetry treats all teams alike, the smallest first. Each cell follows its images."""
    layout = draft.layout
    found = set()
    for symmetry in SYMMETRIES:
        if symmetry == NO_SYMMETRY or (symmetry == QUARTER_TURN and layout.width != layout.height):
            continue
        group = mirrors(layout, symmetry)
        votes = Counter(draft.image(cell, mirror) for cell in bits(hedges) for mirror in group)
        for least in len(group) / 2, len(group) / 2 + 1:
            edit = hedges ^ union(1 << cell for cell, count in votes.items() if count >= least)
            is_small = edit.bit_count() <= _MOST_CHANGES_FOR_SYMMETRY and edit and not edit & ~draft.changeable
            if is_small and treats_teams_alike(draft.with_hedges(hedges ^ edit).layout):
                found.add(edit)
    return sorted(found, key=lambda edit: (edit.bit_count(), edit))


def combine(
    lines: Lines,
    shifts: Mapping[Stroke, Guess],
    shift_of: Callable[[int], Guess],
    cost: Callable[[int, int, Guess], float],
    random: Random,
) -> int:
    """The cells of a few strokes, each being the one that is guessed to help most for its size.

    `shifts` has a rough guess for each stroke alone, and `shift_of` makes one for any cells that change together.
    `cost` weighs those cells, their oddness and their shift. Some strokes are left out by lot, for variety.
    """
    strokes = [stroke for stroke in shifts if random.random() < 0.7]
    cells = 0
    oddness = 0

    def gain(stroke: Stroke, shift: Guess) -> float:
        saved = cost_so_far - cost(cells | stroke.cells, oddness + stroke.oddness, shift)
        return saved / (1 + stroke.cells.bit_count()) if saved > 0 else saved

    for _ in range(_MOST_STROKES_IN_AN_EDIT):
        so_far = shift_of(cells)
        cost_so_far = cost(cells, oddness, so_far)
        guesses = sorted(
            ((gain(it, so_far.plus(shifts[it])), it) for it in strokes if not it.cells & cells), reverse=True
        )
        tidy = (it for guess, it in guesses if math.isfinite(guess) and lines.stays_tidy(cells | it.cells))
        options = [(gain(it, shift_of(cells | it.cells)), it) for it in islice(tidy, _STROKES_WEIGHED_AGAIN)]
        most, stroke = max(options, default=(-math.inf, Stroke(0)))
        # The first stroke is made even if it promises nothing, or the search would stand still.
        if most <= (0 if cells else -math.inf):
            break
        cells |= stroke.cells
        oddness += stroke.oddness
    return cells
