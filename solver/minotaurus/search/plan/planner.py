"""The fewest turns of a question in which one side chooses every move.

CP-SAT finds the fewest turns that a relaxation allows. The search then follows that solution as its move order: a legal
line as short as the bound is optimal. If there is none, the search proves that, and the next number of turns is tried.
"""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import replace

from minotaurus.board.bitboard import OFF_GRID, union
from minotaurus.game.distances import UNREACHABLE, distances_to
from minotaurus.game.question import Question
from minotaurus.game.rolls import MINOTAUR, WALL
from minotaurus.search.driver.deepening import IterativeDeepening
from minotaurus.search.driver.exact import OutOfEffort
from minotaurus.search.driver.proved_lines import main_line
from minotaurus.search.horizon import Horizon
from minotaurus.search.plan.model import Assignment, PlanModel
from minotaurus.search.plan.queues import Queues
from minotaurus.search.plan.relaxation import Relaxation, relax
from minotaurus.search.plan.stops import stops_for
from minotaurus.search.prover.ordering import PlannedLine, PlannedMove
from minotaurus.wording import counted
from minotaurus.work.control import Control, OutOfTime
from minotaurus.work.cpsat import await_solver

_FIRST_POSITIONS_FOR_A_PLY = 12
_QUEUES_FOR_A_POSITION = 20
_GROWTH_OF_EFFORT = 1.5


class Planner:
    """Solves the deepening's question, which must be a plan with a turn that could decide it."""

    def __init__(self, deepening: IterativeDeepening) -> None:
        self._deepening = deepening
        self._control = deepening.control
        self._whole = deepening.search(deepening.deciding_turns[-1]).horizon
        self._relaxed = relax(self._whole, self._control)
        self._models: dict[int, tuple[PlanModel, list[Assignment]]] = {}
        self._attempts: dict[int, int] = {}
        self._queues: dict[int, tuple[PlanModel, Queues | None]] = {}
        self._kept_apart: dict[int, Assignment] = {}
        self.bound_was_short = False
        """Whether the search had to rule out a number of turns that the model allows."""

    def run(self) -> bool:
        """Whether there is a line. The quickest, and the bounds on the way to it, go to the deepening."""
        deepening = self._deepening
        feasible = deepening.deciding_turns[self._first_feasible() :]
        for index, turns in enumerate(feasible):
            deepening.rule_out_before(turns)
            while deepening.turns != turns and self._attempt(turns) is None:
                self._improve(feasible[index + 1 :], self._attempts[turns])
            if deepening.turns == turns:
                return True
            self.bound_was_short = True
        return False

    def why_not(self, turns: int | None = None) -> str:
        """Why there is no line, or none of so many turns."""
        relaxed = self._relaxed
        horizon = self._deepening.search(turns).horizon if turns else self._whole
        if too_far := why_too_far(self._deepening.question, horizon, relaxed, self._control):
            return too_far.replace("these rolls", "the rolls until then") if turns else too_far
        if self.bound_was_short:
            return (
                "the rolls give enough steps, but in every line other pieces, walls or compulsory moves get in the way"
            )
        steps = counted(relaxed.steps_before(horizon.end), "step")
        enough = f"the rolls give {steps} and {relaxed.fewest_steps} would do"
        if self._is_held_up_on_the_block(turns or self._deepening.deciding_turns[-1]):
            return f"{enough}, but the faces that let a hero leave its block come too late or too seldom"
        if relaxed.needed > 1:
            return f"{enough}, but however they are shared out, one of the {relaxed.needed} heroes falls short"
        return f"{enough}, but not in the order in which they come"

    def _is_held_up_on_the_block(self, turns: int) -> bool:
        """Whether the model, which rules out so many turns, would allow them if every face let a hero leave."""
        relaxed = self._relaxed
        faces = frozenset(stride.face for stride in relaxed.strides)
        if not relaxed.waiting or faces <= relaxed.opening_faces:
            return False
        # The answer is proved by now, and must not be lost for the sake of its wording.
        with suppress(OutOfTime):
            await_solver(self._control)
            model = PlanModel(replace(relaxed, opening_faces=faces), self._end(turns))
            return model.next_assignment(self._control) is not None
        return False

    def _first_feasible(self) -> int:
        """The index of the fewest turns that the model allows. It is seldom far past what counting rules out."""
        horizons = self._deepening.deciding_turns
        fewest_steps = self._relaxed.fewest_steps
        low = bisect_left(
            horizons, True, key=lambda turns: self._relaxed.steps_before(self._end(turns)) >= fewest_steps
        )
        stride = 1
        while low < len(horizons):
            self._deepening.rule_out_before(horizons[low])
            probe = min(low + stride // 2, len(horizons) - 1)
            if self._assignments(horizons[probe]):
                return bisect_left(horizons, True, low, probe, key=lambda turns: bool(self._assignments(turns)))
            low = probe + 1
            stride += 1
        return low

    def _end(self, turns: int) -> int:
        """The ply after the asking team's turn of that number."""
        return [n for n, ply in enumerate(self._whole.plies, 1) if ply.seat == self._whole.seat][turns - 1]

    def _assignments(self, turns: int, wanted: int = 1) -> list[Assignment]:
        """Solutions of the model; fewer than wanted if it has no more."""
        if turns not in self._models:
            await_solver(self._control)
            model = PlanModel(self._relaxed, self._end(turns))
            first = model.next_assignment(self._control)
            self._models[turns] = model, ([first] if first else [])
        model, found = self._models[turns]
        if 0 < len(found) < wanted:
            model.forbid_routes(found[-1])
            if another := model.next_assignment(self._control):
                found.append(another)
        return found

    def _attempt(self, turns: int) -> bool | None:
        """Search for a while along the next assignment: whether so many turns suffice, or None if that is still open.

        What is proved is kept, so the attempts add up to a proof.
        """
        attempt = self._attempts.get(turns, 0)
        self._attempts[turns] = attempt + 1
        search = self._deepening.search(turns)
        effort = _FIRST_POSITIONS_FOR_A_PLY * (search.horizon.end + 10) * _GROWTH_OF_EFFORT ** min(attempt, 60)
        # Every other attempt is along the assignment that keeps the heroes apart, once that is known.
        assignments = self._assignments(turns, attempt // 2 + 1 if turns in self._kept_apart else 1)
        assignment = assignments[attempt // 2 % len(assignments)]
        if turns not in self._kept_apart:
            with suppress(OutOfEffort):
                apart = self._keeping_apart(turns, assignment, _QUEUES_FOR_A_POSITION * effort)
                if not apart:
                    return False
                self._kept_apart[turns] = apart
                assignment = apart
        elif attempt % 2:
            assignment = self._kept_apart[turns]
        search.ordering.plan = self._planned_line(search.horizon, assignment)
        search.position_limit = self._control.positions + effort
        with suppress(OutOfEffort):
            if succeeds := self._deepening.succeeds(turns):
                search.position_limit = float("inf")
                self._deepening.record(main_line(self._deepening, turns))
                self._deepening.search(self._deepening.turns or turns).ordering.plan = search.ordering.plan
            return succeeds
        return None

    def _keeping_apart(self, turns: int, assignment: Assignment, effort: float) -> Assignment | None:
        """This assignment, or another under which no hero is in another's way. None proves that there is no line."""
        horizon = self._deepening.search(turns).horizon
        control = self._control
        if horizon.hunting or self._deepening.question.has_unknown_rolls:
            return assignment
        if turns not in self._queues:
            if stops_for(horizon, assignment, control) is not None:
                return assignment
            self._queues[turns] = PlanModel(self._relaxed, horizon.end), None
        model, queues = self._queues[turns]
        position_limit = control.positions + effort
        while True:
            queues = queues or Queues(horizon, self._relaxed, model.filled(assignment.lifts), self._deepening)
            self._queues[turns] = model, queues
            if apart := queues.assignment(position_limit):
                return apart
            horizon.fired["queue"] += 1
            model.forbid_timetable(queues.lifts)
            if not (another := model.next_assignment(control, every_lift=True)):
                return None
            assignment = another
            queues = None

    def _improve(self, longer: list[int], failures: int) -> None:
        """While the bound is in doubt, look for a slower line, so that a search cut short has one to show."""
        longer = [turns for turns in longer if self._deepening.turns is None or turns < self._deepening.turns]
        if not longer or failures < 2:
            return
        if self._deepening.turns:
            self._attempt(longer[-1])
        else:
            # Each failure allows one more turn.
            self._attempt(longer[min(failures - 2, len(longer) - 1)])

    def _planned_line(self, horizon: Horizon, assignment: Assignment) -> PlannedLine | None:
        """The assignment as a move order for the search."""
        board = horizon.board
        if horizon.hunting and any(stride.face != MINOTAUR for stride in self._relaxed.strides):
            return None
        moves = {}
        ways = 0
        for piece, route in assignment.routes.items():
            lifted = sum(1 << slot for slot, _ in route.gates)
            jumping = bool(route.hedges) or (horizon.hunting and bool(horizon.engine.tables.minotaur_gait.hedges))
            moves[piece] = PlannedMove(piece, route.end, lifted, jumping)
            ground = board.walkable & ~board.covered(horizon.root.walls & ~lifted)
            steps_on = horizon.engine.tables.minotaur_gait.board if horizon.hunting else board
            hedges = board.hedges if jumping else 0
            distances = distances_to(steps_on, route.end, ground, hedges, horizon.engine.entry[piece])
            ways |= distances.ways(OFF_GRID if route.restarts else horizon.root.pieces[piece])
        takers = {stride.ply: piece for stride, piece in assignment.strides.items()}
        if takers and len(moves) == len(self._relaxed.routes):
            # With no idle hero to take them, strides that nobody needs go to the one who is out longest.
            takers = {stride.ply: takers[max(takers)] for stride in self._relaxed.strides} | takers
        planned = {ply: moves[piece] for ply, piece in takers.items()}
        paths = None if horizon.hunting else stops_for(horizon, assignment, self._control)
        for ply, path in (paths or {}).items():
            planned[ply] = planned[ply]._replace(target=1 << path[-1])
            ways |= union(1 << cell for cell in path)
        return PlannedLine(
            moves=planned,
            lifts=assignment.lifts,
            faces={stride.ply: stride.face for stride in assignment.strides} | dict.fromkeys(assignment.lifts, WALL),
            ways=ways,
            runners=frozenset(moves),
        )


def why_too_far(question: Question, horizon: Horizon, relaxed: Relaxation, control: Control) -> str | None:
    """Why the goal cannot be met within the horizon, if counting steps gives a reason."""
    engine = horizon.engine
    needed = horizon.engine.heroes_needed[horizon.seat]
    hero = engine.heroes[horizon.seat][0]
    room = (engine.home[hero] & engine.tables.blocks_on[hero]).bit_count()
    if not horizon.hunting and 0 < room < needed:
        return f"its area has room for {counted(room, 'hero', 'heroes')}, and {needed} must get home"
    need = relaxed.fewest_steps
    have = relaxed.steps_before(horizon.end)
    if need <= have:
        return None
    if need == UNREACHABLE:
        need = relax(horizon, control, most_steps=UNREACHABLE).fewest_steps
    if need < UNREACHABLE and horizon.hunting and any(stride.face != MINOTAUR for stride in relaxed.strides):
        return f"the Minotaur and its prey are at least {counted(need, 'step')} apart; all their rolls give {have}"
    if need < UNREACHABLE:
        who = "the Minotaur" if horizon.hunting else question.team
        return f"{who} needs at least {counted(need, 'step')}; these rolls give {have}"
    if horizon.hunting:
        return "no hero that it could catch is within the Minotaur's reach"
    return "the way is closed, so too few of its heroes can reach a free space of its area"
