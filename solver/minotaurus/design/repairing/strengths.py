"""A quick guess at how a change of hedges moves each team's chances. It only picks the edits that are played out."""

import math
from collections.abc import Sequence
from itertools import islice
from random import Random
from statistics import fmean

from minotaurus.board.bitboard import Bitboard, bits, union
from minotaurus.bots.playouts import Tally
from minotaurus.design.repairing.draft import Draft, Link

# These two weights were fitted to playtests of edited boards.
_PER_STEP = 0.028
_PER_STEP_OF_DETOUR = 0.13

_LONGEST_DETOUR = 10
_CELLS_IN_ALL_SAMPLES = 100_000
_FEWEST_SAMPLES = 12
_WALLS_IN_A_SAMPLE = 50, 25, 12, 6, 3


def shifted(shares: Sequence[float], shift: Sequence[float]) -> list[float]:
    """The shares of the wins that are guessed for teams whose strengths have changed by `shift`."""
    weights = [share * math.exp(change) for share, change in zip(shares, shift, strict=True)]
    return [weight / sum(weights) for weight in weights]


class Strengths:
    """Guesses each team's *strength*, the logarithm of its chances, from its route and its detours round walls.

    The detour is the mean over many samples, in each of which walls fall at random where the games put them down.
    """

    def __init__(self, draft: Draft, hedges: int, tally: Tally, random: Random) -> None:
        self._draft = draft
        self._links = [draft.routes[team] for team in tally.position.players]
        self._samples = _Samples(draft.board, max(_CELLS_IN_ALL_SAMPLES // draft.board.size, _FEWEST_SAMPLES))
        # With too many walls every team is cut off, and none looks better than another.
        for walls in _WALLS_IN_A_SAMPLE:
            self._walled = self._drop_walls(walls, tally, random)
            if fmean(self._steps_and_detour(link, hedges)[1] for link in self._links) < 0.75 * _LONGEST_DETOUR:
                break

    def of(self, hedges: int) -> list[float]:
        """Each player's strength among these hedges; minus infinity for one that has no route."""
        measures = (self._steps_and_detour(link, hedges) for link in self._links)
        return [-_PER_STEP * steps - _PER_STEP_OF_DETOUR * detour for steps, detour in measures]

    def _drop_walls(self, count: int, tally: Tally, random: Random) -> int:
        """The cells that so many walls cover in each sample."""
        board = self._draft.board
        heat = {board.cell(space): math.sqrt(times) for space, times in tally.walls.items()}
        if not heat:
            heat = dict.fromkeys(bits(board.green), 1.0)
        cells = list(heat)
        weights = list(heat.values())
        directions = 1, -1, board.stride, -board.stride
        walled = 0
        for sample in range(self._samples.count):
            firsts = random.choices(cells, weights, k=count)
            covered = union(1 << cell | 1 << cell + random.choice(directions) for cell in firsts)
            walled |= (covered & tally.position.engine.tables.wall_ground) << board.size * sample
        return walled

    def _steps_and_detour(self, link: Link, hedges: int) -> tuple[float, float]:
        ground = self._draft.ground(hedges, link.walls)
        rings = enumerate(self._draft.board.rings(link.source & ground, ground))
        steps = next((steps for steps, ring in rings if ring & link.target), None)
        if steps is None:
            return math.inf, 0
        samples = self._samples
        ground = samples.in_each(ground) & ~self._walled
        home = samples.in_each(link.target)
        # A cell of the area that is not reached in time counts as the longest detour.
        steps_spared = 0
        rings = enumerate(samples.rings(samples.in_each(link.source) & ground, ground))
        for step, ring in islice(rings, steps, steps + _LONGEST_DETOUR):
            steps_spared += (ring & home).bit_count() * (steps + _LONGEST_DETOUR - step)
        return steps, _LONGEST_DETOUR - steps_spared / home.bit_count()


class _Samples(Bitboard):
    """Copies of a board that lie end to end in one integer, so that one flood searches them all."""

    def __init__(self, board: Bitboard, count: int) -> None:
        vars(self).update(vars(board))
        self.count = count
        self._repeater = sum(1 << board.size * sample for sample in range(count))
        self._passages = []
        for mouths in board.passages:
            last, first = bits(mouths)
            self._passages.append((self.in_each(1 << first), last - first))

    def in_each(self, mask: int) -> int:
        """The same cells in every copy."""
        return mask * self._repeater

    def spread(self, mask: int) -> int:
        """The cells one step away, through the passages of every copy too."""
        cells = self.beside(mask)
        for first_mouths, apart in self._passages:
            cells |= (mask & first_mouths) << apart | mask >> apart & first_mouths
        return cells
