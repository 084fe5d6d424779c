"""A quick guess at how a change of hedges moves each team's chances. It only picks the edits that are played out."""

import math
from collections.abc import Sequence
from itertools import accumulate, islice
from operator import or_
from random import Random
from statistics import fmean
from typing import NamedTuple

from minotaurus.board.bitboard import Bitboard, bits, rising_bits, union
from minotaurus.design.repairing.draft import Draft, Link
from minotaurus.game.position import Position

# These weights were fitted to playtests of edited boards.
_PER_STEP = 0.028
_PER_STEP_OF_DETOUR = 0.1
_PER_STEP_OF_DASH = 0.05
_LENGTH_PER_STEP = 0.02
_LENGTH_PER_STEP_OF_DETOUR = 0.08

_LEAST_TILT = 0.16
"""Between two of four teams, this much strength is four points of the wins."""
_LONGEST_DETOUR = 12
_STEPS_FROM_HOME = 7, 10, 14
"""Walls hold up heroes who have come this near, besides those who set out."""
_CELLS_IN_ALL_SAMPLES = 130_000
_FEWEST_SAMPLES = 12
_WALLS_PER_SPACE = 0.12, 0.06, 0.03, 0.015


class Prospects(NamedTuple):
    """What lies ahead of one team."""

    steps: float
    """The length of its shortest route."""
    detour: float
    """The steps that walls add to that, on average."""
    dash: int
    """The steps home from the nearest space that is out of reach of a Minotaur in the temple."""


class Guess(NamedTuple):
    """What some hedges are guessed to do to the games. Only differences between guesses mean anything."""

    strengths: Sequence[float]
    """The logarithm of each player's chances; minus infinity for one that has no route."""
    length: float
    """The logarithm of the length of a game."""
    lead: float
    """The steps by which the shortest of the players' routes beats the longest."""

    def plus(self, other: "Guess", times: int = 1) -> "Guess":
        """With the other's figures added so many times."""
        strengths = [ours + times * theirs for ours, theirs in zip(self.strengths, other.strengths, strict=True)]
        return Guess(strengths, self.length + times * other.length, self.lead + times * other.lead)


class Strengths:
    """Guesses at the games from an `opening`, with other hedges, by each team's `Prospects`.

    The detour is the mean over many samples, in each of which walls fall at random.
    """

    def __init__(self, draft: Draft, opening: Position, random: Random) -> None:
        self._draft = draft
        self._links = [draft.routes[team] for team in opening.players]
        self._minotaur_steps = opening.rules.minotaur_steps
        self._samples = _Samples(draft.board, max(_CELLS_IN_ALL_SAMPLES // draft.board.size, _FEWEST_SAMPLES))
        # With too many walls every team is cut off, and none looks better than another.
        for density in _WALLS_PER_SPACE:
            self._unwalled = ~self._drop_walls(density, random)
            if fmean(team.detour for team in self.prospects(opening.engine.board.hedges)) < 0.7 * _LONGEST_DETOUR:
                break

    def of(self, hedges: int) -> Guess:
        """The guess for these hedges."""
        teams = self.prospects(hedges)
        return Guess(
            [-_PER_STEP * it.steps - _PER_STEP_OF_DETOUR * it.detour - _PER_STEP_OF_DASH * it.dash for it in teams],
            fmean(_LENGTH_PER_STEP * it.steps + _LENGTH_PER_STEP_OF_DETOUR * it.detour for it in teams),
            max(it.steps for it in teams) - min(it.steps for it in teams),
        )

    def prospects(self, hedges: int) -> list[Prospects]:
        """Each player's, among these hedges."""
        board = self._draft.board
        ground = self._draft.ground(hedges, self._links[0].walls)
        green = ground & ~board.areas
        lair = board.beside(board.temple | board.areas) & green
        in_reach = union(islice(board.rings(lair, green), self._minotaur_steps))
        safe = green & ~in_reach | board.green & ~board.unsheltered
        walled_ground = self._samples.in_each(ground) & self._unwalled
        return [self._prospects(link, ground, safe, walled_ground) for link in self._links]

    def _drop_walls(self, density: float, random: Random) -> int:
        """The cells that walls cover in each sample."""
        board = self._draft.board
        ground = board.green | self._draft.changeable
        cells = list(rising_bits(ground))
        count = round(density * len(cells) / 2)
        walled = 0
        for sample in range(self._samples.count):
            across = union([1 << cell for cell in random.choices(cells, k=count)])
            down = union([1 << cell for cell in random.choices(cells, k=count)])
            walled |= ((across | across << 1 | down | down << board.stride) & ground) << self._samples.size * sample
        return walled

    def _prospects(self, link: Link, ground: int, safe: int, walled_ground: int) -> Prospects:
        board = self._draft.board
        samples = self._samples
        rings = list(board.rings(link.target & ground, ground))
        steps = next((steps for steps, ring in enumerate(rings) if ring & link.source), None)
        if steps is None:
            return Prospects(math.inf, 0, 0)
        dash = next((dash for dash, ring in enumerate(rings[:steps]) if ring & safe), steps)
        on_the_way = {steps: link.source & rings[steps]}
        for left in reversed(range(steps)):
            on_the_way[left] = board.spread(on_the_way[left + 1]) & rings[left]
        walled_rings = samples.rings(samples.in_each(link.target & ground), walled_ground)
        within = list(accumulate(islice(walled_rings, steps + _LONGEST_DETOUR), or_))
        detours = []
        for left in (*(left for left in _STEPS_FROM_HOME if left < steps), steps):
            heroes = samples.in_each(on_the_way[left]) & walled_ground
            # A detour is an even number of steps. A hero that does not arrive in time counts as the longest.
            ends = (min(left + extra, len(within) - 1) for extra in range(0, _LONGEST_DETOUR, 2))
            in_time = sum((within[end] & heroes).bit_count() for end in ends)
            detours.append(_LONGEST_DETOUR - 2 * in_time / max(heroes.bit_count(), 1))
        return Prospects(steps, fmean(detours), dash)


def likely_favourite(draft: Draft, hedges: int, random: Random) -> str | None:
    """The team that gains from changing the drawing to these hedges, if that is guessed to tilt the corners."""
    opening = draft.opening(hedges)
    if opening.faults or not draft.routes.keys() >= set(opening.players):
        return None
    strengths = Strengths(draft, opening, random)
    after = strengths.of(hedges)
    before = strengths.of(draft.drawn)
    # A drawing that shut a team in had no shares of the wins, so the corners are held against each other.
    gains = after.plus(before, -1).strengths if math.isfinite(before.length) else after.strengths
    if not max(gains) - min(gains) >= _LEAST_TILT:
        return None
    return opening.players[gains.index(max(gains))]


class _Samples(Bitboard):
    """Copies of a board that lie end to end in one integer, so that one flood searches them all."""

    def __init__(self, board: Bitboard, count: int) -> None:
        vars(self).update(vars(board))
        self.count = count
        self.size = 8 * math.ceil(board.size / 8)
        """The cells from one copy to the next: whole bytes, as those are repeated quickly."""
        self._passages = []
        for mouths in board.passages:
            last, first = bits(mouths)
            self._passages.append((self.in_each(1 << first), last - first))

    def in_each(self, mask: int) -> int:
        """The same cells in every copy."""
        return int.from_bytes(mask.to_bytes(self.size // 8, "little") * self.count, "little")

    def spread(self, mask: int) -> int:
        """The cells one step away, through the passages of every copy too."""
        cells = self.beside(mask)
        for first_mouths, apart in self._passages:
            cells |= (mask & first_mouths) << apart | mask >> apart & first_mouths
        return cells
