"""The exact search as its callers see it: it runs the prover, as source or as machine code, until there is a proof."""

import math
from collections.abc import Callable

from minotaurus.game.engine import Action, State
from minotaurus.search.driver.portfolio import Portfolio
from minotaurus.search.driver.running import Runner
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.prover.ordering import MoveOrdering
from minotaurus.search.prover.prover import Decision, Moves, Prover
from minotaurus.search.zone import Bound
from minotaurus.work.control import Control, MemoryBudget


class OutOfEffort(Exception):
    """The search has looked at as many positions as it was allowed. What it has proved is kept."""


class Search:
    """`decide`, `choose` and `after` give proofs."""

    def __init__(
        self, horizon: Horizon, control: Control, memory: MemoryBudget, earlier: "Search | None" = None
    ) -> None:
        """An `earlier` search of the same question passes on the moves that worked for it."""
        self.horizon = horizon
        self._control = control
        self._memory = memory
        self.last_position: float = math.inf
        """The count of positions at which to raise `OutOfEffort`."""
        self.ordering = MoveOrdering(horizon)
        """For moves outside the search. Only its `plan` is passed on to the prover."""
        killers = earlier.runner.prover.killers() if earlier else []
        self.runner: Runner = Runner(horizon, control, memory, killers)
        self._portfolio = Portfolio(horizon)
        self._onlooker: Prover | None = None

    def decide(self, ply: int, state: State, goal: int = 1, roll: str | None = None) -> Bound:
        """Is the state worth at least `goal`? `roll` is the face that the ply's unknown roll has shown."""
        return self._prove(lambda prover: (prover.decide(ply, state, goal, roll), None), goal)[0]

    def choose(self, ply: int, roll: str, state: State, goal: int = 1) -> Decision:
        return self._prove(lambda prover: prover.choose(ply, roll, state, goal), goal)

    def after(self, ply: int, roll: str, state: State, action: Action, goal: int = 1) -> Bound:
        """As `decide`, for the state after a move that may end the game."""
        return self._prove(lambda prover: (prover.after(ply, roll, state, action, goal), None), goal)[0]

    def known_bounds(self, ply: int, roll: str, state: State) -> tuple[Bound, Bound]:
        """The best lower and upper bounds to be had without search."""
        return self.runner.prover.known_bounds(ply, roll, state)

    def lucky_face(self, ply: int, state: State) -> str:
        """A face that leaves a chance, in a state that has one."""
        faces = sorted(self.horizon.faces, key=lambda face: -self.known_bounds(ply, face, state)[0].value)
        return next(face for face in faces if self.decide(ply, state, 1, face).value)

    def moves(self, ply: int, roll: str, state: State) -> Moves:
        """They owe nothing to what the search has met, which may be in machine code's memory."""
        if not self._onlooker:
            control = self._control
            self._onlooker = Prover(self.horizon, Meter(lambda _: control.check(), self._memory))
            self._onlooker.ordering = self.ordering
        return self._onlooker.moves(ply, roll, state)

    def _prove(self, attempt: Callable[[Prover], Decision], goal: int) -> Decision:
        """Play one restricted game after another. What each has proved is kept, so the attempts add up."""
        control = self._control
        attempts = self._portfolio.attempts()
        while True:
            restriction, effort = next(attempts)
            game = self._portfolio.game(restriction)
            effort = min(effort, self.last_position - control.positions)
            decision = self.runner.run(attempt, game, self.ordering.plan, effort)
            if decision is None and control.positions > self.last_position:
                raise OutOfEffort
            # Guard "restricted game": a side that did not try everything may have missed its best move.
            if decision and self._portfolio.settles(restriction, decision[0].value >= goal):
                return decision
