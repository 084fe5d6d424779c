"""Runs CP-SAT so that it is repeatable and stops at once on a time limit, a cancel or Ctrl-C."""

import importlib
import math
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from minotaurus.search.control import Control

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver

_SECONDS_BETWEEN_LOOKS = 0.02


@dataclass(frozen=True)
class Outcome:
    solver: "CpSolver"
    found: bool
    """The solver holds a solution."""
    proved: bool
    """That solution is optimal, or there is none."""


@cache
def _loading() -> Future[object]:
    loader = ThreadPoolExecutor(1)
    future: Future[object] = loader.submit(importlib.import_module, "ortools.sat.python.cp_model")
    loader.shutdown(wait=False)
    return future


def await_solver(control: Control) -> None:
    """Load OR-Tools on another thread, so that a stop is prompt and Ctrl-C cannot leave it half imported."""
    while wait([_loading()], _SECONDS_BETWEEN_LOOKS).not_done:
        control.check()


def new_model() -> "CpModel":
    # Imported here because it takes over half a second, and most commands never need it.
    from ortools.sat.python import cp_model

    return cp_model.CpModel()


def solve_model(model: "CpModel", control: Control, **parameters: object) -> Outcome:
    """Solve until done or until `control` says stop. `parameters` are CP-SAT's own."""
    from ortools.sat.python import cp_model

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    if math.isfinite(control.deadline):
        solver.parameters.max_time_in_seconds = max(control.deadline - time.monotonic(), 0.0)
    for name, value in parameters.items():
        setattr(solver.parameters, name, value)

    statuses = []
    finished = threading.Event()

    def work() -> None:
        try:
            statuses.append(solver.solve(model))
        finally:
            finished.set()

    threading.Thread(target=work, daemon=True).start()
    try:
        while not finished.wait(_SECONDS_BETWEEN_LOOKS) and not control.should_stop():
            pass
    finally:
        # A stop sent before the solver has begun is lost, so repeat it.
        while not finished.is_set():
            solver.stop_search()
            finished.wait(_SECONDS_BETWEEN_LOOKS)

    if not statuses or statuses[0] == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT refused the model: {model.validate()}")
    return Outcome(
        solver,
        found=statuses[0] in (cp_model.OPTIMAL, cp_model.FEASIBLE),
        proved=statuses[0] in (cp_model.OPTIMAL, cp_model.INFEASIBLE),
    )
