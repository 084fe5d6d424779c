"""The CP-SAT model of a tiling with the fewest extra bricks."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping

from ortools.sat.python import cp_model

from minotaurus.board.spaces import Space
from minotaurus.design.bricks.patches import Bricks, Choice, Copies, bricks_used, covered
from minotaurus.design.bricks.shapes import STUDS
from minotaurus.search.control import Control
from minotaurus.search.cpsat import solve_model

_Options = list[tuple[cp_model.IntVar, Bricks]]


def improve(
    job: list[Copies], stock: Mapping[str, int], start: Choice, fewest: int, control: Control
) -> tuple[Choice, int]:
    """The best tiling found in time, and a proved lower bound on its extra bricks, which is at least `fewest`."""
    if control.should_stop():
        return start, fewest
    tiling = _TilingModel(job, stock, start)
    tiling.model.add(tiling.extra_bricks >= fewest)
    tiling.model.minimize(tiling.extra_bricks)
    # The linear relaxation does the work here; deeper presolving only costs time.
    outcome = solve_model(tiling.model, control, max_presolve_iterations=1, cp_model_probing_level=0, symmetry_level=0)
    if not outcome.found:
        return start, fewest
    return tiling.choice(outcome.solver), max(fewest, math.ceil(outcome.solver.best_objective_bound - 1e-6))


class _TilingModel:
    """A small patch has a count for each of its ways; a large one has a Boolean for each place of a brick."""

    def __init__(self, job: list[Copies], stock: Mapping[str, int], start: Choice) -> None:
        self.model = cp_model.CpModel()
        self._job = job
        self._options: list[list[_Options]] = []
        uses: dict[str, list[tuple[cp_model.IntVar, int]]] = defaultdict(list)
        for copies, chosen in zip(job, start, strict=True):
            if copies.patch.small:
                self._options.append([self._count_ways(copies, chosen)])
            else:
                self._options.append([self._place_bricks(copies, bricks) for bricks in chosen])
            for options in self._options[-1]:
                for variable, bricks in options:
                    for brick in bricks:
                        uses[brick.shape].append((variable, copies.weight))
        area = sum(len(copies.patch.spaces) * copies.count for copies in job)
        used_at_start = bricks_used(job, start)
        self._extra = {}
        for shape, terms in uses.items():
            self._extra[shape] = extra = self.model.new_int_var(0, area // STUDS[shape], "")
            self.model.add(cp_model.LinearExpr.weighted_sum(*zip(*terms, strict=True)) <= stock.get(shape, 0) + extra)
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
        options, laid = [], set(start)
        covering: dict[Space, list[cp_model.IntVar]] = defaultdict(list)
        for placements in copies.patch.placements.values():
            for bricks in placements:
                variable = self.model.new_bool_var("")
                options.append((variable, bricks))
                self.model.add_hint(variable, bricks[0] in laid)
                for space in covered(bricks):
                    covering[space].append(variable)
        for variables in covering.values():
            self.model.add_exactly_one(variables)
        return options

    def choice(self, solver: cp_model.CpSolver) -> Choice:
        choice = []
        for copies, groups in zip(self._job, self._options, strict=True):
            taken = [[bricks for count, bricks in options for _ in range(solver.value(count))] for options in groups]
            if copies.patch.small:
                choice.append(taken[0])
            else:
                choice.append([tuple(brick for bricks in placed for brick in bricks) for placed in taken])
        return choice
