"""Runs a prover for a while: as source at first, and as machine code once that pays. Only the speed differs."""

import warnings
import weakref
from collections.abc import Callable, Sequence

from minotaurus.search.driver import compiling
from minotaurus.search.horizon import Horizon
from minotaurus.search.meter import Meter
from minotaurus.search.prover.killers import Killer
from minotaurus.search.prover.ordering import PlannedLine
from minotaurus.search.prover.prover import Decision, Prover
from minotaurus.search.prover.restricted_game import RestrictedGame
from minotaurus.work.control import Control, MemoryBudget
from minotaurus_compiler.errors import MachineCodeError, StackFull

_FINDINGS_KEPT = 2000
"""When machine code has filled the memory, or takes over late. Those of the first plies hold most of the work."""
_POSITIONS_BEFORE_SHARING = 10_000
"""A question that takes fewer is answered the same every time."""
_EFFORT_WORTH_SHARING = 500
_ANY_NUMBER_OF_POSITIONS = 2**62

Attempt = Callable[[Prover], Decision]


class _BreakOff(Exception):
    """The effort is used up; or the memory, which machine code cannot free while it works."""


class _Watchdog:
    """Counts one prover's positions during an attempt, and breaks the attempt off. The prover polls it."""

    def __init__(self, control: Control | None) -> None:
        """The partner's watchdog has no control, since only the calling thread may use that."""
        self.control = control
        self.positions = 0
        self.allowed = 0
        self.is_over = False
        self.is_running = False

    def poll(self, positions: int) -> None:
        """Raise if the attempt is to end."""
        if self.is_running:
            self.count(positions)
            if positions > self.allowed or self.is_over:
                raise _BreakOff
        if self.control:
            self.control.check()

    def count(self, positions: int) -> None:
        """Note the positions of the attempt so far."""
        if self.control:
            self.control.positions += positions - self.positions
        self.positions = positions

    def work(self, prover: Prover, attempt: Attempt) -> Decision | None:
        """Make the attempt. None if it was broken off."""
        prover.allow(self.allowed)
        try:
            self.is_running = True
            return attempt(prover)
        except _BreakOff:
            return None
        finally:
            self.is_running = False
            self.count(prover.positions())


class Runner:
    """Holds the provers of one horizon, and decides for each attempt which of them run it.

    It begins with a prover in Python. Once that pays, a *twin* takes over, which is a copy in machine code; and in a
    long search a second twin, the *partner*, works beside it on another core.
    """

    def __init__(self, horizon: Horizon, control: Control, memory: MemoryBudget, killers: Sequence[Killer]) -> None:
        self._horizon = horizon
        self._control = control
        self._memory = memory
        self._watchdog = _Watchdog(control)
        self._source = Prover(horizon, Meter(self._watchdog.poll, memory), killers)
        self.prover = self._source
        self._partner: Prover | None = None
        self._partners_watchdog = _Watchdog(None)
        self._code = compiling.machine_code_for(horizon.board)
        self._may_compile = compiling.suits(self._source, memory)
        self._positions = 0
        self._game_and_plan: tuple[RestrictedGame, PlannedLine | None] | None = None
        self._is_full = False
        # Weakly, so that the memory is freed with the search, and does not wait for the collector of cycles.
        reference = weakref.ref(self)

        def on_full_memory() -> None:
            if runner := reference():
                runner._on_full_memory()

        memory.emptiers.append(on_full_memory)

    def run(self, attempt: Attempt, game: RestrictedGame, plan: PlannedLine | None, effort: float) -> Decision | None:
        """The attempt's result in that game; None if it takes more positions than `effort`."""
        try:
            return self._run(attempt, game, plan, effort)
        except MachineCodeError as error:
            # The source has none of machine code's limits, and needs hardly any of the thread's stack.
            if not isinstance(error, StackFull):
                warnings.warn(f"the search goes on as Python after {error}", RuntimeWarning, stacklevel=1)
            self._may_compile = False
            self._start_afresh(self._source)
            return self._run(attempt, game, plan, effort)

    def _run(self, attempt: Attempt, game: RestrictedGame, plan: PlannedLine | None, effort: float) -> Decision | None:
        shares = self._is_worth_sharing(effort)
        self._choose_provers(shares)
        prover = self.prover
        partner = self._partner if shares else None
        if self._game_and_plan != (game, plan):
            prover.play(game, plan)
            self._game_and_plan = game, plan
        for watchdog in self._watchdog, self._partners_watchdog:
            watchdog.positions = 0
            watchdog.allowed = int(max(min(effort, _ANY_NUMBER_OF_POSITIONS), 0))
            watchdog.is_over = False
        try:
            if not partner:
                return self._watchdog.work(prover, attempt)
            partner.play(game, plan)
            return self._run_both(prover, partner, attempt)
        finally:
            self._positions += self._watchdog.positions

    def _is_worth_sharing(self, effort: float) -> bool:
        control = self._control
        if not control.may_use_two_cores or control.positions < _POSITIONS_BEFORE_SHARING:
            return False
        from minotaurus.work.parallel import core_count

        return min(effort, self._positions) >= _EFFORT_WORTH_SHARING and core_count() > 1

    def _choose_provers(self, shares: bool) -> None:
        """Let machine code take over if that pays, start anew if its memory is full, and add a partner if need be."""
        takes_over = (
            self.prover is self._source
            and self._may_compile
            and compiling.pays(self._code, self._positions, self._control)
        )
        # Copying a large table takes seconds, and is done only where results must repeat.
        if takes_over and (self._positions <= _FINDINGS_KEPT or not self._control.may_use_two_cores):
            self._start_afresh(self._twin(self._source))
        elif takes_over or self._is_full:
            provers = filter(None, [self.prover, self._partner])
            kept = [finding for prover in provers for finding in prover.findings(_FINDINGS_KEPT)]
            self._start_afresh(self._new_twin(self._watchdog))
            self.prover.learn(kept)
        if shares and not self._partner and self.prover is not self._source:
            self._partner = self._new_twin(self._partners_watchdog)
            self._partner.join(self.prover)
            self.prover.join(self._partner)

    def _run_both(self, prover: Prover, partner: Prover, attempt: Attempt) -> Decision | None:
        """Make the attempt on two cores, until either prover has a result."""
        from concurrent.futures import ThreadPoolExecutor

        def assist() -> Decision | None:
            try:
                return self._partners_watchdog.work(partner, attempt)
            finally:
                self._watchdog.is_over = True

        with ThreadPoolExecutor(1) as pool:
            try:
                assistance = pool.submit(assist)
                decision = self._watchdog.work(prover, attempt)
            finally:
                self._partners_watchdog.is_over = True
        self._control.positions += self._partners_watchdog.positions
        partner.exchange()
        return decision or assistance.result()

    def _new_twin(self, watchdog: _Watchdog) -> Prover:
        """A prover in machine code with an empty table."""
        return self._twin(Prover(self._horizon, Meter(watchdog.poll, self._memory), self.prover.killers()))

    def _twin(self, prover: Prover) -> Prover:
        return self._code.twin(prover, self._memory.take)

    def _start_afresh(self, prover: Prover) -> None:
        self.prover = prover
        self._partner = None
        self._game_and_plan = None
        self._is_full = False

    def _on_full_memory(self) -> None:
        """The source empties its own tables. Machine code that is at work must first come back."""
        if not (self._watchdog.is_running or self._partners_watchdog.is_running):
            self._start_afresh(self._source)
        elif self.prover is not self._source:
            self._is_full = True
            self._watchdog.is_over = True
