"""Runs a prover for a while: as source at first, and as machine code once that pays. Only the speed differs."""

import weakref
from collections.abc import Callable
from typing import cast

from minotaurus.search import compiling
from minotaurus.search.control import Control, MemoryBudget
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.ordering import PlannedLine
from minotaurus.search.prover import Decision, Prover
from minotaurus.search.restrictions import Game

_FINDINGS_KEPT = 4000
"""When machine code has filled the memory. Those of the first plies hold most of the work that was done."""
_ANY_NUMBER_OF_POSITIONS = 2**62


class _BreakOff(Exception):
    """The effort is used up; or the memory, which machine code cannot free while it works."""


class _Watch:
    """What the prover calls now and then."""

    def __init__(self, control: Control) -> None:
        self.control, self.counted, self.allowed = control, 0, 0
        self.is_running = self.is_full = False

    def look(self, positions: int) -> None:
        self.count(positions)
        if self.is_running and (positions > self.allowed or self.is_full):
            raise _BreakOff
        self.control.check()

    def count(self, positions: int) -> None:
        if self.is_running:
            self.control.positions += positions - self.counted
            self.counted = positions


class Runner:
    def __init__(self, horizon: Horizon, control: Control, memory: MemoryBudget) -> None:
        self._watch, self._memory = _Watch(control), memory
        self.prover = self._source = Prover(horizon, Meter(self._watch.look, memory))
        self._may_compile, self._positions = compiling.suits(self._source, memory), 0
        self._told: tuple[Prover, Game, PlannedLine | None] | None = None
        # Weakly, so that the memory is freed with the search, and does not wait for the collector of cycles.
        runner = weakref.ref(self)
        memory.emptiers.append(lambda: (alive := runner()) and alive._on_full_memory())

    def run(
        self, attempt: Callable[[Prover], Decision], game: Game, plan: PlannedLine | None, effort: float
    ) -> Decision | None:
        """None if it takes more positions than `effort`."""
        watch = self._watch
        if watch.is_full:
            kept, watch.is_full, self._told = self.prover.findings(_FINDINGS_KEPT), False, None
            self.prover = self._twin()
            self.prover.learn(list(kept))
        if self.prover is self._source and self._may_compile and compiling.pays(self._positions, watch.control):
            self.prover = self._twin()
        prover = self.prover
        if self._told != (prover, game, plan):
            prover.play(game, plan)
            self._told = prover, game, plan
        watch.counted, watch.allowed = 0, int(max(min(effort, _ANY_NUMBER_OF_POSITIONS), 0))
        prover.allow(watch.allowed)
        try:
            watch.is_running = True
            return attempt(prover)
        except _BreakOff:
            prover.forget_killers()
            return None
        finally:
            watch.count(prover.positions())
            watch.is_running, self._positions = False, self._positions + watch.counted

    def _twin(self) -> Prover:
        return cast(Prover, compiling.twin_of(self._source, self._memory.take))

    def _on_full_memory(self) -> None:
        """The source empties its own tables."""
        if self.prover is not self._source:
            self._watch.is_full = self._watch.is_running
            if not self._watch.is_running:
                self.prover, self._told = self._source, None
