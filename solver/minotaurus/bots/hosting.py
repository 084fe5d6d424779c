"""Lends out tables for the bots to play at: in machine code if that is ready, and else as source."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from minotaurus.bots.compiling import is_compiled, machine_code_for
from minotaurus.bots.players import Players
from minotaurus.bots.table import Table
from minotaurus.game.engine import Engine
from minotaurus.game.tables import RuleTables

STRONG_EFFORT = 3000
"""The turns that the strong bot plays out for a hero's move on the classic board; fewer where turns are slower."""

_MOST_CUT = 6
"""With still fewer turns, noise would choose its moves."""
_CLASSIC_CELLS = 1123
_SOURCE_SLOWNESS = 45
_TURNS_BETWEEN_CHECKS = 500
"""On the classic board in machine code, where they take a few milliseconds."""
_MOST_IDLE = 8


class _Host:
    """A table, and the check of whoever has borrowed it."""

    def __init__(self, engine: Engine, compiled: bool) -> None:
        self.key = engine, compiled
        self._checks: list[Callable[[], object]] = []
        checks = self._checks

        def check() -> None:
            for borrowers_check in checks:
                borrowers_check()

        slower = max(slowness(engine.tables), 1)
        effort = int(STRONG_EFFORT / min(slower, _MOST_CUT))
        self.table = Table(Players(engine, effort, check, math.ceil(_TURNS_BETWEEN_CHECKS / slower)))
        if compiled:
            self.table = machine_code_for(engine.board).twin(self.table)

    def lend(self, check: Callable[[], object] | None) -> None:
        self._checks[:] = [check] if check else []


_idle: list[_Host] = []
"""Copying an engine for machine code takes longer than many moves do, so tables are used again."""
_lock = threading.Lock()


@contextmanager
def table_for(engine: Engine, check: Callable[[], object] | None = None) -> Iterator[Table]:
    """A table for this thread alone. `check` is called every few milliseconds, and may raise to stop the play."""
    key = engine, is_compiled(engine.board)
    with _lock:
        host = next((host for host in _idle if host.key == key), None)
        if host:
            _idle.remove(host)
    host = host or _Host(*key)
    host.lend(check)
    # After an error the table's distances may be half mended, so it is not given back.
    yield host.table
    host.lend(None)
    with _lock:
        _idle[:] = [host, *_idle[: _MOST_IDLE - 1]]


def slowness(tables: RuleTables) -> float:
    """Roughly how many times as long as on the classic board a turn takes. Budgets that follow this repeat exactly."""
    factor = math.pow(max(tables.board.size / _CLASSIC_CELLS, 0.5), 1.1)
    minotaur = tables.minotaur_gait
    if not minotaur.retrace:
        factor *= 2 + len(tables.minotaurs) * (minotaur.steps / 8) ** 3
    return factor if is_compiled(tables.board) else factor * _SOURCE_SLOWNESS
