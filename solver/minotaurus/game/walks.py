"""Where a piece can get in a number of steps, and by which path. Heroes and the Minotaur differ only in the masks."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from minotaurus.board.bitboard import Bitboard, Cells, bits, top_bit, union
from minotaurus_compiler.marks import COMPILED


class Walk(NamedTuple):
    """One move of one piece, with all that is in its way already taken out of the masks."""

    board: Bitboard
    first: Cells
    """The cells that the first step may enter."""
    steps: int
    ground: Cells
    """The cells that it may pass and end on. Without retracing, the origin is not among them."""
    hedges: Cells
    """The cells that it may cross, never two in a row."""
    stops: Cells
    """The part of the ground where it may stop early."""
    prey: Cells
    """The cells where it must stop."""
    retrace: bool
    taken: Cells = 0
    """The part of the ground that it may pass but not end on."""

    def onward(self, front: Cells) -> Cells:
        """The cells one more step can enter."""
        spread = self.board.spread
        if self.hedges:
            landing = spread(front & ~self.prey) & (self.ground | self.prey)
            return landing | spread(front & self.ground) & self.hedges
        return spread(front & self.ground) & (self.ground | self.prey)

    def fronts(self) -> list[Cells]:
        """Where it can be after each step, if it may retrace."""
        front = self.first
        stride = self.board.stride
        ground = self.ground
        fronts = [front]
        plain = not (self.hedges or self.prey or self.board.mouths)
        for _ in range(self.steps - 1):
            if plain:
                front = (front << 1 | front >> 1 | front << stride | front >> stride) & ground
            else:
                front = self.onward(front)
            fronts.append(front)
        return fronts

    def destinations(self) -> Cells:
        """The cells on which the move may end."""
        fronts = self.fronts()
        early = union(fronts) & (self.stops | self.prey)
        full = fronts[-1] & self.ground & ~early
        if self.taken:
            early = early & ~self.taken
            full = full & ~self.taken
        if full and not self.retrace:
            full = union(1 << cell for cell in self._paths_without_retracing(fronts))
        return early | full

    def _paths_without_retracing(self, fronts: list[Cells]) -> dict[int, list[int]]:
        # Cut down to what is in reach, so that the same surroundings meet in the cache.
        passed = union(fronts)
        nearby = self._replace(ground=self.ground & passed, hedges=self.hedges & passed, stops=0, prey=0, taken=0)
        find = _full_paths if COMPILED else _remembered_full_paths
        return find(nearby, fronts[-1] & self.ground & ~(self.stops | self.taken))

    def path(self, destination: int, compact: bool = False, pick: Callable[[Cells], Cells] = top_bit) -> list[int]:
        """The cells entered on the way to one of the destinations.

        Spare steps go round fresh cells where that is easy, or with `compact` to and fro over as few as possible.
        `pick` chooses one bit where several cells will do.
        """
        here = 1 << destination
        fronts = self.fronts()
        if here & (self.stops | self.prey):
            fronts = fronts[: next(step for step, front in enumerate(fronts, 1) if front & here)]
        elif not self.retrace:
            return list(self._paths_without_retracing(fronts)[destination])
        path = [destination]
        used = here
        heading = 0
        for front in reversed(fronts[:-1]):
            # The path is traced backwards, and goes straight on where it can.
            may_come_from = self.ground if here & self.hedges else ~self.prey
            choices = self.board.spread(here) & front & may_come_from
            preferred = choices & used if compact else choices & ~used
            if preferred:
                choices = preferred
            straight_on = max(path[-1] + heading, 0)
            here = 1 << straight_on if choices >> straight_on & 1 else pick(choices)
            used |= here
            heading = here.bit_length() - 1 - path[-1]
            path.append(path[-1] + heading)
        return list(reversed(path))


class _PathFinder:
    """Finds paths that enter no cell twice.

    There can be millions, so a branch is followed only while it could end on a cell that has no path yet.
    """

    walk: Walk
    wanted: Cells
    found: dict[int, list[int]]
    tried: dict[tuple[int, int, Cells], bool]

    def __init__(self, walk: Walk, wanted: Cells) -> None:
        self.walk = walk
        self.wanted = wanted
        self.found = {}
        self.tried = {}

    def extend(self, path: list[int], choices: Cells, unused: Cells) -> None:
        """Tries each of the `choices` as the next step of the path, and goes on over the `unused` cells."""
        spread = self.walk.board.spread
        hedges = self.walk.hedges
        steps_left = self.walk.steps - len(path) - 1
        for cell in bits(choices & unused):
            here: Cells = 1 << cell
            if not steps_left:
                if here & self.wanted:
                    self.found[cell] = [*path, cell]
                    self.wanted ^= here
                continue
            rest = unused ^ here
            front = here
            in_reach = 0
            for _ in range(steps_left):
                if hedges:
                    front = (spread(front & ~hedges) | (spread(front) & ~hedges)) & rest
                else:
                    front = spread(front) & rest
                in_reach |= front
            branch = cell, steps_left, in_reach
            if front & self.wanted and in_reach.bit_count() >= steps_left and branch not in self.tried:
                self.tried[branch] = True
                next_steps = spread(here) & ~hedges if here & hedges else spread(here)
                self.extend([*path, cell], next_steps, in_reach)


def _full_paths(walk: Walk, wanted: Cells) -> dict[int, list[int]]:
    """A path of all the steps, without retracing, to each wanted cell that has one."""
    finder = _PathFinder(walk, wanted)
    finder.extend([], walk.first, walk.ground | walk.hedges)
    return finder.found


_remembered_full_paths = lru_cache(maxsize=512)(_full_paths)
