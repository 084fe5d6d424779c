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
    """The search of one horizon. Whatever `decide`, `choose` and `after` return is proved for the whole game.

    They raise `OutOfEffort` past `position_limit`, and `OutOfTime` when the control says stop. What is proved by then
    is kept, so asking again goes on from there.
    """

    def __init__(
        self, horizon: Horizon, control: Control, memory: MemoryBudget, earlier: "Search | None" = None
    ) -> None:
        """An `earlier` search of the same question passes on the moves that worked for it."""
        self.horizon = horizon
        self._control = control
        self._memory = memory
        self.position_limit: float = math.inf
        """`OutOfEffort` is raised once the control has counted more positions than this."""
        self.ordering = MoveOrdering(horizon)
        """For moves outside the search. Only its `plan` is passed on to the prover."""
        killers = earlier.runner.prover.killers() if earlier else []
        self.runner: Runner = Runner(horizon, control, memory, killers)
        self._portfolio = Portfolio(horizon)
        self._move_lister: Prover | None = None

    def decide(self, ply: int, state: State, goal: int = 1, roll: str | None = None) -> Bound:
        """Prove whether the state is worth at least `goal`, as a bound on one side of it or the other.

        `roll` is the face that the ply's unknown roll has shown.
        """
        return self._prove(lambda prover: (prover.decide(ply, state, goal, roll), None), goal)[0]

    def choose(self, ply: int, roll: str, state: State, goal: int = 1) -> Decision:
        """As `decide`, and also the move that gets the mover its way, if there is one."""
        return self._prove(lambda prover: prover.choose(ply, roll, state, goal), goal)

    def after(self, ply: int, roll: str, state: State, action: Action, goal: int = 1) -> Bound:
        """As `decide`, for the state after a move that may end the game."""
        return self._prove(lambda prover: (prover.after(ply, roll, state, action, goal), None), goal)[0]

    def known_bounds(self, ply: int, roll: str, state: State) -> tuple[Bound, Bound]:
        """The best lower and upper bounds to be had without search."""
        return self.runner.prover.known_bounds(ply, roll, state)

    def lucky_face(self, ply: int, state: State) -> str:
        """A face for the unknown roll that leaves a chance, in a state that has one."""
        faces = sorted(self.horizon.faces, key=lambda face: -self.known_bounds(ply, face, state)[0].value)
        return next(face for face in faces if self.decide(ply, state, 1, face).value)

    def moves(self, ply: int, roll: str, state: State) -> Moves:
        """A move generator for the state, to list its moves or to see which of them a zone covers.

        It comes from a prover of its own, since the one that searches may live in machine code's memory.
        """
        if not self._move_lister:
            control = self._control
            self._move_lister = Prover(self.horizon, Meter(lambda _: control.check(), self._memory))
            self._move_lister.ordering = self.ordering
        return self._move_lister.moves(ply, roll, state)

    def _prove(self, attempt: Callable[[Prover], Decision], goal: int) -> Decision:
        """Play one restricted game after another. What each has proved is kept, so the attempts add up."""
        control = self._control
        attempts = self._portfolio.attempts()
        while True:
            restriction, effort = next(attempts)
            game = self._portfolio.game(restriction)
            effort = min(effort, self.position_limit - control.positions)
            decision = self.runner.run(attempt, game, self.ordering.plan, effort)
            if decision is None and control.positions > self.position_limit:
                raise OutOfEffort
            # Guard "restricted game": a side that did not try everything may have missed its best move.
            if decision and self._portfolio.settles(restriction, decision[0].value >= goal):
                return decision
