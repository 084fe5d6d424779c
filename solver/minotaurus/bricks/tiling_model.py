"""The tiling with the fewest extra bricks, or with the fewest that move in a rebuild, by CP-SAT."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from minotaurus.board.spaces import Space
from minotaurus.bricks.patches import Assignment, Bricks, Copies, Patch, covered
from minotaurus.bricks.shapes import STRAIGHT, STUDS, Brick
from minotaurus.work.control import Control
from minotaurus.work.cpsat import await_solver, new_model, solve_model

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpSolver, IntVar, LinearExprT

_Options = list[tuple["IntVar", Bricks]]
"""Variables that count how often some bricks are laid."""
# The linear relaxation does the work here. Presolve gains no time, and a bound found with it would need confirming.
_WITHOUT_PRESOLVE = {"cp_model_presolve": False, "cp_model_probing_level": 0, "symmetry_level": 0}


def improve(
    job: list[Copies], stock: Mapping[str, int], start: Assignment, fewest: int, control: Control
) -> tuple[Assignment, int]:
    """The best tiling found in time from `start`, and a proved lower bound on its extra bricks of at least `fewest`."""
    control.check()
    await_solver(control)
    tiling = _TilingModel(job, stock, start, control)
    tiling.model.add(tiling.extra_bricks >= fewest)
    tiling.model.minimize(tiling.extra_bricks)
    outcome = solve_model(tiling.model, control, **_WITHOUT_PRESOLVE)
    if not outcome.found:
        return start, fewest
    bound = math.ceil(outcome.solver.best_objective_bound - 1e-6)
    return tiling.choice(outcome.solver), max(fewest, bound)


def move_fewest(
    job: list[Copies], stock: Mapping[str, int], start: Assignment, most_extra: int, control: Control
) -> tuple[Assignment, bool]:
    """The tiling that moves the fewest bricks with at most so many extra, and whether that was proved in time."""
    control.check()
    await_solver(control)
    tiling = _TilingModel(job, stock, start, control)
    tiling.model.add(tiling.extra_bricks <= most_extra)
    tiling.model.minimize(tiling.added_moves())
    outcome = solve_model(tiling.model, control, linearization_level=2, **_WITHOUT_PRESOLVE)
    if not outcome.found:
        return start, False
    return tiling.choice(outcome.solver), outcome.proved


class _TilingModel:
    """A small patch has a count for each of its ways; a large one has a Boolean for each place of a brick.

    Within a corridor, a count for each size stands in for those, as one brick at the corridor's start.
    """

    def __init__(self, job: list[Copies], stock: Mapping[str, int], start: Assignment, control: Control) -> None:
        self.model = new_model()
        self._job = job
        self._control = control
        self._options: list[list[_Options]] = []
        uses: dict[str, list[tuple[IntVar, int]]] = defaultdict(list)
        for copies, chosen in zip(job, start, strict=True):
            control.check()
            if copies.patch.small:
                self._options.append([self._count_ways(copies, chosen)])
            else:
                self._options.append([self._place_bricks(copies, bricks) for bricks in chosen])
            for options in self._options[-1]:
                for variable, bricks in options:
                    for brick in bricks:
                        uses[brick.shape].append((variable, copies.weight))
        area = sum(len(copies.patch.spaces) * copies.count for copies in job)
        used_at_start = Counter(
            brick.shape
            for copies, chosen in zip(job, start, strict=True)
            for bricks in chosen
            for brick in bricks * copies.weight
        )
        self._extra = {}
        for shape, terms in uses.items():
            control.check()
            self._extra[shape] = extra = self.model.new_int_var(0, area // STUDS[shape], "")
            self.model.add(sum(count * weight for count, weight in terms) <= stock.get(shape, 0) + extra)
            self.model.add_hint(extra, max(0, used_at_start[shape] - stock.get(shape, 0)))
        self.extra_bricks = sum(self._extra.values())
        extra_studs = sum(STUDS[shape] * extra for shape, extra in self._extra.items())
        # Implied by the rest, but in this form the solver can round it.
        self.model.add(extra_studs >= area - sum(STUDS[shape] * stock.get(shape, 0) for shape in uses))

    def _count_ways(self, copies: Copies, start: list[Bricks]) -> _Options:
        options = [(self.model.new_int_var(0, len(start), ""), way) for way in copies.patch.ways]
        self.model.add(sum(variable for variable, _ in options) == len(start))
        times = Counter(start)
        for variable, way in options:
            self.model.add_hint(variable, times[way])
        return options

    def _place_bricks(self, copies: Copies, start: Bricks) -> _Options:
        patch = copies.patch
        options = []
        laid = set(start)
        corridor_at = {space: corridor for corridor in patch.corridors for space in corridor}
        covering: dict[Space, list[IntVar]] = defaultdict(list)
        for first in patch.spaces:
            self._control.check()
            for bricks in patch.placements(first):
                if not _lies_in(bricks[0], corridor_at.get(first, ())):
                    variable = self.model.new_bool_var("")
                    options.append((variable, bricks))
                    self.model.add_hint(variable, bricks[0] in laid)
                    for space in covered(bricks):
                        covering[space].append(variable)
        for space, variables in covering.items():
            if space not in corridor_at:
                self.model.add_exactly_one(variables)
            elif len(variables) > 1:
                self.model.add_at_most_one(variables)
        for corridor in patch.corridors:
            # Bricks reach in only from the ends, so what they leave is one stretch, and any bricks of its length fit.
            at_start = Counter(brick.shape for brick in start if _lies_in(brick, corridor))
            studs: list[LinearExprT] = [variable for space in corridor for variable in covering[space]]
            for shape in patch.shapes:
                if STRAIGHT.get(shape, math.inf) <= len(corridor):
                    count = self.model.new_int_var(0, len(corridor) // STUDS[shape], "")
                    self.model.add_hint(count, at_start[shape])
                    options.append((count, (Brick(corridor[: STUDS[shape]], shape),)))
                    studs.append(count * STUDS[shape])
            self.model.add(sum(studs) == len(corridor))
        return options

    def added_moves(self) -> "LinearExprT":
        """The moves of a rebuild, less the number of bricks that stand at its start."""
        return sum(
            variable * copies.patch.added_moves(bricks)
            for copies, groups in zip(self._job, self._options, strict=True)
            for options in groups
            for variable, bricks in options
        )

    def choice(self, solver: "CpSolver") -> Assignment:
        choice = []
        for copies, groups in zip(self._job, self._options, strict=True):
            taken = [[bricks for count, bricks in options for _ in range(solver.value(count))] for options in groups]
            if copies.patch.small:
                choice.append(taken[0])
            else:
                choice.append([_lined_up(copies.patch, placed) for placed in taken])
        return choice


def _lies_in(brick: Brick, corridor: Sequence[Space]) -> bool:
    return brick.shape in STRAIGHT and brick.spaces[0] in corridor and brick.spaces[-1] in corridor


def _lined_up(patch: Patch, placed: list[Bricks]) -> Bricks:
    """The bricks, with those that were only counted laid end to end in their corridor."""
    bricks = [brick for each in placed for brick in each]
    for corridor in patch.corridors:
        counted = [brick for brick in bricks if _lies_in(brick, corridor)]
        bricks = [brick for brick in bricks if brick not in counted]
        taken = set(covered(tuple(bricks)))
        bare = (space for space in corridor if space not in taken)
        bricks += [Brick(tuple(islice(bare, len(brick.spaces))), brick.shape) for brick in reversed(counted)]
    return tuple(bricks)
