"""Bound, realise, fall back: the fewest turns of a question in which one side chooses every move."""

from bisect import bisect_left
from contextlib import suppress

from minotaurus.board.bitboard import OFF_GRID, union
from minotaurus.game.rolls import MINOTAUR, WALL
from minotaurus.search.cpsat import await_solver
from minotaurus.search.duel.guide import Errand, Script
from minotaurus.search.duel.ladder import Ladder
from minotaurus.search.duel.prover import OutOfEffort
from minotaurus.search.fields import field
from minotaurus.search.findings import CP_SAT, CP_SAT_AND_SEARCH, Findings
from minotaurus.search.plan.journeys import journeys_of
from minotaurus.search.plan.model import Assignment, Model
from minotaurus.search.plan.reasons import why_no_plan

_FIRST_POSITIONS_FOR_A_PLY = 12
_GROWTH_OF_EFFORT = 1.5


class Planner:
    def __init__(self, ladder: Ladder, findings: Findings) -> None:
        self._ladder, self._findings, self._control = ladder, findings, ladder.control
        self._whole = ladder.prover(ladder.rungs[-1]).contest
        self._journeys = journeys_of(self._whole, self._control)
        self._models: dict[int, tuple[Model, list[Assignment]]] = {}
        self._attempts: dict[int, int] = {}

    def run(self) -> None:
        findings = self._findings
        findings.engine = CP_SAT
        rungs = self._ladder.rungs[self._first_feasible() :]
        for index, turns in enumerate(rungs):
            findings.rule_out_before(turns)
            while findings.turns != turns and (verdict := self._attempt(turns)) is None:
                self._improve(rungs[index + 1 :], self._attempts[turns])
            if findings.turns == turns:
                return
            assert verdict is False
            findings.engine = CP_SAT_AND_SEARCH
        findings.rule_out_all("no line works")
        findings.reason = why_no_plan(findings.question, self._whole, self._journeys, self._control, bool(rungs))

    def _first_feasible(self) -> int:
        """The index of the fewest turns that the model allows. It is seldom far past what counting rules out."""
        rungs, fewest_steps = self._ladder.rungs, self._journeys.fewest_steps
        low = bisect_left(rungs, True, key=lambda turns: self._journeys.steps_before(self._end(turns)) >= fewest_steps)
        stride = 1
        while low < len(rungs):
            self._findings.rule_out_before(rungs[low])
            probe = min(low + stride // 2, len(rungs) - 1)
            if self._assignments(rungs[probe]):
                return bisect_left(rungs, True, low, probe, key=lambda turns: bool(self._assignments(turns)))
            low, stride = probe + 1, stride + 1
        return low

    def _end(self, turns: int) -> int:
        return [n for n, ply in enumerate(self._whole.plies, 1) if ply.seat == self._whole.seat][turns - 1]

    def _assignments(self, turns: int, wanted: int = 1) -> list[Assignment]:
        """Solutions of the model; fewer than wanted if it has no more."""
        if turns not in self._models:
            await_solver(self._control)
            model = Model(self._journeys, self._end(turns))
            self._models[turns] = model, [first] if (first := model.next_assignment(self._control)) else []
        model, found = self._models[turns]
        if found and len(found) < wanted and (another := model.next_assignment(self._control)):
            found.append(another)
        return found

    def _attempt(self, turns: int) -> bool | None:
        """Search for a while along the next assignment. What is proved is kept, so the attempts add up to a proof."""
        attempt = self._attempts.get(turns, 0)
        self._attempts[turns] = attempt + 1
        assignments, prover = self._assignments(turns, attempt + 1), self._ladder.prover(turns)
        prover.guide.script = self._script(assignments[attempt % len(assignments)])
        effort = _FIRST_POSITIONS_FOR_A_PLY * (prover.contest.end + 10) * _GROWTH_OF_EFFORT ** min(attempt, 60)
        prover.last_position = self._control.positions + effort
        with suppress(OutOfEffort):
            if succeeds := self._ladder.succeeds(turns):
                prover.last_position = float("inf")
                self._findings.record(turns, self._ladder.main_line(turns))
            return succeeds
        return None

    def _improve(self, longer: list[int], failures: int) -> None:
        """While the bound is in doubt, look for a slower line, so that a search cut short has one to show."""
        longer = [turns for turns in longer if self._findings.turns is None or turns < self._findings.turns]
        if longer and failures > 1:
            self._attempt(longer[-1] if self._findings.turns else longer[min(failures - 2, len(longer) - 1)])

    def _script(self, assignment: Assignment) -> Script | None:
        contest, board = self._whole, self._whole.board
        if contest.hunting and any(stride.face != MINOTAUR for stride in self._journeys.strides):
            return None
        errands, ways = {}, 0
        for piece, route in assignment.routes.items():
            lifted = sum(1 << slot for slot, _ in route.gates)
            jumping = bool(route.hedges) or (contest.hunting and bool(contest.engine.tables.minotaur_gait.hedges))
            errands[piece] = Errand(piece, route.end, lifted, jumping)
            ground = board.walkable & ~board.covered(contest.root.walls & ~lifted)
            distances = field(board, route.end, ground, board.hedges * jumping, contest.engine.entry[piece])
            ways |= union(distances.layers(OFF_GRID if route.restarts else contest.root.pieces[piece]))
        takers = {stride.ply: piece for stride, piece in assignment.strides.items()}
        if takers and len(errands) == len(self._journeys.routes):
            # With no idle hero to take them, strides that nobody needs go to the one who is out longest.
            takers = {stride.ply: takers[max(takers)] for stride in self._journeys.strides} | takers
        return Script(
            errands={ply: errands[piece] for ply, piece in takers.items()},
            lifts=assignment.lifts,
            faces={stride.ply: stride.face for stride in assignment.strides} | dict.fromkeys(assignment.lifts, WALL),
            ways=ways,
            runners=frozenset(errands),
        )
