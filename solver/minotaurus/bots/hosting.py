"""Lends out tables for the bots to play at: in machine code if that is ready, and else as source."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from minotaurus.bots.compiling import is_compiled, machine_code_for
from minotaurus.bots.table import Table, table_in_source
from minotaurus.bots.weights import Weights, shipped_weights
from minotaurus.game.engine import Engine
from minotaurus.game.tables import RuleTables

_CLASSIC_CELLS = 1123
_PASSAGES_THAT_DOUBLE = 40
_SOURCE_SLOWNESS = 45
_TURNS_BETWEEN_CHECKS = 500
"""On the classic board in machine code, where they take a few milliseconds."""
_MOST_IDLE = 8
_SECONDS_TO_LOAD = 0.06


def new_table(engine: Engine, weights: list[Weights], check: Callable[[], None] = lambda: None) -> Table:
    """A table whose bots judge by these weights."""
    if not is_compiled(engine.board):
        return _table_in_source(engine, weights, check)
    table = table_in_source(engine, weights, check, _turns_between_checks(slowness(engine.tables)))
    return machine_code_for(engine.board).twin(table)


def _table_in_source(engine: Engine, weights: list[Weights], check: Callable[[], None]) -> Table:
    turns_between_checks = _turns_between_checks(_SOURCE_SLOWNESS * _slowness_of_the_game(engine.tables))
    return table_in_source(engine, weights, check, turns_between_checks)


def _turns_between_checks(slowness: float) -> int:
    return math.ceil(_TURNS_BETWEEN_CHECKS / max(slowness, 1))


class _Host:
    """A table, and the check of whoever has borrowed it."""

    def __init__(self, engine: Engine, compiled: bool) -> None:
        self.key = engine, compiled
        self._checks: list[Callable[[], object]] = []
        checks = self._checks

        def check() -> None:
            for borrowers_check in checks:
                borrowers_check()

        weights = shipped_weights()
        self.table = new_table(engine, weights, check) if compiled else _table_in_source(engine, weights, check)

    def lend(self, check: Callable[[], object] | None) -> None:
        self._checks[:] = [check] if check else []


_idle: list[_Host] = []
"""Copying an engine for machine code takes longer than many moves do, so tables are used again."""
_lock = threading.Lock()
_seconds_of_brief_work = 0.0


@contextmanager
def table_for(engine: Engine, check: Callable[[], object] | None = None, brief: bool = False) -> Iterator[Table]:
    """A table for this thread alone. `check` is called every few milliseconds, and may raise to stop the play.

    `brief` work, such as one move, loads no machine code until there has been enough of it for that to pay.
    """
    global _seconds_of_brief_work
    in_source = brief and _seconds_of_brief_work < _SECONDS_TO_LOAD and not machine_code_for(engine.board).is_loaded
    key = engine, not in_source and is_compiled(engine.board)
    started = time.thread_time()
    with _lock:
        host = next((host for host in _idle if host.key == key), None)
        if host:
            _idle.remove(host)
    host = host or _Host(*key)
    host.lend(check)
    # After an error the table's distances may be half mended, so it is not given back.
    yield host.table
    host.lend(None)
    if in_source:
        _seconds_of_brief_work += time.thread_time() - started
    with _lock:
        _idle[:] = [host, *_idle[: _MOST_IDLE - 1]]


def slowness(tables: RuleTables) -> float:
    """Roughly how many times as long as on the classic board a turn takes. Budgets that follow this repeat exactly."""
    return _slowness_of_the_game(tables) * (1 if is_compiled(tables.board) else _SOURCE_SLOWNESS)


def _slowness_of_the_game(tables: RuleTables) -> float:
    factor = math.pow(max(tables.board.size / _CLASSIC_CELLS, 0.5), 1.1)
    factor *= 1 + len(tables.board.passages) / _PASSAGES_THAT_DOUBLE
    minotaur = tables.minotaur_gait
    if not minotaur.retrace:
        factor *= 2 + len(tables.minotaurs) * (minotaur.steps / 8) ** 3
    return factor
