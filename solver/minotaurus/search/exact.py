"""The exact search as its callers see it: it runs the prover, as source or as machine code, until there is a proof."""

import math
import weakref
from collections.abc import Callable
from typing import cast

from minotaurus.game.engine import Action, State
from minotaurus.search import compiling
from minotaurus.search.control import Control, MemoryBudget
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.ordering import MoveOrdering, PlannedLine
from minotaurus.search.prover import Decision, Moves, Prover
from minotaurus.search.restrictions import Game, Portfolio
from minotaurus.search.transpositions import Finding
from minotaurus.search.zones import Bound

_FINDINGS_KEPT = 4000
"""When machine code has filled the memory. They hold most of the work that was done."""
_ANY_NUMBER_OF_POSITIONS = 2**62


class OutOfEffort(Exception):
    """The search has looked at as many positions as it was allowed. What it has proved is kept."""


class _OutOfMemory(Exception):
    """Machine code cannot free its table while it works, so it comes back first."""


class _Watch:
    """What the prover calls now and then."""

    def __init__(self, control: Control) -> None:
        self.control = control
        self.first_position = self.allowed = 0
        self.is_running = self.is_full = False

    def look(self, positions: int) -> None:
        self.control.positions = self.first_position + positions
        if positions > self.allowed:
            raise OutOfEffort
        self.control.check()
        if self.is_full:
            raise _OutOfMemory


class Search:
    """`decide`, `choose` and `after` give proofs. They are the same, to the last position, with machine code or none."""

    def __init__(self, horizon: Horizon, control: Control, memory: MemoryBudget) -> None:
        self.horizon, self._control, self._memory = horizon, control, memory
        self.last_position: float = math.inf
        """The count of positions at which to raise `OutOfEffort`."""
        self._portfolio, self._watch = Portfolio(horizon), _Watch(control)
        self._source = self._prover = Prover(horizon, Meter(self._watch.look, memory))
        self._may_compile = compiling.suits(self._source, memory)
        self._positions = 0
        self._game = Game()
        self._plan: PlannedLine | None = None
        self._onlooker: Prover | None = None
        self.ordering = MoveOrdering(horizon)
        """For moves outside the search. Only its `plan` is passed on."""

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
        self._allow(0)
        self._watch.is_full = False
        return self._prover.known_bounds(ply, roll, state)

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

    def findings(self, most: int) -> list[Finding]:
        return list(self._prover.findings(most))

    def _prove(self, attempt: Callable[[Prover], Decision], goal: int) -> Decision:
        """Play one restricted game after another. What each has proved is kept, so the attempts add up."""
        attempts = self._portfolio.attempts()
        while True:
            restriction, effort = next(attempts)
            try:
                decision = self._play(self._portfolio.game(restriction), attempt, effort)
            except (OutOfEffort, _OutOfMemory):
                if self._control.positions > self.last_position:
                    raise OutOfEffort from None
                self._prover.forget_killers()
                continue
            # Guard "restricted game": a side that did not try everything may have missed its best move.
            if self._portfolio.settles(restriction, decision[0].value >= goal):
                return decision

    def _play(self, game: Game, attempt: Callable[[Prover], Decision], effort: float) -> Decision:
        control, watch = self._control, self._watch
        if watch.is_full:
            self._make_room()
        if self._prover is self._source and self._may_compile and compiling.pays(self._positions, control.positions):
            self._prover = self._twin()
            self._memory.emptiers.append(_weakly(self._make_room))
        prover = self._prover
        if game != self._game:
            prover.play(game)
        if self.ordering.plan is not self._plan:
            prover.follow(self.ordering.plan)
        self._game, self._plan = game, self.ordering.plan
        self._allow(min(effort, self.last_position - control.positions))
        try:
            watch.is_running = True
            return attempt(prover)
        finally:
            watch.is_running = False
            self._positions += (positions := prover.positions())
            control.positions = watch.first_position + positions

    def _allow(self, positions: float) -> None:
        self._watch.first_position = self._control.positions
        self._watch.allowed = int(max(min(positions, _ANY_NUMBER_OF_POSITIONS), 0))
        self._prover.allow(self._watch.allowed)

    def _twin(self) -> Prover:
        return cast(Prover, compiling.twin_of(self._source, self._memory.take))

    def _make_room(self) -> None:
        self._watch.is_full = self._watch.is_running
        if not self._watch.is_running:
            kept = self._prover.findings(_FINDINGS_KEPT)
            self._source.play(self._game)
            self._source.follow(self._plan)
            self._prover = self._twin()
            self._prover.learn(kept)


def _weakly(method: Callable[[], None]) -> Callable[[], None]:
    """So that a search's memory is freed with the search, and does not wait for the collector of cycles."""
    reference = weakref.WeakMethod(method)
    return lambda: (reference() or (lambda: None))()
