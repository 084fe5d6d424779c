"""The CP-SAT model: a route for each piece, a piece for each stride and a wall for each wall roll.

Every legal line satisfies it, so where it has no solution there is no line.
"""

from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from minotaurus.game.rolls import JUMP
from minotaurus.search.plan.relaxation import Relaxation, Stride
from minotaurus.search.plan.routes import Route
from minotaurus.work.control import Control, OutOfTime
from minotaurus.work.cpsat import new_model, solve_model

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import IntVar


class Assignment(NamedTuple):
    """A solution of the model: the route of each piece, and what each roll is used for."""

    routes: dict[int, Route]
    strides: dict[Stride, int]
    """The piece that takes each."""
    lifts: dict[int, int]
    """The wall lifted on each ply."""


class PlanModel:
    """The model of a relaxation, for the plies before `end`. Constraints can be added between its solutions."""

    def __init__(self, relaxed: Relaxation, end: int) -> None:
        self._relaxed = relaxed
        self._model = new_model()
        model = self._model
        self._strides = [stride for stride in relaxed.strides if stride.ply < end]
        self._wall_plies = [ply for ply in relaxed.wall_plies if ply < end]
        self._most_steps = relaxed.steps_before(end)
        self._follows = {
            (piece, route): model.new_bool_var("")
            for piece, routes in relaxed.routes.items()
            for route in routes
            if route.length <= self._most_steps and len(route.gates) <= len(self._wall_plies)
        }
        self._takes = {(piece, stride): model.new_bool_var("") for piece in relaxed.routes for stride in self._strides}
        self._walls = sorted(
            {slot for routes in relaxed.routes.values() for route in routes for slot, _ in route.gates}
        )
        self._lifts = {(slot, ply): model.new_bool_var("") for slot in self._walls for ply in self._wall_plies}
        self._attempts = 0

        model.add(sum(self._follows.values()) == relaxed.needed)
        self._forbid_sharing()
        for piece in relaxed.routes:
            self._cover_route(piece)

    def next_assignment(self, control: Control, every_lift: bool = False) -> Assignment | None:
        """A solution, or None if none is left. Lifts that no route needs are left out, unless asked for."""
        # Below level 2 the LP lacks the at-most-one constraints, and cannot add up the steps of several heroes.
        outcome = solve_model(
            self._model,
            control,
            random_seed=self._attempts,
            cp_model_presolve=False,
            cp_model_probing_level=0,
            linearization_level=2,
        )
        self._attempts += 1
        if not outcome.found:
            if outcome.proved:
                return None
            raise OutOfTime
        chosen = outcome.solver.boolean_value
        routes = dict(key for key, flag in self._follows.items() if chosen(flag))
        needed = {slot for route in routes.values() for slot, _ in route.gates}
        return Assignment(
            routes,
            {stride: piece for (piece, stride), flag in self._takes.items() if chosen(flag)},
            {ply: slot for (slot, ply), flag in self._lifts.items() if (every_lift or slot in needed) and chosen(flag)},
        )

    def forbid_routes(self, assignment: Assignment) -> None:
        """Make the next solution take other routes. After this, having no solution proves nothing."""
        self._model.add_bool_or([~self._follows[key] for key in assignment.routes.items()])

    def forbid_timetable(self, lifts: Mapping[int, int]) -> None:
        """Rule out a timetable of lifts for which no line exists, and all that lift only those walls, no sooner."""
        # Guard "sooner": any other wall, or one of these sooner, may still do.
        when = {slot: ply for ply, slot in lifts.items()}
        self._model.add_bool_or([flag for (slot, ply), flag in self._lifts.items() if ply < when.get(slot, ply + 1)])

    def filled(self, lifts: Mapping[int, int]) -> dict[int, int]:
        """A timetable that is no worse: the walls go as soon as they can, and others on the plies that are left."""
        walls = [slot for _, slot in sorted(lifts.items())]
        return dict(zip(self._wall_plies, [*walls, *(slot for slot in self._walls if slot not in walls)], strict=False))

    def _forbid_sharing(self) -> None:
        """One route for a piece, one hero for a space of the area, one use for a ply, one first lift for a wall."""
        rivals: dict[tuple[str, int], list[IntVar]] = defaultdict(list)
        for (piece, route), flag in self._follows.items():
            rivals["piece", piece].append(flag)
            if self._relaxed.distinct_ends:
                rivals["end", route.end].append(flag)
        for (_, stride), flag in self._takes.items():
            rivals["ply", stride.ply].append(flag)
        for (slot, ply), flag in self._lifts.items():
            rivals["ply", ply].append(flag)
            rivals["wall", slot].append(flag)
        for flags in rivals.values():
            self._model.add_at_most_one(flags)

    def _cover_route(self, piece: int) -> None:
        """The piece's strides must cover its route: the length, the jumps, and what lies behind each wall."""
        model = self._model
        relaxed = self._relaxed
        routes = {route: flag for (owner, route), flag in self._follows.items() if owner == piece}
        takes = {stride: self._takes[piece, stride] for stride in self._strides}
        for flag in takes.values():
            model.add(flag <= sum(routes.values()))

        # A hero may stop short on its last stride, so it walks no more than its strides give.
        walked = model.new_int_var(0, self._most_steps, "")
        wasted = model.new_int_var(0, self._most_steps, "")
        length = sum(route.length * flag for route, flag in routes.items())
        model.add(walked == length + (2 if relaxed.keeps_parity else 1) * wasted)
        model.add(walked <= sum(stride.steps * flag for stride, flag in takes.items()))
        jumps = sum(flag for stride, flag in takes.items() if stride.face == JUMP)
        model.add(sum(route.hedges * flag for route, flag in routes.items()) <= jumps)

        # A wall on the route must be lifted, and the strides after that must cover the rest of the route.
        for slot in self._walls:
            remaining = {flag: steps for route, flag in routes.items() for gate, steps in route.gates if gate == slot}
            if not remaining:
                continue
            passes = model.new_bool_var("")
            model.add(passes == sum(remaining))
            model.add(passes <= sum(self._lifts[slot, ply] for ply in self._wall_plies))
            rest = sum(steps * flag for flag, steps in remaining.items())
            for ply in self._wall_plies:
                before = sum(stride.steps * flag for stride, flag in takes.items() if stride.ply < ply)
                model.add(walked >= before + rest).only_enforce_if([passes, self._lifts[slot, ply]])

        # A piece that is off the grid needs a face that lets it in before it can use any other.
        if closed := [stride for stride in takes if stride.face not in relaxed.opening_faces]:
            entering = sum(flag for route, flag in routes.items() if route.restarts or piece in relaxed.waiting)
            for stride in closed:
                openers = [flag for other, flag in takes.items() if other.ply < stride.ply and other not in closed]
                model.add(takes[stride] + entering <= 1 + sum(openers))

        # A route that begins with being captured has no use for the strides before the first Minotaur roll.
        for route, follows in routes.items():
            for stride, flag in takes.items():
                if route.restarts and stride.ply <= relaxed.restart_ply:
                    model.add_implication(follows, ~flag)
